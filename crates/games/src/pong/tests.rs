use carom_core::settings::Values;
use carom_core::{BotTeam, Skill, TICKS_PER_SECOND};
use glam::Vec2;
use serde_json::{Value, json};

use super::*;

fn setup(mode: &Mode, seed: u64, settings: Value) -> Setup {
    let settings: Values = serde_json::from_value(settings).unwrap();
    Setup::with_settings::<Pong>(mode, seed, &settings).unwrap()
}

fn start(mode: &Mode, settings: Value) -> Pong {
    setup(mode, 1, settings).start().unwrap()
}

fn at(y: f32) -> Input {
    Input { position: Position::from_y(y), ..Input::default() }
}

/// Sends the ball straight at `side`, from `distance` before its paddle's middle.
fn send(game: &mut Pong, side: Side, distance: f32, y: f32) {
    game.serve_in = 0;
    game.ball.position = Vec2::new(side.paddle_x() - side.outward() * distance, y);
    game.ball.velocity = court::velocity_towards(side, 0.0, court::pace(game.difficulty.crossing_seconds()));
}

/// Plays until an event is `wanted`, and returns the ticks that it took.
fn play_until(game: &mut Pong, mut input: impl FnMut(&Pong) -> Input, wanted: fn(&Event) -> bool) -> Tick {
    let found = (1..20_000).find(|_| {
        game.tick(&[input(game); 2]);
        game.events().iter().any(wanted)
    });
    found.expect("the event came")
}

fn is_point(event: &Event) -> bool {
    matches!(event, Event::Point { .. })
}

fn is_return(event: &Event) -> bool {
    matches!(event, Event::Returned { .. })
}

fn concede(game: &mut Pong, side: Side) {
    send(game, side, -2.0, CENTRE.y);
    play_until(game, |_| Input::default(), is_point);
}

/// Crossing seconds, height in u, and the left and right accuracy.
fn difficulty(game: &Pong) -> (f32, f32, f32, f32) {
    let View { crossing_seconds, paddles: [left, right], .. } = game.view();
    (crossing_seconds, (left.height * HEIGHT).round(), left.accuracy, right.accuracy)
}

#[test]
fn the_automatic_paddle_conceding_makes_it_harder_and_the_manual_one_easier() {
    let mut game = start(&ADAPTIVE, json!({}));
    assert_eq!(difficulty(&game), (3.0, 9.0, 0.2, 0.2));
    concede(&mut game, Side::Right);
    assert_eq!(difficulty(&game), (2.9, 8.0, 0.2, 0.3));
    concede(&mut game, Side::Left);
    concede(&mut game, Side::Left);
    assert_eq!(difficulty(&game), (3.1, 10.0, 0.2, 0.1));
    assert_eq!(game.scores(), [1, 2]);
    assert_eq!(game.stage().levels, [11, 12, 11, 10]);
}

#[test]
fn adaptation_stops_at_the_ends_of_its_ranges_and_the_match_never_does() {
    let mut game = start(&ADAPTIVE, json!({}));
    (0..300).for_each(|_| concede(&mut game, Side::Right));
    assert_eq!((difficulty(&game), game.view().level), ((1.0, 5.0, 0.2, 1.0), TOP_LEVEL));
    (0..300).for_each(|_| concede(&mut game, Side::Left));
    assert_eq!((difficulty(&game), game.view().level), ((4.0, 15.0, 0.2, 0.1), 1));
    assert_eq!(game.ending(), None);
    let history = game.stage();
    assert_eq!((history.points_per_sample, history.levels.len(), history.levels[75]), (4, 151, TOP_LEVEL));
}

#[test]
fn the_level_is_remembered_unless_that_is_switched_off() {
    let mut game = start(&ADAPTIVE, json!({}));
    concede(&mut game, Side::Right);
    let resume = |settings, progress| Setup { progress, ..setup(&ADAPTIVE, 2, settings) }.start::<Pong>();
    assert_eq!(difficulty(&resume(json!({}), game.progress()).unwrap()), difficulty(&game));
    assert_eq!(resume(json!({"remember_level": false}), game.progress()).unwrap().view().level, 11);
    let impossible = json!({"crossing_tenths": 0, "height": 9, "accuracy_tenths": [2, 2]});
    assert!(resume(json!({}), Some(impossible)).is_err());
}

