//! What a client may not do, and that trying it harms nobody else.

use std::sync::Arc;

use carom_core::{
    Bot, Ending, Game, GameInfo, Mode, Rng, RoomKind, Seat, Setup, SetupError, Skill, StateHasher, Watchable,
};
use carom_net::limits::{MAX_MESSAGE_BYTES, MAX_STREAM_BYTES};
use carom_net::sim::toy::{Hand, Settings};
use carom_net::{
    Catalog, Choice, Hello, Message, Phase, Presence, Refusal, Request, RoomCode, ToClient, ToServer,
};
use carom_server::Rate;
use tokio_tungstenite::tungstenite;

use crate::{Caller, Fixture, visitor, wait_until};

const TWICE: Rate = Rate { burst: 2.0, per_second: 1e-6 };

fn refusal(caller: &mut Caller) -> Refusal {
    match caller.last() {
        Some(ToClient::Refused(refusal)) => refusal,
        other => panic!("not refused: {other:?}"),
    }
}

fn is_served(caller: &mut Caller) -> bool {
    caller.send(&ToServer::Ping(7.0));
    std::iter::from_fn(|| caller.next()).any(|message| matches!(message, ToClient::Pong(7.0, _)))
}

#[test]
fn a_client_of_another_version_is_told_so() {
    let fixture = Fixture::new();
    let mut caller = fixture.connect(&[]).unwrap();
    let request = Request::CreateRoom { visitor: visitor(0) };
    caller.send_bytes(Hello { version: "protocol 1, toy 2".to_owned(), request }.encode());
    assert_eq!(refusal(&mut caller), Refusal::OtherVersion("protocol 1, toy 1".to_owned()));
}

#[test]
fn oversize_and_random_messages_end_only_their_own_connection() {
    let fixture = Fixture::new();
    let (mut host, room) = fixture.host(0);
    let mut rng = Rng::new(1);
    for size in [0, 1, 7, 300, 70_000, MAX_MESSAGE_BYTES + 1] {
        for mut caller in [
            fixture.connect(&[]).unwrap(),
            fixture.ask(Request::JoinRoom { visitor: visitor(1), code: room.code }),
        ] {
            let noise: Vec<_> = (0..size).map(|_| 128 | rng.below(128) as u8).collect();
            // The server may hang up before it has all been written.
            drop(caller.0.send(tungstenite::Message::binary(noise)));
            assert!(!matches!(caller.last(), Some(ToClient::Pong(..))));
        }
    }
    assert!(is_served(&mut host));
}

#[test]
fn only_the_servers_own_pages_and_named_sites_may_connect() {
    let fixture =
        Fixture::with(|config| config.allowed_origins.push("https://friend.example/carom/".parse().unwrap()));
    let own = format!("http://{}", fixture.server.address);
    for (origin, is_allowed) in [
        (own.as_str(), true),
        ("https://friend.example", true),
        ("https://other.example", false),
        ("null", false),
    ] {
        let outcome = fixture.connect(&[("Origin", origin)]).map(drop);
        assert_eq!(
            outcome,
            if is_allowed { Ok(()) } else { Err("HTTP error: 403 Forbidden".to_owned()) },
            "{origin}"
        );
    }
}

#[test]
fn guessing_codes_is_cut_short_and_a_forwarded_address_helps_only_from_a_named_proxy() {
    for (is_proxy, third) in [(false, Refusal::TooManyTries), (true, Refusal::NoSuchRoom)] {
        let fixture = Fixture::with(|config| {
            config.limits.wrong_codes_per_address = TWICE;
            config.trusted_proxies.extend(is_proxy.then_some(config.bind));
        });
        let guess = |claimed_address| {
            let mut caller = fixture.connect(&[("X-Forwarded-For", claimed_address)]).unwrap();
            let request = Request::JoinRoom { visitor: visitor(0), code: RoomCode::from_random(1) };
            caller.send_bytes(fixture.hello(request).encode());
            refusal(&mut caller)
        };
        let refusals = ["192.0.2.1", "192.0.2.1", "192.0.2.2", "192.0.2.1"].map(guess);
        assert_eq!(refusals, [Refusal::NoSuchRoom, Refusal::NoSuchRoom, third, Refusal::TooManyTries]);
    }
}

