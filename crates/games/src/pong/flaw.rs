//! What a replay must keep to before it is painted. Each bound is well clear of any real game.

use carom_core::Frame;
use carom_core::foreign::first_flaw;

use super::Pong;

pub(super) fn find(Frame { view, events, .. }: &Frame<Pong>) -> Option<&'static str> {
    first_flaw(&[("goal", view.goal != Some(0)), ("events", events.len() <= 100)])
}
