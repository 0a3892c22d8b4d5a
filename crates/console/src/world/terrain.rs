use carom_core::cart::SIDE;
use carom_physics::tiles::{Axis, PixelBox, Px, Solidity, TILE_SIDE, TileGrid};

use crate::project::{Map, Sheets, Tile};

/// The map as it is now: what is drawn in each cell, and what that does to a collider.
pub(crate) struct Terrain {
    pub(crate) size: [usize; 2],
    cells: Vec<Option<Tile>>,
    pub(super) grid: TileGrid,
}

impl Terrain {
    pub(super) fn new(map: &Map, sheets: &Sheets) -> Self {
        let mut terrain = Self { size: map.size, cells: map.cells.clone(), grid: TileGrid::new(map.size) };
        for (index, &tile) in map.cells.iter().enumerate() {
            terrain.set([index % map.size[0], index / map.size[0]], tile, sheets);
        }
        terrain
    }

    /// A script's column and row, if they are inside the map.
    pub(crate) fn cell(&self, place: [i64; 2]) -> Option<[usize; 2]> {
        let inside = |axis: usize| usize::try_from(place[axis]).ok().filter(|&line| line < self.size[axis]);
        Some([inside(0)?, inside(1)?])
    }

    pub(crate) fn get(&self, [column, row]: [usize; 2]) -> Option<Tile> {
        self.cells[row * self.size[0] + column]
    }

    pub(crate) fn set(&mut self, cell @ [column, row]: [usize; 2], tile: Option<Tile>, sheets: &Sheets) {
        self.cells[row * self.size[0] + column] = tile;
        self.grid.set(cell, tile.map_or(Solidity::Open, |tile| sheets.solidity(tile)));
    }

    /// The tiles that show when the screen's top left is at `origin`, with their places on it.
    pub(crate) fn visible(&self, origin: [Px; 2]) -> impl Iterator<Item = (Tile, [Px; 2])> {
        let view = PixelBox::new(origin, [SIDE as Px; 2]);
        let columns = self.grid.covered(&view, Axis::X);
        self.grid
            .covered(&view, Axis::Y)
            .flat_map(move |row| columns.clone().map(move |column| [column, row]))
            .filter_map(move |cell| {
                Some((self.get(cell)?, [0, 1].map(|axis| cell[axis] as Px * TILE_SIDE - origin[axis])))
            })
    }
}
