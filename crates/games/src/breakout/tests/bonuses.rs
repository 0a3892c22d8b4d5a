use super::*;

fn with(bonus: u8, rows: &[&str]) -> Breakout {
    let mut game = arena(rows);
    game.catch(bonus);
    game
}

fn running(game: &Breakout) -> Vec<(Bonus, Tick)> {
    game.view().effects.running().iter().map(|effect| (effect.bonus, effect.ticks_left)).collect()
}

/// Lets a ball fall on the line of `x` for a fifth of a second.
fn fall(game: &mut Breakout, x: f32) -> Ball {
    game.throw(Vec2::new(x, PADDLE_Y - 10.0), Vec2::new(0.2, 1.0), 10)
}

#[test]
fn points() {
    assert_eq!(b"012345".map(|symbol| with(symbol, &[]).score), [200, 500, 1000, 2000, 5000, 10_000]);
}

#[test]
fn each_effect_runs_for_its_time() {
    let times = [("f", 1), ("m*", 5), ("wpW", 10), ("gs><dc~}{", 20)];
    for (symbol, seconds) in times.iter().flat_map(|&(symbols, time)| symbols.bytes().map(move |s| (s, time)))
    {
        let mut game = with(symbol, &[]);
        game.wait(seconds * SECOND - 1);
        assert_eq!(running(&game), [(Bonus::from_symbol(symbol).unwrap(), 1)]);
        game.wait(1);
        assert_eq!(running(&game), []);
    }
}

#[test]
fn gold_rush_makes_bricks_with_no_bonus_drop_a_thousand() {
    let mut game = start(&level_text(&["d.d.d"], &["+"]));
    game.enter(Phase::Playing);
    game.catch(b'g');
    game.hit(cell(0, 0));
    game.hit(cell(2, 0));
    assert_eq!(
        game.drops.iter().map(|drop| drop.bonus).collect::<Vec<_>>(),
        [Bonus::Longer, Bonus::Points(1000)]
    );
}

#[test]
fn longer_and_shorter_paddle_within_limits() {
    assert_eq!(b"+-".map(|symbol| with(symbol, &[]).paddle.width), [106.0, 62.0]);
    let mut game = arena(&[]);
    for (symbol, limit) in [(b'+', 194.0), (b'-', 40.0)] {
        (0..12).for_each(|_| _ = game.catch(symbol));
        assert_eq!(game.paddle.width, limit);
    }
}

#[test]
fn extra_life_pays_points_once_lives_are_full() {
    let mut game = with(b'l', &[]);
    assert_eq!(game.lives, 6);
    (0..4).for_each(|_| _ = game.catch(b'l'));
    assert_eq!((game.lives, game.score), (9, 2000));
}

#[test]
fn sticky_paddle_holds_the_ball_until_the_launch() {
    assert!(fall(&mut arena(&[]), MIDDLE).held.is_none());
    let mut game = with(b's', &[]);
    game.balls[0] = fall(&mut game, MIDDLE - 20.0);
    let before = game.balls[0].position;
    game.act(SECOND, |input| input.position = Position::from_x(MIDDLE + 100.0));
    assert!(game.balls[0].position.abs_diff_eq(before + Vec2::new(100.0, 0.0), 0.01));
    game.act(5, |input| input.launch.press());
    assert!(game.balls[0].position.y < before.y && game.balls[0].heading.x < 0.0);
}

#[test]
fn energy_ball_passes_through_what_it_breaks() {
    let mut game = with(b'm', &["c", "z", "#"]);
    let ball = game.throw(cell(1, 4).centre() - Vec2::new(8.0, 0.0), Vec2::new(0.2, -1.0), 13);
    assert!(ball.heading.y < 0.0);
    assert_eq!(([1, 2, 3].map(|row| game.row(row, 1)).concat(), game.score), ("...".into(), 1900));
}

#[test]
fn extra_ball_flies_at_once() {
    let game = with(b'b', &[]);
    assert!(game.balls.len() == 2 && game.balls[1].held.is_none() && game.balls[1].heading.y < 0.0);
}

#[test]
fn floor_returns_a_missed_ball() {
    assert!(fall(&mut arena(&[]), 100.0).heading.y > 0.0);
    assert!(fall(&mut with(b'w', &[]), 100.0).heading.y < 0.0);
}

#[test]
fn frozen_paddle_stays_for_a_second() {
    let mut game = with(b'f', &[]);
    game.act(SECOND, |input| input.position = Position::from_x(100.0));
    assert_eq!(game.paddle.x, MIDDLE);
    game.act(1, |input| input.position = Position::from_x(100.0));
    assert_eq!(game.paddle.x, 100.0);
}

