use std::sync::Arc;

use carom_core::Skill;
use carom_net::limits::{HOST_AWAITED, REMATCH_WAIT, SEAT_KEPT};
use carom_net::sim::toy::Toy;
use carom_net::sim::{Conditions, Simulation};
use carom_net::{Catalog, Choice, Offline, Phase, Play, Refusal, Rematch, Secret, Status, ToServer, Visitor};

use crate::{DISTANT, lobby, phase, say};

fn names(simulation: &Simulation<Toy>) -> Vec<String> {
    simulation.room.state().members.into_iter().map(|member| member.name).collect()
}

fn finished_round(players: usize) -> Simulation<Toy> {
    let mut simulation = lobby(players);
    simulation.start(Toy::setup("survival", 1, 1));
    simulation.finish();
    simulation
}

fn vanish(simulation: &mut Simulation<Toy>, device: usize) {
    simulation.devices[device].asleep_until = f64::INFINITY;
    simulation.devices[device].line.borrow_mut().break_until(f64::INFINITY);
}

#[test]
fn only_the_host_arranges_the_room() {
    let mut simulation = lobby(2);
    let before = simulation.room.state();
    let choice = Choice::game(Toy::setup("duel", 1, 1));
    for message in [
        ToServer::Choose(choice),
        ToServer::AddBot(Skill::Easy),
        ToServer::Remove(before.members[0].id),
        ToServer::Lock(true),
        ToServer::Start,
    ] {
        say(&mut simulation, 1, message);
    }
    assert_eq!(simulation.room.state(), before);
}

#[test]
fn a_locked_room_turns_away_newcomers_but_not_its_own() {
    let mut simulation = lobby(2);
    say(&mut simulation, 0, ToServer::Lock(true));
    let stranger = simulation.join(DISTANT);
    assert_eq!(simulation.devices[stranger].session.status(), &Status::Ended(Refusal::Locked));

    simulation.devices[1].line.borrow_mut().break_until(simulation.now + 2.0);
    simulation.run_for(5.0);
    assert_eq!(simulation.devices[1].session.status(), &Status::InRoom);
}

#[test]
fn a_removed_player_is_told_and_cannot_return() {
    let mut simulation = lobby(2);
    let guest = simulation.devices[1].session.me().unwrap();
    say(&mut simulation, 0, ToServer::Remove(guest));
    let again = simulation.join_as(simulation.devices[1].visitor.clone(), DISTANT);
    for device in [1, again] {
        assert_eq!(simulation.devices[device].session.status(), &Status::Ended(Refusal::Removed));
    }
    assert_eq!(names(&simulation), ["Player 0"]);
}

#[test]
fn a_second_window_of_one_device_is_another_player_with_another_name() {
    let mut simulation = lobby(1);
    let first = simulation.devices[0].visitor.clone();
    simulation
        .join_as(Visitor { secret: Secret([9; 16]), former_secrets: vec![first.secret], ..first }, DISTANT);
    assert_eq!(names(&simulation), ["Player 0", "Player 0 2"]);
}

#[test]
fn people_are_seated_before_bots_and_the_rest_watch() {
    let mut simulation = lobby(1);
    say(&mut simulation, 0, ToServer::Choose(Choice::game(Toy::setup("duel", 1, 1))));
    (0..9).for_each(|_| say(&mut simulation, 0, ToServer::AddBot(Skill::Hard)));
    assert_eq!(names(&simulation).len(), 4);
    simulation.join(DISTANT);
    let seated: Vec<_> = simulation.room.state().seated().map(|member| member.bot.is_some()).collect();
    assert_eq!(seated, [false, true, true, false]);
}

#[test]
fn a_round_that_cannot_start_tells_the_host_why() {
    let mut simulation = lobby(2);
    say(&mut simulation, 0, ToServer::Choose(Choice::game(Toy::setup("duel", 0, 1))));
    say(&mut simulation, 0, ToServer::Start);
    assert!(simulation.devices[0].session.take_declined().unwrap().contains("lives cannot be 0"));
    assert_eq!(phase(&simulation, 1), Phase::Lobby);
}

#[test]
fn a_lobby_waits_five_minutes_for_its_host() {
    let mut simulation = lobby(1);
    vanish(&mut simulation, 0);
    simulation.run_for(HOST_AWAITED - 1.0);
    assert!(!simulation.room.is_deserted());
    simulation.run_for(2.0);
    assert!(simulation.room.is_deserted());
}

