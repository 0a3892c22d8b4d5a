use fearless_simd::mask32x8;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::BroadPhase;
use super::search::FEW_MOVED;
use crate::lanes::{Floats, Record, Vectors, bits, head, length, max, min, read, splat, write};
use crate::store::{Bodies, Slot};
use crate::{Config, Shape};

/// The margin of a body at rest, as a part of its radius.
const SKIN_RADII: f32 = 0.15;
/// The limit to that margin, in touch distances.
const MAX_SKIN_TOUCHES: f32 = 4.0;
/// A bound is replaced when less than this part of the skin would be left around the body.
const LEAST_SKIN: f32 = 0.25;
/// A bound covers this many steps of a body's path...
const LOOKAHEAD_STEPS: f32 = 4.0;
/// ...but more than one step only up to this many radii...
const LOOKAHEAD_RADII: f32 = 1.0;
/// ...and never more than this many. Anything faster is left to the continuous check.
const MAX_PATH_RADII: f32 = 16.0;
/// A bound is also replaced when its margin is this many times what a new one would have.
const TOO_LOOSE: f32 = 2.0;
/// With more new bounds than this in a step, looking ahead would not make the next search a small one.
const BUSY: usize = 4 * FEW_MOVED;

/// Overlaps nothing, since every comparison with NaN is false.
pub(crate) const NO_BOUND: Record = [0.0, 0.0, f32::NAN, 0.0];

impl BroadPhase {
    /// Gives a new bound to each body that is about to leave its own, or rattles in it, or has been
    /// removed. Returns the speed of the fastest body.
    #[simd]
    pub(super) fn refit<S: Simd>(&mut self, simd: S, bodies: &Bodies, config: &Config, gravity: Vec2) -> f32 {
        let (seconds, max_skin) = (config.step_seconds, MAX_SKIN_TOUCHES * config.touch_distance);
        // Looking ahead makes more pairs, which pays only if it spares whole searches.
        let lookahead = if self.is_busy { 1.0 } else { LOOKAHEAD_STEPS };
        let fall = Vectors::splat(simd, gravity * seconds);
        let mut top_distance = splat(simd, 0.0);
        self.bounds.resize(bodies.slots(), NO_BOUND);
        // Writing every bound to a second list is cheaper than copying the first and then changing it.
        std::mem::swap(&mut self.bounds, &mut self.before);
        self.bounds.resize(bodies.slots(), NO_BOUND);
        self.search.moved.reset(bodies.slots());

        let groups = bodies.places.as_chunks().0.iter().zip(bodies.velocities.as_chunks().0);
        let bounds = self.before.as_chunks().0.iter().zip(self.bounds.as_chunks_mut().0);
        for (group, ((places, velocities), (before, bounds))) in groups.zip(bounds).enumerate() {
            let (place, velocity) = (read(simd, places), read(simd, velocities));
            let old = read(simd, before);
            let travel = (Vectors::head(velocity) + fall * velocity[3]) * splat(simd, seconds);
            let (radius, distance) = (place[2], travel.length());
            top_distance = max(top_distance, distance);

            let skin = min(radius * SKIN_RADII, splat(simd, max_skin));
            let path = max(min(distance * lookahead, radius * LOOKAHEAD_RADII), distance);
            let half_path = min(path, radius * MAX_PATH_RADII) * 0.5;
            let margin = skin + half_path;

            let start = Vectors::head(place) - Vectors::head(old);
            let farthest = max(start.length_squared(), (start + travel).length_squared()).sqrt();
            let holds = (farthest + radius + skin * LEAST_SKIN).simd_le(old[2]);
            let is_snug = (old[2] - radius).simd_le(margin * TOO_LOOSE);
            let is_misfit =
                (radius.simd_gt(0.0) | old[2].simd_gt(0.0)) & !(holds & is_snug & radius.simd_gt(0.0));
            if is_misfit.any_true() {
                let center = Vectors::head(place) + travel * (half_path / distance.max(f32::MIN_POSITIVE));
                let reach = radius.simd_gt(0.0).select(radius + margin, splat(simd, NO_BOUND[2]));
                let is_angular = mask32x8::from_bitmask(simd, bodies.angular.group(group).into());
                let mut new = [center.0, center.1, reach, is_angular.select(margin, splat(simd, 0.0))];
                for (new, old) in new.iter_mut().zip(old) {
                    *new = is_misfit.select(*new, old);
                }
                write(simd, bounds, new);
                self.search.moved.insert_group(group, bits(is_misfit));
            } else {
                *bounds = *before;
            }
        }
        self.is_busy = self.search.moved.len() > BUSY;
        top_distance.reduce_max() / seconds + length(gravity) * seconds
    }
}

/// Which of eight pairs of discs overlap, with the same rounding as [`Bounds::overlap`].
#[inline(always)]
pub(super) fn discs_overlap<S: Simd>(a: (Vectors<S>, Floats<S>), b: (Vectors<S>, Floats<S>)) -> mask32x8<S> {
    let reach = a.1 + b.1;
    (b.0 - a.0).length_squared().simd_lt(reach * reach)
}

/// A box with rounded corners, which is the bound of any shape.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    pub(super) center: Vec2,
    pub(super) half: Vec2,
    pub(super) radius: f32,
}

/// A bound for each slot, with the shapes that make some of them tighter than a disc.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<'a> {
    pub(super) discs: &'a [Record],
    bodies: &'a Bodies,
}

impl<'a> Bounds<'a> {
    pub(crate) fn new(discs: &'a [Record], bodies: &'a Bodies) -> Self {
        Self { discs, bodies }
    }

    #[inline]
    pub(super) fn rounded(&self, slot: Slot) -> RoundedBox {
        let disc = &self.discs[slot as usize];
        match self.bodies.shape(slot) {
            Shape::Circle(_) => RoundedBox { center: head(disc), half: Vec2::ZERO, radius: disc[2] },
            shape => RoundedBox { center: head(disc), half: shape.half_size(), radius: disc[3] },
        }
    }

    /// The one definition of a pair. Swapping `a` and `b` changes no rounding.
    #[inline(always)]
    pub(crate) fn overlap(&self, a: Slot, b: Slot) -> bool {
        let (disc_a, disc_b) = (&self.discs[a as usize], &self.discs[b as usize]);
        let (offset, reach) = (head(disc_b) - head(disc_a), disc_a[2] + disc_b[2]);
        let are_circles = disc_a[3] + disc_b[3] == 0.0;
        offset.length_squared() < reach * reach && (are_circles || self.outlines_overlap(a, b, offset))
    }

    fn outlines_overlap(&self, a: Slot, b: Slot, offset: Vec2) -> bool {
        let (shape_a, shape_b) = (self.bodies.shape(a), self.bodies.shape(b));
        let (a, b) = (self.rounded(a), self.rounded(b));
        let (half, reach) = (a.half + b.half, a.radius + b.radius);
        // A slanting segment's box is mostly empty, so measure from its line as well.
        let is_beside = |shape, other: &RoundedBox| match shape {
            Shape::Segment(axis) => {
                axis.perp_dot(offset).abs() > reach * length(axis) + other.half.dot(axis.perp().abs())
            }
            _ => false,
        };
        (offset.abs() - half).max(Vec2::ZERO).length_squared() < reach * reach
            && !is_beside(shape_a, &b)
            && !is_beside(shape_b, &a)
    }
}
