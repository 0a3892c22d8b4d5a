//! Whole games played by bots, and the generated scenes that they meet.

use std::ops::Range;
use std::sync::Arc;

use carom_core::{Bot, BotTeam, Ending, Rng, Skill};

use super::super::field::Field;
use super::super::{campaign, generate};
use super::*;

/// What `carom sim` allows by default.
const TEN_MINUTES: Tick = 36_000;

fn play(setup: &Setup, skill: Skill, ticks: Tick) -> Cannon {
    let (mut game, mut team) = (setup.start::<Cannon>().unwrap(), BotTeam::new(skill, setup));
    for _ in 0..ticks {
        if game.ending().is_none() {
            team.play(&mut game);
        }
    }
    game
}

fn hard_finishes_the_campaign(seeds: Range<u64>) {
    let mut shots = Vec::new();
    for seed in seeds {
        let game = play(&setup("campaign", seed, &[]), Skill::Hard, TEN_MINUTES);
        assert_eq!(game.ending(), Some(Ending::WonBy(vec![0])), "seed {seed}, scene {}", game.view().level);
        assert_eq!(game.view().hits as usize, campaign::scenes().len());
        shots.push(game.view().shots);
    }
    println!(
        "{} shots in {} campaigns, at most {:?}",
        shots.iter().sum::<u32>(),
        shots.len(),
        shots.iter().max()
    );
}

#[test]
fn the_hard_bot_finishes_the_campaign() {
    hard_finishes_the_campaign(0..3);
}

#[test]
#[ignore = "soak"]
fn soak_cannon_hard_bot_finishes_the_campaign_on_every_seed() {
    hard_finishes_the_campaign(0..300);
}

#[test]
fn better_bots_waste_fewer_shots() {
    let [easy, normal, hard] = Skill::ALL.map(|skill| {
        let view = play(&setup("campaign", 4, &[]), skill, 9000).view();
        view.shots as f32 / view.hits as f32
    });
    assert!(easy > normal && normal > hard, "{easy}, {normal}, {hard}");
}

#[test]
fn a_bot_cannot_foresee_the_gusts() {
    // Two seeds differ only in the gusts to come, so the first tick of thought must be the same.
    let first_input = |seed| {
        let game = setup("campaign", seed, &[("scene", 7)]).start::<Cannon>().unwrap();
        Skill::Hard.bot::<Cannon>(0, 1).input(&game)
    };
    assert_eq!(first_input(1), first_input(2));
}

#[test]
fn bots_finish_duels_and_the_better_one_wins_most() {
    let mut hard_wins = 0;
    for seed in 0..8 {
        let mut game = setup("duel", seed, &[("turn_seconds", 5)]).start::<Cannon>().unwrap();
        let mut bots = [Skill::Easy.bot::<Cannon>(0, seed), Skill::Hard.bot::<Cannon>(1, seed)];
        for _ in 0..TEN_MINUTES / 4 {
            let inputs = bots.each_mut().map(|bot| bot.input(&game));
            game.tick(&inputs);
        }
        assert!(game.ending().is_some(), "seed {seed}");
        hard_wins += u32::from(game.ending() == Some(Ending::WonBy(vec![1])));
    }
    assert!(hard_wins >= 7);
}

fn generated_scenes_are_solvable(count: u32) {
    let (mut rng, mut pieces) = (Rng::new(11), 0);
    for number in 0..count {
        let (scene, aim) = generate::endless(number % 40, &mut rng);
        pieces += scene.pieces.len() as u32;
        let later = Field::new(Arc::new(scene), rng.fork()).after(generate::CYCLE * (number % 100));
        assert_eq!(later.trial(0, aim).outcome, Outcome::Target, "scene {number}");
    }
    assert!(pieces > 4 * count, "the scenes are bare");
}

#[test]
fn an_endless_scene_is_solved_by_the_shot_that_it_was_built_round() {
    generated_scenes_are_solvable(200);
}

#[test]
#[ignore = "soak"]
fn soak_cannon_endless_scenes_are_solvable() {
    generated_scenes_are_solvable(20_000);
}

#[test]
fn the_hard_bot_keeps_going_in_an_endless_game() {
    let game = play(&setup("endless", 2, &[]), Skill::Hard, 12_000);
    assert!(game.ending().is_none() && game.view().level > 24, "{}", game.view().level);
}

#[test]
fn either_duellist_can_reach_the_other_in_the_wind() {
    let mut rng = Rng::new(5);
    for round in 0..40 {
        let field = Field::new(Arc::new(generate::duel(&mut rng)), rng.fork()).after(rng.below(3000));
        for seat in 0..2 {
            let hits = |_| field.clone().trial(seat, Aim::random(&mut rng)).outcome == Outcome::Rival;
            assert!((0..3000).any(hits), "round {round}, seat {seat}");
        }
    }
}
