//! The contacts of a region, written out for one step.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use crate::graph::{Batch, Region};
use crate::lanes::{Column, Vectors, bits, each_lane, gather, load, splat};
use crate::store::Bodies;

/// A batch of pairs, with all that the solver needs to know of them.
///
/// An impulse is stored as the change that it makes to the pair's relative velocity, which leaves
/// no masses in the equations but each body's share of that change.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Contacts {
    /// From `a` to `b`, fixed for the step.
    normal_x: Column,
    normal_y: Column,
    pub(super) share_a: Column,
    pub(super) share_b: Column,
    /// The change in each body's rim speed for a unit of `rub`.
    pub(super) roll_a: Column,
    pub(super) roll_b: Column,
    /// Along the normal, as the step began.
    pub(super) start_gap: Column,
    /// Along the normal, as the latest substep began.
    pub(super) gap: Column,
    pub(super) friction: Column,
    pub(super) pairs: Batch,
    /// A bit a lane: `a` is not free.
    pub(super) anchored: u8,
    /// A bit a lane: met in an impact during this step.
    pub(super) struck: u8,
}

impl Contacts {
    /// Takes up a batch, and finds each pair's normal, gap and coefficients.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, pairs: &Batch, bodies: &Bodies) {
        let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
        // Slices of one length, so that one bounds check serves both.
        let (places, makes) = (&bodies.places[..], &bodies.makes[..bodies.places.len()]);
        let (a, [mass_a, friction_a, _, roll_a]) =
            (gather(simd, places, &pairs.a), gather(simd, makes, &pairs.a));
        let (b, [mass_b, friction_b, _, roll_b]) =
            (gather(simd, places, &pairs.b), gather(simd, makes, &pairs.b));
        let offset = Vectors::head(b) - Vectors::head(a);
        let distance = offset.length();
        let (is_apart, normal) = (distance.simd_gt(0.0), offset * (1.0 / distance));
        self.normal_x = is_apart.select(normal.0, zero).into();
        self.normal_y = is_apart.select(normal.1, one).into();
        self.start_gap = (distance - (a[2] + b[2])).into();

        let (is_free, total) = (mass_a.simd_gt(zero), mass_a + mass_b);
        let (share_a, share_b) = (is_free.select(mass_b / total, zero), is_free.select(mass_a / total, one));
        (self.share_a, self.share_b) = (share_a.into(), share_b.into());
        (self.roll_a, self.roll_b) = ((roll_a * share_a).into(), (roll_b * share_b).into());
        self.friction = (friction_a * friction_b).sqrt().into();
        (self.pairs, self.anchored, self.struck) = (*pairs, !bits(is_free) & pairs.used(), 0);

        let not_two_circles = bits((roll_a * roll_b).simd_eq(zero));
        for lane in each_lane(not_two_circles) {
            let gap = bodies.gap(pairs.a[lane], pairs.b[lane]);
            self.set_plane(lane, gap.normal, gap.distance);
        }
    }

    #[inline(always)]
    pub(super) fn normals<S: Simd>(&self, simd: S) -> Vectors<S> {
        Vectors(load(simd, &self.normal_x), load(simd, &self.normal_y))
    }

    #[inline(always)]
    pub(super) fn normal(&self, lane: usize) -> Vec2 {
        Vec2::new(self.normal_x[lane], self.normal_y[lane])
    }

    #[inline(always)]
    pub(super) fn set_plane(&mut self, lane: usize, normal: Vec2, gap: f32) {
        (self.normal_x[lane], self.normal_y[lane], self.start_gap[lane]) = (normal.x, normal.y, gap);
    }
}

/// The [`Contacts`] of each batch in a region, colour after colour. It serves one region after another.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// It never shrinks, so that it need not be cleared to grow again.
    buffer: Vec<Contacts>,
    len: usize,
}

impl Sheet {
    #[simd]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, region: &Region, bodies: &Bodies) {
        self.len = region.colours.iter().map(Vec::len).sum();
        self.buffer.resize_with(self.len.max(self.buffer.len()), Contacts::default);
        let mut sheet = self.buffer.iter_mut();
        for colour in &region.colours {
            for (pairs, contacts) in colour.iter().zip(&mut sheet) {
                contacts.measure(simd, pairs, bodies);
            }
        }
    }

    /// Gives the region back what it remembers until the next step.
    #[inline(always)]
    pub(super) fn save(&self, region: &mut Region) {
        let mut sheet = self.buffer.iter();
        for colour in &mut region.colours {
            for (pairs, Contacts { pairs: solved, .. }) in colour.iter_mut().zip(&mut sheet) {
                (pairs.push, pairs.rub, pairs.touching) = (solved.push, solved.rub, solved.touching);
            }
        }
    }
}

impl Deref for Sheet {
    type Target = [Contacts];

    #[inline(always)]
    fn deref(&self) -> &[Contacts] {
        &self.buffer[..self.len]
    }
}

impl DerefMut for Sheet {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Contacts] {
        &mut self.buffer[..self.len]
    }
}
