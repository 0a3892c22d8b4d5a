//! One world for all, which ticks on time with whatever inputs have arrived.

use std::collections::VecDeque;

use carom_core::{Ending, Game, Hash, Input, Seat, TICKS_PER_SECOND, Tick};

use super::world::World;
use super::{Audience, Calls, Referee, Standings};
use crate::limits::{MAX_BATCH_TICKS, MAX_LEAD_TICKS, RACE_BATCH_TICKS};
use crate::{Relay, Seconds, Tape, ToClient, tick_at, time_of};

/// A silent player is taken to hold their last input this long, and then to let go.
const HOLD_TICKS: Tick = TICKS_PER_SECOND / 2;
/// A game too slow for real time falls behind, rather than keep its thread from other rooms.
const MAX_TICKS_AT_ONCE: Tick = TICKS_PER_SECOND;

pub(crate) struct Shared<G: Game> {
    world: World<G>,
    senders: Vec<Sender<G::Input>>,
    standings: Standings,
    last_tick: Tick,
}

#[derive(Default)]
struct Sender<I> {
    /// Inputs that wait for their tick.
    upcoming: VecDeque<(Tick, I)>,
    newest: Tick,
    silent_ticks: Tick,
}

impl<I: Input> Sender<I> {
    /// Brings `input` up to `tick`. A late input is not lost: it counts now.
    fn update(&mut self, tick: Tick, input: &mut I) {
        self.silent_ticks += 1;
        while let Some((_, due)) = self.upcoming.pop_front_if(|(stamp, _)| *stamp <= tick) {
            (*input, self.silent_ticks) = (due, 0);
        }
        if self.silent_ticks == HOLD_TICKS {
            *input = input.released();
        }
    }
}

impl<G: Game> Shared<G> {
    pub(crate) fn new(game: G, players: Seat, last_tick: Tick) -> Self {
        let senders = (0..players).map(|_| Sender::default()).collect();
        Self { world: World::new(0, game, players), senders, standings: Standings::new(players), last_tick }
    }

    fn step(&mut self) {
        let tick = self.world.tick + 1;
        for (sender, input) in self.senders.iter_mut().zip(&mut self.world.inputs) {
            sender.update(tick, input);
        }
        self.world.step();
        if let Some(ending) =
            self.world.game.ending().or((tick >= self.last_tick).then_some(Ending::Finished))
        {
            self.rank(&ending);
        }
    }

    fn rank(&mut self, ending: &Ending) {
        let score = |seat| self.world.score(seat);
        // Winners share first place, whatever their scores.
        let merit = |seat| match ending {
            Ending::WonBy(winners) if winners.contains(&seat) => (true, 0),
            _ => (false, score(seat)),
        };
        self.standings.place(&self.standings.unplaced(), merit, score);
        if *ending == Ending::Lost {
            self.standings.deny_the_win();
        }
    }
}

impl<G: Game> Referee for Shared<G> {
    fn take_inputs(&mut self, clock: Seconds, seat: Seat, after: Tick, tape: &Tape) {
        let horizon = tick_at(clock) + MAX_LEAD_TICKS + RACE_BATCH_TICKS;
        let Some(room) = horizon.checked_sub(after) else { return };
        let sender = &mut self.senders[usize::from(seat)];
        for (tick, input) in (after + 1..).zip(tape.inputs(room.min(MAX_BATCH_TICKS)).unwrap_or_default()) {
            if tick > sender.newest {
                sender.upcoming.push_back((tick, input));
                sender.newest = tick;
            }
        }
    }

    fn retire(&mut self, seat: Seat) {
        self.standings.knock_out(&[seat], |seat| self.world.score(seat));
    }

    fn advance(&mut self, clock: Seconds, calls: &mut Calls) {
        let mut relay = Relay { tick: tick_at(clock), ..Relay::default() };
        let due = relay.tick.min(self.world.tick + MAX_TICKS_AT_ONCE);
        while self.world.tick < due && !self.standings.are_final() {
            self.step();
        }
        if self.world.has_news() || self.standings.are_final() {
            self.world.report(&mut relay, self.standings.are_final());
            calls.push((Audience::Everyone, ToClient::Relay(relay)));
        }
    }

    fn deadline(&self) -> Option<Seconds> {
        Some(time_of(self.world.tick + 1))
    }

    fn catch_up(&self, _calls: &mut Calls) -> Relay {
        let mut relay = Relay::default();
        self.world.recount(&mut relay);
        relay
    }

    fn standings(&self) -> &Standings {
        &self.standings
    }

    fn hashes(&self) -> Vec<Hash> {
        vec![self.world.game.hash()]
    }
}
