use glam::Vec2;

use crate::BodyId;
use crate::store::{Bodies, Slot};

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Two bodies came into touch, or struck each other again before they had parted.
    Hit {
        /// If only one of the two is free, this is the other.
        a: BodyId,
        /// A free body.
        b: BodyId,
        /// Where they met.
        point: Vec2,
        /// The unit vector from `a` to `b`.
        normal: Vec2,
        /// How fast they were closing along the normal.
        speed: f32,
    },
    /// Two bodies stopped touching. Either may have been removed.
    Parted {
        /// As in the hit.
        a: BodyId,
        /// As in the hit.
        b: BodyId,
    },
    /// A free body began to overlap a sensor, or passed right through it.
    Entered {
        /// The sensor.
        sensor: BodyId,
        /// The free body.
        body: BodyId,
    },
    /// A body that had entered a sensor is out of it. Either may have been removed.
    Left {
        /// The sensor.
        sensor: BodyId,
        /// The free body.
        body: BodyId,
    },
}

impl Event {
    /// A hit that came when `a` and `b` had moved by `shifts` since the step began.
    #[inline]
    pub(crate) fn hit(
        bodies: &Bodies,
        [a, b]: [Slot; 2],
        shifts: [Vec2; 2],
        normal: Vec2,
        speed: f32,
    ) -> Self {
        let (shape_a, shape_b) = (bodies.shape(a), bodies.shape(b));
        // A circle has one point of contact. Of two boxes, take the middle of the smaller one's side.
        let is_on_b = shape_b.is_circle() || !shape_a.is_circle() && shape_b.area() < shape_a.area();
        let point = match is_on_b || shape_a.area() == 0.0 {
            true => bodies.position(b) + shifts[1] - normal * shape_b.reach_along(normal),
            false => bodies.position(a) + shifts[0] + normal * shape_a.reach_along(normal),
        };
        Self::Hit { a: bodies.id(a), b: bodies.id(b), point, normal, speed }
    }

    #[inline]
    pub(crate) fn parted(bodies: &Bodies, a: Slot, b: Slot) -> Self {
        Self::Parted { a: bodies.id(a), b: bodies.id(b) }
    }
}

/// Two bodies that touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// If only one of the two is free, this is the other.
    pub a: BodyId,
    /// A free body.
    pub b: BodyId,
    /// The unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How deep they overlap now. Negative if they are a hair apart, or have just bounced.
    pub overlap: f32,
}
