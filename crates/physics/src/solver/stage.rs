//! The stages of a step, and what each does to a region.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::contact::{self, Softness};
use super::sheet::Sheet;
use super::wave::{Part, Wave};
use super::{Solver, impact, motion};
use crate::World;
use crate::cache::outgrows_cache;
use crate::effect::Forces;
use crate::store::refill;

/// A pass over the bodies, and then one over the pairs.
#[derive(Clone, Copy)]
enum Stage {
    /// Renews the pairs, measures their contacts, and resolves their impacts.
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

/// What holds for the whole of a step.
struct Plan<'a> {
    wave: Wave,
    forces: &'a Forces,
    step: impact::Step,
    softness: Softness,
    substep_seconds: f32,
}

impl World {
    #[simd]
    pub(super) fn run_stages<S: Simd>(&mut self, simd: S, forces: &Forces, top_speed: f32) {
        let Self { solver, graph, bodies, config, .. } = self;
        let solver = &mut **solver;
        let substep_seconds = config.step_seconds / config.substeps as f32;
        let wave = Wave::new(graph, bodies.slots(), Stage::OPENING.len() + 2 * config.substeps as usize);
        let (step, softness) =
            (impact::Step::new(config, forces.gravity), Softness::new(config, substep_seconds));
        let plan = Plan { wave, forces, step, softness, substep_seconds };
        solver.rolling.iter_mut().chain([&mut solver.shifting]).for_each(|list| list.resize(bodies.slots()));
        refill(&mut solver.unsettled, graph.regions.len(), 2.0 * top_speed > config.bounce_speed);

        let mut sheets = std::mem::take(&mut solver.sheets);
        sheets.resize_with(sheets.len().max(wave.depth()), Sheet::default);
        wave.run(
            #[inline(always)]
            |stage, part| match part {
                Part::Bodies(slots) => self.pass_over_bodies(simd, Stage::nth(stage), slots, &plan),
                Part::Pairs(region) => {
                    let sheet = &mut sheets[region % wave.depth()];
                    self.pass_over_pairs(simd, Stage::nth(stage), region, sheet, &plan);
                }
            },
        );
        self.solver.sheets = sheets;
    }

    #[inline(always)]
    fn pass_over_bodies<S: Simd>(&mut self, simd: S, stage: Stage, slots: Range<usize>, plan: &Plan<'_>) {
        if matches!(stage, Stage::Begin) && outgrows_cache(self.bodies.slots()) {
            self.fetch_bodies(slots.clone());
        }
        let Self { solver, bodies, config, .. } = self;
        let Solver { shifting, rolling: [even, odd], .. } = &mut **solver;
        let shifting = &mut shifting[slots.clone()];
        let mut rolling = [&mut even[slots.clone()], &mut odd[slots.clone()]];
        match stage {
            Stage::Begin => motion::begin(simd, &bodies.velocities[slots], shifting, rolling[0]),
            Stage::Rebound => {}
            Stage::Rewind => motion::undo_forces(simd, rolling, &bodies.traits[slots], plan.forces, config),
            Stage::Push(substep) => {
                rolling.swap(0, substep % 2);
                motion::warm_start(simd, rolling, shifting);
            }
            Stage::Relax(substep) => {
                motion::integrate(simd, shifting, rolling[substep % 2], plan.substep_seconds)
            }
        }
    }

    #[inline(always)]
    fn pass_over_pairs<S: Simd>(
        &mut self,
        simd: S,
        stage: Stage,
        region: usize,
        sheet: &mut Sheet,
        plan: &Plan<'_>,
    ) {
        let solver = &mut *self.solver;
        match stage {
            Stage::Begin => {
                self.open_region(simd, region, sheet);
                self.settle_region(simd, region, sheet, plan);
            }
            Stage::Rebound => self.settle_region(simd, region, sheet, plan),
            Stage::Rewind => contact::undo_impulses(simd, sheet, &mut solver.rolling[1]),
            Stage::Push(_) => contact::push(simd, sheet, &mut solver.shifting, &plan.softness),
            Stage::Relax(substep) => {
                contact::relax(simd, sheet, &mut solver.rolling[substep % 2], plan.substep_seconds);
                if substep == self.config.substeps as usize {
                    self.close_region(simd, region, sheet);
                }
            }
        }
    }

    #[inline(always)]
    fn open_region<S: Simd>(&mut self, simd: S, region: usize, sheet: &mut Sheet) {
        if outgrows_cache(self.bodies.slots()) {
            self.fetch_pairs(region);
        }
        self.renew_region(simd, region);
        sheet.fill(simd, &self.graph.regions[region], &self.bodies);
    }

    #[inline(always)]
    fn settle_region<S: Simd>(&mut self, simd: S, region: usize, sheet: &mut Sheet, plan: &Plan<'_>) {
        let Self { solver, bodies, events, .. } = self;
        if solver.unsettled[region] && solver.resolve_impacts(simd, sheet, bodies, &plan.step, events) {
            solver.unsettled[plan.wave.around(region)].fill(true);
        }
        solver.unsettled[region] = false;
    }

    #[inline(always)]
    fn close_region<S: Simd>(&mut self, simd: S, region: usize, sheet: &mut Sheet) {
        let Self { solver, graph, bodies, config, events, .. } = self;
        contact::report(simd, sheet, bodies, &solver.shifting, config, events);
        sheet.save(&mut graph.regions[region]);
        if config.continuous {
            solver.limit_overlaps(sheet, bodies);
        }
    }
}
