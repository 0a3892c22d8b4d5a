//! What a replay must keep to before it is painted. Each bound is well clear of any real game.

use carom_core::Frame;
use carom_core::foreign::{first_flaw, is_showable};

use super::Cannon;
use super::scene::{Body, Shape};
use super::view::Event;

pub(super) fn find(Frame { stage, view, events, .. }: &Frame<Cannon>) -> Option<&'static str> {
    let scene = &stage.scene;
    let has_a_size = |body: &Body| match body.shape {
        Shape::Box { half } => half.min_element() > 0.0 && half.max_element() <= 2000.0,
        Shape::Disc { radius } => radius > 0.0 && radius <= 2000.0,
    };
    let mut bodies = scene.pieces.iter().map(|piece| &piece.body).chain(&scene.target);
    let dots =
        view.trails.iter().map(|trail| &trail.dots).chain(view.prediction.iter().map(|path| &path.dots));
    let is_sound = |event: &Event| !matches!(event, Event::Bounced { speed, .. } if speed.abs() > 20_000.0);
    first_flaw(&[
        ("scene", is_showable(&scene.name) && is_showable(&scene.hint) && stage.cards.len() <= 256),
        ("walls", scene.pieces.len() <= 200 && bodies.all(has_a_size)),
        ("cannons", scene.cannons.len().max(view.gunners.len()) <= 2),
        ("trails", view.trails.len() <= 32 && dots.map(Vec::len).sum::<usize>() <= 50_000),
        ("events", events.len() <= 100 && events.iter().all(is_sound)),
    ])
}
