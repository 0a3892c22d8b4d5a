//! The replay file, tried on a toy game whose list of things keeps changing.

use std::assert_matches;
use std::sync::Arc;

use carom_core::replay::{self, Header, Recorder, Replay, ReplayError, Summary, Track, VerifyError};
use carom_core::{
    Bot, BotTeam, Ending, Frame, Game, GameInfo, Input, Mode, Presses, Rng, Score, Seat, Setup, SetupError,
    Skill, StateHasher, Tick, Watchable,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Spark {
    id: u32,
    x: f32,
    label: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Strike(Presses);

impl Input for Strike {
    fn released(&self) -> Self {
        self.clone()
    }
}

carom_core::settings! {
    struct NoSettings {}
}

/// Each strike lights a spark and puts out another, and every fifth changes the stage.
#[derive(Clone)]
struct Sparks {
    rng: Rng,
    seen: Presses,
    struck: u32,
    sparks: Vec<Spark>,
    stage: Arc<u32>,
    events: Vec<u32>,
}

impl Watchable for Sparks {
    type Stage = u32;
    type View = Vec<Spark>;
    type Event = u32;
    const STEPS_PER_UNIT: u32 = 8;
}

impl Game for Sparks {
    const INFO: &'static GameInfo = &GameInfo {
        id: "sparks",
        title: "",
        blurb: "",
        rules: 3,
        modes: &[Mode::solo("only", "", "")],
        level_format: None,
    };
    type Settings = NoSettings;
    type Input = Strike;
    type Bot = Striker;

    fn new(setup: &Setup, _: NoSettings) -> Result<Self, SetupError> {
        let rng = Rng::new(setup.seed);
        Ok(Self {
            rng,
            seen: Presses(0),
            struck: 0,
            sparks: Vec::new(),
            stage: Arc::new(0),
            events: Vec::new(),
        })
    }

    fn tick(&mut self, inputs: &[Strike]) {
        self.events.clear();
        self.sparks.iter_mut().for_each(|spark| spark.x += self.rng.below(64) as f32 / 8.0 - 4.0);
        if self.seen.catch_up(inputs[0].0) {
            self.struck += 1;
            self.events.push(self.struck);
            let label = self.rng.chance(0.3).then(|| "\"id\":\u{1}\u{2} 수박".to_owned());
            self.sparks.push(Spark { id: self.struck, x: 0.0, label });
            if self.sparks.len() > 8 {
                self.sparks.remove(self.rng.below(8) as usize);
            }
            if self.struck.is_multiple_of(5) {
                self.stage = Arc::new(self.struck);
            }
        }
    }

    fn stage(&self) -> Arc<u32> {
        self.stage.clone()
    }

    fn view(&self) -> Vec<Spark> {
        self.sparks.clone()
    }

    fn events(&self) -> &[u32] {
        &self.events
    }

    fn scores(&self) -> Vec<Score> {
        vec![self.struck.into()]
    }

    fn ending(&self) -> Option<Ending> {
        None
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(&self.rng, &self.sparks));
    }
}

struct Striker(Rng);

impl Bot<Sparks> for Striker {
    fn new(_: Skill, _: Seat, rng: Rng) -> Self {
        Self(rng)
    }

    fn input(&mut self, game: &Sparks) -> Strike {
        Strike(Presses(game.seen.0.wrapping_add(self.0.chance(0.1).into())))
    }
}

struct Recording {
    recorder: Recorder<Sparks>,
    game: Sparks,
    /// One a tick, from tick 0.
    frames: Vec<Frame<Sparks>>,
}

impl Recording {
    /// `tamper` may change the input that is recorded for a tick, after the game has had the true one.
    fn new(seed: u64, ticks: Tick, tamper: impl Fn(Tick, &mut Strike)) -> Self {
        let setup = Setup::new::<Sparks>(&Sparks::INFO.modes[0], seed);
        let (mut game, mut team) = (setup.start::<Sparks>().unwrap(), BotTeam::new(Skill::Easy, &setup));
        let (mut recorder, mut frames) = (Recorder::new(&setup, Vec::new(), &game), vec![game.frame(0)]);
        for tick in 1..=ticks {
            let mut inputs = team.play(&mut game).to_vec();
            tamper(tick, &mut inputs[0]);
            recorder.record(&inputs, &game);
            frames.push(game.frame(tick));
        }
        Self { recorder, game, frames }
    }

