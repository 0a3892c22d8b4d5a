//! The continuous check. Contacts stop whatever they see coming, at any speed. This catches the
//! rest: a body pressed through a wall by a far heavier one, or knocked beyond its bound mid-step.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::Solver;
use super::sheet::Contacts;
use crate::World;
use crate::lanes::{LANES, Vectors, bits, each_lane, head, length, read};
use crate::pairs::{Bounds, NO_BOUND};
use crate::store::{Bodies, Role, Slot};

/// The part of a body's inner radius that never enters an obstacle.
const CORE: f32 = 0.5;

impl World {
    #[simd]
    pub(super) fn guard<S: Simd>(&mut self, simd: S) {
        self.find_strays(simd);
        if self.broad.search.moved.len() > 0 {
            self.stop_strays(simd);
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
                let beyond =
                    (bodies.position(slot) + solver.shift(slot)).distance(head(&bounds[lane])) - leeway[lane];
                if bodies.role(slot) == Role::Free
                    && beyond > (1.0 - CORE) * bodies.shape(slot).inner_radius()
                {
                    broad.search.moved.set(slot, true);
                }
            }
        }
    }

    /// Ends each stray's move where its core meets an obstacle. It bounces in the next step.
    #[simd]
    fn stop_strays<S: Simd>(&mut self, simd: S) {
        let Self { solver, bodies, broad, .. } = self;
        let Solver { suspects, paths, .. } = &mut **solver;
        suspects.clear();
        suspects.extend((0..bodies.slots() as Slot).filter(|&slot| is_obstacle(bodies, slot)));
        paths.resize(bodies.slots(), NO_BOUND);
        broad.before.resize(bodies.slots(), NO_BOUND);
        for at in suspects.iter().map(|&slot| slot as usize) {
            (paths[at], broad.before[at]) = (broad.bounds[at], broad.bounds[at]);
        }
        for slot in broad.search.moved.iter() {
            let half = solver.shift(slot) * 0.5;
            let (middle, margin) = (bodies.position(slot) + half, length(half));
            let radius = bodies.places[slot as usize][2] + margin;
            solver.paths[slot as usize] = [middle.x, middle.y, radius, margin];
            broad.before[slot as usize] = NO_BOUND;
            solver.suspects.extend((!is_obstacle(bodies, slot)).then_some(slot));
        }
        let (now, before) = (Bounds::new(&solver.paths, bodies), Bounds::new(&broad.before, bodies));
        broad.search.run_among(simd, solver.suspects.iter().copied(), now, before);
        for &[a, b] in &broad.search.found {
            solver.stop_at(bodies, a, b);
            solver.stop_at(bodies, b, a);
        }
    }
}

impl Solver {
    /// Holds back each body that would end the step too deep in an obstacle that it is paired with.
    pub(super) fn limit_overlaps(&mut self, sheet: &[Contacts], bodies: &Bodies) {
        for batch in sheet {
            for lane in each_lane(batch.anchored) {
                let ([a, b], normal) = (batch.pairs.slots(lane), batch.normal(lane));
                let deepest = batch.start_gap[lane].min((CORE - 1.0) * bodies.shape(b).inner_radius());
                let excess = deepest - batch.start_gap[lane] - (self.shift(b) - self.shift(a)).dot(normal);
                if excess > 0.0 {
                    self.set_shift(b, self.shift(b) + normal * excess);
                }
            }
        }
    }

    fn stop_at(&mut self, bodies: &Bodies, stray: Slot, other: Slot) {
        let (body, obstacle) = (bodies.traits(stray), bodies.traits(other));
        // Of two free boxes, or a box and a circle, only the faster is held back.
        let is_faster = self.shift(stray).length_squared() > self.shift(other).length_squared();
        if !body.is_free() || !is_obstacle(bodies, other) || obstacle.is_free() && !is_faster {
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
#[inline]
fn is_obstacle(bodies: &Bodies, slot: Slot) -> bool {
    match bodies.role(slot) {
        Role::Fixed | Role::Driven => true,
        Role::Free => bodies.angular.contains(slot),
        Role::Sensor => false,
    }
}
