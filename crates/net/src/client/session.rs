//! One visit to a server. It outlives its connections: if one drops, it dials again.

use std::collections::VecDeque;

use carom_core::Seat;

use super::vet::vetted;
use super::{Received, Wire};
use crate::limits::HOST_AWAITED;
use crate::scores::Answer;
use crate::{
    Hello, MemberId, Message, Phase, Refusal, Relay, Request, RoomState, Round, Seconds, ToClient, ToServer,
};

/// A client with nothing to say pings this often, to show that it is there.
const HEARTBEAT: Seconds = 1.0;
/// A connection that leaves a message unanswered for this long is taken for dead.
const PATIENCE: Seconds = 8.0;
/// The same for an answer that may hold a whole level, or wait for a run to be checked.
const LONG_PATIENCE: Seconds = 45.0;
const REDIAL_WAIT: Seconds = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Connecting,
    /// In the queue, with this many players in all.
    Waiting(u32),
    InRoom,
    /// The connection dropped at this time.
    Reconnecting(Seconds),
    Answered(Answer),
    Ended(Refusal),
    Left,
}

/// What the server has said about the round, for whatever plays it.
#[derive(Debug, PartialEq)]
pub enum Feed {
    /// The round from its start, and its clock. It comes first, and again after a reconnection.
    History(Relay, Seconds),
    Relay(Relay),
    Pong {
        sent: Seconds,
        clock: Seconds,
    },
    /// In a streamed room, what the player in a seat sent.
    Stream(Seat, Vec<u8>),
    /// The host of a streamed room should send a whole frame.
    KeyframeWanted,
}

pub struct Session {
    wire: Box<dyn Wire>,
    hello: Hello,
    status: Status,
    now: Seconds,
    redial_at: Option<Seconds>,
    gives_up_at: Option<Seconds>,
    sent_at: Seconds,
    heard_at: Seconds,
    me: Option<MemberId>,
    room: Option<RoomState>,
    round: Option<Round>,
    feed: VecDeque<Feed>,
    declined: Option<String>,
}

impl Session {
    /// Dials, and makes the request.
    pub fn open(now: Seconds, wire: Box<dyn Wire>, hello: Hello) -> Self {
        let mut session = Self {
            wire,
            hello,
            status: Status::Connecting,
            now,
            redial_at: None,
            gives_up_at: None,
            sent_at: now,
            heard_at: now,
            me: None,
            room: None,
            round: None,
            feed: VecDeque::new(),
            declined: None,
        };
        session.dial();
        session
    }

    /// Reads what has arrived, and keeps the connection up. Call it at least once a second.
    pub fn update(&mut self, now: Seconds) {
        self.now = now;
        if self.redial_at.take_if(|redial_at| *redial_at <= now).is_some() {
            self.dial();
        }
        while self.is_connected()
            && let Some(received) = self.wire.receive(now)
        {
            match received {
                Received::Message(bytes) => {
                    let message = ToClient::decode(&bytes).and_then(vetted);
                    self.hear(message.unwrap_or(ToClient::Refused(Refusal::Malformed)));
                }
                Received::Closed(cause) => self.lose_connection(cause),
            }
        }
        if self.is_connected() && self.gives_up_at.is_some_and(|deadline| deadline <= now) {
            self.lose_connection("it does not answer".to_owned());
        }
        if self.status == Status::InRoom && now >= self.sent_at.min(self.heard_at + HEARTBEAT) + HEARTBEAT {
            self.heard_at = now;
            self.send(&ToServer::Ping(now));
        }
    }

    /// Sends a message to the room. While reconnecting, it is dropped.
    pub fn send(&mut self, message: &ToServer) {
        if matches!(self.status, Status::Connecting | Status::InRoom) {
            self.wire.send(self.now, message.encode());
            self.sent_at = self.now;
            if let ToServer::Ping(_) = message {
                self.gives_up_at.get_or_insert(self.now + PATIENCE);
            }
        }
    }

