//! A room on this computer: the whole server, inside the app.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr};

use carom_core::files::data_folder;
use carom_net::{Choice, ServerAddress};
use carom_server::{Config, Server, StartError};

use super::RoomScreen;
use crate::Shell;
use crate::cart::Cartridge;

pub struct Hosting {
    pub bind: IpAddr,
    /// By default the usual one, or any other if that is taken.
    pub port: Option<u16>,
    /// Told the room's link, once there is one.
    pub on_link: fn(&str),
    /// What a streamed room runs.
    pub cart: Option<Cartridge>,
}

impl Default for Hosting {
    /// Open to the network, since a room that only this computer could join would be no use.
    fn default() -> Self {
        Self { bind: Ipv4Addr::UNSPECIFIED.into(), port: None, on_link: |_| (), cart: None }
    }
}

impl Hosting {
    /// Starts the server, and opens the lobby of a new room on it.
    pub fn open(&self, choice: Choice, shell: &mut Shell) {
        let start = |port| {
            let config = Config::new(data_folder().join(Config::DATA_FOLDER));
            Server::start(Config { bind: self.bind, port, bundle: shell.online.bundle, ..config })
        };
        let started = match start(self.port.unwrap_or(ServerAddress::USUAL_PORT)) {
            Err(StartError::Listen(_, error))
                if self.port.is_none() && error.kind() == ErrorKind::AddrInUse =>
            {
                start(0)
            }
            started => started,
        };
        match started {
            Ok(server) => RoomScreen::host(server, choice, self, shell),
            Err(error) => shell.toasts.problem(format!("Cannot host a room: {error}")),
        }
    }
}
