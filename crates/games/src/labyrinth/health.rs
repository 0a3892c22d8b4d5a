use carom_core::{Rng, TICK_SECONDS, Tick};
use glam::Vec2;
use serde::Serialize;

use super::tuning::{LEAST_SPREAD, RECOVERY_RATE, STAGGER, STAGGER_PACE, seconds};

/// A character's health, and what depends on it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Health {
    points: f32,
    full: f32,
    recovery_delay: Tick,
    /// Degrees of spread that losing all health adds.
    aim_coefficient: f32,
    /// Ticks since the last hit, and so since death.
    unhurt: Tick,
}

impl Health {
    pub(super) fn new(full: f32, recovery_seconds: f32, aim_coefficient: f32) -> Self {
        Self {
            points: full,
            full,
            recovery_delay: seconds(recovery_seconds),
            aim_coefficient,
            unhurt: STAGGER,
        }
    }

    /// Whole points, rounded up so that nobody alive shows none.
    pub(super) fn shown(&self) -> f32 {
        libm::ceilf(self.points).min(self.full)
    }

    pub(super) fn fraction(&self) -> f32 {
        self.points / self.full
    }

    pub(super) fn is_alive(&self) -> bool {
        self.points > 0.0
    }

    pub(super) fn unhurt(&self) -> Tick {
        self.unhurt
    }

    pub(super) fn hurt(&mut self, points: f32) {
        (self.points, self.unhurt) = ((self.points - points).max(0.0), 0);
    }

    pub(super) fn heal(&mut self, points: f32) {
        self.points = (self.points + points).min(self.full);
    }

    pub(super) fn tick(&mut self) {
        self.unhurt = self.unhurt.saturating_add(1);
        if self.is_alive() && self.unhurt > self.recovery_delay {
            self.heal(self.full * RECOVERY_RATE * TICK_SECONDS);
        }
    }

    /// The part of full speed at which the character can move.
    pub(super) fn pace(&self) -> f32 {
        if self.unhurt < STAGGER { STAGGER_PACE } else { 1.0 }
    }

    /// How far to either side a throw may stray, in radians.
    pub(super) fn spread(&self) -> f32 {
        (LEAST_SPREAD + self.aim_coefficient * (1.0 - self.fraction())).to_radians()
    }

    /// Where a throw meant for `direction` really goes.
    pub(super) fn stray(&self, direction: Vec2, rng: &mut Rng) -> Vec2 {
        Vec2::from_angle(rng.between(-self.spread(), self.spread())).rotate(direction)
    }
}
