//! The pairs of awake bodies that may touch, stored in the form that the solver wants.
//!
//! Each pair has a colour that no other pair of either free body has, so any eight pairs of one
//! colour can be solved at once. A pair keeps its lane, and with it its impulses, from step to step:
//! there is no table to look it up in.

use fearless_simd::Simd;
use glam::Vec2;

use crate::lanes::{Column, LANES, Vectors, each_lane, first_lanes, load};
use crate::store::{Bodies, Slot, Traits};

/// The pairs of a body that has used all 64 colours go here, one a batch.
const OVERFLOW: usize = u64::BITS as usize;
/// Tidying is worth its cost once one pair in this many is out of order.
const UNTIDY: usize = 16;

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
#[repr(C, align(32))]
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
    fn lane(&self, lane: usize) -> Lane {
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
    fn set_lane(&mut self, lane: usize, Lane { pair, shares, rolls, friction, angular, anchored }: Lane) {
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
struct Lane {
    pair: Pair,
    shares: [f32; 2],
    rolls: [f32; 2],
    friction: f32,
    angular: bool,
    anchored: bool,
}

impl Lane {
    #[inline(always)]
    fn new(pair: Pair, a: &Traits, b: &Traits) -> Self {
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    /// Only the last batch of a colour has unused lanes.
    pub(crate) colours: Vec<Vec<Batch>>,
    /// By slot, a bit for each colour that the body's pairs have.
    taken: Vec<u64>,
    /// Pairs added since the last tidying.
    strays: usize,
}

impl Graph {
    #[inline]
    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.colours.iter().flatten()
    }

    #[inline(always)]
    pub(crate) fn batches_mut(&mut self) -> impl Iterator<Item = &mut Batch> {
        self.colours.iter_mut().flatten()
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.batches().flat_map(|batch| each_lane(batch.used()).map(|lane| batch.pair(lane)))
    }

    pub(crate) fn insert(&mut self, pair: Pair, bodies: &Bodies) {
        if self.taken.len() < bodies.slots() {
            self.taken.resize(bodies.slots(), 0);
        }
        let lane = Lane::new(pair, bodies.traits(pair.a), bodies.traits(pair.b));
        let (a, b) = (pair.a as usize, pair.b as usize);
        self.strays += 1;
        let colour = (self.taken[a] | self.taken[b]).trailing_ones() as usize;
        self.taken[b] |= colour_bit(colour);
        if !lane.anchored {
            self.taken[a] |= colour_bit(colour);
        }

        if self.colours.len() <= colour {
            self.colours.resize_with(colour + 1, Vec::new);
        }
        let batches = &mut self.colours[colour];
        let batch = match batches.last_mut() {
            Some(batch) if usize::from(batch.len) < LANES && colour != OVERFLOW => batch,
            _ => batches.push_mut(Batch::default()),
        };
        batch.set_lane(batch.len.into(), lane);
        batch.len += 1;
    }

    /// Colours the pairs afresh in the order of their slots, if many have been added in no order. A
    /// pass over a colour then walks through the bodies in memory, and does not hop among them.
    pub(crate) fn tidy(&mut self, bodies: &Bodies) {
        let lanes = LANES * self.colours.iter().map(Vec::len).sum::<usize>();
        if self.strays * UNTIDY < lanes {
            return;
        }
        // A counting sort, by the later slot. Walls tend to come first, and so do not decide.
        let key = |pair: &Pair| pair.a.max(pair.b) as usize;
        let mut ends = vec![0u32; bodies.slots() + 1];
        self.pairs().for_each(|pair| ends[key(&pair) + 1] += 1);
        (0..bodies.slots()).for_each(|slot| ends[slot + 1] += ends[slot]);
        let mut pairs = vec![Pair::default(); ends[bodies.slots()] as usize];
        self.pairs().for_each(|pair| {
            pairs[ends[key(&pair)] as usize] = pair;
            ends[key(&pair)] += 1;
        });

        self.colours.iter_mut().for_each(Vec::clear);
        self.taken.fill(0);
        pairs.into_iter().for_each(|pair| self.insert(pair, bodies));
        self.strays = 0;
    }

    /// Removes the lanes that `choose` picks from each batch, and hands their pairs to `removed`.
    #[inline(always)]
    pub(crate) fn extract(&mut self, mut choose: impl FnMut(&Batch) -> u8, mut removed: impl FnMut(Pair)) {
        for colour in 0..self.colours.len() {
            // Backwards, so that the pair which fills a hole has already been judged.
            for index in (0..self.colours[colour].len()).rev() {
                let batch = &self.colours[colour][index];
                let mut chosen = choose(batch) & batch.used();
                while let Some(lane) = chosen.checked_ilog2() {
                    chosen ^= 1 << lane;
                    removed(self.swap_remove(colour, index, lane as usize));
                }
            }
        }
    }

    /// Removes the pairs that `choose` picks, and hands them to `removed`.
    pub(crate) fn extract_pairs(&mut self, choose: impl Fn(Slot, Slot) -> bool, removed: impl FnMut(Pair)) {
        let bit = |batch: &Batch, lane: usize| u8::from(choose(batch.a[lane], batch.b[lane])) << lane;
        self.extract(|batch| each_lane(batch.used()).map(|lane| bit(batch, lane)).sum(), removed);
    }

    fn swap_remove(&mut self, colour: usize, index: usize, lane: usize) -> Pair {
        let batches = &mut self.colours[colour];
        let pair = batches[index].pair(lane);
        self.taken[pair.a as usize] &= !colour_bit(colour);
        self.taken[pair.b as usize] &= !colour_bit(colour);

        let last = batches.len() - 1;
        let last_lane = usize::from(batches[last].len) - 1;
        let filler = batches[last].lane(last_lane);
        batches[index].set_lane(lane, filler);
        if last_lane == 0 {
            batches.truncate(last);
        } else {
            batches[last].set_lane(last_lane, Lane::default());
            batches[last].len -= 1;
        }
        pair
    }
}

fn colour_bit(colour: usize) -> u64 {
    1u64.unbounded_shl(colour as u32)
}
