use carom_core::Score;
use serde::{Deserialize, Serialize};

/// The eleven fruits, from the smallest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Cherry,
    Strawberry,
    Grape,
    Tangerine,
    Orange,
    Apple,
    Pear,
    Peach,
    Pineapple,
    Melon,
    Watermelon,
}

const DIAMETERS: [f32; 11] = [30.0, 40.0, 60.0, 70.0, 90.0, 110.0, 130.0, 160.0, 180.0, 220.0, 260.0];
const MERGE_POINTS: [Score; 11] = [33, 43, 61, 69, 89, 114, 129, 161, 177, 220, 260];

impl Kind {
    pub const ALL: [Self; 11] = [
        Self::Cherry,
        Self::Strawberry,
        Self::Grape,
        Self::Tangerine,
        Self::Orange,
        Self::Apple,
        Self::Pear,
        Self::Peach,
        Self::Pineapple,
        Self::Melon,
        Self::Watermelon,
    ];

    /// The fruits that are dealt, each as often as another.
    pub const DEALT: &[Self] = Self::ALL.split_at(5).0;

    pub fn radius(self) -> f32 {
        DIAMETERS[self as usize] / 2.0
    }

    /// For merging two of this kind.
    pub fn points(self) -> Score {
        MERGE_POINTS[self as usize]
    }

    /// What two of this kind become. Two watermelons vanish.
    pub fn merged(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}