#[test]
fn gun_shoots_bricks_but_not_walls() {
    let shoot = |mut game: Breakout| {
        game.act(3 * SECOND, |input| {
            (input.position, input.trigger) = (Position::from_x(cell(2, 1).centre().x), true)
        });
        [1, 2, 3].map(|row| game.row(row, 2)).concat()
    };
    assert_eq!(shoot(arena(&[".d", ".#", ".c"])), ".d.#.c");
    assert_eq!(shoot(with(b'p', &[".d", ".#", ".c"])), ".d.#..");
}

#[test]
fn random_bonus_can_be_any_other() {
    let mut game = arena(&[]);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..500 {
        game.collect(Bonus::Random, Vec2::ZERO);
        seen.extend(game.events.drain(..).filter_map(|event| match event {
            Event::Caught { bonus, .. } => Some(bonus),
            _ => None,
        }));
    }
    assert!(seen.len() == Bonus::ALL.len() - 1 && !seen.contains(&Bonus::Random));
}

#[test]
fn fast_and_slow_ball_replace_each_other() {
    let mut game = arena(&[]);
    let from = Vec2::new(MIDDLE, 300.0);
    let speeds = b"0><".map(|symbol| {
        game.catch(symbol);
        game.throw(from, Vec2::NEG_ONE, 1).position.distance(from)
    });
    assert!(speeds[1] > 2.0 * speeds[0] && speeds[2] < 0.8 * speeds[0], "{speeds:?}");
    assert_eq!(running(&game).len(), 1);
}

#[test]
fn joker_collects_the_good_bonuses_and_removes_the_rest() {
    let mut game = arena(&[]);
    b"4+j-f?".iter().for_each(|&symbol| game.release(symbol, Vec2::splat(100.0)));
    game.catch(b'j');
    assert_eq!((game.score, game.paddle.width, game.drops.len(), running(&game)), (5000, 106.0, 0, vec![]));
}

#[test]
fn darkness_is_shown_and_changes_no_rule() {
    let mut game = with(b'd', &["d"]);
    game.hit(cell(1, 1));
    assert!(game.view().effects.has(Bonus::Darkness) && game.score == 100);
}

#[test]
fn chaos_makes_every_reflection_random() {
    let mut game = with(b'c', &["E"]);
    assert!((10..30).contains(&(0..40).filter(|_| game.hit(cell(1, 1)).x < 0.0).count()));
}

#[test]
fn ghost_paddle_vanishes_after_200_ms_at_rest() {
    let mut game = with(b'~', &[]);
    game.act(12, |input| input.position = Position::from_x(200.0));
    assert!(!game.view().paddle.vanished);
    game.wait(1);
    assert!(game.view().paddle.vanished && fall(&mut game, 200.0).heading.y > 0.0);
    game.act(1, |input| input.position = Position::from_x(201.0));
    assert!(fall(&mut game, 200.0).heading.y < 0.0);
}

#[test]
fn reset_ends_every_effect() {
    let mut game = with(b's', &[]);
    game.catch(b'd');
    game.catch(b'!');
    assert_eq!(running(&game), []);
}

#[test]
fn extra_time_adds_seven_seconds_to_every_effect() {
    let mut game = with(b'm', &[]);
    game.catch(b'd');
    game.catch(b'&');
    assert_eq!(running(&game), [(Bonus::Energy, 12 * SECOND - 2), (Bonus::Darkness, 27 * SECOND - 1)]);
}

#[test]
fn explosive_ball_destroys_the_neighbours_of_what_it_hits() {
    let mut game = with(b'*', &["d#cd", "dcdd"]);
    game.hit(cell(2, 2));
    game.wait(SECOND);
    assert_eq!([game.row(1, 4), game.row(2, 4)], [".#.d", "...d"]);
}

#[test]
fn magnets_attract_good_or_bad_bonuses() {
    let width_after = |magnet| {
        let mut game = with(magnet, &[]);
        b"+-".iter().for_each(|&symbol| game.release(symbol, Vec2::splat(100.0)));
        game.wait(4 * SECOND);
        game.paddle.width
    };
    assert_eq!(b"0}{".map(width_after), [84.0, 106.0, 62.0]);
}

#[test]
fn weak_ball_does_no_damage_in_two_hits_of_five() {
    let mut game = with(b'W', &[]);
    for _ in 0..500 {
        game.grid.set(cell(1, 1), Brick::from_symbol(b'd'));
        assert!(game.hit(cell(1, 1)).y > 0.0);
    }
    assert!((270..330).contains(&(game.score / 100)), "{}", game.score);
}