#[test]
fn watching_two_automatic_paddles_leaves_the_remembered_level_alone() {
    let mut game = start(&ADAPTIVE, json!({"left_automatic": true}));
    let before = game.progress();
    concede(&mut game, Side::Left);
    assert_eq!((game.view().level, game.progress()), (12, before));
}

#[test]
fn versus_goes_to_eleven_and_does_not_adapt() {
    let mut game = start(&VERSUS, json!({}));
    let before = difficulty(&game);
    game.tick(&[Input { switched: [true; 2], ..at(10.0) }, at(40.0)]);
    assert_eq!(
        game.view().paddles.map(|paddle| (paddle.y, paddle.automatic)),
        [(10.0, false), (40.0, false)]
    );
    (0..10).for_each(|_| concede(&mut game, Side::Left));
    assert_eq!(game.ending(), None);
    concede(&mut game, Side::Left);
    assert_eq!((game.ending(), difficulty(&game)), (Some(Ending::WonBy(vec![1])), before));
}

#[test]
fn one_input_moves_every_manual_paddle() {
    let mut game = start(&ADAPTIVE, json!({}));
    game.tick(&[at(10.0)]);
    assert_eq!(game.view().paddles.map(|paddle| paddle.y), [10.0, CENTRE.y]);
    let switched = Input { switched: [false, true], ..at(-100.0) };
    game.tick(&[switched]);
    game.tick(&[switched]);
    assert_eq!(game.view().paddles.map(|paddle| paddle.y), [4.5, 4.5]);
}

#[test]
fn the_ball_crosses_in_the_stated_time_at_any_angle() {
    for (seconds, offset) in [(1, 0.0), (3, 4.0), (4, -2.0)] {
        let mut game = start(&ADAPTIVE, json!({"crossing_seconds": seconds, "right_automatic": false}));
        let follow = |game: &Pong| at(court::arrival(&game.ball) + offset);
        play_until(&mut game, follow, is_return);
        assert!(play_until(&mut game, follow, is_return).abs_diff(seconds * TICKS_PER_SECOND) <= 1);
    }
}

#[test]
fn where_the_ball_meets_the_paddle_sets_its_angle() {
    let slopes = [-4.0, -2.0, 0.0, 2.0, 4.0].map(|offset| {
        let mut game = start(&ADAPTIVE, json!({}));
        send(&mut game, Side::Left, 5.0, CENTRE.y + offset);
        play_until(&mut game, |_| at(CENTRE.y), is_return);
        game.ball.velocity.y / game.ball.velocity.x
    });
    assert!(
        slopes.is_sorted() && slopes[2] == 0.0 && slopes[4] > 0.8 && slopes[0] == -slopes[4],
        "{slopes:?}"
    );
}

#[test]
fn a_ball_that_clears_the_corner_is_not_returned() {
    let mut game = start(&ADAPTIVE, json!({}));
    send(&mut game, Side::Left, 5.0, CENTRE.y + 5.01);
    play_until(&mut game, |_| at(CENTRE.y), |event| is_point(event) || is_return(event));
    assert_eq!(game.scores(), [0, 1]);
}

#[test]
fn an_automatic_paddle_covers_a_random_share_and_only_while_the_ball_approaches() {
    let mut game = start(&ADAPTIVE, json!({"accuracy": 0.5}));
    send(&mut game, Side::Left, 30.0, 10.0);
    game.tick(&[Input::default()]);
    assert_eq!(game.paddles[1].y, CENTRE.y);

    let mut share = || {
        send(&mut game, Side::Right, 30.0, 10.0);
        (game.paddles[1].y, game.aim_error) = (30.0, 0.0);
        game.tick(&[Input::default()]);
        (30.0 - game.paddles[1].y) / 20.0
    };
    let mut shares: Vec<f32> = (0..300).map(|_| share()).collect();
    shares.sort_by(f32::total_cmp);
    assert!((0.05..0.07).contains(&shares[0]) && (0.48..0.5).contains(&shares[299]), "{shares:?}");
}

#[test]
fn even_two_perfect_players_end_a_rally() {
    let mut game = start(&VERSUS, json!({}));
    play_until(&mut game, |game| at(court::arrival(&game.ball)), is_point);
    assert_eq!(game.view().longest_rally, 40);
}

