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
use crate::store::{Scratch, Slot};
use crate::{Event, Vec2, World};

/// The bodies of this many new pairs are fetched from memory together.
const FETCHED_PAIRS: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// By slot: `[x, y, radius, margin]`, a disc around the bound. A circle's bound is the disc, and
    /// its margin is 0. Any other's is the shape at the disc's centre, grown by the margin.
    pub(crate) bounds: Vec<Record>,
    /// The bounds as they were before this update.
    pub(crate) before: Scratch<Vec<Record>>,
    pub(crate) search: Scratch<Search>,
    is_busy: bool,
}

impl World {
    /// Brings the pairs up to date, and returns the speed of the fastest body.
    #[simd]
    pub(crate) fn update_pairs<S: Simd>(&mut self, simd: S, gravity: Vec2) -> f32 {
        let top_speed = self.broad.refit(simd, &self.bodies, &self.config, gravity);
        let BroadPhase { bounds, before, search, .. } = &mut self.broad;
        if search.moved.len() > 0 {
            search.run(simd, Bounds::new(bounds, &self.bodies), Bounds::new(before, &self.bodies));
            self.drop_old_pairs(simd);
            self.add_new_pairs();
        }
        self.bodies.recycle();
        top_speed
    }

    #[simd]
    fn drop_old_pairs<S: Simd>(&mut self, simd: S) {
        let Self { bodies, broad, graph, sleep, watches, events, .. } = self;
        let bounds = Bounds::new(&broad.bounds, bodies);
        let has_moved = |slot: Slot| broad.search.moved.contains(slot);
        let mut part = |pair: Pair| {
            if pair.touching {
                events.push(Event::parted(bodies, pair.a, pair.b));
            }
        };
        graph.extract(
            #[inline(always)]
            |batch| {
                let (a, b) = (gather(simd, &broad.bounds, &batch.a), gather(simd, &broad.bounds, &batch.b));
                let mut apart = !bits(discs_overlap((Vectors::head(a), a[2]), (Vectors::head(b), b[2])));
                for lane in each_lane(bits((a[3] + b[3]).simd_gt(0.0)) & !apart) {
                    let (a, b) = (batch.a[lane], batch.b[lane]);
                    apart |= u8::from((has_moved(a) || has_moved(b)) && !bounds.overlap(a, b)) << lane;
                }
                apart
            },
            &mut part,
        );
        let is_over =
            |pair: &mut Pair| (has_moved(pair.a) || has_moved(pair.b)) && !bounds.overlap(pair.a, pair.b);
        sleep.pairs.extract_if(.., is_over).for_each(part);
        for mut watch in watches.extract_if(.., |watch| !bounds.overlap(watch.sensor, watch.body)) {
            watch.leave(bodies, events);
        }
    }

    #[inline(never)]
    fn add_new_pairs(&mut self) {
        let Self { bodies, broad, graph, sleep, watches, .. } = self;
        let chunks = broad.search.found.chunks(FETCHED_PAIRS);
        for &[a, b] in
            chunks.inspect(|pairs| bodies.fetch_ahead(pairs.as_flattened().iter().copied())).flatten()
        {
            let (first, second) = (bodies.traits(a), bodies.traits(b));
            match (first.sensor, second.sensor) {
                (true, false) if second.is_free() => watches.push(Watch::new(a, b)),
                (false, true) if first.is_free() => watches.push(Watch::new(b, a)),
                (false, false) if first.is_free() || second.is_free() => {
                    graph.insert(Pair::new(a, b, bodies), bodies);
                    for slot in [a, b] {
                        if sleep.is_asleep(slot) {
                            sleep.disturb(slot);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
