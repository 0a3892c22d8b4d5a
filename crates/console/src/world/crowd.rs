//! Finds the nodes near a box without looking at all of them.
//!
//! A node is kept in the bucket under its collider's top left corner. The buckets repeat across
//! the world, so any coordinate has one, and colliders larger than a bucket share a last one.

use std::rc::Rc;

use carom_physics::tiles::{PixelBox, Px, Solidity};

use super::Node;

const BUCKET_BITS: u32 = 4;
const BUCKET_SIDE: Px = 1 << BUCKET_BITS;
const BUCKETS_ACROSS: usize = 64;
const LARGE: usize = BUCKETS_ACROSS * BUCKETS_ACROSS;

/// Nodes that block are kept apart, so that moving never has to look at the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Passable,
    Blocking,
}

#[derive(Clone, Copy)]
pub(super) struct Berth {
    layer: Layer,
    bucket: usize,
    slot: usize,
}

pub(super) struct Crowd {
    buckets: [Vec<Vec<Rc<Node>>>; 2],
    counts: [usize; 2],
}

impl Default for Crowd {
    fn default() -> Self {
        Self { buckets: std::array::from_fn(|_| vec![Vec::new(); LARGE + 1]), counts: [0; 2] }
    }
}

impl Crowd {
    /// Puts `node` where it now belongs, which is nowhere if it has no collider or is removed.
    pub(super) fn settle(&mut self, node: &Rc<Node>) {
        let layer = if node.solidity.get() == Solidity::Open { Layer::Passable } else { Layer::Blocking };
        let wanted = node.area().filter(|_| !node.is_removed()).map(|area| (layer, bucket_of(&area)));
        if wanted == node.berth.get().map(|berth| (berth.layer, berth.bucket)) {
            return;
        }
        if let Some(berth) = node.berth.take() {
            let neighbours = &mut self.buckets[berth.layer as usize][berth.bucket];
            neighbours.swap_remove(berth.slot);
            if let Some(successor) = neighbours.get(berth.slot) {
                successor.berth.set(Some(berth));
            }
            self.counts[berth.layer as usize] -= 1;
        }
        if let Some((layer, bucket)) = wanted {
            let neighbours = &mut self.buckets[layer as usize][bucket];
            node.berth.set(Some(Berth { layer, bucket, slot: neighbours.len() }));
            neighbours.push(node.clone());
            self.counts[layer as usize] += 1;
        }
    }

    /// Visits each enabled node of `layer` whose collider overlaps `area`, with that collider.
    pub(super) fn visit(&self, layer: Layer, area: &PixelBox, mut visitor: impl FnMut(&Rc<Node>, &PixelBox)) {
        if self.counts[layer as usize] == 0 {
            return;
        }
        let lines = |axis: usize| {
            let first = (area.min[axis] - (BUCKET_SIDE - 1)) >> BUCKET_BITS;
            (first..=(area.max[axis] - 1) >> BUCKET_BITS).take(BUCKETS_ACROSS).map(wrap)
        };
        let near = lines(1).flat_map(|row| lines(0).map(move |column| row * BUCKETS_ACROSS + column));
        for node in near.chain([LARGE]).flat_map(|bucket| &self.buckets[layer as usize][bucket]) {
            if let Some(collider) =
                node.area().filter(|collider| collider.overlaps(area) && node.enabled.get())
            {
                visitor(node, &collider);
            }
        }
    }
}

fn bucket_of(area: &PixelBox) -> usize {
    if (0..2).any(|axis| area.max[axis] - area.min[axis] > BUCKET_SIDE) {
        return LARGE;
    }
    wrap(area.min[1] >> BUCKET_BITS) * BUCKETS_ACROSS + wrap(area.min[0] >> BUCKET_BITS)
}

fn wrap(line: Px) -> usize {
    line as usize % BUCKETS_ACROSS
}
