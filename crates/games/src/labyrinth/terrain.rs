//! The maze as it now stands, and the ways through it.
//!
//! A way is a list of the cells to step into. Stepping into a teleporter lands on its twin, and the
//! next step is taken from there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use carom_physics::grid::{self, Cell, Grid, SIDES};
use glam::Vec2;

use super::maze::Tile;
use super::tuning::CRACKED_WALL_HITS;

/// Breaking a wall takes about as long as walking this many cells.
const CRACKED_WALL_COST: u32 = 12;
const NO_WAY: u32 = u32::MAX;

/// Clones share the grids until a wall falls or a kit is taken.
#[derive(Clone, Debug)]
pub(super) struct Terrain {
    tiles: Arc<Grid<Tile>>,
    /// The cost of the best way from each cell to a treasure.
    distances: Arc<Grid<u32>>,
    twins: Arc<BTreeMap<Cell, Cell>>,
    /// The hits on each cracked wall. A cell that has become floor has them all.
    pub(super) wear: BTreeMap<Cell, u8>,
}

impl Terrain {
    pub(super) fn new(tiles: Grid<Tile>, teleporters: &[[Cell; 2]]) -> Self {
        let treasures: Vec<_> =
            tiles.iter().filter(|&(_, tile)| tile == Tile::Treasure).map(|(cell, _)| cell).collect();
        let mut distances = Grid::new(tiles.size(), NO_WAY);
        treasures.iter().for_each(|&cell| distances.set(cell, 0));
        let twins = teleporters.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).collect();
        let mut terrain = Self {
            tiles: tiles.into(),
            distances: distances.into(),
            twins: Arc::new(twins),
            wear: BTreeMap::new(),
        };
        terrain.spread_distances(&treasures);
        terrain
    }

    pub(super) fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    #[inline]
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(cell)
    }

    #[inline]
    pub(super) fn is_solid(&self, cell: Cell) -> bool {
        self.tile(cell).is_solid()
    }

    /// The one test for sight, which also stops fireballs.
    pub(super) fn sees(&self, from: Vec2, to: Vec2) -> bool {
        grid::sees(from, to, |cell| self.is_solid(cell))
    }

    /// Where a step into `cell` ends.
    #[inline]
    pub(super) fn landing(&self, cell: Cell) -> Cell {
        if self.tile(cell) == Tile::Teleporter { self.twins[&cell] } else { cell }
    }

    /// The path distance to the treasure, if there is a way.
    #[inline]
    pub(super) fn distance(&self, cell: Cell) -> Option<u32> {
        Some(self.distances.get(cell)).filter(|&distance| distance != NO_WAY)
    }

    /// The distance of every cell that has one.
    pub(super) fn distances(&self) -> impl Iterator<Item = u32> {
        self.distances.values().iter().copied().filter(|&distance| distance != NO_WAY)
    }

    /// Hits a cell, and says whether that brought a cracked wall down.
    pub(super) fn strike(&mut self, cell: Cell) -> bool {
        if self.tile(cell) != Tile::Cracked {
            return false;
        }
        let hits = self.wear.entry(cell).or_default();
        *hits += 1;
        let falls = *hits == CRACKED_WALL_HITS;
        if falls {
            self.clear(cell);
            self.spread_distances(&[cell]);
        }
        falls
    }

    /// Makes floor of a cell.
    pub(super) fn clear(&mut self, cell: Cell) {
        Arc::make_mut(&mut self.tiles).set(cell, Tile::Floor);
        self.wear.insert(cell, CRACKED_WALL_HITS);
    }

    #[inline]
    fn step_cost(&self, into: Cell) -> Option<u32> {
        match self.tile(into) {
            Tile::Cracked => Some(CRACKED_WALL_COST),
            tile => (!tile.is_solid()).then_some(1),
        }
    }

    /// Dijkstra's search, backwards from `sources`. Walls only ever fall, so distances only ever
    /// shrink, and the same search mends them afterwards.
    fn spread_distances(&mut self, sources: &[Cell]) {
        let mut distances = Grid::clone(&self.distances);
        let known = sources.iter().filter_map(|&cell| Some(Reverse((self.distance(cell)?, cell))));
        let mut frontier: BinaryHeap<_> = known.collect();
        while let Some(Reverse((distance, cell))) = frontier.pop() {
            // Twins swap, so the step that lands here is the step into this cell's own landing.
            let entrance = self.landing(cell);
            let further = distance + self.step_cost(entrance).unwrap_or(1);
            for before in SIDES.map(|side| entrance + side) {
                if further < distances.get(before) && self.step_cost(before).is_some() {
                    distances.set(before, further);
                    frontier.push(Reverse((further, before)));
                }
            }
        }
        self.distances = distances.into();
    }

    /// The best way towards the treasure, through cracked walls if that is quicker.
    pub(super) fn way_to_treasure(&self, mut at: Cell) -> impl Iterator<Item = Cell> {
        let mut last_side = Cell::ZERO;
        std::iter::from_fn(move || {
            self.distance(at).filter(|&distance| distance > 0)?;
            // Between equals it turns, so that open ground is crossed on the slant.
            let rank = |side: Cell| {
                let cost = self.step_cost(at + side)? + self.distance(self.landing(at + side))?;
                Some(((cost, side == last_side), side))
            };
            last_side = SIDES.into_iter().filter_map(rank).min_by_key(|&(rank, _)| rank)?.1;
            let step = at + last_side;
            at = self.landing(step);
            Some(step)
        })
    }

    /// The cells that can be walked to from `start`, nearest first, up to `limit` of them or the
    /// first for which `is_goal` holds. It breaks no walls.
    pub(super) fn survey(&self, start: Cell, limit: usize, is_goal: impl Fn(Cell) -> bool) -> Survey {
        let mut seen = vec![0_u64; self.tiles.values().len().div_ceil(64)];
        let mut is_new = |cell| {
            self.tiles.index(cell).is_some_and(|index| {
                let (word, bit) = (&mut seen[index / 64], 1 << (index % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            })
        };
        is_new(start);
        let mut places = vec![Place { cell: start, step: start, previous: 0 }];
        let mut next = 0;
        while next < places.len() && places.len() < limit {
            if is_goal(places[next].cell) {
                return Survey { places, goal: Some(next) };
            }
            for step in SIDES.map(|side| places[next].cell + side) {
                if !self.is_solid(step) && is_new(self.landing(step)) {
                    places.push(Place { cell: self.landing(step), step, previous: next });
                }
            }
            next += 1;
        }
        Survey { places, goal: None }
    }

    /// The shortest way to a goal, if one is among the nearest `limit` cells.
    pub(super) fn way_to(
        &self,
        start: Cell,
        limit: usize,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let survey = self.survey(start, limit, is_goal);
        survey.goal.map(|goal| survey.way_to(goal))
    }
}

/// The cells near one, with the way to each.
pub(super) struct Survey {
    places: Vec<Place>,
    goal: Option<usize>,
}

struct Place {
    cell: Cell,
    step: Cell,
    previous: usize,
}

impl Survey {
    /// Nearest first, from the start itself.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.places.iter().map(|place| place.cell)
    }

    /// The way to the cell at `index` of [`Self::cells`].
    pub(super) fn way_to(&self, mut index: usize) -> Vec<Cell> {
        let mut way = Vec::new();
        while index > 0 {
            way.push(self.places[index].step);
            index = self.places[index].previous;
        }
        way.reverse();
        way
    }
}
