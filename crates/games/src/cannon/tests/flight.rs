use std::sync::Arc;

use carom_core::{Level, Rng, TICK_SECONDS};
use glam::Vec2;
use proptest::prelude::*;

use super::super::field::Field;
use super::super::tuning::{BARREL_LENGTH, SHELL_RADIUS};
use super::super::{campaign, scene_file};
use super::*;

fn field(text: &str) -> Field {
    Field::new(Arc::new(scene_file::read(&Level::new("test.toml", text)).unwrap()), Rng::new(1))
}

fn path(field: &Field, aim: Aim) -> (Outcome, Vec<Vec2>) {
    let mut points = Vec::new();
    let flight = field.clone().traced_trial(0, aim, |shell| points.push(shell.ball.position));
    (flight.outcome, points)
}

#[test]
fn a_free_flight_follows_the_closed_form_path() {
    let mut worst = 0.0_f32;
    for (gravity, wind) in [(450.0, 0.0), (100.0, 0.0), (1000.0, 0.0), (450.0, 120.0), (450.0, -60.0)] {
        // The distant wall keeps a shell in play however far it goes.
        let field = field(&format!(
            "cannon = [100, 100]\ngravity = {gravity}\nground = 'swamp'\n\
             wind = {{ steady = {wind}, gusts = 0 }}\ntarget = {{ at = [960, 0], radius = 10 }}\n\
             wall = [{{ at = [2000, -2000], size = [2000, 1] }}]"
        ));
        for (degrees, percent) in
            (1..=7).flat_map(|tens| [20.0, 60.0, 100.0].map(|power| (10.0 * tens as f32, power)))
        {
            let aim = Aim::new(degrees, percent);
            let (_, mut points) = path(&field, aim);
            points.pop();
            let direction = aim.direction(1.0);
            let muzzle = Vec2::splat(100.0) + direction * BARREL_LENGTH;
            let range = points.last().unwrap().x - muzzle.x;
            for (tick, point) in (0..).zip(&points) {
                let t = tick as f32 * TICK_SECONDS;
                let exact = muzzle + direction * aim.speed() * t + Vec2::new(wind, -gravity) * t * t / 2.0;
                worst = worst.max(exact.distance(*point) / range.abs());
            }
        }
    }
    println!("the worst error is {:.5}% of the range", worst * 100.0);
    assert!(worst < 0.005);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::with_cases(600) })]

    /// The wall may be close enough for the barrel to poke through it, leaning, or on the move.
    #[test]
    fn no_shell_passes_through_a_wall_one_pixel_thick(
        x in prop_oneof![135.0..170.0_f32, 170.0..700.0_f32],
        degrees in -20.0..80.0_f32,
        extra in prop::sample::select(vec!["", ", tilt = 0.5", ", slide = [70, 0], period = 1", ", material = 'rubber'"]),
    ) {
        let x = if extra.contains("slide") { x + 70.0 } else { x };
        let field = field(&format!(
            "cannon = [100, 100]\ntarget = {{ at = [900, 100] }}\nwall = [{{ at = [{x}, 900], size = [1, 2000]{extra} }}]"
        ));
        let wall = &field.scene.pieces[0].body;
        for (clock, point) in (0..).zip(path(&field, Aim::new(degrees, 100.0)).1) {
            let gap = wall.gap(point, SHELL_RADIUS, clock);
            prop_assert!(gap.normal.x < 0.0 && gap.distance > -SHELL_RADIUS, "{point} at tick {clock}");
        }
    }
}

#[test]
fn no_shell_gets_inside_anything_in_the_campaign() {
    let mut rng = Rng::new(3);
    for entry in campaign::scenes().iter() {
        for _ in 0..40 {
            let field = Field::new(entry.scene.clone(), rng.fork()).after(rng.below(600));
            let (_, mut points) = path(&field, Aim::random(&mut rng));
            // A shot may end in an overlap: that is how a moving swamp takes a shell.
            points.pop();
            for (clock, &point) in (field.clock..).zip(&points) {
                let gaps = entry
                    .scene
                    .pieces
                    .iter()
                    .map(|piece| piece.body.gap(point, SHELL_RADIUS, clock).distance);
                let least = gaps.fold(point.y - SHELL_RADIUS, f32::min);
                assert!(least > -1.5, "{}: {least} at {point}", entry.id);
            }
        }
    }
}

#[test]
fn the_barrel_turns_about_its_pivot_and_the_shell_leaves_the_muzzle() {
    for degrees in [0.0_f32, 30.0, 90.0, 150.0] {
        let start = path(&field(PLAIN), Aim::new(degrees, 50.0)).1[0];
        let muzzle = Vec2::splat(100.0) + Vec2::from_angle(degrees.to_radians()) * BARREL_LENGTH;
        assert!(start.distance(muzzle) < 1e-3);
    }
}

#[test]
fn a_shot_ends_by_rest_by_a_swamp_in_the_air_or_by_leaving() {
    let outcome = |text: &str, degrees, percent| path(&field(text), Aim::new(degrees, percent)).0;
    assert_eq!(outcome(PLAIN, 45.0, 10.0), Outcome::AtRest);
    assert_eq!(outcome(PLAIN, 45.0, 100.0), Outcome::Gone);
    assert_eq!(outcome(PLAIN, 45.0, 51.0), Outcome::Target);
    assert_eq!(
        outcome(&format!("{PLAIN}swamp = [{{ at = [400, 280], radius = 40 }}]"), 45.0, 51.0),
        Outcome::Swallowed
    );
}

#[test]
fn a_shell_that_will_come_back_has_not_left() {
    let gale = field("cannon = [800, 100]\nwind = { steady = -300, gusts = 0 }\ntarget = { at = [950, 30] }");
    let (_, points) = path(&gale, Aim::new(56.0, 100.0));
    assert!(points.iter().any(|point| point.x > 1100.0 && point.y > 540.0));
    assert!(points.last().unwrap().x < 960.0);
}

#[test]
fn a_trapped_shell_fizzles_out() {
    let trap = field(&format!(
        "ground = 'rubber'\ngravity = 100\n{PLAIN}wall = [{{ at = [200, 900], size = [9, 2000], material = 'rubber' }}]"
    ));
    assert!(path(&trap, Aim::new(80.0, 60.0)).1.len() < 30 * 60);
}

#[test]
fn a_moving_wall_hits_a_shell_back_harder_than_a_still_one() {
    let rebound = |motion: &str| {
        let wall = format!("wall = [{{ at = [400, 200], size = [20, 400]{motion} }}]");
        let (_, points) = path(&field(&format!("{PLAIN}{wall}")), Aim::new(20.0, 80.0));
        points.windows(2).map(|pair| pair[0].x - pair[1].x).fold(0.0, f32::max)
    };
    assert!(rebound(", slide = [-100, 0], period = 3") > 1.3 * rebound(""));
}

#[test]
fn the_wind_changes_over_time_and_with_the_seed() {
    let winds = |seed| {
        let mut table = Table::new(&setup("campaign", seed, &[]));
        [(); 3].map(|()| {
            table.wait(200);
            table.game.view().wind
        })
    };
    let [first, second, third] = winds(1);
    assert!(first != second && second != third);
    assert_ne!(winds(1), winds(2));
}
