use carom_physics::Kind;

use crate::*;

fn tower(world: &mut World, x: f32) -> [BodyId; 3] {
    [0.5, 1.5, 2.5].map(|y| world.add(Body::circle(v(x, y), 0.5)).unwrap())
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let (mut world, _) = ground();
    world.set_config(Config { spin_damping: 0.0, ..*world.config() }).unwrap();
    let ball = world.add(Body { velocity: v(3.0, 0.0), ..Body::circle(v(0.0, 0.5), 0.5) }).unwrap();
    run(&mut world, 120);
    let ball = world.body(ball).unwrap();
    assert_near(v(ball.velocity.x, ball.spin), v(2.0, -4.0), 0.01);
}

#[test]
fn a_sliding_box_stops_where_coulomb_says() {
    let (mut world, _) = ground();
    let block = Body::block(Aabb::around(v(0.0, 0.5), v(0.5, 0.5)));
    let block = world.add(Body { velocity: v(3.0, 0.0), ..block }).unwrap();
    settle(&mut world);
    assert_near(position(&world, block), v(1.5, 0.5), 0.02);
}

#[test]
fn a_sleeping_heap_is_perfectly_still_and_still_touching() {
    let (mut world, floor) = ground();
    let balls = tower(&mut world, 0.0);
    settle(&mut world);
    let before: Vec<_> = world.bodies().collect();
    assert_eq!(run(&mut world, 100), []);
    assert!(world.bodies().eq(before));
    assert_eq!(world.contacts().count(), 3);
    assert!(world.contacts().all(|contact| (0.0..0.005).contains(&contact.overlap)));
    assert!(world.touching().any(|pair| pair == (floor, balls[0])));
}

#[test]
fn removing_a_support_wakes_its_island_and_no_other() {
    let (mut world, _) = ground();
    let ([bottom, _, top], [.., far]) = (tower(&mut world, 0.0), tower(&mut world, 10.0));
    settle(&mut world);
    world.remove(bottom);
    world.step();
    assert!(!world.is_asleep(top) && world.is_asleep(far));
    settle(&mut world);
    assert_near(position(&world, top), v(0.0, 1.5), 0.01);
}

#[test]
fn each_change_that_could_move_a_sleeper_wakes_it() {
    type Change = fn(&mut World, BodyId, BodyId);
    let changes: [Change; 7] = [
        |world, floor, _| _ = world.remove(floor),
        |world, floor, _| world.set_position(floor, v(0.0, -3.0)).unwrap(),
        |world, _, bottom| world.set_radius(bottom, 0.8).unwrap(),
        |world, _, bottom| world.set_radius(bottom, 0.2).unwrap(),
        |world, _, _| drop(world.add(Body::circle(v(0.3, 5.0), 0.5))),
        |world, _, _| world.set_effects(&[carom_physics::Effect::Gravity(v(0.0, 20.0))]).unwrap(),
        |world, _, _| {
            let ram = Body { kind: Kind::Driven, velocity: v(2.0, 0.0), ..Body::circle(v(-3.0, 2.5), 0.3) };
            world.add(ram).unwrap();
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let (mut world, floor) = ground();
        let [bottom, _, top] = tower(&mut world, 0.0);
        settle(&mut world);
        change(&mut world, floor, bottom);
        run(&mut world, 180);
        assert!(position(&world, top).distance(v(0.0, 2.5)) > 0.3, "change {index} moved nothing");
    }
}

#[test]
fn a_slow_lift_carries_its_load_without_letting_it_sleep() {
    let mut world = World::new(Config { gravity: DOWN, ..Config::default() }).unwrap();
    let lift = Body::wall(Aabb::new(v(-1.0, -1.0), v(1.0, 0.0)));
    world.add(Body { kind: Kind::Driven, velocity: v(0.0, -0.01), ..lift }).unwrap();
    let ball = world.add(Body::circle(v(0.0, 0.5), 0.5)).unwrap();
    run(&mut world, 600);
    assert_near(position(&world, ball), v(0.0, 0.4), 0.005);
}

#[test]
fn bodies_born_in_one_place_ease_apart() {
    let mut world = space();
    let [a, b] = [(); 2].map(|()| world.add(Body::circle(Vec2::ZERO, 1.0)).unwrap());
    run(&mut world, 120);
    assert!((1.99..2.1).contains(&position(&world, a).distance(position(&world, b))));
}

#[test]
fn a_circle_can_touch_more_others_than_there_are_colours() {
    let mut world = space();
    let hub = world.add(Body::circle(Vec2::ZERO, 10.0)).unwrap();
    for index in 0..100u8 {
        let out = Vec2::from_angle(f32::from(index) * std::f32::consts::TAU / 100.0);
        world.add(Body { velocity: -out * 0.5, ..Body::circle(out * 10.3, 0.25) }).unwrap();
    }
    run(&mut world, 60);
    assert_eq!(world.contacts().filter(|contact| contact.overlap.abs() < 0.01).count(), 100);
    assert_near(position(&world, hub), Vec2::ZERO, 0.01);
}
