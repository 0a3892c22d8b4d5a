use carom_physics::cast::Obstacle;

use super::*;

#[test]
fn where_the_ball_meets_the_paddle_sets_its_angle() {
    let across = [-45.0, -20.0, -2.0, 2.0, 20.0, 45.0].map(|offset| {
        let ball = arena(&[]).throw(Vec2::new(MIDDLE + offset, PADDLE_Y - 7.0), Vec2::Y, 3);
        assert!(ball.heading.y < 0.0);
        ball.heading.x
    });
    assert!(across.is_sorted() && across[0] < -0.8 && across[5] > 0.8, "{across:?}");
}

#[test]
fn a_paddle_moved_onto_the_ball_returns_it() {
    assert!(arena(&[]).throw(Vec2::new(MIDDLE, PADDLE_Y + 9.0), Vec2::ONE, 1).heading.y < 0.0);
}

#[test]
fn a_seam_gives_one_clean_reflection_at_top_speed() {
    let seam = cell(2, 1).bounds().max;
    for (row, step) in
        ["EEEE", "cccc", "dddd"].into_iter().flat_map(|row| (-60..=60).map(move |step| (row, step)))
    {
        let mut game = arena(&[row]);
        game.settings.ball_speed = 2.0;
        game.catch(b'>');
        let heading = Vec2::new(0.6, -0.8);
        let touch = seam + Vec2::new(step as f32 * 0.002, BALL_RADIUS);
        let ball = game.throw(touch - heading * 9.0, heading, 2);
        assert!(ball.heading.abs_diff_eq(Vec2::new(0.6, 0.8), 1e-3), "{row} {step}: {}", ball.heading);
    }
}

/// Twenty balls at top speed in a random field that is thick with seeds, under random bonuses.
fn assert_sound_flight(seed: u64) {
    let mut rng = Rng::new(seed);
    let rows: Vec<String> =
        (0..ROWS).map(|_| (0..COLUMNS).map(|_| *rng.pick(b"......!!!EE#@cz*v") as char).collect()).collect();
    let text = level_text(&rows.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
    let setup = Setup { seed, ..setup(&CAMPAIGN, Some(&text), json!({"balls": 20, "ball_speed": 2})) };
    let mut game: Breakout = setup.start().unwrap();
    game.act(1, |input| input.launch.press());
    for tick in 0..600 {
        let extra = if tick % 100 == 50 { *rng.pick(b"mc*W0") } else { b'0' };
        b">w"
            .iter()
            .chain([&extra])
            .for_each(|&symbol| game.effects.start(Bonus::from_symbol(symbol).unwrap()));
        let before = game.balls.clone();
        game.wait(1);
        if game.phase != Phase::Playing {
            return assert_eq!(game.grid.left(), 0, "seed {seed}: a ball went through the floor");
        }
        assert_eq!(game.balls.len(), 20, "seed {seed}: a ball went through the floor");
        let mut solids = Vec::<(Solid, Obstacle)>::new();
        for (ball, before) in game.balls.iter().zip(before) {
            game.grid.gather(ball.position, BALL_RADIUS, &mut solids);
            let depth = solids
                .iter()
                .map(|(_, solid)| -solid.gap(ball.position, BALL_RADIUS).distance)
                .fold(0.0, f32::max);
            let angle = libm::asinf(ball.heading.x.abs()).to_degrees();
            let is_sound = depth < 0.02 && (9.99..70.01).contains(&angle);
            let has_moved = ball.position != before.position || ball.heading != before.heading;
            assert!(is_sound && has_moved, "seed {seed}, tick {tick}: {ball:?} is {depth} deep");
        }
    }
}

#[test]
fn at_top_speed_no_ball_enters_a_brick_sticks_in_one_that_grows_or_flies_flat() {
    (0..12).for_each(assert_sound_flight);
}

#[test]
#[ignore = "soak"]
fn soak_breakout_flight() {
    (0..2000).for_each(assert_sound_flight);
}

/// A ball shut in a cell of indestructible bricks.
fn caged() -> Breakout {
    let mut game = arena(&["EEE", "E.E", "EEE"]);
    (game.balls[0].position, game.balls[0].held) = (cell(2, 2).centre(), None);
    game
}

#[test]
fn at_top_speed_a_ball_never_tunnels_out_of_a_cage() {
    let mut game = caged();
    game.settings.ball_speed = 2.0;
    for _ in 0..20_000 {
        [Bonus::Fast, Bonus::Chaos].into_iter().for_each(|bonus| game.effects.start(bonus));
        game.wait(1);
        assert!(game.balls[0].position.abs_diff_eq(cell(2, 2).centre(), 14.02));
    }
}

#[test]
fn a_ball_can_be_recalled_after_ten_seconds_without_effect() {
    let mut game = caged();
    game.wait(10 * SECOND - 2);
    game.act(1, |input| input.recall.press());
    assert!(game.balls[0].held.is_none() && !game.view().can_recall);
    game.wait(1);
    assert!(game.view().can_recall);
    game.act(1, |input| input.recall.press());
    assert!(game.view().balls[0].aim.is_some() && game.balls[0].position.y > 400.0);
}
