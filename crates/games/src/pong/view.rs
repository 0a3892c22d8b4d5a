use carom_core::Seat;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{HEIGHT, Return, Side};

/// Positions are in u from the top left of the court, which is [`WIDTH`](super::WIDTH) by
/// [`HEIGHT`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub ball: Vec2,
    /// While the ball waits to be served, the way that it will go.
    pub serve: Option<Vec2>,
    /// For the serve. A long rally is quicker, by `overtime`.
    pub crossing_seconds: f32,
    /// Left, then right.
    pub paddles: [PaddleView; 2],
    pub scores: [u32; 2],
    /// Returns since the serve.
    pub rally: u16,
    pub longest_rally: u16,
    /// The share of each paddle that a long rally has burned away, from 0 to 1.
    pub overtime: f32,
    /// From 1 to [`TOP_LEVEL`](super::TOP_LEVEL).
    pub level: u8,
    /// The points that win. The adaptive mode is endless.
    pub goal: Option<u32>,
}

impl View {
    /// In u, with what overtime has burned taken off.
    pub fn paddle_height(&self) -> f32 {
        self.paddles[0].height * HEIGHT * (1.0 - self.overtime)
    }

    /// The seat that moves the paddle of `side` while it is manual.
    pub fn seat_of(&self, side: Side) -> Seat {
        seat_of(side, self.goal)
    }
}

pub(super) fn seat_of(side: Side, goal: Option<u32>) -> Seat {
    if goal.is_some() { side as Seat } else { 0 }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PaddleView {
    pub y: f32,
    /// As a fraction of the court's, before `overtime`.
    pub height: f32,
    pub accuracy: f32,
    pub automatic: bool,
    pub last_return: Option<Return>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Served,
    Wall { at: Vec2 },
    Returned { side: Side, at: Vec2 },
    Point { scorer: Side, y: f32 },
}
