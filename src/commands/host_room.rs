//! `carom play --host`.

use std::net::IpAddr;

use carom_app::cart::Cartridge;
use carom_app::online::Hosting;
use carom_core::Setup;
use carom_net::{Catalog, Choice, room_modes};

use crate::output::print_line;
use crate::{arcade, usage};

#[derive(clap::Args)]
#[command(next_help_heading = "Hosting")]
pub(crate) struct HostArgs {
    /// Open a room on this machine, and show its link
    #[arg(long)]
    pub(crate) host: bool,
    /// The address that the room listens on [default: all of this machine's]
    #[arg(long, value_name = "IP", requires = "host")]
    bind: Option<IpAddr>,
    /// The room's port [default: 8080, or any other if that is taken]
    #[arg(long, requires = "host")]
    port: Option<u16>,
}

impl HostArgs {
    /// The mode to play when none is named: one that has rooms, if a room is wanted.
    pub(crate) fn default_mode(&self, game: &str) -> Option<String> {
        let game = carom_games::find_game(game).ok().filter(|_| self.host)?;
        room_modes(game).first().map(|mode| mode.id.to_owned())
    }

    pub(crate) fn open_game(&self, setup: Setup, keep_seed: bool) -> anyhow::Result<()> {
        Catalog::arcade().room_for(&setup).map_err(usage)?;
        self.open(Choice::Game { setup: setup.into(), keep_seed }, None)
    }

    pub(crate) fn open(&self, choice: Choice, cart: Option<Cartridge>) -> anyhow::Result<()> {
        let usual = Hosting::default();
        // The link is on screen too, so it is no loss if nobody reads the output.
        let hosting = Hosting {
            bind: self.bind.unwrap_or(usual.bind),
            port: self.port,
            cart,
            on_link: |link| drop(print_line(link)),
        };
        arcade::open(|shell| hosting.open(choice, shell))
    }
}
