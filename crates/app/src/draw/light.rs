//! Glows and trails.

use egui::{Color32, Mesh, Pos2};

use super::{Art, Canvas};
use crate::art;

/// A soft round spot. Tint it with a [`light`].
pub(crate) const GLOW: Art = art!("../../assets/particles/glow.svg");

/// A colour that is added to what lies behind, and so never darkens it.
pub(crate) fn light(color: Color32, strength: f32) -> Color32 {
    color.gamma_multiply(strength.clamp(0.0, 1.0)).additive()
}

impl Canvas {
    /// A band through pairs of points, one on each edge, with their colours blended between them.
    pub(crate) fn ribbon(&self, edges: impl IntoIterator<Item = [(Pos2, Color32); 2]>) {
        let mut mesh = Mesh::default();
        for (pair, ends) in (0..).zip(edges) {
            ends.into_iter().for_each(|(at, color)| mesh.colored_vertex(self.camera.to_screen(at), color));
            if pair > 0 {
                mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|index| 2 * (pair - 1) + index));
            }
        }
        self.painter.add(mesh);
    }

    /// A trail that narrows and fades from its first point to its last.
    pub(crate) fn streak(&self, points: impl IntoIterator<Item = Pos2>, width: f32, color: Color32) {
        let points: Vec<_> = points.into_iter().collect();
        let last = points.len().saturating_sub(1);
        self.ribbon(points.iter().enumerate().map(|(index, &point)| {
            let left = 1.0 - index as f32 / last.max(1) as f32;
            let along = points[(index + 1).min(last)] - points[index.saturating_sub(1)];
            let across = along.normalized().rot90() * width * (0.15 + 0.35 * left);
            [point + across, point - across].map(|edge| (edge, color.gamma_multiply(left * left)))
        }));
    }
}
