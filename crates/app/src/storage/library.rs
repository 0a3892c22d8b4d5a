use std::cmp::Reverse;
use std::collections::BTreeSet;

use carom_core::foreign::shorten;
use carom_core::replay::{EXTENSION, Replay};
use carom_core::{Score, Seat, Tick};
use serde::{Deserialize, Serialize};

use super::{Store, new_id, now};

/// How many of the latest games are kept, besides the best and the starred.
pub const RECENT_KEPT: usize = 30;
/// How many best scores each mode has. Their replays are never pruned.
pub const BEST_KEPT: usize = 10;

/// What lists need to know of a replay, without opening it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(skip)]
    pub id: String,
    pub game: String,
    pub mode: String,
    pub player: String,
    pub scores: Vec<Score>,
    pub ticks: Tick,
    /// In seconds since 1970.
    pub played_at: u64,
    /// Whether its first score counts among the best.
    pub ranked: bool,
    pub starred: bool,
}

impl Entry {
    pub fn score(&self) -> Score {
        self.scores.first().copied().unwrap_or(0)
    }

    fn key(&self, extension: &str) -> String {
        format!("replays/{}.{extension}", self.id)
    }
}

/// The stored replays, newest first. Best scores are read from them, so the two cannot disagree.
#[derive(Default)]
pub struct Library {
    pub entries: Vec<Entry>,
}

impl Library {
    /// Also picks up what another running copy has added or starred.
    pub fn refresh(&mut self, store: &mut Store) {
        let keys = store.keys("replays");
        let load = |key: &String| {
            let id = key.strip_circumfix("replays/", ".json")?.to_owned();
            let mut entry = Entry { id, ..store.load(key)? };
            [&mut entry.game, &mut entry.mode, &mut entry.player].into_iter().for_each(shorten);
            entry.scores.truncate(Seat::MAX.into());
            Some(entry)
        };
        self.entries = keys.iter().rev().filter_map(load).collect();
    }

    /// Stores a replay, prunes old ones, and returns its entry.
    pub fn add(&mut self, store: &mut Store, replay: &Replay, ranked: bool) -> Entry {
        let entry = Entry {
            id: new_id(),
            game: replay.header.setup.game.clone(),
            mode: replay.header.setup.mode.clone(),
            player: replay.header.players.first().cloned().unwrap_or_default(),
            scores: replay.summary.scores.clone(),
            ticks: replay.summary.ticks,
            played_at: now(),
            ranked,
            starred: false,
        };
        self.refresh(store);
        store.write(&entry.key(EXTENSION), replay.bytes());
        store.save(&entry.key("json"), &entry);
        self.entries.insert(0, entry.clone());
        self.prune(store);
        entry
    }

    /// The best scores of a mode, highest first. Of equal scores, the earlier ranks higher.
    pub fn best(&self, game: &str, mode: &str) -> Vec<&Entry> {
        let counts =
            |entry: &&Entry| entry.ranked && entry.score() > 0 && entry.game == game && entry.mode == mode;
        let mut best: Vec<_> = self.entries.iter().rev().filter(counts).collect();
        best.sort_by_key(|entry| Reverse(entry.score()));
        best.truncate(BEST_KEPT);
        best
    }

    pub fn best_score(&self, game: &str, mode: &str) -> Option<Score> {
        self.best(game, mode).first().map(|entry| entry.score())
    }

    /// Reports through the store if the replay is missing or damaged.
    pub fn open(store: &mut Store, entry: &Entry) -> Option<Replay> {
        let key = entry.key(EXTENSION);
        let bytes = store.read(&key).ok_or_else(|| "it is missing".to_owned());
        let replay = bytes.and_then(|bytes| Replay::open(bytes).map_err(|error| error.to_string()));
        replay.map_err(|cause| store.reject(&key, &cause)).ok()
    }

    pub fn toggle_star(&mut self, store: &mut Store, id: &str) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == id) {
            entry.starred = !entry.starred;
            store.save(&entry.key("json"), entry);
        }
    }

    pub fn remove(&mut self, store: &mut Store, id: &str) {
        for entry in self.entries.extract_if(.., |entry| entry.id == id) {
            store.remove(&entry.key("json"));
            store.remove(&entry.key(EXTENSION));
        }
    }

    fn prune(&mut self, store: &mut Store) {
        let modes: BTreeSet<_> = self.entries.iter().map(|entry| (&entry.game, &entry.mode)).collect();
        let best: BTreeSet<_> =
            modes.iter().flat_map(|(game, mode)| self.best(game, mode)).map(|best| &best.id).collect();
        let ordinary = self.entries.iter().filter(|entry| !entry.starred && !best.contains(&entry.id));
        let surplus: Vec<_> = ordinary.skip(RECENT_KEPT).map(|entry| entry.id.clone()).collect();
        for id in surplus {
            self.remove(store, &id);
        }
    }
}
