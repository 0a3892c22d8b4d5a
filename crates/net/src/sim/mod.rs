//! A room and its players in simulated time, for tests.
//!
//! [`play`] is all that a game needs, to show that a mode stays in step online:
//!
//! ```
//! # use carom_core::{Game, Setup};
//! use carom_net::sim::{self, Conditions};
//!
//! fn stays_in_step<G: Game>(setup: Setup) {
//!     let (players, seconds) = (2, 20);
//!     let round = sim::play::<G>(setup, players, Conditions::steady(0.150, 0.030), seconds);
//!     assert_eq!(round.disagreement(), None);
//! }
//! ```

mod network;
pub mod toy;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use carom_core::{Bot, Game, Rng, Seat, Setup, Skill, TICKS_PER_SECOND, Tick};
use network::Socket;
pub use network::{Conditions, Line};

use crate::{
    Catalog, Choice, Hello, Phase, Play, Request, Room, RoomCode, Seconds, Secret, Session, Status, ToServer,
    Visitor, time_of,
};

/// How long anything that should happen at once may take, over the worst connection.
const PATIENCE: Seconds = 60.0;

/// Plays a round of `setup` to its end, or for `seconds`, with a bot at each of `players` devices.
///
/// # Panics
/// If the round does not start, or does not end.
pub fn play<G: Game>(setup: Setup, players: Seat, conditions: Conditions, seconds: u32) -> Simulation<G> {
    let mut simulation = Simulation::new(setup.seed, seconds * TICKS_PER_SECOND);
    for _ in 0..players {
        simulation.join(conditions);
    }
    simulation.start(setup);
    simulation.finish();
    simulation
}

/// Stands in for a player's hands. It is given their seat in the world, and the predicted game.
pub type Control<G> = Box<dyn FnMut(Seat, &G, &mut <G as Game>::Input)>;

pub struct Device<G: Game> {
    pub visitor: Visitor,
    pub line: Rc<RefCell<Line>>,
    pub session: Session,
    pub play: Option<Play<G>>,
    /// A `normal` bot, unless it is replaced.
    pub control: Control<G>,
    /// Until then it does nothing at all, like a frozen tab.
    pub asleep_until: Seconds,
    /// Every event of its own world that it was told of.
    pub events: Vec<G::Event>,
    /// The newest view of its own world.
    pub view: Option<G::View>,
    /// How far its clock is from the room's.
    epoch: Seconds,
}

impl<G: Game> Device<G> {
    fn has_results(&self) -> bool {
        self.session.room().is_some_and(|room| matches!(room.phase, Phase::Results(_)))
    }

    fn update(&mut self, now: Seconds) {
        self.session.update(now);
        if !self.play.as_ref().is_some_and(|play| play.is_current(&self.session)) {
            self.play = Play::new(&self.session).ok();
        }
        let Some(play) = &mut self.play else { return };
        let seat = self.session.seat().filter(|_| play.is_shared()).unwrap_or(0);
        play.update(now, &mut self.session, |game, input| (self.control)(seat, game, input));
        for frame in play.take_frames(play.own_world().unwrap_or(0)) {
            self.events.extend(frame.events);
            self.view = Some(frame.view);
        }
    }
}

pub struct Simulation<G: Game> {
    pub now: Seconds,
    pub room: Room,
    /// The first is the host's.
    pub devices: Vec<Device<G>>,
    catalog: Arc<Catalog>,
    rng: Rng,
}

impl<G: Game> Simulation<G> {
    /// An empty room, whose rounds last at most `round_ticks`.
    pub fn new(seed: u64, round_ticks: Tick) -> Self {
        let mut catalog = Catalog::empty().with::<G>();
        catalog.round_ticks = round_ticks;
        let catalog = Arc::new(catalog);
        let room = Room::private(RoomCode::from_random(seed), catalog.clone(), seed);
        Self { now: 0.0, room, devices: Vec::new(), catalog, rng: Rng::new(seed) }
    }

    /// Adds a device, and waits until it is in the room or has been refused.
    pub fn join(&mut self, conditions: Conditions) -> usize {
        let number = self.devices.len();
        self.join_as(Visitor::new(format!("Player {number}"), Secret([number as u8; 16])), conditions)
    }

