use super::*;

const ALWAYS_DEFEND: [(&str, f32); 3] = [("low_threshold", 100.0), ("high_threshold", 100.0), ("noise", 0.0)];
const ALWAYS_HUNT: [(&str, f32); 3] = [("low_threshold", 0.0), ("high_threshold", 0.0), ("noise", 0.0)];

/// Three guards by the treasure and five far down a long hall.
fn long_hall() -> String {
    let hall = |near: &str, far: &str| format!("|{near:<110}{far:<30}|\n");
    let rows = [hall("  G", "G         G"), hall("T  G", "     G"), hall("  G", "G         G")];
    format!("+\n{}|C", rows.concat())
}

/// Takes the hunter out of the guards' way, into a world of their own.
fn unwatched(maze: &str, settings: &[(&str, f32)]) -> Labyrinth {
    let mut game = alone_in(maze, settings);
    game.round.crowd.place(0, Vec2::splat(-100.5));
    game
}

fn defenders(game: &Labyrinth) -> Vec<u32> {
    let defends = |guard: &&GuardView| guard.health > 0.0 && guard.stance == Stance::Defend;
    game.view().guards.iter().filter(defends).map(|guard| guard.id).collect()
}

fn is_switch(event: &Event) -> bool {
    matches!(event, Event::Switched { .. })
}

#[test]
fn below_the_low_threshold_guards_come_home_one_at_a_time() {
    let mut game = unwatched(&long_hall(), &ALWAYS_DEFEND);
    assert_eq!(defenders(&game).len(), 3);
    assert_eq!(count(&wait(&mut game, seconds(1.0)), is_switch), 1);
    wait(&mut game, seconds(60.0));
    assert_eq!(defenders(&game).len(), 8);
    assert!(game.view().guards.iter().all(|guard| guard.x < 16.0));
}

#[test]
fn above_the_high_threshold_guards_go_hunting_one_at_a_time() {
    let mut game = unwatched(&long_hall(), &ALWAYS_HUNT);
    assert_eq!(count(&wait(&mut game, seconds(1.0)), is_switch), 1);
    wait(&mut game, seconds(40.0));
    assert_eq!(defenders(&game), [0; 0]);
    assert!(game.view().guards.iter().all(|guard| guard.x > 16.0));
}

#[test]
fn between_the_thresholds_guards_keep_their_stances() {
    let mut game = unwatched(&long_hall(), &[("low_threshold", 5.0), ("high_threshold", 95.0)]);
    assert_eq!(count(&wait(&mut game, seconds(60.0)), is_switch), 0);
}

#[test]
fn a_guard_switches_only_past_a_threshold() {
    let mut game =
        unwatched(&long_hall(), &[("low_threshold", 45.0), ("high_threshold", 50.0), ("noise", 8.0)]);
    let mut stances = Vec::new();
    for _ in 0..seconds(120.0) {
        for event in wait(&mut game, 1) {
            if let Event::Switched { who, stance, .. } = event {
                let potential = game.round.guards[who as usize - 1].potential;
                assert!(if stance == Stance::Hunt { potential > 50.0 } else { potential < 45.0 });
                stances.push(stance);
            }
        }
    }
    assert!(stances.contains(&Stance::Hunt) && stances.contains(&Stance::Defend));
}

#[test]
fn killing_defenders_draws_the_others_home() {
    let mut game = unwatched(&long_hall(), &[]);
    wait(&mut game, seconds(5.0));
    let (mut spared, victims) = (game.clone(), defenders(&game));
    for &victim in &victims {
        game.round.guards[victim as usize - 1].health.hurt(1000.0);
        game.round.crowd.leave(victim);
    }
    let others_at_home = |game: &mut Labyrinth| {
        wait(game, seconds(50.0));
        game.view().guards.iter().filter(|guard| !victims.contains(&guard.id) && guard.x < 16.0).count()
    };
    assert!(others_at_home(&mut game) >= others_at_home(&mut spared) + 2);
}

#[test]
fn guards_get_home_through_teleporters_cracked_walls_and_each_other() {
    let maze = "
+-------------+
|GGGGGG      1|
+-------------+
|   1  X      |
|+ +++ + ++++ |
|C            |
+--------*----+
|             |
|T            |";
    let mut game = unwatched(maze, &ALWAYS_DEFEND);
    wait(&mut game, seconds(60.0));
    assert_eq!(game.view().scars.len(), 1);
    assert!(game.round.guards.iter().all(|guard| guard.distance.unwrap() <= game.round.council.home + 1));
}

#[test]
fn a_guard_searches_where_it_last_saw_the_hunter() {
    let maze = "
+--------------+
|C          G  |
+------------+ |
|T             |";
    let mut game = alone_in(maze, &ALWAYS_HUNT);
    game.round.guards[0].facing = Vec2::NEG_X;
    wait(&mut game, 10);
    assert_eq!(game.view().guards[0].activity, Activity::Fight);
    game.round.crowd.place(0, Vec2::splat(-100.5));
    let reaches_the_spot = (0..seconds(5.0)).any(|_| {
        assert_eq!(count(&wait(&mut game, 1), |event| matches!(event, Event::Threw { .. })), 0);
        game.view().guards[0].x < 2.0
    });
    assert!(reaches_the_spot);
    assert_eq!(game.view().guards[0].activity, Activity::Search);
}

/// Runs for ten minutes, in every 20 seconds of which each guard must get a cell from where it was.
fn check_nobody_sticks(maze: &str, settings: &[(&str, f32)]) {
    let mut game = unwatched(maze, settings);
    for window in 0..TEN_MINUTES / seconds(20.0) {
        let mut unmoved: Vec<_> = (0..).zip(game.round.crowd.positions().to_vec()).skip(1).collect();
        for _ in 0..seconds(20.0) {
            game.tick(&[Input::default()]);
            unmoved.retain(|&(member, from)| game.round.crowd.position(member).distance(from) < 1.0);
        }
        assert!(unmoved.is_empty(), "{unmoved:?} stuck in window {window} of\n{maze}");
    }
}

#[test]
fn no_guard_stays_stuck_in_ten_minutes() {
    let warren = "
+-----------+
|GG   +G   1|
|+++ ++ +++ |
|G  G     G |
| +X+ +++ + |
|G  + +1G + |
|++ + + +++ |
|C G  +T  G |";
    check_nobody_sticks(warren, &[]);
    check_nobody_sticks(warren, &ALWAYS_DEFEND);
    check_nobody_sticks(&CAMPAIGN[4].level().text(), &[]);
}

#[test]
#[ignore = "soak"]
fn soak_no_guard_stays_stuck() {
    let generated = (0..40).map(|seed| generate(5, &mut Rng::new(seed)));
    for maze in CAMPAIGN.iter().map(|chapter| chapter.level().text().into_owned()).chain(generated) {
        for settings in [&[][..], &ALWAYS_DEFEND, &ALWAYS_HUNT] {
            check_nobody_sticks(&maze, settings);
        }
    }
}
