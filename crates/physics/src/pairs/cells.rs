use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::bound::{RoundedBox, discs_overlap};
use super::search::{Finds, touches};
use crate::cache::{fetch, outgrows_cache};
use crate::lanes::{Floats, LANES, Record, Vectors, bits, each_lane, first_lanes, gather, head, splat};
use crate::order::{UNSORTED_BODIES, runs_along_x};
use crate::store::{Slot, refill};

/// The most cells for each disc. A grid that would need more wraps round.
const CELLS_PER_DISC: usize = 4;
/// Discs are sifted this many at a time, a bit each.
const SIEVE: usize = u64::BITS as usize;
/// Discs are copied into columns this many at a time, so that the columns stay in the cache.
const BLOCK: usize = if cfg!(test) { 2 * LANES } else { 4096 };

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
    slots: Vec<Slot>,
    /// Those of one block.
    now: Discs,
    /// Only those of circles, whose bounds are no more than discs.
    before: Discs,
}

/// The x, y and radius of each disc.
#[derive(Debug, Default)]
struct Discs([Vec<f32>; 3]);

impl Discs {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, slots: &[Slot], fields: impl Fn(&[Slot; LANES]) -> [Floats<S>; 3]) {
        let [xs, ys, radii] = self.0.each_mut().map(|list| {
            list.resize(slots.len(), 0.0);
            list.as_chunks_mut().0
        });
        for (((slots, x), y), radius) in slots.as_chunks().0.iter().zip(xs).zip(ys).zip(radii) {
            let fields = fields(slots);
            (*x, *y, *radius) = (fields[0].into(), fields[1].into(), fields[2].into());
        }
    }

    /// Slices of one known length, so that one bounds check serves them all.
    #[inline(always)]
    fn columns(&self, len: usize) -> [&[f32]; 3] {
        [&self.0[0][..len], &self.0[1][..len], &self.0[2][..len]]
    }
}

#[inline(always)]
fn one<S: Simd>(simd: S, [xs, ys, radii]: [&[f32]; 3], at: usize) -> (Vectors<S>, Floats<S>) {
    (Vectors(splat(simd, xs[at]), splat(simd, ys[at])), splat(simd, radii[at]))
}

#[inline(always)]
fn eight<S: Simd>(simd: S, [xs, ys, radii]: [&[f32]; 3], at: usize) -> (Vectors<S>, Floats<S>) {
    let (xs, ys, radii) = (&xs[at..at + LANES], &ys[at..at + LANES], &radii[at..at + LANES]);
    (Vectors(Floats::from_slice(simd, xs), Floats::from_slice(simd, ys)), Floats::from_slice(simd, radii))
}

#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    /// The box around the centres.
    min: Vec2,
    max: Vec2,
    max_radius: f32,
    cells_per_length: f64,
    /// Its rows run along y, so that they follow each other as the slots do.
    is_turned: bool,
    columns: u32,
    count: u32,
    wrap: u32,
}

impl Layout {
    #[inline(always)]
    fn new<S: Simd>(simd: S, discs: &[Record], slots: &[Slot]) -> Self {
        let (groups, rest) = slots.as_chunks();
        let last = std::array::from_fn(|lane| *rest.get(lane).unwrap_or(&slots[0]));
        let mut least = gather(simd, discs, &last);
        let mut most = least;
        for group in groups {
            let [x, y, radius, _] = gather(simd, discs, group);
            (least[0], least[1]) = (least[0].min(x), least[1].min(y));
            (most[0], most[1], most[2]) = (most[0].max(x), most[1].max(y), most[2].max(radius));
        }
        let min = Vec2::new(least[0].reduce_min(), least[1].reduce_min());
        let (max, max_radius) = (Vec2::new(most[0].reduce_max(), most[1].reduce_max()), most[2].reduce_max());
        let cells_per_length = 0.499 / f64::from(max_radius);
        let is_turned = slots.len() > UNSORTED_BODIES && runs_along_x(max - min);
        let layout = Self { min, max, max_radius, cells_per_length, is_turned, ..Self::default() };
        let [width, height] = layout.span(min, max).map(|cells| cells.ceil() + 3.0);
        let most = (CELLS_PER_DISC * slots.len()).max(64).next_power_of_two() as u32;
        let (columns, count, wrap) = match width * height <= f64::from(most) {
            true => (width as u32, (width * height) as u32, u32::MAX),
            false => (most.isqrt() | 1, most, most - 1),
        };
        Self { columns, count, wrap, ..layout }
    }

