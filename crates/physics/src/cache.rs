//! Fetches a part of a large world from memory, just before a pass that hops about in it.
//!
//! Memory streams in many times faster than it answers scattered reads. Nothing here changes a result.

use std::hint::black_box;
use std::ops::Range;

use crate::World;

const LINE_BYTES: usize = 64;
/// A world of up to this many slots is mostly still in a cache when its next step begins.
const CACHED_SLOTS: usize = if cfg!(test) { 64 } else { 16_384 };

pub(crate) fn outgrows_cache(slots: usize) -> bool {
    slots > CACHED_SLOTS
}

/// Reads each cache line of `list`. Prefetch instructions gain far less, and are not portable.
#[inline]
pub(crate) fn fetch<T: Copy>(list: &[T]) {
    for item in list.iter().step_by((LINE_BYTES / size_of::<T>()).max(1)) {
        black_box(*item);
    }
}

impl World {
    /// Fetches what the pairs of these bodies will read.
    pub(crate) fn fetch_bodies(&self, slots: Range<usize>) {
        let Self { bodies, broad, graph, .. } = self;
        fetch(&bodies.places[slots.clone()]);
        fetch(&bodies.makes[slots.clone()]);
        if broad.search.moved.len() > 0 {
            fetch(&broad.bounds[slots.clone()]);
        }
        // Only pairs that come, go or have events need these.
        if broad.is_busy {
            fetch(&bodies.ids[slots.clone()]);
            fetch(&graph.taken[slots]);
        }
    }

    pub(crate) fn fetch_pairs(&self, region: usize) {
        for batch in self.graph.regions[region].batches() {
            // One word from each of its two lines.
            black_box((batch.a[0], batch.push[0]));
        }
    }
}
