//! The pairs of awake bodies that may touch, stored in the form that the solver wants.
//!
//! Each pair has a colour that no other pair of either free body has, so any eight pairs of one
//! colour can be solved at once. A pair keeps its lane, and with it its impulses, from step to step:
//! there is no table to look it up in.

mod batch;

pub(crate) use self::batch::{Batch, Pair};
use crate::lanes::{LANES, each_lane};
use crate::store::{Bodies, Role, Slot};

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
    /// Empty between steps.
    queue: Vec<Pair>,
}

impl Region {
    #[inline(always)]
    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.colours.iter().flatten()
    }

    #[inline(always)]
    fn push(&mut self, colour: usize, pair: Pair) {
        if self.colours.len() <= colour {
            self.colours.resize_with(colour + 1, Vec::new);
        }
        let batches = &mut self.colours[colour];
        let batch = match batches.last_mut() {
            Some(batch) if usize::from(batch.len) < LANES && colour != OVERFLOW => batch,
            _ => batches.push_mut(Batch::default()),
        };
        batch.set_pair(batch.len.into(), pair);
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
    pub(crate) taken: Vec<u64>,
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
        self.regions.iter().flat_map(Region::batches)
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
        let region = self.assign(pair, bodies);
        self.colour(region, pair, bodies);
    }

    /// Leaves a pair for [`Self::admit`] to insert, when its region is in the cache.
    #[inline]
    pub(crate) fn enqueue(&mut self, pair: Pair, bodies: &Bodies) {
        let region = self.assign(pair, bodies);
        self.regions[region].queue.push(pair);
    }

    pub(crate) fn admit(&mut self, region: usize, bodies: &Bodies) {
        for index in 0..self.regions[region].queue.len() {
            self.colour(region, self.regions[region].queue[index], bodies);
        }
        self.regions[region].queue.clear();
    }

    /// Chooses a new pair's region.
    #[inline(always)]
    fn assign(&mut self, Pair { a, b, .. }: Pair, bodies: &Bodies) -> usize {
        // A fixed body is the same at every stage of a step, so it may be anywhere.
        let a = if bodies.role(a) == Role::Fixed { b } else { a };
        let [a, b] = [a, b].map(|slot| slot as usize >> self.region_bits);
        self.reach = self.reach.max(a.abs_diff(b));
        self.strays += 1;
        a.min(b)
    }

    /// Gives a pair a lane in the first colour that both of its bodies have to spare.
    #[inline(always)]
    fn colour(&mut self, region: usize, pair: Pair, bodies: &Bodies) {
        let (a, b) = (pair.a as usize, pair.b as usize);
        let colour = (self.taken[a] | self.taken[b]).trailing_ones() as usize;
        self.taken[b] |= colour_bit(colour);
        if bodies.role(pair.a) == Role::Free {
            self.taken[a] |= colour_bit(colour);
        }
        self.regions[region].push(colour, pair);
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

    /// Removes the lanes that `choose` picks from each batch of a region, and hands their pairs to `removed`.
    #[inline(always)]
    pub(crate) fn extract(
        &mut self,
        region: usize,
        mut choose: impl FnMut(&Batch) -> u8,
        mut removed: impl FnMut(Pair),
    ) {
        for (colour, batches) in self.regions[region].colours.iter_mut().enumerate() {
            // Backwards, so that the pair which fills a hole has already been judged.
            for index in (0..batches.len()).rev() {
                let mut chosen = choose(&batches[index]) & batches[index].used();
                while let Some(lane) = chosen.highest_one() {
                    chosen ^= 1 << lane;
                    let pair = swap_remove(batches, index, lane as usize);
                    self.taken[pair.a as usize] &= !colour_bit(colour);
                    self.taken[pair.b as usize] &= !colour_bit(colour);
                    removed(pair);
                }
            }
        }
    }

    /// Removes the pairs whose `b` is picked by `choose`, and hands them to `removed`.
    pub(crate) fn extract_pairs(&mut self, choose: impl Fn(Slot) -> bool, mut removed: impl FnMut(Pair)) {
        let lanes = |batch: &Batch| (0..LANES).map(|lane| u8::from(choose(batch.b[lane])) << lane).sum();
        (0..self.regions.len()).for_each(|region| self.extract(region, lanes, &mut removed));
    }
}

fn swap_remove(batches: &mut Vec<Batch>, index: usize, lane: usize) -> Pair {
    let pair = batches[index].pair(lane);
    let last = batches.len() - 1;
    let last_lane = usize::from(batches[last].len) - 1;
    let filler = batches[last].pair(last_lane);
    batches[index].set_pair(lane, filler);
    if last_lane == 0 {
        batches.truncate(last);
    } else {
        batches[last].set_pair(last_lane, Pair::default());
        batches[last].len -= 1;
    }
    pair
}

fn colour_bit(colour: usize) -> u64 {
    1u64.unbounded_shl(colour as u32)
}
