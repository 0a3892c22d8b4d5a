//! All that a game starts from, and then whatever the game makes of it.

use carom_app::audio::Speaker;
use carom_app::session::playback_of;
use carom_core::replay::{InputLog, Recorder, Replay};
use carom_core::settings::{self, Kind, Settings};
use carom_core::{BotTeam, Game, Level, Setup, SetupError, Skill, Tick};
use carom_games::GAMES;
use carom_games::balls::Balls;
use carom_net::Catalog;
use serde_json::Value;

use crate::harness::{Easel, files_in};
use crate::mutator::Mutator;

const TICKS: Tick = 240;
const FILE: &str = "mine.txt";
/// More balls are as valid, but take the time of many cases.
const MOST_BALLS: i64 = 200;
/// For the same reason, a crowded game is cut short.
const MOST_RECORDED_BYTES: usize = 100_000;

/// Bots play, and now and then a seat sends anything at all, as a peer can.
pub(crate) fn record<G: Game>(
    setup: &Setup,
    ticks: Tick,
    mutator: &mut Mutator,
) -> Result<Replay, SetupError> {
    let (mut game, skill) = (setup.start::<G>()?, *mutator.rng.pick(&[Skill::Easy, Skill::Normal]));
    let mut recorder = Recorder::new(setup, vec!["Ada".to_owned(); setup.seats.into()], &game);
    let mut bots = Vec::from_iter((0..setup.seats).map(|seat| skill.bot::<G>(seat, setup.seed)));
    for _ in 0..ticks {
        let mut inputs = Vec::from_iter(bots.iter_mut().map(|bot| carom_core::Bot::input(bot, &game)));
        if mutator.rng.chance(0.05) {
            let seat = mutator.below(inputs.len());
            inputs[seat] = mutator.typed(&inputs[seat]);
        }
        game.tick(&inputs);
        recorder.record(&inputs, &game);
        if recorder.sealed().len() > MOST_RECORDED_BYTES {
            break;
        }
    }
    Ok(Replay::open(recorder.file(&recorder.summary(&game))).unwrap())
}

/// Also shows that no real game is taken for a crafted one.
fn watch(replay: Replay, easel: &Easel) {
    let mut playback = playback_of(replay).unwrap();
    playback.advance(f32::MAX, &mut Speaker::default()).unwrap();
    easel.paint(|surface| playback.paint(surface, 0.1));
}

pub(crate) fn any_setup<G: Game>(mutator: &mut Mutator) -> Setup {
    let mode = mutator.rng.pick(G::INFO.modes);
    let mut setup = Setup::new::<G>(mode, mutator.rng.below(1000).into());
    setup.seats = *mutator.rng.pick(&[*mode.seats.start(), *mode.seats.end()]);
    setup.settings.entry("count").and_modify(|count| *count = 12.into());
    setup
}

/// Declares a function that does its work for a game that is known only by name.
macro_rules! by_name {
    ($visibility:vis fn $name:ident<$G:ident>($mutator:ident $(, $arg:ident: &$type:ty)*) -> $output:ty $body:block) => {
        $visibility fn $name(game: &str, $mutator: &mut Mutator $(, $arg: &$type)*) -> $output {
            struct Job<'a>((&'a mut Mutator, $(&'a $type),*));
            impl carom_games::GameJob for Job<'_> {
                type Output = $output;
                fn run<$G: carom_core::Game>(self) -> $output {
                    let ($mutator, $($arg),*) = self.0;
                    $body
                }
            }
            carom_games::with_game(game, Job(($mutator, $($arg),*))).unwrap()
        }
    };
}
pub(crate) use by_name;

by_name! {
    fn play_level<G>(mutator, valid: &[u8]) -> Result<Replay, SetupError> {
        let level = Some(Level::new(FILE, mutator.text(valid)));
        record::<G>(&Setup { level, ..any_setup::<G>(mutator) }, TICKS, mutator)
    }
}

