use std::assert_matches;

use carom_core::{Ending, Presses};
use proptest::prelude::*;

use super::super::campaign;
use super::super::tuning::{DUEL_FUSE, IDLE_TURNS};
use super::*;

fn counters(table: &Table) -> (u32, u32, u32, i64) {
    let view = table.game.view();
    (view.level, view.shots, view.hits, table.game.scores()[0])
}

fn stars(setup: &Setup) -> Vec<u8> {
    Table::new(setup).game.stage().cards.iter().map(|card| card.stars).take(3).collect()
}

#[test]
fn a_miss_is_counted_and_a_hit_brings_the_next_scene() {
    let mut table = Table::new(&setup("campaign", 1, &[]));
    table.shoot(SHORT);
    assert_eq!(counters(&table), (1, 1, 0, 0));
    assert_eq!(table.game.view().trails.len(), 1);
    table.solve();
    assert_eq!(counters(&table), (2, 2, 1, 900));
    assert!(table.game.view().trails.is_empty());
}

#[test]
fn hitting_your_own_cannon_ends_the_game_and_reset_cannot_undo_it() {
    let mut table = Table::new(&on_scene("campaign", PLAIN));
    table.press_fire(STRAIGHT_UP);
    table.wait(80);
    assert_matches!(table.game.phase, Phase::Aftermath { outcome: Outcome::OwnCannon, .. });
    table.order(Order::Reset);
    table.wait(200);
    assert_eq!(table.game.ending(), Some(Ending::Lost));
}

#[test]
fn fire_does_nothing_while_a_shell_flies_nor_afterwards() {
    let mut table = Table::new(&on_scene("campaign", PLAIN));
    table.press_fire(SHORT);
    table.press_fire(AT_TARGET);
    table.wait(600);
    assert_eq!(counters(&table), (1, 1, 0, 0));
}

#[test]
fn reset_zeroes_the_counters_and_keeps_the_scene_and_the_stars() {
    let mut table = Table::new(&setup("campaign", 1, &[]));
    table.solve();
    table.press_fire(SHORT);
    table.order(Order::Reset);
    assert_eq!(counters(&table), (2, 0, 0, 0));
    assert_eq!((table.game.view().shell, table.game.stage().cards[0].stars), (None, 3));
}

#[test]
fn stars_go_by_shots_and_only_the_best_are_saved() {
    let mut setup = setup("campaign", 1, &[]);
    for (misses, expected) in [(4, 1), (2, 2), (1, 3), (4, 3)] {
        campaign::start_at(&mut setup, 0);
        let mut table = Table::new(&setup);
        for _ in 0..misses {
            table.shoot(SHORT);
        }
        table.solve();
        setup.progress = table.game.progress();
        assert_eq!(stars(&setup), [expected, 0, 0]);
        assert_eq!(Table::new(&setup).game.view().level, 2);
    }
}

#[test]
fn only_open_scenes_can_be_picked_and_none_pays_twice() {
    let mut table = Table::new(&setup("campaign", 1, &[]));
    table.order(Order::Scene(9));
    table.solve();
    table.order(Order::Scene(0));
    table.solve();
    assert_eq!(counters(&table), (2, 2, 2, 1000));
    table.order(Order::Scene(2));
    assert_eq!(table.game.view().level, 3);
}

#[test]
fn odd_progress_is_kept_or_refused_but_never_obeyed() {
    let with = |progress| Setup { progress: Some(progress), ..setup("campaign", 1, &[]) };
    let odd = with(json!({ "stars": { "first-light": 200, "from-a-later-release": 2 }, "picked": 20 }));
    let table = Table::new(&odd);
    assert_eq!((table.game.view().level, stars(&odd)), (2, vec![3, 0, 0]));
    assert_eq!(table.game.progress().unwrap()["stars"]["from-a-later-release"], 2);
    assert!(with(json!({ "stars": "many" })).start::<Cannon>().is_err());
    assert!(setup("campaign", 1, &[("scene", 99)]).start::<Cannon>().is_err());
}

