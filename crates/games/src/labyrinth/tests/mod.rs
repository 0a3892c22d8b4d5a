mod bots;
mod fighting;
mod guards;
mod modes;
mod reading;

use carom_core::{BotTeam, Rng, Skill, Tick};
use glam::Vec2;
use proptest::prelude::*;

use super::tuning::seconds;
use super::*;

const TEN_MINUTES: Tick = seconds(600.0);

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(9);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn setup(mode: &Mode, seed: u64, settings: &[(&str, f32)]) -> Setup {
    let changed = settings.iter().map(|&(key, value)| (key.to_owned(), value.into())).collect();
    Setup::with_settings::<Labyrinth>(mode, seed, &changed).unwrap()
}

fn setup_in(maze: &str, mode: &Mode, seed: u64, settings: &[(&str, f32)]) -> Setup {
    Setup { level: Some(Level::new("test.txt", maze)), ..setup(mode, seed, settings) }
}

fn alone_in(maze: &str, settings: &[(&str, f32)]) -> Labyrinth {
    setup_in(maze, &CAMPAIGN_MODE, 1, settings).start().unwrap()
}

/// Plays with every hunter giving `input`, and returns what happened.
fn play(game: &mut Labyrinth, input: Input, ticks: Tick) -> Vec<Event> {
    let inputs = vec![input; game.round.hunters.len()];
    let mut events = Vec::new();
    for _ in 0..ticks {
        game.tick(&inputs);
        events.extend_from_slice(game.events());
    }
    events
}

fn wait(game: &mut Labyrinth, ticks: Tick) -> Vec<Event> {
    play(game, Input::default(), ticks)
}

/// Lets bots play to the end, or for ten minutes.
fn play_out(setup: &Setup, skill: Skill) -> Labyrinth {
    let mut game: Labyrinth = setup.start().unwrap();
    let mut bots = BotTeam::new(skill, setup);
    for _ in 0..TEN_MINUTES {
        bots.play(&mut game);
        if game.ending().is_some() {
            break;
        }
    }
    game
}

fn is_won(game: &Labyrinth) -> bool {
    matches!(game.ending(), Some(Ending::WonBy(_)))
}

/// A closed maze of random cells, with a start and a treasure that it may or may not join.
fn jumble() -> impl Strategy<Value = String> {
    prop::collection::vec("[ ]{1,3}[ +X*]{2}[ G+12H][ +]{2}[ G*X][ +]{2}", 7)
        .prop_map(|rows| format!("+------------+\n|C  C G      |\n|{}\n|   G       T|\n", rows.join("\n|")))
}

fn count(events: &[Event], wanted: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| wanted(event)).count()
}
