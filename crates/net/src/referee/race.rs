//! A world for each player, advanced as that player's inputs arrive.

use carom_core::{Game, Hash, Input, Ranking, Seat, Tick};

use super::world::World;
use super::{Audience, Calls, Referee, Standings};
use crate::limits::{MAX_BATCH_TICKS, RACE_BATCH_TICKS, RACE_LAG_TICKS};
use crate::{Relay, Seconds, Tape, ToClient, tick_at};

/// Everyone sends a batch at the same moment. The first to arrive waits this long for the others,
/// so that one message relays them all.
const GATHERING: Seconds = 0.12;
/// How often the race moves on when nobody sends anything.
const IDLE_RELAY: Seconds = 0.5;

pub(crate) struct Race<G: Game> {
    lanes: Vec<Lane<G>>,
    ranking: Ranking,
    standings: Standings,
    last_tick: Tick,
    relay_at: Seconds,
}

struct Lane<G: Game> {
    world: World<G>,
    running: bool,
}

impl<G: Game> Lane<G> {
    fn step(&mut self, input: G::Input, last_tick: Tick) {
        self.world.inputs[0] = input;
        self.world.step();
        self.running = self.world.game.ending().is_none() && self.world.tick < last_tick;
    }

    /// Plays on to `tick` as if the player had let go.
    fn coast_to(&mut self, tick: Tick, last_tick: Tick) {
        while self.running && self.world.tick < tick {
            self.step(self.world.inputs[0].released(), last_tick);
        }
    }
}

impl<G: Game> Race<G> {
    pub(crate) fn new(game: &G, players: Seat, ranking: Ranking, last_tick: Tick) -> Self {
        let lane = |seat| Lane { world: World::new(seat, game.clone(), 1), running: true };
        let (lanes, standings) = ((0..players).map(lane).collect(), Standings::new(players));
        Self { lanes, ranking, standings, last_tick, relay_at: IDLE_RELAY }
    }

    fn rank(&mut self) {
        let lanes = &self.lanes;
        let lane = |seat: Seat| &lanes[usize::from(seat)];
        let score = |seat| lane(seat).world.score(0);
        match self.ranking {
            // A place is final once everyone still running has passed the tick on which it was lost.
            Ranking::Survival => loop {
                let mut seats = self.standings.unplaced();
                let progress = |seat: &Seat| (lane(*seat).world.tick, lane(*seat).running);
                let Some(hindmost @ (_, false)) = seats.iter().map(progress).min() else { break };
                seats.retain(|seat| progress(seat) == hindmost);
                self.standings.knock_out(&seats, score);
            },
            Ranking::Score if lanes.iter().any(|lane| lane.running) => {}
            Ranking::Score => self.standings.knock_out(&self.standings.unplaced(), score),
        }
    }
}

impl<G: Game> Referee for Race<G> {
    fn take_inputs(&mut self, clock: Seconds, seat: Seat, after: Tick, tape: &Tape) {
        let now = tick_at(clock);
        // A client's clock trails the server's, so one batch is ample room for drift.
        let Some(room) = (now + RACE_BATCH_TICKS).checked_sub(after) else { return };
        let Some(inputs) = tape.inputs(room.min(MAX_BATCH_TICKS)) else { return };
        let lane = &mut self.lanes[usize::from(seat)];
        lane.coast_to(after.max(now.saturating_sub(RACE_LAG_TICKS)), self.last_tick);
        for (tick, input) in (after + 1..).zip(inputs) {
            if lane.running && tick > lane.world.tick {
                lane.step(input, self.last_tick);
            }
        }
        let all_in = self.lanes.iter().all(|lane| !lane.running || lane.world.has_news());
        self.relay_at = self.relay_at.min(if all_in { clock } else { clock + GATHERING });
    }

    fn retire(&mut self, seat: Seat) {
        self.lanes[usize::from(seat)].running = false;
        self.relay_at = Seconds::MIN;
    }

    fn advance(&mut self, clock: Seconds, calls: &mut Calls) {
        if clock < self.relay_at {
            return;
        }
        self.relay_at = clock + IDLE_RELAY;
        let mut relay = Relay { tick: tick_at(clock), ..Relay::default() };
        for lane in &mut self.lanes {
            lane.coast_to(relay.tick.saturating_sub(RACE_LAG_TICKS), self.last_tick);
        }
        self.rank();
        for lane in &mut self.lanes {
            lane.world.report(&mut relay, !lane.running || self.standings.are_final());
        }
        calls.push((Audience::Everyone, ToClient::Relay(relay)));
    }

    fn deadline(&self) -> Option<Seconds> {
        Some(self.relay_at)
    }

    fn catch_up(&self, _calls: &mut Calls) -> Relay {
        let mut relay = Relay::default();
        self.lanes.iter().for_each(|lane| lane.world.recount(&mut relay));
        relay
    }

    fn standings(&self) -> &Standings {
        &self.standings
    }

    fn hashes(&self) -> Vec<Hash> {
        self.lanes.iter().map(|lane| lane.world.game.hash()).collect()
    }
}
