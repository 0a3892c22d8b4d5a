//! The continuous check. Contacts stop whatever they see coming, at any speed. This catches the
//! rest: a body pressed through a wall by a far heavier one, or knocked beyond its bound mid-step.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::Solver;
use crate::World;
use crate::lanes::{LANES, Vectors, bits, each_lane, head, length, read};
use crate::pairs::{Bounds, NO_BOUND};
use crate::store::{Bodies, Slot, Traits};

/// The part of a body's inner radius that never enters an obstacle.
const CORE: f32 = 0.5;

impl World {
    #[simd]
    pub(super) fn guard<S: Simd>(&mut self, simd: S) {
        self.limit_overlaps();
        self.find_strays(simd);
        if self.broad.search.moved.len() > 0 {
            self.stop_strays(simd);
        }
    }

    fn limit_overlaps(&mut self) {
        let Self { solver, graph, bodies, .. } = self;
        for batch in graph.batches() {
            for lane in each_lane(batch.anchored) {
                let (a, b, normal) = (batch.a[lane], batch.b[lane], batch.normal(lane));
                let deepest = batch.start_gap[lane].min((CORE - 1.0) * bodies.traits(b).shape.inner_radius());
                let excess =
                    deepest - batch.start_gap[lane] - (solver.shift(b) - solver.shift(a)).dot(normal);
                if excess > 0.0 {
                    let held_back = solver.shift(b) + normal * excess;
                    solver.set_shift(b, held_back);
                }
            }
        }
    }

    /// Lists the free bodies that end the step well outside their bounds.
    #[simd]
    fn find_strays<S: Simd>(&mut self, simd: S) {
        let Self { solver, bodies, broad, .. } = self;
        broad.search.moved.reset(bodies.slots());
        let groups = bodies.places.as_chunks().0.iter().zip(solver.shifting.as_chunks().0);
        for (group, ((places, shifting), bounds)) in groups.zip(broad.bounds.as_chunks().0).enumerate() {
            let (place, bound) = (read(simd, places), read(simd, bounds));
            let end = Vectors::head(place) + Vectors::tail(read(simd, shifting)) - Vectors::head(bound);
            let leeway = bound[2] - place[2];
            for lane in each_lane(bits(end.length_squared().simd_gt(leeway * leeway))) {
                let slot = (group * LANES + lane) as Slot;
                let (body, bound) = (bodies.traits(slot), &bounds[lane]);
                let beyond =
                    (bodies.position(slot) + solver.shift(slot)).distance(head(bound)) - leeway[lane];
                if body.is_free() && !body.sensor && beyond > (1.0 - CORE) * body.shape.inner_radius() {
                    broad.search.moved.set(slot, true);
                }
            }
        }
    }

    /// Ends each stray's move where its core meets an obstacle. It bounces in the next step.
    #[simd]
    fn stop_strays<S: Simd>(&mut self, simd: S) {
        let Self { solver, bodies, broad, .. } = self;
        let obstacles = bodies.traits.iter().zip(&broad.bounds);
        solver.paths.clear();
        solver.paths.extend(obstacles.map(|(body, bound)| if is_obstacle(body) { *bound } else { NO_BOUND }));
        solver.paths.clone_into(&mut broad.before);
        for slot in broad.search.moved.iter() {
            let half = solver.shift(slot) * 0.5;
            let (middle, margin) = (bodies.position(slot) + half, length(half));
            let radius = bodies.places[slot as usize][2] + margin;
            solver.paths[slot as usize] = [middle.x, middle.y, radius, margin];
            broad.before[slot as usize] = NO_BOUND;
        }
        broad.search.run(simd, Bounds::new(&solver.paths, bodies), Bounds::new(&broad.before, bodies));
        for &[a, b] in &broad.search.found {
            solver.stop_at(bodies, a, b);
            solver.stop_at(bodies, b, a);
        }
    }
}

impl Solver {
    fn stop_at(&mut self, bodies: &Bodies, stray: Slot, other: Slot) {
        let (body, obstacle) = (bodies.traits(stray), bodies.traits(other));
        // Of two free boxes, or a box and a circle, only the faster is held back.
        let is_faster = self.shift(stray).length_squared() > self.shift(other).length_squared();
        if !body.is_free() || !is_obstacle(obstacle) || obstacle.is_free() && !is_faster {
            return;
        }
        let (core, travel) = (CORE * body.shape.inner_radius(), self.shift(stray) - self.shift(other));
        let offset = bodies.position(stray) - bodies.position(other);
        if let Some(hit) = obstacle.shape.at(Vec2::ZERO).sweep(offset, core, travel) {
            self.set_shift(stray, self.shift(other) + travel * hit.time);
        }
    }

    fn set_shift(&mut self, slot: Slot, shift: Vec2) {
        let record = &mut self.shifting[slot as usize];
        [record[2], record[3]] = shift.into();
    }
}

/// Anything solid but a free circle.
fn is_obstacle(body: &Traits) -> bool {
    !(body.sensor || body.is_free() && body.shape.is_circle())
}
