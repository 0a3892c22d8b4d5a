//! Point lights, and the soft shadows that walls cast.

use carom_games::labyrinth::Tile;
use carom_physics::grid::{self, Cell, Grid, centre};
use glam::{FloatExt, Vec2, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Light {
    pub(super) position: Vec3,
    pub(super) color: Vec3,
    /// It gives nothing beyond this many cells.
    pub(super) reach: f32,
}

/// A light as it falls on one cell.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    light: Light,
    origin: Vec2,
    /// How much of the light gets to each corner, in reading order.
    corners: [f32; 4],
}

impl Light {
    /// A corner is as lit as the open cells round it are on average, which blurs shadows by a cell.
    pub(super) fn on(self, cell: Cell, tiles: &Grid<Tile>) -> Option<Beam> {
        let source = self.position.truncate();
        if source.distance(centre(cell)) > self.reach + 0.7 {
            return None;
        }
        // For each of the nine cells round this one: whether it is lit, and whether it is open.
        let around: [Vec2; 9] = std::array::from_fn(|index| {
            let near = cell + Cell::new(index as i32 % 3 - 1, index as i32 / 3 - 1);
            if tiles.get(near).is_solid() && near != cell {
                return Vec2::ZERO;
            }
            let blocks = |between| between != near && tiles.get(between).is_solid();
            Vec2::new(grid::sees(source, centre(near), blocks).into(), 1.0)
        });
        let corners = [0, 1, 3, 4].map(|first| {
            let sum = around[first] + around[first + 1] + around[first + 3] + around[first + 4];
            sum.x / sum.y
        });
        (corners != [0.0; 4]).then_some(Beam { light: self, origin: cell.as_vec2(), corners })
    }
}

impl Beam {
    /// The direction from `point` to the light, and the light that arrives there.
    #[inline]
    pub(super) fn at(&self, point: Vec3) -> (Vec3, Vec3) {
        let offset = self.light.position - point;
        let squared = offset.length_squared() + 1e-4;
        let window = (1.0 - squared / (self.light.reach * self.light.reach)).max(0.0);
        let Vec2 { x, y } = (point.truncate() - self.origin).clamp(Vec2::ZERO, Vec2::ONE);
        let [a, b, c, d] = self.corners;
        let unshadowed = FloatExt::lerp(FloatExt::lerp(a, b, x), FloatExt::lerp(c, d, x), y);
        (offset / squared.sqrt(), self.light.color * (unshadowed * window * window / (1.0 + 0.16 * squared)))
    }
}

/// How much a surface takes of a light at this cosine. Some wraps round, as if it had bounced.
#[inline]
pub(super) fn lambert(cosine: f32) -> f32 {
    (0.3 + 0.7 * cosine).max(0.0)
}

/// Rolls bright light off, so that many lights together keep their colour.
#[inline]
pub(super) fn exposed(light: Vec3) -> Vec3 {
    light * (1.62 / (1.0 + 0.68 * light.max_element()))
}
