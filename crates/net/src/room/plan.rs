//! What a room has been told to play, and how a round of it begins.

use std::sync::Arc;

use carom_core::{RoomKind, Seat, Setup, SetupError};

use crate::limits::MAX_PLAYERS;
use crate::referee::{Hearsay, Referee, Streamed};
use crate::{Catalog, Choice, Listing, Program, time_of};

const MAX_TITLE_CHARS: usize = 60;

pub(super) struct Plan {
    pub(super) listing: Listing,
    kind: Kind,
}

enum Kind {
    Game { setup: Arc<Setup>, room: RoomKind, keep_seed: bool },
    Stream,
    Hearsay,
}

fn clean_title(title: &str) -> Option<String> {
    Some(title.chars().filter(|symbol| !symbol.is_control()).take(MAX_TITLE_CHARS).collect())
}

impl Plan {
    pub(super) fn new(choice: Choice, catalog: &Catalog) -> Result<Self, SetupError> {
        Ok(match choice {
            Choice::Game { setup, keep_seed } => {
                let (game, mode) = catalog.find(&setup.game, &setup.mode)?;
                let (room, seats) = catalog.room_for(&setup)?;
                let title = setup.level.as_ref().and_then(|level| clean_title(&level.name));
                let listing = Listing { mode: Some((game.id.to_owned(), mode.id.to_owned())), title, seats };
                Self { listing, kind: Kind::Game { setup, room, keep_seed } }
            }
            Choice::Stream { title, seats } => {
                let seats = 1..=seats.clamp(1, MAX_PLAYERS);
                Self {
                    listing: Listing { mode: None, title: clean_title(&title), seats },
                    kind: Kind::Stream,
                }
            }
        })
    }

    pub(super) fn hearsay() -> Self {
        Self { listing: Listing { mode: None, title: None, seats: 2..=MAX_PLAYERS }, kind: Kind::Hearsay }
    }

    /// Whether it runs on the host's device, and so is nothing without that host.
    pub(super) fn is_streamed(&self) -> bool {
        matches!(self.kind, Kind::Stream)
    }

    pub(super) fn open_round(
        &self,
        catalog: &Catalog,
        players: Seat,
        seed: u64,
    ) -> Result<(Program, Box<dyn Referee>), SetupError> {
        if !self.listing.seats.contains(&players) {
            return Err(SetupError::Invalid(format!("This takes {} players.", self.listing.seats.start())));
        }
        Ok(match &self.kind {
            Kind::Game { setup, room, keep_seed } => {
                let seats = if *room == RoomKind::Shared { players } else { 1 };
                let seed = if *keep_seed { setup.seed } else { seed };
                let setup = Setup { seats, seed, ..Setup::clone(setup) };
                let referee = catalog.open_round(&setup, *room, players)?;
                (Program::Game(setup.into()), referee)
            }
            Kind::Stream => (Program::Stream, Box::new(Streamed::new(players))),
            Kind::Hearsay => {
                (Program::Hearsay, Box::new(Hearsay::new(players, time_of(catalog.round_ticks))))
            }
        })
    }
}
