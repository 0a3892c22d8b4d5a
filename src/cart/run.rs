use std::path::PathBuf;

use carom_app::cart::{CartPlay, Cartridge};
use carom_core::cart::worker::Source;

use crate::arcade;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The cart's folder
    #[arg(value_name = "DIR")]
    project: PathBuf,
    /// Seeds math.random, the same after every reload [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let cartridge = cartridge(Source::Path(args.project.clone()))?;
    arcade::open(|shell| CartPlay::workshop(cartridge, args.seed, shell))
}

pub(crate) fn cartridge(source: Source) -> anyhow::Result<Cartridge> {
    Cartridge::new(source).map_err(anyhow::Error::msg)
}
