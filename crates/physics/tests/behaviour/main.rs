//! The library as its users see it.

mod bounces;
mod casts;
mod editing;
mod forces;
mod resting;
mod tunnelling;

use carom_physics::{Aabb, Body, BodyId, Config, Event, Material, Vec2, World};
use proptest::test_runner::{Config as Runs, RngSeed};

const DOWN: Vec2 = Vec2::new(0.0, -10.0);

fn v(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

fn seeded(cases: u32) -> Runs {
    Runs { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Runs::default() }
}

/// No gravity and no sleep, and every impact bounces.
fn space() -> World {
    World::new(Config { bounce_speed: 0.0, sleep_speed: 0.0, ..Config::default() }).unwrap()
}

/// Gravity, and a floor whose top is at 0.
fn ground() -> (World, BodyId) {
    let mut world = World::new(Config { gravity: DOWN, spin_damping: 1.0, ..Config::default() }).unwrap();
    let floor = world.add(Body::wall(Aabb::new(v(-50.0, -1.0), v(50.0, 0.0)))).unwrap();
    (world, floor)
}

/// Four segments around the square from the origin to `side`.
fn fence(world: &mut World, side: f32) {
    let corners = [v(0.0, 0.0), v(side, 0.0), v(side, side), v(0.0, side)];
    for index in 0..4 {
        world.add(Body::segment(corners[index], corners[(index + 1) % 4])).unwrap();
    }
}

fn elastic(body: Body, velocity: Vec2) -> Body {
    Body { velocity, material: Material::ELASTIC, ..body }
}

/// Returns every event.
fn run(world: &mut World, steps: u32) -> Vec<Event> {
    let step = |_| {
        world.step();
        world.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

fn settle(world: &mut World) {
    run(world, 1);
    for _ in 0..6000 {
        if world.is_still() {
            return;
        }
        world.step();
    }
    panic!("still moving after 100 s");
}

fn position(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().position
}

fn velocity(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().velocity
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual} is not within {tolerance} of {expected}");
}
