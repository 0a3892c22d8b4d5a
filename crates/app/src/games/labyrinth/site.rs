//! The maze as the painter knows it: its fittings, what is in view, and what has been explored.

use std::collections::HashMap;

use carom_games::labyrinth::{CEILING, Scar, Stage, Tile};
use carom_physics::grid::{self, Cell, Grid, SIDES, cell_at, cells_between, centre};
use glam::{Vec2, Vec3};

use super::eye::{Eye, FAR};
use super::light::Light;
use super::material::Textures;
use super::noise::hash;
use super::palette::{self, Palette};

/// No fixed light reaches further, in cells.
pub(super) const LIGHT_REACH: i32 = 6;
const TORCH_SPACING: i32 = 7;
const TORCH_HEIGHT: f32 = 1.72;
const LAMP_SPACING: i32 = 6;
/// Rays a radian with which the view is felt out: under a cell apart where the fog closes.
const RAYS: f32 = 1.6 * FAR;

/// A source of light that is part of the building.
#[derive(Clone, Copy)]
pub(super) enum Fitting {
    /// On the wall in this direction.
    Torch(Cell),
    Lamp,
    /// Of this pair.
    Teleporter(usize),
    Treasure,
}

pub(super) struct Site {
    pub(super) tiles: Grid<Tile>,
    pub(super) explored: Grid<bool>,
    pub(super) palette: Palette,
    pub(super) textures: Textures,
    pub(super) treasures: Vec<Cell>,
    pub(super) scars: Vec<Scar>,
    /// The tiles before any fell. Torches keep to these, so that none comes or goes.
    built: Grid<Tile>,
    pairs: HashMap<Cell, usize>,
}

/// Whether a tile reaches the ceiling.
pub(super) fn is_wall(tile: Tile) -> bool {
    tile.is_solid() && tile != Tile::Crate
}

impl Site {
    pub(super) fn new(stage: &Stage) -> Self {
        let tiles = stage.tiles();
        let pairs = stage.teleporters.iter().enumerate().flat_map(|(pair, ends)| ends.map(|end| (end, pair)));
        Self {
            explored: Grid::new(tiles.size(), false),
            palette: Palette::of(stage.theme),
            textures: Textures::new(stage),
            treasures: tiles
                .iter()
                .filter(|&(_, tile)| tile == Tile::Treasure)
                .map(|(cell, _)| cell)
                .collect(),
            scars: Vec::new(),
            built: tiles.clone(),
            pairs: pairs.collect(),
            tiles,
        }
    }

    /// Returns the cracked walls that changed. Online, a scar that was only predicted may heal.
    pub(super) fn set_scars(&mut self, scars: &[Scar]) -> Vec<Cell> {
        if self.scars == scars {
            return Vec::new();
        }
        let before = std::mem::replace(&mut self.scars, scars.to_vec());
        before.iter().for_each(|scar| self.tiles.set(scar.cell, self.built.get(scar.cell)));
        scars
            .iter()
            .filter(|scar| scar.hits_left == 0)
            .for_each(|scar| self.tiles.set(scar.cell, Tile::Floor));
        let is_in = |list: &[Scar], scar: &Scar| find_scar(list, scar.cell) == Some(scar);
        let changed = before.iter().chain(scars).filter(|scar| is_in(&before, scar) != is_in(scars, scar));
        changed.map(|scar| scar.cell).filter(|&cell| self.was_cracked(cell)).collect()
    }

    pub(super) fn hits_left(&self, cell: Cell) -> Option<u8> {
        find_scar(&self.scars, cell).map(|scar| scar.hits_left)
    }

    pub(super) fn was_cracked(&self, cell: Cell) -> bool {
        self.built.get(cell) == Tile::Cracked
    }

    pub(super) fn sees(&self, from: Vec2, to: Vec2) -> bool {
        grid::sees(from, to, |cell| self.tiles.get(cell).is_solid())
    }

