//! Movement and line of sight in a world of unit squares.
//!
//! Column `c` covers x from `c` to `c + 1`, and row `r` likewise in y. Queries take a function
//! that says which cells are solid, so one [`Grid`] serves for walking, seeing and shooting.

mod cell;
mod crowd;
mod sight;
mod slide;
#[cfg(test)]
mod tests;

pub use cell::{Cell, SIDES, cell_at, cells_between, centre};
pub use crowd::{Crowd, Member};
pub use sight::{Crossing, cast, crossings, sees};
pub use slide::slide;

/// A value for each cell of a rectangle, and one for everywhere outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Cell,
    values: Vec<T>,
    outside: T,
}

impl<T: Copy> Grid<T> {
    /// A grid that holds `value` everywhere, inside and out.
    pub fn new(size: Cell, value: T) -> Self {
        let size = Cell::new(size.x.max(0), size.y.max(0));
        Self { size, values: vec![value; size.x as usize * size.y as usize], outside: value }
    }

    /// The number of columns and of rows.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The position of `cell` in reading order, if it is inside.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32;
        inside.then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }

    /// The value of any cell, inside or out.
    #[inline]
    pub fn get(&self, cell: Cell) -> T {
        self.index(cell).map_or(self.outside, |index| self.values[index])
    }

    /// Does nothing outside.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }

    /// The values inside, in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The cells inside with their values, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        cells_between(Cell::ZERO, self.size - 1).zip(self.values.iter().copied())
    }
}
