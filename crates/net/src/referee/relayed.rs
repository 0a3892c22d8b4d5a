//! Rounds that the server does not simulate, and only passes on.

use carom_core::Seat;

use super::{Audience, Calls, Referee, Standings};
use crate::{Relay, Seconds, ToClient};

const HOST: Seat = 0;
/// Guests are told once the host has sent nothing for this long.
const STALL: Seconds = 2.0;

/// One world, on the host's device. Its frames go to everyone, and the guests' inputs go to it.
pub(crate) struct Streamed {
    standings: Standings,
    /// `None` while it is stalled.
    stalls_at: Option<Seconds>,
}

impl Streamed {
    pub(crate) fn new(players: Seat) -> Self {
        Self { standings: Standings::new(players), stalls_at: Some(STALL) }
    }
}

impl Referee for Streamed {
    fn take_stream(&mut self, clock: Seconds, seat: Seat, bytes: Vec<u8>, calls: &mut Calls) {
        let audience = if seat == HOST {
            self.stalls_at = Some(clock + STALL);
            Audience::AllBut(HOST)
        } else {
            Audience::Only(HOST)
        };
        calls.push((audience, ToClient::Stream(seat, bytes)));
    }

    fn retire(&mut self, seat: Seat) {
        if seat == HOST {
            self.standings.knock_out(&self.standings.unplaced(), |_| 0);
            self.standings.deny_the_win();
        }
    }

    fn advance(&mut self, clock: Seconds, _calls: &mut Calls) {
        self.stalls_at.take_if(|stalls_at| *stalls_at <= clock);
    }

    fn deadline(&self) -> Option<Seconds> {
        self.stalls_at
    }

    fn catch_up(&self, calls: &mut Calls) -> Relay {
        calls.push((Audience::Only(HOST), ToClient::KeyframeWanted));
        Relay::default()
    }

    fn standings(&self) -> &Standings {
        &self.standings
    }

    fn is_stalled(&self) -> bool {
        self.stalls_at.is_none()
    }
}

/// A world for each player, on their own device. Each is believed about it, and about being out.
pub(crate) struct Hearsay {
    standings: Standings,
    ends_at: Seconds,
}

impl Hearsay {
    pub(crate) fn new(players: Seat, ends_at: Seconds) -> Self {
        Self { standings: Standings::new(players), ends_at }
    }
}

impl Referee for Hearsay {
    fn take_stream(&mut self, _clock: Seconds, seat: Seat, bytes: Vec<u8>, calls: &mut Calls) {
        calls.push((Audience::AllBut(seat), ToClient::Stream(seat, bytes)));
    }

    fn retire(&mut self, seat: Seat) {
        self.standings.knock_out(&[seat], |_| 0);
    }

    fn advance(&mut self, clock: Seconds, _calls: &mut Calls) {
        if clock >= self.ends_at {
            self.standings.knock_out(&self.standings.unplaced(), |_| 0);
        }
    }

    fn deadline(&self) -> Option<Seconds> {
        Some(self.ends_at)
    }

    fn standings(&self) -> &Standings {
        &self.standings
    }
}
