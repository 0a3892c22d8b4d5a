//! The tests that a game gets by being listed.

use std::assert_matches;
use std::fs;
use std::path::Path;

use carom_core::replay::{self, Recorder, Replay, Track, VerifyError};
use carom_core::settings::{Kind, Settings};
use carom_core::{BotTeam, Game, Mode, Rng, Setup, Skill, StateHasher, Tick};
use carom_games::{GAMES, GameJob, with_game};

const SEED: u64 = 7;
const TICKS: Tick = 900;

/// Declares a test that runs its body for every mode of every game.
macro_rules! for_every_mode {
    (fn $name:ident<$G:ident>($setup:ident) $body:block) => {
        #[test]
        fn $name() {
            struct Job(&'static Mode);
            impl GameJob for Job {
                type Output = ();
                fn run<$G: Game>(self) {
                    let $setup = Setup::new::<$G>(self.0, SEED);
                    $body
                }
            }
            for game in GAMES {
                for mode in game.modes {
                    println!("{} {}", game.id, mode.id);
                    with_game(game.id, Job(mode)).unwrap();
                }
            }
        }
    };
}

/// A bot game, and the inputs of each of its ticks.
fn play<G: Game>(setup: &Setup, ticks: Tick) -> (G, Vec<Vec<G::Input>>) {
    let (mut game, mut team) = (setup.start::<G>().unwrap(), BotTeam::new(Skill::Normal, setup));
    let inputs =
        (0..ticks).map_while(|_| game.ending().is_none().then(|| team.play(&mut game).to_vec())).collect();
    (game, inputs)
}

/// Records the game that `played` gives, while claiming that its inputs were `claimed`.
fn record<G: Game>(setup: &Setup, played: &[Vec<G::Input>], claimed: &[Vec<G::Input>]) -> Replay {
    let mut game = setup.start::<G>().unwrap();
    let mut recorder = Recorder::new(setup, Vec::new(), &game);
    for (played, claimed) in played.iter().zip(claimed) {
        game.tick(played);
        recorder.record(claimed, &game);
    }
    Replay::open(recorder.file(&recorder.summary(&game))).unwrap()
}

fn json<G: Game>(view: &G::View) -> String {
    serde_json::to_string(view).unwrap()
}

for_every_mode! {
    fn the_hash_is_pinned<G>(setup) {
        let (game, _) = play::<G>(&setup, TICKS);
        let mut view = StateHasher::default();
        view.write(&json::<G>(&game.view()));
        let pin = format!("rules {}, state {}, view {}\n", G::INFO.rules, game.hash(), view.finish());
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pins/{}-{}.txt", setup.game, setup.mode));
        if std::env::var("CAROM_PIN").is_ok_and(|game| game == setup.game) {
            fs::write(&path, &pin).unwrap();
        }
        assert_eq!(
            fs::read_to_string(&path).unwrap_or_default().trim_end(),
            pin.trim_end(),
            "If the same inputs now give another game than in the last release, raise the rules number. Then run this test with CAROM_PIN={}.",
            setup.game
        );
    }
}

for_every_mode! {
    fn a_clone_plays_on_exactly_as_the_original<G>(setup) {
        let (original, inputs) = play::<G>(&setup, TICKS / 2);
        let mut game = setup.start::<G>().unwrap();
        for (tick, stretch) in inputs.chunks(30).enumerate() {
            let mut rewound = game.clone();
            for inputs in stretch {
                game.tick(inputs);
            }
            for inputs in stretch {
                rewound.tick(inputs);
            }
            assert_eq!(rewound.hash(), game.hash(), "rewinding to tick {}", 30 * tick);
            assert_eq!(rewound.events(), game.events());
            game = rewound;
        }
        assert_eq!(json::<G>(&game.view()), json::<G>(&original.view()));
    }
}

for_every_mode! {
    fn a_recording_verifies_and_can_be_watched_and_resumed<G>(setup) {
        let (game, inputs) = play::<G>(&setup, TICKS / 3);
        let replay = record::<G>(&setup, &inputs, &inputs);
        assert_eq!(replay::verify::<G>(&replay, |_| {}), Ok(()));
        let mut track = Track::<G>::new(replay.clone()).unwrap();
        for tick in [replay.summary.ticks, 0, 100] {
            assert!(track.seek(tick).unwrap().tick + replay::TICKS_PER_FRAME > tick.min(replay.summary.ticks));
        }
        assert_eq!(replay::resume::<G>(&replay).unwrap().0.hash(), game.hash());
    }
}

for_every_mode! {
    fn a_recording_with_altered_inputs_does_not_verify<G>(setup) {
        let (_, inputs) = play::<G>(&setup, TICKS / 2);
        let idle = vec![vec![G::Input::default(); setup.seats.into()]; inputs.len()];
        // A playground's bot may only watch, which leaves nothing to alter.
        if inputs != idle {
            let verdict = replay::verify::<G>(&record::<G>(&setup, &inputs, &idle), |_| {});
            assert_matches!(verdict, Err(VerifyError::Diverged(_) | VerifyError::WrongResult { .. }));
        }
    }
}

for_every_mode! {
    fn any_input_from_the_network_is_safe<G>(setup) {
        let setup = Setup { seats: *G::INFO.mode(&setup.mode).unwrap().seats.end(), ..setup };
        let (mut game, mut rng) = (setup.start::<G>().unwrap(), Rng::new(SEED));
        let mut inputs = vec![G::Input::default(); setup.seats.into()];
        for _ in 0..TICKS / 3 {
            let noise: Vec<_> = (0..64).map(|_| { let bound = *rng.pick(&[2, 8, 256]); rng.below(bound) as u8 }).collect();
            if let Ok(input) = postcard::from_bytes(&noise) {
                inputs[rng.below(setup.seats.into()) as usize] = input;
            }
            game.tick(&inputs);
        }
        assert!(serde_json::from_str::<G::View>(&json::<G>(&game.view())).is_ok(), "a number is not finite");
    }
}

for_every_mode! {
    fn a_setting_past_its_range_is_refused_and_its_least_value_plays<G>(setup) {
        for spec in G::Settings::specs() {
            let (min, max) = match spec.kind {
                Kind::Integer { min, max, .. } => (min as f64, max as f64),
                Kind::Number { min, max, .. } => (min, max),
                Kind::Switch | Kind::Choice { .. } => continue,
            };
            let with = |value: f64| {
                let mut setup = setup.clone();
                setup.settings.insert(spec.key.to_owned(), value.into());
                setup
            };
            assert!(with(max + 1.0).start::<G>().is_err() && with(min - 1.0).start::<G>().is_err(), "{}", spec.key);
            // Settings may contradict each other, which the game then says.
            if with(min).start::<G>().is_ok() {
                let (game, _) = play::<G>(&with(min), 30);
                assert!(serde_json::from_str::<G::View>(&json::<G>(&game.view())).is_ok(), "{}", spec.key);
            }
        }
    }
}

for_every_mode! {
    fn a_setting_that_a_mode_leaves_unused_changes_nothing<G>(setup) {
        let course = |setup: &Setup| {
            let (game, inputs) = play::<G>(setup, TICKS);
            (game.scores(), serde_json::to_string(&inputs).unwrap())
        };
        let mut changed = setup.clone();
        for &key in G::INFO.mode(&setup.mode).unwrap().unused {
            changed.settings[key] = match G::Settings::specs().iter().find(|spec| spec.key == key).expect(key).kind {
                Kind::Integer { min, .. } => (min + 1).into(),
                Kind::Number { min, .. } => min.into(),
                Kind::Switch => (setup.settings[key] == false).into(),
                Kind::Choice { options } => options[0].name.into(),
            };
        }
        assert!(course(&setup) == course(&changed));
    }
}
