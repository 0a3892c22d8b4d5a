use carom_core::Rng;
use carom_core::settings::Values;
use carom_physics::Vec2;
use proptest::prelude::*;
use serde_json::json;

use super::*;

fn v(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

fn setup(mode: &str, seed: u64, changed: serde_json::Value) -> Setup {
    let changed: Values = serde_json::from_value(changed).unwrap();
    Setup::with_settings::<Balls>(Balls::INFO.mode(mode).unwrap(), seed, &changed).unwrap()
}

/// A game, and someone at its controls.
struct Player {
    game: Balls,
    input: Input,
}

impl Player {
    fn on(setup: &Setup) -> Self {
        Self { game: setup.start().unwrap(), input: Input { attended: true, ..Input::default() } }
    }

    fn of(mode: &str) -> Self {
        Self::on(&setup(mode, 1, json!({})))
    }

    fn with(scene: &str) -> Self {
        Self::on(&Setup { level: Some(Level::new("test.toml", scene)), ..setup("sandbox", 1, json!({})) })
    }

    fn wait(&mut self, ticks: u32) -> View {
        (0..ticks).for_each(|_| self.game.tick(std::slice::from_ref(&self.input)));
        self.game.view()
    }

    fn order(&mut self, command: Command) -> View {
        self.input.commands.press();
        self.input.command = command;
        self.wait(1)
    }
}

#[test]
fn undo_takes_back_each_addition_and_removal_in_turn() {
    let mut player = Player::of("sandbox");
    player.input.stopped = true;
    let at_first = player.wait(1).scene();
    player.order(Command::Remove(3));
    player.order(Command::Remove(3));
    assert_eq!(player.order(Command::Clear).count(), 0);
    assert_eq!(player.order(Command::Undo).count(), 9);
    assert_eq!(player.order(Command::Undo).scene(), at_first, "removing nothing was no edit");
    assert_eq!(player.order(Command::Undo).scene(), at_first);
}

fn ball(position: Vec2, radius: f32) -> Thing {
    Thing::new(Shape::Circle(radius), position, PALETTE[0])
}

fn is_inside(view: &View) -> bool {
    view.things().all(|(_, thing)| thing.range_in(view.size()).unwrap().contains(thing.position))
}

fn has_overlap(view: &View) -> bool {
    let things = view.scene().things;
    let mut room = Room::with_capacity(things.len());
    Room::largest_first(&things).into_iter().any(|index| {
        let Thing { shape, position, .. } = things[index];
        let overlaps = room.near(shape, position, -0.01).next().is_some();
        room.insert(shape, position);
        overlaps
    })
}

#[test]
fn it_opens_on_ten_moving_balls_in_five_colours() {
    for seed in 0..200 {
        let view = Player::on(&setup("sandbox", seed, json!({}))).wait(0);
        assert_eq!((view.width, view.height, view.balls.len()), (400.0, 300.0, 10));
        assert!(view.balls.iter().all(|ball| (10.0..=50.0).contains(&ball.radius) && ball.vx != 0.0));
        assert!(PALETTE.iter().all(|&color| view.balls.iter().any(|ball| ball.color == color)));
        assert!(is_inside(&view) && !has_overlap(&view));
    }
}

#[test]
fn every_mode_grows_to_fit_its_count() {
    for mode in Balls::INFO.modes {
        for count in [0, 1, 37, 100_000] {
            let view = Player::on(&setup(mode.id, 1, json!({ "count": count }))).wait(0);
            assert_eq!(view.balls.len(), count, "{}", mode.id);
            assert!(is_inside(&view) && !has_overlap(&view), "{} {count}", mode.id);
        }
    }
}

#[test]
fn nothing_is_ever_drawn_outside() {
    for collisions in [true, false] {
        let changed =
            json!({ "speed": 1000, "gravity": 2000, "count": 30, "min_radius": 1, "collisions": collisions });
        let mut player = Player::on(&setup("sandbox", 1, changed));
        assert!((0..600).all(|_| is_inside(&player.wait(1))));
    }
}

#[test]
fn a_bounce_reflects_the_overshoot() {
    for collisions in [true, false] {
        let scene =
            format!("collisions = {collisions}\nthings = [{{ x = 386, y = 50, radius = 10, vx = 600 }}]");
        let ball = Player::with(&scene).wait(1).balls[0];
        assert!((ball.x - 384.0).abs() < 0.01 && (ball.vx + 600.0).abs() < 0.01, "{ball:?}");
    }
}

#[test]
fn the_sandbox_and_the_gas_keep_their_energy_for_a_minute() {
    for mode in ["sandbox", "gas"] {
        let mut player = Player::of(mode);
        let ratio = player.wait(0).kinetic_energy / player.wait(3600).kinetic_energy;
        assert!((ratio - 1.0).abs() < 0.01, "{mode}: {ratio}");
    }
}

#[test]
fn the_cradle_swings_only_its_end_balls() {
    let mut player = Player::of("cradle");
    let start = player.wait(0);
    let views: Vec<_> = (0..1200).map(|_| player.wait(1)).collect();
    let highest = |ball: usize| views[900..].iter().map(|view| view.balls[ball].y).fold(0.0, f32::max);
    for end in [0, 4] {
        assert!((highest(end) - start.balls[0].y).abs() < 5.0, "{} from {}", highest(end), start.balls[0].y);
    }
    assert!(highest(2) - start.balls[2].y < 1.0);
}

#[test]
fn the_galton_board_empties_into_a_bell() {
    let view = Player::of("galton").wait(3000);
    let lowest_peg = view.pegs.iter().map(|peg| peg.y).fold(f32::MAX, f32::min);
    let mut fifths = [0; 5];
    for ball in view.balls.iter().filter(|ball| ball.y < lowest_peg) {
        fifths[(5.0 * ball.x / view.width) as usize] += 1;
    }
    assert!(fifths.iter().sum::<u32>() > 690, "{fifths:?}");
    assert!(fifths[..3].is_sorted() && fifths[2..].iter().rev().is_sorted() && fifths[0] < 70, "{fifths:?}");
}

#[test]
fn the_pile_comes_to_rest() {
    assert_eq!(Player::of("pile").wait(3000).kinetic_energy, 0.0);
}

#[test]
fn new_things_never_overlap_and_a_full_world_says_so() {
    let (mut player, mut rng) = (Player::of("sandbox"), Rng::new(1));
    player.input.stopped = true;
    for index in 0..150 {
        let position = v(rng.between(0.0, 400.0), rng.between(0.0, 300.0));
        let shape = if index % 3 == 0 { Shape::Box(v(25.0, 10.0)) } else { Shape::Circle(20.0) };
        let before = player.wait(0).count();
        let view = player.order(Command::Add(Thing::new(shape, position, 0)));
        assert!(is_inside(&view) && !has_overlap(&view));
        assert_eq!(view.count() == before, player.game.events().contains(&Event::NoRoom));
    }
    assert!(player.wait(0).count() > 20);
    player.order(Command::Add(ball(v(200.0, 150.0), 60.0)));
    assert_eq!(player.game.events(), [Event::NoRoom]);
}

#[test]
fn mass_goes_with_area() {
    let scene = "things = [{ x = 100, y = 150, radius = 10, vx = 100 }, { x = 150, y = 150, radius = 20 }]";
    let view = Player::with(scene).wait(30);
    assert!((view.balls[0].vx + 60.0).abs() < 0.01 && (view.balls[1].vx - 40.0).abs() < 0.01);
}

#[test]
fn a_stopped_world_moves_only_by_single_steps() {
    let mut player = Player::of("sandbox");
    player.input.stopped = true;
    let before = player.wait(1);
    assert_eq!(player.wait(10), before);
    player.order(Command::Step);
    assert_eq!(player.wait(10).steps, 1);
}

#[test]
fn the_limit_stops_the_clock_and_reset_keeps_it() {
    let mut player = Player::of("sandbox");
    let start = player.wait(0);
    player.order(Command::Limit(100));
    assert_eq!((player.wait(98).steps, player.wait(50).steps, player.game.ending()), (99, 100, None));
    let reset = player.order(Command::Reset);
    assert_eq!((reset.steps, reset.limit, reset.balls), (0, 100, start.balls));

    let mut unattended =
        Player { input: Input::default(), ..Player::on(&setup("gas", 1, json!({ "steps": 5 }))) };
    assert_eq!((unattended.wait(9).steps, unattended.game.ending()), (5, Some(Ending::Finished)));
}

#[test]
fn a_thing_is_dragged_thrown_restyled_and_removed() {
    let mut player = Player::with("things = [{ x = 50, y = 50, radius = 10 }]");
    player.input.grip = Some(Grip::new(1, v(900.0, 200.0)));
    assert!(player.wait(40).balls[0].position().distance(v(390.0, 200.0)) < 0.1);
    player.input.grip = None;
    assert_eq!(player.order(Command::Throw { id: 1, velocity: v(-60.0, 0.0) }).balls[0].vx, -60.0);
    let view =
        player.order(Command::Restyle { id: 1, shape: Shape::Circle(40.0), color: 0x123456, fixed: true });
    assert_eq!((view.pegs[0].radius, view.pegs[0].color, view.pegs[0].x), (40.0, 0x123456, 360.0));
    assert_eq!(player.order(Command::Remove(1)).count(), 0);
}

#[test]
fn a_dragged_box_crushes_nothing_out_of_the_world() {
    let mut player = Player::of("pile");
    player.order(Command::Add(Thing {
        fixed: true,
        ..Thing::new(Shape::Box(v(30.0, 30.0)), v(40.0, 300.0), 0)
    }));
    let id = player.wait(120).blocks[0].id;
    for corner in [v(0.0, 0.0), v(900.0, 0.0), v(0.0, 0.0)] {
        player.input.grip = Some(Grip::new(id, corner));
        let view = player.wait(60);
        assert!(is_inside(&view) && view.balls.len() == 1000);
        assert!(Scene::read(&Level::new("crushed.toml", view.scene().to_string())).is_ok());
    }
}

#[test]
fn without_walls_things_leave_and_the_walls_bring_them_back() {
    let mut player = Player::of("sandbox");
    player.order(Command::Legislate(Laws { walls: false, ..Laws::default() }));
    assert!(!is_inside(&player.wait(120)));
    player.input.stopped = true;
    let view = player.order(Command::Legislate(Laws::default()));
    assert!(view.count() == 10 && is_inside(&view) && !has_overlap(&view));
    player.input.stopped = false;
    player.order(Command::Legislate(Laws { walls: false, ..Laws::default() }));
    assert_eq!(player.wait(20_000).count(), 0);
    assert_eq!(player.order(Command::Reset).count(), 10);
}

#[test]
fn effects_can_be_added_and_removed() {
    let mut player = Player::with("things = [{ x = 200, y = 150, radius = 10 }]");
    let effects = vec![
        Effect { kind: EffectKind::Gravity, x: 0.0, y: -60.0 },
        Effect { kind: EffectKind::Wind, x: 50.0, y: 0.0 },
    ];
    player.order(Command::Legislate(Laws { effects, ..Laws::default() }));
    player.wait(30);
    let blown = player.order(Command::Legislate(Laws::default())).balls[0];
    assert!(blown.vx > 10.0 && blown.vy < -10.0);
    assert_eq!(player.wait(10).balls[0].vx, blown.vx);
}

#[test]
fn the_scene_is_kept_unless_the_settings_change() {
    let mut player = Player::of("sandbox");
    player.order(Command::Limit(7));
    player.order(Command::Remove(3));
    let again = |changed| {
        Player::on(&Setup { progress: player.game.progress(), ..setup("sandbox", 2, changed) }).wait(0)
    };
    assert_eq!((again(json!({})).count(), again(json!({})).limit), (9, 7));
    assert_eq!(again(json!({ "count": 4 })).count(), 4);
    assert_eq!(Player::of("pile").game.progress(), None);
}

#[test]
fn a_saved_scene_reads_back_the_same() {
    for mode in Balls::INFO.modes {
        let saved = Player::of(mode.id).wait(90).scene();
        let read = Player::with(&format!("\u{feff}{saved}").replace('\n', "\r\n")).wait(0).scene();
        assert_eq!((read.size, &read.laws, read.things.len()), (saved.size, &saved.laws, saved.things.len()));
        for (a, b) in read.things.iter().zip(&saved.things) {
            assert!(a.position.abs_diff_eq(b.position, 0.002) && a.velocity.abs_diff_eq(b.velocity, 0.002));
            assert!(a.shape.half_size().abs_diff_eq(b.shape.half_size(), 0.002));
            assert_eq!((a.color, a.fixed, a.pivot.is_some()), (b.color, b.fixed, b.pivot.is_some()));
        }
    }
}

#[test]
fn a_velocity_may_be_an_angle_and_a_speed() {
    let ball =
        Player::with("[[things]]\nx = 50\ny = 50\nradius = 5\nangle = 90\nspeed = 20").wait(0).balls[0];
    assert!(v(ball.vx, ball.vy).abs_diff_eq(v(0.0, 20.0), 1e-4));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let heap = format!("things = [\n{}]", "{ x = 50, y = 50, radius = 5 },\n".repeat(500));
    let faults = [
        ("", " a scene needs a list of `things`"),
        ("\nwidth = nan", "2: width is NaN"),
        ("version = 2\nportals = 1", "1: this scene is from a newer Carom"),
        ("things = [\n{ x = 1, y = 1 }]", "2: give a ball a `radius`"),
        ("things = [\n\n{ x = 500, y = 1, radius = 5 }]", "3: x is 500, but must be from 0 to 400"),
        ("things = [{ x = 9, y = 9, radius = 500 }]", "1: this ball is larger than the world"),
        ("things = [{ x = 9, y = 9, radius = 5, color = \"red\" }]", "1: \"red\" is not a color"),
        ("things = [{ x = 9, y = 9, radius = 5, vx = 1, speed = 2 }]", "1: give a velocity as"),
        ("effects = [{ kind = \"rain\" }]", "1: unknown variant `rain`"),
        (&heap, "449: too many things are in this one place"),
    ];
    for (text, fault) in faults {
        let error = Balls::check_level(&Level::new("bad.toml", text)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("bad.toml:{fault}")), "{error}");
    }
}

