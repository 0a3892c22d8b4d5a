use carom_physics::{Effect, Error, Kind, Shape};

use crate::*;

#[test]
fn a_handle_never_comes_to_mean_another_body() {
    let mut world = space();
    let old = world.add(Body::circle(Vec2::ZERO, 1.0)).unwrap();
    assert!(world.remove(old).is_some());
    world.step();
    let new = world.add(Body { tag: 7, ..Body::circle(Vec2::ONE, 1.0) }).unwrap();
    assert_eq!(new.index(), old.index());
    assert_eq!((world.body(old), world.remove(old)), (None, None));
    assert_eq!(world.set_velocity(old, Vec2::X), Err(Error::Removed));
    assert_eq!((world.len(), world.body(new).unwrap().tag), (1, 7));
}

#[test]
fn removal_ends_a_contact_at_once_and_reports_it_in_the_next_step() {
    let (mut world, floor) = ground();
    let ball = world.add(Body::circle(v(0.0, 0.5), 0.5)).unwrap();
    settle(&mut world);
    world.remove(ball);
    assert_eq!(world.touching().count(), 0);
    assert_eq!(run(&mut world, 2), [Event::Parted { a: floor, b: ball }]);
}

#[test]
fn a_new_mass_and_material_hold_for_a_pair_that_already_exists() {
    let mut world = space();
    let [a, b] = [0.0, 1.01].map(|x| world.add(Body::circle(v(x, 0.0), 0.5)).unwrap());
    world.step();
    world.set_mass(b, 1e9).unwrap();
    world.set_material(b, Material::ELASTIC).unwrap();
    world.set_velocity(a, v(2.0, 0.0)).unwrap();
    run(&mut world, 10);
    assert_near(velocity(&world, a), v(-2.0, 0.0), 1e-4);
}

#[test]
fn absurd_values_are_refused_and_change_nothing() {
    let mut world = space();
    let ball = Body::circle(Vec2::ZERO, 1.0);
    let id = world.add(ball).unwrap();
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let material = Material { friction: bad, restitution: 0.0 };
        let refusals = [
            world.add(Body::circle(v(bad, 0.0), 1.0)).map(drop),
            world.add(Body::segment(Vec2::ZERO, v(0.0, bad))).map(drop),
            world.set_position(id, v(0.0, bad)),
            world.set_velocity(id, v(bad, 0.0)),
            world.set_spin(id, bad),
            world.set_radius(id, bad),
            world.set_mass(id, bad),
            world.set_material(id, material),
            world.set_effects(&[Effect::Wind { velocity: Vec2::X, drag: bad }]),
            world.set_config(Config { step_seconds: bad, ..Config::default() }),
        ];
        assert!(
            refusals.iter().all(|result| matches!(result, Err(Error::OutOfRange { .. }))),
            "{refusals:?}"
        );
        assert_eq!(world.cast_circle(Vec2::NEG_X * 5.0, 1.0, v(bad, 0.0)), None);
    }
    assert!(world.add(Body { kind: Kind::Free, ..Body::segment(Vec2::ZERO, Vec2::X) }).is_err());
    assert!(world.add(Body { kind: Kind::Fixed, velocity: Vec2::X, ..ball }).is_err());
    assert_eq!(
        world.set_radius(id, 0.0).unwrap_err().to_string(),
        "radius is 0, but must be from 0.000001 to 1000000000"
    );
    assert!(world.bodies().eq([(id, ball)]));
}

#[test]
fn a_sensor_reports_a_body_once_however_fast_and_stops_nothing() {
    for speed in [3.0, 300.0] {
        let mut world = space();
        let sensor = world.add(Body { sensor: true, ..Body::segment(v(2.0, -1.0), v(2.0, 1.0)) }).unwrap();
        let body = world.add(elastic(Body::circle(Vec2::ZERO, 0.5), v(speed, 0.0))).unwrap();
        assert_eq!(run(&mut world, 90), [Event::Entered { sensor, body }, Event::Left { sensor, body }]);
        assert_eq!(velocity(&world, body), v(speed, 0.0));
    }
}

#[test]
fn queries_see_new_bodies_and_find_the_nearest() {
    let (mut world, floor) = ground();
    let ball = world.add(Body::circle(v(0.0, 1.0), 1.0)).unwrap();
    let sensor = world.add(Body { sensor: true, ..Body::circle(v(0.0, 5.0), 1.0) }).unwrap();
    assert!(world.bodies_at(v(0.5, 5.5)).eq([sensor]));
    assert_eq!(world.bodies_at(v(0.9, 1.9)).count(), 0);
    assert!(world.overlapping(Shape::Box(v(0.6, 0.6)), v(1.5, 0.5)).eq([floor, ball]));

    let (from, down) = (v(1.2, 10.0), v(0.0, -20.0));
    let landing = |found: Option<(BodyId, carom_physics::cast::Hit)>| {
        found.map(|(id, hit)| (id, (hit.time * 2000.0).round()))
    };
    assert_eq!(landing(world.cast_ray(from, down)), Some((floor, 1000.0)));
    assert_eq!(landing(world.cast_circle(from, 1.0, down)), Some((ball, 740.0)));
    assert_eq!(landing(world.cast_circle_where(from, 1.0, down, |id| id != ball)), Some((floor, 900.0)));
}
