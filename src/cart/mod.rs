//! The commands for carts, and the cart side of those that also take a built-in game.

pub(crate) mod check;
pub(crate) mod export;
pub(crate) mod host;
pub(crate) mod inspect;
pub(crate) mod new;
#[cfg(feature = "arcade")]
pub(crate) mod run;
pub(crate) mod sim;
pub(crate) mod tilesheet;
mod watchdog;
pub(crate) mod worker;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use carom_console::{Console, Files, Project, shipped_carts};
use carom_core::cart::worker::{Fault, Source};

use self::watchdog::{Watchdog, complain};

/// The cart that a command's GAME names, unless that is a built-in game or nothing at all.
pub(crate) fn named(game: &str) -> Option<Source> {
    if carom_games::find_game(game).is_ok() {
        return None;
    }
    if Path::new(game).exists() || game.contains(std::path::is_separator) {
        return Some(Source::Path(game.into()));
    }
    shipped_carts().find(|id| id.eq_ignore_ascii_case(game)).map(|id| Source::Shipped(id.to_owned()))
}

/// The files of a cart that has to be a folder.
fn folder(path: &Path) -> anyhow::Result<Files> {
    ensure!(path.is_dir(), "{} is not a folder", path.display());
    Ok(Files::open(Source::Path(path.to_owned()))?)
}

/// Writes a file, and any folders that lead to it.
fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    crate::output::OutputFile::claim(path, true)?.write(bytes)
}

/// A cart running in this process, which a runaway script therefore ends.
struct Guarded {
    console: Console,
    watchdog: Watchdog,
}

impl Guarded {
    /// The process ends with the cart, so it is never dropped and its finalisers never run.
    fn start(project: Project, seed: u64) -> Result<&'static mut Self, Fault> {
        let console = Console::new(project, seed, None)?;
        let cart = Box::leak(Box::new(Self { console, watchdog: Watchdog::new(complain) }));
        cart.run(Console::start)?;
        Ok(cart)
    }

    fn run(&mut self, step: fn(&mut Console) -> Result<(), Fault>) -> Result<(), Fault> {
        let outcome = self.watchdog.watch(|| step(&mut self.console));
        pass_on_printing(&mut self.console);
        outcome
    }
}

fn pass_on_printing(console: &mut Console) {
    // A closed standard error is no reason to stop the game.
    io::stderr().write_all(console.take_printed().as_bytes()).unwrap_or_default();
}
