use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::bound::{Bounds, RoundedBox};
use super::cells::Cells;
use crate::lanes::{Floats, LANES, Record, Vectors, bits, each_lane, read};
use crate::store::{Slot, SlotSet};

/// Up to this many moved bounds are each compared with every bound. More are worth a grid.
pub(super) const FEW_MOVED: usize = 32;
/// This many bounds are compared each with each.
const FEW_BOUNDS: usize = 16;
/// A bound of more than this many times the mean radius is left to a coarser grid.
const LARGE: f32 = 2.0;
/// The mean is taken over this many bounds.
const SAMPLE: usize = 256;

/// Finds the bounds that have come to overlap.
#[derive(Debug, Default)]
pub(crate) struct Search {
    /// The bounds that have changed.
    pub(crate) moved: SlotSet,
    /// The answer, each pair once.
    pub(crate) found: Vec<[Slot; 2]>,
    small: Vec<Slot>,
    large: Vec<Slot>,
    cells: Cells,
}

/// The new pairs that a search has come upon so far.
pub(super) struct Finds<'a> {
    pub(super) now: Bounds<'a>,
    pub(super) before: Bounds<'a>,
    pairs: Vec<[Slot; 2]>,
}

impl Finds<'_> {
    #[inline(always)]
    pub(super) fn consider(&mut self, a: Slot, b: Slot) {
        if !self.before.overlap(a, b) && self.now.overlap(a, b) {
            self.pairs.push([a, b]);
        }
    }
}

impl Search {
    /// Finds the pairs that overlap `now` and did not `before`.
    #[simd]
    pub(crate) fn run<S: Simd>(&mut self, simd: S, now: Bounds<'_>, before: Bounds<'_>) {
        if self.moved.len() <= FEW_MOVED {
            let mut finds = self.begin(now, before);
            self.scan(simd, &mut finds);
            self.found = finds.pairs;
        } else {
            self.run_among(simd, 0..now.discs.len() as Slot, now, before);
        }
    }

    /// The same among some of the slots. What the other slots' bounds hold does not matter.
    #[inline(always)]
    pub(crate) fn run_among<S: Simd>(
        &mut self,
        simd: S,
        slots: impl Iterator<Item = Slot>,
        now: Bounds<'_>,
        before: Bounds<'_>,
    ) {
        let mut finds = self.begin(now, before);
        self.large.clear();
        self.large.extend(slots);
        self.sort(simd, &mut finds);
        self.found = finds.pairs;
    }

    fn begin<'a>(&mut self, now: Bounds<'a>, before: Bounds<'a>) -> Finds<'a> {
        self.found.clear();
        Finds { now, before, pairs: std::mem::take(&mut self.found) }
    }

    #[simd]
    fn scan<S: Simd>(&self, simd: S, finds: &mut Finds<'_>) {
        for slot in self.moved.iter() {
            let bound = finds.now.rounded(slot);
            for (group, discs) in finds.now.discs.as_chunks().0.iter().enumerate() {
                for lane in each_lane(touches(simd, &bound, read(simd, discs))) {
                    let other = (group * LANES + lane) as Slot;
                    if other > slot || !self.moved.contains(other) {
                        finds.consider(slot, other);
                    }
                }
            }
        }
    }

    /// Puts the smaller bounds in a grid that suits them, looks up each larger one in it, and
    /// starts again with the larger ones. No mix of sizes crowds a cell.
    #[simd]
    fn sort<S: Simd>(&mut self, simd: S, finds: &mut Finds<'_>) {
        let Self { small, large, cells, .. } = self;
        let discs = finds.now.discs;
        while large.len() > FEW_BOUNDS {
            split_by_size(discs, small, large);
            if small.is_empty() {
                continue;
            }
            cells.fill(simd, discs, small);
            cells.pair_up(simd, finds);
            for &slot in large.iter() {
                cells.look_up(simd, slot, finds);
            }
        }
        for (index, &a) in large.iter().enumerate() {
            large[index + 1..].iter().for_each(|&b| finds.consider(a, b));
        }
    }
}

/// Moves the smaller bounds from `large` to `small`, and drops the empty slots. It moves or drops some.
fn split_by_size(discs: &[Record], small: &mut Vec<Slot>, large: &mut Vec<Slot>) {
    let radius = |slot: Slot| discs[slot as usize][2];
    let sample = large.iter().step_by(large.len().div_ceil(SAMPLE)).map(|&slot| radius(slot));
    let (sum, count) = sample
        .filter(|&radius| radius > 0.0)
        .fold((0.0, 0.0), |(sum, count), radius| (sum + radius, count + 1.0));
    let limit = if count > 0.0 { LARGE * sum / count } else { 0.0 };

    std::mem::swap(small, large);
    large.clear();
    let (slots, mut kept) = (&mut small[..], 0);
    for index in 0..slots.len() {
        let slot = slots[index];
        if radius(slot) <= limit {
            slots[kept] = slot;
            kept += 1;
        } else if radius(slot) > limit {
            large.push(slot);
        }
    }
    small.truncate(kept);
}

/// Which of eight discs may overlap `bound`.
#[inline(always)]
pub(super) fn touches<S: Simd>(simd: S, bound: &RoundedBox, discs: [Floats<S>; 4]) -> u8 {
    /// Keeps rounding from hiding a pair that [`Bounds::overlap`] would accept.
    const GENEROUS: f32 = 1.001;
    let offset = Vectors::head(discs) - Vectors::splat(simd, bound.center);
    let beyond = Vectors(offset.0.abs(), offset.1.abs()) - Vectors::splat(simd, bound.half * GENEROUS);
    let reach = (discs[2] + bound.radius) * GENEROUS;
    bits(Vectors(beyond.0.max(0.0), beyond.1.max(0.0)).length_squared().simd_lt(reach * reach))
}
