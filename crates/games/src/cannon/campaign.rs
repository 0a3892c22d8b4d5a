//! The designed scenes, and a player's progress through them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use carom_core::{Level, Setup};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::scene::Scene;
use super::scene_file;
use super::tuning::OPEN_AHEAD;
use super::view::Card;
use super::{CAMPAIGN, PRACTICE};

/// A scene, and the key that its stars are saved under.
#[derive(Debug)]
pub struct Entry {
    pub id: String,
    pub scene: Arc<Scene>,
}

macro_rules! scene_files {
    ($($id:literal,)*) => { &[$(($id, include_str!(concat!("scenes/", $id, ".toml")))),*] };
}

/// In order of play. Stars are saved by these names, so scenes can be added and reordered freely.
#[rustfmt::skip]
const FILES: &[(&str, &str)] = scene_files![
    "first-light", "garden-fence", "the-well", "under-the-eaves",
    "fair-wind", "into-the-teeth", "boomerang", "turning-tide",
    "off-the-wall", "trampoline", "periscope", "about-face",
    "sinking-feeling", "hanging-bog", "needles-eye", "lily-pad",
    "sluice-gate", "windmill", "cider-press", "ferry",
    "peekaboo", "portcullis", "carousel", "clockwork",
    "crosswind", "fish-hook", "pinball", "weather-vane", "avalanche", "the-summit",
];

/// The campaign's scenes.
pub fn scenes() -> Arc<[Entry]> {
    static SCENES: LazyLock<Arc<[Entry]>> = LazyLock::new(|| {
        let read = |&(id, text): &(&str, &str)| {
            let scene = scene_file::read(&Level::new(id, text)).expect("the campaign's scenes are valid");
            Entry { id: id.to_owned(), scene: Arc::new(scene) }
        };
        FILES.iter().map(read).collect()
    });
    SCENES.clone()
}

/// Whether `mode` plays these scenes, when it is given no scene file.
pub fn is_played_in(mode: &str) -> bool {
    [CAMPAIGN, PRACTICE].contains(&mode)
}

/// Makes a game of `setup` start at the scene `index`, if that is open.
pub fn start_at(setup: &mut Setup, index: usize) {
    if let Some(progress) = setup.progress.get_or_insert_with(|| json!({})).as_object_mut() {
        progress.insert("picked".to_owned(), json!(index));
    }
}

/// What is saved between games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// The best for each scene cleared. Those of scenes that this release lacks are kept.
    #[serde(default)]
    stars: BTreeMap<String, u8>,
    /// The scene picked in the menu. It is for one game, and so is never saved.
    #[serde(default, skip_serializing)]
    pub(super) picked: Option<usize>,
}

impl Progress {
    fn stars(&self, entry: &Entry) -> u8 {
        self.stars.get(&entry.id).map_or(0, |&stars| stars.min(3))
    }

    pub(super) fn award(&mut self, entry: &Entry, stars: u8) {
        self.stars.insert(entry.id.clone(), stars.max(self.stars(entry)));
    }

    /// The index after that of the furthest scene cleared.
    fn frontier(&self, entries: &[Entry]) -> usize {
        entries.iter().rposition(|entry| self.stars(entry) > 0).map_or(0, |index| index + 1)
    }

    /// Where a game starts: at the scene picked, or at the frontier or, once that is the end, at
    /// the first scene with the fewest stars.
    pub(super) fn start(&self, entries: &[Entry], all_open: bool) -> usize {
        let cards = self.cards(entries, all_open);
        let is_open = |&index: &usize| cards.get(index).is_some_and(|card| card.open);
        let weakest = || (0..cards.len()).min_by_key(|&index| cards[index].stars).unwrap_or(0);
        self.picked.into_iter().chain([self.frontier(entries)]).find(is_open).unwrap_or_else(weakest)
    }

    pub(super) fn cards(&self, entries: &[Entry], all_open: bool) -> Vec<Card> {
        let open = if all_open { entries.len() } else { self.frontier(entries) + OPEN_AHEAD };
        (0..)
            .zip(entries)
            .map(|(index, entry)| Card { stars: self.stars(entry), open: index < open })
            .collect()
    }
}
