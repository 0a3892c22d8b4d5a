use carom_net::sim::Simulation;
use carom_net::sim::toy::Toy;
use carom_net::{Choice, Feed, Phase, Program, ToServer};

use crate::{DISTANT, lobby, phase, say};

fn streaming(players: usize) -> Simulation<Toy> {
    let mut simulation = lobby(players);
    say(&mut simulation, 0, ToServer::Choose(Choice::Stream { title: "Party".to_owned(), seats: 2 }));
    say(&mut simulation, 0, ToServer::Start);
    (0..players).for_each(|device| drop(news(&mut simulation, device)));
    simulation
}

fn news(simulation: &mut Simulation<Toy>, device: usize) -> Vec<Feed> {
    let feed = std::iter::from_fn(|| simulation.devices[device].session.next_feed());
    feed.filter(|feed| matches!(feed, Feed::Stream(..) | Feed::KeyframeWanted)).collect()
}

#[test]
fn frames_reach_everyone_and_inputs_reach_only_the_host() {
    let mut simulation = streaming(3);
    assert_eq!(simulation.devices[1].session.round().unwrap().program, Program::Stream);
    for (device, bytes) in [(0, "frame"), (1, "input"), (2, "from a spectator")] {
        say(&mut simulation, device, ToServer::Stream(bytes.into()));
    }
    assert_eq!(news(&mut simulation, 0), [Feed::Stream(1, "input".into())]);
    assert_eq!(news(&mut simulation, 1), [Feed::Stream(0, "frame".into())]);
    assert_eq!(news(&mut simulation, 2), [Feed::Stream(0, "frame".into())]);
}

#[test]
fn the_host_is_asked_for_a_keyframe_when_someone_arrives() {
    let mut simulation = streaming(2);
    simulation.join(DISTANT);
    simulation.run_for(0.5);
    assert_eq!(news(&mut simulation, 0), [Feed::KeyframeWanted]);
}

#[test]
fn guests_are_told_while_the_host_is_stalled() {
    let mut simulation = streaming(2);
    simulation.run_for(3.0);
    assert_eq!(phase(&simulation, 1), Phase::Stalled);
    say(&mut simulation, 0, ToServer::Stream(Vec::new()));
    assert_eq!(phase(&simulation, 1), Phase::Playing);
}

#[test]
fn the_stream_ends_with_its_host() {
    let mut simulation = streaming(2);
    say(&mut simulation, 0, ToServer::Leave);
    let room = simulation.devices[1].session.room().unwrap();
    assert_eq!((room.phase, &room.listing), (Phase::Lobby, &None));
}
