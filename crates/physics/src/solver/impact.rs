//! Bounces, resolved before the substeps: earliest first, a pair at a time, at the true moment and
//! with the true normal. Each keeps momentum, and an elastic one keeps energy.
//!
//! A body's path through the step is the line `position + shift + velocity * t`. A bounce at time
//! t changes the velocity by Δv and the shift by -Δv t, so that the new line passes through the
//! point of impact. The substeps then follow it to where the body really ends up.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::Solver;
use super::sheet::Contacts;
use crate::lanes::{LANES, Vectors, bits, each_lane, gather, head, load, splat, tail};
use crate::store::{Bodies, Slot};
use crate::{Config, Event, Shape};

/// A bounce may cause another in the same step, as in Newton's cradle, up to this many times over.
const MAX_ROUNDS: usize = 24;
/// What follows from a duller bounce than this is left to the substeps, where nothing bounces.
const LIVELY: f32 = 0.5;

/// A contact whose plane will be crossed during the step.
///
/// The time of the crossing is in the top half, and the contact's place in its sheet in the bottom.
/// One integer sorts several times faster than a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(u64);

impl Candidate {
    #[inline]
    fn new(fraction: f32, place: usize) -> Self {
        let time = (fraction * f32::from(u16::MAX)) as u16;
        Self(u64::from(time) << 32 | place as u64)
    }

    #[inline]
    fn place(self) -> usize {
        self.0 as u32 as usize
    }
}

pub(super) struct Step {
    seconds: f32,
    bounce_speed: f32,
    gravity: Vec2,
    /// A substep adds all of its gravity before it moves, so paths are those of a body that has
    /// fallen for this much longer. Ignoring that would cost a bounce 1% of its energy.
    head_start: f32,
}

impl Step {
    pub(super) fn new(config: &Config, gravity: Vec2) -> Self {
        let Config { step_seconds: seconds, bounce_speed, substeps, .. } = *config;
        Self { seconds, bounce_speed, gravity, head_start: 0.5 * seconds / substeps as f32 }
    }

    /// What gravity has added to a velocity after this fraction of the step.
    #[inline(always)]
    fn fall(&self, fraction: f32) -> Vec2 {
        self.gravity * (self.head_start + fraction * self.seconds)
    }
}

impl Solver {
    /// Returns whether the bounces may have caused more in other regions. The order is true only
    /// within a region, which holds all the walls that one body meets.
    #[simd]
    pub(super) fn resolve_impacts<S: Simd>(
        &mut self,
        simd: S,
        sheet: &mut [Contacts],
        bodies: &Bodies,
        step: &Step,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut candidates = std::mem::take(&mut self.impacts);
        let mut lively_rounds = 0;
        while lively_rounds < MAX_ROUNDS {
            self.find_candidates(simd, sheet, step, &mut candidates);
            candidates.sort_unstable();

            let mut was_lively = false;
            for candidate in candidates.drain(..) {
                let (batch, lane) = (&mut sheet[candidate.place() / LANES], candidate.place() % LANES);
                was_lively |= self.strike(bodies, batch, lane, step, events) > LIVELY;
            }
            if !was_lively {
                break;
            }
            lively_rounds += 1;
        }
        self.impacts = candidates;
        lively_rounds > 0
    }

    #[inline(always)]
    fn find_candidates<S: Simd>(&self, simd: S, sheet: &[Contacts], step: &Step, found: &mut Vec<Candidate>) {
        for (index, batch) in sheet.iter().enumerate() {
            let (crossing, times) = self.crossings(simd, batch, step);
            for lane in each_lane(crossing) {
                found.push(Candidate::new(times[lane], index * LANES + lane));
            }
        }
    }

    /// The lanes that cross their planes fast enough to bounce, and at what fraction of the step.
    #[inline(always)]
    fn crossings<S: Simd>(&self, simd: S, batch: &Contacts, step: &Step) -> (u8, [f32; 8]) {
        let (a, b) =
            (gather(simd, &self.shifting, &batch.pairs.a), gather(simd, &self.shifting, &batch.pairs.b));
        let (normal, zero) = (batch.normals(simd), splat(simd, 0.0));
        let gap = load(simd, &batch.start_gap) + (Vectors::tail(b) - Vectors::tail(a)).dot(normal);
        let closing = (Vectors::head(a) - Vectors::head(b)).dot(normal);
        let fall = Vectors::splat(simd, step.fall(0.5)).dot(normal);
        let travel = (closing - load(simd, &batch.share_a).simd_gt(zero).select(zero, fall)) * step.seconds;
        // Bodies that already press on each other are resting, not striking.
        let is_loose = load(simd, &batch.pairs.push).simd_le(zero);
        let crossing = bits(is_loose & closing.simd_gt(step.bounce_speed) & travel.simd_gt(gap));
        (crossing, gap.simd_gt(zero).select(gap / travel, zero).into())
    }

