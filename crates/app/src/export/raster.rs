//! Draws egui's meshes as its OpenGL painter would: textured, tinted, premultiplied triangles.

use std::ops::Range;

use egui::epaint::{Primitive, Vertex};
use egui::{ClippedPrimitive, Color32, ColorImage, Pos2, Rect};
use glam::{Vec2, Vec3};

use super::depth;
use super::pixel::{Pixel, WHOLE};
use super::texture::{Texture, Textures};

/// A texture coordinate that changes by less than this from pixel to pixel does so only by rounding.
const LEVEL: f32 = 1e-8;

/// All that one picture is drawn from, on any thread.
pub(super) struct Scene {
    pub(super) primitives: Vec<ClippedPrimitive>,
    pub(super) textures: Textures,
    pub(super) size: [usize; 2],
    pub(super) pixels_per_point: f32,
}

impl Scene {
    pub(super) fn draw(&self) -> ColorImage {
        let (mut picture, scale) = (ColorImage::filled(self.size, Color32::BLACK), self.pixels_per_point);
        let bounds = Rect::from_min_max(Pos2::ZERO, Pos2::new(self.size[0] as f32, self.size[1] as f32));
        for ClippedPrimitive { clip_rect, primitive } in &self.primitives {
            let clip = (*clip_rect * scale).intersect(bounds);
            match primitive {
                Primitive::Callback(callback) => {
                    if let Some(space) = callback.callback.downcast_ref() {
                        depth::draw(space, &mut picture, [callback.rect * scale, clip], &self.textures);
                    }
                }
                // No painter makes one.
                Primitive::Clear(_) => {}
                Primitive::Mesh(mesh) => {
                    let texture = &self.textures.0[&mesh.texture_id];
                    for triangle in mesh.triangles() {
                        let corners = triangle.map(|index| mesh.vertices[index as usize]);
                        let corners = corners.map(|vertex| Vertex { pos: vertex.pos * scale, ..vertex });
                        fill_triangle(&mut picture, clip, corners, texture);
                    }
                }
            }
        }
        picture
    }
}

/// The part of one row of pixels that a triangle covers.
pub(super) struct Span {
    /// Indices into the picture. There is at least one.
    pub(super) pixels: Range<usize>,
    /// The weight of each corner at the first pixel.
    pub(super) weights: Vec3,
    /// What each further pixel adds to that.
    pub(super) step: Vec3,
}

/// The pixels whose centres lie from `start` up to `end`, so that neighbours share none.
#[inline]
fn pixel_range(start: f32, end: f32) -> Range<usize> {
    // `ceil` would be a call into libm.
    let first_from = |edge: f32| {
        let whole = edge as u32;
        whole as usize + usize::from(edge - whole as f32 > 0.5)
    };
    first_from(start)..first_from(end)
}

#[inline]
pub(super) fn spans(corners: [Vec2; 3], clip: Rect, width: usize) -> impl Iterator<Item = Span> {
    let [first, second, third] = corners;
    let area = (second - first).perp_dot(third - first);
    let mut sorted = corners;
    sorted.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [top, middle, bottom] = sorted;
    let edge_x = |from: Vec2, to: Vec2, y: f32| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
    let weights = move |offset: Vec2| {
        let (b, c) = (offset.perp_dot(third - first) / area, (second - first).perp_dot(offset) / area);
        Vec3::new(-b - c, b, c)
    };
    let step = weights(Vec2::X);
    let rows = pixel_range(top.y.max(clip.top()), bottom.y.min(clip.bottom()));
    rows.take_while(move |_| area.is_normal()).filter_map(move |row| {
        let y = row as f32 + 0.5;
        let long = edge_x(top, bottom, y);
        let short = if y < middle.y { edge_x(top, middle, y) } else { edge_x(middle, bottom, y) };
        let Range { start, end } =
            pixel_range(long.min(short).max(clip.left()), long.max(short).min(clip.right()));
        (start < end).then(|| Span {
            pixels: row * width + start..row * width + end,
            weights: Vec3::X + weights(Vec2::new(start as f32 + 0.5, y) - first),
            step,
        })
    })
}

fn fill_triangle(picture: &mut ColorImage, clip: Rect, corners: [Vertex; 3], texture: &Texture) {
    let points = corners.map(|corner| Vec2::new(corner.pos.x, corner.pos.y));
    let uvs = corners.map(|corner| Vec2::new(corner.uv.x, corner.uv.y));
    let uv_at = |weights: Vec3| uvs[0] * weights.x + uvs[1] * weights.y + uvs[2] * weights.z;
    let tint_at = |weights: Vec3| {
        let channel = |index: usize| weights.dot(corners.map(|corner| f32::from(corner.color[index])).into());
        let [red, green, blue, alpha] = [0, 1, 2, 3].map(|index| (channel(index) + 0.5) as u8);
        Pixel::new(Color32::from_rgba_premultiplied(red, green, blue, alpha))
    };
    let sampler = texture.sampler(0);
    let flat_texel = (uvs[0] == uvs[1] && uvs[0] == uvs[2]).then(|| sampler.at(uvs[0]));

    for Span { pixels, weights, step } in spans(points, clip, picture.width()) {
        let row = &mut picture.pixels_mut()[pixels];
        let (left, right) = (tint_at(weights), tint_at(weights + step * (row.len() - 1) as f32));
        let (uv, uv_step) = (uv_at(weights), uv_at(step));
        match flat_texel {
            Some(texel) => fill_span(row, [left, right], |_| texel),
            // An upright sprite reads the same two rows of texels all the way.
            None if uv_step.y.abs() < LEVEL => {
                let along = sampler.along(uv.y);
                fill_span(row, [left, right], |index| along(uv.x + uv_step.x * index));
            }
            None => fill_span(row, [left, right], |index| sampler.at(uv + uv_step * index)),
        }
    }
}

#[inline(always)]
fn fill_span(row: &mut [Color32], [left, right]: [Pixel; 2], texel: impl Fn(f32) -> Pixel) {
    let share_step = (WHOLE << 16) / (row.len() as u32 - 1).max(1);
    for (index, pixel) in (0_u32..).zip(row) {
        let tint = if left == right { left } else { left.lerp(right, (index * share_step) >> 16) };
        texel(index as f32).tinted(tint).blend_into(pixel);
    }
}
