//! A soft-step contact solver for bodies whose normals pass through their centres.
//!
//! Each contact is a plane that is fixed for the step. Impacts are resolved first, one by one and
//! exactly. Then each substep pushes overlapping bodies apart through a soft constraint, moves them,
//! and relaxes: it takes back the speed that the push added, and applies friction.

mod contact;
mod guard;
mod impact;
mod motion;
mod wave;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use self::contact::Softness;
use self::wave::{Part, Wave};
use crate::effect::Forces;
use crate::lanes::{AlignedRecords, Record, tail};
use crate::store::{Slot, refill};
use crate::{Vec2, World};

/// The bodies during a step, by slot. Each pass reads one record a body, and no more.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    /// `[vx, vy, dx, dy]`: the velocity, and the shift since the step began. For pushing.
    shifting: AlignedRecords,
    /// `[vx, vy, rim speed, pull]`, as in the store. For relaxing. One holds the latest substep and
    /// the other the one before, by turns. The step begins in the first.
    rolling: [AlignedRecords; 2],
    impacts: Vec<impact::Candidate>,
    /// By region: whether it may have impacts to resolve.
    unsettled: Vec<bool>,
    paths: Vec<Record>,
}

impl Solver {
    #[inline]
    fn shift(&self, slot: Slot) -> Vec2 {
        tail(&self.shifting[slot as usize])
    }
}

/// A pass over the bodies, and then one over the pairs.
#[derive(Clone, Copy)]
enum Stage {
    /// Measures the contacts, and resolves their impacts.
    Begin,
    /// Resolves the impacts that a later region has caused.
    Rebound,
    /// Makes up a substep before the first.
    Rewind,
    /// The first half of this substep, counted from 1.
    Push(usize),
    /// Its second half.
    Relax(usize),
}

impl Stage {
    const OPENING: [Self; 4] = [Self::Begin, Self::Rebound, Self::Rebound, Self::Rewind];

    #[inline(always)]
    fn nth(index: usize) -> Self {
        match index.checked_sub(Self::OPENING.len()) {
            None => Self::OPENING[index],
            Some(half) if half % 2 == 0 => Self::Push(half / 2 + 1),
            Some(half) => Self::Relax(half / 2 + 1),
        }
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

    #[simd]
    fn run_stages<S: Simd>(&mut self, simd: S, forces: &Forces, top_speed: f32) {
        let Self { solver, graph, bodies, config, events, .. } = self;
        let solver = &mut **solver;
        let (substeps, seconds) = (config.substeps as usize, config.step_seconds / config.substeps as f32);
        let (softness, step) = (Softness::new(config, seconds), impact::Step::new(config, forces.gravity));
        let wave = Wave::new(graph, bodies.slots());
        solver.rolling.iter_mut().chain([&mut solver.shifting]).for_each(|list| list.resize(bodies.slots()));
        refill(&mut solver.unsettled, graph.regions.len(), 2.0 * top_speed > config.bounce_speed);

        wave.run(
            Stage::OPENING.len() + 2 * substeps,
            #[inline(always)]
            |stage, part| {
                let (stage, Solver { shifting, rolling, .. }) = (Stage::nth(stage), &mut *solver);
                match part {
                    Part::Bodies(slots) => {
                        let shifting = &mut shifting[slots.clone()];
                        let [even, odd] = rolling;
                        let mut rolling = [&mut even[slots.clone()], &mut odd[slots.clone()]];
                        match stage {
                            Stage::Begin => {
                                motion::begin(simd, &bodies.velocities[slots], shifting, rolling[0])
                            }
                            Stage::Rebound => {}
                            Stage::Rewind => {
                                motion::undo_forces(simd, rolling, &bodies.traits[slots], forces, config)
                            }
                            Stage::Push(substep) => {
                                rolling.swap(0, substep % 2);
                                motion::warm_start(simd, rolling, shifting);
                            }
                            Stage::Relax(substep) => {
                                motion::integrate(simd, shifting, rolling[substep % 2], seconds)
                            }
                        }
                    }
                    Part::Pairs(index) => {
                        let region = &mut graph.regions[index];
                        match stage {
                            Stage::Begin | Stage::Rebound => {
                                if let Stage::Begin = stage {
                                    contact::measure(simd, region, bodies);
                                }
                                if solver.unsettled[index]
                                    && solver.resolve_impacts(simd, region, bodies, &step, events)
                                {
                                    solver.unsettled[wave.around(index)].fill(true);
                                }
                                solver.unsettled[index] = false;
                            }
                            Stage::Rewind => contact::undo_impulses(simd, region, &mut rolling[1]),
                            Stage::Push(_) => contact::push(simd, region, shifting, &softness),
                            Stage::Relax(substep) => {
                                contact::relax(simd, region, &mut rolling[substep % 2], seconds);
                                if substep == substeps {
                                    contact::report(simd, region, bodies, shifting, config, events);
                                }
                            }
                        }
                    }
                }
            },
        );
    }
}
