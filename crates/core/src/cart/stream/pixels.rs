//! Predicts each pixel from the frame before and from its neighbours.
//!
//! Nearly every pixel is one of a few guesses: what scrolled here, what was here, what followed
//! the same neighbours last time, or the pixel to the left or above. The coder is asked about each
//! guess in turn, with odds chosen by how the guesses agree and how they fared next door.

use super::coder::{Coder, Odds};
use crate::cart::{SIDE, Screen};

/// Each band of rows scrolls by itself, which follows a status bar and parallax.
const BAND_ROWS: usize = 8;
/// Shifts run from minus this to one less than this, in pixels a frame.
const REACH: usize = 8;
const GUESSES: usize = 5;
const CONTEXT_BITS: usize = 11;

pub(super) struct Model {
    before: Screen,
    shifts: [[u8; 2]; SIDE / BAND_ROWS],
    same_shift: Odds,
    shift: [[Odds; 2 * REACH]; 2],
    /// The colour that last followed each arrangement of four neighbours.
    followers: Vec<u8>,
    guess: Vec<[Odds; GUESSES]>,
    color: [[Odds; 16]; 16],
}

impl Default for Model {
    fn default() -> Self {
        Self {
            before: Screen::default(),
            shifts: [[REACH as u8; 2]; _],
            same_shift: Odds::EVEN,
            shift: [[Odds::EVEN; _]; _],
            followers: vec![0; 1 << 16],
            guess: vec![[Odds::EVEN; _]; 1 << CONTEXT_BITS],
            color: [[Odds::EVEN; _]; _],
        }
    }
}

impl Model {
    /// Codes one frame, and returns it. A writer gives the `screen` to write, and a reader `None`.
    pub(super) fn code(&mut self, coder: &mut impl Coder, screen: Option<&Screen>) -> Screen {
        let mut scrolled = Screen::default();
        for band in 0..self.shifts.len() {
            let shift = self.code_shift(coder, band, screen);
            for y in rows_of(band) {
                scrolled.0[y] = self.scrolled_row(y, shift);
            }
        }
        let mut now = Screen::default();
        for (y, x) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x))) {
            let color = screen.map_or(0, |screen| screen.0[y][x] % 16);
            now.0[y][x] = self.code_pixel(coder, &now, &scrolled, [x, y], color);
        }
        self.before.clone_from(&now);
        now
    }

    fn code_shift(&mut self, coder: &mut impl Coder, band: usize, screen: Option<&Screen>) -> [u8; 2] {
        let last = self.shifts[band];
        let best = screen.map_or(last, |screen| self.best_shift(band, screen));
        if !coder.bit(&mut self.same_shift, best == last) {
            self.shifts[band] = [0, 1].map(|axis| coder.number(&mut self.shift[axis], best[axis]));
        }
        self.shifts[band]
    }

    fn best_shift(&self, band: usize, screen: &Screen) -> [u8; 2] {
        let misses = |&shift: &[u8; 2]| -> usize {
            let row_misses =
                |y| self.scrolled_row(y, shift).iter().zip(&screen.0[y]).filter(|(a, b)| a != b).count();
            rows_of(band).map(row_misses).sum()
        };
        let all = (0..2 * REACH as u8).flat_map(|x| (0..2 * REACH as u8).map(move |y| [x, y]));
        let last = self.shifts[band];
        std::iter::once(last).chain(all).min_by_key(misses).unwrap_or(last)
    }

    fn scrolled_row(&self, y: usize, shift: [u8; 2]) -> [u8; SIDE] {
        let [dx, dy] = shift.map(|part| (SIDE + usize::from(part) - REACH) % SIDE);
        let mut row = self.before.0[(y + dy) % SIDE];
        row.rotate_left(dx);
        row
    }

    fn code_pixel(
        &mut self,
        coder: &mut impl Coder,
        now: &Screen,
        scrolled: &Screen,
        [x, y]: [usize; 2],
        color: u8,
    ) -> u8 {
        let at = |screen: &Screen, [x, y]: [usize; 2]| screen.0[y % SIDE][x % SIDE];
        let (west, north) = (x + SIDE - 1, y + SIDE - 1);
        let near = [[west, y], [x, north], [x + 1, north], [west, north]];
        let neighbours = near.map(|place| at(now, place));
        let arrangement = neighbours.iter().fold(0, |key, &neighbour| key << 4 | usize::from(neighbour));

        let guesses = [
            scrolled.0[y][x],
            self.before.0[y][x],
            self.followers[arrangement],
            neighbours[0],
            neighbours[1],
        ];
        let was_right = |screen: &Screen, side: usize| at(screen, near[side]) == neighbours[side];
        let clues: [bool; CONTEXT_BITS] = [
            was_right(scrolled, 0),
            was_right(scrolled, 1),
            was_right(scrolled, 2),
            was_right(&self.before, 0),
            was_right(&self.before, 1),
            guesses[0] == guesses[1],
            guesses[0] == guesses[2],
            guesses[0] == guesses[3],
            guesses[0] == guesses[4],
            guesses[1] == guesses[2],
            guesses[3] == guesses[4],
        ];
        let odds = &mut self.guess[clues.iter().fold(0, |key, &clue| key << 1 | usize::from(clue))];

        let right_guess = (0..GUESSES)
            .filter(|&turn| !guesses[..turn].contains(&guesses[turn]))
            .find(|&turn| coder.bit(&mut odds[turn], guesses[turn] == color));
        let color = match right_guess {
            Some(turn) => guesses[turn],
            None => coder.number(&mut self.color[usize::from(neighbours[0])], color),
        };
        self.followers[arrangement] = color;
        color
    }
}

fn rows_of(band: usize) -> std::ops::Range<usize> {
    band * BAND_ROWS..(band + 1) * BAND_ROWS
}
