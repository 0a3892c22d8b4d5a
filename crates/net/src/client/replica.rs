//! A copy of one of the server's worlds, built from the inputs that it relays.

use std::collections::VecDeque;

use carom_core::replay::Recorder;
use carom_core::{Game, Seat, Tick};

use crate::limits::MAX_ROUND_TICKS;
use crate::{Check, Tape};

pub(super) struct Replica<G: Game> {
    pub(super) game: G,
    pub(super) tick: Tick,
    /// By seat, those of the last tick.
    pub(super) inputs: Vec<G::Input>,
    queued: Vec<VecDeque<G::Input>>,
    checks: VecDeque<Check>,
    pub(super) out_of_step: bool,
    pub(super) recorder: Option<Recorder<G>>,
}

impl<G: Game> Replica<G> {
    pub(super) fn new(game: G, seats: Seat) -> Self {
        Self {
            game,
            tick: 0,
            inputs: vec![G::Input::default(); seats.into()],
            queued: vec![VecDeque::new(); seats.into()],
            checks: VecDeque::new(),
            out_of_step: false,
            recorder: None,
        }
    }

    /// How many ticks have been relayed but not yet played.
    pub(super) fn backlog(&self) -> Tick {
        self.queued.iter().map(VecDeque::len).min().unwrap_or(0) as Tick
    }

    /// Queues a tape a seat. If they are `from_the_start`, what is already known is skipped.
    pub(super) fn extend(&mut self, tapes: &[Tape], from_the_start: bool) {
        for (queue, tape) in self.queued.iter_mut().zip(tapes) {
            let known = self.tick + queue.len() as Tick;
            let (skipped, most) =
                if from_the_start { (known, MAX_ROUND_TICKS) } else { (0, MAX_ROUND_TICKS - known) };
            match tape.inputs(most) {
                Some(inputs) => queue.extend(inputs.into_iter().skip(skipped as usize)),
                None => self.out_of_step = true,
            }
        }
    }

    pub(super) fn expect(&mut self, check: Check) {
        self.checks.push_back(check);
        self.compare();
    }

    /// Plays a tick of the backlog, if there is one.
    pub(super) fn step(&mut self) -> bool {
        if self.backlog() == 0 {
            return false;
        }
        self.inputs.clear();
        self.inputs.extend(self.queued.iter_mut().filter_map(VecDeque::pop_front));
        self.game.tick(&self.inputs);
        self.tick += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&self.inputs, &self.game);
        }
        self.compare();
        true
    }

    fn compare(&mut self) {
        while let Some(check) = self.checks.pop_front_if(|check| check.tick <= self.tick) {
            self.out_of_step |= check.tick == self.tick && check.hash != self.game.hash();
        }
    }
}
