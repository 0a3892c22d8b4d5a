//! Pong: endless against a paddle that adapts to the player, or first to 11 between two people.

mod bot;
mod court;
mod difficulty;
mod flaw;
mod input;
mod rally;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use carom_core::{
    Ending, Frame, Game, GameInfo, Mode, Rng, RoomKind, Score, Seat, Setup, SetupError, StateHasher, Tick,
    Watchable,
};
use carom_physics::cast::Ball;
use serde::Serialize;

pub use self::bot::Bot;
pub use self::court::{BALL_RADIUS, CENTRE, HEIGHT, PADDLE_WIDTH, Side, WIDTH};
use self::difficulty::Difficulty;
pub use self::difficulty::{LevelHistory, TOP_LEVEL};
pub use self::input::{Input, Position, Return};
pub use self::view::{Event, PaddleView, View};

const ADAPTIVE: Mode = Mode {
    scored: false,
    ..Mode::solo("adaptive", "Adaptive", "An endless match against a paddle that finds your level.")
        .without(&["points"])
};

const VERSUS: Mode = Mode {
    seats: 2..=2,
    scored: false,
    room: Some(RoomKind::Shared),
    defaults: &[("crossing_seconds", "1.8")],
    ..Mode::solo("versus", "Versus", "First to 11, on one device or online.").without(&[
        "remember_level",
        "left_automatic",
        "right_automatic",
    ])
};

carom_core::settings! {
    pub struct Settings {
        /// Start an adaptive match at the level where the last one ended.
        remember_level: bool = switch(true),
        /// Time for the ball to cross, when no level is remembered.
        crossing_seconds: f32 = number(3.0, 1.0..=4.0, "s"),
        /// Height of the paddles in ball widths, when no level is remembered.
        paddle_height: u8 = integer(9, 5..=15, ""),
        /// Accuracy of an automatic paddle, when no level is remembered.
        accuracy: f32 = number(0.2, 0.1..=1.0, ""),
        /// Start an adaptive match with the left paddle automatic.
        left_automatic: bool = switch(false),
        /// Start an adaptive match with the right paddle automatic.
        right_automatic: bool = switch(true),
        /// Points that win a versus match.
        points: u32 = integer(11, 1..=99, ""),
    }
}

#[derive(Clone, Debug, Serialize)]
struct Paddle {
    y: f32,
    automatic: bool,
    switched: bool,
    score: u32,
    last_return: Option<Return>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pong {
    /// The points that win a versus match. Without them the game adapts.
    goal: Option<u32>,
    difficulty: Difficulty,
    /// What `difficulty` was after the last point of a person against an automatic paddle. Two of
    /// a kind drive it to one end of its range, which says nothing about the player.
    earned: Difficulty,
    paddles: [Paddle; 2],
    ball: Ball,
    /// Ticks until the ball leaves the centre.
    serve_in: Tick,
    /// Counts serves and returns.
    flight: u16,
    rally: u16,
    longest_rally: u16,
    /// How far beside the ball an automatic paddle aims in this flight, from -1 to 1.
    aim_error: f32,
    slip: Option<rally::Slip>,
    rng: Rng,
    #[serde(skip)]
    history: Arc<LevelHistory>,
    #[serde(skip)]
    events: Vec<Event>,
}

impl Pong {
    /// The seat that moves the paddle of `side`, unless it is automatic.
    fn player_of(&self, side: Side) -> Option<Seat> {
        (!self.paddles[side.index()].automatic).then_some(view::seat_of(side, self.goal))
    }

    fn switch_paddles(&mut self, input: &Input) {
        for (paddle, switched) in self.paddles.iter_mut().zip(input.switched) {
            paddle.automatic ^= std::mem::replace(&mut paddle.switched, switched) != switched;
        }
    }

    fn award_point(&mut self, scorer: Side) {
        self.paddles[scorer.index()].score += 1;
        self.events.push(Event::Point { scorer, y: self.ball.position.y });
        let conceded = scorer.other();
        if self.goal.is_none() {
            self.difficulty.adapt(conceded, self.paddles[conceded.index()].automatic);
            if self.paddles[0].automatic != self.paddles[1].automatic {
                self.earned = self.difficulty;
            }
            let played = self.paddles.iter().map(|paddle| paddle.score).sum();
            Arc::make_mut(&mut self.history).record(played, self.difficulty.level());
        }
        self.prepare_serve(conceded);
    }
}

impl Watchable for Pong {
    type Stage = LevelHistory;
    type View = View;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 100;

