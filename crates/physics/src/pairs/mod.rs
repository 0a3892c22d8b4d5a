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

pub(crate) use self::bound::{Bounds, Fitting, NO_BOUND};
pub(crate) use self::search::Search;
use crate::graph::{Batch, Pair};
use crate::lanes::{Record, Vectors, bits, each_lane, gather};
use crate::sensor::Watch;
use crate::store::{Scratch, Slot};
use crate::{Event, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// By slot: `[x, y, radius, margin]`, a disc that reaches `margin` beyond the body's outer radius.
    pub(crate) bounds: Vec<Record>,
    /// The bounds as they were before this update.
    before: Scratch<Vec<Record>>,
    pub(crate) search: Scratch<Search>,
}

impl World {
    /// Brings the pairs up to date, and returns the speed of the fastest body.
    #[simd]
    pub(crate) fn update_pairs<S: Simd>(&mut self, simd: S, fitting: &Fitting) -> f32 {
        let BroadPhase { bounds, before, search } = &mut self.broad;
        bounds.resize(self.bodies.slots(), NO_BOUND);
        let top_speed = fitting.find_misfits(simd, &self.bodies, bounds, &mut search.moved);
        if search.moved.is_empty() && self.bodies.removed.is_empty() {
            return top_speed;
        }

        bounds.clone_into(before);
        for &slot in &search.moved {
            bounds[slot as usize] = fitting.bound(&self.bodies, slot);
        }
        for &slot in &self.bodies.removed {
            bounds[slot as usize] = NO_BOUND;
        }
        search.run(simd, Bounds::new(bounds, &self.bodies));
        self.drop_old_pairs(simd);
        self.add_new_pairs();
        self.bodies.recycle();
        top_speed
    }

    #[simd]
    fn drop_old_pairs<S: Simd>(&mut self, simd: S) {
        let Self { bodies, broad, graph, sleep, watches, events, .. } = self;
        let bounds = Bounds::new(&broad.bounds, bodies);
        let has_moved = |slot: Slot| broad.search.has_moved[slot as usize];
        let mut part = |pair: Pair| {
            if pair.touching {
                events.push(Event::parted(bodies, pair.a, pair.b));
            }
        };
        graph.extract(
            #[inline(always)]
            |batch| {
                let mut apart = !discs_overlap(simd, &broad.bounds, batch);
                for lane in each_lane(batch.angular & !apart) {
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

    fn add_new_pairs(&mut self) {
        let Self { bodies, broad, graph, sleep, watches, .. } = self;
        let (now, before) = (Bounds::new(&broad.bounds, bodies), Bounds::new(&broad.before, bodies));
        for &[a, b] in &broad.search.found {
            if before.overlap(a, b) || !now.overlap(a, b) {
                continue;
            }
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

#[inline(always)]
fn discs_overlap<S: Simd>(simd: S, bounds: &[Record], batch: &Batch) -> u8 {
    let (a, b) = (gather(simd, bounds, &batch.a), gather(simd, bounds, &batch.b));
    let reach = a[2] + b[2];
    bits((Vectors::head(b) - Vectors::head(a)).length_squared().simd_lt(reach * reach))
}
