use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::bound::RoundedBox;
use super::search::touches;
use crate::lanes::{Floats, LANES, Record, Vectors, bits, each_lane, head, splat};
use crate::store::{Slot, refill};

/// The most cells for each disc. A grid that would need more wraps round.
const CELLS_PER_DISC: usize = 4;
/// Marks the slot of a moved disc.
const MOVED: u32 = 1 << 31;

/// Discs sorted by the cell of their centre. A cell is as wide as the widest disc.
///
/// Cells are numbered row after row, so that neighbours in a row are one run of discs, which are
/// tested eight at a time. In a world too sparse for that, the numbers wrap round: distant cells
/// then share a number, which costs a few wasted tests and no memory.
#[derive(Debug, Default)]
pub(super) struct Cells {
    layout: Layout,
    /// The index of each cell's first disc. It and the discs run on for a row past the wrap.
    starts: Vec<u32>,
    unsorted_cells: Vec<u32>,
    cells: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
    slots: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    /// The box around the centres.
    min: Vec2,
    max: Vec2,
    max_radius: f32,
    cells_per_length: f64,
    columns: u32,
    count: u32,
    wrap: u32,
}

impl Layout {
    fn new(discs: &[Record], slots: &[Slot]) -> Self {
        let (mut min, mut max, mut max_radius) = (Vec2::MAX, Vec2::MIN, 0.0);
        for disc in slots.iter().map(|&slot| &discs[slot as usize]) {
            (min, max) = (min.min(head(disc)), max.max(head(disc)));
            max_radius = if disc[2] > max_radius { disc[2] } else { max_radius };
        }
        let cells_per_length = 0.499 / f64::from(max_radius);
        let [width, height] = span(min, max, cells_per_length).map(|cells| cells.ceil() + 3.0);
        let most = (CELLS_PER_DISC * slots.len()).max(64).next_power_of_two() as u32;
        let (columns, count, wrap) = match width * height <= f64::from(most) {
            true => (width as u32, (width * height) as u32, u32::MAX),
            false => (most.isqrt() | 1, most, most - 1),
        };
        Self { min, max, max_radius, cells_per_length, columns, count, wrap }
    }

    /// The column and row of `point`, modulo 2³².
    #[inline(always)]
    fn locate(&self, point: Vec2) -> [u32; 2] {
        // Adding this rounds to a whole number and leaves it in the low bits.
        const ROUND: f64 = (3u64 << 51) as f64;
        span(self.min, point, self.cells_per_length).map(|cells| (cells + ROUND).to_bits() as u32)
    }

    #[inline(always)]
    fn cell(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.columns).wrapping_add(column) & self.wrap
    }
}

/// The cells between two points. An `f32` would lose the small steps in a wide world.
#[inline(always)]
fn span(from: Vec2, to: Vec2, cells_per_length: f64) -> [f64; 2] {
    [0, 1].map(|axis| (f64::from(to[axis]) - f64::from(from[axis])) * cells_per_length)
}

