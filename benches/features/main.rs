//! Times each feature on a usual input and on one ten times the size.
//!
//! `cargo xtask bench features [--json] [PART OF A CASE'S NAME...]`

mod commands;
mod report;

use std::path::Path;
use std::time::Duration;

use carom_app::Arcade;
use carom_app::measure::Scenario;
use carom_app::platform::Platform;
use carom_app::storage::{Disk, Library, Store};
use carom_core::replay::{self, Recorder, Replay, Track};
use carom_core::{Bot, BotTeam, Game, Setup, Skill, TICKS_PER_SECOND, Tick};
use carom_games::watermelon::{self, Watermelon};
use carom_games::{GAMES, GameJob, with_game};
use carom_net::sim::{Conditions, Simulation};
use eframe::App;

use crate::report::{Report, milliseconds, time_of};

const MINUTE: Tick = 60 * TICKS_PER_SECOND;
const FRAMES: usize = 300;

fn main() {
    let report = Report::from_arguments();
    let scratch = tempfile::tempdir().unwrap();
    for game in GAMES {
        with_game(game.id, Ticks(&report)).unwrap();
    }
    frames(&report);
    for minutes in [1, 10] {
        let replay = watermelon_replay(minutes);
        replays(&report, &replay, minutes);
        start_up(&report, &replay, 30 * minutes, &scratch.path().join(format!("data-{minutes}")));
        commands::time(&report, &replay, minutes, scratch.path());
    }
    for seconds in [18, 180] {
        report.case(&format!("join-late-{seconds}s"), "ms", || milliseconds(join_late(seconds)));
    }
}

/// The rules alone, over a minute of the `normal` bot's inputs.
struct Ticks<'a>(&'a Report);

impl GameJob for Ticks<'_> {
    type Output = ();

    fn run<G: Game>(self) {
        let setup = Setup::new::<G>(&G::INFO.modes[0], 1);
        self.0.time(&format!("load-{}", G::INFO.id), || setup.start::<G>());
        self.0.case(&format!("tick-{}", G::INFO.id), "us", || {
            let (mut game, mut team) = (setup.start::<G>().unwrap(), BotTeam::new(Skill::Normal, &setup));
            let mut again = game.clone();
            let inputs =
                (0..MINUTE).map_while(|_| game.ending().is_none().then(|| team.play(&mut game).to_vec()));
            let inputs: Vec<_> = inputs.collect();
            1000.0 * milliseconds(time_of(|| inputs.iter().for_each(|inputs| again.tick(inputs))))
                / inputs.len() as f64
        });
    }
}

fn frames(report: &Report) {
    let scenarios: serde_json::Map<_, _> = serde_json::from_str(include_str!("../frames.json")).unwrap();
    for (name, scenario) in scenarios {
        let scenario: Scenario = serde_json::from_value(scenario).unwrap();
        report.case(&format!("frame-{name}"), "ms", || milliseconds(scenario.frame_time(FRAMES).unwrap()));
    }
}

/// The `hard` bot at a person's pace, a drop every two and a half seconds, so that the jar lasts.
fn watermelon_replay(minutes: u32) -> Replay {
    let setup = Setup::new::<Watermelon>(&Watermelon::INFO.modes[0], 1);
    let (mut game, mut bot) = (setup.start::<Watermelon>().unwrap(), Skill::Hard.bot::<Watermelon>(0, 1));
    let mut recorder = Recorder::new(&setup, Vec::new(), &game);
    let (mut input, mut rests_until) = (watermelon::Input::default(), 0);
    for tick in 0..minutes * MINUTE {
        if tick >= rests_until {
            input = bot.input(&game);
        }
        game.tick(&[input]);
        recorder.record(&[input], &game);
        if game.events().iter().any(|event| matches!(event, watermelon::Event::Dropped { .. })) {
            rests_until = tick + 90;
        }
    }
    assert!(game.ending().is_none(), "the jar overflowed, so this is less play than it claims");
    Replay::open(recorder.file(&recorder.summary(&game))).unwrap()
}

fn replays(report: &Report, replay: &Replay, minutes: u32) {
    let open = || Track::<Watermelon>::new(Replay::open(replay.bytes()).unwrap()).unwrap();
    report.case(&format!("replay-size-{minutes}min"), "kB", || replay.bytes().len() as f64 / 1000.0);
    report.time(&format!("replay-open-{minutes}min"), open);
    let mut track = open();
    let mut targets = [replay.summary.ticks - 2, 0].into_iter().cycle();
    report.time(&format!("replay-seek-{minutes}min"), || {
        targets.by_ref().take(2).map(|tick| track.seek(tick)).count()
    });
    report.time(&format!("resume-{minutes}min"), || replay::resume::<Watermelon>(replay).unwrap());
}

/// From nothing to the title screen's first finished meshes, with `replays` in the library.
fn start_up(report: &Report, replay: &Replay, replays: u32, folder: &Path) {
    let (mut store, mut library) = (Store::new(Disk::new(folder)), Library::default());
    for _ in 0..replays {
        let entry = library.add(&mut store, replay, false);
        library.toggle_star(&mut store, &entry.id);
    }
    store.flush();
    report.time(&format!("start-up-{replays}-replays"), || {
        let (ctx, mut arcade) =
            (egui::Context::default(), Arcade::new(Platform::default(), Store::new(Disk::new(folder))));
        arcade.attach(&ctx);
        // A screen is laid out unseen in its first frame.
        for _ in 0..2 {
            carom_app::measure::draw(&ctx, |ui| arcade.ui(ui, &mut eframe::Frame::_new_kittest()));
        }
    });
}

/// The work of a spectator who arrives this far into a five-player battle, and has no delay to wait out.
fn join_late(seconds: u32) -> Duration {
    let mut setup = Setup::new::<Watermelon>(Watermelon::INFO.mode("timed").unwrap(), 1);
    setup.settings.insert("seconds".into(), 900.into());
    let mut simulation = Simulation::<Watermelon>::new(1, 60 * MINUTE);
    for _ in 0..5 {
        simulation.join(Conditions::steady(0.0, 0.0));
    }
    simulation.start(setup);
    simulation.run_for(seconds.into());
    let spectator = simulation.join(Conditions::steady(0.0, 0.0));
    let shown_score = |simulation: &Simulation<Watermelon>, device: usize| {
        simulation.devices[device].view.as_ref().map(|view| view.score)
    };
    let score = shown_score(&simulation, 0);
    time_of(|| simulation.run_until(30.0, |simulation| shown_score(simulation, spectator) >= score))
}
