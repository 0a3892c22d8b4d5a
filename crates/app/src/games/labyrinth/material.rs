//! What surfaces and sprites are made of.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, channel};

use carom_games::labyrinth::{Stage, Theme};
use egui::{Color32, ColorImage, Context, Id, TextureFilter, TextureId, TextureOptions};
use glam::{Vec2, Vec4};

use super::masonry;
use super::noise::{noise, smooth};
use super::palette::Palette;
use crate::art;
use crate::draw::{Art, cached_texture};
use crate::platform::decode_picture;

const BANNERS: [Art; 6] = [
    art!("art/banner-bull.svg"),
    art!("art/banner-maze.svg"),
    art!("art/banner-axe.svg"),
    art!("art/banner-sun.svg"),
    art!("art/banner-eye.svg"),
    art!("art/banner-crown.svg"),
];
/// Larger pictures are shrunk to this.
const PICTURE_SIDE: u32 = 512;

/// In the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Material {
    /// For models, which are coloured by their vertices.
    Patina,
    Crate,
    Rubble,
    Wall,
    Floor,
    Ceiling,
    Poster(u8),
    Shadow,
    Runes,
    Puff,
    Flame,
    Glow,
    Star,
}

impl Material {
    pub(super) fn is_solid(self) -> bool {
        self <= Self::Ceiling
    }
}

/// The textures of one maze.
pub(super) struct Textures {
    theme: Theme,
    pictures: BTreeMap<u8, (Id, ColorImage)>,
    decoded: Receiver<(u8, (Id, ColorImage))>,
}

impl Textures {
    /// A banner hangs in the place of a picture until it is decoded, and for good if it cannot be.
    pub(super) fn new(stage: &Stage) -> Self {
        let (sender, decoded) = channel();
        for (&letter, file) in &stage.pictures {
            let (sender, id) = (sender.clone(), Id::unique(&file[..]));
            decode_picture(file, PICTURE_SIDE, move |image| {
                sender.send((letter as u8, (id, image))).unwrap_or_default()
            });
        }
        Self { theme: stage.theme, pictures: BTreeMap::new(), decoded }
    }

    /// Takes in the pictures that have been decoded, and says whether there were any.
    pub(super) fn receive_pictures(&mut self) -> bool {
        let before = self.pictures.len();
        self.pictures.extend(self.decoded.try_iter());
        self.pictures.len() > before
    }

    /// Width over height, if the maze brought a picture for `letter`.
    pub(super) fn picture_aspect(&self, letter: u8) -> Option<f32> {
        self.pictures.get(&letter).map(|(_, image)| image.width() as f32 / image.height() as f32)
    }

    /// `side` is that of the largest textures, in texels.
    pub(super) fn get(&self, ctx: &Context, material: Material, side: usize) -> TextureId {
        let wrapping =
            if material.is_solid() { TextureOptions::LINEAR_REPEAT } else { TextureOptions::LINEAR };
        let options = wrapping.with_mipmap_mode(Some(TextureFilter::Linear));
        if let Material::Poster(letter) = material
            && let Some((id, image)) = self.pictures.get(&letter)
        {
            return cached_texture(ctx, *id, options, || image.clone());
        }
        cached_texture(ctx, Id::unique((material, self.theme as u8, side)), options, || {
            self.make(material, side)
        })
    }

    fn make(&self, material: Material, side: usize) -> ColorImage {
        let palette = &Palette::of(self.theme);
        let sprite = |opacity: fn(Vec2) -> f32| texels(side / 4, |uv| Vec4::splat(opacity(uv * 2.0 - 1.0)));
        match material {
            Material::Patina => texels(side / 2, patina),
            Material::Crate => art!("art/crate.svg").image([side / 2; 2]),
            Material::Rubble => texels(side * 3 / 4, |uv| masonry::rubble(uv, palette)),
            Material::Wall => texels(side, |uv| masonry::wall(uv, palette)),
            Material::Floor => texels(side * 3 / 4, |uv| masonry::floor(uv, palette)),
            Material::Ceiling => texels(side / 2, |uv| masonry::ceiling(uv, palette)),
            Material::Poster(letter) => {
                BANNERS[usize::from(letter - b'a') % BANNERS.len()].image([side / 2, side])
            }
            Material::Runes => art!("art/runes.svg").image([side / 2; 2]),
            Material::Shadow => sprite(|at| smooth(1.0, 0.2, at.length())),
            Material::Glow => sprite(|at| smooth(1.0, 0.0, at.length()) / (1.0 + 7.0 * at.length_squared())),
            Material::Puff => sprite(puff),
            Material::Flame => sprite(flame),
            Material::Star => sprite(|at| smooth(1.0, 0.25, at.x.abs().sqrt() + at.y.abs().sqrt())),
        }
    }
}

/// Dents and tarnish.
fn patina(uv: Vec2) -> Vec4 {
    let (broad, dents, grain) = (noise(uv, 3), noise(uv, 5), noise(uv, 7));
    let tarnish = smooth(0.55, 0.9, 0.6 * broad + 0.3 * dents + 0.2 * grain);
    let color = glam::Vec3::ONE.lerp(glam::Vec3::new(0.62, 0.72, 0.7), tarnish);
    (color * (0.88 + 0.06 * dents + 0.06 * grain)).extend(0.12 * dents + 0.02 * grain)
}

fn puff(at: Vec2) -> f32 {
    let billow = 0.6 * noise(at / 2.0, 2) + 0.3 * noise(at / 2.0, 3) + 0.1 * noise(at / 2.0, 4);
    smooth(0.95, 0.3, at.length() + 0.45 * (1.0 - billow) * at.length()) * (0.45 + 0.55 * billow)
}

/// A tongue that is round below, and licks to a point above.
fn flame(at: Vec2) -> f32 {
    let rise = ((0.45 - at.y) / 1.4).max(0.0);
    let across = (at.x + 0.16 * rise * (7.0 * rise).sin()) / (0.52 * (1.0 - rise).max(0.01).powf(0.8));
    smooth(1.0, 0.35, Vec2::new(across, ((at.y - 0.45) / 0.5).max(0.0)).length()) * smooth(1.0, 0.7, rise)
}

fn texels(side: usize, texel: impl Fn(Vec2) -> Vec4) -> ColorImage {
    let pixel = |index: usize| {
        let uv = (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
        let [red, green, blue, alpha] = (texel(uv) * 255.0).to_array().map(|channel| channel as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    };
    ColorImage::new([side; 2], (0..side * side).map(pixel).collect())
}