    fn file(&mut self) -> Vec<u8> {
        self.recorder.file(&self.recorder.summary(&self.game))
    }
}

fn verify(file: Vec<u8>) -> Result<(), VerifyError> {
    replay::verify::<Sparks>(&Replay::open(file)?, |_| {})
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_track_gives_back_every_frame_in_order_and_by_seeking(seed: u64, ticks in 0..1500_u32, seeks: [u16; 6]) {
        let mut recording = Recording::new(seed, ticks, |_, _| {});
        prop_assert_eq!(verify(recording.file()), Ok(()));
        let mut track = Track::<Sparks>::new(Replay::open(recording.file()).unwrap()).unwrap();
        let mut events = Vec::new();
        while let Some(frame) = track.next_frame().unwrap() {
            let played = &recording.frames[frame.tick as usize];
            prop_assert_eq!((&frame.view, &frame.stage), (&played.view, &played.stage));
            events.extend(frame.events);
        }
        let tracked = &recording.frames[..=(ticks / 2 * 2) as usize];
        prop_assert_eq!(events, tracked.iter().flat_map(|frame| frame.events.clone()).collect::<Vec<_>>());
        for tick in seeks.map(|seek| Tick::from(seek) % (ticks + 1)) {
            let (frame, played) = (track.seek(tick).unwrap(), &recording.frames[(tick / 2 * 2) as usize]);
            prop_assert_eq!((frame.tick, &frame.view, &frame.stage), (played.tick, &played.view, &played.stage));
        }
    }

    #[test]
    fn one_altered_input_is_found_at_its_tick(seed: u64, at in 1..700_u32) {
        let mut recording = Recording::new(seed, 720, |tick, input| input.0.0 ^= 128 * u8::from(tick == at || tick == at + 1));
        let verdict = verify(recording.file());
        prop_assert!(matches!(verdict, Err(VerifyError::Diverged(tick)) if (at..at + 4).contains(&tick)), "{:?}", verdict);
    }

    #[test]
    fn a_cut_or_corrupted_file_never_verifies_as_another_game(seed: u64, at: prop::sample::Index, flip in 1..=255_u8) {
        let file = Recording::new(seed, 700, |_, _| {}).file();
        let at = at.index(file.len());
        prop_assert!(Replay::open(&file[..at]).is_err());
        let mut corrupted = file.clone();
        corrupted[at] ^= flip;
        if verify(corrupted.clone()).is_ok() {
            let (same, original) = (Replay::open(corrupted).unwrap(), Replay::open(file).unwrap());
            prop_assert_eq!((same.inputs(), same.summary), (original.inputs(), original.summary));
        }
    }
}

#[test]
fn a_forged_score_does_not_verify() {
    let Recording { mut recorder, game, .. } = Recording::new(1, 100, |_, _| {});
    let forged = Summary { scores: vec![999], ..recorder.summary(&game) };
    assert_matches!(verify(recorder.file(&forged)), Err(VerifyError::WrongResult { .. }));
}

#[test]
fn a_replay_from_other_rules_can_be_watched_and_says_why_it_cannot_be_verified() {
    let mut recording = Recording::new(1, 100, |_, _| {});
    let header = Header { rules: Some(2), ..Replay::open(recording.file()).unwrap().header };
    let mut recorder = Recorder::<Sparks>::for_frames(&header, &recording.frames[0]);
    recorder.push_frame(&recording.frames[100]);
    let file = recorder.file(&Summary::of(&recording.game, 100));
    assert_eq!(verify(file.clone()), Err(VerifyError::OtherRules { recorded: 2, current: 3 }));
    let last = Track::<Sparks>::new(Replay::open(file).unwrap()).unwrap().seek(100).unwrap();
    assert_eq!(last.view, recording.game.view());
}

#[test]
fn a_newer_format_is_told_from_a_file_of_another_kind() {
    let mut file = Recording::new(1, 10, |_, _| {}).file();
    file[8] += 1;
    assert_eq!(Replay::open(file).err(), Some(ReplayError::Newer(2)));
    assert_eq!(Replay::open(*b"GIF89a").err(), Some(ReplayError::NotAReplay));
}