#[test]
fn rooms_are_limited_in_all_and_for_each_address() {
    let fixture =
        Fixture::with(|config| (config.limits.rooms, config.limits.new_rooms_per_address) = (1, TWICE));
    let _first = fixture.host(0);
    let refusals =
        [1, 2].map(|number| refusal(&mut fixture.ask(Request::CreateRoom { visitor: visitor(number) })));
    assert_eq!(refusals, [Refusal::Busy, Refusal::TooManyTries]);
}

#[test]
fn connections_are_limited_until_one_closes() {
    let fixture = Fixture::with(|config| config.limits.connections_per_address = 2);
    let (first, _second) = (fixture.host(0), fixture.host(1));
    assert!(fixture.connect(&[]).is_err());
    drop(first);
    wait_until(|| fixture.connect(&[]).is_ok());
}

#[test]
fn a_classroom_behind_one_address_fits_the_default_limits() {
    let fixture = Fixture::new();
    let mut pupils: Vec<_> = (0..100).map(|number| fixture.host(number).0).collect();
    assert!(pupils.iter_mut().all(is_served));
}

#[test]
fn a_reader_that_stops_reading_is_dropped() {
    let fixture = Fixture::with(|config| {
        config.limits.queued_bytes = 1 << 20;
        config.limits.bytes.burst = 1e12;
    });
    let (mut host, room) = fixture.host(0);
    let _deaf = fixture.ask(Request::JoinRoom { visitor: visitor(1), code: room.code });
    host.await_state(|room| room.members.len() == 2);
    host.send(&ToServer::Choose(Choice::Stream { title: "Flood".to_owned(), seats: 2 }));
    host.send(&ToServer::Start);
    // Enough to fill the kernel's buffers too.
    let frame = ToServer::Stream(vec![0; MAX_STREAM_BYTES]).encode();
    (0..100).for_each(|_| host.send_bytes(frame.clone()));
    host.await_state(|room| room.members[1].presence == Presence::Away);
    fixture.await_metric("carom_slow_readers_total 1");
}

/// A game with a bug in it.
#[derive(Clone)]
struct Bomb;

impl Bot<Bomb> for Bomb {
    fn new(_: Skill, _: Seat, _: Rng) -> Self {
        Self
    }

    fn input(&mut self, _: &Bomb) -> Hand {
        Hand::default()
    }
}

impl Watchable for Bomb {
    type Stage = ();
    type View = ();
    type Event = ();

    const STEPS_PER_UNIT: u32 = 1;
}

impl Game for Bomb {
    const INFO: &'static GameInfo = &GameInfo {
        id: "bomb",
        title: "",
        blurb: "",
        rules: 1,
        modes: &[Mode { room: Some(RoomKind::Shared), ..Mode::solo("only", "", "") }],
        level_format: None,
    };

    type Settings = Settings;
    type Input = Hand;
    type Bot = Self;

    fn new(_: &Setup, _: Settings) -> Result<Self, SetupError> {
        Ok(Self)
    }

    fn tick(&mut self, _: &[Hand]) {
        panic!("the bomb goes off, as this test intends");
    }

    fn stage(&self) -> Arc<()> {
        Arc::default()
    }

    fn view(&self) {}

    fn events(&self) -> &[()] {
        &[]
    }

    fn scores(&self) -> Vec<i64> {
        Vec::new()
    }

    fn ending(&self) -> Option<Ending> {
        None
    }

    fn hash_state(&self, _: &mut StateHasher) {}
}

#[test]
fn a_panic_ends_only_its_own_room() {
    let fixture = Fixture::with(|config| config.catalog = Catalog::empty().with::<Bomb>().into());
    let ((mut doomed, _), (mut bystander, _)) = (fixture.host(0), fixture.host(1));
    doomed.send(&ToServer::Choose(Choice::game(Setup::new::<Bomb>(&Bomb::INFO.modes[0], 0))));
    doomed.send(&ToServer::Start);
    doomed.await_state(|room| room.phase == Phase::Playing);
    assert_eq!(refusal(&mut doomed), Refusal::RoomFailed);
    assert!(is_served(&mut bystander));
    fixture.await_metric("carom_rooms 1");
}
