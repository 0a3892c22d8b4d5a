use std::ops::{Add, Mul, Neg, Sub};

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One square of the world, or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// The steps to the four cells that share a side with a cell.
pub const SIDES: [Cell; 4] = [Cell::X, Cell::Y, Cell::new(-1, 0), Cell::new(0, -1)];

impl Cell {
    /// The first cell, or no step.
    pub const ZERO: Self = Self::splat(0);
    /// A step to the next column.
    pub const X: Self = Self::new(1, 0);
    /// A step to the next row.
    pub const Y: Self = Self::new(0, 1);

    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell whose column and row are both `index`.
    #[inline]
    pub const fn splat(index: i32) -> Self {
        Self::new(index, index)
    }

    /// The corner with the least x and y, or a step as a vector.
    #[inline]
    pub fn as_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    /// A step of at most one column and one row, the same way.
    #[inline]
    pub fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }
}

/// The cell that holds `point`.
#[inline]
pub fn cell_at(point: Vec2) -> Cell {
    // `f32::floor` would be a library call on baseline x86-64.
    let floor = |value: f32| (value as i32).saturating_sub(i32::from(value as i32 as f32 > value));
    Cell::new(floor(point.x), floor(point.y))
}

/// The middle of `cell`.
#[inline]
pub fn centre(cell: Cell) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The cells of a rectangle, both corners included, in reading order.
pub fn cells_between(first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Cell::new(x, y)))
}

/// Applies an operator to the column and the row, with another cell or with a number.
macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Cell {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.y.$method(other.y))
            }
        }

        impl $trait<i32> for Cell {
            type Output = Self;

            #[inline]
            fn $method(self, number: i32) -> Self {
                self.$method(Self::splat(number))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul);

impl Neg for Cell {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}
