use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Game, Rng, Seat, Setup, UnknownName, find_named};

/// A player made of code. It lives outside the game and produces inputs, as a person does.
///
/// It does a fixed amount of work a tick, and reseeds any clone that it searches, so it cannot see
/// the future. It may take over a game in progress.
pub trait Bot<G: Game>: Send {
    fn new(skill: Skill, seat: Seat, rng: Rng) -> Self;

    /// The input for the next tick.
    fn input(&mut self, game: &G) -> G::Input;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// What a bot of this skill is called among players.
    pub fn player_name(self) -> String {
        format!("{self} bot")
    }

    /// A bot of this skill, whose choices owe nothing to the game's own generator.
    pub fn bot<G: Game>(self, seat: Seat, seed: u64) -> G::Bot {
        G::Bot::new(self, seat, Rng::stream(seed, 1 + u64::from(seat)))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Skill {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named("bot", name, &Self::ALL, |skill| skill.name()).copied()
    }
}

/// A bot in every seat.
pub struct BotTeam<G: Game> {
    bots: Vec<G::Bot>,
    inputs: Vec<G::Input>,
}

impl<G: Game> BotTeam<G> {
    pub fn new(skill: Skill, setup: &Setup) -> Self {
        let bots = (0..setup.seats).map(|seat| skill.bot::<G>(seat, setup.seed)).collect();
        Self { bots, inputs: Vec::new() }
    }

    /// Plays one tick, and returns the inputs that it used.
    pub fn play(&mut self, game: &mut G) -> &[G::Input] {
        self.inputs.clear();
        self.inputs.extend(self.bots.iter_mut().map(|bot| bot.input(game)));
        game.tick(&self.inputs);
        &self.inputs
    }
}
