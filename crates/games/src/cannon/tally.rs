use std::collections::BTreeMap;

use carom_core::Score;
use serde::Serialize;

use super::tuning::{FIRST_SHOT_POINTS, LEAST_POINTS, MISS_COST};

/// The counters that Reset puts back to zero.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Tally {
    pub(super) shots: u32,
    pub(super) hits: u32,
    /// Shots since the scene was opened.
    pub(super) scene_shots: u32,
    /// What a hit is still worth in each scene that has been shot at. Leaving a scene and coming
    /// back earns a new try at its stars, but neither forgives misses nor pays twice.
    prizes: BTreeMap<u32, Score>,
}

impl Tally {
    pub(super) fn count_shot(&mut self) {
        self.shots += 1;
        self.scene_shots += 1;
    }

    pub(super) fn count_miss(&mut self, scene: u32) {
        let prize = self.prizes.entry(scene).or_insert(FIRST_SHOT_POINTS);
        *prize = (*prize - MISS_COST).max(LEAST_POINTS).min(*prize);
    }

    /// Returns the points won. A scene that `pays_once` is worth nothing from then on.
    pub(super) fn count_hit(&mut self, scene: u32, pays_once: bool) -> Score {
        self.hits += 1;
        let prize = if pays_once { self.prizes.insert(scene, 0) } else { self.prizes.remove(&scene) };
        prize.unwrap_or(FIRST_SHOT_POINTS)
    }
}
