//! The architecture of one open cell, built and lit by the fixed lights when it first comes into view.

use carom_games::labyrinth::{CEILING, Tile};
use carom_physics::grid::{Cell, SIDES, cell_at, cells_between, centre};
use glam::{Vec2, Vec3};

use super::light::{Beam, lambert};
use super::masonry::{FRIEZE, PLINTH, SPAN};
use super::material::Material;
use super::noise::{hash, noise, smooth};
use super::site::{Fitting, LIGHT_REACH, Site, is_wall};

/// A wall's section from the floor up: the height, how far it stands out, and how shaded it is.
const MOULDINGS: [(f32, f32, f32); 11] = [
    (0.0, 0.07, 0.6),
    (PLINTH - 0.07, 0.07, 0.9),
    (PLINTH, 0.0, 1.1),
    (0.75, 0.0, 1.0),
    (1.2, 0.0, 1.0),
    (1.62, 0.0, 1.0),
    (FRIEZE[0] - 0.05, 0.0, 0.8),
    (FRIEZE[0], 0.05, 1.0),
    (FRIEZE[1], 0.05, 1.0),
    (CEILING - 0.12, 0.13, 0.8),
    (CEILING, 0.32, 0.7),
];
const POSTER_HEIGHT: f32 = 1.24;

pub(super) struct Bay {
    pub(super) patches: Vec<Patch>,
    pub(super) beams: Vec<Beam>,
    pub(super) fitting: Option<Fitting>,
}

/// A grid of vertices, in reading order.
pub(super) struct Patch {
    pub(super) material: Material,
    pub(super) columns: usize,
    /// The directions in which the texture's coordinates grow.
    pub(super) axes: [Vec3; 2],
    pub(super) points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    pub(super) uv: Vec2,
    /// Darkens corners, and breaks up the texture's repeat.
    pub(super) shade: f32,
    pub(super) light: Vec3,
    /// The directions to the lights, each weighted by its brightness.
    pub(super) lean: Vec3,
}

impl Point {
    fn new(position: Vec3, normal: Vec3, uv: Vec2, shade: f32) -> Self {
        let stain = noise((position.truncate() + position.z * 0.6) / 64.0, 5);
        Self {
            position,
            normal,
            uv,
            shade: shade * (0.84 + 0.26 * stain),
            light: Vec3::ZERO,
            lean: Vec3::ZERO,
        }
    }

    #[inline]
    pub(super) fn lit_by(mut self, beams: &[Beam]) -> Self {
        for beam in beams {
            let (direction, light) = beam.at(self.position);
            let light = light * lambert(direction.dot(self.normal));
            self.light += light;
            self.lean += direction * light.element_sum();
        }
        self
    }
}

impl Bay {
    pub(super) fn new(site: &Site, cell: Cell) -> Self {
        let mut patches = vec![slab(site, cell, Material::Floor), slab(site, cell, Material::Ceiling)];
        for side in SIDES {
            match site.tiles.get(cell + side) {
                Tile::Wall | Tile::Cracked => patches.push(wall(site, cell, side)),
                Tile::Poster(letter) => {
                    patches.extend([wall(site, cell, side), poster(site, cell, side, letter)])
                }
                _ => {}
            }
        }
        if site.tiles.get(cell) == Tile::Crate {
            patches.extend(crates(cell));
        }
        let beams: Vec<_> = cells_between(cell - LIGHT_REACH, cell + LIGHT_REACH)
            .filter_map(|near| site.light_of(site.fitting(near)?, near).on(cell, &site.tiles))
            .collect();
        for point in patches.iter_mut().flat_map(|patch| &mut patch.points) {
            // The ambient light comes a little from above and to one side, so that forms read in the dark.
            const SKY: Vec3 = Vec3::new(0.3, 0.15, 0.6);
            point.light = site.palette.ambient * (1.0 + 0.4 * SKY.dot(point.normal));
            point.lean = SKY * point.light.element_sum();
            *point = point.lit_by(&beams);
        }
        Self { patches, beams, fitting: site.fitting(cell) }
    }
}

/// The floor or the ceiling.
fn slab(site: &Site, cell: Cell, material: Material) -> Patch {
    let is_floor = material == Material::Floor;
    let (height, normal) = if is_floor { (0.0, Vec3::Z) } else { (CEILING, Vec3::NEG_Z) };
    let shades = |tile: Tile| if is_floor { tile.is_solid() } else { is_wall(tile) };
    let point = |step: Cell| {
        let at = cell.as_vec2() + step.as_vec2() / 2.0;
        let touching =
            [(-0.1, -0.1), (0.1, -0.1), (-0.1, 0.1), (0.1, 0.1)].map(|nudge| cell_at(at + Vec2::from(nudge)));
        let solids = touching.into_iter().filter(|&near| shades(site.tiles.get(near))).count();
        Point::new(at.extend(height), normal, at / SPAN, 1.0 - 0.17 * solids as f32)
    };
    let points = cells_between(Cell::ZERO, Cell::splat(2)).map(point).collect();
    Patch { material, columns: 3, axes: [Vec3::X, Vec3::Y], points }
}

