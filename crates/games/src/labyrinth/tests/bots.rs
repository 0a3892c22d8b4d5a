use super::*;

fn wins(chapter: usize, skill: Skill, seeds: u64) -> u64 {
    let maze = CAMPAIGN[chapter].level();
    let is_win = |&seed: &u64| {
        let game = play_out(&setup_in(&maze.text(), &CAMPAIGN_MODE, seed, &[]), skill);
        assert!(game.ending().is_some(), "{skill} neither won nor died in {} with seed {seed}", maze.name);
        is_won(&game)
    };
    (0..seeds).filter(is_win).count() as u64
}

fn check_the_campaign(seeds: u64) {
    let mut easy_wins = 0;
    for (index, chapter) in CAMPAIGN.iter().enumerate() {
        let [easy, normal, hard] = Skill::ALL.map(|skill| wins(index, skill, seeds));
        println!("{}: of {seeds}, easy wins {easy}, normal {normal}, hard {hard}", chapter.title);
        assert!(2 * hard > seeds, "{}", chapter.title);
        easy_wins += easy;
    }
    assert!((1..seeds * CAMPAIGN.len() as u64).contains(&easy_wins));
}

#[test]
fn hard_wins_each_maze_on_most_seeds_and_easy_loses_some() {
    check_the_campaign(3);
}

#[test]
#[ignore = "soak"]
fn soak_labyrinth_campaign() {
    check_the_campaign(100);
}

#[test]
fn the_bot_takes_teleporters_there_and_back_and_breaks_walls() {
    let maze = "+-----------+\n|C 1   * 2|1|\n+---------+ |\n|T 2      +-+";
    assert!(is_won(&play_out(&setup_in(maze, &CAMPAIGN_MODE, 1, &[]), Skill::Easy)));
}

fn check_random_mazes(seeds: u64) {
    for seed in 0..seeds {
        for (mode, seats) in [(&RANDOM, 1), (&VERSUS, 4)] {
            let game = play_out(&Setup { seats, ..setup(mode, seed, &[]) }, Skill::Hard);
            assert!(game.ending().is_some(), "{} with seed {seed}", mode.id);
        }
    }
}

#[test]
fn bots_finish_random_mazes_alone_and_as_rivals() {
    check_random_mazes(4);
}

#[test]
#[ignore = "soak"]
fn soak_labyrinth_random_mazes() {
    check_random_mazes(500);
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn hard_wins_or_dies_in_any_maze_that_passes_the_check(maze in jumble()) {
        for mode in [&CAMPAIGN_MODE, &COOP] {
            let setup = setup_in(&maze, mode, 1, &[]);
            if setup.start::<Labyrinth>().is_ok() {
                prop_assert!(play_out(&setup, Skill::Hard).ending().is_some(), "{}", maze);
            }
        }
    }
}
