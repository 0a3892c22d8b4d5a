//! A painter and controls for each game, a folder each.

mod balls;
mod breakout;
mod cabinet;
mod cannon;
mod labyrinth;
mod listing;
mod pong;
mod watermelon;

pub(crate) use cabinet::{Cabinet, Desk};
pub use cabinet::{Painter, Shot, Viewer};
use carom_core::{Mode, Setup, UnknownName, find_named};
use carom_net::random_seed;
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

/// With a fresh seed.
pub(crate) fn standard_setup(cabinet: &dyn AnyCabinet, mode: &Mode) -> Setup {
    cabinet.setup(mode, random_seed(), &Default::default()).expect("nothing is changed")
}
