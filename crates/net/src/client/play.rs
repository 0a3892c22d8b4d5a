//! One round of a game, as one device plays or watches it.

use std::sync::Arc;

use carom_core::replay::Recorder;
use carom_core::{Frame, Game, Hash, RoomKind, Seat, Setup, SetupError, Tick};

use super::clock::Clock;
use super::prediction::{Driver, Prediction};
use super::scene::{CATCH_UP_TICKS, Scene};
use super::{Feed, Picture, Session};
use crate::limits::{MAX_BATCH_TICKS, MAX_LEAD_TICKS, RACE_BATCH_TICKS};
use crate::{Phase, Program, Relay, Seconds, ToServer, tick_at, ticks_in, time_of};

/// How often a player of a shared world measures the way to the server.
const PING_INTERVAL: Seconds = 0.1;
/// A device that is still out of step after this many fresh starts will stay so.
const MAX_RESYNCS: u32 = 3;

/// How the two kinds of room differ, for a client.
struct Pacing {
    /// How many ticks' inputs go in a message.
    batch: Tick,
    /// How far prediction may run from what is confirmed.
    reach: Tick,
    /// How many ticks playback keeps in hand, against jitter.
    cushion: Tick,
}

const RACE: Pacing =
    Pacing { batch: RACE_BATCH_TICKS, reach: MAX_BATCH_TICKS, cushion: RACE_BATCH_TICKS + 3 };
const SHARED: Pacing = Pacing { batch: 1, reach: MAX_LEAD_TICKS, cushion: 5 };

pub struct Play<G: Game> {
    round: u32,
    setup: Arc<Setup>,
    first_state: G,
    is_shared: bool,
    seat: Option<Seat>,
    /// By seat, as the round began. Its worlds keep to these, whatever the server says later.
    names: Vec<String>,
    /// One a seat in a race, and otherwise just one.
    scenes: Vec<Scene<G>>,
    clock: Clock,
    time: Seconds,
    updated_at: Option<Seconds>,
    pinged_at: Seconds,
    resyncs: u32,
    awaits_resync: bool,
}

impl<G: Game> Play<G> {
    /// Takes up the session's present round.
    ///
    /// # Errors
    /// If that is not a round of `G`.
    pub fn new(session: &Session) -> Result<Self, SetupError> {
        let no_round = || SetupError::Invalid(format!("this room is not playing {}", G::INFO.title));
        let (round, room) = session.round().zip(session.room()).ok_or_else(no_round)?;
        let Program::Game(setup) = &round.program else { return Err(no_round()) };
        let is_shared = G::INFO.mode(&setup.mode)?.room == Some(RoomKind::Shared);
        if room.players.is_empty()
            || usize::from(setup.seats) != if is_shared { room.players.len() } else { 1 }
        {
            return Err(no_round());
        }
        let mut play = Self {
            round: round.number,
            first_state: setup.start()?,
            setup: setup.clone(),
            is_shared,
            seat: session.seat(),
            names: room.players.iter().map(|player| player.name.clone()).collect(),
            scenes: Vec::new(),
            clock: Clock::default(),
            time: round.clock,
            updated_at: None,
            pinged_at: Seconds::MIN,
            resyncs: 0,
            awaits_resync: false,
        };
        play.reset();
        Ok(play)
    }

    /// Moves the round on to `now`; the session should have been updated just before. For each
    /// tick, `control` is shown the predicted game and updates this player's last input.
    pub fn update(
        &mut self,
        now: Seconds,
        session: &mut Session,
        mut control: impl FnMut(&G, &mut G::Input),
    ) {
        if !self.is_current(session) {
            return;
        }
        let last_update = self.updated_at.replace(now).unwrap_or(now);
        let elapsed = (now - last_update).max(0.0);
        self.read_feed(now, session);
        let leads = self.is_shared && self.scenes[0].prediction.is_some();
        self.time = self.clock.read(now, elapsed, leads).unwrap_or(self.time);
        for index in 0..self.scenes.len() {
            let from = self.scenes[index].picture.tick;
            self.assign_drivers(index, session);
            self.advance_scene(index, elapsed, &mut control);
            self.send_inputs(index, session);
            self.scenes[index].finish_picture(from, self.is_shared);
        }
        if leads && now >= self.pinged_at + PING_INTERVAL {
            // Inputs fall due between updates, so the wait for this one is part of their delay.
            session.send(&ToServer::Ping(last_update));
            self.pinged_at = now;
        }
        if self.is_out_of_step() && !self.awaits_resync && self.resyncs < MAX_RESYNCS {
            session.send(&ToServer::Resync);
            (self.resyncs, self.awaits_resync) = (self.resyncs + 1, true);
        }
    }

