use std::assert_matches;

use proptest::prelude::*;

use crate::*;

const ROOM: Aabb = Aabb { min: Vec2::ZERO, max: Vec2::splat(10.0) };

fn assert_kept_in(world: &mut World, bodies: &[BodyId]) {
    for step in 0..120 {
        world.step();
        for &id in bodies {
            assert!(ROOM.contains(position(world, id)), "out at step {step}: {:?}", world.body(id));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_speed_takes_a_circle_through_a_thin_wall(
        radius in 0.01f32..1.0, angle in 0.0f32..6.3, speed in 1.0f32..5000.0, restitution in 0.0f32..=1.0,
    ) {
        let mut world = World::new(Config { max_speed: 5000.0, ..Config::default() }).unwrap();
        fence(&mut world, 10.0);
        let (velocity, material) = (Vec2::from_angle(angle) * speed, Material { friction: 0.2, restitution });
        let ball = world.add(Body { velocity, material, ..Body::circle(v(4.0, 3.0), radius) }).unwrap();
        assert_kept_in(&mut world, &[ball]);
    }

    #[test]
    fn a_heavy_blow_knocks_nothing_through_a_wall(
        radius in 0.02f32..0.3, x in 5.0f32..9.6, y in 4.5f32..5.5, speed in 5.0f32..400.0, bouncy: bool,
    ) {
        let mut world = space();
        fence(&mut world, 10.0);
        let material = if bouncy { Material::ELASTIC } else { Material::default() };
        let hammer = Body { velocity: v(speed, 0.0), mass: 1e4, material, ..Body::circle(v(2.0, 5.0), 1.0) };
        let bodies = [hammer, Body::circle(v(x, y), radius)].map(|body| world.add(body).unwrap());
        assert_kept_in(&mut world, &bodies);
    }

    #[test]
    fn a_bullet_does_not_pass_through_a_thin_free_box(x in 1.0f32..9.0, speed in 10.0f32..400.0) {
        let mut world = space();
        let plate = world.add(Body { mass: 1e3, ..Body::block(Aabb::around(v(x, 0.0), v(0.01, 2.0))) }).unwrap();
        let bullet = world.add(elastic(Body::circle(Vec2::ZERO, 0.05), v(speed, 0.0))).unwrap();
        run(&mut world, 120);
        prop_assert!(position(&world, bullet).x < position(&world, plate).x);
        prop_assert!(velocity(&world, bullet).x < -0.99 * speed);
    }
}

#[test]
fn the_nearer_of_two_walls_is_the_one_that_is_hit() {
    let mut world = space();
    let [_, near] = [2.5, 2.0].map(|x| world.add(Body::segment(v(x, -1.0), v(x, 1.0))).unwrap());
    let ball = world.add(elastic(Body::circle(Vec2::ZERO, 0.5), v(240.0, 0.0))).unwrap();
    assert_matches!(run(&mut world, 1)[..], [Event::Hit { a, .. }] if a == near);
    assert_near(position(&world, ball), v(-1.0, 0.0), 1e-4);
}
