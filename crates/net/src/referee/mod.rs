//! The server's side of one round. There is a referee for each kind of room.

mod race;
mod relayed;
mod shared;
mod standings;
mod world;

use carom_core::{Hash, Seat, Tick};
pub(crate) use race::Race;
pub(crate) use relayed::{Hearsay, Streamed};
pub(crate) use shared::Shared;
pub(crate) use standings::Standings;

use crate::{Relay, Seconds, Tape, ToClient};

pub(crate) enum Audience {
    Everyone,
    Only(Seat),
    AllBut(Seat),
}

/// What a referee has to say, in order.
pub(crate) type Calls = Vec<(Audience, ToClient)>;

/// Each `clock` is the round's, which reads zero at the first tick. The room has already checked
/// that a sender holds the seat, and calls [`Self::advance`] after anything else.
pub(crate) trait Referee: Send {
    fn take_inputs(&mut self, _clock: Seconds, _seat: Seat, _after: Tick, _tape: &Tape) {}

    fn take_stream(&mut self, _clock: Seconds, _seat: Seat, _bytes: Vec<u8>, _calls: &mut Calls) {}

    /// The player has given up, or left for good.
    fn retire(&mut self, seat: Seat);

    fn advance(&mut self, _clock: Seconds, _calls: &mut Calls) {}

    /// When [`Self::advance`] next has something to do of its own accord.
    fn deadline(&self) -> Option<Seconds> {
        None
    }

    /// All that has been relayed so far, for a newcomer.
    fn catch_up(&self, _calls: &mut Calls) -> Relay {
        Relay::default()
    }

    fn standings(&self) -> &Standings;

    fn is_stalled(&self) -> bool {
        false
    }

    /// The state of each world.
    fn hashes(&self) -> Vec<Hash> {
        Vec::new()
    }
}
