//! What painters and replays see. Positions are in cells: column `c` covers x from `c` to `c + 1`,
//! and row `r` likewise in y. Directions are unit vectors, which blend without wrapping.

use std::collections::BTreeMap;

use carom_core::{Bytes, Score, Seat, Tick};
use carom_physics::grid::{Cell, Grid};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::maze::{Tile, grid_for};

/// A maze as it was at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub title: String,
    pub theme: Theme,
    /// Its number in the campaign, and the number of the last.
    pub chapter: Option<[u32; 2]>,
    pub rows: Vec<String>,
    pub teleporters: Vec<[Cell; 2]>,
    /// The image file of each poster that has one.
    pub pictures: BTreeMap<char, Bytes>,
    pub rivals: bool,
    pub hunter_health: f32,
    pub guard_health: f32,
    /// The low and the high threshold of the guards' potential.
    pub thresholds: [f32; 2],
}

impl Stage {
    pub fn tiles(&self) -> Grid<Tile> {
        let mut tiles = grid_for(&self.rows, Tile::Wall);
        for (y, row) in (0..).zip(&self.rows) {
            for (x, symbol) in (0..).zip(row.bytes()) {
                tiles.set(Cell::new(x, y), Tile::from_symbol(symbol).unwrap_or(Tile::Floor));
            }
        }
        tiles
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Sandstone,
    Moss,
    Frost,
    Ember,
    Amethyst,
}

impl Theme {
    pub const ALL: [Self; 5] = [Self::Sandstone, Self::Moss, Self::Frost, Self::Ember, Self::Amethyst];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Ticks spent in this maze.
    pub clock: Tick,
    /// Set once the maze is won or lost.
    pub closing: Option<Closing>,
    pub hunters: Vec<HunterView>,
    /// The fallen stay in the list, with no health.
    pub guards: Vec<GuardView>,
    pub fireballs: Vec<FireballView>,
    pub scars: Vec<Scar>,
}

impl View {
    /// Takes back the deaths, points and endings that `certain` does not show yet.
    pub(super) fn keep_certain(&mut self, certain: &Self) {
        let is_next_maze = self.clock < certain.clock;
        if is_next_maze {
            return;
        }
        let keep_alive = |health: &mut f32, certain: f32| {
            if *health <= 0.0 {
                *health = certain;
            }
        };
        for (hunter, certain) in self.hunters.iter_mut().zip(&certain.hunters) {
            keep_alive(&mut hunter.health, certain.health);
            (hunter.score, hunter.returns_in) = (certain.score, certain.returns_in);
        }
        for (guard, certain) in self.guards.iter_mut().zip(&certain.guards) {
            keep_alive(&mut guard.health, certain.health);
        }
        self.closing.clone_from(&certain.closing);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Closing {
    pub since: Tick,
    /// Who reached the treasure. Nobody, if all have fallen.
    pub finders: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HunterView {
    /// Its seat.
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub health: f32,
    pub facing: Vec2,
    /// Where it faces when its input's yaw is zero.
    pub bearing: Vec2,
    /// Upwards, in radians.
    pub pitch: f32,
    /// How far to either side a throw may stray, in radians.
    pub spread: f32,
    /// From 1 just after a throw to 0 when the next is ready.
    pub reload: f32,
    /// Whether rivals cannot hurt it yet.
    pub shielded: bool,
    /// Seconds until it returns, if it has fallen and will.
    pub returns_in: Option<u32>,
    pub score: Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuardView {
    /// Guards are numbered on from the hunters.
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub health: f32,
    pub stance: Stance,
    pub activity: Activity,
    pub facing: Vec2,
    /// In whole percent.
    pub potential: u8,
    /// From 0 to 1 as it draws back to throw.
    pub wind_up: f32,
}

impl HunterView {
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl GuardView {
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Defend,
    Hunt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Patrol,
    Return,
    Search,
    Fight,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FireballView {
    pub id: u32,
    /// The id of a hunter or a guard.
    pub thrower: u32,
    /// On the map in x and y, and above the floor in z.
    pub position: Vec3,
}

/// A cracked wall that has been hit, or a kit that has been taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scar {
    pub cell: Cell,
    /// At 0 the cell has become floor.
    pub hits_left: u8,
}

/// `who` and `by` are the ids of hunters or guards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Threw { who: u32, at: Vec2 },
    Burst { by: u32, at: Vec3 },
    Hurt { who: u32, by: u32, at: Vec2, from: Vec2 },
    Fell { who: u32, by: u32, at: Vec2 },
    Healed { who: u32, at: Vec2 },
    Returned { who: u32, at: Vec2 },
    Teleported { who: u32, from: Vec2, to: Vec2 },
    Spotted { by: u32, at: Vec2 },
    Switched { who: u32, at: Vec2, stance: Stance },
    Battered { cell: Cell },
    Crumbled { cell: Cell },
    Found { who: u32, at: Vec2 },
}
