//! Paints on the screen. Any coordinates are safe, and cost no more than the pixels that show.

use std::ops::Range;

use carom_core::cart::{SIDE, Screen};
use carom_physics::tiles::Px;

use crate::font;
use crate::project::{TILE_SIDE, TilePixels};

const EDGE: Px = SIDE as Px - 1;
const UNCHANGED: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Whether to mirror left to right, and top to bottom.
pub(crate) type Flip = [bool; 2];

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) screen: Screen,
    /// What each colour of a tile is painted as, once any has been swapped.
    swaps: Option<[u8; 16]>,
}

impl Canvas {
    pub(crate) fn clear(&mut self, color: u8) {
        self.screen.0.as_flattened_mut().fill(color);
    }

    pub(crate) fn pixel(&mut self, [x, y]: [Px; 2]) -> Option<&mut u8> {
        self.screen.0.get_mut(usize::try_from(y).ok()?)?.get_mut(usize::try_from(x).ok()?)
    }

    pub(crate) fn set(&mut self, place: [Px; 2], color: u8) {
        if let Some(pixel) = self.pixel(place) {
            *pixel = color;
        }
    }

    pub(crate) fn fill(&mut self, [x, y]: [Px; 2], [width, height]: [Px; 2], color: u8) {
        let columns = visible(x, width);
        self.screen.0[visible(y, height)].iter_mut().for_each(|row| row[columns.clone()].fill(color));
    }

    pub(crate) fn outline(&mut self, [x, y]: [Px; 2], [width, height]: [Px; 2], color: u8) {
        if width > 0 && height > 0 {
            self.fill([x, y], [width, 1], color);
            self.fill([x, y + height - 1], [width, 1], color);
            self.fill([x, y], [1, height], color);
            self.fill([x + width - 1, y], [1, height], color);
        }
    }

    pub(crate) fn disc(&mut self, [x, y]: [Px; 2], radius: Px, color: u8) {
        for (row, reach) in circle_rows(y, radius) {
            self.fill([x - reach, row], [2 * reach + 1, 1], color);
        }
    }

    /// Paints only the two ends of each row, gaps and all, as BIT8 does.
    pub(crate) fn circle(&mut self, [x, y]: [Px; 2], radius: Px, color: u8) {
        for (row, reach) in circle_rows(y, radius) {
            self.set([x - reach, row], color);
            self.set([x + reach, row], color);
        }
    }

    pub(crate) fn line(&mut self, start: [Px; 2], end: [Px; 2], color: u8) {
        let Some([start, end]) = clip_line([start, end]) else { return };
        let delta = [0, 1].map(|axis| (end[axis] - start[axis]) as i32);
        let steps = delta[0].abs().max(delta[1].abs());
        for step in 0..=steps {
            // Rounds halves away from the start.
            let offset =
                |delta: i32| delta.signum() * ((2 * step * delta.abs() + steps) / (2 * steps.max(1)));
            self.set([0, 1].map(|axis| start[axis] + Px::from(offset(delta[axis]))), color);
        }
    }

    pub(crate) fn tile(&mut self, pixels: &TilePixels, [x, y]: [Px; 2], [flip_x, flip_y]: Flip) {
        let (columns, rows) = (visible(x, TILE_SIDE as Px), visible(y, TILE_SIDE as Px));
        if columns.is_empty() {
            return;
        }
        let skipped = (columns.start as Px - x) as usize;
        for row in rows {
            let line = (row as Px - y) as usize;
            let mut source = pixels[if flip_y { TILE_SIDE - 1 - line } else { line }];
            if flip_x {
                source.reverse();
            }
            let target = &mut self.screen.0[row][columns.clone()];
            match (self.swaps, <&mut [u8; TILE_SIDE]>::try_from(&mut *target)) {
                (None, Ok(whole)) => *whole = overlay(*whole, source),
                (swaps, _) => {
                    let painted = target.iter_mut().zip(&source[skipped..]).filter(|(_, color)| **color != 0);
                    painted
                        .for_each(|(pixel, &color)| *pixel = swaps.unwrap_or(UNCHANGED)[usize::from(color)]);
                }
            }
        }
    }

    pub(crate) fn swap_color(&mut self, from: u8, to: u8) {
        self.swaps.get_or_insert(UNCHANGED)[usize::from(from)] = to;
    }

    pub(crate) fn restore_colors(&mut self) {
        self.swaps = None;
    }

    pub(crate) fn text(&mut self, text: &str, [left, top]: [Px; 2], color: u8, scale: Px) {
        for (line, y) in text.lines().zip((0..).map(|row| top + row * font::LINE_HEIGHT * scale)) {
            let mut x = left;
            for glyph in line.chars().map(font::glyph) {
                if x > EDGE || y > EDGE {
                    break;
                }
                for [column, row] in glyph.dots() {
                    self.fill([x + column * scale, y + row * scale], [scale; 2], color);
                }
                x += glyph.advance() * scale;
            }
        }
    }
}

