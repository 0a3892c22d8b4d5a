//! The scene that each mode opens on. The world grows until the balls fit.

use std::f32::consts::{PI, TAU};

use carom_core::Rng;
use carom_physics::{Shape, Vec2};

use super::scene::{MAX_ANGULAR_THINGS, PALETTE, SIDES, STEEL};
use super::{Effect, EffectKind, Laws, Room, Scene, Settings, Thing};

/// The most of the world that scattered balls cover, on average.
const SCATTERED_COVER: f32 = 0.3;
const TRIES_A_BALL: u32 = 200;
/// How much larger the world is made when the balls do not fit.
const GROWTH: f32 = 1.1;

/// Between a cradle's balls, so that each strikes the next and does not lean on it.
const CRADLE_GAP: f32 = 0.02;
const BALLS_A_CRADLE: u32 = 9;
/// In radii.
const STRING_LENGTH: f32 = 8.0;
const LIFT_RADIANS: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Sandbox,
    Gas,
    Pile,
    Cradle,
    Galton,
}

impl Layout {
    pub(super) fn scene(self, settings: &Settings, rng: &mut Rng) -> Result<Scene, String> {
        if settings.min_radius > settings.max_radius {
            return Err("min_radius is more than max_radius".to_owned());
        }
        let (size, things) = match self {
            Self::Sandbox => scattered(settings, rng, |index, _| PALETTE[index % PALETTE.len()]),
            // Stripes, to watch them mix.
            Self::Gas => scattered(settings, rng, |_, across| stripe(across)),
            Self::Pile => pile(settings, rng),
            Self::Cradle => cradles(settings),
            Self::Galton => galton(settings, rng),
        };
        if size.max_element() > *SIDES.end() {
            return Err(format!(
                "{} balls of that size need a world over {} px across",
                settings.count,
                SIDES.end()
            ));
        }
        let gravity = Effect { kind: EffectKind::Gravity, x: 0.0, y: -settings.gravity };
        let laws = Laws {
            walls: settings.walls,
            collisions: settings.collisions,
            bounce: settings.bounce,
            friction: settings.friction,
            effects: Vec::from_iter((settings.gravity > 0.0).then_some(gravity)),
        };
        Ok(Scene { size, laws, things })
    }
}

impl Settings {
    fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// The world, in its own proportions, grown to at least `area` and `least`.
    fn grown(&self, area: f32, least: Vec2) -> Vec2 {
        let size = self.size();
        (size * (area / size.element_product()).sqrt().max(1.0)).max(least).ceil()
    }

    /// A ball of any allowed size, at the origin.
    pub(super) fn random_ball(&self, rng: &mut Rng) -> Thing {
        let shape = Shape::Circle(rng.between(self.min_radius, self.max_radius));
        let (sin, cos) = libm::sincosf(rng.between(0.0, TAU));
        let velocity = Vec2::new(cos, sin) * self.speed * rng.between(0.5, 1.5);
        Thing { velocity, ..Thing::new(shape, Vec2::ZERO, *rng.pick(&PALETTE)) }
    }
}

pub(super) fn random_place(thing: &Thing, size: Vec2, rng: &mut Rng) -> Option<Vec2> {
    let range = thing.range_in(size)?;
    Some(Vec2::new(rng.between(range.min.x, range.max.x), rng.between(range.min.y, range.max.y)))
}

fn stripe(share: f32) -> u32 {
    PALETTE[((share * PALETTE.len() as f32) as usize).min(PALETTE.len() - 1)]
}

fn scattered(settings: &Settings, rng: &mut Rng, color: impl Fn(usize, f32) -> u32) -> (Vec2, Vec<Thing>) {
    let (least, most) = (settings.min_radius, settings.max_radius);
    let mean_area = PI * (least * least + least * most + most * most) / 3.0;
    let mut size =
        settings.grown(settings.count as f32 * mean_area / SCATTERED_COVER, Vec2::splat(2.0 * most));
    // An unlucky draw is drawn again, so that a world which fits on average keeps its size.
    for attempt in 1.. {
        let mut balls: Vec<_> = (0..settings.count).map(|_| settings.random_ball(rng)).collect();
        if place_all(&mut balls, size, rng).is_some() {
            // Neighbours in space become neighbours in memory, which a large world runs faster for.
            balls.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
            for (index, ball) in balls.iter_mut().enumerate() {
                ball.color = color(index, ball.position.x / size.x);
            }
            return (size, balls);
        }
        if attempt % 8 == 0 {
            size = (size * GROWTH).ceil();
        }
    }
    unreachable!("a world that keeps growing has room at last")
}

fn place_all(balls: &mut [Thing], size: Vec2, rng: &mut Rng) -> Option<()> {
    let mut room = Room::with_capacity(balls.len());
    for index in Room::largest_first(balls) {
        let ball = balls[index];
        let mut places = (0..TRIES_A_BALL).filter_map(|_| random_place(&ball, size, rng));
        balls[index].position = places.find(|&place| room.near(ball.shape, place, 0.1).next().is_none())?;
        room.insert(ball.shape, balls[index].position);
    }
    Some(())
}

/// The balls in rows from `corner` upwards, each shaken within its cell, and striped by height.
fn stack(settings: &Settings, rng: &mut Rng, corner: Vec2, columns: u32, pitch: f32) -> Vec<Thing> {
    let ball = |index: u32| {
        let ball = settings.random_ball(rng);
        let slack = pitch / 2.0 - ball.shape.half_size().x - 0.01;
        let cell = Vec2::new((index % columns) as f32, (index / columns) as f32) + 0.5;
        let position = corner + cell * pitch + Vec2::new(rng.between(-slack, slack), 0.0);
        Thing { position, color: stripe(index as f32 / settings.count as f32), ..ball }
    };
    (0..settings.count).map(ball).collect()
}

