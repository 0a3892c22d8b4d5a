//! Stone textures, worked out texel by texel. Each repeats, and holds a height in its alpha.

use carom_games::labyrinth::CEILING;
use carom_physics::grid::{Cell, cell_at, cells_between};
use glam::{Vec2, Vec3, Vec4};

use super::noise::{hash, noise, smooth};
use super::palette::Palette;

/// How many cells of wall, floor or ceiling a texture spans.
pub(super) const SPAN: f32 = 2.0;
/// The heights at which a wall's plinth ends, and its frieze begins and ends.
pub(super) const PLINTH: f32 = 0.34;
pub(super) const FRIEZE: [f32; 2] = [2.02, 2.32];
const COURSES: f32 = 5.0;
/// One turn of the meander that runs along the frieze, a bit a square.
const MEANDER: [u8; 9] = [0xff, 0x00, 0xfe, 0x82, 0xba, 0xa2, 0xbf, 0x00, 0xff];

/// A texel's place in a stone.
struct Stone {
    color: Vec3,
    /// From 0 to 1, the same all over one stone.
    luck: f32,
    /// The distance to the nearest joint, in cells.
    inset: f32,
}

impl Stone {
    /// The stone at `at`, in a row of `count` across the texture that lies between two heights.
    fn in_row(at: Vec2, [low, high]: [f32; 2], count: i32, shift: f32, color: Vec3) -> Self {
        let width = SPAN / count as f32;
        let along = at.x / width + shift;
        let inset = (along.fract().min(1.0 - along.fract()) * width).min(at.y - low).min(high - at.y);
        Self { color, luck: hash(Cell::new(along as i32 % count, (low * 50.0) as i32), 1), inset }
    }

    /// Chips, stains and overgrows it. `damp` draws growth out of the joints.
    fn weathered(&self, uv: Vec2, damp: f32, palette: &Palette) -> Vec4 {
        let own = uv + self.luck;
        let (broad, coarse, fine, grain) = (noise(uv, 2), noise(own, 4), noise(own, 6), noise(uv, 8));
        let chipped = self.inset - 0.03 * coarse * coarse - 0.012 * fine;
        let face = smooth(-0.012, 0.022, chipped);
        let pit = smooth(0.80, 0.95, fine * 0.6 + coarse * 0.45);
        let height = face * (0.62 + 0.2 * coarse + 0.09 * fine + 0.035 * grain - 0.12 * pit);

        let warmth = Vec3::new(0.05, 0.0, -0.06) * ((self.luck * 7.0).fract() - 0.5);
        let tone = 0.62 + 0.24 * self.luck + 0.12 * coarse + 0.08 * fine + 0.1 * grain - 0.12 * pit;
        let stone = (self.color + warmth) * tone * (0.86 + 0.14 * smooth(0.0, 0.09, chipped));
        let bare = (self.color * 0.3).lerp(stone, smooth(0.0, 0.6, face));
        let spread = palette.overgrowth * (broad + 0.4 * coarse + 0.25 * fine + damp - 0.75);
        let grown = smooth(0.0, 0.16, spread + (1.0 - face) * (broad - 0.3) * 0.5 - 0.07);
        bare.lerp(palette.growth * (0.6 + 0.25 * grain + 0.25 * fine), 0.85 * grown).extend(height)
    }
}

/// From the ceiling down: a cove, a frieze, courses of ashlar, and a plinth.
pub(super) fn wall(uv: Vec2, palette: &Palette) -> Vec4 {
    let at = Vec2::new(uv.x * SPAN, (1.0 - uv.y) * CEILING);
    let damp = 0.35 * smooth(1.1, 0.0, at.y) - 0.1;
    let stone = if at.y < PLINTH {
        Stone::in_row(at, [-0.1, PLINTH], 2, 0.25, palette.trim)
    } else if at.y < FRIEZE[0] {
        let height = (FRIEZE[0] - PLINTH) / COURSES;
        let course = ((at.y - PLINTH) / height) as usize;
        let low = PLINTH + course as f32 * height;
        Stone::in_row(
            at,
            [low, low + height],
            [3, 2, 3, 4, 3][course % 5],
            0.41 * course as f32,
            palette.stone,
        )
    } else if at.y < FRIEZE[1] {
        return frieze(uv, at, palette);
    } else {
        Stone::in_row(at, [FRIEZE[1], CEILING + 0.1], 8, 0.0, palette.stone * 0.9)
    };
    stone.weathered(uv, damp, palette)
}