/// Lays a row of a tile over a row of the screen, all eight pixels at once.
fn overlay(under: [u8; TILE_SIDE], over: [u8; TILE_SIDE]) -> [u8; TILE_SIDE] {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let (under, over) = (u64::from_ne_bytes(under), u64::from_ne_bytes(over));
    // Adding 15 carries into a byte's fifth bit for every colour but 0.
    let opaque = ((over + 15 * EACH_BYTE) >> 4 & EACH_BYTE) * 0xff;
    (under & !opaque | over).to_ne_bytes()
}

/// The part of a span that is on the screen.
fn visible(start: Px, length: Px) -> Range<usize> {
    let clamp = |place: Px| place.clamp(0, SIDE as Px) as usize;
    clamp(start)..clamp(start + length.max(0))
}

/// Each visible row of a circle, and how far it reaches to either side.
fn circle_rows(centre: Px, radius: Px) -> impl Iterator<Item = (Px, Px)> {
    visible(centre - radius, 2 * radius + 1)
        .map(move |row| (row as Px, (radius * radius - (row as Px - centre).pow(2)).isqrt()))
}

/// Moves a line's ends onto the screen, in the order and with the rounding that BIT8 uses.
fn clip_line(mut ends: [[Px; 2]; 2]) -> Option<[[Px; 2]; 2]> {
    const EDGES: [(usize, Px); 4] = [(1, 0), (1, EDGE), (0, EDGE), (0, 0)];
    let is_beyond =
        |end: [Px; 2], (axis, edge): (usize, Px)| if edge == 0 { end[axis] < 0 } else { end[axis] > edge };
    loop {
        let [start, end] = ends;
        if EDGES.into_iter().any(|edge| is_beyond(start, edge) && is_beyond(end, edge)) {
            return None;
        }
        let violation =
            |moved: usize| Some((moved, EDGES.into_iter().find(|&edge| is_beyond(ends[moved], edge))?));
        let Some((moved, (axis, edge))) = violation(0).or_else(|| violation(1)) else { return Some(ends) };
        let other = 1 - axis;
        // The product can need all 128 bits. The edge lies between the ends, so their ratio is positive.
        let rise = end[other] - start[other];
        let part = rise.unsigned_abs() * edge.abs_diff(start[axis]) / end[axis].abs_diff(start[axis]);
        ends[moved][other] = start[other] + rise.signum() * part as Px;
        ends[moved][axis] = edge;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn coordinate() -> impl Strategy<Value = Px> {
        prop_oneof![-80..140_i64, any::<i64>(), Just(i64::MIN), Just(i64::MAX)].prop_map(Px::from)
    }

    proptest! {
        #[test]
        fn a_tile_paints_its_opaque_pixels_that_are_on_screen(
            pixels in [[0..16_u8, 0..16, 0..2, 0..2, 0..16, 0..16, 0..16, 0..2], [0..16, 0..16, 0..2, 0..2, 0..16, 0..16, 0..16, 0..2]],
            x in -10..70 as Px,
            y in -10..70 as Px,
            flip: Flip,
        ) {
            let pixels: TilePixels = std::array::from_fn(|row| pixels[row % 2]);
            let (mut drawn, mut expected) = (Canvas::default(), Canvas::default());
            drawn.clear(9);
            expected.clear(9);
            drawn.tile(&pixels, [x, y], flip);
            for (row, column) in (0..8).flat_map(|row| (0..8).map(move |column| (row, column))) {
                let mirror = |place: usize, is_flipped| if is_flipped { 7 - place } else { place } as Px;
                if pixels[row][column] != 0 {
                    expected.set([x + mirror(column, flip[0]), y + mirror(row, flip[1])], pixels[row][column]);
                }
            }
            prop_assert_eq!(drawn.screen, expected.screen);
        }

        #[test]
        fn a_line_paints_each_end_that_is_on_screen(start in [coordinate(), coordinate()], end in [coordinate(), coordinate()]) {
            let mut canvas = Canvas::default();
            canvas.line(start, end, 7);
            prop_assert!([start, end].iter().all(|&end| canvas.pixel(end).is_none_or(|color| *color == 7)));
        }

        #[test]
        fn a_circle_of_any_size_lies_on_its_disc(centre in [coordinate(), coordinate()], radius in coordinate()) {
            let mut canvas = Canvas::default();
            canvas.circle(centre, radius, 7);
            canvas.disc(centre, radius, 0);
            prop_assert_eq!(canvas.screen, Screen::default());
        }
    }
}
