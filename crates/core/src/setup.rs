use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::foreign::is_showable;
use crate::settings::{self, SettingError, Settings, Values};
use crate::{Game, Level, LevelError, Mode, Seat, UnknownName};

/// Seeds that Carom picks are at most this, so that any JSON reader keeps them whole.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// All that a game's first tick depends on. It is stored and sent as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub mode: String,
    pub seats: Seat,
    pub seed: u64,
    /// Every setting, defaults included, so that a changed default changes no stored game.
    pub settings: Values,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// What [`Game::progress`] gave at the end of the game before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<serde_json::Value>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error("{0}")]
    Invalid(String),
}

impl Setup {
    /// The standard setup of `mode`.
    ///
    /// # Panics
    /// If the mode's own defaults are not valid settings, which a test of every game rules out.
    pub fn new<G: Game>(mode: &Mode, seed: u64) -> Self {
        Self::with_settings::<G>(mode, seed, &Values::new()).expect("a mode's defaults are valid")
    }

    /// The setup of `mode` with some settings changed.
    ///
    /// # Errors
    /// If a setting is unknown or out of range.
    pub fn with_settings<G: Game>(mode: &Mode, seed: u64, changed: &Values) -> Result<Self, SettingError> {
        Ok(Self {
            game: G::INFO.id.to_owned(),
            mode: mode.id.to_owned(),
            seats: *mode.seats.start(),
            seed,
            settings: settings::resolve(&G::Settings::specs(), mode, changed)?,
            level: None,
            progress: None,
        })
    }

    /// Validates this setup, which may have come from a file or the network, and starts its game.
    ///
    /// # Errors
    /// If any part of it does not suit `G`.
    pub fn start<G: Game>(&self) -> Result<G, SetupError> {
        let invalid = |cause: String| Err(SetupError::Invalid(cause));
        let game = G::INFO.id;
        if self.game != game {
            return invalid(format!("this is a setup for {:?}, not for {game}", self.game));
        }
        let mode = G::INFO.mode(&self.mode)?;
        if mode.id != self.mode {
            return invalid(format!("the mode {:?} is spelled {}", self.mode, mode.id));
        }
        if !mode.seats.contains(&self.seats) {
            let (least, most) = (mode.seats.start(), mode.seats.end());
            return invalid(format!("{} has {least} to {most} seats, not {}", mode.id, self.seats));
        }
        if let Some(level) = &self.level {
            if G::INFO.level_format.is_none() {
                return invalid(format!("{game} has no level files"));
            }
            if !is_showable(&level.name) {
                return invalid("the level's name is too long".to_owned());
            }
            if level.size() > Level::MAX_BYTES {
                return Err(level.error(format!("larger than {} MiB", Level::MAX_BYTES >> 20)).into());
            }
        }
        let values = settings::resolve(&G::Settings::specs(), mode, &self.settings)?;
        match serde_json::from_value(values.into()) {
            Ok(settings) => G::new(self, settings),
            Err(error) => invalid(error.to_string()),
        }
    }

    /// Whether scores made with this setup compare fairly with others of its mode.
    pub fn is_standard<G: Game>(&self) -> bool {
        let has_standard_settings = |mode| Self::new::<G>(mode, self.seed).settings == self.settings;
        self.level.is_none() && G::INFO.mode(&self.mode).is_ok_and(has_standard_settings)
    }

    /// The starting progress, or the default if there is none.
    ///
    /// # Errors
    /// If it is not a `T`.
    pub fn progress<T: DeserializeOwned + Default>(&self) -> Result<T, SetupError> {
        let Some(progress) = &self.progress else { return Ok(T::default()) };
        T::deserialize(progress).map_err(|error| SetupError::Invalid(format!("saved progress: {error}")))
    }
}