    pub(super) fn fitting(&self, cell: Cell) -> Option<Fitting> {
        match self.built.get(cell) {
            Tile::Treasure => Some(Fitting::Treasure),
            Tile::Teleporter => Some(Fitting::Teleporter(self.pairs.get(&cell).copied().unwrap_or(0))),
            Tile::Floor | Tile::Kit => {
                let torch = SIDES.into_iter().find(|&side| self.has_torch(cell, side)).map(Fitting::Torch);
                torch.or_else(|| self.has_lamp(cell).then_some(Fitting::Lamp))
            }
            _ => None,
        }
    }

    fn has_torch(&self, cell: Cell, side: Cell) -> bool {
        let (along, line) = if side.x == 0 { (cell.x, cell.y) } else { (cell.y, cell.x) };
        let stagger = (hash(side, line as u32) * TORCH_SPACING as f32) as i32;
        self.built.get(cell + side) == Tile::Wall && (along + stagger) % TORCH_SPACING == 0
    }

    /// Lamps hang where the walls are too far off for torches.
    fn has_lamp(&self, cell: Cell) -> bool {
        let is_open = |near| !is_wall(self.built.get(near));
        cell.x % LAMP_SPACING == 3
            && cell.y % LAMP_SPACING == 0
            && cells_between(cell - 2, cell + 2).all(is_open)
    }

    pub(super) fn light_of(&self, fitting: Fitting, cell: Cell) -> Light {
        let (offset, color, reach) = match fitting {
            Fitting::Torch(side) => {
                ((side.as_vec2() * 0.24).extend(TORCH_HEIGHT), self.palette.torch * 1.55, 1.0)
            }
            Fitting::Lamp => (Vec3::Z * (CEILING - 0.55), self.palette.torch * 1.5, 1.0),
            Fitting::Teleporter(pair) => (Vec3::Z * 0.7, palette::of_teleporter(pair) * 1.3, 0.7),
            Fitting::Treasure => (Vec3::Z * 1.3, palette::GOLD * 1.5, 1.0),
        };
        Light { position: centre(cell).extend(0.0) + offset, color, reach: reach * LIGHT_REACH as f32 }
    }

    /// The cells without walls that may show, nearest first. They become explored.
    pub(super) fn look(&mut self, eye: &Eye) -> Vec<Cell> {
        const RADIUS: i32 = FAR as i32 + 2;
        let (here, sweep) = (cell_at(eye.ground()), eye.sweep());
        if self.tiles.index(here).is_none() {
            return Vec::new();
        }
        let mut reached = Grid::new(Cell::splat(2 * RADIUS + 1), false);
        let (mut cells, rays) = (vec![here], (sweep * RAYS) as i32 + 1);
        reached.set(Cell::splat(RADIUS), true);
        let mut is_new = |cell: Cell| {
            let was_reached = reached.get(cell - here + RADIUS);
            reached.set(cell - here + RADIUS, true);
            !was_reached
        };
        for ray in -rays..=rays {
            let end = eye.ground() + Vec2::from_angle(ray as f32 / RAYS).rotate(eye.facing()) * FAR;
            let crossed = grid::crossings(eye.ground(), end).map(|crossing| crossing.cell);
            cells.extend(
                crossed.take_while(|&cell| !is_wall(self.tiles.get(cell))).filter(|&cell| is_new(cell)),
            );
        }
        // One more all round covers what falls between rays, and mouldings that overhang.
        for index in 0..cells.len() {
            for near in cells_between(cells[index] - 1, cells[index] + 1) {
                if is_new(near) && !is_wall(self.tiles.get(near)) {
                    cells.push(near);
                }
                self.explored.set(near, true);
            }
        }
        cells.sort_unstable_by_key(|&cell| (cell.x - here.x).abs() + (cell.y - here.y).abs());
        cells
    }
}

/// Scars come sorted by cell.
fn find_scar(scars: &[Scar], cell: Cell) -> Option<&Scar> {
    scars.binary_search_by_key(&cell, |scar| scar.cell).ok().map(|index| &scars[index])
}
