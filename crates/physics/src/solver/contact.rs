//! The passes over contacts, eight at a time.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::sheet::Contacts;
use crate::lanes::{Floats, Record, Vectors, bits, each_lane, gather, load, max, min, scatter, splat, tail};
use crate::store::Bodies;
use crate::{Config, Event};

/// Far above critical, so that an overlap creeps out and does not spring out.
const DAMPING_RATIO: f32 = 10.0;
/// The stiffest contact, in cycles a substep.
const MAX_CYCLES: f32 = 0.25;

/// A contact as a damped spring, integrated implicitly over a substep.
///
/// For frequency ω, damping ratio ζ and substep h, the impulse comes out as that of a rigid contact
/// which opens at `rate` times the overlap, scaled by `firmness`:
/// rate = ω / (2ζ + hω), and firmness = k / (1 + k), where k = hω (2ζ + hω).
pub(super) struct Softness {
    rate: f32,
    firmness: f32,
    max_speed: f32,
    substeps_per_second: f32,
}

impl Softness {
    pub(super) fn new(config: &Config, h: f32) -> Self {
        let omega = TAU * config.contact_hertz.min(MAX_CYCLES / h);
        let damping = 2.0 * DAMPING_RATIO + h * omega;
        let k = h * omega * damping;
        Self {
            rate: omega / damping,
            firmness: k / (1.0 + k),
            max_speed: config.max_push_speed,
            substeps_per_second: 1.0 / h,
        }
    }
}

/// Takes a substep of the last step's impulses out of `rolling`, so that a warm start adds them.
#[simd]
pub(super) fn undo_impulses<S: Simd>(simd: S, sheet: &mut [Contacts], rolling: &mut [Record]) {
    for batch in sheet {
        let (a, b) = (gather(simd, rolling, &batch.pairs.a), gather(simd, rolling, &batch.pairs.b));
        apply(simd, batch, rolling, [a, b], -load(simd, &batch.pairs.push), -load(simd, &batch.pairs.rub));
    }
}

/// Stops bodies from closing by more than their gap, and eases overlapping ones apart.
#[simd]
pub(super) fn push<S: Simd>(simd: S, sheet: &mut [Contacts], shifting: &mut [Record], softness: &Softness) {
    let (zero, fastest) = (splat(simd, 0.0), splat(simd, -softness.max_speed));
    for batch in sheet {
        let (a, b) = (gather(simd, shifting, &batch.pairs.a), gather(simd, shifting, &batch.pairs.b));
        let normal = batch.normals(simd);
        let gap = load(simd, &batch.start_gap) + (Vectors::tail(b) - Vectors::tail(a)).dot(normal);
        let opening = (Vectors::head(b) - Vectors::head(a)).dot(normal);

        let old = load(simd, &batch.pairs.push);
        // A gap may be closed in one substep. An overlap must open, at a capped speed.
        let allowed = max(gap * softness.substeps_per_second, max(gap * softness.rate, fastest));
        let firmness = gap.simd_gt(zero).select(splat(simd, 1.0), splat(simd, softness.firmness));
        let new = max((old - opening - allowed) * firmness, zero);
        (batch.gap, batch.pairs.push) = (gap.into(), new.into());

        let change = new - old;
        let va = Vectors::head(a) - normal * load(simd, &batch.share_a) * change;
        let vb = Vectors::head(b) + normal * load(simd, &batch.share_b) * change;
        scatter(simd, shifting, &batch.pairs.a, [va.0, va.1, a[2], a[3]]);
        scatter(simd, shifting, &batch.pairs.b, [vb.0, vb.1, b[2], b[3]]);
    }
}

/// Solves each contact rigidly, with no push out of overlap, and with friction.
#[simd]
pub(super) fn relax<S: Simd>(simd: S, sheet: &mut [Contacts], rolling: &mut [Record], substep: f32) {
    let (zero, substeps_per_second) = (splat(simd, 0.0), 1.0 / substep);
    for batch in sheet {
        let (a, b) = (gather(simd, rolling, &batch.pairs.a), gather(simd, rolling, &batch.pairs.b));
        let (normal, relative) = (batch.normals(simd), Vectors::head(b) - Vectors::head(a));
        let (old_push, old_rub) = (load(simd, &batch.pairs.push), load(simd, &batch.pairs.rub));

        let allowed = max(load(simd, &batch.gap), zero) * substeps_per_second;
        let push = max(old_push - allowed - relative.dot(normal), zero);

        // The normal passes through both centres, so the push changes no sliding.
        let sliding = relative.dot(normal.perp()) - (a[2] + b[2]);
        let grip = 1.0 / (1.0 + load(simd, &batch.roll_a) + load(simd, &batch.roll_b));
        let limit = push * load(simd, &batch.friction);
        let rub = max(min(old_rub - sliding * grip, limit), -limit);

        (batch.pairs.push, batch.pairs.rub) = (push.into(), rub.into());
        apply(simd, batch, rolling, [a, b], push - old_push, rub - old_rub);
    }
}

/// Reports the contacts that have changed, other than by an impact.
#[simd]
pub(super) fn report<S: Simd>(
    simd: S,
    sheet: &mut [Contacts],
    bodies: &Bodies,
    shifting: &[Record],
    config: &Config,
    events: &mut Vec<Event>,
) {
    for batch in sheet {
        let is_close = load(simd, &batch.gap).simd_lt(config.touch_distance);
        let touching =
            bits(is_close | load(simd, &batch.pairs.push).simd_gt(0.0)) & batch.pairs.used() | batch.struck;
        for lane in each_lane((touching ^ batch.pairs.touching) & !batch.struck) {
            let (slots @ [a, b], normal) = (batch.pairs.slots(lane), batch.normal(lane));
            events.push(if touching >> lane & 1 == 1 {
                let speed = (bodies.velocity(a) - bodies.velocity(b)).dot(normal);
                let shifts = slots.map(|slot| tail(&shifting[slot as usize]));
                Event::hit(bodies, slots, shifts, normal, speed.max(0.0))
            } else {
                Event::parted(bodies, a, b)
            });
        }
        batch.pairs.touching = touching;
    }
}

#[inline(always)]
fn apply<S: Simd>(
    simd: S,
    batch: &Contacts,
    rolling: &mut [Record],
    [a, b]: [[Floats<S>; 4]; 2],
    push: Floats<S>,
    rub: Floats<S>,
) {
    let normal = batch.normals(simd);
    let impulse = normal * push + normal.perp() * rub;
    let va = Vectors::head(a) - impulse * load(simd, &batch.share_a);
    let vb = Vectors::head(b) + impulse * load(simd, &batch.share_b);
    scatter(simd, rolling, &batch.pairs.a, [va.0, va.1, a[2] - rub * load(simd, &batch.roll_a), a[3]]);
    scatter(simd, rolling, &batch.pairs.b, [vb.0, vb.1, b[2] - rub * load(simd, &batch.roll_b), b[3]]);
}
