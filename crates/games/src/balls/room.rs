use std::collections::BTreeMap;

use carom_physics::cast::Gap;
use carom_physics::{Shape, Vec2};

use super::Thing;

const NONE: u32 = u32::MAX;

/// Shapes that stand still, for finding what a new one would touch. Each is filed in a grid of its
/// own size, so that no mix of sizes is slow, provided that the largest go in first.
pub struct Room {
    /// By level, whose cells are 2 to that power wide: the most that any shape reaches from its centre.
    reaches: BTreeMap<u32, Vec2>,
    /// The cells of every level share these chains.
    heads: Vec<u32>,
    entries: Vec<Entry>,
}

struct Entry {
    shape: Shape,
    position: Vec2,
    cell: [i32; 3],
    next: u32,
}

impl Room {
    pub fn with_capacity(shapes: usize) -> Self {
        let heads = vec![NONE; (2 * shapes).next_power_of_two()];
        Self { reaches: BTreeMap::new(), heads, entries: Vec::with_capacity(shapes) }
    }

    /// The order in which to insert `things`.
    pub fn largest_first(things: &[Thing]) -> Vec<usize> {
        let mut order: Vec<_> = (0..things.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(level_of(things[index].shape)));
        order
    }

    pub fn insert(&mut self, shape: Shape, position: Vec2) {
        let level = level_of(shape);
        let reach = self.reaches.entry(level).or_default();
        *reach = reach.max(shape.half_size());
        let cell = cell_of(position, level);
        let chain = self.chain(cell);
        let next = std::mem::replace(&mut self.heads[chain], self.entries.len() as u32);
        self.entries.push(Entry { shape, position, cell, next });
    }

    /// Each shape closer than `margin` to this one: when it was inserted, and the gap from it.
    pub fn near(&self, shape: Shape, position: Vec2, margin: f32) -> impl Iterator<Item = (usize, Gap)> {
        let cells = self.reaches.iter().flat_map(move |(&level, &reach)| {
            let reach = reach + shape.half_size() + margin;
            let ([left, bottom, _], [right, top, _]) =
                (cell_of(position - reach, level), cell_of(position + reach, level));
            (bottom..=top).flat_map(move |row| (left..=right).map(move |column| [column, row, level as i32]))
        });
        let filed = cells.flat_map(move |cell| {
            let link = |index: u32| (index != NONE).then_some(index as usize);
            std::iter::successors(link(self.heads[self.chain(cell)]), move |&at| link(self.entries[at].next))
                .filter(move |&at| self.entries[at].cell == cell)
        });
        filed
            .map(move |at| (at, self.entries[at].shape.gap(shape, position - self.entries[at].position)))
            .filter(move |(_, gap)| gap.distance < margin)
    }

    fn chain(&self, [column, row, level]: [i32; 3]) -> usize {
        let mixed =
            column.wrapping_add(row.wrapping_mul(0x9e37)).wrapping_add(level.wrapping_mul(0x5bd1_e995));
        mixed as u32 as usize & (self.heads.len() - 1)
    }
}

fn level_of(shape: Shape) -> u32 {
    ((2.0 * shape.half_size().max_element()) as u32).max(1).ilog2() + 1
}

fn cell_of(point: Vec2, level: u32) -> [i32; 3] {
    [point.x as i32 >> level, point.y as i32 >> level, level as i32]
}
