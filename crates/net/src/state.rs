//! What every member knows of a room. It is sent whole whenever it changes, which is seldom.

use std::ops::RangeInclusive;

use carom_core::{Score, Seat, Skill};
use serde::{Deserialize, Serialize};

use crate::RoomCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    pub code: RoomCode,
    /// A room made by matchmaking has none.
    pub host: Option<MemberId>,
    /// Whose device plays the bots: the host's, or another's while the host is away.
    pub bot_runner: Option<MemberId>,
    /// Whether newcomers are turned away.
    pub locked: bool,
    pub listing: Option<Listing>,
    pub members: Vec<Member>,
    pub phase: Phase,
    /// The number of the present round, or of the last one.
    pub round: u32,
    /// Those in the round, by seat. Empty in the lobby.
    pub players: Vec<Player>,
}

/// What the room plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// The ids of the game and its mode, unless the room is streamed.
    pub mode: Option<(String, String)>,
    /// The name of the level or the cart, if there is one.
    pub title: Option<String>,
    pub seats: RangeInclusive<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    pub bot: Option<Skill>,
    pub presence: Presence,
    /// Whether they would rather watch than play.
    pub spectator: bool,
    /// Whether the next round has a seat for them.
    pub seated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub member: MemberId,
    pub name: String,
    pub bot: Option<Skill>,
    pub presence: Presence,
    /// Whether they gave up or left, so that their inputs no longer count.
    pub retired: bool,
    /// Set once it is final.
    pub placing: Option<Placing>,
    pub wants_rematch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    /// Disconnected, and may yet return.
    Away,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// From 1. Players who tie share a place.
    pub place: u8,
    pub score: Score,
    /// First place is no win when the game beat everyone.
    pub won: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Lobby,
    Playing,
    /// The host of a streamed room has stopped sending.
    Stalled,
    Results(Rematch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rematch {
    Open,
    Voting,
    /// Not everyone voted in time. A new vote may begin.
    TimedOut,
    SomeoneLeft,
}

impl RoomState {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn seat_of(&self, id: MemberId) -> Option<Seat> {
        self.players.iter().position(|player| player.member == id).map(|seat| seat as Seat)
    }

    pub fn seated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.seated)
    }

    /// Whether there is something to play, and enough players for it.
    pub fn can_start(&self) -> bool {
        let players = self.seated().count() as Seat;
        self.listing.as_ref().is_some_and(|listing| listing.seats.contains(&players))
    }
}
