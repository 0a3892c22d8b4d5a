//! The game in progress, kept as a replay in pieces.
//!
//! The part of a replay that can no longer change is written once, in parts named by their
//! offsets. Only the short tail is written again and again. It begins with its own offset, so
//! whatever is on disk after a crash adds up to a whole replay.

use carom_core::replay::Replay;
use serde::{Deserialize, Serialize};

use super::{Store, new_id};
use crate::session::Player;

/// What resuming needs besides the replay.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunInfo {
    pub game: String,
    pub players: Vec<Player>,
}

/// Saves one game as it is played.
pub struct RunJournal {
    id: String,
    info: RunInfo,
    sealed_bytes_written: usize,
}

impl RunJournal {
    pub fn new(info: RunInfo) -> Self {
        Self { id: new_id(), info, sealed_bytes_written: 0 }
    }

    pub fn save(&mut self, store: &mut Store, sealed: &[u8], tail: &[u8]) {
        let info_key = key(&self.id, "json");
        // Another running copy may have taken the run over, and removed it.
        let is_new = store.read(&info_key).is_none();
        let written = if is_new { 0 } else { self.sealed_bytes_written };
        if written < sealed.len() {
            store.write(&part_key(&self.id, written), &sealed[written..]);
        }
        self.sealed_bytes_written = sealed.len();
        store.write(&key(&self.id, "tail"), [&(sealed.len() as u64).to_le_bytes(), tail].concat());
        if is_new {
            store.save(&info_key, &self.info);
        }
    }

    pub fn remove(&self, store: &mut Store) {
        remove(store, &self.id);
    }
}

/// A game that was left unfinished.
pub struct SavedRun {
    id: String,
    pub info: RunInfo,
    pub replay: Replay,
}

impl SavedRun {
    /// The game of each run. No replay is read.
    pub fn games(store: &mut Store) -> Vec<String> {
        listed(store).into_iter().map(|(_, info)| info.game).collect()
    }

    /// The runs of one game, newest first.
    pub fn of(game: &str, store: &mut Store) -> Vec<Self> {
        let runs = listed(store).into_iter().filter(|(_, info)| info.game == game);
        runs.filter_map(|(id, info)| Self::load(store, &id, info)).collect()
    }

    fn load(store: &mut Store, id: &str, info: RunInfo) -> Option<Self> {
        let bytes = assemble(store, id).ok_or_else(|| "a piece of this saved game is missing".to_owned());
        let replay = bytes.and_then(|bytes| Replay::open(bytes).map_err(|error| error.to_string()));
        let replay = replay.map_err(|cause| store.reject(&key(id, "tail"), &cause)).ok()?;
        Some(Self { id: id.to_owned(), info, replay })
    }

    pub fn remove(&self, store: &mut Store) {
        remove(store, &self.id);
    }
}

/// Each run's id, and what is known of it without its replay. Newest first.
fn listed(store: &mut Store) -> Vec<(String, RunInfo)> {
    let keys = store.keys("runs");
    let ids = keys.iter().rev().filter_map(|key| key.strip_circumfix("runs/", ".json"));
    ids.filter_map(|id| Some((id.to_owned(), store.load(&key(id, "json"))?))).collect()
}

fn assemble(store: &mut Store, id: &str) -> Option<Vec<u8>> {
    let stored_tail = store.read(&key(id, "tail"))?;
    let (offset, tail) = stored_tail.split_first_chunk()?;
    let offset = usize::try_from(u64::from_le_bytes(*offset)).ok()?;
    let mut bytes = Vec::new();
    while bytes.len() < offset {
        bytes.extend_from_slice(&store.read(&part_key(id, bytes.len())).filter(|part| !part.is_empty())?);
    }
    bytes.truncate(offset);
    bytes.extend(tail);
    Some(bytes)
}

fn remove(store: &mut Store, id: &str) {
    // This one first, so that a half-removed run is never taken for a damaged one.
    store.remove(&key(id, "json"));
    for piece in store.keys("runs").iter().filter(|piece| piece.starts_with(&key(id, ""))) {
        store.remove(piece);
    }
}

fn key(id: &str, extension: &str) -> String {
    format!("runs/{id}.{extension}")
}

fn part_key(id: &str, offset: usize) -> String {
    key(id, &format!("{offset}.part"))
}
