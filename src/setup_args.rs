use std::path::PathBuf;

use carom_core::settings::{self, Settings, Values};
use carom_core::{Game, Seat, Setup, SetupError, files};
use carom_net::random_seed;

use crate::usage;

/// The flags that choose what is played.
#[derive(clap::Args)]
#[command(next_help_heading = "Setup")]
pub(crate) struct SetupArgs {
    /// The mode; `carom check GAME` lists them
    #[arg(long, value_name = "NAME")]
    pub(crate) mode: Option<String>,
    /// A level file to play
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
    /// The same seed and inputs give the same game [default: random]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// How many play [default: the fewest that the mode allows]
    #[arg(long, value_name = "N")]
    seats: Option<Seat>,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// One setting, which overrides the config file
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl SetupArgs {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }

    /// A cart takes a seed, and nothing else.
    pub(crate) fn suit_a_cart(&self) -> anyhow::Result<()> {
        let is_bare = self.mode.is_none() && self.level.is_none() && self.config.is_none();
        if is_bare && self.seats.is_none() && self.set.is_empty() {
            return Ok(());
        }
        Err(usage("a cart has no modes, levels or settings; of the setup it takes only --seed"))
    }

    /// The setup, and the game that it starts.
    pub(crate) fn start<G: Game>(&self) -> anyhow::Result<(Setup, G)> {
        let mode =
            self.mode.as_deref().map_or(Ok(&G::INFO.modes[0]), |name| G::INFO.mode(name)).map_err(usage)?;
        let mut setup = Setup::with_settings::<G>(mode, self.seed(), &self.settings::<G>()?)?;
        setup.seats = self.seats.unwrap_or(setup.seats);
        setup.level = self.level.as_deref().map(files::read_level::<G>).transpose()?;
        match setup.start() {
            Ok(game) => Ok((setup, game)),
            Err(SetupError::Level(error)) => Err(error.into()),
            Err(error) => Err(usage(error)),
        }
    }

    fn settings<G: Game>(&self) -> anyhow::Result<Values> {
        let specs = G::Settings::specs();
        let mut values = match &self.config {
            Some(path) => settings::read_config(&specs, &files::read_alone(path)?)?,
            None => Values::new(),
        };
        for pair in &self.set {
            let (key, value) =
                pair.split_once('=').ok_or_else(|| usage(format!("--set takes KEY=VALUE, not {pair:?}")))?;
            settings::set(&specs, &mut values, key, &value.into()).map_err(usage)?;
        }
        Ok(values)
    }
}
