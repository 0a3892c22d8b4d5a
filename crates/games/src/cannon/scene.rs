//! What stands in a scene and how it moves. Replays store these types.

use std::f32::consts::TAU;

use carom_core::{Seat, TICK_SECONDS, Tick};
use carom_physics::Aabb;
use carom_physics::cast::{Gap, Obstacle};
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub name: String,
    pub hint: String,
    pub scenery: Scenery,
    /// The most shots that earn three stars.
    pub par: u32,
    pub gravity: f32,
    pub wind: Wind,
    pub ground: Material,
    /// Pivots, one a seat.
    pub cannons: Vec<Vec2>,
    /// A duel has none.
    pub target: Option<Body>,
    pub pieces: Vec<Piece>,
}

impl Scene {
    /// Safe for any seat, since a painter may be given a damaged replay.
    pub fn pivot(&self, seat: Seat) -> Vec2 {
        self.cannons.get(usize::from(seat)).copied().unwrap_or_default()
    }

    /// 1 if this seat's cannon faces right, -1 if left. It faces what it has to hit.
    pub fn facing(&self, seat: Seat) -> f32 {
        if self.goal(seat, 0).x < self.pivot(seat).x { -1.0 } else { 1.0 }
    }

    /// The centre of what this seat has to hit.
    pub fn goal(&self, seat: Seat, clock: Tick) -> Vec2 {
        match &self.target {
            Some(target) => target.pose(clock, 0.0).centre,
            None => self.pivot(Seat::from(seat == 0)),
        }
    }

    /// The longest period of anything that moves, the wind included, or 1 if nothing does.
    pub fn longest_period(&self) -> Tick {
        let bodies = self.pieces.iter().map(|piece| &piece.body).chain(&self.target);
        let periods = bodies.filter_map(|body| body.motion).map(|motion| motion.cycle.period);
        periods.chain((self.wind.swing != 0.0).then_some(self.wind.cycle.period)).max().unwrap_or(1)
    }

    pub fn stars_for(&self, shots: u32) -> u8 {
        1 + u8::from(shots <= self.par) + u8::from(shots <= self.two_star_shots())
    }

    pub fn two_star_shots(&self) -> u32 {
        self.par.saturating_mul(2)
    }
}

/// The landscape behind a scene. It has no effect on play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scenery {
    Meadow,
    Coast,
    Canyon,
    Marsh,
    Orchard,
    Town,
    Summit,
}

impl Scenery {
    pub const ALL: [Self; 7] =
        [Self::Meadow, Self::Coast, Self::Canyon, Self::Marsh, Self::Orchard, Self::Town, Self::Summit];

    pub fn name(self) -> &'static str {
        ["meadow", "coast", "canyon", "marsh", "orchard", "town", "summit"][self as usize]
    }
}

/// A sideways acceleration in px/s², positive to the right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wind {
    pub steady: f32,
    /// The wind swings this far to either side of `steady`, once a cycle.
    pub swing: f32,
    pub cycle: Cycle,
    /// Gusts, which nobody can foresee, add up to this much either way.
    pub gusts: f32,
}

impl Wind {
    /// `gust` is between -1 and 1.
    pub fn at(&self, clock: Tick, gust: f32) -> f32 {
        let swing =
            if self.swing == 0.0 { 0.0 } else { self.swing * libm::sinf(self.cycle.angle(clock, 0.0)) };
        self.steady + swing + self.gusts * gust
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    pub period: Tick,
    /// Ticks of the cycle that have already passed when the scene starts.
    pub head_start: Tick,
}

impl Cycle {
    /// Radians through the cycle. Whole ticks are wrapped first, so that every cycle is the same to
    /// the bit however long the scene has run.
    fn angle(self, clock: Tick, fraction: f32) -> f32 {
        let period = self.period.max(1);
        TAU * ((clock.wrapping_add(self.head_start) % period) as f32 + fraction) / period as f32
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub material: Material,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    Earth,
    Wood,
    Stone,
    Rubber,
    Swamp,
}

impl Material {
    pub const ALL: [Self; 5] = [Self::Earth, Self::Wood, Self::Stone, Self::Rubber, Self::Swamp];

    pub fn name(self) -> &'static str {
        ["earth", "wood", "stone", "rubber", "swamp"][self as usize]
    }