    /// The column and row of `point`, modulo 2³².
    #[inline(always)]
    fn locate(&self, point: Vec2) -> [u32; 2] {
        // Adding this rounds to a whole number and leaves it in the low bits.
        const ROUND: f64 = (3u64 << 51) as f64;
        self.span(self.min, point).map(|cells| (cells + ROUND).to_bits() as u32)
    }

    #[inline(always)]
    fn cell(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.columns).wrapping_add(column) & self.wrap
    }

    /// The columns and rows between two points. An `f32` would lose the small steps in a wide world.
    #[inline(always)]
    fn span(&self, from: Vec2, to: Vec2) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| (f64::from(to[axis]) - f64::from(from[axis])) * self.cells_per_length);
        if self.is_turned { [y, x] } else { [x, y] }
    }
}

impl Cells {
    #[simd]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, discs: &[Record], slots: &[Slot]) {
        self.layout = Layout::new(simd, discs, slots);
        self.sort(discs, slots);
        self.repeat_first_row();
    }

    /// A counting sort.
    #[inline(always)]
    fn sort(&mut self, discs: &[Record], slots: &[Slot]) {
        let layout = self.layout;
        refill(&mut self.starts, layout.count as usize, 0);
        // Zeroing them brings them into the cache faster than the scattered writes would.
        for list in [&mut self.unsorted_cells, &mut self.cells, &mut self.slots] {
            refill(list, slots.len(), 0);
        }
        let (starts, cells, sorted) = (&mut self.starts[..], &mut self.cells[..], &mut self.slots[..]);
        for (cell, &slot) in self.unsorted_cells.iter_mut().zip(slots) {
            *cell = layout.cell(layout.locate(head(&discs[slot as usize])));
            starts[*cell as usize] += 1;
        }
        let mut end = 0;
        for start in &mut *starts {
            end += *start;
            *start = end;
        }
        for (&slot, &cell) in slots.iter().zip(&self.unsorted_cells).rev() {
            starts[cell as usize] -= 1;
            let at = starts[cell as usize] as usize;
            (sorted[at], cells[at]) = (slot, cell);
        }
    }

    /// Lets a run of cells cross the wrap, and a load of eight cross the end.
    fn repeat_first_row(&mut self) {
        let (len, cells) = (self.cells.len(), self.layout.columns as usize + 3);
        for cell in 0..cells {
            self.starts.push(self.starts[cell] + len as u32);
        }
        self.slots.extend_from_within(..self.starts[cells - 1] as usize);
        self.slots.resize(self.slots.len().next_multiple_of(LANES) + LANES, 0);
    }

    /// Finds the new pairs among the discs themselves.
    #[simd]
    pub(super) fn pair_up<S: Simd>(&mut self, simd: S, finds: &mut Finds<'_>) {
        for first in (0..self.cells.len()).step_by(BLOCK) {
            let block = first..self.cells.len().min(first + BLOCK);
            let [_, below] = self.runs_ahead(block.end - 1, 0);
            let slots = &self.slots[first..below.end.next_multiple_of(LANES) + LANES];
            if outgrows_cache(self.cells.len()) {
                self.fetch(block.clone(), finds);
            }
            self.now.fill(
                slots,
                #[inline(always)]
                |slots| {
                    let [x, y, radius, _] = gather(simd, finds.now.discs, slots);
                    [x, y, radius]
                },
            );
            self.before.fill(
                slots,
                #[inline(always)]
                |slots| {
                    let [x, y, radius, margin] = gather(simd, finds.before.discs, slots);
                    [x, y, margin.simd_eq(0.0).select(radius, splat(simd, f32::NAN))]
                },
            );
            self.pair_up_block(simd, block, slots, finds);
        }
    }

    fn fetch(&self, block: Range<usize>, finds: &Finds<'_>) {
        // A large world's slots are in nearly the order of its cells.
        fetch(&finds.now.discs[block.clone()]);
        fetch(&finds.before.discs[block.clone()]);
        let last_cell = self.cells[block.end - 1] + self.layout.columns;
        fetch(&self.starts[self.cells[block.start] as usize..last_cell as usize]);
        fetch(&self.cells[block]);
    }

    /// `slots` are those of the block, and of the discs after it that it may overlap.
    #[inline(always)]
    fn pair_up_block<S: Simd>(&self, simd: S, block: Range<usize>, slots: &[Slot], finds: &mut Finds<'_>) {
        let (now, before) = (self.now.columns(slots.len()), self.before.columns(slots.len()));
        for base in (0..block.len()).step_by(SIEVE) {
            let mut sifted = self.sift(simd, now, base..block.len().min(base + SIEVE), block.start);
            while sifted != 0 {
                let disc = base + sifted.trailing_zeros() as usize;
                sifted &= sifted - 1;
                let (is, was) = (one(simd, now, disc), one(simd, before, disc));
                for Range { start: mut first, end } in self.runs_ahead(disc, block.start) {
                    // An empty run is tested too: a branch to skip it would often be mispredicted.
                    loop {
                        let overlap = discs_overlap(is, eight(simd, now, first));
                        let is_new = overlap & !discs_overlap(was, eight(simd, before, first));
                        for lane in each_lane(bits(is_new) & first_lanes(end - first)) {
                            finds.consider(slots[disc], slots[first + lane]);
                        }
                        first += LANES;
                        if first >= end {
                            break;
                        }
                    }
                }
            }
        }
    }

    /// A bit for each of `discs` that may overlap one ahead of it. That is a toss of a coin, so it is
    /// found with no branch.
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, now: [&[f32]; 3], discs: Range<usize>, origin: usize) -> u64 {
        let mut sifted = 0;
        for disc in discs.rev() {
            let (is, [beside, below]) = (one(simd, now, disc), self.runs_ahead(disc, origin));
            let overlap = discs_overlap(is, eight(simd, now, beside.start))
                | discs_overlap(is, eight(simd, now, below.start));
            let is_crowded = (beside.end - beside.start) | (below.end - below.start) >= LANES;
            sifted = sifted << 1 | u64::from(overlap.any_true() | is_crowded);
        }
        sifted
    }

    /// The discs after `disc` up to the end of the next cell, and those in the three cells below. All are
    /// counted from `origin`.
    #[inline(always)]
    fn runs_ahead(&self, disc: usize, origin: usize) -> [Range<usize>; 2] {
        let cell = self.cells[origin + disc];
        let (cell, below) = (cell as usize, (cell + self.layout.columns) as usize);
        let start = |cell: usize| self.starts[cell] as usize - origin;
        [disc + 1..start(cell + 2), start(below - 1)..start(below + 2)]
    }

    /// Finds the new pairs of a bound which is too large for the grid.
    #[simd]
    pub(super) fn look_up<S: Simd>(&self, simd: S, slot: Slot, finds: &mut Finds<'_>) {
        let bound = finds.now.rounded(slot);
        for run in self.runs_under(&bound) {
            for first in run.clone().step_by(LANES) {
                let others = self.slots[first..].first_chunk().expect("the slots run on past the last disc");
                let discs = gather(simd, finds.now.discs, others);
                for lane in each_lane(touches(simd, &bound, discs) & first_lanes(run.end - first)) {
                    finds.consider(slot, others[lane]);
                }
            }
        }
    }

    /// Runs that hold every disc which may overlap `bound`, and no disc twice.
    fn runs_under(&self, bound: &RoundedBox) -> impl Iterator<Item = Range<usize>> {
        let layout = self.layout;
        let reach = (bound.half + bound.radius + layout.max_radius) * 1.001;
        let corner = |point: Vec2| point.clamp(layout.min, layout.max);
        let (low, high) = (corner(bound.center - reach), corner(bound.center + reach));
        let ([left, top], [right, bottom]) = (layout.locate(low), layout.locate(high));
        let [width, height] = layout.span(low, high).map(|cells| cells + 2.0);
        let laps = width > f64::from(layout.columns) || height > f64::from(layout.count / layout.columns);
        let is_clear = (bound.center - corner(bound.center)).abs().cmpgt(reach).any();
        let rows = if laps { 1 } else { bottom.wrapping_sub(top) + 1 };
        (0..if is_clear { 0 } else { rows }).map(move |row| {
            if laps {
                return 0..self.cells.len();
            }
            let first = layout.cell([left, top.wrapping_add(row)]) as usize;
            self.starts[first] as usize..self.starts[first + right.wrapping_sub(left) as usize + 1] as usize
        })
    }
}
