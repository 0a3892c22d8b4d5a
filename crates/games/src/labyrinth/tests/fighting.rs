use carom_core::Presses;
use carom_physics::grid::{Cell, cell_at, cells_between};

use super::super::tuning::{BODY_RADIUS, DAMAGE, KIT_HEALTH};
use super::*;

const HALL: &str = "+------------------------------+\n|C                            T|";
const WALK: Input = Input { yaw: 0, pitch: 0, forward: 127, right: 0, firing: false, throws: Presses(0) };
const TAP: Input = Input { forward: 0, throws: Presses(1), ..WALK };
const FIRE: Input = Input { forward: 0, firing: true, ..WALK };

fn health(game: &Labyrinth) -> f32 {
    game.view().hunters[0].health
}

fn is_throw(event: &Event) -> bool {
    matches!(event, Event::Threw { .. })
}

#[test]
fn a_hunter_sets_out_facing_the_way_and_wins_on_the_treasure() {
    let mut game = alone_in("+-+\n|T|\n| |\n| |\n|C|", &[]);
    play(&mut game, WALK, seconds(1.0) + CLOSING);
    assert_eq!(game.ending(), Some(Ending::WonBy(vec![0])));
    assert!(game.scores()[0] > 1000);
}

#[test]
fn right_on_the_controls_is_right_on_the_map() {
    let mut game = alone_in("+-----+\n|  T  |\n|     |\n|  C  |", &[]);
    play(&mut game, Input { right: 127, ..Input::default() }, 20);
    assert!(game.view().hunters[0].x > 4.0);
}

#[test]
fn a_hunter_who_stands_still_before_a_guard_dies_and_loses() {
    let mut game = alone_in("+------+\n|C G  T|", &[]);
    wait(&mut game, seconds(30.0));
    assert_eq!((game.ending(), health(&game)), (Some(Ending::Lost), 0.0));
}

#[test]
fn a_tap_throws_once_and_the_fireball_hurts_only_the_first_that_it_meets() {
    let mut game = alone_in("+---------+\n|C  G G  T|", &[]);
    let events = play(&mut game, TAP, 40);
    assert_eq!(count(&events, |event| matches!(event, Event::Threw { who: 0, .. })), 1);
    let healths: Vec<_> = game.view().guards.iter().map(|guard| guard.health).collect();
    assert_eq!(healths, [60.0 - DAMAGE, 60.0]);
}

#[test]
fn a_fireball_thrown_upwards_passes_over_heads_and_bursts_on_the_ceiling() {
    let mut game = alone_in("+---------+\n|C G     T|", &[]);
    let events = play(&mut game, Input { pitch: 127, ..TAP }, 20);
    assert_eq!(count(&events, |event| matches!(event, Event::Burst { at, .. } if at.z > CEILING - 0.01)), 1);
    assert_eq!(game.view().guards[0].health, 60.0);
}

#[test]
fn health_returns_only_after_the_recovery_time() {
    let mut game = alone_in("+-----+\n|C T|G|", &[("hunter_recovery", 2.0), ("guard_recovery", 4.0)]);
    game.round.hunters[0].health.hurt(30.0);
    game.round.guards[0].health.hurt(30.0);
    let healths = |game: &Labyrinth| (health(game), game.view().guards[0].health);
    wait(&mut game, seconds(2.0));
    assert_eq!(healths(&game), (70.0, 30.0));
    wait(&mut game, seconds(2.0));
    assert!(health(&game) > 80.0 && healths(&game).1 == 30.0);
    wait(&mut game, seconds(10.0));
    assert_eq!(healths(&game), (100.0, 60.0));
}

#[test]
fn a_kit_heals_once_and_is_left_by_the_unhurt() {
    let maze = "+------------+\n|CH H       T|";
    let mut game = alone_in(maze, &[]);
    play(&mut game, WALK, 30);
    assert!(game.view().scars.is_empty());
    game.round.hunters[0].health.hurt(90.0);
    play(&mut game, WALK, 60);
    assert_eq!(health(&game), 10.0 + KIT_HEALTH);
    assert_eq!(game.view().scars, [Scar { cell: Cell::new(4, 1), hits_left: 0 }]);
}

/// The most that a throw of `who` strays in a minute, in degrees.
fn widest_throw(mut game: Labyrinth, who: u32, input: Input) -> f32 {
    let mut widest = 0.0_f32;
    for _ in 0..seconds(60.0) {
        let positions = game.round.crowd.positions().to_vec();
        let aim = positions.get(1).map_or(Vec2::X, |&guard| positions[0] - guard);
        game.tick(&[input]);
        if count(game.events(), is_throw) > 0 {
            let thrown = game.round.fireballs.iter().rfind(|ball| ball.thrower == who).unwrap();
            widest = widest.max(aim.angle_to(thrown.velocity.truncate()).abs().to_degrees());
        }
    }
    widest
}

