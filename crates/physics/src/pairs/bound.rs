use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use crate::lanes::{Floats, LANES, Record, Vectors, bits, each_lane, greater, head, lesser, read, splat};
use crate::store::{Bodies, Slot};
use crate::{Config, Shape};

/// The margin of a body at rest, as a part of its radius.
const SKIN_RADII: f32 = 0.15;
/// The limit to that margin, in touch distances.
const MAX_SKIN_TOUCHES: f32 = 6.0;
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

/// Overlaps nothing, since every comparison with NaN is false.
pub(crate) const NO_BOUND: Record = [0.0, 0.0, f32::NAN, 0.0];

/// Decides when a body needs a new bound, and makes it.
pub(crate) struct Fitting {
    seconds: f32,
    /// The velocity that gravity adds in a step.
    fall: Vec2,
    max_skin: f32,
}

impl Fitting {
    pub(crate) fn new(config: &Config, gravity: Vec2) -> Self {
        let seconds = config.step_seconds;
        Self { seconds, fall: gravity * seconds, max_skin: MAX_SKIN_TOUCHES * config.touch_distance }
    }

    /// Lists the bodies that need a new bound, and returns the speed of the fastest of all.
    #[simd]
    pub(super) fn find_misfits<S: Simd>(
        &self,
        simd: S,
        bodies: &Bodies,
        bounds: &[Record],
        misfits: &mut Vec<Slot>,
    ) -> f32 {
        misfits.clear();
        let mut top_travel = splat(simd, 0.0);
        let groups = bodies.places.as_chunks().0.iter().zip(bodies.velocities.as_chunks().0);
        for (group, ((places, velocities), bounds)) in groups.zip(bounds.as_chunks().0).enumerate() {
            let (place, velocity, bound) = (read(simd, places), read(simd, velocities), read(simd, bounds));
            let ahead = Vectors::head(velocity) + Vectors::splat(simd, self.fall) * velocity[3];
            let travel = ahead * splat(simd, self.seconds);
            let (radius, distance) = (place[2], travel.length());
            top_travel = greater(top_travel, distance);

            let skin = lesser(radius * SKIN_RADII, splat(simd, self.max_skin));
            let start = Vectors::head(place) - Vectors::head(bound);
            let farthest = greater(start.length_squared(), (start + travel).length_squared()).sqrt();
            let holds = (farthest + radius + skin * LEAST_SKIN).simd_le(bound[2]);
            let new_margin = skin + path_lengths(distance, radius) * 0.5;
            let is_snug = (bound[2] - radius).simd_le(new_margin * TOO_LOOSE);
            let is_misfit = bits(radius.simd_gt(0.0) & !(holds & is_snug));
            misfits.extend(each_lane(is_misfit).map(|lane| (group * LANES + lane) as Slot));
        }
        top_travel.reduce_max() / self.seconds + self.fall.length()
    }

    #[inline]
    pub(super) fn bound(&self, bodies: &Bodies, slot: Slot) -> Record {
        let (place, velocity) = (&bodies.places[slot as usize], &bodies.velocities[slot as usize]);
        let travel = (head(velocity) + self.fall * velocity[3]) * self.seconds;
        let (radius, distance) = (place[2], travel.length());
        let ahead = (distance * LOOKAHEAD_STEPS).min(radius * LOOKAHEAD_RADII);
        let half_path = 0.5 * ahead.max(distance).min(radius * MAX_PATH_RADII);
        let center = head(place) + travel * (half_path / distance.max(f32::MIN_POSITIVE));
        let margin = (radius * SKIN_RADII).min(self.max_skin) + half_path;
        [center.x, center.y, radius + margin, margin]
    }
}

#[inline(always)]
fn path_lengths<S: Simd>(distance: Floats<S>, radius: Floats<S>) -> Floats<S> {
    greater(lesser(distance * LOOKAHEAD_STEPS, radius * LOOKAHEAD_RADII), distance)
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
        match self.bodies.traits(slot).shape {
            Shape::Circle(_) => RoundedBox { center: head(disc), half: Vec2::ZERO, radius: disc[2] },
            shape => RoundedBox { center: head(disc), half: shape.half_size(), radius: disc[3] },
        }
    }

    /// The one definition of a pair. Swapping `a` and `b` changes no rounding.
    #[inline]
    pub(crate) fn overlap(&self, a: Slot, b: Slot) -> bool {
        let (disc_a, disc_b) = (&self.discs[a as usize], &self.discs[b as usize]);
        let (offset, reach) = (head(disc_b) - head(disc_a), disc_a[2] + disc_b[2]);
        offset.length_squared() < reach * reach && self.outlines_overlap(a, b, offset)
    }

    #[inline]
    fn outlines_overlap(&self, a: Slot, b: Slot, offset: Vec2) -> bool {
        let (shape_a, shape_b) = (self.bodies.traits(a).shape, self.bodies.traits(b).shape);
        if shape_a.is_circle() && shape_b.is_circle() {
            return true;
        }
        let (a, b) = (self.rounded(a), self.rounded(b));
        let (half, reach) = (a.half + b.half, a.radius + b.radius);
        // A slanting segment's box is mostly empty, so measure from its line as well.
        let is_beside = |shape, other: &RoundedBox| match shape {
            Shape::Segment(axis) => {
                axis.perp_dot(offset).abs() > reach * axis.length() + other.half.dot(axis.perp().abs())
            }
            _ => false,
        };
        (offset.abs() - half).max(Vec2::ZERO).length_squared() < reach * reach
            && !is_beside(shape_a, &b)
            && !is_beside(shape_b, &a)
    }
}
