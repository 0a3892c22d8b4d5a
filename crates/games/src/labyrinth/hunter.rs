use std::f32::consts::TAU;

use carom_core::Tick;
use glam::Vec2;
use serde::Serialize;

use super::health::Health;
use super::tuning::{HUNTER_GRIP, HUNTER_RELOAD, HUNTER_SPEED, TRUCE};
use super::{Input, Settings};

#[derive(Clone, Debug, Serialize)]
pub(super) struct Hunter {
    pub(super) health: Health,
    pub(super) velocity: Vec2,
    /// The heading at which the input's yaw is zero. An input cannot be told to turn, so this is
    /// what faces a hunter the right way at a start.
    pub(super) bearing: f32,
    pub(super) input: Input,
    pub(super) reload: Tick,
    /// A tap during the reload, which throws as soon as that ends.
    tapped: bool,
    /// Ticks left of being safe from rivals.
    pub(super) truce: Tick,
}

impl Hunter {
    /// A fresh hunter who faces `heading` for as long as the player's input stays `input`.
    pub(super) fn new(settings: &Settings, heading: f32, input: Input) -> Self {
        Self {
            health: Health::new(settings.hunter_health, settings.hunter_recovery, settings.hunter_aim),
            velocity: Vec2::ZERO,
            bearing: heading - input.yaw(),
            input,
            reload: 0,
            tapped: false,
            truce: TRUCE,
        }
    }

    /// Radians from east, turning towards south.
    pub(super) fn heading(&self) -> f32 {
        (self.bearing + self.input.yaw() + 2.0 * TAU) % TAU
    }

    pub(super) fn facing(&self) -> Vec2 {
        Vec2::from_angle(self.heading())
    }

    pub(super) fn listen(&mut self, input: Input) {
        self.tapped |= self.input.throws != input.throws;
        self.input = input;
    }

    /// Follows the input for a tick, and says whether the hunter throws.
    pub(super) fn act(&mut self) -> bool {
        let wished = self.facing().rotate(self.input.stride()) * HUNTER_SPEED * self.health.pace();
        self.velocity = self.velocity.lerp(wished, HUNTER_GRIP);
        if wished == Vec2::ZERO && self.velocity.length_squared() < 1e-4 {
            self.velocity = Vec2::ZERO;
        }
        self.reload = self.reload.saturating_sub(1);
        self.truce = self.truce.saturating_sub(1);
        let throws = self.reload == 0 && (self.tapped || self.input.firing);
        if throws {
            (self.reload, self.tapped) = (HUNTER_RELOAD, false);
        }
        throws
    }
}
