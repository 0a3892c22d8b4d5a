use carom_physics::Effect;

use crate::*;

#[test]
fn effects_add_up() {
    let mut world = space();
    world.set_effects(&[Effect::Gravity(v(0.1, 0.0)); 50]).unwrap();
    let ball = world.add(Body::circle(Vec2::ZERO, 0.5)).unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, ball), v(5.0, 0.0), 1e-3);
}

#[test]
fn wind_takes_small_bodies_first_and_none_faster_than_itself() {
    let mut world = space();
    world.set_effects(&[Effect::Wind { velocity: v(4.0, 0.0), drag: 1.0 }]).unwrap();
    let [dust, small, large] =
        [1e-4, 0.2, 2.0].map(|radius| world.add(Body::circle(v(0.0, radius * 9.0), radius)).unwrap());
    run(&mut world, 30);
    let [dust, small, large] = [dust, small, large].map(|id| velocity(&world, id).x);
    assert!(0.0 < large && large < small && small < dust && dust < 4.001, "{large} {small} {dust}");
}

#[test]
fn gusts_rise_and_die_away_and_differ() {
    let gusts = Effect::Gusts { velocity: v(5.0, 0.0), drag: 1.0, seconds: 2.0 };
    let [lull, first, second] = [2.0, 1.0, 3.0].map(|age| gusts.air(age).0);
    assert_eq!(lull, Vec2::ZERO);
    assert!(first != second && [first, second].iter().all(|air| air.x > 1.0 && air.length() <= 5.0));

    let mut world = World::new(Config::default()).unwrap();
    world.set_effects(&[gusts]).unwrap();
    let ball = world.add(Body::circle(Vec2::ZERO, 0.5)).unwrap();
    run(&mut world, 240);
    assert!(position(&world, ball).x > 1.0);
}

#[test]
fn nothing_free_outruns_the_speed_limit() {
    let mut world = World::new(Config { gravity: DOWN, max_speed: 5.0, ..Config::default() }).unwrap();
    let ball = world.add(Body::circle(Vec2::ZERO, 0.5)).unwrap();
    run(&mut world, 120);
    assert_near(velocity(&world, ball), v(0.0, -5.0), 1e-4);
}
