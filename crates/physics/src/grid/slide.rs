use glam::Vec2;

use super::{Cell, cell_at, centre};

/// Where a circle ends up after trying to move by `motion`, sliding along walls and round their
/// corners. It must start clear of them, and be less than a cell wide.
pub fn slide(from: Vec2, motion: Vec2, radius: f32, is_solid: impl Fn(Cell) -> bool) -> Vec2 {
    strides(motion, radius).fold(from, |at, stride| push_out(at + stride, radius, &is_solid))
}

/// `motion` in equal parts, each too short to carry a circle's centre into a wall.
pub(super) fn strides(motion: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let count = (motion.length() / (radius / 2.0)) as usize + 1;
    std::iter::repeat_n(motion / count as f32, count)
}

/// The nearest place clear of walls, for a circle whose centre is in an open cell.
///
/// Being less than a cell wide, it can touch only the three cells round its nearest corner. Sides
/// come before that corner, so the seam between two cells of a straight wall is never felt.
#[inline]
pub(super) fn push_out(mut at: Vec2, radius: f32, is_solid: impl Fn(Cell) -> bool) -> Vec2 {
    let cell = cell_at(at);
    let half = |offset: f32| if offset < 0.0 { -1 } else { 1 };
    let towards = Cell::new(half(at.x - centre(cell).x), half(at.y - centre(cell).y));
    let corner = centre(cell) + towards.as_vec2() / 2.0;
    for (axis, side) in [Cell::X, Cell::Y].into_iter().enumerate() {
        if (corner[axis] - at[axis]).abs() < radius && is_solid(cell + towards * side) {
            at[axis] = corner[axis] - towards.as_vec2()[axis] * radius;
        }
    }
    if at.distance_squared(corner) < radius * radius && is_solid(cell + towards) {
        at = corner + (at - corner).normalize_or(-towards.as_vec2().normalize()) * radius;
    }
    at
}