impl Cells {
    /// A counting sort.
    pub(super) fn fill(&mut self, discs: &[Record], slots: &[Slot], has_moved: &[bool]) {
        let layout = Layout::new(discs, slots);
        self.layout = layout;
        self.unsorted_cells.clear();
        self.unsorted_cells
            .extend(slots.iter().map(|&slot| layout.cell(layout.locate(head(&discs[slot as usize])))));
        refill(&mut self.starts, layout.count as usize, 0);
        for &cell in &self.unsorted_cells {
            self.starts[cell as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }

        let len = slots.len();
        [&mut self.xs, &mut self.ys, &mut self.radii].into_iter().for_each(|list| list.resize(len, 0.0));
        [&mut self.slots, &mut self.cells].into_iter().for_each(|list| list.resize(len, 0));
        for (&slot, &cell) in slots.iter().zip(&self.unsorted_cells).rev() {
            self.starts[cell as usize] -= 1;
            let at = self.starts[cell as usize] as usize;
            [self.xs[at], self.ys[at], self.radii[at], _] = discs[slot as usize];
            self.slots[at] = if has_moved[slot as usize] { slot | MOVED } else { slot };
            self.cells[at] = cell;
        }
        self.repeat_first_row();
    }

    /// Lets a run of cells cross the wrap, and a load of eight cross the end.
    fn repeat_first_row(&mut self) {
        let (len, cells) = (self.cells.len(), self.layout.columns as usize + 3);
        for cell in 0..cells {
            self.starts.push(self.starts[cell] + len as u32);
        }
        let repeated = self.starts[cells - 1] as usize;
        for list in [&mut self.xs, &mut self.ys, &mut self.radii] {
            list.extend_from_within(..repeated);
            list.extend([0.0; LANES]);
        }
        self.slots.extend_from_within(..repeated);
        self.slots.extend([0; LANES]);
    }

    /// Finds the pairs among the discs themselves. Each looks right, and at the three cells below.
    #[simd]
    pub(super) fn pair_up<S: Simd>(&self, simd: S, found: &mut Vec<[Slot; 2]>) {
        for (at, &cell) in self.cells.iter().enumerate() {
            let center = Vectors::splat(simd, Vec2::new(self.xs[at], self.ys[at]));
            let radius = splat(simd, self.radii[at]);
            let below = (cell + self.layout.columns) as usize;
            let beside = at + 1..self.starts[cell as usize + 2] as usize;
            for run in [beside, self.discs_in(below - 1..below + 2)] {
                self.test_run(
                    simd,
                    self.slots[at],
                    run,
                    found,
                    #[inline(always)]
                    |centers, radii| {
                        let reach = radii + radius;
                        bits((centers - center).length_squared().simd_lt(reach * reach))
                    },
                );
            }
        }
    }

    /// Finds the pairs of a bound that is too large for the grid.
    #[simd]
    pub(super) fn look_up<S: Simd>(
        &self,
        simd: S,
        slot: Slot,
        bound: &RoundedBox,
        has_moved: bool,
        found: &mut Vec<[Slot; 2]>,
    ) {
        let slot = if has_moved { slot | MOVED } else { slot };
        for run in self.runs_under(bound) {
            self.test_run(
                simd,
                slot,
                run,
                found,
                #[inline(always)]
                |centers, radii| touches(simd, bound, centers, radii),
            );
        }
    }

    /// Runs that hold every disc which may overlap `bound`, and no disc twice.
    fn runs_under(&self, bound: &RoundedBox) -> impl Iterator<Item = Range<usize>> {
        let layout = self.layout;
        let reach = (bound.half + bound.radius + layout.max_radius) * 1.001;
        let corner = |point: Vec2| point.clamp(layout.min, layout.max);
        let (low, high) = (corner(bound.center - reach), corner(bound.center + reach));
        let ([left, top], [right, bottom]) = (layout.locate(low), layout.locate(high));
        let [width, height] = span(low, high, layout.cells_per_length).map(|cells| cells + 2.0);
        let laps = width > f64::from(layout.columns) || height > f64::from(layout.count / layout.columns);
        let rows = if laps { 1 } else { bottom.wrapping_sub(top) + 1 };
        (0..rows).map(move |row| {
            if laps {
                return 0..self.cells.len();
            }
            let first = layout.cell([left, top.wrapping_add(row)]) as usize;
            self.discs_in(first..first + right.wrapping_sub(left) as usize + 1)
        })
    }

    #[inline(always)]
    fn discs_in(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }

    #[inline(always)]
    fn test_run<S: Simd>(
        &self,
        simd: S,
        slot: u32,
        run: Range<usize>,
        found: &mut Vec<[Slot; 2]>,
        test: impl Fn(Vectors<S>, Floats<S>) -> u8,
    ) {
        let mut at = run.start;
        loop {
            let eight = at..at + LANES;
            let xs = Floats::from_slice(simd, &self.xs[eight.clone()]);
            let ys = Floats::from_slice(simd, &self.ys[eight.clone()]);
            let radii = Floats::from_slice(simd, &self.radii[eight.clone()]);
            let others = &self.slots[eight];
            let moved = bits((fearless_simd::u32x8::from_slice(simd, others) | slot).simd_ge(MOVED));
            let in_run = ((1u32 << (run.end - at).min(LANES)) - 1) as u8;
            for lane in each_lane(test(Vectors(xs, ys), radii) & moved & in_run) {
                found.push([slot & !MOVED, others[lane] & !MOVED]);
            }
            at += LANES;
            if at >= run.end {
                return;
            }
        }
    }
}