#[test]
fn the_room_passes_to_a_guest_when_the_host_leaves() {
    let mut simulation = lobby(2);
    say(&mut simulation, 0, ToServer::Leave);
    assert!(simulation.devices[1].session.is_host());
}

#[test]
fn a_rematch_needs_every_vote_and_has_a_new_seed() {
    let mut simulation = finished_round(3);
    let seed = |simulation: &Simulation<Toy>| simulation.devices[0].play.as_ref().unwrap().setup().seed;
    let first_seed = seed(&simulation);
    for voter in [0, 0, 1] {
        say(&mut simulation, voter, ToServer::VoteRematch);
    }
    assert_eq!(phase(&simulation, 2), Phase::Results(Rematch::Voting));
    say(&mut simulation, 2, ToServer::VoteRematch);
    assert!((0..3).all(|device| phase(&simulation, device) == Phase::Playing));
    assert_ne!(seed(&simulation), first_seed);
    simulation.finish();
    assert_eq!(simulation.disagreement(), None);
}

#[test]
fn a_rematch_fails_when_someone_leaves() {
    let mut simulation = finished_round(3);
    say(&mut simulation, 0, ToServer::VoteRematch);
    say(&mut simulation, 2, ToServer::Leave);
    say(&mut simulation, 1, ToServer::VoteRematch);
    assert_eq!(phase(&simulation, 0), Phase::Results(Rematch::SomeoneLeft));
    say(&mut simulation, 0, ToServer::BackToLobby);
    assert_eq!(phase(&simulation, 1), Phase::Lobby);
}

#[test]
fn a_vote_lapses() {
    let mut simulation = finished_round(2);
    say(&mut simulation, 0, ToServer::VoteRematch);
    simulation.run_for(REMATCH_WAIT);
    assert_eq!(phase(&simulation, 1), Phase::Results(Rematch::TimedOut));
    say(&mut simulation, 1, ToServer::VoteRematch);
    assert_eq!(phase(&simulation, 1), Phase::Results(Rematch::Voting));
}

#[test]
fn another_device_plays_the_bots_when_the_host_is_gone() {
    let mut simulation = lobby(2);
    simulation.devices[1].control = crate::catch_until(u32::MAX);
    say(&mut simulation, 0, ToServer::AddBot(Skill::Normal));
    simulation.start(Toy::setup("timed", 1000, 1));
    vanish(&mut simulation, 0);
    simulation.run_for(SEAT_KEPT + 1.0);
    simulation.finish();
    assert_eq!(simulation.disagreement(), None);
    let bot = simulation.room.state().players[2].placing.unwrap();
    assert!(bot.score > 100, "an idle bat would catch one ball in ten, and the bot caught {}", bot.score);
}

#[test]
fn a_spectator_takes_no_seat() {
    let mut simulation = lobby(2);
    let visitor = Visitor { spectator: true, ..Visitor::new("Fan", Secret([9; 16])) };
    let fan = simulation.join_as(visitor, Conditions::default());
    simulation.start(Toy::setup("survival", 1, 1));
    simulation.finish();
    assert_eq!((simulation.devices[fan].session.seat(), simulation.disagreement()), (None, None));
}

#[test]
fn a_battle_against_four_bots_needs_no_socket() {
    let mut session = Offline::session(0.0, Arc::new(Catalog::empty().with::<Toy>()), "Solo", 7);
    session.send(&ToServer::Choose(Choice::game(Toy::setup("survival", 5, 1))));
    (0..4).for_each(|_| session.send(&ToServer::AddBot(Skill::Normal)));
    session.send(&ToServer::Start);
    session.update(0.0);
    let mut play = Play::<Toy>::new(&session).unwrap();
    for now in (0..10_000).map(carom_net::time_of) {
        session.update(now);
        play.update(now, &mut session, |toy, hand| hand.x = toy.ball);
    }
    let placings: Vec<_> = session.room().unwrap().players.iter().map(|one| one.placing.unwrap()).collect();
    assert!(placings.len() == 5 && placings[0].won, "{placings:?}");
    assert!(placings[2..].iter().any(|bot| bot.score != placings[1].score), "the bots played alike");
    assert_eq!(play.resyncs(), 0);
}
