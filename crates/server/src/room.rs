//! The task that runs one room.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use carom_net::{Choice, Peer, Refusal, Room, RoomCode, ToClient, ToServer, Visitor, random_seed};
use futures_util::FutureExt;
use tokio::sync::mpsc;

use crate::client::Outbox;
use crate::gate::Allowance;
use crate::hub::{Hub, invalid};

/// Connections wait while a room has this many events unread.
const MAX_EVENTS: usize = 128;

pub(crate) type RoomHandle = mpsc::Sender<Event>;

pub(crate) enum Event {
    Admit(Outbox, Visitor),
    Message(Peer, ToServer),
    HungUp(Peer),
}

/// How a room begins.
pub(crate) enum Opening {
    Private {
        host: (Outbox, Visitor),
    },
    /// With no choice, it is a battle of the text protocol.
    Match {
        choice: Option<Choice>,
        players: Vec<(Outbox, Visitor)>,
    },
}

impl Opening {
    fn founders(&self) -> &[(Outbox, Visitor)] {
        match self {
            Self::Private { host } => std::slice::from_ref(host),
            Self::Match { players, .. } => players,
        }
    }

    pub(crate) fn refuse(self, refusal: Refusal) {
        let message = ToClient::Refused(refusal);
        self.founders().iter().for_each(|(outbox, _)| outbox.tell(&message));
    }
}

pub(crate) fn spawn(hub: Arc<Hub>, code: RoomCode, opening: Opening) -> RoomHandle {
    let (handle, mut events) = mpsc::channel(MAX_EVENTS);
    opening.founders().iter().for_each(|(outbox, _)| outbox.seat(handle.clone()));
    tokio::spawn(async move {
        let room = Room::private(code, hub.config.catalog.clone(), random_seed());
        let mut task = Task { hub, room, outboxes: BTreeMap::new(), can_return: true };
        // The code lets anyone in, so the log knows a room by another number.
        let log_id = opening.founders()[0].0.peer.0;
        tracing::info!(room = log_id, founders = opening.founders().len(), "room opened");
        let outcome = AssertUnwindSafe(task.run(opening, &mut events)).catch_unwind().await;
        task.hub.close_room(code);
        let refusal = outcome.unwrap_or_else(|_| {
            tracing::error!(room = log_id, listing = ?task.room.listing(), "room panicked");
            task.hub.metrics.room_panics.add(1);
            Refusal::RoomFailed
        });
        let farewell = ToClient::Refused(refusal);
        task.outboxes.values().for_each(|outbox| outbox.tell(&farewell));
        tracing::info!(room = log_id, rounds = task.room.rounds(), "room closed");
    });
    handle
}

struct Task {
    hub: Arc<Hub>,
    room: Room,
    outboxes: BTreeMap<Peer, Outbox>,
    /// Whether a dropped player's seat is kept. The text protocol has no way to reclaim one.
    can_return: bool,
}

impl Task {
    /// Runs the room until it ends, and says why it did.
    async fn run(&mut self, opening: Opening, events: &mut mpsc::Receiver<Event>) -> Refusal {
        if let Err(refusal) = self.open(opening) {
            return refusal;
        }
        let mut alarm = pin!(tokio::time::sleep(Duration::ZERO));
        let mut rounds = 0;
        let (mut work, mut event) = (Allowance::new(self.hub.config.limits.room_seconds), None);
        loop {
            let began = Instant::now();
            event.into_iter().for_each(|event| self.handle(event));
            self.deliver();
            let rest = work.overdraw(began.elapsed().as_secs_f64());
            if !rest.is_zero() {
                tokio::time::sleep(rest).await;
            }
            if self.room.rounds() > rounds {
                rounds = self.room.rounds();
                self.hub.metrics.rounds.add(1);
            }
            if self.room.is_deserted() {
                return Refusal::NoSuchRoom;
            }
            let deadline =
                self.room.deadline().map(|at| self.hub.started + Duration::from_secs_f64(at.max(0.0)));
            if let Some(deadline) = deadline.filter(|&deadline| deadline != alarm.deadline().into_std()) {
                alarm.as_mut().reset(deadline.into());
            }
            event = tokio::select! {
                Some(event) = events.recv() => Some(event),
                () = &mut alarm, if deadline.is_some() => None,
            };
        }
    }

    fn open(&mut self, opening: Opening) -> Result<(), Refusal> {
        match opening {
            Opening::Private { host: (outbox, visitor) } => self.handle(Event::Admit(outbox, visitor)),
            Opening::Match { choice, players } => {
                self.can_return = choice.is_some();
                let visitors: Vec<_> =
                    players.iter().map(|(outbox, who)| (outbox.peer, who.clone())).collect();
                self.outboxes.extend(players.into_iter().map(|(outbox, _)| (outbox.peer, outbox)));
                self.room.start_match(self.hub.now(), choice, &visitors).map_err(invalid)?;
            }
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) {
        let now = self.hub.now();
        match event {
            Event::Admit(outbox, visitor) => {
                let peer = outbox.peer;
                self.outboxes.insert(peer, outbox);
                self.room.admit(now, peer, &visitor);
            }
            Event::Message(peer, ToServer::Leave) => self.hang_up(peer, false),
            Event::Message(peer, message) => self.room.receive(now, peer, message),
            Event::HungUp(peer) => self.hang_up(peer, self.can_return),
        }
    }

    fn hang_up(&mut self, peer: Peer, may_return: bool) {
        self.outboxes.remove(&peer);
        if may_return {
            self.room.disconnect(self.hub.now(), peer);
        } else {
            self.room.receive(self.hub.now(), peer, ToServer::Leave);
        }
    }

    fn deliver(&mut self) {
        let mut lost = Vec::new();
        for delivery in self.room.advance(self.hub.now()) {
            let bytes = Bytes::from(delivery.bytes);
            for outbox in delivery.to.iter().filter_map(|peer| self.outboxes.get(peer)) {
                let is_slow = outbox.send(bytes.clone()) > self.hub.config.limits.queued_bytes;
                if is_slow {
                    self.hub.metrics.slow_readers.add(1);
                }
                if is_slow || delivery.is_last || !outbox.is_open() {
                    lost.push(outbox.peer);
                }
            }
        }
        if !lost.is_empty() {
            lost.into_iter().for_each(|peer| self.hang_up(peer, self.can_return));
            self.deliver();
        }
    }
}
