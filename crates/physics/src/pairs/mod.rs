//! The broad phase: which bodies may touch during this step.
//!
//! Each body has a bound, a little larger than itself and stretched along its path, which is
//! replaced only when the body is about to leave it. **Two bodies are a pair exactly when their
//! bounds overlap.** So a pair is new if the new bounds overlap and the old ones did not, and no
//! record of the existing pairs need be consulted.

mod bound;
mod cells;
mod search;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use self::bound::discs_overlap;
pub(crate) use self::bound::{Bounds, NO_BOUND};
use self::search::Search;
use crate::graph::Pair;
use crate::lanes::{Record, Vectors, bits, each_lane, gather};
use crate::sensor::Watch;
use crate::store::{Bodies, Role, Scratch, Slot};
use crate::{Vec2, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// By slot: `[x, y, radius, margin]`, a disc around the bound. A circle's bound is the disc, and
    /// its margin is 0. Any other's is the shape at the disc's centre, grown by the margin.
    pub(crate) bounds: Vec<Record>,
    /// The bounds as they were before this update.
    pub(crate) before: Scratch<Vec<Record>>,
    pub(crate) search: Scratch<Search>,
    /// Many bounds were replaced in the latest step.
    pub(crate) is_busy: bool,
}

impl World {
    /// Renews the bounds, and the pairs that are outside the graph. New pairs wait for
    /// [`Self::renew_region`]. Returns the speed of the fastest body.
    #[simd]
    pub(crate) fn find_pairs<S: Simd>(&mut self, simd: S, gravity: Vec2) -> f32 {
        let top_speed = self.broad.refit(simd, &self.bodies, &self.config, gravity);
        let BroadPhase { bounds, before, search, .. } = &mut self.broad;
        if search.moved.len() > 0 {
            search.run(simd, Bounds::new(bounds, &self.bodies), Bounds::new(before, &self.bodies));
            self.drop_idle_pairs();
            self.enqueue_new_pairs();
        }
        top_speed
    }

    /// Drops a region's pairs whose bounds have parted, and admits its new ones.
    #[simd]
    pub(crate) fn renew_region<S: Simd>(&mut self, simd: S, region: usize) {
        let Self { bodies, broad, graph, events, .. } = self;
        if broad.search.moved.len() == 0 {
            return;
        }
        let bounds = Bounds::new(&broad.bounds, bodies);
        graph.extract(
            region,
            #[inline(always)]
            |batch| {
                let (a, b) = (gather(simd, bounds.discs, &batch.a), gather(simd, bounds.discs, &batch.b));
                let mut apart = !bits(discs_overlap((Vectors::head(a), a[2]), (Vectors::head(b), b[2])));
                for lane in each_lane(bits((a[3] + b[3]).simd_gt(0.0)) & !apart) {
                    apart |= u8::from(broad.has_parted(bodies, batch.slots(lane))) << lane;
                }
                apart
            },
            |pair| pair.part(bodies, events),
        );
        graph.admit(region, bodies);
    }

    /// Drops the sleepers' pairs, and the sensors', whose bounds have parted.
    fn drop_idle_pairs(&mut self) {
        let Self { bodies, broad, sleep, watches, events, .. } = self;
        for pair in sleep.pairs.extract_if(.., |pair| broad.has_parted(bodies, [pair.a, pair.b])) {
            pair.part(bodies, events);
        }
        for mut watch in watches.extract_if(.., |watch| broad.has_parted(bodies, [watch.sensor, watch.body]))
        {
            watch.leave(bodies, events);
        }
    }

    fn enqueue_new_pairs(&mut self) {
        let Self { bodies, broad, graph, sleep, watches, .. } = self;
        for &[a, b] in &broad.search.found {
            match (bodies.role(a), bodies.role(b)) {
                (Role::Sensor, Role::Free) => watches.push(Watch::new(a, b)),
                (Role::Free, Role::Sensor) => watches.push(Watch::new(b, a)),
                (Role::Free, _) | (_, Role::Free) => {
                    graph.enqueue(Pair::new(a, b, bodies), bodies);
                    for slot in [a, b] {
                        if sleep.is_asleep(slot) {
                            sleep.disturb(slot);
                        }
                    }
                }
                _ => {}
            }
        }
        for pair in sleep.wake(bodies) {
            graph.enqueue(pair, bodies);
        }
    }
}

impl BroadPhase {
    #[inline(always)]
    fn has_parted(&self, bodies: &Bodies, [a, b]: [Slot; 2]) -> bool {
        let has_moved = |slot| self.search.moved.contains(slot);
        (has_moved(a) || has_moved(b)) && !Bounds::new(&self.bounds, bodies).overlap(a, b)
    }
}
