//! Online play, written once for every [`Game`](carom_core::Game).
//!
//! Nothing here owns a socket or a clock: bytes and the time come in as arguments. So the same
//! code runs in the server, in an [`Offline`] game against bots, and in simulated time ([`sim`]).
//!
//! ```text
//! Play<G> -- Session -- Wire ~~ ToServer, ToClient ~~ Room -- Referee
//! predicts   redials                                  lobby   simulates and ranks
//! ```

mod catalog;
mod client;
pub mod limits;
mod link;
mod message;
mod names;
mod queue;
mod referee;
mod room;
pub mod scores;
pub mod sim;
mod state;
mod tape;

pub use catalog::{Catalog, PlayedRun, room_modes};
pub use client::{Feed, Offline, Picture, Play, Received, Session, Status, Wire};
pub use link::{Invitation, LinkError, ServerAddress};
pub use message::{
    Check, Choice, Hello, Message, Program, Refusal, Relay, Request, Round, ToClient, ToServer, Visitor,
};
pub use names::{RoomCode, Secret, clean_nickname, random_seed};
pub use queue::Queue;
pub use room::{Delivery, Peer, Room};
pub use state::{Listing, Member, MemberId, Phase, Placing, Player, Presence, Rematch, RoomState};
pub use tape::Tape;

use carom_core::{TICKS_PER_SECOND, Tick};

/// A moment on whatever steady clock the caller keeps, or a duration.
pub type Seconds = f64;

/// How many ticks, whole and part, fit in `seconds`.
fn ticks_in(seconds: Seconds) -> f64 {
    seconds * f64::from(TICKS_PER_SECOND)
}

/// The last tick that is due by `clock`, which reads zero when a round starts.
fn tick_at(clock: Seconds) -> Tick {
    // The nudge makes this the inverse of `time_of` in spite of rounding.
    (ticks_in(clock) + 1e-6) as Tick
}

/// When `tick` is due.
pub fn time_of(tick: Tick) -> Seconds {
    f64::from(tick) / f64::from(TICKS_PER_SECOND)
}
