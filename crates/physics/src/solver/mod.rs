//! A soft-step contact solver for bodies whose normals pass through their centres.
//!
//! Each contact is a plane that is fixed for the step. Impacts are resolved first, one by one and
//! exactly. Then each substep pushes overlapping bodies apart through a soft constraint, moves them,
//! and relaxes: it takes back the speed that the push added, and applies friction.

mod contact;
mod guard;
mod impact;
mod motion;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use self::contact::Softness;
use crate::effect::Forces;
use crate::lanes::{AlignedRecords, Record, bits, each_lane, load, tail};
use crate::store::Slot;
use crate::{Event, Vec2, World};

/// The bodies during a step, by slot. Each pass reads one record a body, and no more.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    /// `[vx, vy, dx, dy]`: the velocity, and the shift since the step began. For pushing.
    shifting: AlignedRecords,
    /// `[vx, vy, rim speed, pull]`, as in the store. For relaxing.
    rolling: AlignedRecords,
    /// `rolling` as it was a substep ago.
    previous: AlignedRecords,
    impacts: Vec<impact::Candidate>,
    paths: Vec<Record>,
}

impl Solver {
    #[inline]
    fn shift(&self, slot: Slot) -> Vec2 {
        tail(&self.shifting[slot as usize])
    }
}

impl World {
    #[simd]
    pub(crate) fn solve<S: Simd>(&mut self, simd: S, forces: &Forces, top_speed: f32) {
        let substep = self.config.step_seconds / self.config.substeps as f32;
        let softness = Softness::new(&self.config, substep);

        self.solver.begin(simd, &self.bodies);
        contact::measure(simd, &mut self.graph, &self.bodies);
        if 2.0 * top_speed > self.config.bounce_speed {
            self.resolve_impacts(simd, forces.gravity);
        }

        let Self { solver, graph, bodies, config, .. } = self;
        solver.undo_forces(simd, bodies, forces, config);
        contact::undo_impulses(simd, graph, &mut solver.previous);
        for _ in 0..config.substeps {
            solver.warm_start(simd);
            contact::push(simd, graph, &mut solver.shifting, &softness);
            solver.integrate(simd, substep);
            contact::relax(simd, graph, &mut solver.rolling, substep);
        }

        if self.config.continuous {
            self.guard(simd);
        }
        self.report(simd);
        self.solver.finish(simd, &mut self.bodies, &self.config);
    }

    /// Reports the contacts and sensors that have changed, other than by an impact.
    #[simd]
    fn report<S: Simd>(&mut self, simd: S) {
        let Self { solver, graph, bodies, config, watches, events, .. } = self;
        for batch in graph.batches_mut() {
            let is_close = load(simd, &batch.gap).simd_lt(config.touch_distance);
            let touching =
                bits(is_close | load(simd, &batch.push).simd_gt(0.0)) & batch.used() | batch.struck;
            for lane in each_lane((touching ^ batch.touching) & !batch.struck) {
                let (a, b, normal) = (batch.a[lane], batch.b[lane], batch.normal(lane));
                events.push(if touching >> lane & 1 == 1 {
                    let speed = (bodies.velocity(a) - bodies.velocity(b)).dot(normal);
                    Event::hit(bodies, [a, b], [solver.shift(a), solver.shift(b)], normal, speed.max(0.0))
                } else {
                    Event::parted(bodies, a, b)
                });
            }
            batch.touching = touching;
        }
        for watch in watches {
            watch.update(bodies, solver.shift(watch.body) - solver.shift(watch.sensor), events);
        }
    }
}
