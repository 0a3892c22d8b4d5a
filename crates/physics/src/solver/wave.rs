//! The order of work that keeps a large world in the cache.
//!
//! A step is a series of stages, each a pass over the bodies and then one over the pairs. Done one
//! after another, each would fetch the whole world from memory. But a pair reaches only a few regions
//! beyond its own, so each stage can follow just that far behind the one before, and all of them
//! cross the world together.

use std::ops::Range;

use crate::graph::Graph;

/// A region's share of a stage.
pub(super) enum Part {
    /// By slot.
    Bodies(Range<usize>),
    /// By region.
    Pairs(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Wave {
    slots: usize,
    region_slots: usize,
    regions: usize,
    reach: usize,
}

impl Wave {
    pub(super) fn new(graph: &Graph, slots: usize) -> Self {
        let region_slots = graph.region_slots();
        Self { slots, region_slots, regions: slots.div_ceil(region_slots), reach: graph.reach }
    }

    /// The regions whose pairs may share a body with those of `region`.
    pub(super) fn around(&self, region: usize) -> Range<usize> {
        region.saturating_sub(self.reach)..self.regions.min(region + self.reach + 1)
    }

    /// Calls `work` with each stage and part. A part follows all that the stage before did to its bodies.
    #[inline(always)]
    pub(super) fn run(self, stages: usize, mut work: impl FnMut(usize, Part)) {
        for front in 0..self.regions + stages * self.reach {
            for stage in 0..stages {
                let Some(region) = front.checked_sub(stage * self.reach) else { break };
                if region < self.regions {
                    let first = region * self.region_slots;
                    work(stage, Part::Bodies(first..self.slots.min(first + self.region_slots)));
                }
                if let Some(region) = region.checked_sub(self.reach).filter(|&region| region < self.regions) {
                    work(stage, Part::Pairs(region));
                }
            }
        }
    }
}
