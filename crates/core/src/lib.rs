//! What every Carom game has in common.
//!
//! A [`Game`] is a pure function of its [`Setup`] and its inputs. Replays, verification, bots and
//! online play are written once on top of that, and no game contains code for them.

mod bot;
pub mod cart;
pub mod files;
pub mod foreign;
mod game;
mod hash;
mod input;
mod level;
mod mode;
mod names;
pub mod replay;
mod rng;
pub mod settings;
mod setup;

pub use bot::{Bot, BotTeam, Skill};
pub use game::{Ending, Frame, Game, GameInfo, Score, Seat, TICK_SECONDS, TICKS_PER_SECOND, Tick, Watchable};
pub use hash::{Hash, StateHasher};
pub use input::{Input, Presses};
pub use level::{Bytes, Level, LevelError, LevelFormat, LevelReport};
pub use mode::{Mode, Ranking, RoomKind};
pub use names::{UnknownName, find_named};
pub use rng::Rng;
pub use setup::{MAX_SEED, Setup, SetupError};
