//! Swept circles, for games that move a ball or two and need no [`World`](crate::World).
//!
//! Each sweep takes a circle and its `travel`, and finds where it first meets an obstacle. A circle
//! that starts in touch or overlap hits at time 0 if it is moving further in, and is free to leave.
//! A ray is a circle of radius 0. [`advance`] builds a tick's movement out of sweeps.

mod mover;

use glam::Vec2;

pub use self::mover::{Ball, Impact, Response, advance};
use crate::Aabb;
use crate::lanes::length;

/// A path that closes on a surface by less than this part of its length only grazes it. Without
/// this, a ball that slides along a row of bricks would trip on each corner's rounding error.
const GRAZE: f32 = 1e-5;

/// Where a sweep first meets an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The fraction of the travel that comes before the hit, from 0 to 1.
    pub time: f32,
    /// The unit vector out of the obstacle, towards the circle's centre.
    pub normal: Vec2,
}

/// How far something is from a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// Negative in an overlap.
    pub distance: f32,
    /// The unit vector out of the surface, along which the distance grows fastest.
    pub normal: Vec2,
}

impl Gap {
    /// From the origin to `offset`, or along `fallback` if they coincide.
    #[inline]
    fn along(offset: Vec2, fallback: Vec2) -> Self {
        let distance = length(offset);
        Self { distance, normal: if distance > 0.0 { offset / distance } else { fallback } }
    }

    pub(crate) fn less(self, radius: f32) -> Self {
        Self { distance: self.distance - radius, ..self }
    }
}

/// Something that stands still while a circle is swept against it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// A solid box.
    Box(Aabb),
    /// A line between two points, solid from both sides.
    Segment(Vec2, Vec2),
    /// A solid circle: its centre and radius.
    Circle(Vec2, f32),
}

impl Obstacle {
    /// The gap from this obstacle to a circle. To end an overlap, move the circle by
    /// `normal * -distance`.
    #[inline(always)]
    pub fn gap(&self, center: Vec2, radius: f32) -> Gap {
        match *self {
            Self::Box(aabb) => box_gap(center, aabb),
            Self::Segment(from, to) => segment_gap(center, from, to),
            Self::Circle(other, other_radius) => Gap::along(center - other, Vec2::Y).less(other_radius),
        }
        .less(radius)
    }

    /// Sweeps a circle from `center` to `center + travel`. A box's corner gives the true, rounded
    /// normal, and a segment has two sides and two ends. If the obstacle moves, take off its travel.
    pub fn sweep(&self, center: Vec2, radius: f32, travel: Vec2) -> Option<Hit> {
        let gap = self.gap(center, radius);
        let closing = -gap.normal.dot(travel);
        // Obstacles are convex, so each lies wholly behind the plane through its nearest point.
        if closing < gap.distance {
            return None;
        }
        let at_once = Hit { time: 0.0, normal: gap.normal };
        let hit = if gap.distance <= 0.0 { at_once } else { self.enter(center, radius, travel)? };
        (hit.time <= 1.0 && -hit.normal.dot(travel) > GRAZE * length(travel)).then_some(hit)
    }

    /// Where a circle that starts clear first touches, however far along the line of `travel`.
    #[inline]
    pub(crate) fn enter(&self, center: Vec2, radius: f32, travel: Vec2) -> Option<Hit> {
        match *self {
            Self::Box(aabb) => enter_rounded_box(center, travel, aabb, radius),
            Self::Segment(from, to) => enter_capsule(center, travel, from, to, radius),
            Self::Circle(other, other_radius) => enter_circle(center - other, travel, radius + other_radius),
        }
    }
}

