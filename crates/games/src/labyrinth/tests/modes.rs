use super::super::tuning::TRUCE;
use super::*;

const LANE: &str = "+------------+\n|C  C       T|";

fn first_fires(game: &mut Labyrinth, ticks: Tick) {
    for _ in 0..ticks {
        game.tick(&[Input { firing: true, ..Input::default() }, Input::default()]);
    }
}

#[test]
fn allies_cannot_hurt_each_other_and_win_together() {
    let mut game = setup_in(LANE, &COOP, 1, &[]).start().unwrap();
    first_fires(&mut game, seconds(10.0));
    assert_eq!(game.view().hunters[1].health, 100.0);
    play(&mut game, Input { forward: 127, ..Input::default() }, seconds(6.0));
    assert_eq!(game.ending(), Some(Ending::WonBy(vec![0, 1])));
}

#[test]
fn rivals_hurt_each_other_after_the_truce_and_only_the_finder_wins() {
    let mut game = setup_in(LANE, &VERSUS, 1, &[("respawn", 0.0)]).start().unwrap();
    first_fires(&mut game, TRUCE - 1);
    assert_eq!(game.view().hunters[1].health, 100.0);
    first_fires(&mut game, seconds(20.0));
    assert_eq!(game.view().hunters[1].health, 0.0);
    play(&mut game, Input { forward: 127, ..Input::default() }, seconds(6.0));
    assert_eq!(game.ending(), Some(Ending::WonBy(vec![0])));
}

#[test]
fn a_fallen_hunter_returns_while_another_stands() {
    let mut game: Labyrinth = setup_in(LANE, &COOP, 1, &[("respawn", 3.0)]).start().unwrap();
    game.round.hunters[1].health.hurt(100.0);
    wait(&mut game, seconds(1.5));
    assert_eq!(game.view().hunters[1].returns_in, Some(2));
    wait(&mut game, seconds(1.5));
    assert_eq!(game.view().hunters[1].health, 100.0);
    game.round.hunters.iter_mut().for_each(|hunter| hunter.health.hurt(100.0));
    wait(&mut game, seconds(10.0));
    assert_eq!(game.ending(), Some(Ending::Lost));
}

#[test]
fn hunters_without_a_start_take_the_nearest_free_cells() {
    let columns = |maze| {
        let game: Labyrinth = Setup { seats: 4, ..setup_in(maze, &COOP, 1, &[]) }.start().unwrap();
        game.view().hunters.iter().map(|hunter| hunter.x as i32).collect::<Vec<_>>()
    };
    assert_eq!(columns("+---------+\n|CG    C T|"), [1, 7, 3, 4]);
    assert_eq!(columns("+--+\n|CT|"), [1; 4]);
}

#[test]
fn the_campaign_moves_on_keeps_the_score_and_resumes_where_it_got_to() {
    let setup = setup(&CAMPAIGN_MODE, 1, &[]);
    let mut game: Labyrinth = setup.start().unwrap();
    let mut bots = BotTeam::new(Skill::Hard, &setup);
    while game.stage.chapter == Some([1, 7]) && game.ending().is_none() {
        bots.play(&mut game);
    }
    assert_eq!((game.stage.chapter, game.ending()), (Some([2, 7]), None));
    assert!(game.scores()[0] > 1000);
    let resumed: Labyrinth = Setup { progress: game.progress(), ..setup }.start().unwrap();
    assert_eq!(resumed.stage, game.stage);
}

#[test]
fn winning_the_last_maze_ends_the_campaign_and_starts_it_afresh() {
    let game = play_out(&setup(&CAMPAIGN_MODE, 1, &[("maze", 7.0), ("hunter_health", 1000.0)]), Skill::Hard);
    assert!(is_won(&game));
    assert_eq!(game.progress(), Some(serde_json::json!({"chapter": 0, "reached": 6})));
}

#[test]
fn thresholds_in_the_wrong_order_are_refused() {
    let error = setup(&RANDOM, 1, &[("low_threshold", 70.0)]).start::<Labyrinth>().unwrap_err();
    assert_eq!(error.to_string(), "low_threshold (70) is above high_threshold (55)");
}
