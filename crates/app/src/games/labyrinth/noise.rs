//! Repeatable randomness for textures and animation.

use carom_physics::grid::{Cell, cell_at};
use glam::{FloatExt, Vec2};

/// A number from 0 to 1 that depends only on `cell` and `salt`.
#[inline]
pub(super) fn hash(cell: Cell, salt: u32) -> f32 {
    let mut bits = (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ salt.wrapping_mul(0x27d4_eb2f) ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// 0 up to `from`, 1 beyond `to`, and a smooth curve between. `to` may be the lesser.
#[inline]
pub(super) fn smooth(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Smooth noise from 0 to 1 that repeats every unit, with `2^octave` bumps in it.
#[inline]
pub(super) fn noise(at: Vec2, octave: u32) -> f32 {
    let at = at * (1 << octave) as f32;
    let (cell, mask) = (cell_at(at), (1 << octave) - 1);
    let corner = |x, y| hash(Cell::new((cell.x + x) & mask, (cell.y + y) & mask), octave);
    let [x, y] = (at - cell.as_vec2()).to_array().map(|share| share * share * (3.0 - 2.0 * share));
    FloatExt::lerp(
        FloatExt::lerp(corner(0, 0), corner(1, 0), x),
        FloatExt::lerp(corner(0, 1), corner(1, 1), x),
        y,
    )
}

/// The unsteadiness of a flame, from -1 to 1.
pub(super) fn flicker(time: f32, phase: f32) -> f32 {
    0.6 * (time * 11.0 + phase).sin() + 0.4 * (time * 17.3 + 2.0 * phase).sin()
}