    pub fn join_as(&mut self, visitor: Visitor, conditions: Conditions) -> usize {
        let line = Rc::new(RefCell::new(Line::new(conditions, self.rng.fork())));
        let request = Request::JoinRoom { visitor: visitor.clone(), code: self.room.state().code };
        let hello = Hello { version: self.catalog.version(), request };
        let epoch = f64::from(self.rng.between(-1000.0, 1000.0));
        let wire = Box::new(Socket { line: line.clone(), epoch });
        let session = Session::open(self.now + epoch, wire, hello);

        let (mut rng, mut bot) = (self.rng.fork(), None);
        let control: Control<G> = Box::new(move |seat, game, input| {
            *input = bot.get_or_insert_with(|| G::Bot::new(Skill::Normal, seat, rng.fork())).input(game);
        });
        let (index, events) = (self.devices.len(), Vec::new());
        self.devices.push(Device {
            visitor,
            line,
            session,
            play: None,
            control,
            asleep_until: 0.0,
            events,
            view: None,
            epoch,
        });
        self.run_until(PATIENCE, |simulation| {
            let session = &simulation.devices[index].session;
            session.room().is_some() || matches!(session.status(), Status::Ended(_))
        });
        index
    }

    /// Has the host start a round, and waits until the room has.
    pub fn start(&mut self, setup: Setup) {
        let rounds = self.room.rounds();
        self.devices[0].session.send(&ToServer::Choose(Choice::game(setup)));
        self.devices[0].session.send(&ToServer::Start);
        self.run_until(PATIENCE, |simulation| simulation.room.rounds() > rounds);
    }

    /// Runs until the round is over, and every device that is still there has seen all of it.
    pub fn finish(&mut self) {
        let longest = time_of(self.catalog.round_ticks) + PATIENCE;
        self.run_until(longest, |simulation| simulation.room.is_showing_results());
        self.run_until(PATIENCE, |simulation| simulation.present().all(|(_, device)| device.has_results()));
        // A device that has just reconnected is sent the results first, and then the round.
        self.run_for(1.0);
        self.run_until(PATIENCE, |simulation| {
            simulation.present().all(|(_, device)| device.play.as_ref().is_none_or(Play::is_caught_up))
        });
    }

    /// After [`Self::finish`], the first way in which a device differs from the room, or ever did.
    pub fn disagreement(&self) -> Option<String> {
        let placings =
            |room: &crate::RoomState| room.players.iter().map(|one| one.placing).collect::<Vec<_>>();
        self.present().find_map(|(index, device)| {
            let fault = match &device.play {
                None => "has no round",
                Some(play) if play.resyncs() > 0 => "fell out of step",
                Some(play) if play.hashes() != self.room.hashes() => "ended in another state",
                _ if device.session.room().map(placings) != Some(placings(&self.room.state())) => {
                    "has other places"
                }
                _ => return None,
            };
            Some(format!("device {index} {fault}"))
        })
    }

    pub fn run_for(&mut self, seconds: Seconds) {
        let end = self.now + seconds;
        self.run_until(seconds + 1.0, |simulation| simulation.now >= end);
    }

    /// # Panics
    /// If `done` is still false after `seconds`.
    #[track_caller]
    pub fn run_until(&mut self, seconds: Seconds, mut done: impl FnMut(&Self) -> bool) {
        let deadline = self.now + seconds;
        while !done(self) {
            assert!(self.now < deadline, "still waiting after {seconds} s, with {:#?}", self.room.state());
            self.step();
        }
    }

    /// One frame of every device, at about 60 Hz.
    pub fn step(&mut self) {
        let elapsed = time_of(1) * f64::from(self.rng.between(0.9, 1.1));
        self.now += elapsed;
        let is_playing = self.room.rounds() > 0 && !self.room.is_showing_results();
        for device in &mut self.devices {
            if is_playing {
                device.line.borrow_mut().weather(self.now, elapsed);
            }
            if self.now >= device.asleep_until {
                device.update(self.now + device.epoch);
            }
            device.line.borrow_mut().feed(self.now, &mut self.room);
        }
        for delivery in self.room.advance(self.now) {
            for device in &self.devices {
                device.line.borrow_mut().deliver(self.now, &delivery.to, &delivery.bytes);
            }
        }
    }

    fn present(&self) -> impl Iterator<Item = (usize, &Device<G>)> {
        let has_gone = |device: &Device<G>| {
            device.asleep_until.is_infinite()
                || matches!(device.session.status(), Status::Left | Status::Ended(_))
        };
        self.devices.iter().enumerate().filter(move |(_, device)| !has_gone(device))
    }
}
