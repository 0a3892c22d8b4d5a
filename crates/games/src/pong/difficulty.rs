//! What adapts to the player, and the record of how it did.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Settings, Side};

/// Tenths of a second for the ball to cross.
const CROSSING: RangeInclusive<u8> = 10..=40;
/// u.
const HEIGHT: RangeInclusive<u8> = 5..=15;
/// Tenths.
const ACCURACY: RangeInclusive<u8> = 1..=10;

/// The player's level at the fastest ball. At the slowest it is 1.
pub const TOP_LEVEL: u8 = *CROSSING.end() - *CROSSING.start() + 1;

/// Counted in whole steps, so that a step up and a step down cancel exactly. This is also the
/// saved progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Difficulty {
    crossing_tenths: u8,
    height: u8,
    accuracy_tenths: [u8; 2],
}

fn step(value: &mut u8, by: i8, range: RangeInclusive<u8>) {
    *value = value.saturating_add_signed(by).clamp(*range.start(), *range.end());
}

impl Difficulty {
    pub(super) fn from_settings(settings: &Settings) -> Self {
        let tenths = |value: f32| (value * 10.0).round() as u8;
        Self {
            crossing_tenths: tenths(settings.crossing_seconds),
            height: settings.paddle_height,
            accuracy_tenths: [tenths(settings.accuracy); 2],
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        CROSSING.contains(&self.crossing_tenths)
            && HEIGHT.contains(&self.height)
            && self.accuracy_tenths.iter().all(|accuracy| ACCURACY.contains(accuracy))
    }

    /// One step harder if the side that `conceded` is automatic, and one easier if it is manual.
    pub(super) fn adapt(&mut self, conceded: Side, is_automatic: bool) {
        let (harder, learner) = if is_automatic { (1, conceded) } else { (-1, conceded.other()) };
        step(&mut self.crossing_tenths, -harder, CROSSING);
        step(&mut self.height, -harder, HEIGHT);
        step(&mut self.accuracy_tenths[learner.index()], harder, ACCURACY);
    }

    /// The ball's speed has the most steps of the three, so it names the level.
    pub(super) fn level(&self) -> u8 {
        CROSSING.end() + 1 - self.crossing_tenths
    }

    pub(super) fn crossing_seconds(&self) -> f32 {
        f32::from(self.crossing_tenths) / 10.0
    }

    pub(super) fn height(&self) -> f32 {
        self.height.into()
    }

    pub(super) fn accuracy(&self, side: Side) -> f32 {
        f32::from(self.accuracy_tenths[side.index()]) / 10.0
    }
}

/// The player's level over the match. A long match keeps every second point, then every fourth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelHistory {
    pub points_per_sample: u32,
    /// The first is the level at the start.
    pub levels: Vec<u8>,
}

impl LevelHistory {
    const MAX_SAMPLES: usize = 256;

    pub(super) fn new(level: u8) -> Self {
        Self { points_per_sample: 1, levels: vec![level] }
    }

    pub(super) fn record(&mut self, points_played: u32, level: u8) {
        if points_played.is_multiple_of(self.points_per_sample) {
            self.levels.push(level);
        }
        if self.levels.len() > Self::MAX_SAMPLES {
            self.levels = self.levels.iter().copied().step_by(2).collect();
            self.points_per_sample *= 2;
        }
    }
}
