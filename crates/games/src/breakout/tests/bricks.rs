use super::*;

/// What a brick looks like after each of its hits, and the points for them all.
fn wear_down(symbol: char, hits: usize) -> (String, Score) {
    let mut game = arena(&[&symbol.to_string()]);
    let hit = |_| {
        assert!(game.hit(cell(1, 1)).y > 0.0, "{symbol} reflects");
        game.row(1, 1)
    };
    ((0..hits).map(hit).collect(), game.score)
}

#[test]
fn plain_and_grown_bricks_take_one_hit() {
    for symbol in "defghijkFGHIJK".chars() {
        assert_eq!(arena(&[&symbol.to_string()]).row(1, 1), symbol.to_string());
        assert_eq!(wear_down(symbol, 1), (".".into(), 100));
    }
}

#[test]
fn armoured_bricks_take_one_to_three_hits() {
    assert_eq!(wear_down('a', 1), (".".into(), 100));
    assert_eq!(wear_down('b', 2), ("a.".into(), 200));
    assert_eq!(wear_down('c', 3), ("ba.".into(), 300));
}

#[test]
fn a_hidden_brick_shows_after_the_first_of_its_four_hits() {
    assert_eq!(wear_down('v', 4), ("cba.".into(), 400));
}

#[test]
fn healing_bricks_take_one_to_three_hits() {
    assert_eq!(wear_down('x', 1), (".".into(), 200));
    assert_eq!(wear_down('y', 2), ("x.".into(), 400));
    assert_eq!(wear_down('z', 3), ("yx.".into(), 600));
}

#[test]
fn a_healing_brick_regains_a_hit_every_four_seconds_up_to_its_strength() {
    let mut game = arena(&["y.z.x"]);
    for column in [1, 3, 3] {
        game.hit(cell(column, 1));
    }
    for (ticks, expected) in
        [(4 * SECOND - 5, "x.x.x"), (5, "y.y.x"), (4 * SECOND, "y.z.x"), (9 * SECOND, "y.z.x")]
    {
        game.wait(ticks);
        assert_eq!(game.row(1, 5), expected);
    }
}

#[test]
fn an_explosive_brick_destroys_its_neighbours_in_a_chain_and_spares_walls() {
    let mut game = arena(&["c#@Edd", "v**zdd", "......"]);
    game.hit(cell(2, 2));
    game.wait(SECOND);
    assert_eq!([game.row(1, 6), game.row(2, 6)], [".#@Edd", "....dd"]);
    assert_eq!(game.score, 300 + 400 + 200 + 200 + 600);
}

#[test]
fn a_seed_grows_bricks_into_free_cells_but_not_onto_the_ball() {
    let mut game = arena(&["E..", ".!c", "..."]);
    game.hit(cell(2, 2));
    let rows = [1, 2, 3].map(|row| game.row(row, 3).replace(|c| ('F'..='K').contains(&c), "+"));
    assert_eq!((rows, game.score), (["E++", "+.c", "+.+"].map(String::from), 200));
    assert_eq!(game.view().bricks_left, 7);
}

#[test]
fn only_an_energy_ball_breaks_a_wall() {
    for symbol in ["#", "@"] {
        assert_eq!(wear_down(symbol.parse().unwrap(), 3), (symbol.repeat(3), 0));
        let mut game = arena(&[symbol]);
        game.catch(b'm');
        game.hit(cell(1, 1));
        assert_eq!((game.row(1, 1), game.score), (".".into(), 1000));
    }
}

#[test]
fn a_chaotic_wall_reflects_at_random_and_a_plain_one_does_not() {
    let mut game = arena(&["#.@"]);
    let mut goes_left = |column| (0..40).filter(|_| game.hit(cell(column, 1)).x < 0.0).count();
    assert_eq!(goes_left(1), 0);
    assert!((10..30).contains(&goes_left(3)));
}

#[test]
fn nothing_breaks_an_indestructible_brick() {
    let mut game = arena(&["E"]);
    for bonus in *b"*m" {
        game.catch(bonus);
        assert!(game.hit(cell(1, 1)).y > 0.0);
    }
    assert_eq!((game.row(1, 1), game.score), ("E".into(), 0));
}

#[test]
fn a_brick_drops_its_bonus_when_it_breaks() {
    let mut game = start(&level_text(&["b.d"], &["+-"]));
    game.enter(Phase::Playing);
    game.hit(cell(0, 0));
    assert!(game.drops.is_empty());
    game.hit(cell(0, 0));
    game.act(5 * SECOND, |input| input.position = Position::from_x(LEFT));
    assert!(game.paddle.width > tuning::PADDLE_WIDTH);
}
