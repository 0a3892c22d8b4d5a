use std::f32::consts::PI;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::cast::{Gap, Obstacle};
use crate::error::{ANY, POSITIVE, check, check_vector};
use crate::lanes::length;
use crate::{Aabb, Error};

/// The outline of a body, about its position. Only circles rotate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A circle of this radius.
    Circle(f32),
    /// An axis-aligned box of this half width and half height.
    Box(Vec2),
    /// A line from this offset to its opposite, solid from both sides.
    Segment(Vec2),
}

impl Shape {
    /// The area enclosed.
    pub fn area(self) -> f32 {
        match self {
            Self::Circle(radius) => PI * radius * radius,
            Self::Box(half) => 4.0 * half.x * half.y,
            Self::Segment(_) => 0.0,
        }
    }

    /// Half the size of the bounding box.
    #[inline]
    pub fn half_size(self) -> Vec2 {
        match self {
            Self::Circle(radius) => Vec2::splat(radius),
            Self::Box(half) | Self::Segment(half) => half.abs(),
        }
    }

    /// This shape standing at `position`.
    #[inline]
    pub fn at(self, position: Vec2) -> Obstacle {
        match self {
            Self::Circle(radius) => Obstacle::Circle(position, radius),
            Self::Box(half) => Obstacle::Box(Aabb::around(position, half)),
            Self::Segment(half) => Obstacle::Segment(position - half, position + half),
        }
    }

    /// The gap from this shape to `other`, whose centre is at `offset` from this one's.
    #[inline(always)]
    pub fn gap(self, other: Self, offset: Vec2) -> Gap {
        match (self, other) {
            (_, Self::Circle(radius)) => self.at(Vec2::ZERO).gap(offset, radius),
            // Every shape is symmetric about its centre, so the two may trade places.
            (Self::Circle(radius), _) => other.at(Vec2::ZERO).gap(offset, radius),
            _ => self.widest_gap(other, offset),
        }
    }

    /// The separating-axis test, for shapes with straight sides.
    fn widest_gap(self, other: Self, offset: Vec2) -> Gap {
        let slope = |shape| if let Self::Segment(half) = shape { half.perp().try_normalize() } else { None };
        let along = |axis: Vec2| {
            let normal = if axis.dot(offset) < 0.0 { -axis } else { axis };
            Gap { distance: self.gap_along(other, offset, normal), normal }
        };
        let wider = |best: Gap, next: Gap| if next.distance > best.distance { next } else { best };
        [Some(Vec2::X), slope(self), slope(other)]
            .into_iter()
            .flatten()
            .map(along)
            .fold(along(Vec2::Y), wider)
    }

    /// The gap between the two shapes' shadows on the unit vector `normal`.
    #[inline]
    pub(crate) fn gap_along(self, other: Self, offset: Vec2, normal: Vec2) -> f32 {
        offset.dot(normal) - (self.reach_along(normal) + other.reach_along(normal))
    }

    #[inline]
    pub(crate) fn reach_along(self, direction: Vec2) -> f32 {
        match self {
            Self::Circle(radius) => radius,
            Self::Box(half) => half.dot(direction.abs()),
            Self::Segment(half) => half.dot(direction).abs(),
        }
    }

    /// The radius of the smallest circle around it.
    #[inline]
    pub(crate) fn outer_radius(self) -> f32 {
        match self {
            Self::Circle(radius) => radius,
            Self::Box(half) | Self::Segment(half) => length(half),
        }
    }

    /// The radius of the largest circle inside it.
    pub(crate) fn inner_radius(self) -> f32 {
        match self {
            Self::Circle(radius) => radius,
            Self::Box(half) => half.min_element(),
            Self::Segment(_) => 0.0,
        }
    }

    #[inline]
    pub(crate) fn is_circle(self) -> bool {
        matches!(self, Self::Circle(_))
    }

    pub(crate) fn validate(self) -> Result<(), Error> {
        match self {
            Self::Circle(radius) => check("radius", radius, POSITIVE),
            Self::Box(half) => check_vector("half size", half, POSITIVE),
            Self::Segment(half) => {
                check_vector("half length", half, ANY)?;
                check("half length", half.length(), POSITIVE)
            }
        }
    }
}