#[inline(always)]
fn box_gap(point: Vec2, aabb: Aabb) -> Gap {
    let (below, above) = (aabb.min - point, point - aabb.max);
    let is_above = above.cmpgt(below);
    let beyond = Vec2::select(is_above, above, below);
    let side = Vec2::select(is_above, Vec2::ONE, Vec2::NEG_ONE);
    if beyond.x > 0.0 && beyond.y > 0.0 {
        Gap::along(beyond * side, Vec2::new(0.0, side.y))
    } else if beyond.x > beyond.y {
        Gap { distance: beyond.x, normal: Vec2::new(side.x, 0.0) }
    } else {
        Gap { distance: beyond.y, normal: Vec2::new(0.0, side.y) }
    }
}

fn segment_gap(point: Vec2, from: Vec2, to: Vec2) -> Gap {
    let (axis, offset) = (to - from, point - from);
    let along = offset.dot(axis);
    if along <= 0.0 {
        Gap::along(offset, Vec2::Y)
    } else if along >= axis.length_squared() {
        Gap::along(point - to, Vec2::Y)
    } else {
        side_gap(offset, axis)
    }
}

/// The gap from the endless line through the origin along `axis`.
fn side_gap(offset: Vec2, axis: Vec2) -> Gap {
    let left = axis.perp() / length(axis);
    let height = offset.dot(left);
    Gap { distance: height.abs(), normal: if height < 0.0 { -left } else { left } }
}

/// Where a ray from `offset`, outside a circle about the origin, enters it.
#[inline]
fn enter_circle(offset: Vec2, travel: Vec2, radius: f32) -> Option<Hit> {
    // Working from the closest approach keeps the precision that the quadratic formula loses.
    let closest_time = -offset.dot(travel) / travel.length_squared();
    let closest = offset + travel * closest_time;
    let half_chord_squared = radius * radius - closest.length_squared();
    (closest_time > 0.0 && half_chord_squared > 0.0).then(|| {
        let early = (half_chord_squared / travel.length_squared()).sqrt();
        Hit {
            time: (closest_time - early).max(0.0),
            normal: Gap::along(closest - travel * early, Vec2::Y).normal,
        }
    })
}

/// Where a ray meets a plane that is `gap` behind its start.
fn enter_plane(gap: Gap, travel: Vec2) -> Option<Hit> {
    let closing = -gap.normal.dot(travel);
    (closing > 0.0 && gap.distance >= 0.0).then(|| Hit { time: gap.distance / closing, normal: gap.normal })
}

fn enter_capsule(start: Vec2, travel: Vec2, from: Vec2, to: Vec2, radius: f32) -> Option<Hit> {
    let (axis, offset) = (to - from, start - from);
    let is_alongside =
        |hit: &Hit| (0.0..=axis.length_squared()).contains(&(offset + travel * hit.time).dot(axis));
    let side = enter_plane(side_gap(offset, axis).less(radius), travel).filter(is_alongside);
    side.or_else(|| earliest([from, to].map(|end| enter_circle(start - end, travel, radius))))
}

fn enter_rounded_box(start: Vec2, travel: Vec2, aabb: Aabb, radius: f32) -> Option<Hit> {
    let face = |axis: usize| {
        let (distance, side) = match travel[axis] > 0.0 {
            true => (aabb.min[axis] - start[axis], -1.0),
            false => (start[axis] - aabb.max[axis], 1.0),
        };
        let mut normal = Vec2::ZERO;
        normal[axis] = side;
        let across = 1 - axis;
        enter_plane(Gap { distance, normal }.less(radius), travel).filter(|hit| {
            (aabb.min[across]..=aabb.max[across]).contains(&(start[across] + travel[across] * hit.time))
        })
    };
    let corners = [aabb.min, aabb.max, aabb.min.with_x(aabb.max.x), aabb.max.with_x(aabb.min.x)];
    face(0)
        .or_else(|| face(1))
        .or_else(|| earliest(corners.map(|at| enter_circle(start - at, travel, radius))))
}

fn earliest<const N: usize>(hits: [Option<Hit>; N]) -> Option<Hit> {
    hits.into_iter().flatten().min_by(|a, b| a.time.total_cmp(&b.time))
}
