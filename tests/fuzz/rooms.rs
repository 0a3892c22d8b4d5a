//! A real room and a real client, with some of the messages between them changed on the way.

use std::collections::VecDeque;
use std::sync::Arc;

use carom_app::Arcade;
use carom_app::audio::Speaker;
use carom_app::games::find_cabinet;
use carom_app::online::AnyRound;
use carom_app::platform::Platform;
use carom_app::storage::{Disk, Store};
use carom_core::Skill;
use carom_games::GAMES;
use carom_net::limits::COUNTDOWN;
use carom_net::{
    Catalog, Choice, Hello, Invitation, Message, Peer, Program, Received, Refusal, Request, Room, RoomCode,
    Seconds, Secret, ServerAddress, Session, Status, ToClient, ToServer, Visitor, Wire, room_modes,
};

use crate::harness::Easel;
use crate::mutator::Mutator;

const PLAYER: Peer = Peer(0);
const INTRUDER: Peer = Peer(1);
const STEP: Seconds = 0.1;

struct Meddler {
    room: Room,
    inbox: VecDeque<Vec<u8>>,
    mutator: Mutator,
    /// Whether it changes what the room is sent, or what the client is.
    is_upstream: bool,
}

impl Meddler {
    /// Someone else in the room, who says anything at any time.
    fn intrude(&mut self, now: Seconds) {
        let member = self.mutator.rng.pick(&self.room.state().members).id;
        let messages = [
            ToServer::Stream(vec![1, 2, 3]),
            ToServer::Ping(1.0),
            ToServer::Resync,
            ToServer::Spectate(false),
            ToServer::Rename("Eva".to_owned()),
            ToServer::Resign,
            ToServer::VoteRematch,
            ToServer::Choose(Choice::Stream { title: "Party".to_owned(), seats: 2 }),
            ToServer::Remove(member),
            ToServer::Start,
        ];
        let message = self.mutator.rng.pick(&messages);
        let sender = *self.mutator.rng.pick(&[PLAYER, INTRUDER, INTRUDER]);
        self.room.admit(now, INTRUDER, &self.mutator.typed(&Visitor::new("Eve", Secret([1; 16]))));
        // A ping comes back only to its sender, who is then not an honest client.
        match self.mutator.typed(message) {
            ping @ ToServer::Ping(_) => self.room.receive(now, INTRUDER, ping),
            message => self.room.receive(now, sender, message),
        }
    }
}

impl Wire for Meddler {
    fn dial(&mut self, now: Seconds) {
        self.room.admit(now, PLAYER, &Visitor::new("Ada", Secret([0; 16])));
    }

    fn send(&mut self, now: Seconds, bytes: Vec<u8>) {
        let Some(message) = ToServer::decode(&bytes) else { return };
        if self.is_upstream && !self.room.is_deserted() && self.mutator.rng.chance(0.2) {
            match self.mutator.typed(&message) {
                ToServer::Ping(_) => self.intrude(now),
                mutant => return self.room.receive(now, PLAYER, mutant),
            }
        }
        self.room.receive(now, PLAYER, message);
    }

    fn receive(&mut self, now: Seconds) -> Option<Received> {
        let deliveries = self.room.advance(now).filter(|delivery| delivery.to.contains(&PLAYER));
        self.inbox.extend(deliveries.map(|delivery| delivery.bytes));
        let message = ToClient::decode(&self.inbox.pop_front()?).unwrap();
        let is_frequent = matches!(message, ToClient::Relay(_) | ToClient::Pong(..));
        if self.is_upstream || !self.mutator.rng.chance(if is_frequent { 0.1 } else { 0.3 }) {
            return Some(Received::Message(message.encode()));
        }
        // The room's state is otherwise sent too seldom to change under a round.
        let message = if self.mutator.rng.chance(0.2) { ToClient::State(self.room.state()) } else { message };
        Some(Received::Message(self.mutator.typed(&message).encode()))
    }
}

/// Plays and paints the start of a round against bots, and says whether there was one.
fn visits(is_upstream: bool) -> impl FnMut(&mut Mutator) -> bool {
    let (catalog, easel, data) = (Arc::new(Catalog::arcade()), Easel::new(), tempfile::tempdir().unwrap());
    let arcade = Arcade::new(Platform::default(), Store::new(Disk::new(data.path())));
    let modes = GAMES.iter().flat_map(|game| room_modes(game).into_iter().map(|mode| (game.id, mode.id)));
    let modes = Vec::from_iter(modes);
    move |mutator| {
        let room = Room::private(RoomCode::from_random(0), catalog.clone(), 0);
        let wire = Meddler {
            room,
            inbox: VecDeque::new(),
            mutator: Mutator { rng: mutator.rng.fork() },
            is_upstream,
        };
        let request = Request::CreateRoom { visitor: Visitor::new("", Secret([0; 16])) };
        let mut session = Session::open(0.0, Box::new(wire), Hello { version: catalog.version(), request });
        let (game, mode) = mutator.rng.pick(&modes);
        session.send(&ToServer::Choose(Choice::game(catalog.standard_setup(game, mode, 1).unwrap())));
        session.send(&ToServer::AddBot(Skill::Easy));
        session.send(&ToServer::Start);
        let mut round: Option<Box<dyn AnyRound>> = None;
        for now in (0..20).map(|step| if step == 0 { 0.0 } else { COUNTDOWN + STEP * f64::from(step) }) {
            session.update(now);
            if let (None, Some(Program::Game(setup))) = (&round, session.round().map(|round| &round.program))
            {
                round = find_cabinet(&setup.game).ok().and_then(|cabinet| cabinet.join_round(&session).ok());
            }
            round
                .iter_mut()
                .for_each(|round| round.advance(now, &mut session, Some(0), &mut Speaker::default()));
        }
        assert!(
            !is_upstream || session.status() != &Status::Ended(Refusal::Malformed),
            "an honest room was refused"
        );
        let Some(mut round) = round else { return false };
        for world in 0..round.worlds() {
            easel.paint(|surface| round.paint(world, surface, world > 0, 0.1, &arcade.shell));
        }
        round.music();
        round.status();
        round.replay();
        true
    }
}

pub(crate) fn messages_to_a_room() -> impl FnMut(&mut Mutator) -> bool {
    visits(true)
}

pub(crate) fn messages_to_a_client() -> impl FnMut(&mut Mutator) -> bool {
    visits(false)
}

/// These are only read. Nothing calls the address that comes of one.
pub(crate) fn links() -> impl FnMut(&mut Mutator) -> bool {
    |mutator| {
        let valid =
            mutator.rng.pick(&["https://carom.example/play/#/room/BCDFGH", "[::1]:8080/#/room/bcd-fgh"]);
        let text = String::from_utf8_lossy_owned(mutator.text(valid.as_bytes()));
        if let Ok(address) = text.parse::<ServerAddress>() {
            assert_eq!(address.to_string().parse(), Ok(address));
        }
        text.parse::<Invitation>().is_ok()
    }
}
