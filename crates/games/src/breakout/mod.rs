//! Breakout, on level sets in the LBreakout2 format.

mod balls;
mod bonus;
mod bot;
mod brick;
mod bricks;
pub mod field;
mod flaw;
mod flow;
mod paddle;
mod set;
#[cfg(test)]
mod tests;
mod tuning;
mod view;

use std::sync::Arc;

use carom_core::{
    Ending, Frame, Game, GameInfo, Level, LevelError, LevelFormat, LevelReport, Mode, Presses, Ranking, Rng,
    RoomKind, Score, Setup, SetupError, StateHasher, TICKS_PER_SECOND, Tick, Watchable,
};
use serde::{Deserialize, Serialize};

use self::balls::Ball;
pub use self::bonus::{Bonus, Effect, Effects, Nature};
pub use self::bot::Bot;
pub use self::brick::{Brick, Kind};
pub use self::field::Cell;
use self::field::{Grid, MIDDLE};
pub use self::paddle::DROP_SIZE;
use self::paddle::Paddle;
use self::set::Set;
pub use self::view::{BallView, Drop, Event, PaddleView, Phase, Shot, Stage, View};

const CAMPAIGN: Mode =
    Mode::solo("campaign", "Campaign", "Clear every level of the set before your lives run out.")
        .without(&["race_seconds"]);

const RACE: Mode = Mode {
    room: Some(RoomKind::Race(Ranking::Score)),
    ..Mode::solo("race", "Race", "Three minutes on the same levels as everyone else.").without(&["lives"])
};

carom_core::settings! {
    pub struct Settings {
        /// The level to start on. With 0 a campaign goes on from the level last reached.
        start_level: u32 = integer(0, 0..=9999, ""),
        /// Lives at the start of a campaign.
        lives: u8 = integer(5, 1..=9, ""),
        /// Scales every speed of the ball.
        ball_speed: f32 = number(1.0, 0.5..=2.0, "x"),
        /// Balls in each serve.
        balls: u8 = integer(1, 1..=50, ""),
        /// The length of a race.
        race_seconds: u32 = integer(180, 10..=1800, "s"),
    }
}

/// Where the middle of the paddle is, quantised. The default is the middle of the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(i16);

impl Position {
    const STEPS_PER_PIXEL: f32 = 4.0;

    pub fn from_x(x: f32) -> Self {
        Self(((x - MIDDLE) * Self::STEPS_PER_PIXEL).round() as i16)
    }

    pub fn x(self) -> f32 {
        MIDDLE + f32::from(self.0) / Self::STEPS_PER_PIXEL
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub position: Position,
    /// Sends off the balls on the paddle, and fires the gun once.
    pub launch: Presses,
    /// Keeps the gun firing.
    pub trigger: bool,
    pub recall: Presses,
    pub skip: Presses,
}

impl carom_core::Input for Input {
    fn released(&self) -> Self {
        Self { trigger: false, ..*self }
    }
}

/// What is saved of a campaign, for each set.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The level to go on from, counted from 1.
    pub level: u32,
    /// The furthest level that any game has come to.
    pub reached: u32,
}

#[derive(Clone, Serialize)]
pub struct Breakout {
    /// Counted from 0.
    level: u32,
    /// As [`Progress::reached`].
    reached: u32,
    phase: Phase,
    phase_ticks: Tick,
    ticks_left: Option<Tick>,
    ending: Option<Ending>,
    score: Score,
    lives: u8,
    grid: Grid,
    bricks_at_start: u16,
    /// Ticks of play since a brick was last broken.
    since_broken: Tick,
    timers: Vec<bricks::Timer>,
    paddle: Paddle,
    balls: Vec<Ball>,
    /// The speed of the balls, when no bonus overrules it.
    speed: f32,
    drops: Vec<Drop>,
    shots: Vec<Shot>,
    effects: Effects,
    last_id: u32,
    last_input: Input,
    rng: Rng,
    settings: Settings,
    #[serde(skip)]
    set: Arc<Set>,
    #[serde(skip)]
    stage: Arc<Stage>,
    #[serde(skip)]
    events: Vec<Event>,
}

impl Breakout {
    fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}