    /// Whether the session is still in this round. If not, make a new `Play` for the next.
    pub fn is_current(&self, session: &Session) -> bool {
        session.round().is_some_and(|round| round.number == self.round)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// The round's clock, which is negative during the countdown.
    pub fn time(&self) -> Seconds {
        self.time
    }

    /// One a seat in a race, and otherwise just one.
    pub fn pictures(&self) -> impl ExactSizeIterator<Item = &Picture<G>> {
        self.scenes.iter().map(|scene| &scene.picture)
    }

    pub fn picture(&self, world: usize) -> &Picture<G> {
        &self.scenes[world].picture
    }

    /// What every world looks like before its first tick.
    pub fn first_frame(&self) -> Frame<G> {
        self.first_state.frame(0)
    }

    /// The frames of one world that are new. No event is given twice, whatever is rolled back.
    pub fn take_frames(&mut self, world: usize) -> impl Iterator<Item = Frame<G>> {
        self.scenes[world].picture.frames.drain(..)
    }

    /// This player's last input, once they are in play.
    pub fn own_input(&self) -> Option<&G::Input> {
        let prediction = self.scenes.get(self.own_world()?)?.prediction.as_ref()?;
        prediction.inputs.get(usize::from(self.seat? % self.setup.seats))
    }

    /// Which of the pictures this player is in.
    pub fn own_world(&self) -> Option<usize> {
        self.seat.map(|seat| if self.is_shared { 0 } else { seat.into() })
    }

    /// The state that the server has confirmed of each world, as far as it has been played here.
    pub fn hashes(&self) -> Vec<Hash> {
        self.scenes.iter().map(|scene| scene.replica.game.hash()).collect()
    }

    /// Whether all that the server has relayed has been played.
    pub fn is_caught_up(&self) -> bool {
        self.scenes.iter().all(|scene| scene.replica.backlog() == 0)
    }

    /// Whether a world still differs from the server's, after every attempt to rebuild it.
    pub fn is_beyond_mending(&self) -> bool {
        self.is_out_of_step() && !self.awaits_resync
    }

    /// How often the round has been rebuilt because it was out of step.
    pub fn resyncs(&self) -> u32 {
        self.resyncs
    }

    /// The replay of this player's world so far.
    pub fn replay(&mut self) -> Option<Vec<u8>> {
        let world = self.own_world()?;
        let replica = &mut self.scenes[world].replica;
        let recorder = replica.recorder.as_mut()?;
        Some(recorder.file(&recorder.summary(&replica.game)))
    }

    fn is_out_of_step(&self) -> bool {
        self.scenes.iter().any(|scene| scene.replica.out_of_step)
    }

    fn pacing(&self) -> &'static Pacing {
        if self.is_shared { &SHARED } else { &RACE }
    }

    /// The seats of the room that play in one world.
    fn seats_of(&self, world: usize) -> std::ops::Range<Seat> {
        let first = world as Seat * self.setup.seats;
        first..first + self.setup.seats
    }

    fn reset(&mut self) {
        let worlds = self.names.len() / usize::from(self.setup.seats);
        self.scenes = (0..worlds).map(|_| Scene::new(self.first_state.clone(), self.setup.seats)).collect();
        if let Some(world) = self.own_world() {
            let names = self.seats_of(world).map(|seat| self.names[usize::from(seat)].clone());
            let recorder = Recorder::new(&self.setup, names.collect(), &self.first_state);
            self.scenes[world].replica.recorder = Some(recorder);
        }
    }

