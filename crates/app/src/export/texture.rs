use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{Color32, ColorImage, ImageData, TextureFilter, TextureId, TextureOptions, TextureWrapMode};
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

    pub(super) fn sampler(&self, level: usize) -> Sampler<'_> {
        let axis = |length: usize| Axis {
            length: length as u32,
            repeats: self.options.wrap_mode == TextureWrapMode::Repeat,
            is_smooth: self.options.magnification != TextureFilter::Nearest,
        };
        Sampler { texels: self.levels[level].pixels(), axes: self.levels[level].resolution().map(axis) }
    }
}

/// Reads one mipmap.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    texels: &'a [Color32],
    axes: [Axis; 2],
}

impl Sampler<'_> {
    #[inline(always)]
    pub(super) fn at(self, uv: Vec2) -> Pixel {
        self.along(uv.y)(uv.x)
    }

    /// The colour at each `u` along one `v`.
    #[inline(always)]
    pub(super) fn along(self, v: f32) -> impl Fn(f32) -> Pixel {
        let (width, (top, bottom, down)) = (self.axes[0].length as usize, self.axes[1].split(v));
        let rows = [top, bottom].map(|y| &self.texels[y * width..][..width]);
        #[inline(always)]
        move |u| {
            let (left, right, across) = self.axes[0].split(u);
            let [above, below] = rows.map(|row| Pixel::new(row[left]).lerp(Pixel::new(row[right]), across));
            above.lerp(below, down)
        }
    }
}

#[derive(Clone, Copy)]
struct Axis {
    length: u32,
    repeats: bool,
    is_smooth: bool,
}

impl Axis {
    /// The two texels on either side of a coordinate, and the share of the second.
    #[inline(always)]
    fn split(self, coordinate: f32) -> (usize, usize, u32) {
        let span = (self.length * WHOLE) as i32;
        let at = (coordinate * span as f32) as i32;
        let at =
            if self.repeats && !(0..span).contains(&at) { at.rem_euclid(span) } else { at.max(0) } as u32;
        let at = if self.is_smooth { at.saturating_sub(WHOLE / 2) } else { at - at % WHOLE };
        let texel = |index: u32| index.min(self.length - 1) as usize;
        (texel(at / WHOLE), texel(at / WHOLE + 1), at % WHOLE)
    }
}
