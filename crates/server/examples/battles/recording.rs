//! Battles played beforehand, by bots that are given a person's restless hand.

use carom_core::{Bot, Game, Rng, Score, Setup, Skill, TICKS_PER_SECOND, Tick};
use carom_games::watermelon::{Input, Watermelon};
use carom_net::time_of;
use serde_json::json;

pub(crate) const SEATS: usize = 5;
/// The chance in each tick that a resting hand starts to wander, or a wandering one rests.
const CHANGE_OF_MIND: f32 = 0.05;
/// How often a client of the text protocol is taken to send its board: the least that looks live.
const TEXT_BOARDS_PER_SECOND: f64 = 10.0;

pub(crate) struct Lane {
    pub(crate) inputs: Vec<Input>,
    /// The final score, if the jar overflowed.
    pub(crate) score: Option<Score>,
    /// Once a second, the number of fruits and the length of the text protocol's line for them.
    samples: Vec<(usize, usize)>,
}

pub(crate) struct Battle {
    pub(crate) setup: Setup,
    pub(crate) lanes: Vec<Lane>,
    /// When it ends, and when the first player is out.
    pub(crate) last_tick: Tick,
    pub(crate) full_ticks: Tick,
    pub(crate) full_seconds: f64,
    pub(crate) player_seconds: f64,
    pub(crate) fruit_seconds: f64,
    /// What one player would be sent over `full_seconds` by the text protocol.
    pub(crate) text_bytes_down: f64,
}

impl Battle {
    pub(crate) fn record(seed: u64, seconds: u32) -> Self {
        let setup = Setup::new::<Watermelon>(Watermelon::INFO.mode("survival").expect("it is a mode"), seed);
        let lanes: Vec<_> = (0..SEATS as u64)
            .map(|seat| Lane::record(&setup, Rng::stream(seed, 1 + seat), seconds))
            .collect();
        let mut lengths: Vec<_> = lanes.iter().map(|lane| lane.inputs.len() as Tick).collect();
        lengths.sort_unstable();
        let (full_ticks, last_tick) = (lengths[0], lengths[SEATS - 2]);
        let samples = |ticks: Tick| {
            lanes.iter().flat_map(move |lane| lane.samples.iter().take((ticks / TICKS_PER_SECOND) as usize))
        };
        let opponents = (SEATS - 1) as f64 / SEATS as f64;
        Self {
            last_tick,
            full_ticks,
            full_seconds: time_of(full_ticks),
            player_seconds: lengths.iter().map(|&length| time_of(length.min(last_tick))).sum(),
            fruit_seconds: samples(last_tick).map(|&(fruits, _)| fruits as f64).sum(),
            text_bytes_down: samples(full_ticks).map(|&(_, bytes)| bytes as f64).sum::<f64>()
                * opponents
                * TEXT_BOARDS_PER_SECOND,
            setup,
            lanes,
        }
    }

    pub(crate) fn seconds(&self) -> f64 {
        time_of(self.last_tick)
    }
}

impl Lane {
    fn record(setup: &Setup, mut rng: Rng, seconds: u32) -> Self {
        let mut game: Watermelon = setup.start().expect("a standard setup starts");
        let mut bot = <Watermelon as Game>::Bot::new(*rng.pick(&[Skill::Easy, Skill::Normal]), 0, rng.fork());
        let (mut inputs, mut samples, mut drift) = (Vec::new(), Vec::new(), 0.0);
        while game.ending().is_none() && samples.len() < seconds as usize {
            if rng.chance(CHANGE_OF_MIND) {
                drift = if drift == 0.0 { *rng.pick(&[-3.0, -1.0, 1.0, 3.0]) } else { 0.0 };
            }
            let mut input = bot.input(&game);
            input.aim_at(input.x() + drift);
            game.tick(&[input]);
            inputs.push(input);
            if inputs.len().is_multiple_of(TICKS_PER_SECOND as usize) {
                samples.push(sample(&game));
            }
        }
        Self { inputs, score: game.ending().map(|_| game.scores()[0]), samples }
    }
}

fn sample(game: &Watermelon) -> (usize, usize) {
    let view = game.view();
    let tenths = |pixels: f32| (f64::from(pixels) * 10.0).round() / 10.0;
    let fruits = view.fruits.iter().map(|fruit| json!({"type": fruit.kind, "x": tenths(fruit.x), "y": tenths(fruit.y), "radius": tenths(fruit.radius)}));
    let board = json!({"nickname": "Player", "score": view.score, "isGameOver": false, "fruits": Vec::from_iter(fruits)});
    (view.fruits.len(), format!("OPPONENT_STATE:{board}\n").len())
}
