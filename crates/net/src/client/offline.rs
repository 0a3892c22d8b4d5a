//! A room on this device, with no socket between.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Received, Session, Wire};
use crate::{Catalog, Hello, Message, Peer, Request, Room, RoomCode, Seconds, Secret, ToServer, Visitor};

const ONLY_PEER: Peer = Peer(0);

/// The room of a game against bots. It moves only as its session's clock does, so it can be paused.
pub struct Offline {
    room: Room,
    inbox: VecDeque<Vec<u8>>,
}

impl Offline {
    /// A session whose player is the host of a new room.
    pub fn session(now: Seconds, catalog: Arc<Catalog>, nickname: &str, entropy: u64) -> Session {
        let (version, visitor) = (catalog.version(), Visitor::new(nickname, Secret([0; 16])));
        let wire =
            Self { room: Room::private(RoomCode::from_random(0), catalog, entropy), inbox: VecDeque::new() };
        Session::open(now, Box::new(wire), Hello { version, request: Request::CreateRoom { visitor } })
    }
}

impl Wire for Offline {
    fn dial(&mut self, _now: Seconds) {}

    fn send(&mut self, now: Seconds, bytes: Vec<u8>) {
        if self.room.is_deserted() {
            if let Some(Hello { request: Request::CreateRoom { visitor }, .. }) = Hello::decode(&bytes) {
                self.room.admit(now, ONLY_PEER, &visitor);
            }
        } else if let Some(message) = ToServer::decode(&bytes) {
            self.room.receive(now, ONLY_PEER, message);
        }
    }

    fn receive(&mut self, now: Seconds) -> Option<Received> {
        self.inbox.extend(self.room.advance(now).map(|delivery| delivery.bytes));
        self.inbox.pop_front().map(Received::Message)
    }
}
