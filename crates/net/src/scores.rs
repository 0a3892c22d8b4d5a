//! What a client asks of the leaderboards. Each question has a connection of its own.

use std::sync::Arc;

use carom_core::replay::InputLog;
use carom_core::{Score, Setup, Tick};
use serde::{Deserialize, Serialize};

use crate::Secret;
use crate::message::as_json;

/// How many entries a leaderboard shows, each with its replay.
pub const TOP: u32 = 100;

/// A leaderboard, under the server's present rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub game: String,
    pub mode: String,
    /// Today's, where everyone plays one seed, rather than that of all time.
    pub daily: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Tests an address.
    AreYouThere,
    Top {
        board: Board,
        player: Secret,
    },
    Replay {
        entry: i64,
    },
    Ticket {
        board: Board,
        player: Secret,
    },
    Submit {
        ticket: Secret,
        player: Secret,
        nickname: String,
        inputs: InputLog,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Here,
    /// The best entries, then the asker's own if it is further down.
    Top(Vec<Entry>),
    Replay(Vec<u8>),
    Ticket(Ticket),
    /// The score that the inputs gave, and the player's best entry, which is now safely stored.
    Accepted {
        score: Score,
        best: Entry,
    },
}

/// Leave to play one ranked run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub id: Secret,
    #[serde(with = "as_json")]
    pub setup: Arc<Setup>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: i64,
    pub rank: u32,
    pub nickname: String,
    pub score: Score,
    pub ticks: Tick,
    pub has_replay: bool,
    /// Whether it is the asker's.
    pub own: bool,
}
