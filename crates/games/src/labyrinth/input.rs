use std::f32::consts::TAU;

use carom_core::Presses;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::tuning::MAX_PITCH;

const YAW_STEPS: f32 = 65536.0;
const FULL: f32 = i8::MAX as f32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// All the turning so far, rightwards, wrapping at a full turn.
    pub yaw: u16,
    /// Upwards, as a part of the most.
    pub pitch: i8,
    pub forward: i8,
    pub right: i8,
    /// While held, the hunter throws as often as it can.
    pub firing: bool,
    /// A tap throws once, even if it is over between two ticks.
    pub throws: Presses,
}

impl Input {
    pub fn yaw(&self) -> f32 {
        f32::from(self.yaw) * (TAU / YAW_STEPS)
    }

    pub fn pitch(&self) -> f32 {
        f32::from(self.pitch) * (MAX_PITCH / FULL)
    }

    /// Both in radians.
    pub fn look(&mut self, yaw: f32, pitch: f32) {
        self.yaw = (yaw * (YAW_STEPS / TAU)) as i64 as u16;
        self.pitch = (pitch.clamp(-MAX_PITCH, MAX_PITCH) * (FULL / MAX_PITCH)) as i8;
    }

    /// Forwards in x and rightwards in y, at most 1 long.
    pub fn stride(&self) -> Vec2 {
        (Vec2::new(self.forward.into(), self.right.into()) / FULL).clamp_length_max(1.0)
    }

    pub fn walk(&mut self, stride: Vec2) {
        (self.forward, self.right) = ((stride.x * FULL) as i8, (stride.y * FULL) as i8);
    }
}

impl carom_core::Input for Input {
    fn released(&self) -> Self {
        Self { forward: 0, right: 0, firing: false, ..*self }
    }
}
