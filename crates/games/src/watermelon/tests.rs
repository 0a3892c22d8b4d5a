use std::assert_matches;

use carom_core::replay::Recorder;
use carom_core::{Bot, BotTeam, Skill};
use carom_physics::Vec2;

use super::*;

fn start(mode: &Mode, seed: u64) -> Watermelon {
    Setup::new::<Watermelon>(mode, seed).start().unwrap()
}

/// A classic game with `fruits` placed at rest.
fn jar_of(fruits: &[(Kind, f32, f32)]) -> Watermelon {
    let mut game = start(&CLASSIC, 1);
    for &(kind, x, y) in fruits {
        game.jar.add(kind, Vec2::new(x, y), Vec2::ZERO);
    }
    game
}

fn on_floor(kind: Kind, x: f32) -> (Kind, f32, f32) {
    (kind, x, HEIGHT - kind.radius())
}

/// Plays on with nothing touched, and returns the events.
fn wait(game: &mut Watermelon, ticks: Tick) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        game.tick(&[game.input]);
        events.extend(game.events());
    }
    events
}

fn drop_at(game: &mut Watermelon, x: f32) {
    let mut input = game.input;
    input.aim_at(x);
    input.drops.press();
    game.tick(&[input]);
}

fn kinds(game: &Watermelon) -> Vec<Kind> {
    game.view().fruits.iter().map(|fruit| fruit.kind).collect()
}

/// Three big fruits in one column, the last of which reaches over the line.
fn tower() -> Watermelon {
    let column = [(Kind::Watermelon, 545.0), (Kind::Melon, 305.0), (Kind::Watermelon, 65.0)];
    jar_of(&column.map(|(kind, y)| (kind, WIDTH / 2.0, y)))
}

#[test]
fn two_of_a_kind_become_the_next_at_their_midpoint() {
    let diameters = [30, 40, 60, 70, 90, 110, 130, 160, 180, 220, 260];
    let points = [33, 43, 61, 69, 89, 114, 129, 161, 177, 220, 260];
    for (index, kind) in Kind::ALL.into_iter().enumerate() {
        assert_eq!(2.0 * kind.radius(), diameters[index] as f32);
        let mut game =
            jar_of(&[on_floor(kind, 270.0 - kind.radius()), on_floor(kind, 270.0 + kind.radius())]);
        wait(&mut game, 1);
        assert_eq!(game.scores(), [points[index]]);
        assert_eq!(kinds(&game), Vec::from_iter(Kind::ALL.get(index + 1).copied()));
        for fruit in game.view().fruits {
            assert!(Vec2::new(fruit.x, fruit.y).distance(Vec2::new(270.0, HEIGHT - kind.radius())) < 0.5);
        }
    }
}

#[test]
fn of_three_that_touch_only_the_two_oldest_merge() {
    let mut game = jar_of(&[130.0, 100.0, 160.0].map(|x| on_floor(Kind::Cherry, x)));
    wait(&mut game, 1);
    let left: Vec<_> = game.view().fruits.iter().map(|fruit| (fruit.id, fruit.kind)).collect();
    assert_eq!(left, [(2, Kind::Cherry), (3, Kind::Strawberry)]);
    assert_eq!(game.scores(), [33]);
}