    fn read_feed(&mut self, now: Seconds, session: &mut Session) {
        while let Some(feed) = session.next_feed() {
            match feed {
                Feed::History(relay, clock) => {
                    if std::mem::take(&mut self.awaits_resync) {
                        self.reset();
                    }
                    self.clock.server_said(now, clock);
                    self.queue(&relay, true);
                    // The connection may have taken some inputs down with it.
                    self.scenes
                        .iter_mut()
                        .flat_map(|scene| &mut scene.prediction)
                        .for_each(|one| one.sent = 0);
                }
                Feed::Relay(relay) => {
                    // Tick 0 stands for the whole countdown, and so says nothing of the time.
                    if relay.tick > 0 {
                        self.clock.server_said(now, time_of(relay.tick));
                    }
                    self.queue(&relay, false);
                }
                Feed::Pong { sent, clock } => {
                    self.clock.server_said(now, clock);
                    self.clock.ping_arrived(sent, clock);
                }
                Feed::Stream(..) | Feed::KeyframeWanted => {}
            }
        }
    }

    fn queue(&mut self, relay: &Relay, from_the_start: bool) {
        for (scene, tapes) in self.scenes.iter_mut().zip(relay.tapes.chunks(self.setup.seats.into())) {
            scene.replica.extend(tapes, from_the_start);
        }
        for &check in &relay.checks {
            if let Some(scene) = self.scenes.get_mut(usize::from(check.world)) {
                scene.replica.expect(check);
            }
        }
    }

    /// Starts or stops predicting a world, as the seats that this device drives in it change.
    fn assign_drivers(&mut self, index: usize, session: &Session) {
        let (Some(room), Some(me)) = (session.room(), session.me()) else { return };
        let player = |seat: Seat| room.players.get(usize::from(seat));
        let (seats, scene) = (self.seats_of(index), &mut self.scenes[index]);
        let is_live = room.phase == Phase::Playing && scene.replica.game.ending().is_none();
        let is_driven = |&seat: &Seat| {
            player(seat).is_some_and(|player| {
                let holder = if player.bot.is_some() { room.bot_runner } else { Some(player.member) };
                is_live && !player.retired && holder == Some(me)
            })
        };
        let driven: Vec<_> = seats.clone().filter(is_driven).collect();
        if driven == scene.driven {
            return;
        }
        scene.stop_predicting();
        if driven.is_empty() {
            return;
        }
        // A returning player carries on from their last input, so the past must be played first.
        scene.play_confirmed(scene.replica.backlog().min(CATCH_UP_TICKS));
        if scene.replica.backlog() == 0 {
            let driver = |seat: Seat| match player(seat).and_then(|player| player.bot) {
                _ if !driven.contains(&seat) => Driver::Remote,
                // Racing bots all have seat 0 of the same game, and would otherwise play alike.
                Some(skill) => {
                    Driver::Bot(skill.bot::<G>(seat - seats.start, self.setup.seed ^ index as u64))
                }
                None => Driver::Person,
            };
            let drivers = seats.clone().map(driver).collect();
            scene.prediction = Some(Prediction::new(&scene.replica, drivers, self.is_shared));
            scene.driven = driven;
        }
    }

    fn advance_scene(&mut self, index: usize, elapsed: Seconds, control: &mut dyn FnMut(&G, &mut G::Input)) {
        let (pacing, scene) = (self.pacing(), &mut self.scenes[index]);
        let Some(prediction) = &mut scene.prediction else { return scene.play_back(elapsed, pacing.cushion) };
        prediction.reconcile(&mut scene.replica, CATCH_UP_TICKS, &mut scene.picture.events);
        if scene.replica.backlog() == 0 {
            let target = tick_at(self.time).min(scene.replica.tick + pacing.reach);
            prediction.advance(target, &scene.replica, control, &mut scene.picture);
        }
        scene.picture.blend = (ticks_in(self.time) - f64::from(prediction.tick)).clamp(0.0, 1.0) as f32;
    }

    fn send_inputs(&mut self, index: usize, session: &mut Session) {
        let (batch, first_seat) = (self.pacing().batch, self.seats_of(index).start);
        let Some(prediction) = &mut self.scenes[index].prediction else { return };
        if prediction.tick / batch > prediction.sent / batch {
            for (seat, after, tape) in prediction.take_unsent() {
                session.send(&ToServer::Inputs { round: self.round, seat: first_seat + seat, after, tape });
            }
        }
    }
}
