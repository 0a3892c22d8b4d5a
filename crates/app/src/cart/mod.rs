//! Carts in the arcade. No script runs here: a [`worker`] runs it, or the host of a room does, and
//! these screens see only its frames.

mod cartridge;
mod controls;
#[cfg(not(target_arch = "wasm32"))]
mod gif;
mod painter;
mod play;
mod room;
mod run;
mod shelf;
mod sound;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
mod worker;
mod workshop;

pub use cartridge::Cartridge;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use gif::gif;
pub use painter::CartPainter;
pub use play::CartPlay;
pub(crate) use room::CartRound;
pub use room::streaming;
pub(crate) use shelf::{OpenCart, SHELF, open_route};
