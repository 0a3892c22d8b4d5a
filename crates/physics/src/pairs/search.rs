use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::bound::{Bounds, RoundedBox};
use super::cells::Cells;
use crate::lanes::{Floats, LANES, Vectors, bits, each_lane, greater, read, splat};
use crate::store::{Slot, refill};

/// Up to this many moved bounds are each compared with every bound. More are worth a grid.
const FEW_MOVED: usize = 32;
/// This many bounds are compared each with each.
const FEW_BOUNDS: usize = 16;
/// A bound of more than this many times the mean radius is left to a coarser grid.
const LARGE: f32 = 2.0;

/// Finds the bounds that may overlap a moved one.
#[derive(Debug, Default)]
pub(crate) struct Search {
    /// The question.
    pub(crate) moved: Vec<Slot>,
    /// The answer: each overlapping pair that has a moved bound, once, among some near misses.
    pub(crate) found: Vec<[Slot; 2]>,
    pub(super) has_moved: Vec<bool>,
    small: Vec<Slot>,
    large: Vec<Slot>,
    cells: Cells,
}

impl Search {
    #[simd]
    pub(crate) fn run<S: Simd>(&mut self, simd: S, bounds: Bounds<'_>) {
        self.found.clear();
        refill(&mut self.has_moved, bounds.discs.len(), false);
        for &slot in &self.moved {
            self.has_moved[slot as usize] = true;
        }
        if self.moved.len() <= FEW_MOVED { self.scan(simd, bounds) } else { self.sort(simd, bounds) }
    }

    #[simd]
    fn scan<S: Simd>(&mut self, simd: S, bounds: Bounds<'_>) {
        for (group, discs) in bounds.discs.as_chunks().0.iter().enumerate() {
            let discs = read(simd, discs);
            for &slot in &self.moved {
                for lane in each_lane(touches(simd, &bounds.rounded(slot), Vectors::head(discs), discs[2])) {
                    let other = (group * LANES + lane) as Slot;
                    if !self.has_moved[other as usize] || other > slot {
                        self.found.push([slot, other]);
                    }
                }
            }
        }
    }

    /// Puts the smaller bounds in a grid that suits them, looks up each larger one in it, and
    /// starts again with the larger ones. No mix of sizes crowds a cell.
    #[simd]
    fn sort<S: Simd>(&mut self, simd: S, bounds: Bounds<'_>) {
        let Self { found, has_moved, small, large, cells, .. } = self;
        let radius = |slot: &Slot| bounds.discs[*slot as usize][2];
        large.clear();
        large.extend((0..bounds.discs.len() as Slot).filter(|slot| radius(slot) > 0.0));
        while large.len() > FEW_BOUNDS {
            let limit = LARGE * large.iter().map(radius).sum::<f32>() / large.len() as f32;
            small.clear();
            small.extend(large.extract_if(.., |slot| radius(slot) <= limit));
            cells.fill(bounds.discs, small, has_moved);
            cells.pair_up(simd, found);
            for &slot in large.iter() {
                cells.look_up(simd, slot, &bounds.rounded(slot), has_moved[slot as usize], found);
            }
        }
        for (index, &a) in large.iter().enumerate() {
            let later =
                large[index + 1..].iter().filter(|&&b| has_moved[a as usize] || has_moved[b as usize]);
            found.extend(later.map(|&b| [a, b]));
        }
    }
}

/// Which of eight discs may overlap `bound`.
#[inline(always)]
pub(super) fn touches<S: Simd>(simd: S, bound: &RoundedBox, centers: Vectors<S>, radii: Floats<S>) -> u8 {
    /// Keeps rounding from hiding a pair that [`Bounds::overlap`] would accept.
    const GENEROUS: f32 = 1.001;
    let (offset, zero) = (centers - Vectors::splat(simd, bound.center), splat(simd, 0.0));
    let beyond = Vectors(offset.0.abs(), offset.1.abs()) - Vectors::splat(simd, bound.half * GENEROUS);
    let reach = (radii + bound.radius) * GENEROUS;
    bits(Vectors(greater(beyond.0, zero), greater(beyond.1, zero)).length_squared().simd_lt(reach * reach))
}
