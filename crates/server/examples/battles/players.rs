//! Clients that send recorded inputs on the schedule of real ones, and simulate nothing.

use std::cell::RefCell;
use std::time::Duration;

use carom_core::{Rng, Tick};
use carom_games::watermelon::Input;
use carom_net::limits::{MAX_ROUND_TICKS, RACE_BATCH_TICKS};
use carom_net::{
    Catalog, Choice, Hello, Message, Phase, Relay, Request, RoomState, Secret, ServerAddress, Tape, ToClient,
    ToServer, Visitor, time_of,
};
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt, TryStreamExt, stream::FuturesUnordered};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::{self, protocol::WebSocketConfig};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::Outcome;
use crate::recording::{Battle, SEATS};

/// Rooms open this far apart, so that their batches are spread out as they are on a real server.
const STAGGER: Duration = Duration::from_micros(12_300);
/// Each player's inputs are late by a fixed time up to this, as if by their round trip.
const LONGEST_ROUND_TRIP: f32 = 0.1;
/// A player who is out says something once in this many batches, as a real one does.
const HEARTBEAT_BATCHES: u32 = 4;

#[derive(Default)]
pub(crate) struct Tally {
    /// Those who stayed to the end, in a battle that the server scored as it was recorded.
    pub(crate) players_held: usize,
    /// WebSocket frames, while all five of a room were playing.
    pub(crate) bytes_down: usize,
    /// From a player's sending a batch until an opponent has it, in seconds.
    delays: Vec<f32>,
}

impl Tally {
    pub(crate) fn relay_delay(&self, quantile: f64) -> f64 {
        let index = (quantile * self.delays.len() as f64) as usize;
        self.delays.get(index).copied().unwrap_or_default().into()
    }
}

