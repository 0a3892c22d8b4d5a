//! Lights and fogs patches, models and sprites, and gathers them into a [`Space`].

use std::collections::BTreeMap;

use carom_physics::grid::{Cell, cell_at};
use egui::Context;
use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::bay::Patch;
use super::eye::Eye;
use super::light::{Beam, Light, exposed, lambert};
use super::material::Material;
use super::model::Model;
use super::noise::flicker;
use super::site::Site;
use crate::draw::space::{Batch, Space, Vertex};

/// How far towards the light a texture's height is compared, in texture coordinates.
const RELIEF_STEP: f32 = 0.006;
const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];

pub(super) struct Brush<'a> {
    pub(super) eye: &'a Eye,
    pub(super) site: &'a Site,
    pub(super) time: f32,
    /// The lights that move.
    lights: Vec<Light>,
    vertices: Vec<Vertex>,
    indices: BTreeMap<Material, Vec<u32>>,
}

/// How a model is lit and coloured.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    /// The direction and colour of the brightest lights.
    lights: [(Vec3, Vec3); 3],
    /// The colour of its cloth and its lamps.
    pub(super) accent: Vec3,
    /// From 1, as new, to 0, charred.
    pub(super) polish: f32,
    pub(super) flash: Vec3,
}

impl<'a> Brush<'a> {
    pub(super) fn new(eye: &'a Eye, site: &'a Site, lights: Vec<Light>, time: f32) -> Self {
        Self { eye, site, time, lights, vertices: Vec::with_capacity(1 << 14), indices: BTreeMap::new() }
    }

    pub(super) fn moving_beams(&self, cell: Cell) -> impl Iterator<Item = Beam> {
        self.lights.iter().filter_map(move |light| light.on(cell, &self.site.tiles))
    }

    fn triangles(&mut self, material: Material, indices: impl IntoIterator<Item = u32>) {
        let first = self.vertices.len() as u32;
        self.indices.entry(material).or_default().extend(indices.into_iter().map(|index| first + index));
    }

    pub(super) fn patch(&mut self, patch: &Patch, beams: &[Beam]) {
        let (columns, first) = (patch.columns as u32, self.vertices.len() as u32);
        let indices = self.indices.entry(patch.material).or_default();
        for row in (first..first + patch.points.len() as u32 - columns).step_by(patch.columns) {
            for corner in row..row + columns - 1 {
                indices
                    .extend_from_slice(&[0, 1, columns, columns, 1, columns + 1].map(|step| corner + step));
            }
        }
        let (eye, fog) = (self.eye, self.site.palette.fog);
        self.vertices.extend(patch.points.iter().map(|point| {
            let (point, haze) = (point.lit_by(beams), eye.haze(point.position));
            let lean = Vec2::new(point.lean.dot(patch.axes[0]), point.lean.dot(patch.axes[1]));
            Vertex {
                position: point.position,
                uv: point.uv,
                tint: (exposed(point.light) * (point.shade * (1.0 - haze))).extend(1.0),
                glow: fog * haze,
                relief: lean * (RELIEF_STEP / point.light.element_sum()),
            }
        }));
    }

    /// The coat of something at `position`, under the `fixed` lights of its cell and the moving ones.
    pub(super) fn coat(&self, position: Vec3, fixed: &[Beam], accent: Vec3) -> Coat {
        // A little light from over the viewer's shoulder keeps a figure from ever being a blot.
        let fill = (self.eye.up - self.eye.forward - self.eye.right * 0.6).normalize();
        let mut lights = [(fill, Vec3::splat(0.38)), (fill, Vec3::ZERO), (fill, Vec3::ZERO)];
        for beam in fixed.iter().copied().chain(self.moving_beams(cell_at(position.truncate()))) {
            let (direction, light) = beam.at(position);
            let dimmer = if lights[1].1.element_sum() < lights[2].1.element_sum() { 1 } else { 2 };
            if light.element_sum() > lights[dimmer].1.element_sum() {
                lights[dimmer] = (direction, light);
            }
        }
        Coat { lights, accent, polish: 1.0, flash: Vec3::ZERO }
    }

    /// `place` may mirror and scale, but evenly.
    pub(super) fn model(&mut self, model: &Model, place: Affine3A, coat: &Coat) {
        self.triangles(Material::Patina, model.indices.iter().copied());
        let (origin, palette) = (Vec3::from(place.translation), &self.site.palette);
        let (haze, to_eye) = (self.eye.haze(origin), (self.eye.position - origin).normalize_or(Vec3::Z));
        let halfways = coat.lights.map(|(direction, _)| (direction + to_eye).normalize_or_zero());
        let turn = place.matrix3 * place.matrix3.x_axis.length_recip();
        self.vertices.extend(model.corners.iter().map(|corner| {
            let (normal, finish) = (turn * corner.normal, corner.finish);
            let mut light = palette.ambient * (0.75 + 0.4 * normal.z);
            let edge = 1.0 - normal.dot(to_eye).abs();
            let mut gleam = palette.ambient * (edge * edge);
            for ((direction, color), halfway) in coat.lights.into_iter().zip(halfways) {
                light += color * lambert(normal.dot(direction));
                gleam += color * normal.dot(halfway).max(0.0).powi(12);
            }
            // The more a metal mirrors, the less it scatters. Undersides get little of either.
            let color = finish.color.unwrap_or(coat.accent);
            let scattered = color * exposed(light) * (1.0 - 0.3 * finish.shine);
            let mirrored = (color + 0.3) * exposed(gleam) * 0.7 * finish.shine;
            let lit = (scattered + mirrored) * (coat.polish * (1.0 + 0.3 * normal.z.min(0.0)));
            let glowing = color * 1.25 + 0.3 * (1.0 - edge) * color.max_element();
            // What glows also cuts through the fog.
            let haze = haze * (1.0 - 0.5 * finish.glow);
            Vertex {
                position: place.transform_point3(corner.position),
                uv: Vec2::new(
                    corner.position.y + 0.7 * corner.position.x,
                    corner.position.z + 0.5 * corner.position.x,
                ),
                tint: ((lit.lerp(glowing, finish.glow) + coat.flash) * (1.0 - haze)).extend(1.0),
                glow: palette.fog * haze,
                relief: Vec2::Y * RELIEF_STEP * finish.shine,
            }
        }));
    }

