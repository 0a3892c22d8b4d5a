//! The field and its grid of bricks. Lengths are in pixels of a 640 x 480 field, y downwards.

use carom_physics::Aabb;
use carom_physics::cast::Obstacle;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Brick;

pub const COLUMNS: usize = 14;
pub const ROWS: usize = 18;
pub(super) const CELLS: usize = COLUMNS * ROWS;
pub const CELL_SIZE: Vec2 = Vec2::new(40.0, 20.0);

// The inner faces of the walls, and the open bottom.
pub const LEFT: f32 = 40.0;
pub const RIGHT: f32 = 600.0;
pub const TOP: f32 = 20.0;
pub const BOTTOM: f32 = 480.0;
pub const MIDDLE: f32 = (LEFT + RIGHT) / 2.0;

/// The top of the paddle.
pub const PADDLE_Y: f32 = 444.0;
pub const PADDLE_HEIGHT: f32 = 14.0;
pub const FLOOR_Y: f32 = 470.0;
pub const BALL_RADIUS: f32 = 6.0;

/// The nearest place to `x` for the middle of a paddle.
pub fn paddle_within_field(x: f32, width: f32) -> f32 {
    x.max(LEFT + width / 2.0).min(RIGHT - width / 2.0)
}

/// A place for a brick, counted along the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell(pub u8);

impl Cell {
    pub fn at(column: i32, row: i32) -> Option<Self> {
        let is_inside = (0..COLUMNS as i32).contains(&column) && (0..ROWS as i32).contains(&row);
        is_inside.then(|| Self((row * COLUMNS as i32 + column) as u8))
    }

    pub fn column(self) -> i32 {
        i32::from(self.0) % COLUMNS as i32
    }

    pub fn row(self) -> i32 {
        i32::from(self.0) / COLUMNS as i32
    }

    pub fn bounds(self) -> Aabb {
        let min = Vec2::new(LEFT, TOP) + Vec2::new(self.column() as f32, self.row() as f32) * CELL_SIZE;
        Aabb::new(min, min + CELL_SIZE)
    }

    pub fn centre(self) -> Vec2 {
        self.bounds().min + CELL_SIZE / 2.0
    }

    pub(super) fn neighbours(self) -> impl Iterator<Item = Self> {
        let around = (0..9).filter(|&index| index != 4);
        around.filter_map(move |index| Self::at(self.column() + index % 3 - 1, self.row() + index / 3 - 1))
    }

    /// The cells that the square of `reach` about `point` overlaps.
    fn around(point: Vec2, reach: f32) -> impl Iterator<Item = Self> {
        let corner = |offset: f32| ((point + offset - Vec2::new(LEFT, TOP)) / CELL_SIZE).floor();
        let (min, max) = (corner(-reach), corner(reach));
        let (columns, rows) = (min.x as i32..=max.x as i32, min.y as i32..=max.y as i32);
        rows.flat_map(move |row| columns.clone().filter_map(move |column| Self::at(column, row)))
    }
}

/// What a ball can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solid {
    Frame,
    Brick(Cell),
    Paddle,
    Floor,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Grid {
    cells: Vec<Option<Brick>>,
    /// The bricks that are not walls.
    left: u16,
}

impl Grid {
    pub(super) fn new(cells: &[Option<Brick>; CELLS]) -> Self {
        let left = cells.iter().flatten().filter(|brick| !brick.kind.is_wall()).count() as u16;
        Self { cells: cells.to_vec(), left }
    }

    pub(super) fn left(&self) -> u16 {
        self.left
    }

    pub(super) fn get(&self, cell: Cell) -> Option<Brick> {
        self.cells[usize::from(cell.0)]
    }

    pub(super) fn set(&mut self, cell: Cell, brick: Option<Brick>) {
        let counted = |brick: Option<Brick>| u16::from(brick.is_some_and(|brick| !brick.kind.is_wall()));
        self.left = self.left + counted(brick) - counted(self.get(cell));
        self.cells[usize::from(cell.0)] = brick;
    }

    pub(super) fn symbols(&self) -> Vec<u8> {
        self.cells.iter().map(|cell| cell.map_or(b'.', Brick::symbol)).collect()
    }

    /// Replaces `solids` with the frame, and the bricks within `reach` of `point`.
    pub(super) fn gather(&self, point: Vec2, reach: f32, solids: &mut Vec<(Solid, Obstacle)>) {
        const FAR: f32 = 1000.0;
        let frame = [
            Aabb::new(Vec2::splat(-FAR), Vec2::new(LEFT, FAR)),
            Aabb::new(Vec2::new(RIGHT, -FAR), Vec2::splat(FAR)),
            Aabb::new(Vec2::splat(-FAR), Vec2::new(FAR, TOP)),
        ];
        solids.clear();
        solids.extend(frame.map(|side| (Solid::Frame, Obstacle::Box(side))));
        let bricks = Cell::around(point, reach).filter(|&cell| self.get(cell).is_some());
        solids.extend(bricks.map(|cell| (Solid::Brick(cell), Obstacle::Box(cell.bounds()))));
    }
}
