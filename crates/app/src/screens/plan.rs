use carom_core::{Setup, SetupError, Skill};
use carom_net::random_seed;

use super::{LevelFile, title_of};
use crate::Shell;
use crate::games::AnyCabinet;
use crate::session::{AnySession, Player};
use crate::storage::Progress;

/// All that it takes to start a game, and to start it again.
#[derive(Clone)]
pub struct Plan {
    pub cabinet: &'static dyn AnyCabinet,
    pub setup: Setup,
    pub players: Vec<Player>,
    pub level_file: Option<LevelFile>,
}

impl Plan {
    pub(super) fn bot_name(skill: Skill) -> String {
        title_of(&format!("{skill} bot"))
    }

    pub(super) fn names(&self, shell: &Shell) -> Vec<String> {
        let is_alone = !self.players.iter().skip(1).any(|&player| player == Player::Person);
        let has_nickname = !shell.preferences.nickname.trim().is_empty();
        let name = |(seat, player): (usize, &Player)| match *player {
            Player::Bot(skill) => Self::bot_name(skill),
            Player::Person if seat == 0 && (is_alone || has_nickname) => {
                shell.preferences.player_name().to_owned()
            }
            Player::Person => format!("Player {}", seat + 1),
        };
        self.players.iter().enumerate().map(name).collect()
    }

    pub(super) fn is_recorded(&self) -> bool {
        self.cabinet.info().mode(&self.setup.mode).is_ok_and(|mode| mode.recorded)
    }

    /// With a new seed, and the progress as it is now saved.
    pub(super) fn afresh(mut self, shell: &mut Shell) -> Self {
        self.setup.seed = random_seed();
        self.setup.progress = Progress::of(&self.setup).load(&mut shell.store);
        self
    }

    /// Starts from the saved progress, unless that is what keeps the game from starting.
    pub(super) fn start(
        &mut self,
        record: bool,
        shell: &mut Shell,
    ) -> Result<Box<dyn AnySession>, SetupError> {
        let names = record.then(|| self.names(shell));
        self.cabinet.start(self.setup.clone(), &self.players, names.clone()).or_else(|error| {
            self.setup.progress.take().ok_or_else(|| error.clone())?;
            let session = self.cabinet.start(self.setup.clone(), &self.players, names)?;
            Progress::of(&self.setup).reject(&mut shell.store, &error.to_string());
            Ok(session)
        })
    }
}