    /// A rectangle that is not lit. `right` and `up` are half of its sides, and `tint` is
    /// premultiplied: with no alpha, it adds light.
    pub(super) fn quad(&mut self, material: Material, middle: Vec3, right: Vec3, up: Vec3, tint: Vec4) {
        self.triangles(material, QUAD);
        let tint = tint * (1.0 - self.eye.haze(middle).powi(2));
        self.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|uv| {
            let position = middle + right * (2.0 * uv.x - 1.0) + up * (1.0 - 2.0 * uv.y);
            Vertex { position, uv, tint, glow: Vec3::ZERO, relief: Vec2::ZERO }
        }));
    }

    /// A picture that lies on the floor.
    pub(super) fn decal(&mut self, material: Material, middle: Vec2, radius: f32, angle: f32, tint: Vec4) {
        let right = Vec2::from_angle(angle) * radius;
        self.quad(material, middle.extend(0.012), right.extend(0.0), right.perp().extend(0.0), tint);
    }

    pub(super) fn shadow(&mut self, middle: Vec2, radius: f32) {
        self.decal(Material::Shadow, middle, radius, 0.0, Vec4::W * 0.6);
    }

    /// A picture that faces the eye. It is drawn nearer and smaller, so as not to cut into walls.
    pub(super) fn sprite(&mut self, material: Material, middle: Vec3, radius: f32, angle: f32, tint: Vec4) {
        let offset = middle - self.eye.position;
        let nearer = 1.0 - (radius.min(0.5) / offset.length().max(0.01)).min(0.5);
        let Vec2 { x, y } = Vec2::from_angle(angle) * radius * nearer;
        let (right, up) = (self.eye.right * x + self.eye.up * y, self.eye.up * x - self.eye.right * y);
        self.quad(material, self.eye.position + offset * nearer, right, up, tint);
    }

    pub(super) fn glow(&mut self, middle: Vec3, radius: f32, color: Vec3) {
        self.sprite(Material::Glow, middle, radius, 0.0, color.extend(0.0));
    }

    /// A fire that stands on `base`. `phase` keeps it out of step with others.
    pub(super) fn flame(&mut self, base: Vec3, height: f32, color: Vec3, phase: f32) {
        for (layer, (size, tint)) in
            [(1.0, color * color), (0.8, color * 0.8), (0.5, color + 0.4)].into_iter().enumerate()
        {
            let phase = phase + 2.1 * layer as f32;
            let half = height * size * (0.5 + 0.06 * flicker(self.time, phase));
            let up = (Vec3::Z + self.eye.right * 0.14 * flicker(0.6 * self.time, phase + 1.0)) * half;
            let right = self.eye.right * height * size * if layer == 1 { -0.42 } else { 0.42 };
            self.quad(Material::Flame, base + up * 0.8, right, up, tint.extend(0.0));
        }
        self.glow(
            base + Vec3::Z * 0.3 * height,
            1.7 * height,
            color * (0.45 + 0.05 * flicker(self.time, phase)),
        );
    }

    /// A ball of fire.
    pub(super) fn blaze(&mut self, middle: Vec3, radius: f32, color: Vec3) {
        let spin = 5.0 * self.time;
        self.glow(middle, 3.4 * radius, color * 0.45);
        self.sprite(Material::Puff, middle, 2.0 * radius, spin, (color * color * 1.2).extend(0.9));
        self.sprite(Material::Puff, middle, 1.3 * radius, -1.3 * spin, color.extend(0.0));
        self.glow(middle, 1.1 * radius, color * 0.3 + 0.55);
    }

    /// `texture_side` is that of the largest textures.
    pub(super) fn finish(self, ctx: &Context, texture_side: usize) -> Space {
        let batch = |(material, indices): (Material, _)| Batch {
            texture: self.site.textures.get(ctx, material, texture_side),
            is_solid: material.is_solid(),
            indices,
        };
        let batches = self.indices.into_iter().map(batch).collect();
        Space {
            projection: self.eye.projection(),
            backdrop: self.site.palette.fog,
            vertices: self.vertices,
            batches,
        }
    }
}

impl Coat {
    /// With this as its only light, but for the fill.
    pub(super) fn lit_from(self, direction: Vec3, light: Vec3) -> Self {
        Self { lights: [self.lights[0], (direction, light), (direction, Vec3::ZERO)], ..self }
    }
}
