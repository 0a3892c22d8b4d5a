//! The pairs of awake bodies that may touch, stored in the form that the solver wants.
//!
//! Each pair has a colour that no other pair of either free body has, so any eight pairs of one
//! colour can be solved at once. A pair keeps its lane, and with it its impulses, from step to step:
//! there is no table to look it up in.

mod batch;

use self::batch::Lane;
pub(crate) use self::batch::{Batch, Pair};
use crate::Kind;
use crate::lanes::{LANES, each_lane};
use crate::store::{Bodies, Slot};

/// The pairs of a body that has used all 64 colours go here, one a batch.
const OVERFLOW: usize = u64::BITS as usize;
/// Tidying is worth its cost once one pair in this many is out of order.
const UNTIDY: usize = 16;
/// No world has a slot with more bits.
const ONE_REGION: u32 = 31;

/// The pairs whose first moving body is in one run of slots.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    /// Only the last batch of a colour has unused lanes.
    pub(crate) colours: Vec<Vec<Batch>>,
}

impl Region {
    #[inline(always)]
    pub(crate) fn batches_mut(&mut self) -> impl Iterator<Item = &mut Batch> {
        self.colours.iter_mut().flatten()
    }

    #[inline(always)]
    fn push(&mut self, colour: usize, lane: Lane) {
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
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) regions: Vec<Region>,
    /// A slot's region is its number without this many bits.
    region_bits: u32,
    /// No pair's second moving body is more than this many regions after its first.
    pub(crate) reach: usize,
    /// By slot, a bit for each colour that the body's pairs have.
    taken: Vec<u64>,
    /// Pairs added since the last tidying.
    strays: usize,
}

impl Default for Graph {
    fn default() -> Self {
        Self { regions: Vec::new(), region_bits: ONE_REGION, reach: 0, taken: Vec::new(), strays: 0 }
    }
}

impl Graph {
    #[inline]
    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.regions.iter().flat_map(|region| region.colours.iter().flatten())
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.batches().flat_map(|batch| each_lane(batch.used()).map(|lane| batch.pair(lane)))
    }

    pub(crate) fn region_slots(&self) -> usize {
        1 << self.region_bits
    }

    /// Must come between adding a slot and using it.
    pub(crate) fn make_room(&mut self, slots: usize) {
        self.taken.resize(slots, 0);
        self.regions.resize_with(slots.div_ceil(self.region_slots()), Region::default);
    }

    pub(crate) fn insert(&mut self, pair: Pair, bodies: &Bodies) {
        let (first, second) = (bodies.traits(pair.a), bodies.traits(pair.b));
        let (a, b) = (pair.a as usize, pair.b as usize);
        self.strays += 1;
        let colour = (self.taken[a] | self.taken[b]).trailing_ones() as usize;
        self.taken[b] |= colour_bit(colour);
        if first.is_free() {
            self.taken[a] |= colour_bit(colour);
        }
        // A fixed body is the same at every stage of a step, so it may be anywhere.
        let [a, b] = [if first.kind == Kind::Fixed { b } else { a }, b].map(|slot| slot >> self.region_bits);
        self.reach = self.reach.max(a.abs_diff(b));
        self.regions[a.min(b)].push(colour, Lane::new(pair, first, second));
    }

    /// Whether many pairs have been added in no order.
    pub(crate) fn is_untidy(&self) -> bool {
        self.strays * UNTIDY >= LANES * self.batches().count()
    }

    /// Starts again with these pairs, in the order of their slots. A pass over a colour then walks
    /// through the bodies in memory, and does not hop among them. `region_slots` is a power of two.
    pub(crate) fn recolour(&mut self, unsorted: &[Pair], bodies: &Bodies, region_slots: Option<usize>) {
        // A counting sort, by the later slot. Walls tend to come first, and so do not decide.
        let key = |pair: &Pair| pair.a.max(pair.b) as usize;
        let mut ends = vec![0u32; bodies.slots() + 1];
        unsorted.iter().for_each(|pair| ends[key(pair) + 1] += 1);
        (0..bodies.slots()).for_each(|slot| ends[slot + 1] += ends[slot]);
        let mut pairs = vec![Pair::default(); unsorted.len()];
        for pair in unsorted {
            pairs[ends[key(pair)] as usize] = *pair;
            ends[key(pair)] += 1;
        }

        self.regions.iter_mut().flat_map(|region| &mut region.colours).for_each(Vec::clear);
        self.taken.fill(0);
        (self.region_bits, self.reach) = (region_slots.map_or(ONE_REGION, usize::ilog2), 0);
        self.make_room(bodies.slots());
        pairs.into_iter().for_each(|pair| self.insert(pair, bodies));
        self.strays = 0;
    }

    /// Removes the lanes that `choose` picks from each batch, and hands their pairs to `removed`.
    #[inline(always)]
    pub(crate) fn extract(&mut self, mut choose: impl FnMut(&Batch) -> u8, mut removed: impl FnMut(Pair)) {
        for region in &mut self.regions {
            for (colour, batches) in region.colours.iter_mut().enumerate() {
                // Backwards, so that the pair which fills a hole has already been judged.
                for index in (0..batches.len()).rev() {
                    // Not asking a full batch for its length spares a cache line.
                    let is_full = index + 1 < batches.len() && colour != OVERFLOW;
                    let used = if is_full { u8::MAX } else { batches[index].used() };
                    let mut chosen = choose(&batches[index]) & used;
                    while let Some(lane) = chosen.checked_ilog2() {
                        chosen ^= 1 << lane;
                        let pair = swap_remove(batches, index, lane as usize);
                        self.taken[pair.a as usize] &= !colour_bit(colour);
                        self.taken[pair.b as usize] &= !colour_bit(colour);
                        removed(pair);
                    }
                }
            }
        }
    }

    /// Removes the pairs that `choose` picks, and hands them to `removed`.
    pub(crate) fn extract_pairs(&mut self, choose: impl Fn(Slot, Slot) -> bool, removed: impl FnMut(Pair)) {
        let bit = |batch: &Batch, lane: usize| u8::from(choose(batch.a[lane], batch.b[lane])) << lane;
        self.extract(|batch| each_lane(batch.used()).map(|lane| bit(batch, lane)).sum(), removed);
    }
}

fn swap_remove(batches: &mut Vec<Batch>, index: usize, lane: usize) -> Pair {
    let pair = batches[index].pair(lane);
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

fn colour_bit(colour: usize) -> u64 {
    1u64.unbounded_shl(colour as u32)
}
