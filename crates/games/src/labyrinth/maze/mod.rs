//! Mazes: read from text, shipped as a campaign, or generated.

pub(super) mod campaign;
pub(super) mod generate;
pub(super) mod read;

use std::collections::BTreeMap;

use carom_physics::grid::{Cell, Grid};

use super::terrain::Terrain;

/// The most columns, and the most rows, that a maze may have.
pub(super) const MAX_SIDE: usize = 2000;
pub(super) const MAX_GUARDS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    /// A wall that bears the picture of a lower-case ASCII letter.
    Poster(u8),
    /// A wall that can be shot away.
    Cracked,
    Crate,
    Kit,
    Teleporter,
    Treasure,
}

impl Tile {
    /// Whether it stops characters, fireballs and sight alike.
    #[inline]
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Poster(_) | Self::Cracked | Self::Crate)
    }

    /// Its character in a [`Stage`](super::Stage).
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Floor => ' ',
            Self::Wall => '+',
            Self::Poster(letter) => letter.into(),
            Self::Cracked => '*',
            Self::Crate => 'X',
            Self::Kit => 'H',
            Self::Teleporter => 'M',
            Self::Treasure => 'T',
        }
    }

    /// What a character means wherever it stands, in a file or a stage.
    pub(super) fn from_symbol(symbol: u8) -> Option<Self> {
        Some(match symbol {
            b' ' | b'C' | b'G' => Self::Floor,
            b'+' | b'-' | b'|' | b'@' => Self::Wall,
            b'a'..=b'z' => Self::Poster(symbol),
            b'*' | b'=' => Self::Cracked,
            b'X' | b'N' => Self::Crate,
            b'H' => Self::Kit,
            b'0'..=b'9' | b'M' => Self::Teleporter,
            b'T' => Self::Treasure,
            _ => return None,
        })
    }
}

/// A maze that has a way from each start to the treasure.
#[derive(Clone, Debug)]
pub(super) struct Maze {
    pub(super) terrain: Terrain,
    /// At least one.
    pub(super) starts: Vec<Cell>,
    pub(super) guards: Vec<Cell>,
    pub(super) teleporters: Vec<[Cell; 2]>,
    /// The file name of each declared poster's picture.
    pub(super) pictures: BTreeMap<char, String>,
    pub(super) warnings: Vec<String>,
}

/// A grid of `value` that is just large enough for `rows`, within the limit.
pub(super) fn grid_for<T: Copy>(rows: &[impl AsRef<[u8]>], value: T) -> Grid<T> {
    let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
    Grid::new(Cell::new(width.min(MAX_SIDE) as i32, rows.len().min(MAX_SIDE) as i32), value)
}
