//! Draws egui's meshes as its OpenGL painter would: textured, tinted, premultiplied triangles.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{
    ClippedPrimitive, Color32, ColorImage, ImageData, Pos2, Rect, TextureFilter, TextureId, TexturesDelta,
};
use glam::{Vec2, Vec4};

#[derive(Default)]
pub(super) struct Rasterizer {
    textures: HashMap<TextureId, Texture>,
}

struct Texture {
    image: Arc<ColorImage>,
    filter: TextureFilter,
}

impl Rasterizer {
    pub(super) fn draw(
        &mut self,
        changes: &mut TexturesDelta,
        primitives: &[ClippedPrimitive],
        size: [usize; 2],
        pixels_per_point: f32,
    ) -> ColorImage {
        for (id, deltas) in changes.set.drain() {
            deltas.into_iter().for_each(|delta| self.update(id, delta));
        }
        let mut picture = ColorImage::filled(size, Color32::BLACK);
        let bounds = Rect::from_min_max(Pos2::ZERO, Pos2::new(size[0] as f32, size[1] as f32));
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let clip = (*clip_rect * pixels_per_point).intersect(bounds);
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                let corners = corners.map(|vertex| Vertex { pos: vertex.pos * pixels_per_point, ..vertex });
                fill_triangle(&mut picture, clip, corners, &self.textures[&mesh.texture_id]);
            }
        }
        for id in changes.free.drain() {
            self.textures.remove(&id);
        }
        picture
    }

    fn update(&mut self, id: TextureId, delta: ImageDelta) {
        let ImageData::Color(patch) = delta.image;
        let (Some([left, top]), Some(texture)) = (delta.pos, self.textures.get_mut(&id)) else {
            self.textures.insert(id, Texture { image: patch, filter: delta.options.magnification });
            return;
        };
        let image = Arc::make_mut(&mut texture.image);
        let width = image.width();
        for (y, row) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
            image.pixels_mut()[(top + y) * width + left..][..row.len()].copy_from_slice(row);
        }
    }
}

fn channels(color: Color32) -> Vec4 {
    Vec4::from_array(color.to_array().map(f32::from))
}

impl Texture {
    fn sample(&self, uv: Vec2) -> Vec4 {
        let [width, height] = self.image.resolution();
        let texel =
            |x: usize, y: usize| channels(self.image.pixels()[y.min(height - 1) * width + x.min(width - 1)]);
        let at = uv * Vec2::new(width as f32, height as f32);
        if self.filter == TextureFilter::Nearest {
            return texel(at.x as usize, at.y as usize);
        }
        let at = (at - 0.5).max(Vec2::ZERO);
        let (x, y) = (at.x as u32, at.y as u32);
        let share = at - Vec2::new(x as f32, y as f32);
        let (x, y) = (x as usize, y as usize);
        texel(x, y)
            .lerp(texel(x + 1, y), share.x)
            .lerp(texel(x, y + 1).lerp(texel(x + 1, y + 1), share.x), share.y)
    }
}

/// The pixels whose centres lie from `start` up to `end`, so that neighbours share none.
fn pixel_range(start: f32, end: f32) -> std::ops::Range<usize> {
    (start - 0.5).ceil() as usize..(end - 0.5).ceil() as usize
}

fn fill_triangle(picture: &mut ColorImage, clip: Rect, mut corners: [Vertex; 3], texture: &Texture) {
    corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
    let [top, middle, bottom] = corners.map(|corner| Vec2::new(corner.pos.x, corner.pos.y));
    let area = (middle - top).perp_dot(bottom - top);
    if !area.is_normal() {
        return;
    }
    let uvs = corners.map(|corner| Vec2::new(corner.uv.x, corner.uv.y));
    let tints = corners.map(|corner| channels(corner.color) / 255.0);
    let flat_texel = (uvs[0] == uvs[1] && uvs[0] == uvs[2]).then(|| texture.sample(uvs[0]));
    let edge_x = |from: Vec2, to: Vec2, y: f32| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
    let width = picture.width();
    for row in pixel_range(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
        let y = row as f32 + 0.5;
        let long = edge_x(top, bottom, y);
        let short = if y < middle.y { edge_x(top, middle, y) } else { edge_x(middle, bottom, y) };
        for column in pixel_range(long.min(short).max(clip.left()), long.max(short).min(clip.right())) {
            let offset = Vec2::new(column as f32 + 0.5, y) - top;
            let (b, c) = (offset.perp_dot(bottom - top) / area, (middle - top).perp_dot(offset) / area);
            let texel = flat_texel
                .unwrap_or_else(|| texture.sample(uvs[0] + (uvs[1] - uvs[0]) * b + (uvs[2] - uvs[0]) * c));
            let source = texel * (tints[0] + (tints[1] - tints[0]) * b + (tints[2] - tints[0]) * c);
            let pixel = &mut picture.pixels_mut()[row * width + column];
            let blended = source + channels(*pixel) * (1.0 - source.w / 255.0) + 0.5;
            *pixel = Color32::from_rgb(blended.x as u8, blended.y as u8, blended.z as u8);
        }
    }
}
