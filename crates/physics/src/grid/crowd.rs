use glam::Vec2;

use super::slide::{push_out, strides};
use super::{Cell, cell_at};

/// The gap left between two members that are pushed apart, so that rounding leaves them clear.
const SKIN: f32 = 0.005;
/// How often a stride is pushed out of members and then walls before it is given up.
const PASSES: usize = 3;

/// One circle of a [`Crowd`]. They count from 0 in the order in which they joined.
pub type Member = u32;

/// Equal circles that walk among walls, and never overlap or push each other.
#[derive(Clone, Debug)]
pub struct Crowd {
    radius: f32,
    positions: Vec<Vec2>,
    /// Those present, sorted by cell, so that the members along part of a row are one slice. Unlike
    /// buckets, this costs nothing for the size of the world, and clones as one block.
    by_cell: Vec<(i64, Member)>,
}

fn reading_order(cell: Cell) -> i64 {
    (i64::from(cell.y) << 32) + i64::from(cell.x)
}

impl Crowd {
    /// `radius` must be under half a cell.
    pub fn new(radius: f32) -> Self {
        Self { radius, positions: Vec::new(), by_cell: Vec::new() }
    }

    /// Adds a member, whatever is in the way.
    pub fn join(&mut self, position: Vec2) -> Member {
        let member = self.positions.len() as Member;
        self.positions.push(position);
        self.enter(member, position);
        member
    }

    /// Takes a member out of everyone's way. It keeps its position.
    pub fn leave(&mut self, member: Member) {
        if let Ok(index) = self.find(member) {
            self.by_cell.remove(index);
        }
    }

    /// Brings back a member that left.
    pub fn enter(&mut self, member: Member, position: Vec2) {
        self.positions[member as usize] = position;
        if let Err(index) = self.find(member) {
            self.by_cell.insert(index, self.entry(member));
        }
    }

    /// Moves a member that is present, whatever is in the way.
    pub fn place(&mut self, member: Member, position: Vec2) {
        if cell_at(position) == cell_at(self.position(member)) {
            self.positions[member as usize] = position;
        } else {
            self.leave(member);
            self.enter(member, position);
        }
    }

    fn entry(&self, member: Member) -> (i64, Member) {
        (reading_order(cell_at(self.position(member))), member)
    }

    fn find(&self, member: Member) -> Result<usize, usize> {
        self.by_cell.binary_search(&self.entry(member))
    }

    /// Where a member is, or was when it left.
    #[inline]
    pub fn position(&self, member: Member) -> Vec2 {
        self.positions[member as usize]
    }

    /// Every position, by member.
    pub fn positions(&self) -> &[Vec2] {
        &self.positions
    }

    /// Calls `visit` for each member but `except` whose centre is within `reach` of `point`.
    #[inline]
    pub fn visit_near(&self, point: Vec2, reach: f32, except: Member, mut visit: impl FnMut(Member, Vec2)) {
        let (first, last) = (cell_at(point - reach), cell_at(point + reach));
        let start = self.by_cell.partition_point(|&(order, _)| order < reading_order(first));
        let mut rest = &self.by_cell[start..];
        while let Some(&(order, member)) = rest.first().filter(|entry| entry.0 <= reading_order(last)) {
            let position = self.position(member);
            let cell = cell_at(position);
            if cell.x < first.x || cell.x > last.x {
                let row = cell.y + i32::from(cell.x > last.x);
                rest = skip_to(rest, reading_order(Cell::new(first.x, row)).max(order + 1));
                continue;
            }
            if member != except && position.distance_squared(point) < reach * reach {
                visit(member, position);
            }
            rest = &rest[1..];
        }
    }

    /// Whether `member` could stand at `point` without overlapping another.
    pub fn has_room(&self, member: Member, point: Vec2) -> bool {
        self.overlapped(member, point).is_none()
    }

    fn overlapped(&self, member: Member, point: Vec2) -> Option<Vec2> {
        let mut found = None;
        self.visit_near(point, 2.0 * self.radius, member, |_, other| found = Some(other));
        found
    }

    /// Where `member` would end up after trying to move by `motion`, sliding along walls and
    /// round the others.
    pub fn slide(&self, member: Member, motion: Vec2, is_solid: impl Fn(Cell) -> bool) -> Vec2 {
        let take = |at, stride| self.stride(member, at, stride, &is_solid).unwrap_or(at);
        strides(motion, self.radius).fold(self.position(member), take)
    }

    fn stride(
        &self,
        member: Member,
        from: Vec2,
        stride: Vec2,
        is_solid: impl Fn(Cell) -> bool,
    ) -> Option<Vec2> {
        let mut to = from + stride;
        for _ in 0..PASSES {
            if to.distance_squared(from) >= self.radius * self.radius {
                return None;
            }
            to = push_out(to, self.radius, &is_solid);
            let Some(other) = self.overlapped(member, to) else { return Some(to) };
            to = other + (to - other).try_normalize()? * (2.0 * self.radius + SKIN);
        }
        None
    }
}

/// Drops the entries before `order`. There are usually few, so it gallops rather than bisects.
fn skip_to(entries: &[(i64, Member)], order: i64) -> &[(i64, Member)] {
    let mut bound = 1;
    while bound < entries.len() && entries[bound].0 < order {
        bound *= 2;
    }
    &entries[entries[..bound.min(entries.len())].partition_point(|entry| entry.0 < order)..]
}
