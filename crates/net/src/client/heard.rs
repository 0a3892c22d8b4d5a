//! Keeps a rollback from announcing again what the player has already heard.

use std::mem::{Discriminant, discriminant};

use carom_core::Tick;

/// An event that a rollback moves by at most this much is still the same event.
const SAME_EVENT_TICKS: Tick = 10;

/// Recent events. They are told apart by variant alone, since a correction shifts their details.
pub(super) struct Heard<E>(Vec<Echo<E>>);

struct Echo<E> {
    tick: Tick,
    kind: Discriminant<E>,
    /// Whether a rollback undid it, and it has not happened again.
    undone: bool,
}

impl<E> Heard<E> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn undo_from(&mut self, tick: Tick) {
        self.0.iter_mut().for_each(|echo| echo.undone |= echo.tick >= tick);
    }

    /// Notes `event`, and says whether it is new rather than an undone one happening again.
    pub(super) fn is_news(&mut self, tick: Tick, event: &E) -> bool {
        let echo = Echo { tick, kind: discriminant(event), undone: false };
        let is_same = |old: &&mut Echo<E>| {
            old.undone && old.kind == echo.kind && old.tick.abs_diff(tick) <= SAME_EVENT_TICKS
        };
        match self.0.iter_mut().find(is_same) {
            Some(old) => *old = echo,
            None => {
                self.0.push(echo);
                return true;
            }
        }
        false
    }

    /// Forgets what no rollback can reach any more.
    pub(super) fn confirm(&mut self, tick: Tick) {
        self.0.retain(|echo| echo.tick + SAME_EVENT_TICKS > tick);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_event_that_was_not_heard_before_the_rollback_is_news() {
        let mut heard = Heard::new();
        assert!(heard.is_news(20, &Some(1.0)));
        heard.undo_from(15);
        assert!(heard.is_news(19, &None), "another kind");
        assert!(!heard.is_news(22, &Some(1.5)), "the same, a little later");
        assert!(heard.is_news(23, &Some(1.5)), "a second one");
    }
}
