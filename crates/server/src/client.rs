//! One connection as the queues and rooms see it, whichever protocol it speaks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use axum::body::Bytes;
use carom_net::{Message, Peer, Refusal, RoomCode, ToClient, ToServer, Visitor};
use tokio::sync::mpsc;

use crate::gate::Pass;
use crate::hub::{Hub, Wanted};
use crate::room::{Event, Opening, RoomHandle};

enum Letter {
    /// An encoded [`ToClient`].
    Message(Bytes),
    /// From now on, this is where the client's messages go.
    Seated(RoomHandle),
}

/// The way to a client. Dropping it hangs up, once what is queued has been sent.
pub(crate) struct Outbox {
    pub(crate) peer: Peer,
    letters: mpsc::UnboundedSender<Letter>,
    queued_bytes: Arc<AtomicUsize>,
}

impl Outbox {
    /// Queues a message, and says how many bytes were waiting before it.
    pub(crate) fn send(&self, bytes: Bytes) -> usize {
        let waiting = self.queued_bytes.fetch_add(bytes.len(), Ordering::Relaxed);
        self.post(Letter::Message(bytes));
        waiting
    }

    pub(crate) fn tell(&self, message: &ToClient) {
        self.send(message.encode().into());
    }

    pub(crate) fn seat(&self, room: RoomHandle) {
        self.post(Letter::Seated(room));
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.letters.is_closed()
    }

    fn post(&self, letter: Letter) {
        // Whoever holds the outbox learns from `is_open` that the client has gone.
        drop(self.letters.send(letter));
    }
}

/// The connection's end. Dropping it leaves the queue, or disconnects from the room.
pub(crate) struct Client {
    hub: Arc<Hub>,
    peer: Peer,
    letters: mpsc::UnboundedReceiver<Letter>,
    queued_bytes: Arc<AtomicUsize>,
    queue: Option<Wanted>,
    room: Option<RoomHandle>,
}

impl Client {
    fn new(hub: &Arc<Hub>) -> (Self, Outbox) {
        static NEXT_PEER: AtomicU64 = AtomicU64::new(0);
        let peer = Peer(NEXT_PEER.fetch_add(1, Ordering::Relaxed));
        let ((sender, letters), queued_bytes) = (mpsc::unbounded_channel(), Arc::<AtomicUsize>::default());
        let outbox = Outbox { peer, letters: sender, queued_bytes: queued_bytes.clone() };
        (Self { hub: hub.clone(), peer, letters, queued_bytes, queue: None, room: None }, outbox)
    }

    pub(crate) fn find_match(hub: &Arc<Hub>, wanted: Wanted, visitor: Visitor) -> Result<Self, Refusal> {
        let (mut client, outbox) = Self::new(hub);
        hub.enqueue(wanted, outbox, visitor)?;
        client.queue = Some(wanted);
        Ok(client)
    }

    pub(crate) fn create_room(hub: &Arc<Hub>, pass: &Pass, visitor: Visitor) -> Result<Self, Refusal> {
        pass.with_usage(|usage| usage.new_rooms.spend(1.0))?;
        let (mut client, outbox) = Self::new(hub);
        client.room = hub.open_room(Opening::Private { host: (outbox, visitor) });
        Ok(client)
    }

    pub(crate) async fn join_room(
        hub: &Arc<Hub>,
        pass: &Pass,
        code: RoomCode,
        visitor: Visitor,
    ) -> Result<Self, Refusal> {
        // A right code is refused too once the wrong ones run out, or guessing would still work.
        let room = pass.with_usage(|usage| match hub.room(code) {
            Some(room) => usage.wrong_codes.afford(1.0).map(|()| room),
            None => usage.wrong_codes.spend(1.0).and(Err(Refusal::NoSuchRoom)),
        })?;
        let (mut client, outbox) = Self::new(hub);
        room.send(Event::Admit(outbox, visitor)).await.map_err(|_| Refusal::NoSuchRoom)?;
        client.room = Some(room);
        Ok(client)
    }

    pub(crate) fn is_seated(&self) -> bool {
        self.room.is_some()
    }

    /// The next message for the client, or `None` once it is to be hung up on. Cancel-safe.
    pub(crate) async fn next(&mut self) -> Option<Bytes> {
        loop {
            let letter = self.letters.recv().await?;
            if let Some(bytes) = self.open(letter) {
                return Some(bytes);
            }
        }
    }

    /// The next message, if one is already waiting.
    pub(crate) fn next_now(&mut self) -> Option<Bytes> {
        let letter = self.letters.try_recv().ok()?;
        self.open(letter).or_else(|| self.next_now())
    }

    pub(crate) async fn say(&mut self, message: ToServer) {
        if let Some(room) = &self.room {
            // A room that has ended has dropped the outbox, which ends this connection.
            drop(room.send(Event::Message(self.peer, message)).await);
        }
    }

    fn open(&mut self, letter: Letter) -> Option<Bytes> {
        match letter {
            Letter::Message(bytes) => {
                self.queued_bytes.fetch_sub(bytes.len(), Ordering::Relaxed);
                self.hub.metrics.sent_bytes.add(bytes.len());
                return Some(bytes);
            }
            Letter::Seated(room) => (self.queue, self.room) = (None, Some(room)),
        }
        None
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.letters.close();
        while self.next_now().is_some() {}
        if let Some(wanted) = self.queue {
            self.hub.tidy_queue(wanted);
        }
        if let Some(room) = &self.room {
            // A room too busy to take this sees the closed outbox when it next sends.
            drop(room.try_send(Event::HungUp(self.peer)));
        }
    }
}
