//! The order of work that keeps a large world in the cache.
//!
//! A step is a series of stages, each a pass over the bodies and then one over the pairs. Done one
//! after another, each would fetch the whole world from memory. But a pair reaches only a few regions
//! beyond its own, so each stage can follow just that far behind the one before, and all of them
//! cross the world together. They take turns to advance by a stride of several regions, so that most
//! of what a stage needs has only just been used.

use std::ops::Range;

use crate::graph::Graph;

/// The regions in a stride, which should fit in a core's own cache together.
const STRIDE: usize = 6;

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
    stages: usize,
}

impl Wave {
    pub(super) fn new(graph: &Graph, slots: usize, stages: usize) -> Self {
        let region_slots = graph.region_slots();
        Self { slots, region_slots, regions: slots.div_ceil(region_slots), reach: graph.reach, stages }
    }

    /// The most regions whose pairs are between the first stage and the last at one time.
    pub(super) fn depth(&self) -> usize {
        ((self.stages - 1) * self.reach + STRIDE).min(self.regions)
    }

    /// The regions whose pairs may share a body with those of `region`.
    pub(super) fn around(&self, region: usize) -> Range<usize> {
        region.saturating_sub(self.reach)..self.regions.min(region + self.reach + 1)
    }

    /// Calls `work` with each stage and part. A part follows all that the stage before did to its bodies.
    #[inline(always)]
    pub(super) fn run(self, mut work: impl FnMut(usize, Part)) {
        for front in (0..self.regions + self.stages * self.reach).step_by(STRIDE) {
            for stage in 0..self.stages {
                let [start, end] = [front, front + STRIDE].map(|at| at.saturating_sub(stage * self.reach));
                for region in start..end.min(self.regions + self.reach) {
                    if region < self.regions {
                        let first = region * self.region_slots;
                        work(stage, Part::Bodies(first..self.slots.min(first + self.region_slots)));
                    }
                    if let Some(region) = region.checked_sub(self.reach) {
                        work(stage, Part::Pairs(region));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(wave: Wave) {
        // By region, how many stages have been done.
        let (mut bodies, mut pairs) = (vec![0; wave.regions], vec![0; wave.regions]);
        wave.run(|stage, part| match part {
            Part::Bodies(slots) => {
                let region = slots.start;
                let naming_it = region.saturating_sub(wave.reach)..=region;
                assert!(bodies[region] == stage && pairs[naming_it].iter().all(|&done| done == stage));
                bodies[region] += 1;
            }
            Part::Pairs(region) => {
                let named = region..wave.around(region).end;
                assert!(pairs[region] == stage && bodies[named].iter().all(|&done| done == stage + 1));
                let same_sheet = region.checked_sub(wave.depth());
                assert!(same_sheet.is_none_or(|earlier| pairs[earlier] == wave.stages));
                pairs[region] += 1;
            }
        });
        assert!(bodies.iter().chain(&pairs).all(|&done| done == wave.stages));
    }

    #[test]
    fn each_part_comes_once_between_the_stages_of_its_neighbours() {
        for regions in 0..60 {
            for reach in 0..8 {
                for stages in [1, 6, 12] {
                    check(Wave { slots: regions, region_slots: 1, regions, reach, stages });
                }
            }
        }
    }
}
