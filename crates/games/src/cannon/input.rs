use std::ops::RangeInclusive;

use carom_core::{Presses, Rng};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::tuning::{BARREL_LENGTH, LEAST_SPEED, MOST_SPEED};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub aim: Aim,
    pub fire: Presses,
    /// Counts orders, to say when `order` is new.
    pub orders: Presses,
    pub order: Order,
}

impl Input {
    pub fn give(&mut self, order: Order) {
        self.order = order;
        self.orders.press();
    }
}

impl carom_core::Input for Input {
    fn released(&self) -> Self {
        *self
    }
}

/// A rare command. Those that a mode does not offer are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Zeroes the score, shots and hits, and starts the scene again.
    #[default]
    Reset,
    /// Goes to a scene, counted from 0.
    Scene(u8),
    /// Sets the steady wind and gravity for practice, in px/s².
    Weather { wind: i16, gravity: i16 },
}

/// Where a barrel points and how hard it fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    /// Tenths of a degree above the way that the cannon faces.
    angle: i16,
    /// Tenths of a percent.
    power: i16,
}

impl Default for Aim {
    fn default() -> Self {
        Self::new(45.0, 40.0)
    }
}

impl Aim {
    pub const DEGREES: RangeInclusive<f32> = -20.0..=180.0;
    pub const PERCENT: RangeInclusive<f32> = 0.0..=100.0;
    const STEPS: f32 = 10.0;

    /// The nearest aim that a cannon can take.
    pub fn new(degrees: f32, percent: f32) -> Self {
        let steps = |value, range| libm::roundf(within(value, range) * Self::STEPS) as i16;
        Self { angle: steps(degrees, Self::DEGREES), power: steps(percent, Self::PERCENT) }
    }

    /// Any aim at all, though mostly forwards, where nearly every good shot is.
    pub(super) fn random(rng: &mut Rng) -> Self {
        let steepest = if rng.chance(0.75) { 90.0 } else { *Self::DEGREES.end() };
        Self::new(rng.between(*Self::DEGREES.start(), steepest), rng.between(0.0, 100.0))
    }

    /// The aim at `degrees` whose shell, in still air, comes down `range` away at the pivot's height.
    pub(super) fn reaching(degrees: f32, range: f32, gravity: f32) -> Self {
        let direction = Vec2::from_angle(degrees.to_radians());
        let run = range - BARREL_LENGTH * direction.x;
        // Gravity must take the shell from the barrel's line down to the pivot's level: g t² / 2.
        let seconds = (2.0 * range * direction.y / direction.x / gravity).sqrt();
        let speed = run / (direction.x * seconds);
        Self::new(degrees, 100.0 * (speed - LEAST_SPEED) / (MOST_SPEED - LEAST_SPEED))
    }

    // Both are clamped on the way out too, since an aim may come from the network.
    pub fn degrees(self) -> f32 {
        within(f32::from(self.angle) / Self::STEPS, Self::DEGREES)
    }

    pub fn percent(self) -> f32 {
        within(f32::from(self.power) / Self::STEPS, Self::PERCENT)
    }

    #[must_use]
    pub fn nudged(self, degrees: f32, percent: f32) -> Self {
        Self::new(self.degrees() + degrees, self.percent() + percent)
    }

    /// Along the barrel of a cannon that faces right (`facing` 1) or left (-1).
    pub fn direction(self, facing: f32) -> Vec2 {
        Vec2::from_angle(self.degrees().to_radians()) * Vec2::new(facing, 1.0)
    }

    /// At the muzzle, in px/s.
    pub fn speed(self) -> f32 {
        LEAST_SPEED + (MOST_SPEED - LEAST_SPEED) * self.percent() / 100.0
    }
}

fn within(value: f32, range: RangeInclusive<f32>) -> f32 {
    value.clamp(*range.start(), *range.end())
}
