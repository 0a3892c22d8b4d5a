//! A game as the server plays it, with the log from which anyone else can.

use carom_core::{Game, Score, Seat, TICKS_PER_SECOND, Tick};

use crate::tape::Reel;
use crate::{Check, Relay, Tape};

/// How often clients are given a hash to compare.
const CHECK_TICKS: Tick = 2 * TICKS_PER_SECOND;

pub(super) struct World<G: Game> {
    pub(super) game: G,
    pub(super) tick: Tick,
    /// By seat, those that the next tick will use.
    pub(super) inputs: Vec<G::Input>,
    logs: Vec<Log<G::Input>>,
    last_check: Check,
}

#[derive(Default)]
struct Log<I> {
    relayed: Reel<I>,
    fresh: Vec<I>,
}

impl<G: Game> World<G> {
    pub(super) fn new(index: u8, game: G, seats: Seat) -> Self {
        Self {
            tick: 0,
            inputs: vec![G::Input::default(); seats.into()],
            logs: (0..seats).map(|_| Log::default()).collect(),
            last_check: Check { world: index, tick: 0, hash: game.hash() },
            game,
        }
    }

    pub(super) fn step(&mut self) {
        self.game.tick(&self.inputs);
        self.tick += 1;
        for (log, input) in self.logs.iter_mut().zip(&self.inputs) {
            log.fresh.push(input.clone());
        }
    }

    /// A game with one score shares it among its seats.
    pub(super) fn score(&self, seat: Seat) -> Score {
        let scores = self.game.scores();
        scores.get(usize::from(seat)).or(scores.first()).copied().unwrap_or_default()
    }

    pub(super) fn has_news(&self) -> bool {
        self.logs.iter().any(|log| !log.fresh.is_empty())
    }

    /// Adds the ticks since the last relay to this one.
    pub(super) fn report(&mut self, relay: &mut Relay, is_last: bool) {
        for log in &mut self.logs {
            relay.tapes.push(Tape::of(&log.fresh));
            log.fresh.drain(..).for_each(|input| log.relayed.push(&input));
        }
        if self.tick >= self.last_check.tick + if is_last { 1 } else { CHECK_TICKS } {
            self.last_check = Check { tick: self.tick, hash: self.game.hash(), ..self.last_check };
            relay.checks.push(self.last_check);
        }
    }

    /// Adds all that was relayed before.
    pub(super) fn recount(&self, relay: &mut Relay) {
        relay.tapes.extend(self.logs.iter().map(|log| log.relayed.tape()));
        relay.checks.push(self.last_check);
    }
}