/// The face of the wall on one `side` of a cell. Its mouldings are mitred at each corner.
fn wall(site: &Site, cell: Cell, side: Cell) -> Patch {
    let along = Cell::new(-side.y, side.x);
    let is_wall = |cell| is_wall(site.tiles.get(cell));
    // How far an end reaches on for each unit that it stands out.
    let mitre = |end: Cell| match (is_wall(cell + end), is_wall(cell + end + side)) {
        (true, _) => -1.0,
        (false, true) => 0.0,
        (false, false) => 1.0,
    };
    let columns = [(-1.0, mitre(-along)), (0.0, 0.0), (1.0, mitre(along))];
    let is_cracked = site.tiles.get(cell + side) == Tile::Cracked;
    let scorch = site.hits_left(cell + side).map_or(1.0, |hits| 0.4 + 0.2 * f32::from(hits));
    let (outwards, along) = (-side.as_vec2(), along.as_vec2());
    let mut points = Vec::with_capacity(MOULDINGS.len() * columns.len());
    for (height, out, shade) in MOULDINGS {
        let normal = outwards.extend(-0.8 * smooth(FRIEZE[1], CEILING, height)).normalize();
        points.extend(columns.map(|(end, mitre)| {
            let at = centre(cell) + outwards * (out - 0.5) + along * end * (0.5 + mitre * out);
            let uv = Vec2::new(at.dot(along) / SPAN, 1.0 - height / CEILING);
            Point::new(at.extend(height), normal, uv, scorch * shade * if mitre < 0.0 { 0.68 } else { 1.0 })
        }));
    }
    let material = if is_cracked { Material::Rubble } else { Material::Wall };
    Patch { material, columns: columns.len(), axes: [along.extend(0.0), Vec3::NEG_Z], points }
}

/// A flat rectangle that shows all of its texture. `right` and `down` are half of its sides.
fn panel(material: Material, middle: Vec3, right: Vec3, down: Vec3) -> Patch {
    let normal = right.cross(down).normalize();
    let point = |corner: Cell| {
        let uv = corner.as_vec2();
        let position = middle + right * (2.0 * uv.x - 1.0) + down * (2.0 * uv.y - 1.0);
        Point::new(position, normal, uv, 0.7 + 0.35 * smooth(0.0, 0.6, position.z))
    };
    Patch {
        material,
        columns: 2,
        axes: [Vec3::ZERO; 2],
        points: cells_between(Cell::ZERO, Cell::splat(1)).map(point).collect(),
    }
}

/// A maze's own picture spreads over the plain wall beside it, if there is some.
fn poster(site: &Site, cell: Cell, side: Cell, letter: u8) -> Patch {
    let along = Cell::new(-side.y, side.x);
    let is_plain =
        |end: Cell| site.tiles.get(cell + end + side) == Tile::Wall && !is_wall(site.tiles.get(cell + end));
    let widest: f32 = if is_plain(along) && is_plain(-along) { 1.8 } else { 0.92 };
    let size = site
        .textures
        .picture_aspect(letter)
        .map_or(Vec2::new(0.8, 1.5), |aspect| Vec2::new(aspect, 1.0) * (widest / aspect).min(1.3));
    let middle = (centre(cell) + side.as_vec2() * 0.47).extend(POSTER_HEIGHT);
    panel(
        Material::Poster(letter),
        middle,
        along.as_vec2().extend(0.0) * size.x / 2.0,
        Vec3::NEG_Z * size.y / 2.0,
    )
}

/// Two, one askew on the other, so that they stand higher than anyone can see.
fn crates(cell: Cell) -> impl Iterator<Item = Patch> {
    let twist = (hash(cell, 5) - 0.5) * 0.4;
    [(0.495, 0.495, 0.0), (0.41, 1.4, twist)].into_iter().flat_map(move |(half, height, angle)| {
        let middle = centre(cell).extend(height);
        let side = move |side: Cell| {
            let out = Vec2::from_angle(angle).rotate(side.as_vec2()) * half;
            panel(Material::Crate, middle + out.extend(0.0), -out.perp().extend(0.0), Vec3::NEG_Z * half)
        };
        let top = panel(Material::Crate, middle + Vec3::Z * half, Vec3::X * half, Vec3::Y * half);
        SIDES.into_iter().map(side).chain((angle == 0.0).then_some(top))
    })
}
