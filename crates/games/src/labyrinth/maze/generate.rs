//! Makes a maze from a seed, as text for the reader.
//!
//! The ground is a lattice of plots, each holding a room or a bend of corridor round its hub.
//! Corridors join neighbouring hubs: first a spanning tree, then some more that close loops.

use carom_core::Rng;
use carom_physics::grid::{Cell, Grid, SIDES, cells_between};

/// The side of a plot, in cells.
const PLOT: i32 = 13;
const ROOM_CHANCE: f32 = 0.7;
/// The chance of a corridor between neighbours that the tree left apart.
const LOOP_CHANCE: f32 = 0.4;
/// The chance that such a corridor is closed by a cracked wall.
const SECRET_CHANCE: f32 = 0.35;
const GUARD_CHANCE: f32 = 0.6;
const KIT_CHANCE: f32 = 0.3;
const PILLARS_CHANCE: f32 = 0.6;
const POSTER_CHANCE: f32 = 0.04;
const TREASURE_GUARDS: usize = 2;

const ROCK: u8 = b'+';
const FLOOR: u8 = b' ';

/// A maze of `plots` by `plots` rooms and bends.
pub(crate) fn generate(plots: u32, rng: &mut Rng) -> String {
    let plots = plots as i32;
    let mut site = Site { cells: Grid::new(Cell::splat(plots * PLOT + 1), ROCK), plots, rng };
    let start = Cell::new(site.rng.below(2) as i32, site.rng.below(2) as i32) * (plots - 1);
    let goal = Cell::splat(plots - 1) - start;
    site.dig_corridors(start);
    let mut spare_corners = Vec::new();
    for plot in cells_between(Cell::ZERO, Cell::splat(plots - 1)) {
        let is_end = plot == start || plot == goal;
        if is_end || site.rng.chance(ROOM_CHANCE) {
            let corner = site.dig_room(plot);
            spare_corners.extend((!is_end).then_some(corner));
        }
        let is_near_start = (plot - start).as_vec2().length() < 1.2;
        if !is_near_start && plot != goal && site.rng.chance(GUARD_CHANCE) {
            site.cells.set(hub(plot), b'G');
        }
    }
    site.cells.set(hub(start), b'C');
    site.cells.set(hub(goal), b'T');
    SIDES.iter().take(TREASURE_GUARDS).for_each(|&side| site.cells.set(hub(goal) + side * 2, b'G'));
    site.link_teleporters(spare_corners);
    site.text()
}

fn hub(plot: Cell) -> Cell {
    plot * PLOT + PLOT / 2
}

struct Site<'a> {
    cells: Grid<u8>,
    plots: i32,
    rng: &'a mut Rng,
}

impl Site<'_> {
    fn fill(&mut self, first: Cell, last: Cell, symbol: u8) {
        cells_between(first, last).for_each(|cell| self.cells.set(cell, symbol));
    }

    /// Digs two cells wide, from the hub of `plot` to that of the next plot east or south.
    fn dig_corridor(&mut self, plot: Cell, direction: Cell) {
        self.fill(hub(plot), hub(plot + direction) + 1, FLOOR);
    }

    fn dig_corridors(&mut self, start: Cell) {
        let mut reached = Grid::new(Cell::splat(self.plots), false);
        reached.set(start, true);
        let mut trail = vec![start];
        while let Some(&plot) = trail.last() {
            let is_new = |next: &Cell| reached.index(*next).is_some() && !reached.get(*next);
            let choices: Vec<_> = SIDES.iter().map(|&side| plot + side).filter(is_new).collect();
            if choices.is_empty() {
                trail.pop();
                continue;
            }
            let next = *self.rng.pick(&choices);
            self.dig_corridor(plot.min(next), plot.max(next) - plot.min(next));
            reached.set(next, true);
            trail.push(next);
        }

        let mut unjoined: Vec<_> = (reached.iter())
            .flat_map(|(plot, _)| [(plot, Cell::X), (plot, Cell::Y)])
            .filter(|&(plot, direction)| reached.get(plot + direction))
            .filter(|&(plot, direction)| self.cells.get(border(plot, direction)) == ROCK)
            .collect();
        self.rng.shuffle(&mut unjoined);
        for (index, (plot, direction)) in unjoined.into_iter().enumerate() {
            let is_first = index == 0;
            if is_first || self.rng.chance(LOOP_CHANCE) {
                self.dig_corridor(plot, direction);
                if !is_first && self.rng.chance(SECRET_CHANCE) {
                    self.fill(border(plot, direction), border(plot, direction) + 1 - direction, b'*');
                }
            }
        }
    }

    /// Furnishes only off the two lanes through the hub, so the way stays open. Returns a corner
    /// that it left empty.
    fn dig_room(&mut self, plot: Cell) -> Cell {
        let mut reach = || Cell::new(2 + self.rng.below(4) as i32, 2 + self.rng.below(4) as i32);
        let (before, after) = (reach(), reach());
        let (first, last) = (hub(plot) - before, hub(plot) + 1 + after);
        self.fill(first, last, FLOOR);
        if before.x.min(before.y).min(after.x).min(after.y) >= 3 && self.rng.chance(PILLARS_CHANCE) {
            corners(hub(plot) - 2, hub(plot) + 3).into_iter().for_each(|cell| self.cells.set(cell, ROCK));
        }
        let mut corners = corners(first, last);
        self.rng.shuffle(&mut corners);
        let [spare, kit, stack, single] = corners;
        if self.rng.chance(KIT_CHANCE) {
            self.cells.set(kit, b'H');
        }
        let inwards = (hub(plot) - stack).signum() * *self.rng.pick(&[Cell::X, Cell::Y]);
        [stack, stack + inwards, single].into_iter().for_each(|cell| self.cells.set(cell, b'X'));
        spare
    }

    fn link_teleporters(&mut self, mut spots: Vec<Cell>) {
        self.rng.shuffle(&mut spots);
        for (pair, digit) in spots.as_chunks::<2>().0.iter().zip(b'1'..=b'9').take(self.plots as usize / 3) {
            pair.iter().for_each(|&cell| self.cells.set(cell, digit));
        }
    }

    fn text(&mut self) -> String {
        let mut text = String::new();
        for (cell, symbol) in self.cells.iter() {
            let is_open = |side: Cell| self.cells.get(cell + side) != ROCK;
            let faces = [Cell::X, Cell::Y].map(|axis| is_open(axis) || is_open(-axis));
            text.push(char::from(match (symbol, faces) {
                (ROCK, [true, false] | [false, true]) if self.rng.chance(POSTER_CHANCE) => {
                    *self.rng.pick(b"abcdef")
                }
                (ROCK, [true, false]) => b'|',
                (ROCK, [false, true]) => b'-',
                _ => symbol,
            }));
            if cell.x == self.cells.size().x - 1 {
                text.push('\n');
            }
        }
        text
    }
}

/// The first cell of a corridor's crossing from `plot` into the next. No room reaches it.
fn border(plot: Cell, direction: Cell) -> Cell {
    hub(plot) + direction * (PLOT - PLOT / 2)
}

fn corners(first: Cell, last: Cell) -> [Cell; 4] {
    [first, Cell::new(last.x, first.y), Cell::new(first.x, last.y), last]
}
