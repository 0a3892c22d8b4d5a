use carom_physics::cast::{Ball, Hit, Obstacle, Response, advance};
use proptest::prelude::*;

use crate::*;

fn point() -> impl Strategy<Value = Vec2> {
    (-10.0f32..10.0, -10.0f32..10.0).prop_map(Vec2::from)
}

fn obstacle() -> impl Strategy<Value = Obstacle> {
    prop_oneof![
        (point(), point()).prop_map(|(a, b)| Obstacle::Box(Aabb::new(a, b))),
        (point(), point()).prop_map(|(a, b)| Obstacle::Segment(a, b)),
        (point(), 0.1f32..5.0).prop_map(|(center, radius)| Obstacle::Circle(center, radius)),
    ]
}

fn bricks() -> [(u8, Obstacle); 2] {
    [(0, -10.0), (1, 0.0)]
        .map(|(key, left)| (key, Obstacle::Box(Aabb::new(v(left, 10.0), v(left + 10.0, 14.0)))))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_sweep_stops_at_the_first_touch(obstacle in obstacle(), from in point(), to in point(), radius in 0.0f32..2.0) {
        let gap = |time: f32| obstacle.gap(from.lerp(to, time), radius);
        if gap(0.0).distance > 0.0 {
            let hit = obstacle.sweep(from, radius, to - from);
            let end = hit.map_or(1.0, |hit| hit.time);
            prop_assert!((0..=100u8).all(|part| gap(end * f32::from(part) / 100.0).distance > -1e-3));
            if let Some(hit) = hit {
                prop_assert!(gap(end).distance.abs() < 1e-3);
                prop_assert!(radius < 0.1 || hit.normal.abs_diff_eq(gap(end).normal, 1e-2));
            }
        }
    }

    #[test]
    fn a_seam_reflects_like_a_flat_wall(x in -0.2f32..0.2, slope in -2.0f32..2.0) {
        let mut ball = Ball { position: v(x - 9.0 * slope, 0.0), velocity: v(slope, 1.0), radius: 1.0 };
        advance(&mut ball, 12.0, &bricks(), |_| Response::Reflect);
        assert_near(ball.velocity, v(slope, -1.0), 1e-3);
        assert_near(ball.position, v(x + 3.0 * slope, 6.0), 1e-2);
    }
}

#[test]
fn a_box_has_round_corners() {
    let square = Obstacle::Box(Aabb::new(Vec2::ZERO, Vec2::ONE));
    assert_eq!(square.sweep(v(-2.8, 1.2), 1.0, v(4.0, -4.0)), None);
    let hit = square.sweep(v(-0.6, -5.0), 1.0, v(0.0, 10.0)).unwrap();
    assert_near(hit.normal, v(-0.6, -0.8), 1e-5);
}

#[test]
fn a_circle_in_overlap_may_leave_but_not_go_deeper() {
    let [(_, brick), _] = bricks();
    assert_eq!(brick.sweep(v(-5.0, 9.5), 1.0, Vec2::Y), Some(Hit { time: 0.0, normal: Vec2::NEG_Y }));
    assert_eq!(brick.sweep(v(-5.0, 9.5), 1.0, Vec2::NEG_Y), None);
    assert_eq!(brick.sweep(v(-5.0, 9.0), 1.0, Vec2::X), None);
}

#[test]
fn both_bricks_of_a_seam_are_reported_and_each_answer_is_obeyed() {
    let outcomes = [
        (Response::Reflect, v(0.0, -2.0)),
        (Response::Pass, v(0.0, 20.0)),
        (Response::Stop, v(0.0, 9.0)),
        (Response::Redirect(v(1.0, -1.0)), v(11.0, -2.0)),
    ];
    for (response, end) in outcomes {
        let (mut ball, mut met) = (Ball { position: Vec2::ZERO, velocity: Vec2::Y, radius: 1.0 }, Vec::new());
        advance(&mut ball, 20.0, &bricks(), |impact| {
            met.push(impact.key);
            response
        });
        assert_eq!(met, [0, 1]);
        assert_near(ball.position, end, 1e-4);
    }
}

#[test]
fn the_corner_of_a_room_sends_a_ball_straight_back() {
    let walls = [v(10.0, -10.0), v(-10.0, 10.0)].map(|end| ((), Obstacle::Segment(v(10.0, 10.0), end)));
    let mut ball = Ball { position: v(5.0, 7.0), velocity: v(2.0, 1.0), radius: 1.0 };
    advance(&mut ball, 3.0, &walls, |_| Response::Reflect);
    assert_eq!(ball.velocity, v(-2.0, -1.0));
}

#[test]
fn a_wedged_ball_gives_up() {
    let walls = [-1.0, 1.0].map(|x| ((), Obstacle::Segment(v(x, -5.0), v(x, 5.0))));
    let mut ball = Ball { position: Vec2::ZERO, velocity: Vec2::X, radius: 1.0 };
    advance(&mut ball, 1.0, &walls, |_| Response::Reflect);
    assert_eq!(ball.position, Vec2::ZERO);
}