#[test]
fn practice_sets_the_weather_and_predicts_the_very_path() {
    let mut table = Table::new(&setup("practice", 5, &[]));
    table.order(Order::Scene(17));
    table.inputs[0].aim = Aim::new(40.0, 55.0);
    table.order(Order::Weather { wind: -30, gravity: 300 });
    let view = table.game.view();
    assert_eq!((view.level, view.steady_wind, view.gravity), (18, -30.0, 300.0));
    let prediction = view.prediction.unwrap();
    assert_eq!(table.shoot((40.0, 55.0)), prediction.outcome);
    let trail = &table.game.view().trails[0].dots;
    assert_eq!((trail.last(), &trail[..20]), (prediction.dots.last(), &prediction.dots[1..21]));
}

#[test]
fn the_campaign_has_no_weather_sliders_and_no_prediction() {
    let mut table = Table::new(&setup("campaign", 1, &[]));
    table.order(Order::Weather { wind: 100, gravity: 100 });
    let view = table.game.view();
    assert_eq!((view.steady_wind, view.gravity, view.prediction), (0.0, 450.0, None));
}

#[test]
fn an_endless_game_lasts_as_long_as_its_shells() {
    let level = Some(Level::new("test.toml", PLAIN));
    let mut table = Table::new(&Setup { level: level.clone(), ..setup("endless", 1, &[("shells", 2)]) });
    table.shoot(SHORT);
    table.shoot(AT_TARGET);
    assert_eq!((table.game.view().level, table.game.view().shells_left), (2, Some(2)));

    let mut table = Table::new(&Setup { level, ..setup("endless", 1, &[("shells", 2)]) });
    table.shoot(SHORT);
    table.shoot(SHORT);
    assert_eq!(table.game.ending(), Some(Ending::Lost));
}

#[test]
fn duellists_take_turns_and_the_first_to_three_hits_wins() {
    let mut table = Table::new(&on_scene("duel", PLAIN));
    let first = table.game.turn;
    table.inputs[usize::from(1 - first)].fire.press();
    table.wait(DUEL_FUSE + 5);
    assert_eq!(table.game.view().shots, 0);
    for _ in 0..2 {
        assert_eq!((table.game.turn, table.shoot(AT_TARGET)), (first, Outcome::Rival));
        assert_eq!((table.game.turn, table.shoot(SHORT)), (1 - first, Outcome::AtRest));
    }
    table.shoot(AT_TARGET);
    assert_eq!(table.game.ending(), Some(Ending::WonBy(vec![first])));
}

#[test]
fn a_duellist_who_hits_their_own_cannon_loses() {
    let mut table = Table::new(&on_scene("duel", PLAIN));
    let first = table.game.turn;
    table.shoot(STRAIGHT_UP);
    assert_eq!(table.game.ending(), Some(Ending::WonBy(vec![1 - first])));
}

#[test]
fn a_turn_runs_out_and_an_abandoned_duel_ends() {
    let mut table = Table::new(&setup("duel", 1, &[("turn_seconds", 5)]));
    let first = table.game.turn;
    table.wait(299);
    assert_eq!(table.game.turn, first);
    table.wait(1);
    assert_eq!(table.game.turn, 1 - first);
    table.wait(300 * (IDLE_TURNS - 1));
    assert_eq!(table.game.ending(), Some(Ending::Finished));
}

fn any_input() -> impl Strategy<Value = Input> {
    let order = prop_oneof![
        Just(Order::Reset),
        any::<u8>().prop_map(|index| Order::Scene(index % 40)),
        any::<(i16, i16)>().prop_map(|(wind, gravity)| Order::Weather { wind, gravity }),
    ];
    (any::<(i16, i16, u8)>(), 0..2_u8, order).prop_map(|((angle, power, fire), orders, order)| {
        let aim = serde_json::from_value(json!({ "angle": angle / 16, "power": power })).unwrap();
        Input { aim, fire: Presses(fire), orders: Presses(orders), order }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::with_cases(40) })]

    #[test]
    fn any_input_is_safe(mode in 0..4_usize, inputs in prop::collection::vec((any_input(), 1..120_u32), 1..30)) {
        let mut table = Table::new(&setup(Cannon::INFO.modes[mode].id, 1, &[]));
        for (input, ticks) in inputs {
            table.inputs.fill(input);
            table.wait(ticks);
            let view = table.game.view();
            prop_assert!(view.hits <= view.shots && view.shell.is_none_or(|shell| shell.is_finite()));
            prop_assert!(view.gunners.iter().all(|gunner| gunner.aim == gunner.aim.nudged(0.0, 0.0)));
        }
    }
}
