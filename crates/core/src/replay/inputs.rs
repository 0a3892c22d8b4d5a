use serde::{Deserialize, Serialize};

use super::{ReplayError, damaged, unreadable};
use crate::{Input, Seat, Tick};

/// Every seat's inputs, kept as their changes: a few bytes each time that a player does something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputLog {
    /// The ticks since the change before, the seat, and its new input, in postcard's encoding.
    changes: Vec<u8>,
    ticks: Tick,
    last_change: Tick,
}

impl InputLog {
    pub(super) fn from_parts(changes: Vec<u8>, ticks: Tick) -> Self {
        Self { changes, ticks, last_change: 0 }
    }

    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    pub fn bytes(&self) -> &[u8] {
        &self.changes
    }

    /// Adds a tick. `held` is the caller's memory of the inputs before, and starts empty.
    pub fn push<I: Input>(&mut self, held: &mut Vec<I>, inputs: &[I]) {
        held.resize(inputs.len(), I::default());
        for (seat, (held, input)) in (0..=Seat::MAX).zip(held.iter_mut().zip(inputs)) {
            if held != input {
                held.clone_from(input);
                let wait = self.ticks - std::mem::replace(&mut self.last_change, self.ticks);
                postcard::to_extend(&(wait, seat, input), &mut self.changes).expect("an input serialises");
            }
        }
        self.ticks += 1;
    }

    /// Calls `on_tick` with each tick's number, from 1, and its inputs.
    ///
    /// # Errors
    /// If the log is damaged, or as soon as `on_tick` fails.
    pub fn play<I: Input, E: From<ReplayError>>(
        &self,
        seats: Seat,
        mut on_tick: impl FnMut(Tick, &[I]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut inputs = vec![I::default(); seats.into()];
        let mut played: Tick = 0;
        let mut rest = self.changes.as_slice();
        while !rest.is_empty() {
            let ((wait, seat, input), after) =
                postcard::take_from_bytes::<(Tick, Seat, I)>(rest).map_err(|_| unreadable("an input"))?;
            let due = played.checked_add(wait).filter(|&due| due < self.ticks);
            let due = due.ok_or_else(|| damaged("an input comes after the last tick"))?;
            (played + 1..=due).try_for_each(|tick| on_tick(tick, &inputs))?;
            *inputs.get_mut(usize::from(seat)).ok_or_else(|| damaged("an input has no seat"))? = input;
            (played, rest) = (due, after);
        }
        (played + 1..=self.ticks).try_for_each(|tick| on_tick(tick, &inputs))
    }
}
