//! Draws egui's meshes as its OpenGL painter would: textured, tinted, premultiplied triangles.

use std::collections::HashMap;
use std::sync::Arc;

use carom_physics::grid::cell_at;
use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{
    ClippedPrimitive, Color32, ColorImage, ImageData, Pos2, Rect, TextureFilter, TextureId, TextureOptions,
    TextureWrapMode, TexturesDelta,
};
use glam::{Vec2, Vec3, Vec4};

use super::depth;

#[derive(Default)]
pub(super) struct Rasterizer {
    textures: HashMap<TextureId, Texture>,
}

pub(super) struct Texture {
    /// The image, and then its mipmaps if it has any.
    levels: Vec<Arc<ColorImage>>,
    options: TextureOptions,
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
            let clip = (*clip_rect * pixels_per_point).intersect(bounds);
            if let Primitive::Callback(callback) = primitive
                && let Some(space) = callback.callback.downcast_ref()
            {
                depth::draw(space, &mut picture, [callback.rect * pixels_per_point, clip], |id| {
                    &self.textures[&id]
                });
            }
            let Primitive::Mesh(mesh) = primitive else { continue };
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
            self.textures.insert(id, Texture::new(patch, delta.options));
            return;
        };
        let image = Arc::make_mut(&mut texture.levels[0]);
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
    fn new(image: Arc<ColorImage>, options: TextureOptions) -> Self {
        let halved = |image: &Arc<ColorImage>| {
            let [width, height] = image.resolution();
            let average = |index: usize| {
                let first = index / (width / 2) * 2 * width + index % (width / 2) * 2;
                let sum: Vec4 =
                    [0, 1, width, width + 1].iter().map(|step| channels(image.pixels()[first + step])).sum();
                let [red, green, blue, alpha] = (sum / 4.0 + 0.5).to_array().map(|channel| channel as u8);
                Color32::from_rgba_premultiplied(red, green, blue, alpha)
            };
            let has_more = options.mipmap_mode.is_some() && width.min(height) > 1;
            let pixels = (0..(width / 2) * (height / 2)).map(average);
            has_more.then(|| Arc::new(ColorImage::new([width / 2, height / 2], pixels.collect())))
        };
        Self { levels: std::iter::successors(Some(image), halved).collect(), options }
    }

    /// The mipmap for a pixel that covers this share of the texture's area.
    pub(super) fn level(&self, share: f32) -> usize {
        let texels = share * self.levels[0].pixels().len() as f32;
        ((texels.log2() / 2.0) as usize).min(self.levels.len() - 1)
    }

    #[inline]
    pub(super) fn sample(&self, level: usize, uv: Vec2) -> Vec4 {
        let image = &self.levels[level];
        let [width, height] = image.resolution();
        let uv =
            if self.options.wrap_mode == TextureWrapMode::Repeat { uv - cell_at(uv).as_vec2() } else { uv };
        let texel =
            |x: usize, y: usize| channels(image.pixels()[y.min(height - 1) * width + x.min(width - 1)]);
        let at = uv * Vec2::new(width as f32, height as f32);
        if self.options.magnification == TextureFilter::Nearest {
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

/// Visits each pixel of a triangle with its index, and the weight there of each corner.
#[inline]
pub(super) fn covered_pixels(
    corners: [Vec2; 3],
    clip: Rect,
    width: usize,
    mut visit: impl FnMut(usize, Vec3),
) {
    let [first, second, third] = corners;
    let area = (second - first).perp_dot(third - first);
    if !area.is_normal() {
        return;
    }
    let mut sorted = corners;
    sorted.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [top, middle, bottom] = sorted;
    let edge_x = |from: Vec2, to: Vec2, y: f32| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
    for row in pixel_range(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
        let y = row as f32 + 0.5;
        let long = edge_x(top, bottom, y);
        let short = if y < middle.y { edge_x(top, middle, y) } else { edge_x(middle, bottom, y) };
        for column in pixel_range(long.min(short).max(clip.left()), long.max(short).min(clip.right())) {
            let offset = Vec2::new(column as f32 + 0.5, y) - first;
            let (b, c) = (offset.perp_dot(third - first) / area, (second - first).perp_dot(offset) / area);
            visit(row * width + column, Vec3::new(1.0 - b - c, b, c));
        }
    }
}

/// Lays a premultiplied colour, with channels up to 255, over `pixel`.
#[inline]
pub(super) fn blend(pixel: &mut Color32, source: Vec4) {
    let blended = source + channels(*pixel) * (1.0 - source.w / 255.0) + 0.5;
    *pixel = Color32::from_rgb(blended.x as u8, blended.y as u8, blended.z as u8);
}

fn fill_triangle(picture: &mut ColorImage, clip: Rect, corners: [Vertex; 3], texture: &Texture) {
    let points = corners.map(|corner| Vec2::new(corner.pos.x, corner.pos.y));
    let uvs = corners.map(|corner| Vec2::new(corner.uv.x, corner.uv.y));
    let tints = corners.map(|corner| channels(corner.color) / 255.0);
    let flat_texel = (uvs[0] == uvs[1] && uvs[0] == uvs[2]).then(|| texture.sample(0, uvs[0]));
    covered_pixels(points, clip, picture.width(), |index, Vec3 { y: b, z: c, .. }| {
        let texel = flat_texel
            .unwrap_or_else(|| texture.sample(0, uvs[0] + (uvs[1] - uvs[0]) * b + (uvs[2] - uvs[0]) * c));
        let tint = tints[0] + (tints[1] - tints[0]) * b + (tints[2] - tints[0]) * c;
        blend(&mut picture.pixels_mut()[index], texel * tint);
    });
}
