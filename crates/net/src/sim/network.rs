//! Connections that delay, stall and drop, in simulated time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use carom_core::Rng;

use crate::{Hello, Message, Peer, Received, Request, Room, Seconds, ToServer, Wire};

const LONGEST_STALL: Seconds = 4.0;
const LONGEST_OUTAGE: Seconds = 8.0;

/// The quality of one player's connection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub round_trip: Seconds,
    /// Each message takes up to this much longer. Order is kept, as TCP keeps it.
    pub jitter: Seconds,
    /// How often nothing gets through for up to four seconds.
    pub stalls_per_minute: f64,
    /// How often the connection breaks, and none can be made for up to eight seconds.
    pub drops_per_minute: f64,
}

impl Conditions {
    /// A connection that never stalls or drops.
    pub fn steady(round_trip: Seconds, jitter: Seconds) -> Self {
        Self { round_trip, jitter, ..Self::default() }
    }
}

/// Messages on their way, each with its time of arrival.
type Flight = VecDeque<(Seconds, Vec<u8>)>;

/// What lies between one player and the room.
pub struct Line {
    conditions: Conditions,
    rng: Rng,
    /// The connection, if one is open. Each has a number of its own.
    peer: Option<Peer>,
    next_peer: u64,
    /// The connection as the room last knew it.
    admitted: Option<Peer>,
    up: Flight,
    down: Flight,
    stalled_until: Seconds,
    broken_until: Seconds,
    /// How many bytes the room has sent this way.
    pub bytes_down: usize,
}

impl Line {
    pub(super) fn new(conditions: Conditions, mut rng: Rng) -> Self {
        Self {
            conditions,
            peer: None,
            next_peer: u64::from(rng.below(u32::MAX)) << 32,
            rng,
            admitted: None,
            up: Flight::new(),
            down: Flight::new(),
            stalled_until: Seconds::MIN,
            broken_until: Seconds::MIN,
            bytes_down: 0,
        }
    }

    /// Holds up everything until `time`.
    pub fn stall_until(&mut self, time: Seconds) {
        self.stalled_until = time;
    }

    /// Breaks the connection, losing what is on its way, and refuses another until `time`.
    pub fn break_until(&mut self, time: Seconds) {
        (self.peer, self.broken_until) = (None, time);
        self.up.clear();
        self.down.clear();
    }

    /// Lets things go wrong at random over a step of `elapsed`.
    pub(super) fn weather(&mut self, now: Seconds, elapsed: Seconds) {
        let mut strikes = |per_minute: f64, longest: Seconds| {
            let until = now + longest * f64::from(self.rng.unit());
            self.rng.chance((per_minute * elapsed / 60.0) as f32).then_some(until)
        };
        let stall = strikes(self.conditions.stalls_per_minute, LONGEST_STALL);
        let outage = strikes(self.conditions.drops_per_minute, LONGEST_OUTAGE);
        self.stalled_until = stall.unwrap_or(self.stalled_until);
        if let Some(until) = outage.filter(|_| now > self.broken_until + LONGEST_OUTAGE) {
            self.break_until(until);
        }
    }

    /// Hands the room what has reached it.
    pub(super) fn feed(&mut self, now: Seconds, room: &mut Room) {
        if let Some(lost) = self.admitted.take_if(|admitted| self.peer != Some(*admitted)) {
            room.disconnect(now, lost);
        }
        while let Some(peer) = self.peer.filter(|_| now >= self.stalled_until)
            && let Some(bytes) = arrived(&mut self.up, now)
        {
            if self.admitted.replace(peer).is_some() {
                ToServer::decode(&bytes).into_iter().for_each(|message| room.receive(now, peer, message));
            } else if let Some(Hello { request: Request::JoinRoom { visitor, .. }, .. }) =
                Hello::decode(&bytes)
            {
                room.admit(now, peer, &visitor);
            }
        }
    }

    pub(super) fn deliver(&mut self, now: Seconds, to: &[Peer], bytes: &[u8]) {
        if self.peer.is_some_and(|peer| to.contains(&peer)) {
            self.bytes_down += bytes.len();
            let arrival = self.arrival(now);
            self.down.push_back((arrival, bytes.to_vec()));
        }
    }

    fn arrival(&mut self, now: Seconds) -> Seconds {
        now + self.conditions.round_trip / 2.0 + self.conditions.jitter * f64::from(self.rng.unit())
    }
}

fn arrived(flight: &mut Flight, now: Seconds) -> Option<Vec<u8>> {
    flight.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, bytes)| bytes)
}

/// A device's end of a line.
pub(super) struct Socket {
    pub(super) line: Rc<RefCell<Line>>,
    /// How far the device's clock is from the line's.
    pub(super) epoch: Seconds,
}

impl Wire for Socket {
    fn dial(&mut self, now: Seconds) {
        let (now, line) = (now - self.epoch, &mut *self.line.borrow_mut());
        line.break_until(line.broken_until);
        line.next_peer += 1;
        line.peer = (now >= line.broken_until).then_some(Peer(line.next_peer));
    }

    fn send(&mut self, now: Seconds, bytes: Vec<u8>) {
        let (now, line) = (now - self.epoch, &mut *self.line.borrow_mut());
        let arrival = line.arrival(now);
        line.up.push_back((arrival, bytes));
    }

    fn receive(&mut self, now: Seconds) -> Option<Received> {
        let (now, line) = (now - self.epoch, &mut *self.line.borrow_mut());
        match line.peer {
            None => Some(Received::Closed("the line is broken".to_owned())),
            Some(_) if now < line.stalled_until => None,
            Some(_) => arrived(&mut line.down, now).map(Received::Message),
        }
    }
}