    fn flaw(frame: &Frame<Self>) -> Option<&'static str> {
        flaw::find(frame)
    }
}

impl Game for Pong {
    const INFO: &'static GameInfo = &GameInfo {
        id: "pong",
        title: "Pong",
        blurb: "An opponent that finds your level",
        rules: 1,
        modes: &[ADAPTIVE, VERSUS],
        level_format: None,
    };

    type Settings = Settings;
    type Input = Input;
    type Bot = Bot;

    fn new(setup: &Setup, settings: Settings) -> Result<Self, SetupError> {
        let adapts = setup.mode == ADAPTIVE.id;
        let remembered: Option<Difficulty> =
            if adapts && settings.remember_level { setup.progress()? } else { None };
        let difficulty = remembered.unwrap_or_else(|| Difficulty::from_settings(&settings));
        if !difficulty.is_valid() {
            return Err(SetupError::Invalid("saved progress: the level is out of range".to_owned()));
        }
        let paddle = |automatic| Paddle {
            y: CENTRE.y,
            automatic: automatic && adapts,
            switched: false,
            score: 0,
            last_return: None,
        };
        let mut game = Self {
            goal: (!adapts).then_some(settings.points),
            difficulty,
            earned: difficulty,
            paddles: [settings.left_automatic, settings.right_automatic].map(paddle),
            ball: Ball::default(),
            serve_in: 0,
            flight: 0,
            rally: 0,
            longest_rally: 0,
            aim_error: 0.0,
            slip: None,
            rng: Rng::new(setup.seed),
            history: Arc::new(LevelHistory::new(difficulty.level())),
            events: Vec::new(),
        };
        let receiver = if adapts { Side::Left } else { *game.rng.pick(&Side::BOTH) };
        game.prepare_serve(receiver);
        Ok(game)
    }

    fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.ending().is_some() {
            return;
        }
        if self.goal.is_none() {
            self.switch_paddles(&inputs[0]);
        }
        self.move_paddles(inputs);
        if self.serve_in > 0 {
            return self.count_down_to_serve();
        }
        self.honour_seen_return(inputs);
        self.move_ball();
        if let Some(scorer) = self.scorer() {
            self.award_point(scorer);
        }
    }

    fn stage(&self) -> Arc<LevelHistory> {
        self.history.clone()
    }

    fn view(&self) -> View {
        let paddles = Side::BOTH.map(|side| {
            let Paddle { y, automatic, last_return, .. } = self.paddles[side.index()];
            let (height, accuracy) = (self.difficulty.height() / HEIGHT, self.difficulty.accuracy(side));
            PaddleView { y, height, accuracy, automatic, last_return }
        });
        View {
            ball: self.ball.position,
            serve: (self.serve_in > 0).then(|| self.ball.velocity.normalize()),
            crossing_seconds: self.difficulty.crossing_seconds(),
            paddles,
            scores: self.paddles.each_ref().map(|paddle| paddle.score),
            rally: self.rally,
            longest_rally: self.longest_rally,
            overtime: rally::overtime(self.rally),
            level: self.difficulty.level(),
            goal: self.goal,
        }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn scores(&self) -> Vec<Score> {
        self.paddles.iter().map(|paddle| paddle.score.into()).collect()
    }

    fn ending(&self) -> Option<Ending> {
        let winner = self.paddles.iter().position(|paddle| Some(paddle.score) == self.goal)?;
        Some(Ending::WonBy(vec![winner as Seat]))
    }

    fn is_decisive(event: &Event) -> bool {
        matches!(event, Event::Point { .. })
    }

    fn keep_certain(predicted: &mut View, certain: &View) {
        predicted.scores = certain.scores;
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(self);
    }

    fn progress(&self) -> Option<serde_json::Value> {
        self.goal.is_none().then(|| serde_json::json!(self.earned))
    }
}
