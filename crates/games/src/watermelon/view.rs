use carom_core::{Score, Tick};
use serde::{Deserialize, Serialize};

use super::Kind;

/// Lengths are in pixels from the left end of the line, with y downwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub jar: JarSize,
    pub score: Score,
    /// The fruit in the cloud's hand. It has no body until it is dropped.
    pub held: Held,
    pub next: Kind,
    /// The top of the highest landed fruit.
    pub pile_top: f32,
    /// How long a fruit has been over the line.
    pub overflow_ticks: Tick,
    /// In `timed`.
    pub ticks_left: Option<Tick>,
    pub is_over: bool,
    /// In order of id.
    pub fruits: Vec<FruitView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JarSize {
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub x: f32,
    /// Where its centre would be when it first touched something.
    pub landing_y: f32,
    /// Until it can be dropped.
    pub reload_ticks: Tick,
    /// In `survival`, how much of its time is left before it drops by itself.
    pub percent_left: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FruitView {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub x: f32,
    pub y: f32,
    /// Less than its kind's while it grows in.
    pub radius: f32,
    /// Clockwise, from -180 to 180.
    pub degrees: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Dropped {
        id: u32,
    },
    /// `speed` is in pixels a second.
    Bumped {
        id: u32,
        speed: u32,
    },
    /// Two of `kind` became `born`. `chain` counts merges in quick succession, from 1.
    Merged {
        kind: Kind,
        born: Option<u32>,
        x: f32,
        y: f32,
        chain: u8,
    },
    Overflowed,
    TimeRanOut,
}