#[test]
fn aim_worsens_with_health_by_each_kinds_own_coefficient() {
    let settings = [
        ("hunter_aim", 10.0),
        ("guard_aim", 30.0),
        ("hunter_recovery", 600.0),
        ("guard_recovery", 600.0),
        ("hunter_health", 1000.0),
    ];
    for lost in [0.0, 0.4, 0.8] {
        let mut game = alone_in(HALL, &settings);
        game.round.hunters[0].health.hurt(1000.0 * lost);
        let spread = game.view().hunters[0].spread.to_degrees();
        assert!((spread - (0.5 + 10.0 * lost)).abs() < 1e-3);
        assert!((0.8 * spread..=spread + 0.01).contains(&widest_throw(game, 0, FIRE)));

        let mut game = alone_in("+------------+\n|            |\n|C G        T|\n|            |", &settings);
        game.round.guards[0].health.hurt(60.0 * lost);
        let (spread, widest) = (0.5 + 30.0 * lost, widest_throw(game, 1, Input::default()));
        assert!((0.8 * spread..=spread + 0.01).contains(&widest), "{widest} against {spread}");
    }
}

#[test]
fn three_hits_open_a_cracked_wall_and_shorten_the_way() {
    let mut game = alone_in("+------+\n|C  * T|", &[]);
    let distance = |game: &Labyrinth| game.round.terrain.distance(Cell::new(1, 1));
    let (before, copy) = (distance(&game), game.clone());
    play(&mut game, WALK, seconds(2.0));
    assert!(game.view().hunters[0].x < 4.0);
    let events = play(&mut game, Input { firing: true, ..WALK }, seconds(2.0));
    assert_eq!(count(&events, |event| matches!(event, Event::Battered { .. })), 2);
    assert_eq!(count(&events, |event| matches!(event, Event::Found { .. })), 1);
    assert_eq!((distance(&game), distance(&copy)), (Some(5), before));
}

#[test]
fn a_teleporter_carries_once_for_each_step_onto_it() {
    let mut game = alone_in("+------------+\n|C 1|1      T|", &[]);
    let mut events = play(&mut game, WALK, 26);
    events.extend(wait(&mut game, 60));
    assert_eq!(count(&events, |event| matches!(event, Event::Teleported { .. })), 1);
    assert!(game.view().hunters[0].x > 5.0);
}

#[test]
fn guards_neither_see_nor_shoot_through_a_corner() {
    let mut game = alone_in("+-----+\n|T C+ |\n|+++G |\n+-----+", &[]);
    let events = wait(&mut game, seconds(20.0));
    assert_eq!(count(&events, |event| matches!(event, Event::Threw { .. } | Event::Spotted { .. })), 0);
}

fn input() -> impl Strategy<Value = Input> {
    let yaw = prop_oneof![any::<u16>(), (0..8_u16).prop_map(|eighth| eighth << 13)];
    (yaw, any::<[i8; 3]>(), any::<bool>()).prop_map(|(yaw, [pitch, forward, right], firing)| Input {
        yaw,
        pitch: pitch / 8,
        forward,
        right,
        firing,
        throws: Presses(0),
    })
}

fn check_nobody_overlaps(game: &Labyrinth) {
    let view = game.view();
    let hunters = view.hunters.iter().filter(|hunter| hunter.health > 0.0).map(HunterView::position);
    let guards = view.guards.iter().filter(|guard| guard.health > 0.0).map(GuardView::position);
    let bodies: Vec<_> = hunters.chain(guards).collect();
    for (index, &at) in bodies.iter().enumerate() {
        for cell in
            cells_between(cell_at(at) - 1, cell_at(at) + 1).filter(|&cell| game.round.terrain.is_solid(cell))
        {
            let nearest = at.clamp(cell.as_vec2(), cell.as_vec2() + 1.0);
            assert!(at.distance(nearest) > BODY_RADIUS - 1e-3, "{at} is in the wall at {cell:?}");
        }
        assert!(bodies[..index].iter().all(|other| other.distance(at) > 2.0 * BODY_RADIUS - 1e-3));
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn nobody_enters_a_wall_and_no_shot_passes_one(
        maze in jumble(),
        moves in prop::collection::vec([input(), input()], 30),
    ) {
        let Ok(mut game) = setup_in(&maze, &VERSUS, 1, &[("hunter_health", 400.0)]).start::<Labyrinth>() else {
            return Ok(());
        };
        for inputs in moves.iter().flat_map(|inputs| [inputs; 25]) {
            game.tick(inputs);
            check_nobody_overlaps(&game);
            let Round { terrain, fireballs, events, crowd, .. } = &game.round;
            for ball in fireballs {
                // Shifted a hair to either side, against rounding where the flight grazes a corner.
                let (from, to) = (ball.origin, ball.position.truncate());
                let aside = (to - from).normalize().perp() * 1e-3;
                prop_assert!(terrain.sees(from + aside, to + aside) || terrain.sees(from - aside, to - aside));
            }
            for event in events {
                match *event {
                    Event::Threw { who: 2.., at } => prop_assert!((0..2).any(|seat| terrain.sees(at, crowd.position(seat)))),
                    Event::Burst { at, .. } => prop_assert!(!terrain.is_solid(cell_at(at.truncate()))),
                    _ => {}
                }
            }
        }
    }
}