    /// Gives up the place in the room for good. Merely dropping the session keeps it for a while.
    pub fn leave(&mut self) {
        if self.is_connected() {
            self.wire.send(self.now, ToServer::Leave.encode());
        }
        (self.status, self.redial_at) = (Status::Left, None);
    }

    /// Leaves because this device cannot go on.
    pub fn abandon(&mut self, cause: Refusal) {
        self.leave();
        self.status = Status::Ended(cause);
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn me(&self) -> Option<MemberId> {
        self.me
    }

    pub fn room(&self) -> Option<&RoomState> {
        self.room.as_ref()
    }

    /// The round that is being played, or whose results are up.
    pub fn round(&self) -> Option<&Round> {
        let room = self.room().filter(|room| room.phase != Phase::Lobby)?;
        self.round.as_ref().filter(|round| round.number == room.round)
    }

    /// This player's seat in the round. A spectator has none.
    pub fn seat(&self) -> Option<Seat> {
        self.room()?.seat_of(self.me?)
    }

    pub fn is_host(&self) -> bool {
        self.room().is_some_and(|room| room.host.is_some() && room.host == self.me)
    }

    /// The next thing said about [`Self::round`]. A [`Play`](super::Play) reads these itself.
    pub fn next_feed(&mut self) -> Option<Feed> {
        self.feed.pop_front()
    }

    /// Why the room did not do what this player last asked.
    pub fn take_declined(&mut self) -> Option<String> {
        self.declined.take()
    }

    fn is_connected(&self) -> bool {
        self.redial_at.is_none()
            && !matches!(self.status, Status::Answered(_) | Status::Ended(_) | Status::Left)
    }

    fn dial(&mut self) {
        self.wire.dial(self.now);
        self.wire.send(self.now, self.hello.encode());
        let is_redial = matches!(self.status, Status::Reconnecting(_));
        self.gives_up_at = Some(self.now + if is_redial { PATIENCE } else { LONG_PATIENCE });
    }

    fn lose_connection(&mut self, cause: String) {
        let since = if let Status::Reconnecting(since) = self.status { since } else { self.now };
        if self.room.is_none() || self.now - since > HOST_AWAITED {
            self.status = Status::Ended(Refusal::Unreachable(cause));
            return;
        }
        self.redial_at = Some(if self.status == Status::InRoom { self.now } else { self.now + REDIAL_WAIT });
        self.status = Status::Reconnecting(since);
    }

    fn hear(&mut self, message: ToClient) {
        (self.heard_at, self.gives_up_at) = (self.now, None);
        match message {
            ToClient::Refused(refusal) => self.status = Status::Ended(refusal),
            ToClient::Scores(answer) => self.status = Status::Answered(answer),
            ToClient::Waiting(players) => self.status = Status::Waiting(players),
            ToClient::Welcome(me) => (self.me, self.status) = (Some(me), Status::InRoom),
            ToClient::State(room) => self.enter(room),
            ToClient::Declined(cause) => self.declined = Some(cause),
            ToClient::Round(round, history) => {
                if self.round.as_ref().is_none_or(|known| known.number != round.number) {
                    self.feed.clear();
                }
                self.feed.push_back(Feed::History(history, round.clock));
                self.round = Some(round);
            }
            _ if self.round().is_none() => {}
            ToClient::Relay(relay) => self.feed.push_back(Feed::Relay(relay)),
            ToClient::Pong(sent, clock) => self.feed.push_back(Feed::Pong { sent, clock }),
            ToClient::Stream(seat, bytes) => self.feed.push_back(Feed::Stream(seat, bytes)),
            ToClient::KeyframeWanted => self.feed.push_back(Feed::KeyframeWanted),
        }
    }

    /// From now on, a new connection asks for this room.
    fn enter(&mut self, room: RoomState) {
        if let Request::FindMatch { visitor, .. } | Request::CreateRoom { visitor } = &self.hello.request {
            self.hello.request = Request::JoinRoom { visitor: visitor.clone(), code: room.code };
        }
        let awaits_round = room.phase != Phase::Lobby;
        self.room = Some(room);
        if awaits_round && self.round().is_none() {
            self.gives_up_at = Some(self.now + LONG_PATIENCE);
        }
    }
}
