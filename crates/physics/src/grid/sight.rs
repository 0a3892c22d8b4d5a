use glam::{BVec2, Vec2};

use super::{Cell, cell_at, centre};

/// Where a segment enters a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The cell that it enters.
    pub cell: Cell,
    /// How far along the segment, from 0 to 1.
    pub fraction: f32,
    /// The step back to the cell before.
    pub normal: Cell,
}

/// The cells that a segment enters, in order, after the one that it starts in.
///
/// Each shares a side with the one before, even where the segment runs exactly through a corner,
/// so nothing slips between two cells that touch diagonally. The last is always the cell of `to`,
/// so the same holds for a path that is cast piece by piece.
#[inline]
pub fn crossings(from: Vec2, to: Vec2) -> impl Iterator<Item = Crossing> {
    let (mut cell, last) = (cell_at(from), cell_at(to));
    let step = (last - cell).signum();
    let span = to - from;
    // The fractions at which the segment leaves a cell's column and its row, if it still has to.
    let exits = move |cell: Cell| {
        let fractions = (centre(cell) + step.as_vec2() / 2.0 - from) / span;
        Vec2::select(BVec2::new(cell.x == last.x, cell.y == last.y), Vec2::INFINITY, fractions)
    };
    std::iter::from_fn(move || {
        if cell == last {
            return None;
        }
        let Vec2 { x, y } = exits(cell);
        let (axis, fraction) = if cell.x == last.x || y < x { (Cell::Y, y) } else { (Cell::X, x) };
        cell = cell + step * axis;
        Some(Crossing { cell, fraction, normal: -step * axis })
    })
}

/// The first solid cell that a segment enters.
#[inline]
pub fn cast(from: Vec2, to: Vec2, is_solid: impl Fn(Cell) -> bool) -> Option<Crossing> {
    crossings(from, to).find(|crossing| is_solid(crossing.cell))
}

/// Whether a segment enters no solid cell.
#[inline]
pub fn sees(from: Vec2, to: Vec2, is_solid: impl Fn(Cell) -> bool) -> bool {
    cast(from, to, is_solid).is_none()
}