/// The player flicks the paddle under the ball at the last moment, and their inputs then stall.
/// Returns the game on their screen and the game that got the late inputs.
fn flick_with_inputs_late_by(stall: Tick) -> (Pong, Pong) {
    let mut screen = start(&VERSUS, json!({"crossing_seconds": 1}));
    send(&mut screen, Side::Left, 1.5, 10.0);
    let mut late = screen.clone();
    let mut returns = 0;
    for tick in 0..30 {
        let input = Input { seen: screen.view().paddles[0].last_return, ..at(12.0) };
        screen.tick(&[input, Input::default()]);
        late.tick(&[if tick < stall { at(40.0) } else { input }, Input::default()]);
        returns += late.events().iter().filter(|event| is_return(event)).count();
    }
    assert!(returns <= 1);
    (screen, late)
}

#[test]
fn a_return_on_the_players_screen_counts_though_its_input_comes_late() {
    for stall in 1..=rally::GRACE {
        let (screen, late) = flick_with_inputs_late_by(stall);
        assert_eq!((screen.rally, late.hash()), (1, screen.hash()), "{stall} ticks late");
    }
    assert_eq!(flick_with_inputs_late_by(rally::GRACE + 1).1.scores(), [0, 1]);
}

#[test]
fn a_claimed_return_that_would_have_missed_does_not_count() {
    let mut game = start(&VERSUS, json!({}));
    send(&mut game, Side::Left, 3.0, 10.0);
    let seen = Some(Return { flight: game.flight, position: Position::from_y(30.0) });
    play_until(&mut game, |_| Input { seen, ..at(40.0) }, is_point);
    assert_eq!(game.scores(), [0, 1]);
}

/// Aims the fastest ball at the shortest paddle, from any angle, distance and side.
fn assert_never_passes_through(approaches: u32) {
    let fresh = start(&VERSUS, json!({"crossing_seconds": 1, "paddle_height": 5}));
    let mut rng = Rng::new(6);
    for approach in 0..approaches {
        let (mut game, side) = (fresh.clone(), *rng.pick(&Side::BOTH));
        send(&mut game, side, rng.between(1.0, 6.0), rng.between(BALL_RADIUS, HEIGHT - BALL_RADIUS));
        game.ball.velocity.y = game.ball.velocity.x * rng.between(-1.2, 1.2);
        let input = at(court::arrival(&game.ball) + rng.between(-2.48, 2.48));
        play_until(&mut game, |_| input, |event| is_return(event) || is_point(event));
        assert_eq!(game.rally, 1, "approach {approach}");
        assert!((0.49..=HEIGHT - 0.49).contains(&game.ball.position.y), "approach {approach}");
    }
}

#[test]
fn the_fastest_ball_never_passes_through_a_paddle() {
    assert_never_passes_through(20_000);
}

#[test]
#[ignore = "soak"]
fn soak_pong_a_million_approaches() {
    assert_never_passes_through(1_000_000);
}

/// A bot's share of `points` and its mean level over them, after 60 points to settle.
fn settle(skill: Skill, seed: u64, points: usize) -> (f32, f32) {
    let setup = setup(&ADAPTIVE, seed, json!({}));
    let (mut game, mut bots) = (setup.start::<Pong>().unwrap(), BotTeam::new(skill, &setup));
    let outcomes = (0..50_000_000).filter_map(|_| {
        bots.play(&mut game);
        let Event::Point { scorer, .. } = game.events().last()? else { return None };
        Some(Vec2::new(f32::from(*scorer == Side::Left), game.difficulty.level().into()))
    });
    (outcomes.skip(60).take(points).sum::<Vec2>() / points as f32).into()
}

fn assert_each_skill_finds_its_level(seed: u64, points: usize) {
    let settled = Skill::ALL.map(|skill| settle(skill, seed, points));
    println!("seed {seed}: (share of points, mean level) of easy, normal, hard: {settled:.2?}");
    assert!(settled.iter().all(|(share, _)| (0.4..=0.6).contains(share)));
    assert!(settled.windows(2).all(|pair| pair[0].1 + 2.0 < pair[1].1));
}

#[test]
fn each_skill_settles_at_half_the_points_on_a_level_of_its_own() {
    assert_each_skill_finds_its_level(1, 200);
}

#[test]
#[ignore = "soak"]
fn soak_pong_adaptation() {
    (0..20).for_each(|seed| assert_each_skill_finds_its_level(seed, 500));
}
