//! A round's clock as a client keeps it.
//!
//! It is the local time plus an offset, for which there are two kinds of evidence:
//!
//! - A message from the server bears a time that has already passed. The least delayed of them
//!   gives a clock that is never ahead of the server's, which is what a racer wants.
//! - A ping that was sent at local time `t` arrived at round time `c`. So an input sent now would
//!   arrive at `now + (c - t)`, and a player of a shared world must be playing that tick already.
//!   The most delayed recent ping sets that lead, which thus adapts to jitter.

use std::collections::VecDeque;

use crate::limits::MAX_LEAD_TICKS;
use crate::{Seconds, time_of};

/// How many samples of each kind are remembered.
const SAMPLES: usize = 50;
/// Lead beyond the worst recent ping.
const MARGIN: Seconds = 0.02;
/// A ping delayed by more than this met a stall. Leading by that much would cost more than it saved.
const MAX_JITTER: Seconds = 0.25;
/// The share by which the game runs fast or slow while its offset changes: too little to notice.
const SLEW: f64 = 0.06;
/// An error that would take too long to slew away.
const JUMP: Seconds = 0.3;

#[derive(Default)]
pub(super) struct Clock {
    trailing: VecDeque<Seconds>,
    leading: VecDeque<Seconds>,
    offset: Option<Seconds>,
}

fn remember(samples: &mut VecDeque<Seconds>, sample: Seconds) {
    samples.push_front(sample);
    samples.truncate(SAMPLES);
}

fn greatest(samples: &VecDeque<Seconds>) -> Option<Seconds> {
    samples.iter().copied().reduce(f64::max)
}

impl Clock {
    pub(super) fn server_said(&mut self, now: Seconds, clock: Seconds) {
        remember(&mut self.trailing, clock - now);
    }

    pub(super) fn ping_arrived(&mut self, sent: Seconds, clock: Seconds) {
        remember(&mut self.leading, clock - sent);
    }

    /// The round's time at `now`, which is `elapsed` after the reading before.
    pub(super) fn read(&mut self, now: Seconds, elapsed: Seconds, leads: bool) -> Option<Seconds> {
        let trailing = greatest(&self.trailing)?;
        let wanted = self
            .lead()
            .filter(|_| leads)
            .map_or(trailing, |lead| lead.clamp(trailing, trailing + time_of(MAX_LEAD_TICKS)));
        let offset = match self.offset {
            Some(offset) if now + offset > 0.0 && (wanted - offset).abs() < JUMP => {
                offset + (wanted - offset).clamp(-SLEW * elapsed, SLEW * elapsed)
            }
            _ => wanted,
        };
        Some(now + *self.offset.insert(offset))
    }

    fn lead(&self) -> Option<Seconds> {
        let quickest = self.leading.iter().copied().reduce(f64::min)?;
        Some(greatest(&self.leading)?.min(quickest + MAX_JITTER) + MARGIN)
    }
}
