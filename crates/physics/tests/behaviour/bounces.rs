use crate::*;

fn energy(world: &World) -> f64 {
    world.bodies().map(|(_, body)| f64::from(body.kinetic_energy())).sum()
}

#[test]
fn a_bounce_reflects_the_overshoot() {
    let mut world = space();
    fence(&mut world, 10.0);
    let ball = world.add(elastic(Body::circle(v(9.2, 9.3), 0.5), v(60.0, 30.0))).unwrap();
    world.step();
    assert_near(position(&world, ball), v(8.8, 9.2), 1e-4);
    assert_near(velocity(&world, ball), v(-60.0, -30.0), 1e-4);
}

#[test]
fn a_hit_says_where_and_how_hard_and_is_followed_by_a_parting() {
    let mut world = space();
    let wall = world.add(Body::wall(Aabb::new(v(2.0, -5.0), v(3.0, 5.0)))).unwrap();
    let ball = world.add(elastic(Body::circle(Vec2::ZERO, 0.5), v(7.0, 7.0))).unwrap();
    let [Event::Hit { a, b, point, normal, speed }, parted] = run(&mut world, 60)[..] else { panic!() };
    assert_eq!((a, b, normal, speed), (wall, ball, Vec2::NEG_X, 7.0));
    assert_near(point, v(2.0, 1.5), 1e-4);
    assert_eq!(parted, Event::Parted { a: wall, b: ball });
}

#[test]
fn unequal_masses_follow_the_textbook() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut world = space();
        let material = Material { friction: 0.0, restitution };
        let heavy = Body { mass: 3.0, velocity: v(4.0, 0.0), material, ..Body::circle(Vec2::ZERO, 0.5) };
        let light = Body { mass: 1.0, material, ..Body::circle(v(2.0, 0.0), 0.25) };
        let [heavy, light] = [heavy, light].map(|body| world.add(body).unwrap());
        run(&mut world, 60);
        assert_near(velocity(&world, heavy), v(3.0 - restitution, 0.0), 1e-3);
        assert_near(velocity(&world, light), v(3.0 + 3.0 * restitution, 0.0), 1e-3);
    }
}

#[test]
fn free_boxes_trade_velocities_with_boxes_and_circles() {
    for target in [Body::circle(v(3.0, 0.0), 0.5), Body::block(Aabb::around(v(3.0, 0.3), v(0.5, 1.0)))] {
        let mut world = space();
        let block = Body::block(Aabb::around(Vec2::ZERO, v(0.5, 0.5)));
        let block = world.add(elastic(Body { mass: target.mass, ..block }, v(5.0, 0.0))).unwrap();
        let target = world.add(elastic(target, Vec2::ZERO)).unwrap();
        run(&mut world, 60);
        assert_near(velocity(&world, block), Vec2::ZERO, 1e-4);
        assert_near(velocity(&world, target), v(5.0, 0.0), 1e-4);
    }
}

#[test]
fn a_free_box_bounces_off_a_slanting_segment() {
    let mut world = space();
    world.add(Body::segment(v(0.0, -5.0), v(10.0, 5.0))).unwrap();
    let block = world.add(elastic(Body::block(Aabb::around(Vec2::ZERO, v(0.5, 0.5))), v(6.0, 0.0))).unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, block), v(0.0, 6.0), 1e-3);
}

#[test]
fn a_cradle_passes_the_blow_to_its_last_ball() {
    let mut world = space();
    let first = world.add(elastic(Body::circle(v(-2.0, 0.0), 0.5), v(3.0, 0.0))).unwrap();
    let row = [0.0, 1.0, 2.0, 3.0, 4.0]
        .map(|x| world.add(elastic(Body::circle(v(x, 0.0), 0.5), Vec2::ZERO)).unwrap());
    run(&mut world, 60);
    for &ball in row[..4].iter().chain([&first]) {
        assert_near(velocity(&world, ball), Vec2::ZERO, 1e-4);
    }
    assert_near(velocity(&world, row[4]), v(3.0, 0.0), 1e-4);
}

#[test]
fn a_near_miss_at_speed_deflects_nothing() {
    for obstacle in [Body::circle(v(2.0, 1.01), 0.5), Body::wall(Aabb::new(v(2.0, 0.51), v(3.0, 2.0)))] {
        let mut world = space();
        world.add(obstacle).unwrap();
        let ball = world.add(elastic(Body::circle(Vec2::ZERO, 0.5), v(200.0, 0.0))).unwrap();
        assert_eq!(run(&mut world, 5), []);
        assert_eq!(velocity(&world, ball), v(200.0, 0.0));
    }
}

#[test]
fn an_elastic_gas_keeps_its_energy_for_a_minute() {
    let mut world = space();
    fence(&mut world, 24.0);
    for index in 0..400u16 {
        let center = (v(f32::from(index % 20), f32::from(index / 20)) + 0.5) * 1.2;
        let body = match index % 11 {
            0 => Body::block(Aabb::around(center, v(0.4, 0.3))),
            size => Body::circle(center, 0.2 + 0.02 * f32::from(size)),
        };
        world.add(elastic(body, Vec2::from_angle(f32::from(index)) * 5.0)).unwrap();
    }
    let before = energy(&world);
    run(&mut world, 3600);
    assert!((energy(&world) / before - 1.0).abs() < 0.01, "{} became {}", before, energy(&world));
}

#[test]
fn an_elastic_ball_keeps_bouncing_to_the_same_height() {
    let (mut world, _) = ground();
    let ball = world.add(elastic(Body::circle(v(0.0, 3.5), 0.5), Vec2::ZERO)).unwrap();
    run(&mut world, 3600);
    let height = |_| {
        world.step();
        position(&world, ball).y
    };
    let peak = (0..120).map(height).fold(0.0, f32::max);
    assert!((peak - 3.5).abs() < 0.1, "it now peaks at {peak}");
}

#[test]
fn a_driven_paddle_throws_a_ball_and_is_not_slowed() {
    let mut world = space();
    let paddle = Body { kind: carom_physics::Kind::Driven, ..Body::segment(v(0.0, -1.0), v(0.0, 1.0)) };
    let paddle = world.add(elastic(paddle, v(3.0, 0.0))).unwrap();
    let ball = world.add(Body::circle(v(2.0, 0.0), 0.5)).unwrap();
    run(&mut world, 60);
    assert_eq!(velocity(&world, paddle), v(3.0, 0.0));
    assert_near(velocity(&world, ball), v(6.0, 0.0), 1e-4);
}
