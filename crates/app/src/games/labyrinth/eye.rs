//! The camera. Positions are on the map in x and y, and above the floor in z.

use egui::{Pos2, Rect};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// Fog hides all beyond this many cells.
pub(super) const FAR: f32 = 24.0;
const NEAR: f32 = 0.03;
/// The tangent of half the vertical field of view, where the shape of the screen allows it.
const HEIGHT: f32 = 0.62;
/// The limits of the same for the horizontal field.
const WIDTHS: [f32; 2] = [0.62, 1.4];

pub(super) struct Eye {
    pub(super) position: Vec3,
    pub(super) forward: Vec3,
    pub(super) right: Vec3,
    pub(super) up: Vec3,
    /// The tangents of half the field of view, across and up.
    pub(super) field: Vec2,
    pub(super) screen: Rect,
}

impl Eye {
    pub(super) fn new(position: Vec3, facing: Vec2, pitch: f32, roll: f32, screen: Rect) -> Self {
        let forward = (facing * pitch.cos()).extend(pitch.sin());
        let level = facing.perp().extend(0.0);
        let right = level * roll.cos() + forward.cross(level) * roll.sin();
        let width = (HEIGHT * screen.aspect_ratio()).clamp(WIDTHS[0], WIDTHS[1]);
        let field = Vec2::new(width, width / screen.aspect_ratio());
        Self { position, forward, right, up: forward.cross(right), field, screen }
    }

    pub(super) fn ground(&self) -> Vec2 {
        self.position.truncate()
    }

    pub(super) fn facing(&self) -> Vec2 {
        self.forward.truncate().normalize_or(Vec2::X)
    }

    /// How far to either side of its facing it sees some of the map, in radians.
    pub(super) fn sweep(&self) -> f32 {
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|corner| self.field * Vec2::from(corner));
        let bearing = |corner: Vec2| {
            self.facing()
                .angle_to((self.forward + self.right * corner.x + self.up * corner.y).truncate())
                .abs()
        };
        let widest = corners.into_iter().map(bearing).fold(0.0, f32::max);
        if widest < 1.5 { widest } else { std::f32::consts::PI }
    }

    pub(super) fn projection(&self) -> Mat4 {
        let row = |axis: Vec3| axis.extend(-axis.dot(self.position));
        let (depth, far) = (row(self.forward), 2.0 * FAR);
        let z = depth * ((far + NEAR) / (far - NEAR)) - Vec4::W * (2.0 * far * NEAR / (far - NEAR));
        Mat4::from_cols(row(self.right / self.field.x), row(self.up / self.field.y), z, depth).transpose()
    }

    /// Where a point is on the screen, if it is in front.
    pub(super) fn project(&self, point: Vec3) -> Option<Pos2> {
        let offset = point - self.position;
        let scale = self.points_per_tangent() / offset.dot(self.forward);
        (offset.dot(self.forward) > 0.2)
            .then(|| self.screen.center() + egui::vec2(offset.dot(self.right), -offset.dot(self.up)) * scale)
    }

    pub(super) fn points_per_tangent(&self) -> f32 {
        self.screen.width() / 2.0 / self.field.x
    }

    /// How much of a point is lost in fog, from 0 to 1.
    #[inline]
    pub(super) fn haze(&self, point: Vec3) -> f32 {
        let share = (point.distance(self.position) / (FAR - 1.0)).min(1.0);
        share * (0.6 + share * (0.9 - 0.5 * share))
    }
}
