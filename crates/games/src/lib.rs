//! The rules, bots and levels of every Carom game, a folder each.

pub mod balls;
pub mod breakout;
pub mod cannon;
pub mod labyrinth;
pub mod pong;
pub mod watermelon;

use carom_core::{Game, GameInfo, UnknownName, find_named};

/// Work that is generic over the game, for when the game is known only by name.
pub trait GameJob {
    type Output;

    fn run<G: Game>(self) -> Self::Output;
}

macro_rules! games {
    ($($game:ty,)*) => {
        /// Every game, in the order of the arcade.
        pub const GAMES: &[&GameInfo] = &[$(<$game>::INFO),*];

        /// Runs `job` for the game called `id`.
        ///
        /// # Errors
        /// If there is no such game.
        pub fn with_game<J: GameJob>(id: &str, job: J) -> Result<J::Output, UnknownName> {
            let id = find_game(id)?.id;
            $(if id == <$game>::INFO.id {
                return Ok(job.run::<$game>());
            })*
            unreachable!("both lists come from the same games")
        }
    };
}

games! {
    watermelon::Watermelon,
    pong::Pong,
    cannon::Cannon,
    breakout::Breakout,
    labyrinth::Labyrinth,
    balls::Balls,
}

/// # Errors
/// If there is no such game.
pub fn find_game(id: &str) -> Result<&'static GameInfo, UnknownName> {
    find_named("game", id, GAMES, |game| game.id).copied()
}
