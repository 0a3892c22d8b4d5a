//! A player's side: a [`Session`] with a room, and a [`Play`] for each round of a game.

mod clock;
mod fade;
mod heard;
mod offline;
mod picture;
mod play;
mod prediction;
mod replica;
mod scene;
mod session;
mod vet;

pub use offline::Offline;
pub use picture::Picture;
pub use play::Play;
pub use session::{Feed, Session, Status};

use crate::Seconds;

/// A way to exchange whole messages with a server, in order. Dropping it hangs up.
pub trait Wire {
    /// Opens a new connection, in place of any before it.
    fn dial(&mut self, now: Seconds);

    /// Sends a message, as soon as the connection is open.
    fn send(&mut self, now: Seconds, bytes: Vec<u8>);

    fn receive(&mut self, now: Seconds) -> Option<Received>;
}

pub enum Received {
    Message(Vec<u8>),
    /// The connection ended, or never opened, for this reason.
    Closed(String),
}