pub(crate) fn levels() -> impl FnMut(&mut Mutator) -> bool {
    let contents = |folder| Vec::from_iter(files_in(folder).into_iter().map(|(_, bytes)| bytes));
    let campaign = include_str!("../../crates/games/src/breakout/campaign");
    let sets = campaign.split("Level:").skip(1).map(|level| format!("Level:{level}").into_bytes());
    let scenes = Balls::INFO.modes.iter().map(|mode| {
        let mut setup = Setup::new::<Balls>(mode, 1);
        setup.settings["count"] = 5.into();
        setup.start::<Balls>().unwrap().view().scene().to_string().into_bytes()
    });
    let samples = [
        ("cannon", contents("crates/games/src/cannon/scenes")),
        ("labyrinth", contents("crates/games/src/labyrinth/mazes")),
        ("breakout", sets.collect()),
        ("balls", scenes.collect()),
    ];
    let easel = Easel::new();
    move |mutator| {
        let (game, files) = mutator.rng.pick(&samples);
        let file = mutator.rng.pick(files);
        match play_level(game, mutator, file) {
            Ok(replay) => watch(replay, &easel),
            Err(SetupError::Level(error)) => {
                let is_about_the_whole =
                    error.cause.starts_with("there is no ") || error.cause.contains("scene");
                assert!(error.file == FILE && (error.line.is_some() || is_about_the_whole), "{error}");
                return false;
            }
            // A mode may have no use for a level, or for this one.
            Err(_) => return false,
        }
        true
    }
}

by_name! {
    fn read_config<G>(mutator) -> bool {
        let Setup { settings, mode, .. } = any_setup::<G>(mutator);
        let valid = String::from_iter(settings.iter().map(|(key, value)| format!("{key} = {value}\n")));
        let (specs, file) = (G::Settings::specs(), Level::new(FILE, mutator.text(valid.as_bytes())));
        match settings::read_config(&specs, &file) {
            Ok(values) => settings::resolve(&specs, G::INFO.mode(&mode).unwrap(), &values).map(|_| true).unwrap(),
            Err(error) => error.line.map(|_| false).expect(&error.cause),
        }
    }
}

pub(crate) fn config_files() -> impl FnMut(&mut Mutator) -> bool {
    |mutator| read_config(mutator.rng.pick(GAMES).id, mutator)
}

by_name! {
    fn play_extremes<G>(mutator) -> Result<Replay, SetupError> {
        let mut setup = any_setup::<G>(mutator);
        for spec in G::Settings::specs() {
            let ends: [Value; 2] = match spec.kind {
                Kind::Integer { min, .. } if spec.key == "count" => [min.into(), MOST_BALLS.into()],
                Kind::Integer { min, max, .. } => [min.into(), max.into()],
                Kind::Number { min, max, .. } => [min.into(), max.into()],
                Kind::Switch => [false.into(), true.into()],
                Kind::Choice { options } => [(); 2].map(|()| mutator.rng.pick(options).name.into()),
            };
            if mutator.rng.chance(0.4) {
                setup.settings[spec.key] = mutator.rng.pick(&ends).clone();
            }
        }
        setup.progress = setup.start::<G>()?.progress();
        if setup.game == "cannon" {
            setup.progress = Some(serde_json::json!({ "stars": { "first-light": 3, "ferry": 1 } }));
        }
        setup.progress.iter_mut().for_each(|progress| mutator.json(progress));
        record::<G>(&setup, TICKS, mutator)
    }
}

pub(crate) fn settings_and_progress() -> impl FnMut(&mut Mutator) -> bool {
    let easel = Easel::new();
    move |mutator| {
        play_extremes(mutator.rng.pick(GAMES).id, mutator).map(|replay| watch(replay, &easel)).is_ok()
    }
}

by_name! {
    fn honest_run<G>(mutator) -> (Setup, InputLog) {
        let setup = any_setup::<G>(mutator);
        let (mut game, mut team) = (setup.start::<G>().unwrap(), BotTeam::new(Skill::Easy, &setup));
        let (mut log, mut held) = (InputLog::default(), Vec::new());
        (0..TICKS).for_each(|_| log.push(&mut held, team.play(&mut game)));
        (setup, log)
    }
}

/// What the server does with a submitted score, once its ticket has been found.
pub(crate) fn ranked_runs() -> impl FnMut(&mut Mutator) -> bool {
    let runs = Vec::from_iter(GAMES.iter().map(|game| honest_run(game.id, &mut Mutator::new(0))));
    let catalog = Catalog::arcade();
    move |mutator| {
        let (setup, honest) = mutator.rng.pick(&runs);
        let mut allowed = 0..2 * TICKS;
        let run =
            catalog.play_run(setup, String::new(), &mutator.typed(honest), &mut || allowed.next().is_some());
        run.map(|run| Replay::open(run.replay).unwrap()).is_ok()
    }
}