#[test]
fn a_fruit_born_against_its_equal_merges_and_carries_on_the_chain() {
    let mut game = jar_of(&[
        on_floor(Kind::Grape, 200.0),
        on_floor(Kind::Grape, 260.0),
        (Kind::Tangerine, 230.0, 587.0),
    ]);
    let chain = |event: Event| if let Event::Merged { chain, .. } = event { Some(chain) } else { None };
    assert_eq!(wait(&mut game, 30).into_iter().filter_map(chain).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(kinds(&game), [Kind::Orange]);
}

#[test]
fn a_merge_does_not_fling_the_cherry_in_its_groove() {
    let mut game =
        jar_of(&[on_floor(Kind::Melon, 160.0), on_floor(Kind::Melon, 380.0), (Kind::Cherry, 270.0, 505.0)]);
    wait(&mut game, 1);
    assert!(game.view().fruits[1].radius < Kind::Watermelon.radius(), "it grows in");
    let watermelon_top = HEIGHT - 260.0;
    for _ in 0..180 {
        wait(&mut game, 1);
        assert!(game.view().fruits[0].y > watermelon_top - 120.0);
    }
}

#[test]
fn fruit_in_flight_over_the_line_ends_nothing() {
    let mut game = start(&CLASSIC, 3);
    for x in [60.0, 480.0, 200.0, 340.0, 60.0, 480.0] {
        drop_at(&mut game, x);
        for _ in 0..RELOAD_TICKS {
            wait(&mut game, 1);
            assert_eq!(game.view().overflow_ticks, 0);
        }
    }
    assert!(game.view().fruits.iter().any(|fruit| fruit.id >= 5), "all six were dropped");
}

#[test]
fn a_landed_fruit_over_the_line_warns_for_a_second_and_then_ends_the_game() {
    let mut game = tower();
    wait(&mut game, 59);
    assert_eq!((game.view().overflow_ticks, game.ending()), (59, None));
    assert_eq!(wait(&mut game, 1), [Event::Overflowed]);
    assert_eq!(game.ending(), Some(Ending::Lost));
}

#[test]
fn the_held_fruit_has_no_body() {
    let mut game = start(&CLASSIC, 1);
    game.jar.add(game.held, Vec2::new(WIDTH / 2.0, DROP_Y), Vec2::ZERO);
    wait(&mut game, 90);
    assert_eq!((game.view().fruits.len(), game.view().fruits[0].x), (1, WIDTH / 2.0));
    assert_eq!(game.scores(), [0]);
}

#[test]
fn a_merge_on_the_last_tick_scores_and_then_nothing_moves() {
    let mut game = tower();
    wait(&mut game, 59);
    for x in [20.0, 50.0] {
        game.jar.add(Kind::Cherry, Vec2::new(x, 400.0), Vec2::ZERO);
    }
    assert_matches!(wait(&mut game, 1)[..], [Event::Merged { .. }, Event::Overflowed]);
    let last = game.view();
    drop_at(&mut game, 100.0);
    assert_eq!((wait(&mut game, 60), game.view()), (vec![], last));
    assert_eq!(game.scores(), [33]);
}

#[test]
fn the_five_smallest_are_dealt_evenly_and_as_shown() {
    let mut counts = [0; 11];
    for seed in 0..2000 {
        let mut game = start(&CLASSIC, seed);
        let before = game.view();
        drop_at(&mut game, 100.0);
        assert_eq!((kinds(&game), game.view().held.kind), (vec![before.held.kind], before.next));
        counts[game.view().next as usize] += 1;
    }
    assert!(counts[..5].iter().all(|count| (340..460).contains(count)), "{counts:?}");
    assert_eq!(counts[5..], [0; 6]);
}

#[test]
fn the_guide_shows_where_the_fruit_first_touches() {
    let mut game = jar_of(&[on_floor(Kind::Peach, WIDTH / 2.0)]);
    wait(&mut game, 60);
    let held = game.view().held;
    assert!((held.landing_y - (HEIGHT - 160.0 - held.kind.radius())).abs() < 1.0);
}

#[test]
fn a_press_just_before_the_fruit_is_ready_is_kept_and_an_earlier_one_is_not() {
    for (pause, drops) in [(2, 0), (RELOAD_TICKS - 5, 1)] {
        let mut game = start(&CLASSIC, 1);
        drop_at(&mut game, 100.0);
        wait(&mut game, pause);
        drop_at(&mut game, 400.0);
        assert_eq!(
            wait(&mut game, 60).iter().filter(|event| matches!(event, Event::Dropped { .. })).count(),
            drops
        );
    }
}

#[test]
fn timed_lasts_three_minutes() {
    let mut game = start(&TIMED, 1);
    wait(&mut game, 180 * 60 - 1);
    assert_eq!((game.view().ticks_left, game.ending()), (Some(1), None));
    wait(&mut game, 1);
    assert_eq!(game.ending(), Some(Ending::Finished));
}

#[test]
fn survival_drops_after_five_seconds_at_first_and_one_by_the_fourth_minute() {
    for (now, patience) in [(0, 300), (90 * 60, 180), (180 * 60, 60), (600 * 60, 60)] {
        let mut game = start(&SURVIVAL, 1);
        (game.ticks, game.ready_at) = (now, now);
        assert_eq!(wait(&mut game, patience - 1), []);
        assert_eq!(wait(&mut game, 1), [Event::Dropped { id: 0 }]);
    }
}

#[test]
fn the_hard_bot_cannot_see_what_will_be_dealt() {
    let first_drop = |dealer_seed| {
        let mut game = jar_of(&[on_floor(Kind::Orange, 100.0), on_floor(Kind::Grape, 400.0)]);
        game.dealer = Rng::new(dealer_seed);
        let mut bot = Skill::Hard.bot::<Watermelon>(0, 1);
        while game.ready_at == 0 {
            game.tick(&[bot.input(&game)]);
        }
        (game.ticks, game.input)
    };
    assert_eq!(first_drop(1), first_drop(2));
}

fn hard_makes_a_watermelon(seed: u64) -> bool {
    let setup = Setup::new::<Watermelon>(&CLASSIC, seed);
    let (mut game, mut team) = (setup.start::<Watermelon>().unwrap(), BotTeam::new(Skill::Hard, &setup));
    while game.ending().is_none() {
        team.play(&mut game);
        if game.events().iter().any(|event| matches!(event, Event::Merged { kind: Kind::Melon, .. })) {
            return true;
        }
    }
    false
}

#[test]
fn the_hard_bot_makes_a_watermelon_in_eight_games_of_ten() {
    assert_eq!((0..10).filter(|&seed| hard_makes_a_watermelon(seed)).take(8).count(), 8);
}

#[test]
#[ignore = "soak"]
fn soak_the_hard_bot_makes_a_watermelon_in_eight_games_of_ten() {
    let made = (1000..1050).filter(|&seed| hard_makes_a_watermelon(seed)).count();
    println!("watermelon: hard made one in {made} of 50 games");
    assert!(made >= 40);
}

#[test]
fn ten_minutes_make_a_replay_under_a_megabyte() {
    // A game that ends early is followed by another, so that all ten minutes are play.
    let (mut ticks, mut bytes) = (0, 0);
    for seed in 0.. {
        let setup = Setup::new::<Watermelon>(&CLASSIC, seed);
        let (mut game, mut team) =
            (setup.start::<Watermelon>().unwrap(), BotTeam::new(Skill::Normal, &setup));
        let mut recorder = Recorder::new(&setup, Vec::new(), &game);
        while game.ending().is_none() {
            recorder.record(team.play(&mut game), &game);
        }
        (ticks, bytes) = (ticks + game.ticks, bytes + recorder.file(&recorder.summary(&game)).len());
        if ticks >= 36_000 {
            break;
        }
    }
    assert!(bytes < 1_000_000, "{bytes} bytes for {ticks} ticks");
}

/// The deepest overlap of two full-grown fruits, as a share of the smaller radius.
fn worst_overlap(fruits: &[FruitView]) -> f32 {
    let grown: Vec<_> = fruits.iter().filter(|fruit| fruit.radius == fruit.kind.radius()).collect();
    let overlap = |a: &FruitView, b: &FruitView| {
        (a.radius + b.radius - Vec2::new(a.x - b.x, a.y - b.y).length()) / a.radius.min(b.radius)
    };
    let pairs = grown.iter().enumerate().flat_map(|(index, a)| grown[..index].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| overlap(a, b)).fold(0.0, f32::max)
}

/// Plays whole games of up to ten minutes, and checks that the fruit behaves throughout.
fn bot_games_stay_sound(games: u64, skill_of: impl Fn(u64) -> Skill) {
    let mut frames_by_overlap_percent = [0_u64; 101];
    let mut highest = HEIGHT;
    for seed in 0..games {
        let setup = Setup::new::<Watermelon>(&Watermelon::INFO.modes[seed as usize % 3], seed);
        let (mut game, mut team) =
            (setup.start::<Watermelon>().unwrap(), BotTeam::new(skill_of(seed), &setup));
        while game.ending().is_none() && game.ticks < 36_000 {
            team.play(&mut game);
            let fruits = game.view().fruits;
            for fruit in &fruits {
                assert!(
                    (0.0..WIDTH).contains(&fruit.x) && fruit.y < HEIGHT,
                    "seed {seed}: {fruit:?} escaped"
                );
                highest = highest.min(fruit.y);
            }
            if game.ticks.is_multiple_of(7) {
                frames_by_overlap_percent[(100.0 * worst_overlap(&fruits)).min(100.0) as usize] += 1;
            }
        }
    }
    let frames: u64 = frames_by_overlap_percent.iter().sum();
    let percentile = |share: u64| {
        let within = |&percent: &usize| {
            100 * frames_by_overlap_percent[..percent].iter().sum::<u64>() >= share * frames
        };
        (1..=101).find(within).unwrap()
    };
    let (median, worst) = (percentile(50), percentile(99));
    println!(
        "watermelon: {games} games; worst overlap under {median}% typically, {worst}% in 99 frames of 100; highest centre {highest:.0} px"
    );
    assert!(median <= 10 && worst <= 35 && highest > -200.0);
}

#[test]
fn fruit_stays_in_the_jar_and_hardly_overlaps() {
    bot_games_stay_sound(6, |seed| Skill::ALL[seed as usize % 2]);
}

#[test]
#[ignore = "soak"]
fn soak_fruit_stays_in_the_jar_and_hardly_overlaps() {
    bot_games_stay_sound(
        1000,
        |seed| if seed % 100 == 99 { Skill::Hard } else { Skill::ALL[seed as usize % 2] },
    );
}

#[test]
fn a_jar_left_alone_comes_to_a_complete_stop() {
    for seed in 0..8 {
        let setup = Setup::new::<Watermelon>(&CLASSIC, seed);
        let (mut game, mut team) = (setup.start::<Watermelon>().unwrap(), BotTeam::new(Skill::Easy, &setup));
        for _ in 0..9000 {
            team.play(&mut game);
        }
        wait(&mut game, 15 * 60);
        let settled = game.view().fruits;
        wait(&mut game, 120);
        assert_eq!(game.view().fruits, settled, "seed {seed}");
    }
}
