//! A file a command.

pub(crate) mod check;
#[cfg(feature = "arcade")]
mod host_room;
pub(crate) mod join;
#[cfg(feature = "arcade")]
pub(crate) mod play;
#[cfg(feature = "arcade")]
pub(crate) mod replay;
pub(crate) mod scores;
pub(crate) mod serve;
pub(crate) mod sim;
pub(crate) mod verify;

use std::path::Path;

use anyhow::Context;
use carom_core::files;
use carom_core::replay::{MAX_FILE_BYTES, Replay};

/// The largest side of an exported picture, in pixels.
const MAX_PICTURE_SIDE: u16 = 4096;

fn game_list() -> String {
    format!(
        "Built-in games: {}\nCarts: {}, or the path of a cart's folder or zip",
        carom_games::GAMES.iter().map(|game| game.id).collect::<Vec<_>>().join(", "),
        carom_console::shipped_carts().collect::<Vec<_>>().join(", ")
    )
}

fn read_replay(path: &Path) -> anyhow::Result<Replay> {
    let name = || path.display().to_string();
    Replay::open(files::read(path, MAX_FILE_BYTES).with_context(name)?).with_context(name)
}

/// Parses `WIDTHxHEIGHT`.
fn picture_size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=MAX_PICTURE_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("it takes WIDTHxHEIGHT, each from 16 to {MAX_PICTURE_SIDE}"))
}