/// The level to start on, counted from 0.
fn first_level(saved: &Progress, settings: &Settings, levels: u32) -> Result<u32, SetupError> {
    match settings.start_level {
        // A set may have been edited since its progress was saved.
        0 => Ok(saved.level.clamp(1, levels) - 1),
        chosen if chosen <= levels => Ok(chosen - 1),
        chosen => {
            Err(SetupError::Invalid(format!("start_level is {chosen}, but the set ends at level {levels}")))
        }
    }
}

impl Watchable for Breakout {
    type Stage = Stage;
    type View = View;
    type Event = Event;

    const STEPS_PER_UNIT: u32 = 16;

    fn flaw(frame: &Frame<Self>) -> Option<&'static str> {
        flaw::find(frame)
    }
}

impl Game for Breakout {
    const INFO: &'static GameInfo = &GameInfo {
        id: "breakout",
        title: "Breakout",
        blurb: "Smash 24 levels, or any LBreakout2 set",
        rules: 1,
        modes: &[CAMPAIGN, RACE],
        level_format: Some(LevelFormat { noun: "level set", extensions: &[] }),
    };

    type Settings = Settings;
    type Input = Input;
    type Bot = Bot;

    fn new(setup: &Setup, settings: Settings) -> Result<Self, SetupError> {
        let set = match &setup.level {
            Some(file) => Arc::new(Set::read(file)?),
            None => Set::campaign(),
        };
        let saved: Progress = if setup.mode == RACE.id { Progress::default() } else { setup.progress()? };
        let level = first_level(&saved, &settings, set.len())?;
        let mut game = Self {
            level,
            reached: saved.reached.min(set.len()),
            phase: Phase::Serving,
            phase_ticks: 0,
            ticks_left: (setup.mode == RACE.id).then_some(settings.race_seconds * TICKS_PER_SECOND),
            ending: None,
            score: 0,
            lives: settings.lives,
            grid: Grid::default(),
            bricks_at_start: 0,
            since_broken: 0,
            timers: Vec::new(),
            paddle: Paddle::default(),
            balls: Vec::new(),
            speed: 0.0,
            drops: Vec::new(),
            shots: Vec::new(),
            effects: Effects::default(),
            last_id: 0,
            last_input: Input::default(),
            rng: Rng::new(setup.seed),
            settings,
            set,
            stage: Arc::default(),
            events: Vec::new(),
        };
        game.start_level(level);
        Ok(game)
    }

    fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.ending.is_none() {
            self.step(inputs[0]);
        }
    }

    fn stage(&self) -> Arc<Stage> {
        self.stage.clone()
    }

    fn view(&self) -> View {
        let ball = |ball: &Ball| BallView {
            id: ball.id,
            position: ball.position,
            aim: ball.held.and(Some(ball.heading)),
        };
        View {
            level: self.level + 1,
            lives: self.lives,
            bricks_left: self.grid.left(),
            score: self.score,
            phase: self.phase,
            ticks_left: self.ticks_left,
            can_recall: self.can_recall(),
            can_skip: self.can_skip(),
            paddle: PaddleView {
                x: self.paddle.x,
                width: self.paddle.width,
                vanished: self.paddle_has_vanished(),
            },
            cells: self.grid.symbols(),
            balls: self.balls.iter().map(ball).collect(),
            drops: self.drops.clone(),
            shots: self.shots.clone(),
            effects: self.effects.clone(),
        }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn scores(&self) -> Vec<Score> {
        vec![self.score]
    }

    fn ending(&self) -> Option<Ending> {
        self.ending.clone()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(self);
    }

    fn progress(&self) -> Option<serde_json::Value> {
        let level = 1 + (self.level + u32::from(self.phase == Phase::Cleared)) % self.set.len();
        let progress = Progress { level, reached: self.reached.max(level) };
        self.ticks_left.is_none().then(|| serde_json::json!(progress))
    }

    fn check_level(file: &Level) -> Result<LevelReport, LevelError> {
        let set = Set::read(file)?;
        let facts = [("levels".to_owned(), set.len().into())].into_iter().collect();
        Ok(LevelReport { warnings: set.warnings, facts })
    }
}