/// A tower in the middle of the floor, which slumps to either side.
fn pile(settings: &Settings, rng: &mut Rng) -> (Vec2, Vec<Thing>) {
    const TOWER_WIDTH: f32 = 0.6;
    let pitch = 2.1 * settings.max_radius;
    let area = settings.count as f32 * pitch * pitch / TOWER_WIDTH / 0.9;
    let size = settings.grown(area, Vec2::splat(2.0 * pitch));
    let columns = (size.x * TOWER_WIDTH / pitch) as u32;
    let tower = Vec2::new(columns as f32, settings.count.div_ceil(columns) as f32) * pitch;
    let size = size.max(tower.ceil());
    (size, stack(settings, rng, (size - tower) * Vec2::new(0.5, 0.8), columns, pitch))
}

/// Newton's cradle, or a wall of them, each with one more ball lifted than the one before.
fn cradles(settings: &Settings) -> (Vec2, Vec<Thing>) {
    let radius = settings.max_radius;
    let (pitch, length) = (radius * (2.0 + CRADLE_GAP), STRING_LENGTH * radius);
    let (sin, cos) = libm::sincosf(LIFT_RADIANS);
    let cradles = settings.count.div_ceil(BALLS_A_CRADLE).max(1);
    let swing = length * sin + radius;
    let cell =
        Vec2::new(settings.count.min(BALLS_A_CRADLE) as f32 * pitch + 2.0 * swing, length + 4.0 * radius);
    let columns = (cradles / 2).isqrt().max(1);
    let wall = Vec2::new(columns as f32, cradles.div_ceil(columns) as f32) * cell;
    let size = settings.size().max(wall.ceil());

    let ball = |index: u32| {
        let (cradle, place) = (index / BALLS_A_CRADLE, index % BALLS_A_CRADLE);
        let corner =
            (size - wall) / 2.0 + Vec2::new((cradle % columns) as f32, (cradle / columns) as f32) * cell;
        let pivot = corner + Vec2::new(swing + (place as f32 + 0.5) * pitch, cell.y - 2.0 * radius);
        let down = if place <= cradle % 4 { Vec2::new(-sin, -cos) } else { Vec2::NEG_Y };
        let color = PALETTE[place as usize % PALETTE.len()];
        Thing { pivot: Some(pivot), ..Thing::new(Shape::Circle(radius), pivot + down * length, color) }
    };
    let mut things: Vec<_> = (0..settings.count).map(ball).collect();
    let beam = |balls: &[Thing]| {
        let (first, last) = balls[0].pivot.zip(balls[balls.len() - 1].pivot)?;
        let half = (last - first) / 2.0 + Vec2::new(1.2 * radius, (0.3 * radius).max(1.0));
        Some(Thing {
            fixed: true,
            ..Thing::new(Shape::Box(half), first.midpoint(last) + half.with_x(0.0), STEEL)
        })
    };
    let beams: Vec<_> = things.chunks(BALLS_A_CRADLE as usize).filter_map(beam).collect();
    things.extend(beams.into_iter().filter(|_| cradles as usize <= MAX_ANGULAR_THINGS / 2));
    (size, things)
}

/// From the top: a hopper of balls, a funnel, rows of pegs, and bins.
fn galton(settings: &Settings, rng: &mut Rng) -> (Vec2, Vec<Thing>) {
    let (radius, count) = (settings.max_radius, settings.count as f32);
    let (pitch, spacing) = (2.1 * radius, 6.0 * radius);
    let bins = ((0.9 * count.sqrt()).max(settings.width as f32 / spacing) as u32) | 1;
    let width = (bins as f32 * spacing).ceil();
    let (rows, row_height) = ((2 * bins / 3).min(40), 0.75 * spacing);
    let bin_top = (2.6 * count * pitch * pitch / width).max(3.0 * spacing);
    let throat = Vec2::new(radius * (3.0 + count.sqrt() / 60.0), bin_top + (rows + 1) as f32 * row_height);
    let brim = throat.y + 0.16 * width;
    let columns = (width / pitch) as u32;
    let height = brim + (settings.count.div_ceil(columns) + 1) as f32 * pitch;

    let mut things =
        stack(settings, rng, Vec2::new((width - columns as f32 * pitch) / 2.0, brim), columns, pitch);
    for (edge, side) in [(0.0, -1.0), (width, 1.0)] {
        things.push(Thing::rail(Vec2::new(edge, brim), throat.with_x(width / 2.0 + side * throat.x)));
    }
    let divider = |x: f32| Thing::rail(Vec2::new(x, 0.0), Vec2::new(x, bin_top));
    things.extend((1..bins).map(|bin| divider(bin as f32 * spacing)));
    for row in 0..rows {
        let is_shifted = row % 2 == 0;
        // The outermost pegs are left out, since a ball would lodge between one and the wall.
        for column in 1..bins - u32::from(is_shifted) {
            let x = (column as f32 + if is_shifted { 0.5 } else { 0.0 }) * spacing;
            let position = Vec2::new(x, bin_top + (row + 1) as f32 * row_height);
            things.push(Thing { fixed: true, ..Thing::new(Shape::Circle(radius.max(1.0)), position, STEEL) });
        }
    }
    (Vec2::new(width, height.ceil().max(settings.height as f32)), things)
}
