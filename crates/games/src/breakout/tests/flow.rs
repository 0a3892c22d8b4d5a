use super::*;

fn miss(game: &mut Breakout) {
    game.act(1, |input| input.launch.press());
    game.balls[0].position.y = BOTTOM + 50.0;
    game.wait(2 * SECOND);
}

#[test]
fn a_miss_costs_a_life_and_the_bonuses_and_the_last_one_the_game() {
    let mut game = arena(&[]);
    game.catch(b'+');
    game.catch(b's');
    miss(&mut game);
    assert_eq!((game.lives, game.phase, game.paddle.width), (4, Phase::Serving, 84.0));
    assert_eq!(game.effects, Effects::default());
    (0..4).for_each(|_| miss(&mut game));
    assert_eq!((game.lives, game.ending()), (0, Some(Ending::Lost)));
}

#[test]
fn the_speed_rises_to_a_limit() {
    let mut game = arena(&[]);
    let speeds = [0, 30, 200, 30].map(|seconds| {
        game.wait(seconds * SECOND);
        game.ball_speed()
    });
    assert!(speeds[0] < speeds[1] && speeds[1] < speeds[2] && speeds[2] == speeds[3], "{speeds:?}");
}

#[test]
fn a_level_of_walls_alone_clears_at_once() {
    let mut game = start(&(level_text(&["#@E"], &[]) + &level_text(&[], &[])));
    assert_eq!(game.wait(1), [Event::Cleared { skipped: false }]);
    game.wait(4 * SECOND);
    assert_eq!((game.view().level, game.ending()), (2, Some(Ending::WonBy(vec![0]))));
    assert_eq!(game.progress(), Some(json!({"level": 1, "reached": 2})));
}

#[test]
fn a_level_can_be_skipped_at_four_fifths_or_after_a_fruitless_minute() {
    let skips =
        |game: &mut Breakout| game.act(1, |input| input.skip.press()) == [Event::Cleared { skipped: true }];
    let mut game = arena(&["dddd"]);
    for column in 1..=4 {
        assert!(!skips(&mut game));
        game.hit(cell(column, 1));
    }
    assert!(skips(&mut game));

    let mut game = arena(&["dddd"]);
    game.wait(59 * SECOND);
    assert!(!skips(&mut game));
    game.wait(SECOND);
    assert!(skips(&mut game));
}

#[test]
fn a_campaign_goes_on_from_the_level_reached_and_a_race_does_not() {
    let set = level_text(&[], &[]) + &level_text(&["d"], &[]);
    let mut game = start(&set);
    game.wait(1);
    let level = |mode, settings, progress| {
        Setup { progress, ..setup(mode, Some(&set), settings) }
            .start::<Breakout>()
            .map(|game| game.view().level)
            .ok()
    };
    assert_eq!(level(&CAMPAIGN, json!({}), game.progress()), Some(2));
    assert_eq!(level(&CAMPAIGN, json!({"start_level": 1}), game.progress()), Some(1));
    assert_eq!(level(&CAMPAIGN, json!({}), Some(json!({"level": 70}))), Some(2));
    assert_eq!(level(&CAMPAIGN, json!({"start_level": 3}), None), None);
    assert_eq!(level(&RACE, json!({}), game.progress()), Some(1));
}

#[test]
fn a_race_lasts_three_minutes_whatever_is_missed_or_cleared() {
    for (bricks, misses) in [("d", 8), ("", 0)] {
        let mut game: Breakout = setup(&RACE, Some(&level_text(&[bricks], &[])), json!({})).start().unwrap();
        (0..misses).for_each(|_| miss(&mut game));
        game.wait(180 * SECOND - misses * (2 * SECOND + 1) - 1);
        assert_eq!(game.ending(), None);
        game.wait(1);
        assert_eq!((game.ending(), game.progress()), (Some(Ending::Finished), None));
    }
}

/// Plays to the end, and returns the game with its ticks, misses and skipped levels.
fn play_out(mode: &Mode, skill: Skill, seed: u64) -> (Breakout, [u32; 3]) {
    let setup = Setup { seed, ..setup(mode, None, json!({})) };
    let (mut game, mut bots) = (setup.start::<Breakout>().unwrap(), BotTeam::new(skill, &setup));
    let [mut ticks, mut misses, mut skips] = [0; 3];
    while game.ending().is_none() && ticks < 3600 * SECOND {
        bots.play(&mut game);
        ticks += 1;
        misses += u32::from(game.events.contains(&Event::Missed));
        skips += u32::from(game.events.contains(&Event::Cleared { skipped: true }));
    }
    (game, [ticks, misses, skips])
}

fn assert_hard_bot_clears_the_campaign(seed: u64) {
    let (game, [ticks, misses, skips]) = play_out(&CAMPAIGN, Skill::Hard, seed);
    println!("seed {seed}: level {} in {ticks} ticks, {misses} misses", game.level + 1);
    assert_eq!((game.ending(), skips), (Some(Ending::WonBy(vec![0])), 0));
}

#[test]
fn the_hard_bot_clears_the_campaign_and_skips_nothing() {
    assert_hard_bot_clears_the_campaign(1);
}

#[test]
#[ignore = "soak"]
fn soak_breakout_campaign() {
    (0..100).for_each(assert_hard_bot_clears_the_campaign);
}

#[test]
fn better_bots_race_better() {
    let scores =
        Skill::ALL.map(|skill| (0..3).map(|seed| play_out(&RACE, skill, seed).0.score).sum::<Score>());
    assert!(scores[0] > 0 && scores.is_sorted(), "{scores:?}");
}
