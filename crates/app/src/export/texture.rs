use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ColorImage, ImageData, TextureFilter, TextureId, TextureOptions, TextureWrapMode};
use glam::Vec2;

use super::pixel::{Pixel, WHOLE};

/// A clone shares the images, and is not affected by later updates.
#[derive(Clone, Default)]
pub(super) struct Textures(pub(super) HashMap<TextureId, Texture>);

impl Textures {
    pub(super) fn update(&mut self, id: TextureId, delta: ImageDelta) {
        let ImageData::Color(patch) = delta.image;
        let (Some([left, top]), Some(texture)) = (delta.pos, self.0.get_mut(&id)) else {
            self.0.insert(id, Texture::new(patch, delta.options));
            return;
        };
        let image = Arc::make_mut(&mut texture.levels[0]);
        let width = image.width();
        for (y, row) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
            image.pixels_mut()[(top + y) * width + left..][..row.len()].copy_from_slice(row);
        }
    }
}

#[derive(Clone)]
pub(super) struct Texture {
    /// The image, and then its mipmaps if it has any.
    levels: Vec<Arc<ColorImage>>,
    options: TextureOptions,
}

impl Texture {
    fn new(image: Arc<ColorImage>, options: TextureOptions) -> Self {
        let halved = |image: &Arc<ColorImage>| {
            let [width, height] = image.resolution();
            let average = |index: usize| {
                let first = index / (width / 2) * 2 * width + index % (width / 2) * 2;
                let [a, b, c, d] =
                    [0, 1, width, width + 1].map(|step| Pixel::new(image.pixels()[first + step]));
                a.lerp(b, WHOLE / 2).lerp(c.lerp(d, WHOLE / 2), WHOLE / 2).color()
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

    /// Gives the colour at each point of one mipmap.
    #[inline]
    pub(super) fn sampler(&self, level: usize) -> impl Fn(Vec2) -> Pixel {
        let (texels, [width, height]) = (self.levels[level].pixels(), self.levels[level].resolution());
        let size = Vec2::new(width as f32, height as f32) * WHOLE as f32;
        let repeats = self.options.wrap_mode == TextureWrapMode::Repeat;
        let is_smooth = self.options.magnification != TextureFilter::Nearest;
        // The two texels on either side of a coordinate, and the share of the second.
        let split = move |at: f32, length: usize| {
            let (span, at) = (length as i32 * WHOLE as i32, at as i32);
            let at = if repeats && !(0..span).contains(&at) { at.rem_euclid(span) } else { at };
            let at = (at.max(0) as u32).saturating_sub(if is_smooth { WHOLE / 2 } else { 0 });
            let first = (at / WHOLE) as usize;
            (first.min(length - 1), (first + 1).min(length - 1), if is_smooth { at % WHOLE } else { 0 })
        };
        move |uv| {
            let (left, right, across) = split(uv.x * size.x, width);
            let (top, bottom, down) = split(uv.y * size.y, height);
            let row = |y: usize| {
                Pixel::new(texels[y * width + left]).lerp(Pixel::new(texels[y * width + right]), across)
            };
            row(top).lerp(row(bottom), down)
        }
    }
}
