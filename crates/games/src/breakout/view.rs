use carom_core::Tick;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Bonus, Cell, Effects};

/// The level being played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub author: String,
    /// How many levels its set has.
    pub levels: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// A new ball waits on the paddle.
    Serving,
    Playing,
    /// The pause after the last ball has fallen.
    Missed,
    /// The pause after a level.
    Cleared,
}

/// Positions are in pixels of the 640 x 480 field, y downwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Counted from 1.
    pub level: u32,
    pub lives: u8,
    /// Walls are not counted.
    pub bricks_left: u16,
    pub score: i64,
    pub phase: Phase,
    /// The time left in a race, where no life is ever lost.
    pub ticks_left: Option<Tick>,
    pub can_recall: bool,
    pub can_skip: bool,
    pub paddle: PaddleView,
    /// Each [`Cell`]'s character in the level format, as ASCII.
    pub cells: Vec<u8>,
    pub balls: Vec<BallView>,
    pub drops: Vec<Drop>,
    pub shots: Vec<Shot>,
    pub effects: Effects,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PaddleView {
    /// Its middle.
    pub x: f32,
    pub width: f32,
    /// A ghost paddle at rest meets no ball and no bonus.
    pub vanished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BallView {
    pub id: u32,
    pub position: Vec2,
    /// While it sits on the paddle, the direction in which it would leave.
    pub aim: Option<Vec2>,
}

/// A falling bonus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drop {
    pub id: u32,
    pub position: Vec2,
    pub bonus: Bonus,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub id: u32,
    pub position: Vec2,
}

/// A `symbol` is the brick's character before the event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Launched,
    Paddle {
        x: f32,
    },
    /// A ball off the frame or the floor.
    Bounced {
        at: Vec2,
    },
    /// A hit on a brick that did no damage.
    Deflected {
        cell: Cell,
        at: Vec2,
    },
    Damaged {
        cell: Cell,
        symbol: u8,
    },
    Broken {
        cell: Cell,
        symbol: u8,
    },
    Exploded {
        cell: Cell,
    },
    Grew {
        cell: Cell,
    },
    Healed {
        cell: Cell,
    },
    /// For a random bonus, `bonus` is what it turned out to be.
    Caught {
        bonus: Bonus,
        at: Vec2,
    },
    Fired,
    Recalled,
    BallLost {
        x: f32,
    },
    /// The last ball is gone.
    Missed,
    Cleared {
        skipped: bool,
    },
}
