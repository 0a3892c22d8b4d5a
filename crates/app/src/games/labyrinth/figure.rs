//! The motion of a character, worked out from how its view changes.

use std::f32::consts::PI;

use glam::{Affine3A, Vec2};

use super::model::{at, tipped, turned};
use crate::draw::ease_share;

/// A character that moves further than this between two views has jumped, and is not blended.
const JUMP: f32 = 1.2;
/// Radians of the walking cycle for each cell walked.
const STRIDE: f32 = 4.2;
/// The speed at which the legs swing fully, in cells a second.
const FULL_PACE: f32 = 2.6;
const FALL_SECONDS: f32 = 0.55;

/// Where a character is in one view.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) position: Vec2,
    pub(super) facing: Vec2,
    /// As a part of full health.
    pub(super) health: f32,
    pub(super) is_searching: bool,
}

/// Apart from the position, the facing and the stride, each field runs from 0 to 1.
#[derive(Clone, Default)]
pub(super) struct Figure {
    pub(super) position: Vec2,
    pub(super) facing: Vec2,
    pub(super) health: f32,
    pub(super) stride: f32,
    pub(super) pace: f32,
    pub(super) peering: f32,
    pub(super) fallen: f32,
    /// Set to 1 by a hit and by a throw, and dying away.
    pub(super) flinch: f32,
    pub(super) follow_through: f32,
}

impl Figure {
    pub(super) fn new(pose: Pose) -> Self {
        Self { position: pose.position, fallen: f32::from(pose.health <= 0.0), ..Self::default() }
    }

    pub(super) fn follow(&mut self, before: Pose, pose: Pose, blend: f32, elapsed: f32) {
        let blend = if before.position.distance(pose.position) < JUMP { blend } else { 1.0 };
        let position = before.position.lerp(pose.position, blend);
        let walked = position.distance(self.position).min(0.2);
        let ease = ease_share(9.0, elapsed);
        (self.position, self.health) = (position, pose.health.clamp(0.0, 1.0));
        self.facing = before.facing.lerp(pose.facing, blend).normalize_or(Vec2::X);
        self.stride += walked * STRIDE;
        self.pace += ((walked / elapsed.max(1e-4) / FULL_PACE).min(1.0) - self.pace) * ease;
        self.peering += (f32::from(pose.is_searching) - self.peering) * ease;
        self.fallen = if pose.health > 0.0 { 0.0 } else { (self.fallen + elapsed / FALL_SECONDS).min(1.0) };
        self.flinch *= 1.0 - ease;
        self.follow_through *= 1.0 - ease_share(5.0, elapsed);
    }

    /// Where the hips are, for a model that has them at `height`. The fallen topple backwards.
    pub(super) fn hips(&self, height: f32) -> Affine3A {
        let fall = self.fallen * self.fallen;
        let bounce = 0.03 * self.pace * (self.stride.cos().abs() - 1.0);
        at(self.position.x, self.position.y, height + bounce + fall * (0.14 - height))
            * turned(self.facing.to_angle())
            * tipped(-1.55 * fall)
    }

    /// For each leg its side, and how far the hip and the knee are bent.
    pub(super) fn legs(&self) -> [(f32, [f32; 2]); 2] {
        [(1.0, self.stride), (-1.0, self.stride + PI)].map(|(side, phase)| {
            (side, [self.pace * (0.6 * phase.sin() - 0.15), self.pace * 0.9 * (0.2 - phase.cos()).max(0.0)])
        })
    }
}
