//! A soft-step contact solver for bodies whose normals pass through their centres.
//!
//! Each contact is a plane that is fixed for the step. Impacts are resolved first, one by one and
//! exactly. Then each substep pushes overlapping bodies apart through a soft constraint, moves them,
//! and relaxes: it takes back the speed that the push added, and applies friction.

mod contact;
mod guard;
mod impact;
mod motion;
mod sheet;
mod stage;
mod wave;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use self::sheet::Sheet;
use crate::effect::Forces;
use crate::lanes::{AlignedRecords, Record, tail};
use crate::store::Slot;
use crate::{Vec2, World};

/// The bodies during a step, by slot. Each pass reads one record a body, and no more.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    /// `[vx, vy, dx, dy]`: the velocity, and the shift since the step began. For pushing.
    shifting: AlignedRecords,
    /// `[vx, vy, rim speed, pull]`, as in the store. For relaxing. One holds the latest substep and
    /// the other the one before, by turns. The step begins in the first.
    rolling: [AlignedRecords; 2],
    /// One for each region that the wave is crossing.
    sheets: Vec<Sheet>,
    impacts: Vec<impact::Candidate>,
    /// By region: whether it may have impacts to resolve.
    unsettled: Vec<bool>,
    /// The obstacles and strays of the continuous check.
    suspects: Vec<Slot>,
    /// By slot, a bound on all of a suspect's move.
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
        self.run_stages(simd, forces, top_speed);
        if self.config.continuous {
            self.guard(simd);
        }
        let Self { solver, bodies, config, watches, events, .. } = self;
        for watch in watches {
            watch.update(bodies, solver.shift(watch.body) - solver.shift(watch.sensor), events);
        }
        let rolling = &solver.rolling[config.substeps as usize % 2];
        motion::finish(simd, bodies, &solver.shifting, rolling, config);
    }
}
