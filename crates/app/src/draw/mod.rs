//! What painters draw with.

mod art;
mod canvas;
mod light;
mod particles;
mod shake;
pub(crate) mod space;
mod text;

pub(crate) use art::{Art, art, cached_texture, forget_unused_art};
pub(crate) use canvas::{Camera, Canvas, Sprite};
use egui::Color32;
pub(crate) use light::{GLOW, light};
pub(crate) use particles::{Burst, ParticleShape, Particles};
pub(crate) use shake::Shake;
pub(crate) use text::{Text, clock_time, grouped, ordinal};

/// An opaque colour from `0xRRGGBB`.
pub(crate) const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The share of its distance that something easing at `rate` a second covers in `seconds`.
pub(crate) fn ease_share(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}
