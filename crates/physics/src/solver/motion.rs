//! The passes over bodies. Most take two whole records a vector, and so transpose nothing.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::Config;
use crate::effect::Forces;
use crate::lanes::{Column, Floats, Record, Vectors, head, load, read, splat, write};
use crate::store::{Bodies, Traits};

/// Slower speeds become 0 before they decay to subnormal numbers, which some CPUs crawl through.
const NEGLIGIBLE_SPEED: f32 = 1e-12;

#[simd]
pub(super) fn begin<S: Simd>(simd: S, stored: &[Record], shifting: &mut [Record], rolling: &mut [Record]) {
    for ((shifting, rolling), stored) in
        twos_mut(shifting).iter_mut().zip(twos_mut(rolling)).zip(twos(stored))
    {
        *rolling = *stored;
        *shifting = splice(load(simd, stored), splat(simd, 0.0)).into();
    }
}

/// Makes up a previous substep, from which [`warm_start`] will infer the forces.
#[simd]
pub(super) fn undo_forces<S: Simd>(
    simd: S,
    [rolling, previous]: [&mut [Record]; 2],
    traits: &[Traits],
    forces: &Forces,
    config: &Config,
) {
    let substeps = config.substeps as f32;
    let fall = forces.gravity * (config.step_seconds / substeps);
    let fall = load(simd, &[fall.x, fall.y, 0.0, 0.0, fall.x, fall.y, 0.0, 0.0]);
    for (previous, rolling) in twos_mut(previous).iter_mut().zip(twos(rolling)) {
        let (first, second) = (rolling[3], rolling[7]);
        let pull = load(simd, &[first, first, first, first, second, second, second, second]);
        *previous = (load(simd, rolling) - fall * pull).into();
    }

    if forces.drag > 0.0 {
        for (previous, body) in previous.iter_mut().zip(traits).filter(|(v, _)| v[3] > 0.0) {
            let blown = forces.blow(body.shape, body.mass, head(previous), config.step_seconds);
            [previous[0], previous[1]] = (head(previous) - blown / substeps).into();
        }
    }
}

/// Applies the forces and every contact's impulses again. Together they made the change in velocity
/// from `older` to `newer`, so repeating that change spares a pass over the contacts. The result goes
/// over `older`.
#[simd]
pub(super) fn warm_start<S: Simd>(simd: S, [older, newer]: [&mut [Record]; 2], shifting: &mut [Record]) {
    for ((older, newer), shifting) in twos_mut(older).iter_mut().zip(twos(newer)).zip(twos_mut(shifting)) {
        let now = load(simd, newer);
        let next = now + (now - load(simd, older));
        *older = next.into();
        *shifting = splice(next, load(simd, shifting)).into();
    }
}

#[simd]
pub(super) fn integrate<S: Simd>(simd: S, shifting: &mut [Record], rolling: &mut [Record], substep: f32) {
    for (shifting, rolling) in twos_mut(shifting).iter_mut().zip(twos_mut(rolling)) {
        let record = load(simd, shifting);
        let velocity_in_tail = splat(simd, 0.0).slide_within_blocks::<2>(record);
        *shifting = (record + velocity_in_tail * substep).into();
        *rolling = splice(record, load(simd, rolling)).into();
    }
}

/// Moves the bodies, and damps and limits their speeds.
#[simd]
pub(super) fn finish<S: Simd>(
    simd: S,
    bodies: &mut Bodies,
    shifting: &[Record],
    rolling: &[Record],
    config: &Config,
) {
    let (seconds, zero, one) = (config.step_seconds, splat(simd, 0.0), splat(simd, 1.0));
    let [kept, spin_kept] = [config.damping, config.spin_damping].map(|rate| 1.0 / (1.0 + rate * seconds));
    let max_speed = splat(simd, config.max_speed);
    let stored = bodies.places.as_chunks_mut().0.iter_mut().zip(bodies.velocities.as_chunks_mut().0);
    let solved = shifting.as_chunks().0.iter().zip(rolling.as_chunks().0);
    for ((places, velocities), (shifting, rolling)) in stored.zip(solved) {
        let (place, rolling) = (read(simd, places), read(simd, rolling));
        let [.., radius, angle] = place;
        let [.., rim_speed, pull] = rolling;
        let position = Vectors::head(place) + Vectors::tail(read(simd, shifting));
        let angle = angle + radius.simd_gt(zero).select(rim_speed * seconds / radius, zero);
        let turns = (angle * (1.0 / TAU) + ROUND) - ROUND;
        write(simd, places, unsigned_zeros([position.0, position.1, radius, angle - turns * TAU]));

        let (velocity, is_free) = (Vectors::head(rolling), pull.simd_gt(zero));
        let speed = velocity.length();
        let kept = speed.simd_gt(NEGLIGIBLE_SPEED).select(max_speed / speed.max(max_speed) * kept, zero);
        let velocity = velocity * is_free.select(kept, one);
        let spin_kept = rim_speed.abs().simd_gt(NEGLIGIBLE_SPEED).select(splat(simd, spin_kept), zero);
        let rim_speed = rim_speed * is_free.select(spin_kept, one);
        write(simd, velocities, unsigned_zeros([velocity.0, velocity.1, rim_speed, pull]));
    }
}

/// Adding and subtracting this rounds to a whole number, on targets with no instruction for it too.
const ROUND: f32 = (3u32 << 22) as f32;

/// Turns -0 into +0, and changes nothing else.
#[inline(always)]
fn unsigned_zeros<S: Simd>([a, b, c, d]: [Floats<S>; 4]) -> [Floats<S>; 4] {
    [a + 0.0, b + 0.0, c + 0.0, d + 0.0]
}

/// The first half of each record of `heads`, with the second half of each record of `tails`.
#[inline(always)]
fn splice<S: Simd>(heads: Floats<S>, tails: Floats<S>) -> Floats<S> {
    // A `select` would be compiled into a masked store, which is several times slower on AMD's CPUs.
    let swapped = tails.slide_within_blocks::<2>(heads);
    swapped.slide_within_blocks::<2>(swapped)
}

#[inline(always)]
fn twos(records: &[Record]) -> &[Column] {
    records.as_flattened().as_chunks().0
}

#[inline(always)]
fn twos_mut(records: &mut [Record]) -> &mut [Column] {
    records.as_flattened_mut().as_chunks_mut().0
}
