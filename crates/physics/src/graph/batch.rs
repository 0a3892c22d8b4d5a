use fearless_simd::Simd;
use glam::Vec2;

use crate::lanes::{Column, LANES, Vectors, first_lanes, load};
use crate::store::{Bodies, Slot, Traits};

/// Two bodies that may touch, and what is remembered of their contact. `b` is free.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pair {
    pub(crate) a: Slot,
    pub(crate) b: Slot,
    pub(crate) touching: bool,
    push: f32,
    rub: f32,
}

impl Pair {
    pub(crate) fn new(a: Slot, b: Slot, bodies: &Bodies) -> Self {
        let (a, b) = if bodies.traits(b).is_free() { (a, b) } else { (b, a) };
        Self { a, b, ..Self::default() }
    }
}

/// Up to eight pairs that share no free body. An unused lane is all zeros, and has no effect.
///
/// An impulse is stored as the change that it makes to the pair's relative velocity, which leaves
/// no masses in the equations but each body's share of that change.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Batch {
    pub(crate) a: [Slot; LANES],
    pub(crate) b: [Slot; LANES],
    /// From `a` to `b`, fixed for the step.
    pub(crate) normal_x: Column,
    pub(crate) normal_y: Column,
    pub(crate) share_a: Column,
    pub(crate) share_b: Column,
    /// The normal impulse of one substep.
    pub(crate) push: Column,
    /// Along the normal, as the step began.
    pub(crate) start_gap: Column,
    /// Along the normal, as the latest substep began.
    pub(crate) gap: Column,
    /// The friction impulse of one substep.
    pub(crate) rub: Column,
    pub(crate) friction: Column,
    /// The change in each body's rim speed for a unit of `rub`.
    pub(crate) roll_a: Column,
    pub(crate) roll_b: Column,
    pub(crate) len: u8,
    /// A bit a lane: not two circles.
    pub(crate) angular: u8,
    /// A bit a lane: `a` is not free.
    pub(crate) anchored: u8,
    /// A bit a lane: reported as touching.
    pub(crate) touching: u8,
    /// A bit a lane: met in an impact during this step.
    pub(crate) struck: u8,
}

impl Batch {
    /// A bit for each lane in use.
    #[inline(always)]
    pub(crate) fn used(&self) -> u8 {
        first_lanes(self.len.into())
    }

    #[inline(always)]
    pub(crate) fn normals<S: Simd>(&self, simd: S) -> Vectors<S> {
        Vectors(load(simd, &self.normal_x), load(simd, &self.normal_y))
    }

    #[inline(always)]
    pub(crate) fn normal(&self, lane: usize) -> Vec2 {
        Vec2::new(self.normal_x[lane], self.normal_y[lane])
    }

    #[inline(always)]
    pub(crate) fn set_plane(&mut self, lane: usize, normal: Vec2, gap: f32) {
        (self.normal_x[lane], self.normal_y[lane], self.start_gap[lane]) = (normal.x, normal.y, gap);
    }

    #[inline(always)]
    pub(crate) fn pair(&self, lane: usize) -> Pair {
        let touching = self.touching >> lane & 1 == 1;
        Pair { a: self.a[lane], b: self.b[lane], touching, push: self.push[lane], rub: self.rub[lane] }
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Lane {
        Lane {
            pair: self.pair(lane),
            shares: [self.share_a[lane], self.share_b[lane]],
            rolls: [self.roll_a[lane], self.roll_b[lane]],
            friction: self.friction[lane],
            angular: self.angular >> lane & 1 == 1,
            anchored: self.anchored >> lane & 1 == 1,
        }
    }

    #[inline(always)]
    pub(super) fn set_lane(
        &mut self,
        lane: usize,
        Lane { pair, shares, rolls, friction, angular, anchored }: Lane,
    ) {
        (self.a[lane], self.b[lane], self.push[lane], self.rub[lane]) = (pair.a, pair.b, pair.push, pair.rub);
        [self.share_a[lane], self.share_b[lane]] = shares;
        [self.roll_a[lane], self.roll_b[lane]] = rolls;
        self.friction[lane] = friction;
        let with_bit = |bits: u8, on: bool| bits & !(1 << lane) | u8::from(on) << lane;
        self.angular = with_bit(self.angular, angular);
        self.anchored = with_bit(self.anchored, anchored);
        self.touching = with_bit(self.touching, pair.touching);
    }
}

/// The parts of a lane that last from step to step.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    pair: Pair,
    shares: [f32; 2],
    rolls: [f32; 2],
    friction: f32,
    angular: bool,
    anchored: bool,
}

impl Lane {
    #[inline(always)]
    pub(super) fn new(pair: Pair, a: &Traits, b: &Traits) -> Self {
        let total = a.mass + b.mass;
        let shares = if a.is_free() { [b.mass / total, a.mass / total] } else { [0.0, 1.0] };
        // A disc's inertia is m r² / 2, so a rub changes its rim speed twice as much as its velocity.
        let roll = |body: &Traits, share: f32| if body.shape.is_circle() { 2.0 * share } else { 0.0 };
        Self {
            pair,
            shares,
            rolls: [roll(a, shares[0]), roll(b, shares[1])],
            friction: a.material.against(b.material).friction,
            angular: !(a.shape.is_circle() && b.shape.is_circle()),
            anchored: !a.is_free(),
        }
    }
}
