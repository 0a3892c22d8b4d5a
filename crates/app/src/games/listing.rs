//! Hides each game's types, so that screens are compiled once and not once a game.

use std::marker::PhantomData;

use carom_core::replay::{Replay, ReplayError, VerifyError};
use carom_core::settings::{SettingError, Settings, Spec, Values};
use carom_core::{Game, GameInfo, Level, Mode, Setup, SetupError};
use egui::{Color32, Ui};

use super::Cabinet;
use crate::input::Action;
use crate::online::{AnyRound, Worlds};
use crate::session::{AnyPlayback, AnySession, Playback, Player, Session};

/// How a game presents itself in the shell.
pub struct Facade {
    pub accent: Color32,
    pub actions: &'static [&'static Action],
    /// One sentence each on how to play with that device.
    pub mouse_help: &'static str,
    pub touch_help: &'static str,
    pub gamepad_help: &'static str,
    /// How many people can play at one device.
    pub local_players: u8,
    /// How far bots have played when the picker first shows them.
    pub preview_lead_seconds: u32,
}

impl Facade {
    /// The game's own, and those of the shell that work during it.
    pub fn all_actions(&self) -> Vec<&'static Action> {
        [self.actions, &[&Action::PAUSE, &Action::RESTART]].concat()
    }
}

pub trait AnyCabinet: Sync {
    fn info(&self) -> &'static GameInfo;
    fn facade(&self) -> &'static Facade;
    fn specs(&self) -> Vec<Spec>;
    fn has_one_progress_a_mode(&self) -> bool;
    fn setup(&self, mode: &Mode, seed: u64, changed: &Values) -> Result<Setup, SettingError>;
    fn is_standard(&self, setup: &Setup) -> bool;
    fn level_attachments(&self, level: &Level) -> Vec<String>;
    #[cfg(not(target_arch = "wasm32"))]
    fn read_level(&self, path: &std::path::Path) -> Result<Level, carom_core::LevelError>;
    /// `names` is `None` for a game that is not to be recorded.
    fn start(
        &self,
        setup: Setup,
        players: &[Player],
        names: Option<Vec<String>>,
    ) -> Result<Box<dyn AnySession>, SetupError>;
    fn resume(&self, replay: &Replay, players: &[Player]) -> Result<Box<dyn AnySession>, VerifyError>;
    fn watch(&self, replay: Replay) -> Result<Box<dyn AnyPlayback>, ReplayError>;
    fn join_round(&self, room: &carom_net::Session) -> Result<Box<dyn AnyRound>, SetupError>;
    fn menu(&self, ui: &mut Ui, setup: &mut Setup);
    fn guide(&self, ui: &mut Ui);
}

struct Listed<C>(PhantomData<fn() -> C>);

pub(super) const fn listed<C: Cabinet>() -> &'static dyn AnyCabinet {
    &Listed::<C>(PhantomData)
}

impl<C: Cabinet> AnyCabinet for Listed<C> {
    fn info(&self) -> &'static GameInfo {
        C::Shown::INFO
    }

    fn facade(&self) -> &'static Facade {
        C::FACADE
    }

    fn has_one_progress_a_mode(&self) -> bool {
        C::HAS_ONE_PROGRESS_A_MODE
    }

    fn specs(&self) -> Vec<Spec> {
        <C::Shown as Game>::Settings::specs()
    }

    fn setup(&self, mode: &Mode, seed: u64, changed: &Values) -> Result<Setup, SettingError> {
        Setup::with_settings::<C::Shown>(mode, seed, changed)
    }

    fn is_standard(&self, setup: &Setup) -> bool {
        setup.is_standard::<C::Shown>()
    }

    fn level_attachments(&self, level: &Level) -> Vec<String> {
        C::Shown::level_attachments(level)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read_level(&self, path: &std::path::Path) -> Result<Level, carom_core::LevelError> {
        carom_core::files::read_level::<C::Shown>(path)
    }

    fn start(
        &self,
        setup: Setup,
        players: &[Player],
        names: Option<Vec<String>>,
    ) -> Result<Box<dyn AnySession>, SetupError> {
        Ok(Box::new(Session::<C>::start(setup, players, names)?))
    }

    fn resume(&self, replay: &Replay, players: &[Player]) -> Result<Box<dyn AnySession>, VerifyError> {
        Ok(Box::new(Session::<C>::resume(replay, players)?))
    }

    fn watch(&self, replay: Replay) -> Result<Box<dyn AnyPlayback>, ReplayError> {
        Ok(Box::new(Playback::<C>::new(replay)?))
    }

    fn join_round(&self, room: &carom_net::Session) -> Result<Box<dyn AnyRound>, SetupError> {
        Ok(Box::new(Worlds::<C>::new(room)?))
    }

    fn menu(&self, ui: &mut Ui, setup: &mut Setup) {
        C::menu(ui, setup);
    }

    fn guide(&self, ui: &mut Ui) {
        C::guide(ui);
    }
}
