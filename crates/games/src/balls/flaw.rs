//! What a replay must keep to before it is painted. Each bound is well clear of any real game.

use carom_core::Frame;
use carom_core::foreign::first_flaw;
use carom_physics::Vec2;

use super::scene::{MAX_ANGULAR_THINGS, MAX_THINGS, SIDES};
use super::{Balls, Event, Id, Thing};

const FAR: f32 = 1e7;

pub(super) fn find(Frame { view, events, .. }: &Frame<Balls>) -> Option<&'static str> {
    let is_near = |vector: Vec2| vector.abs().max_element() <= FAR;
    let is_real = |(_, thing): (Id, Thing)| {
        let half = thing.shape.half_size();
        half.min_element() >= 0.0 && [half, thing.position, thing.velocity].into_iter().all(is_near)
    };
    let is_sound = |event: &Event| match *event {
        Event::Hit { x, y, .. } | Event::Removed { x, y, .. } => is_near(Vec2::new(x, y)),
        _ => true,
    };
    first_flaw(&[
        ("world", SIDES.contains(&view.width) && SIDES.contains(&view.height) && is_near(view.air)),
        ("things", view.count() <= 2 * MAX_THINGS && view.things().all(is_real)),
        ("boxes", view.blocks.len() <= 2 * MAX_ANGULAR_THINGS),
        (
            "strings",
            view.strings.len() <= view.count() && view.strings.iter().all(|string| is_near(string.pivot)),
        ),
        ("events", events.len() <= 1000 && events.iter().all(is_sound)),
    ])
}
