//! The console: runs a cart, which is a folder of Lua scripts, tile sheets and a map.
//!
//! [`Files`] are read into a [`Project`], and a [`Console`] runs that. A [`Worker`] drives one for
//! the app, and a [`Host`] for the line protocol of `carom host`. None of them owns a clock or a
//! thread, so the watchdog that backs up the instruction budget belongs to whoever calls them.

mod canvas;
mod console;
mod controls;
mod files;
mod font;
mod host;
pub mod limits;
pub mod project;
mod script;
mod worker;
mod world;

pub use console::Console;
pub use files::{Files, shipped_carts};
pub use host::{Host, Reply};
pub use project::Project;
pub use worker::Worker;
