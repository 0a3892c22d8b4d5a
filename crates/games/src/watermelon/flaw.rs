//! What a replay must keep to before it is painted. Each bound is well clear of any real game.

use carom_core::Frame;
use carom_core::foreign::first_flaw;

use super::Watermelon;

pub(super) fn find(Frame { view, events, .. }: &Frame<Watermelon>) -> Option<&'static str> {
    first_flaw(&[("fruit", view.fruits.len() <= 2000), ("events", events.len() <= 500)])
}
