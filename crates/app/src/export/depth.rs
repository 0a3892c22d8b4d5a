//! Draws a [`Space`] as the OpenGL module would: with perspective, depth and mipmaps.

use std::ops::{Add, Mul};

use egui::{Color32, ColorImage, Rect};
use glam::{Vec2, Vec3, Vec4};

use super::pixel::Pixel;
use super::raster::{Span, spans};
use super::texture::{Texture, Textures};
use crate::draw::space::{RELIEF_GAIN, Space, Vertex};

/// All that is blended across a triangle.
#[derive(Clone, Copy)]
struct Varying {
    /// The texture coordinates, and the same moved by the relief.
    uvs: Vec4,
    tint: Vec4,
    glow: Vec3,
}

impl Add for Varying {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { uvs: self.uvs + other.uvs, tint: self.tint + other.tint, glow: self.glow + other.glow }
    }
}

impl Mul<f32> for Varying {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { uvs: self.uvs * factor, tint: self.tint * factor, glow: self.glow * factor }
    }
}

/// A vertex in clip space.
type Corner = (Vec4, Varying);

struct Target<'a> {
    picture: &'a mut ColorImage,
    /// The reciprocal of the depth of each pixel, which is linear across the screen.
    nearness: Vec<f32>,
    viewport: Rect,
    clip: Rect,
}

/// `viewport` and `clip` are in pixels.
pub(super) fn draw(
    space: &Space,
    picture: &mut ColorImage,
    [viewport, clip]: [Rect; 2],
    textures: &Textures,
) {
    let clip = clip.intersect(viewport);
    if !clip.is_positive() {
        return;
    }
    let [red, green, blue] = (space.backdrop * 255.0).to_array().map(|channel| channel as u8);
    let width = picture.width();
    for row in clip.top() as usize..clip.bottom() as usize {
        picture.pixels_mut()[row * width..][clip.left() as usize..clip.right() as usize]
            .fill(Color32::from_rgb(red, green, blue));
    }
    let corner = |&Vertex { position, uv, tint, glow, relief }: &Vertex| {
        (space.projection * position.extend(1.0), Varying { uvs: (uv, uv + relief).into(), tint, glow })
    };
    let corners: Vec<Corner> = space.vertices.iter().map(corner).collect();
    let mut target = Target { nearness: vec![0.0; picture.pixels().len()], picture, viewport, clip };
    let mut polygon = Vec::new();
    for batch in &space.batches {
        let texture = &textures.0[&batch.texture];
        for triangle in batch.indices.as_chunks::<3>().0 {
            clip_near(triangle.map(|index| corners[index as usize]), &mut polygon);
            for next in 2..polygon.len() {
                target.fill([polygon[0], polygon[next - 1], polygon[next]], texture, batch.is_solid);
            }
        }
    }
}

/// Replaces `polygon` with the part of a triangle that is beyond the near plane.
fn clip_near(triangle: [Corner; 3], polygon: &mut Vec<Corner>) {
    polygon.clear();
    for index in 0..3 {
        let (from, to) = (triangle[index], triangle[(index + 1) % 3]);
        let (before, after) = (from.0.z + from.0.w, to.0.z + to.0.w);
        if before > 0.0 {
            polygon.push(from);
        }
        if (before > 0.0) != (after > 0.0) {
            let share = before / (before - after);
            polygon.push((from.0.lerp(to.0, share), from.1 * (1.0 - share) + to.1 * share));
        }
    }
}

impl Target<'_> {
    fn fill(&mut self, corners: [Corner; 3], texture: &Texture, is_solid: bool) {
        let (middle, half) = (self.viewport.center(), self.viewport.size() / 2.0);
        let points = corners.map(|(clip, _)| {
            Vec2::new(middle.x + half.x * clip.x / clip.w, middle.y - half.y * clip.y / clip.w)
        });
        let uvs = corners.map(|(_, varying)| varying.uvs.truncate().truncate());
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - a).abs();
        // The triangles are small, so one level of detail will do for each.
        let sampler = texture.sampler(texture.level(area(uvs) / area(points)));
        let sample = |uv| Vec4::from_array(sampler.at(uv).color().to_array().map(f32::from));
        let is_flat = uvs[0] == uvs[1] && uvs[0] == uvs[2];
        let flat_texel = is_flat.then(|| sample(uvs[0]));
        let nearnesses = Vec3::from_array(corners.map(|(clip, _)| 1.0 / clip.w));
        for Span { pixels, weights, step } in spans(points, self.clip, self.picture.width()) {
            let row = self.picture.pixels_mut()[pixels.clone()].iter_mut().zip(&mut self.nearness[pixels]);
            for (index, (pixel, nearest)) in (0_u32..).zip(row) {
                let weights = (weights + step * index as f32) * nearnesses;
                let nearness = weights.element_sum();
                if nearness <= *nearest {
                    continue;
                }
                let Vec3 { x, y, z } = weights / nearness;
                let Varying { uvs, tint, glow } = corners[0].1 * x + corners[1].1 * y + corners[2].1 * z;
                let texel = flat_texel.unwrap_or_else(|| sample(Vec2::new(uvs.x, uvs.y)));
                let (mut bump, mut alpha) = (1.0, texel.w * tint.w);
                if is_solid {
                    let slope = if is_flat { 0.0 } else { texel.w - sample(Vec2::new(uvs.z, uvs.w)).w };
                    (bump, alpha, *nearest) = (1.0 + RELIEF_GAIN * slope / 255.0, 255.0, nearness);
                }
                let lit = (texel.truncate() * tint.truncate() * bump + glow * alpha).extend(alpha);
                let [red, green, blue, alpha] = (lit + 0.5).to_array().map(|channel| channel as u8);
                Pixel::new(Color32::from_rgba_premultiplied(red, green, blue, alpha)).blend_into(pixel);
            }
        }
    }
}