    /// Bounces one pair if it still meets, and returns the restitution that it did so with.
    fn strike(
        &mut self,
        bodies: &Bodies,
        batch: &mut Contacts,
        lane: usize,
        step: &Step,
        events: &mut Vec<Event>,
    ) -> f32 {
        let slots @ [a, b] = batch.pairs.slots(lane);
        let [line_a, line_b] = slots.map(|slot| self.shifting[slot as usize]);
        // Two free bodies fall together.
        let pull = f32::from(batch.anchored >> lane & 1);
        let velocity = head(&line_b) - head(&line_a);
        let travel = (velocity + step.fall(0.5) * pull) * step.seconds;
        let Some(fraction) = aim(bodies, batch, lane, tail(&line_b) - tail(&line_a), travel) else {
            return 0.0;
        };

        let (normal, time) = (batch.normal(lane), fraction * step.seconds);
        let speed = -(velocity + step.fall(fraction) * pull).dot(normal);
        if speed <= step.bounce_speed {
            return 0.0;
        }
        let shifts = [line_a, line_b].map(|line| tail(&line) + head(&line) * time);
        events.push(Event::hit(bodies, slots, shifts, normal, speed));
        batch.struck |= 1 << lane;

        let restitution = bodies.restitution(a).max(bodies.restitution(b));
        let push = (1.0 + restitution) * speed;
        let sliding =
            velocity.dot(normal.perp()) - self.rolling[0][a as usize][2] - self.rolling[0][b as usize][2];
        let (roll_a, roll_b, limit) = (batch.roll_a[lane], batch.roll_b[lane], push * batch.friction[lane]);
        let rub = (-sliding / (1.0 + roll_a + roll_b)).clamp(-limit, limit);
        let impulse = normal * push + normal.perp() * rub;
        self.deflect(a, -impulse * batch.share_a[lane], -rub * roll_a, time);
        self.deflect(b, impulse * batch.share_b[lane], -rub * roll_b, time);
        restitution
    }

    #[inline]
    fn deflect(&mut self, slot: Slot, change: Vec2, rim_change: f32, time: f32) {
        let (line, rolling) = (&mut self.shifting[slot as usize], &mut self.rolling[0][slot as usize]);
        let (velocity, shift) = (head(line) + change, tail(line) - change * time);
        *line = [velocity.x, velocity.y, shift.x, shift.y];
        *rolling = [velocity.x, velocity.y, rolling[2] + rim_change, rolling[3]];
    }
}

/// The fraction of `travel` before a pair meets, if it does. Turns the contact's plane to where they
/// meet, or to where they pass: the plane at the start would deflect a near miss.
#[inline]
fn aim(bodies: &Bodies, batch: &mut Contacts, lane: usize, shift: Vec2, travel: Vec2) -> Option<f32> {
    let ([a, b], normal) = (batch.pairs.slots(lane), batch.normal(lane));
    let (gap, closing) = (batch.start_gap[lane] + shift.dot(normal), -travel.dot(normal));
    if closing <= gap {
        return None;
    } else if gap <= 0.0 {
        return Some(0.0);
    }

    let (shape_a, shape_b) = (bodies.shape(a), bodies.shape(b));
    let (outline, radius) = match (shape_a, shape_b) {
        (shape, Shape::Circle(radius)) | (Shape::Circle(radius), shape) => (shape, radius),
        (Shape::Box(half_a), Shape::Box(half_b)) => (Shape::Box(half_a + half_b), 0.0),
        _ => return Some(gap / closing),
    };
    let (outline, offset) = (outline.at(Vec2::ZERO), bodies.position(b) - bodies.position(a));
    let hit = outline.enter(offset + shift, radius, travel).filter(|hit| hit.time <= 1.0);
    let normal = hit.map(|hit| hit.normal).unwrap_or_else(|| {
        let at_end = outline.gap(offset + shift + travel, radius).normal;
        let across = travel.perp().normalize_or(normal);
        let beside = if across.dot(normal) < 0.0 { -across } else { across };
        if at_end.dot(travel) <= 0.0 { at_end } else { beside }
    });
    batch.set_plane(lane, normal, shape_a.gap_along(shape_b, offset, normal));
    hit.map(|hit| hit.time)
}
