use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::settings::Settings;
use crate::{
    Bot, Hash, Input, Level, LevelError, LevelFormat, LevelReport, Mode, Setup, SetupError, StateHasher,
    UnknownName, find_named,
};

pub const TICKS_PER_SECOND: Tick = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A moment in a game, or a duration, in sixtieths of a second.
pub type Tick = u32;
/// A player's position in the list of inputs.
pub type Seat = u8;
pub type Score = i64;

/// Something that can be drawn and recorded: every game, and a cart.
///
/// All three types are stored in replays by field name, so a later release must still read what
/// an earlier one wrote: give a new field `#[serde(default)]`, and never rename one.
pub trait Watchable: Sized + 'static {
    /// What rarely changes, such as a maze. A replay stores it only when it is replaced.
    type Stage: Serialize + DeserializeOwned + Send + Sync;
    /// All else that a painter needs. Start each item of a changing list with a field named `id`:
    /// the replay then follows items as the list shifts, and stays small.
    type View: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// Something that happened in one tick, and starts sounds and particles.
    type Event: Serialize + DeserializeOwned + Clone + PartialEq + Debug + Send + Sync;

    /// A replay rounds each float of a view or event to this many steps a unit.
    const STEPS_PER_UNIT: u32;
    /// A replay with a float further from zero than this is refused.
    const LARGEST_FLOAT: f32 = 1e6;

    /// Names a part of `frame` that no game could have given. Anyone can write a replay, and
    /// painters trust what passes this, so it bounds whatever they count, index or divide by.
    fn flaw(_frame: &Frame<Self>) -> Option<&'static str> {
        None
    }
}

/// The rules of one game. It has no clock, I/O or thread, and gives the same bits on every target.
/// Clones are made often, by bots and by rollback, so they share their level data.
pub trait Game: Watchable + Clone + Send + Sync {
    const INFO: &'static GameInfo;

    type Settings: Settings;
    type Input: Input;
    type Bot: Bot<Self>;

    /// Builds the first state. Call [`Setup::start`] instead, which validates the setup first.
    ///
    /// # Errors
    /// If the level is broken, or the settings contradict each other.
    fn new(setup: &Setup, settings: Self::Settings) -> Result<Self, SetupError>;

    /// Advances by one tick, given one input a seat. Any input is safe, since inputs arrive from
    /// the network. Once the game has ended, nothing changes and there are no events.
    fn tick(&mut self, inputs: &[Self::Input]);

    /// The same `Arc` for as long as the stage is unchanged.
    fn stage(&self) -> Arc<Self::Stage>;

    fn view(&self) -> Self::View;

    /// What happened in the last tick.
    fn events(&self) -> &[Self::Event];

    /// One score a seat, or a side.
    fn scores(&self) -> Vec<Score>;

    fn ending(&self) -> Option<Ending>;

    /// Feeds `hasher` the state that later ticks depend on.
    fn hash_state(&self, hasher: &mut StateHasher);

    /// What the next game of this mode and level should get as [`Setup::progress`].
    fn progress(&self) -> Option<serde_json::Value> {
        None
    }

    /// Validates a level file. Only games with a [`GameInfo::level_format`] are asked.
    ///
    /// # Errors
    /// The first fault in the file.
    fn check_level(_level: &Level) -> Result<LevelReport, LevelError> {
        Ok(LevelReport::default())
    }

    /// The files beside a level that it refers to, which are then loaded into [`Level::files`].
    fn level_attachments(_level: &Level) -> Vec<String> {
        Vec::new()
    }

    /// Whether `event` decides something, as a point or a death does. A player who shares this
    /// world online sees a prediction of it, and is told of such an event only once it is certain.
    fn is_decisive(_event: &Self::Event) -> bool {
        false
    }

    /// Copies what decisive events change, such as the score, from `certain` into a predicted view.
    fn keep_certain(_predicted: &mut Self::View, _certain: &Self::View) {}

    fn hash(&self) -> Hash {
        let mut hasher = StateHasher::default();
        self.hash_state(&mut hasher);
        hasher.finish()
    }

    fn frame(&self, tick: Tick) -> Frame<Self> {
        Frame { tick, stage: self.stage(), view: self.view(), events: self.events().to_vec() }
    }
}

/// How a game presents itself to menus, the command line and the server.
#[derive(Debug)]
pub struct GameInfo {
    pub id: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    /// Raised whenever the same setup and inputs give another game than before.
    pub rules: u32,
    /// The first is the default.
    pub modes: &'static [Mode],
    pub level_format: Option<LevelFormat>,
}

impl GameInfo {
    /// # Errors
    /// If the game has no such mode.
    pub fn mode(&self, id: &str) -> Result<&'static Mode, UnknownName> {
        find_named("mode", id, self.modes, |mode| mode.id)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The players failed: the jar overflowed, the last life went.
    Lost,
    /// Time or steps ran out with nobody beaten, so only the scores count.
    Finished,
    /// These seats, or sides, won.
    WonBy(Vec<Seat>),
}

/// All that can be seen and heard of one moment.
pub struct Frame<W: Watchable> {
    pub tick: Tick,
    pub stage: Arc<W::Stage>,
    pub view: W::View,
    /// What happened since the frame before.
    pub events: Vec<W::Event>,
}

impl<W: Watchable> Clone for Frame<W> {
    fn clone(&self) -> Self {
        Self {
            tick: self.tick,
            stage: self.stage.clone(),
            view: self.view.clone(),
            events: self.events.clone(),
        }
    }
}