fn number() -> impl Strategy<Value = f32> {
    prop_oneof![12 => 0.0f32..300.0, 3 => 1.0f32..30.0, 1 => prop::num::f32::ANY]
}

fn command() -> impl Strategy<Value = Command> {
    let vector = || (number(), number()).prop_map(Vec2::from);
    let shape = || {
        prop_oneof![
            number().prop_map(Shape::Circle),
            vector().prop_map(Shape::Box),
            vector().prop_map(Shape::Segment)
        ]
    };
    let kind = prop::sample::select(&[EffectKind::Gravity, EffectKind::Wind, EffectKind::Gusts][..]);
    let effects = prop::collection::vec(
        (kind, number(), number()).prop_map(|(kind, x, y)| Effect { kind, x, y }),
        0..3,
    );
    prop_oneof![
        (shape(), vector(), vector(), any::<bool>(), prop::option::of(vector())).prop_map(
            |(shape, position, velocity, fixed, pivot)| Command::Add(Thing {
                shape,
                position,
                velocity,
                color: 0,
                fixed,
                pivot
            })
        ),
        (0..15u32, shape(), any::<bool>()).prop_map(|(id, shape, fixed)| Command::Restyle {
            id,
            shape,
            color: 0,
            fixed
        }),
        (0..15u32, vector()).prop_map(|(id, velocity)| Command::Throw { id, velocity }),
        (any::<(bool, bool)>(), 0.0f32..1.2, effects).prop_map(|((walls, collisions), bounce, effects)| {
            Command::Legislate(Laws { walls, collisions, bounce, friction: 0.5, effects })
        }),
        (0..15u32).prop_map(Command::Remove),
        Just(Command::Reset),
        Just(Command::Undo),
        Just(Command::Scatter(3)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_done_the_kept_scene_opens_again(
        orders in prop::collection::vec((command(), prop::option::of((0..15u32, number(), number())), any::<bool>()), 40),
    ) {
        let mut player = Player::of("sandbox");
        for (command, grip, stopped) in orders {
            (player.input.grip, player.input.stopped) = (grip.map(|(id, x, y)| Grip::new(id, v(x, y))), stopped);
            player.order(command);
            let view = player.wait(8);
            prop_assert!(!view.laws.walls || is_inside(&view));
            let again = Setup { progress: player.game.progress(), ..setup("sandbox", 1, json!({})) };
            prop_assert_eq!(again.start::<Balls>().err(), None);
        }
    }
}