fn frieze(uv: Vec2, at: Vec2, palette: &Palette) -> Vec4 {
    let squares = Vec2::new(uv.x * 64.0, (FRIEZE[1] - at.y) / (FRIEZE[1] - FRIEZE[0]) * MEANDER.len() as f32);
    let is_raised = |offset: Vec2| {
        let square = cell_at(squares + offset);
        MEANDER.get(square.y as usize).is_some_and(|row| row >> (square.x & 7) & 1 == 1)
    };
    let offsets = [(-0.15, -0.15), (0.15, -0.15), (-0.15, 0.15), (0.15, 0.15)].map(Vec2::from);
    let raised = offsets.into_iter().filter(|&offset| is_raised(offset)).count() as f32 / 4.0;
    let wear = 0.7 + 0.2 * noise(uv, 4) + 0.15 * noise(uv, 7);
    ((palette.trim * 0.45).lerp(palette.inlay, raised) * wear).extend(0.45 + 0.25 * raised)
}

/// Flagstones of two sizes, with an inlaid diamond where four great ones meet.
pub(super) fn floor(uv: Vec2, palette: &Palette) -> Vec4 {
    let at = uv * SPAN;
    let from_corner = (at - 1.0).abs().element_sum() * std::f32::consts::FRAC_1_SQRT_2 - 0.17;
    let stone = if from_corner < 0.0 {
        Stone { color: palette.inlay.lerp(palette.trim, 0.35), luck: 0.6, inset: -from_corner }
    } else {
        let is_great = (at.x as i32 + at.y as i32) % 2 == 0;
        let side = if is_great { 1.0 } else { 0.5 };
        let low = (at.y / side) as i32 as f32 * side;
        let color = palette.stone.lerp(palette.trim, if is_great { 0.3 } else { 0.7 });
        let stone = Stone::in_row(at, [low, low + side], (SPAN / side) as i32, 0.0, color);
        Stone { inset: stone.inset.min(from_corner), ..stone }
    };
    stone.weathered(uv, -0.05, palette)
}

/// Stepped coffers, each with a boss.
pub(super) fn ceiling(uv: Vec2, palette: &Palette) -> Vec4 {
    let from_middle = ((uv * SPAN).fract() - 0.5).abs();
    let ring = from_middle.max_element();
    let boss = smooth(0.12, 0.09, from_middle.element_sum());
    let steps = smooth(0.36, 0.39, ring) + smooth(0.26, 0.29, ring);
    let groove = smooth(0.02, 0.0, (ring - 0.365).abs()) + smooth(0.02, 0.0, (ring - 0.265).abs());
    let color = (palette.trim * 0.75).lerp(palette.stone * 0.85, steps / 2.0).lerp(palette.inlay, boss);
    let wear = 0.7 + 0.18 * noise(uv, 3) + 0.14 * noise(uv, 6) - 0.25 * groove;
    (color * wear).extend(0.1 + 0.35 * (steps + boss) + 0.08 * noise(uv, 6))
}

/// Loose red rubble, which no one could take for a sound wall.
pub(super) fn rubble(uv: Vec2, palette: &Palette) -> Vec4 {
    const STONES: Cell = Cell::new(7, 12);
    let at = uv * STONES.as_vec2();
    let (mut nearest, mut second, mut luck) = (f32::MAX, f32::MAX, 0.0);
    for cell in cells_between(cell_at(at) - 1, cell_at(at) + 1) {
        let wrapped = Cell::new(cell.x.rem_euclid(STONES.x), cell.y.rem_euclid(STONES.y));
        let distance =
            at.distance(cell.as_vec2() + 0.1 + 0.8 * Vec2::new(hash(wrapped, 2), hash(wrapped, 3)));
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, luck) = (distance, hash(wrapped, 4));
        }
    }
    let color = palette.stone.lerp(Vec3::new(0.85, 0.42, 0.28), 0.7);
    Stone { color, luck, inset: (second - nearest) * 0.1 }.weathered(uv, -0.5, palette)
}
