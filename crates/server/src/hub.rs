//! What all connections share: the rooms by their codes, the queues, and the leaderboards.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use carom_core::SetupError;
use carom_net::limits::{MATCHMAKING_WAIT, MAX_PLAYERS};
use carom_net::{Choice, Queue, Refusal, RoomCode, Seconds, ToClient, Visitor, random_seed};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Config;
use crate::client::Outbox;
use crate::gate::Gate;
use crate::metrics::Metrics;
use crate::room::{self, RoomHandle};
use crate::scores::{Leaderboards, StoreError};

/// No lock here is held across a step that could panic and leave its data half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn invalid(error: SetupError) -> Refusal {
    Refusal::Invalid(error.to_string())
}

/// What a queue is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    Mode { game: &'static str, mode: &'static str },
    TextBattle,
}

pub(crate) struct Hub {
    pub(crate) config: Config,
    pub(crate) version: String,
    pub(crate) gate: Arc<Gate>,
    pub(crate) metrics: Metrics,
    pub(crate) leaderboards: Leaderboards,
    pub(crate) shutdown: CancellationToken,
    /// The connections that a shutdown waits for.
    pub(crate) farewells: TaskTracker,
    pub(crate) started: Instant,
    rooms: Mutex<BTreeMap<RoomCode, RoomHandle>>,
    queues: Mutex<BTreeMap<Wanted, Queue<(Outbox, Visitor)>>>,
}

impl Hub {
    pub(crate) fn new(config: Config) -> Result<Self, StoreError> {
        Ok(Self {
            version: config.catalog.version(),
            gate: Arc::new(Gate::new(config.limits.clone(), &config.trusted_proxies)),
            metrics: Metrics::default(),
            leaderboards: Leaderboards::open(&config)?,
            shutdown: CancellationToken::new(),
            farewells: TaskTracker::new(),
            started: Instant::now(),
            rooms: Mutex::default(),
            queues: Mutex::default(),
            config,
        })
    }

    pub(crate) fn now(&self) -> Seconds {
        self.started.elapsed().as_secs_f64()
    }

    pub(crate) fn room(&self, code: RoomCode) -> Option<RoomHandle> {
        lock(&self.rooms).get(&code).cloned()
    }

    pub(crate) fn room_count(&self) -> usize {
        lock(&self.rooms).len()
    }

    pub(crate) fn open_room(self: &Arc<Self>, opening: room::Opening) -> Option<RoomHandle> {
        let mut rooms = lock(&self.rooms);
        if rooms.len() >= self.config.limits.rooms {
            self.metrics.refused.add(1);
            opening.refuse(Refusal::Busy);
            return None;
        }
        let mut codes = std::iter::repeat_with(|| RoomCode::from_random(random_seed()));
        let code = codes.find(|code| !rooms.contains_key(code)).expect("codes never run out");
        Some(rooms.entry(code).or_insert(room::spawn(self.clone(), code, opening)).clone())
    }

    pub(crate) fn close_room(&self, code: RoomCode) {
        lock(&self.rooms).remove(&code);
    }

    pub(crate) fn enqueue(
        self: &Arc<Self>,
        wanted: Wanted,
        outbox: Outbox,
        visitor: Visitor,
    ) -> Result<(), Refusal> {
        let seats = match self.choice_for(wanted)? {
            Some(Choice::Game { setup, .. }) => self.config.catalog.room_for(&setup).map_err(invalid)?.1,
            _ => 2..=MAX_PLAYERS,
        };
        let mut queues = lock(&self.queues);
        let queue = queues.entry(wanted).or_insert_with(|| Queue::new(&seats));
        queue.push(self.now(), (outbox, visitor.trimmed()));
        announce_count(queue);

        // Every deadline of a queue is this long after someone's arrival.
        let hub = self.clone();
        tokio::spawn(async move {
            tokio::time::sleep(Duration::from_secs_f64(MATCHMAKING_WAIT)).await;
            hub.open_matches(wanted);
        });
        Ok(())
    }

    /// Takes those who have hung up out of a queue.
    pub(crate) fn tidy_queue(&self, wanted: Wanted) {
        if let Some(queue) = lock(&self.queues).get_mut(&wanted) {
            queue.retain(|(outbox, _)| outbox.is_open());
            announce_count(queue);
        }
    }

    fn open_matches(self: &Arc<Self>, wanted: Wanted) {
        let mut queues = lock(&self.queues);
        let Some(queue) = queues.get_mut(&wanted) else { return };
        while let Some(players) = queue.take_match(self.now())
            && let Ok(choice) = self.choice_for(wanted)
        {
            self.open_room(room::Opening::Match { choice, players });
            announce_count(queue);
        }
    }

    fn choice_for(&self, wanted: Wanted) -> Result<Option<Choice>, Refusal> {
        let Wanted::Mode { game, mode } = wanted else { return Ok(None) };
        Ok(Some(Choice::game(self.config.catalog.standard_setup(game, mode, 0).map_err(invalid)?)))
    }
}

/// Only the newest are told, since those before them already have a full room.
fn announce_count(queue: &Queue<(Outbox, Visitor)>) {
    let (count, room) = (queue.waiting().len(), usize::from(MAX_PLAYERS));
    for (outbox, _) in queue.waiting().skip(count.saturating_sub(room)) {
        outbox.tell(&ToClient::Waiting(count.min(room) as u32));
    }
}