pub(crate) fn play(server: &ServerAddress, rooms: &[&Battle]) -> Outcome<Tally> {
    let (tally, version) = (RefCell::default(), Catalog::arcade().version());
    let room = async |(index, battle): (u32, &&Battle)| {
        sleep(STAGGER * index).await;
        let room = Room { battle, tally: &tally, sent: RefCell::default() };
        room.play(server, &version, Rng::new(index.into())).await
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    // These are many futures in one task, which must not be made to yield for each few of them.
    let all_rooms = FuturesUnordered::from_iter((0..).zip(rooms).map(room)).try_collect::<()>();
    runtime.block_on(tokio::task::unconstrained(all_rooms))?;
    let mut tally: Tally = tally.into_inner();
    tally.delays.sort_by(f32::total_cmp);
    Ok(tally)
}

struct Link(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Link {
    async fn open(server: &ServerAddress, version: &str, request: Request) -> Outcome<Self> {
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let mut link = Self(connect_async_with_config(server.socket_url(), Some(config), true).await?.0);
        link.send(&Hello { version: version.to_owned(), request }).await?;
        Ok(link)
    }

    async fn send(&mut self, message: &impl Message) -> Outcome<()> {
        Ok(self.0.send(tungstenite::Message::binary(message.encode())).await?)
    }

    /// The next message, and the size of its frame.
    async fn receive(&mut self) -> Outcome<(ToClient, usize)> {
        loop {
            if let tungstenite::Message::Binary(bytes) = self.0.next().await.ok_or("the server hung up")?? {
                let header = if bytes.len() < 126 { 2 } else { 4 };
                return match ToClient::decode(&bytes).ok_or("a message does not decode")? {
                    ToClient::Refused(refusal) => Err(refusal.into()),
                    message => Ok((message, header + bytes.len())),
                };
            }
        }
    }

    async fn next_state(&mut self) -> Outcome<RoomState> {
        loop {
            if let (ToClient::State(room), _) = self.receive().await? {
                return Ok(room);
            }
        }
    }
}

struct Room<'a> {
    battle: &'a Battle,
    tally: &'a RefCell<Tally>,
    /// By seat, when each batch was sent.
    sent: RefCell<[Vec<Instant>; SEATS]>,
}

impl Room<'_> {
    async fn play(&self, server: &ServerAddress, version: &str, mut rng: Rng) -> Outcome<()> {
        let visitor = || Visitor::new("Player", Secret::random());
        let mut links = vec![Link::open(server, version, Request::CreateRoom { visitor: visitor() }).await?];
        let code = links[0].next_state().await?.code;
        while links.len() < SEATS {
            let mut guest =
                Link::open(server, version, Request::JoinRoom { visitor: visitor(), code }).await?;
            guest.next_state().await?;
            links.push(guest);
        }
        let choice = Choice::Game { setup: self.battle.setup.clone().into(), keep_seed: true };
        links[0].send(&ToServer::Choose(choice)).await?;
        links[0].send(&ToServer::Start).await?;
        let seats = links.into_iter().enumerate();
        try_join_all(
            seats.map(|(seat, link)| self.play_seat(seat, link, rng.between(0.0, LONGEST_ROUND_TRIP))),
        )
        .await?;
        Ok(())
    }

    async fn play_seat(&self, seat: usize, mut link: Link, round_trip: f32) -> Outcome<()> {
        let start = loop {
            if let (ToClient::Round(round, _), _) = link.receive().await? {
                break Instant::now() + Duration::from_secs_f64(f64::from(round_trip) - round.clock);
            }
        };
        let (mut batches, mut relayed, mut clock) = (0, [0; SEATS], 0);
        let results = loop {
            let due = start + Duration::from_secs_f64(time_of((batches + 1) * RACE_BATCH_TICKS));
            tokio::select! {
                () = sleep_until(due) => {
                    self.send_batch(seat, batches, &mut link).await?;
                    batches += 1;
                }
                received = link.receive() => {
                    let (message, size) = received?;
                    self.tally.borrow_mut().bytes_down += if clock < self.battle.full_ticks { size } else { 0 };
                    match message {
                        ToClient::State(room) if matches!(room.phase, Phase::Results(_)) => break room,
                        ToClient::Relay(relay) => {
                            clock = relay.tick;
                            if seat == 0 {
                                self.time_relay(&relay, &mut relayed);
                            }
                        }
                        _ => {}
                    }
                }
            }
        };
        self.tally.borrow_mut().players_held += usize::from(self.is_as_recorded(&results));
        link.send(&ToServer::Leave).await
    }

    async fn send_batch(&self, seat: usize, batch: u32, link: &mut Link) -> Outcome<()> {
        match self.battle.lanes[seat].inputs.chunks(RACE_BATCH_TICKS as usize).nth(batch as usize) {
            Some(inputs) => {
                self.sent.borrow_mut()[seat].push(Instant::now());
                link.send(&ToServer::Inputs {
                    round: 1,
                    seat: seat as u8,
                    after: batch * RACE_BATCH_TICKS,
                    tape: Tape::of(inputs),
                })
                .await
            }
            None if batch.is_multiple_of(HEARTBEAT_BATCHES) => link.send(&ToServer::Ping(0.0)).await,
            None => Ok(()),
        }
    }

    /// `relayed` counts the ticks that have come from each seat.
    fn time_relay(&self, relay: &Relay, relayed: &mut [Tick; SEATS]) {
        for ((tape, ticks), sent) in relay.tapes.iter().zip(relayed).zip(self.sent.borrow().iter()).skip(1) {
            let first = (*ticks / RACE_BATCH_TICKS) as usize;
            *ticks += tape.inputs::<Input>(MAX_ROUND_TICKS).map_or(0, |inputs| inputs.len() as Tick);
            let batches = sent.iter().take((*ticks / RACE_BATCH_TICKS) as usize).skip(first);
            self.tally.borrow_mut().delays.extend(batches.map(|sent| sent.elapsed().as_secs_f32()));
        }
    }

    fn is_as_recorded(&self, results: &RoomState) -> bool {
        let lanes = self.battle.lanes.iter().zip(&results.players);
        let mut beaten = lanes
            .filter(|(lane, _)| lane.score.is_some() && lane.inputs.len() as Tick <= self.battle.last_tick);
        beaten.all(|(lane, player)| player.placing.map(|placing| placing.score) == lane.score)
    }
}
