use std::collections::BTreeMap;

use carom_core::settings::{self, Values};
use carom_core::{Mode, Setup, Skill};
use carom_net::random_seed;
use serde::{Deserialize, Serialize};

use crate::games::AnyCabinet;
use crate::session::Player;
use crate::storage::Store;

/// What the player last chose in a game's menu.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Choices {
    pub(super) mode: String,
    /// By mode, the settings that differ from the standard ones.
    pub(super) settings: BTreeMap<String, Values>,
    /// By mode, who sits in the seats after the first.
    pub(super) others: BTreeMap<String, Vec<Player>>,
}

impl Choices {
    pub(super) fn load(cabinet: &dyn AnyCabinet, store: &mut Store) -> Self {
        store.load(&key(cabinet)).unwrap_or_default()
    }

    pub(super) fn save(&self, cabinet: &dyn AnyCabinet, store: &mut Store) {
        store.save(&key(cabinet), self);
    }

    pub(super) fn mode(&self, cabinet: &dyn AnyCabinet) -> &'static Mode {
        cabinet.info().mode(&self.mode).unwrap_or(&cabinet.info().modes[0])
    }

    /// A setup with a fresh seed. A stored setting that is no longer valid takes its default.
    pub(super) fn setup(&self, cabinet: &dyn AnyCabinet) -> Setup {
        let (mode, specs) = (self.mode(cabinet), cabinet.specs());
        let mut valid = Values::new();
        for (key, value) in self.settings.get(mode.id).into_iter().flatten() {
            settings::set(&specs, &mut valid, key, value).unwrap_or_default();
        }
        let setup = cabinet.setup(mode, random_seed(), &valid).expect("each setting was checked");
        Setup { seats: self.players(cabinet).len() as u8, ..setup }
    }

    pub(super) fn players(&self, cabinet: &dyn AnyCabinet) -> Vec<Player> {
        let mode = self.mode(cabinet);
        let mut players = vec![Player::Person];
        players.extend(self.others.get(mode.id).into_iter().flatten());
        let seats = players.len().clamp((*mode.seats.start()).into(), (*mode.seats.end()).into());
        players.resize(seats, Player::Bot(Skill::Normal));
        players
    }
}

fn key(cabinet: &dyn AnyCabinet) -> String {
    format!("choices/{}.json", cabinet.info().id)
}
