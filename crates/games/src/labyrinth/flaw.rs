//! What a replay must keep to before it is painted. Each bound is well clear of any real game.

use carom_core::Frame;
use carom_core::foreign::{first_flaw, is_showable};
use carom_physics::grid::Cell;

use super::maze::{MAX_GUARDS, MAX_SIDE};
use super::{Event, Labyrinth};

pub(super) fn find(Frame { stage, view, events, .. }: &Frame<Labyrinth>) -> Option<&'static str> {
    let is_inside = |cell: Cell| [cell.x, cell.y].iter().all(|&along| (0..MAX_SIDE as i32).contains(&along));
    let is_sound = |event: &Event| match *event {
        Event::Battered { cell } | Event::Crumbled { cell } => is_inside(cell),
        _ => true,
    };
    let has_rows = stage.rows.len() <= MAX_SIDE && stage.rows.iter().all(|row| row.len() <= MAX_SIDE);
    first_flaw(&[
        ("maze", has_rows && is_showable(&stage.title)),
        ("posters", stage.pictures.keys().all(char::is_ascii_lowercase)),
        ("health", stage.hunter_health.min(stage.guard_health) >= 1.0),
        ("hunters", (1..=8).contains(&view.hunters.len())),
        ("guards", view.guards.len() <= MAX_GUARDS),
        ("fireballs", view.fireballs.len() <= 4 * MAX_GUARDS),
        ("scars", view.scars.iter().all(|scar| is_inside(scar.cell))),
        ("events", events.len() <= 10 * MAX_GUARDS && events.iter().all(is_sound)),
    ])
}
