//! What a replay must keep to before it is painted. Each bound is well clear of any real game.

use carom_core::Frame;
use carom_core::foreign::{first_flaw, is_showable};

use super::Breakout;

pub(super) fn find(Frame { stage, view, events, .. }: &Frame<Breakout>) -> Option<&'static str> {
    first_flaw(&[
        ("level", is_showable(&stage.name) && is_showable(&stage.author)),
        ("balls, drops or shots", view.balls.len() + view.drops.len() + view.shots.len() <= 2000),
        ("effects", view.effects.running().len() <= 32),
        ("events", events.len() <= 5000),
    ])
}
