//! The sizes and times that a client and a server must agree on.

use carom_core::{Seat, TICKS_PER_SECOND, Tick};

use crate::Seconds;

/// The largest message that a client may send. Only one with a level or a ranked run comes near.
pub const MAX_MESSAGE_BYTES: usize = 2 << 20;
/// The largest frame or input of a streamed room.
pub const MAX_STREAM_BYTES: usize = 256 << 10;
pub const MAX_NICKNAME_CHARS: usize = 20;

pub const MAX_PLAYERS: Seat = 5;
/// Players, spectators and bots together.
pub const MAX_MEMBERS: usize = 64;
/// A round that lasts this long is ranked as it stands.
pub const MAX_ROUND_TICKS: Tick = 60 * 60 * TICKS_PER_SECOND;
/// The longest ranked run.
pub const MAX_RUN_TICKS: Tick = 3 * 60 * 60 * TICKS_PER_SECOND;

/// From the moment that enough players are waiting until their room opens.
pub const MATCHMAKING_WAIT: Seconds = 3.0;
/// From the announcement of a round until its first tick.
pub const COUNTDOWN: Seconds = 3.0;
/// How long a dropped player's seat is kept.
pub const SEAT_KEPT: Seconds = 30.0;
/// How long a room waits for its host, who has to leave the page to send the link.
pub const HOST_AWAITED: Seconds = 300.0;
/// From the first vote for a rematch until it fails.
pub const REMATCH_WAIT: Seconds = 30.0;

/// A racer sends inputs this seldom. Nobody's own play waits for them, and each message costs the
/// server more than the ticks in it do.
pub const RACE_BATCH_TICKS: Tick = 15;
/// A racer further behind than this is advanced without their inputs.
pub const RACE_LAG_TICKS: Tick = 2 * TICKS_PER_SECOND;
/// The furthest that a player of a shared world runs ahead of the server.
pub const MAX_LEAD_TICKS: Tick = TICKS_PER_SECOND;
/// The most inputs in one message.
pub const MAX_BATCH_TICKS: Tick = 10 * TICKS_PER_SECOND;
