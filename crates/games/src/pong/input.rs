use serde::{Deserialize, Serialize};

use super::court::CENTRE;

/// Where the middle of a paddle is across the court, quantised. The default is the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(i16);

impl Position {
    const STEPS_PER_U: f32 = 32.0;

    pub fn from_y(y: f32) -> Self {
        Self(((y - CENTRE.y) * Self::STEPS_PER_U).round() as i16)
    }

    pub fn y(self) -> f32 {
        CENTRE.y + f32::from(self.0) / Self::STEPS_PER_U
    }
}

/// A paddle sending the ball back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Return {
    /// Which flight of the ball it ended. Each serve and each return starts a new one.
    pub flight: u16,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Where this seat's manual paddles go, at once.
    pub position: Position,
    /// The player's last return as their own screen showed it: a copy of
    /// [`PaddleView::last_return`](super::PaddleView::last_return).
    ///
    /// If `position` was held up on its way and the ball slipped by, this still makes the return
    /// count. It gives a cheat nothing, since `position` can put the paddle anywhere already.
    pub seen: Option<Return>,
    /// In the adaptive mode, whether the left and the right paddle are switched from how they
    /// started, between manual and automatic.
    pub switched: [bool; 2],
}

impl carom_core::Input for Input {
    fn released(&self) -> Self {
        *self
    }
}
