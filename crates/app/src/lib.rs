//! The Carom arcade: screens, a painter a game, input, sound and storage.
//!
//! The same code runs on the desktop and in a browser. What differs is in [`platform`].

mod arcade;
pub mod audio;
pub mod cart;
mod draw;
#[cfg(not(target_arch = "wasm32"))]
pub mod export;
pub mod games;
pub mod input;
pub mod measure;
pub mod online;
pub mod platform;
pub mod screens;
pub mod session;
mod shell;
pub mod storage;
mod ui;

pub use arcade::Arcade;
use draw::art;
pub use shell::{Screen, Shell};
