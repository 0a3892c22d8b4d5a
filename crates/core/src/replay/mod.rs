//! The replay file: a setup, the inputs, and a compressed track of views.
//!
//! Watching needs only the track, so it works in every later release. [`verify`] plays the inputs
//! again, which works while the rules are the same. `docs/replay-format.md` gives the layout.

mod chunk;
mod file;
mod flat;
mod inputs;
mod recorder;
mod track;
mod verify;

pub use file::{Header, MAX_FILE_BYTES, Replay, Summary};
pub use inputs::InputLog;
pub use recorder::Recorder;
pub use track::Track;
pub use verify::{VerifyError, resume, verify};

/// The file extension of replays.
pub const EXTENSION: &str = "carom";

/// The track holds every second tick. Painters interpolate, so that is as smooth as live play.
pub const TICKS_PER_FRAME: crate::Tick = 2;

/// The longest game that a replay holds: a day.
pub const MAX_TICKS: crate::Tick = 24 * 60 * 60 * crate::TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("not a Carom replay")]
    NotAReplay,
    #[error("made by a newer Carom (replay format {0}); update to open it")]
    Newer(u8),
    #[error("larger than {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl std::fmt::Display) -> ReplayError {
    ReplayError::Damaged(cause.to_string())
}

/// In place of postcard's own errors, which would tell a player nothing.
fn unreadable(part: &str) -> ReplayError {
    damaged(format_args!("{part} is cut short or malformed"))
}
