//! A painter and controls for each game, a folder each.

mod balls;
mod breakout;
mod cabinet;
mod cannon;
mod labyrinth;
mod listing;
mod pong;
mod watermelon;

pub use cabinet::{Cabinet, Desk, Painter, Shot, Viewer};
use carom_core::{UnknownName, find_named};
use listing::listed;
pub use listing::{AnyCabinet, Facade};

/// Every game, in the order of the picker.
#[rustfmt::skip]
pub static CABINETS: &[&dyn AnyCabinet] = &[
    listed::<watermelon::WatermelonCabinet>(),
    listed::<pong::PongCabinet>(),
    listed::<cannon::CannonCabinet>(),
    listed::<breakout::BreakoutCabinet>(),
    listed::<labyrinth::LabyrinthCabinet>(),
    listed::<balls::BallsCabinet>(),
];

/// # Errors
/// If there is no such game.
pub fn find_cabinet(id: &str) -> Result<&'static dyn AnyCabinet, UnknownName> {
    find_named("game", id, CABINETS, |cabinet| cabinet.info().id).copied()
}
