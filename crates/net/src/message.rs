//! What clients and the server say to each other, in postcard's encoding.
//!
//! A connection serves one purpose. It opens with a [`Hello`], and closing it cancels that.

use std::sync::Arc;

use carom_core::{Hash, Seat, Setup, Skill, Tick};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::scores::{Answer, Question};
use crate::{MemberId, RoomCode, RoomState, Seconds, Secret, Tape, clean_nickname};

/// Raised whenever a message changes. Two things never do, so that any two releases can tell that
/// they differ: a [`Hello`] starts with the version, and [`Refusal::OtherVersion`] is the first
/// variant of the first [`ToClient`].
pub(crate) const PROTOCOL: u32 = 1;

pub trait Message: Serialize + DeserializeOwned {
    fn encode(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("a message serialises")
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes_exact(bytes).ok()
    }
}

impl Message for Hello {}
impl Message for ToServer {}
impl Message for ToClient {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// See [`Catalog::version`](crate::Catalog::version).
    pub version: String,
    pub request: Request,
}

impl Hello {
    /// # Errors
    /// If `bytes` are not a hello of this `version`.
    pub fn read(bytes: &[u8], version: &str) -> Result<Request, Refusal> {
        match postcard::from_bytes::<&str>(bytes) {
            Ok(theirs) if theirs != version => Err(Refusal::OtherVersion(version.to_owned())),
            _ => Self::decode(bytes).map(|hello| hello.request).ok_or(Refusal::Malformed),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    FindMatch { visitor: Visitor, game: String, mode: String },
    CreateRoom { visitor: Visitor },
    JoinRoom { visitor: Visitor, code: RoomCode },
    Scores(Question),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visitor {
    pub nickname: String,
    /// Whoever shows this takes the visitor's place, even from a live connection.
    pub secret: Secret,
    /// This device's secrets from before it was reloaded. They reclaim only a place that has fallen
    /// silent, so two windows of one device can still be two players.
    pub former_secrets: Vec<Secret>,
    pub spectator: bool,
}

impl Visitor {
    pub const MAX_FORMER_SECRETS: usize = 8;

    pub fn new(nickname: impl Into<String>, secret: Secret) -> Self {
        Self { nickname: nickname.into(), secret, former_secrets: Vec::new(), spectator: false }
    }

    /// The same visitor without whatever is not worth keeping.
    #[must_use]
    pub fn trimmed(&self) -> Self {
        let former_secrets = self.former_secrets.iter().take(Self::MAX_FORMER_SECRETS).copied().collect();
        Self { nickname: clean_nickname(&self.nickname), former_secrets, ..*self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// A seat's inputs for the ticks that follow `after`.
    Inputs {
        round: u32,
        seat: Seat,
        after: Tick,
        tape: Tape,
    },
    /// From the host of a streamed room, a frame for everyone; from a guest, an input for the host.
    Stream(Vec<u8>),
    Ping(Seconds),
    /// Asks for the round again from its start.
    Resync,
    Spectate(bool),
    /// Gives up the round, and stays to watch.
    Resign,
    VoteRematch,
    Leave,

    // These six are the host's alone.
    Choose(Choice),
    AddBot(Skill),
    Remove(MemberId),
    Lock(bool),
    Start,
    BackToLobby,

    /// From anyone, between rounds.
    Rename(String),
}

/// What a host picks for the room to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// The room sets the number of seats, and a new seed each round unless told to keep this one.
    Game {
        #[serde(with = "as_json")]
        setup: Arc<Setup>,
        keep_seed: bool,
    },
    /// Something that runs on the host's device, which has seat 0.
    Stream { title: String, seats: Seat },
}

impl Choice {
    pub fn game(setup: Setup) -> Self {
        Self::Game { setup: setup.into(), keep_seed: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// The last message of a connection.
    Refused(Refusal),
    /// How many are in the queue.
    Waiting(u32),
    Welcome(MemberId),
    State(RoomState),
    /// A round begins, or this is a visitor's first sight of it. Its state has been sent before.
    Round(Round, Relay),
    Relay(Relay),
    Stream(Seat, Vec<u8>),
    /// Someone has started watching a streamed room, and needs a whole frame.
    KeyframeWanted,
    /// The time that a ping gave, and the round's clock when it arrived.
    Pong(Seconds, Seconds),
    /// Why something that the host asked for was not done.
    Declined(String),
    Scores(Answer),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Counts a room's rounds from 1.
    pub number: u32,
    pub program: Program,
    /// Zero at the first tick, and negative during the countdown.
    pub clock: Seconds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Program {
    Game(#[serde(with = "as_json")] Arc<Setup>),
    Stream,
    /// Players of the text protocol, who each run a game of their own and report on it.
    Hearsay,
}

/// The inputs that the server has played since its last relay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relay {
    /// The round's clock.
    pub tick: Tick,
    /// By seat.
    pub tapes: Vec<Tape>,
    pub checks: Vec<Check>,
}

/// The state that the server had in one world after one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub world: u8,
    pub tick: Tick,
    pub hash: Hash,
}

/// Why a connection ended, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("This server runs another version of Carom ({0}). Reload the page, or update the app.")]
    OtherVersion(String),
    #[error("The two sides did not understand each other.")]
    Malformed,
    #[error("There is no room with that code. It may have closed.")]
    NoSuchRoom,
    #[error("That room is locked.")]
    Locked,
    #[error("That room is full.")]
    RoomFull,
    #[error("The host removed you from the room.")]
    Removed,
    #[error("You joined this room from another window.")]
    Replaced,
    #[error("The server is busy. Try again in a moment.")]
    Busy,
    #[error("Too many tries. Wait a minute, then try again.")]
    TooManyTries,
    #[error("The server is shutting down.")]
    ShuttingDown,
    #[error("The room failed, and has closed.")]
    RoomFailed,
    #[error("{0}")]
    Invalid(String),
    #[error("Cannot reach the server: {0}")]
    Unreachable(String),
}

impl Refusal {
    /// Whether the same request may succeed later.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Busy | Self::TooManyTries | Self::ShuttingDown | Self::Unreachable(_))
    }
}

/// A setup holds JSON values, which postcard cannot read back.
pub(crate) mod as_json {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub(crate) fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(value).map_err(ser::Error::custom)?)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
        from: D,
    ) -> Result<T, D::Error> {
        carom_core::foreign::parse_small_json(<&str>::deserialize(from)?.as_bytes())
            .map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hello_of_any_other_version_is_told_so_in_bytes_that_never_change() {
        let refusal = Hello::read(b"\x0299 and whatever follows", "1").unwrap_err();
        assert_eq!(ToClient::Refused(refusal).encode(), b"\0\0\x011");
    }
}