    /// The share of its speed into the surface that a shell keeps, and the coefficient of friction.
    /// A swamp has neither: it swallows the shell.
    pub(super) fn bounce_and_friction(self) -> Option<(f32, f32)> {
        match self {
            Self::Earth => Some((0.25, 0.8)),
            Self::Wood => Some((0.45, 0.25)),
            Self::Stone => Some((0.6, 0.15)),
            Self::Rubber => Some((0.95, 0.0)),
            Self::Swamp => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub at: Vec2,
    pub shape: Shape,
    /// Radians anticlockwise.
    pub tilt: f32,
    pub motion: Option<Motion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Box { half: Vec2 },
    Disc { radius: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// It slides this far to either side of where it is placed.
    pub slide: Vec2,
    /// It circles its place at this radius, anticlockwise if positive.
    pub orbit: f32,
    /// Whole turns about its own centre in a cycle, anticlockwise if positive.
    pub turns: i8,
    pub cycle: Cycle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub centre: Vec2,
    /// Radians anticlockwise.
    pub angle: f32,
}

impl Body {
    pub fn fixed(at: Vec2, shape: Shape) -> Self {
        Self { at, shape, tilt: 0.0, motion: None }
    }

    /// Where it is `fraction` of a tick after `clock`.
    pub fn pose(&self, clock: Tick, fraction: f32) -> Pose {
        let Some(motion) = self.motion else { return Pose { centre: self.at, angle: self.tilt } };
        let angle = motion.cycle.angle(clock, fraction);
        let round = Vec2::from_angle(angle);
        let orbit = round * Vec2::new(motion.orbit.abs(), motion.orbit);
        Pose {
            centre: self.at + motion.slide * round.y + orbit,
            angle: self.tilt + f32::from(motion.turns) * angle,
        }
    }

    /// Half the size of a box about `at` that it never leaves.
    pub fn reach(&self) -> Vec2 {
        let spins = self.motion.is_some_and(|motion| motion.turns != 0);
        let own = match self.shape {
            Shape::Box { half } if !spins && self.tilt == 0.0 => half,
            shape => Vec2::splat(shape.radius()),
        };
        own + self.motion.map_or(Vec2::ZERO, |motion| motion.slide.abs() + motion.orbit.abs())
    }

    /// From its surface at `clock` to a circle.
    pub fn gap(&self, centre: Vec2, radius: f32, clock: Tick) -> Gap {
        let pose = self.pose(clock, 0.0);
        let turn = Vec2::from_angle(pose.angle);
        let local = (turn * Vec2::new(1.0, -1.0)).rotate(centre - pose.centre);
        let gap = self.shape.upright_at(Vec2::ZERO).gap(local, radius);
        Gap { normal: turn.rotate(gap.normal), ..gap }
    }

    /// The velocity, in px/s, with which its surface at `point` arrives at `clock`.
    pub(super) fn velocity_at(&self, point: Vec2, clock: Tick) -> Vec2 {
        if self.motion.is_none() {
            return Vec2::ZERO;
        }
        let (before, now) = (self.pose(clock, -1.0), self.pose(clock, 0.0));
        (now.centre - before.centre + (point - now.centre).perp() * (now.angle - before.angle)) / TICK_SECONDS
    }

    /// No part of it ever moves faster than this, in px/s.
    pub(super) fn top_speed(&self) -> f32 {
        let Some(motion) = self.motion else { return 0.0 };
        let spin = f32::from(motion.turns).abs() * self.shape.radius();
        TAU * (motion.slide.length() + motion.orbit.abs() + spin)
            / (motion.cycle.period as f32 * TICK_SECONDS)
    }

    /// Gives `add` the obstacles that make it up at `clock`.
    pub(super) fn obstacles(&self, clock: Tick, mut add: impl FnMut(Obstacle)) {
        let pose = self.pose(clock, 0.0);
        match self.shape {
            Shape::Box { half } if pose.angle != 0.0 => {
                let turn = Vec2::from_angle(pose.angle);
                let corners = [half, half.with_x(-half.x), -half, half.with_y(-half.y)];
                let corners = corners.map(|corner| pose.centre + turn.rotate(corner));
                (0..4).for_each(|side| add(Obstacle::Segment(corners[side], corners[(side + 1) % 4])));
            }
            shape => add(shape.upright_at(pose.centre)),
        }
    }
}

impl Shape {
    /// Of the smallest circle round it.
    pub fn radius(self) -> f32 {
        match self {
            Self::Box { half } => half.length(),
            Self::Disc { radius } => radius,
        }
    }

    fn upright_at(self, centre: Vec2) -> Obstacle {
        match self {
            Self::Box { half } => Obstacle::Box(Aabb::new(centre - half, centre + half)),
            Self::Disc { radius } => Obstacle::Circle(centre, radius),
        }
    }
}
