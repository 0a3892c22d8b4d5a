//! Keeps bodies that are near each other in space near each other in memory.
//!
//! A world that fits in the cache does not care. In a larger one nearly every pair would miss it,
//! and the cost of a body would rise with their number.

use glam::Vec2;

use crate::store::{Bodies, Slot};
use crate::{Kind, World};

/// Up to this many bodies stay where they are, as one region.
pub(crate) const UNSORTED_BODIES: usize = if cfg!(test) { 64 } else { 2048 };
/// More are cut into regions of this many slots.
const REGION_SLOTS: usize = if cfg!(test) { 16 } else { 1024 };

/// Whether a crowd of this extent is put in order of x. A squarish one always goes by y, and so does
/// not keep changing.
pub(crate) fn runs_along_x(extent: Vec2) -> bool {
    extent.x > 2.0 * extent.y
}

/// A new slot for each body.
pub(crate) struct Reordering {
    /// By new slot.
    old_slots: Vec<Slot>,
    /// By old slot.
    new_slots: Vec<Slot>,
}

impl Reordering {
    /// Fixed bodies first, then the rest along the length of the crowd, then the empty slots.
    fn along_length(bodies: &Bodies) -> Self {
        let moves = |slot: Slot| bodies.traits(slot).kind != Kind::Fixed;
        let places =
            (0..bodies.slots() as Slot).filter(|&slot| moves(slot)).map(|slot| bodies.position(slot));
        let (min, max) = places.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let axis = usize::from(!runs_along_x(max - min));
        let rank = |slot: Slot| match bodies.traits(slot).alive {
            // The bits of floats that are not negative are in the floats' order.
            true if moves(slot) => (bodies.position(slot)[axis] - min[axis]).abs().to_bits() + 1,
            true => 0,
            false => u32::MAX,
        };
        let mut keys: Vec<_> =
            (1..bodies.slots() as Slot).map(|slot| u64::from(rank(slot)) << 32 | u64::from(slot)).collect();
        keys.sort_unstable();

        let old_slots: Vec<_> = [0].into_iter().chain(keys.iter().map(|&key| key as Slot)).collect();
        let mut new_slots = vec![0; old_slots.len()];
        (0..).zip(&old_slots).for_each(|(new, &old)| new_slots[old as usize] = new);
        Self { old_slots, new_slots }
    }

    /// Corrects a reference to a body.
    pub(crate) fn follow(&self, slot: &mut Slot) {
        *slot = self.new_slots[*slot as usize];
    }

    /// Moves what a list holds for each slot.
    pub(crate) fn permute<T: Copy>(&self, list: &mut Vec<T>) {
        *list = self.old_slots.iter().map(|&old| list[old as usize]).collect();
    }
}

impl World {
    pub(crate) fn needs_regions(&self) -> bool {
        self.bodies.count > UNSORTED_BODIES && self.graph.regions.len() == 1
    }

    /// Puts bodies and pairs back in order. It must follow a step, when each slot has a bound and no
    /// change is waiting.
    pub(crate) fn tidy(&mut self) {
        let Self { bodies, broad, graph, sleep, watches, .. } = self;
        let mut pairs: Vec<_> = graph.pairs().collect();
        let is_large = bodies.count > UNSORTED_BODIES;
        if is_large {
            let order = Reordering::along_length(bodies);
            bodies.reorder(&order);
            order.permute(&mut broad.bounds);
            sleep.reorder(&order, bodies.slots());
            let in_pairs = pairs.iter_mut().chain(&mut sleep.pairs).map(|pair| [&mut pair.a, &mut pair.b]);
            let in_watches = watches.iter_mut().map(|watch| [&mut watch.sensor, &mut watch.body]);
            in_pairs.chain(in_watches).flatten().for_each(|slot| order.follow(slot));
        }
        graph.recolour(&pairs, bodies, is_large.then_some(REGION_SLOTS));
    }
}
