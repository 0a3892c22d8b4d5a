use std::time::Instant;

use carom_core::replay::InputLog;
use carom_net::scores::{Answer, Board, Question};
use carom_net::sim::toy::{Hand, Toy};
use carom_net::{Phase, Play, Presence, Refusal, Request, Secret, Session, Status, ToClient, ToServer};
use carom_server::Socket;

use crate::{Fixture, visitor, wait_until};

fn find_match(number: u8, mode: &str) -> Request {
    Request::FindMatch { visitor: visitor(number), game: "toy".to_owned(), mode: mode.to_owned() }
}

/// Plays `rounds` in a matched room, and says who won each.
fn play_matched(mode: &str, players: u8, rounds: u32) -> Vec<String> {
    let (fixture, clock) = (Fixture::new(), Instant::now());
    let open = |number| {
        let socket = Box::new(Socket::new(fixture.url(), || ()));
        (Session::open(0.0, socket, fixture.hello(find_match(number, mode))), None::<Play<Toy>>)
    };
    let mut clients: Vec<_> = (0..players).map(open).collect();
    let play_round = |round| {
        wait_until(|| {
            let now = clock.elapsed().as_secs_f64();
            for (number, (session, play)) in (0..).zip(&mut clients) {
                session.update(now);
                if !play.as_ref().is_some_and(|play| play.is_current(session)) {
                    *play = Play::new(session).ok();
                }
                if let Some(play) = play {
                    play.update(now, session, |toy, hand| {
                        hand.x = if number == round { toy.ball } else { u8::MAX }
                    });
                }
            }
            clients.iter().all(|(session, play)| {
                let is_over =
                    session.room().is_some_and(|room| room.round == round && room.phase != Phase::Playing);
                is_over && play.as_ref().is_some_and(Play::is_caught_up)
            })
        });
        for (session, play) in &clients {
            assert_eq!(session.room(), clients[0].0.room());
            assert_eq!(
                play.as_ref().map(|play| (play.resyncs(), play.hashes())),
                clients[0].1.as_ref().map(|first| (0, first.hashes()))
            );
        }
        clients.iter_mut().for_each(|(session, _)| session.send(&ToServer::VoteRematch));
        let players = &clients[0].0.room().unwrap().players;
        players.iter().find(|player| player.placing.unwrap().won).unwrap().name.clone()
    };
    (1..=rounds).map(play_round).collect()
}

#[test]
fn three_players_are_matched_and_finish_a_battle_and_a_rematch() {
    assert_eq!(play_matched("survival", 3, 2), ["Player 1", "Player 2"]);
}

#[test]
fn two_players_are_matched_and_share_a_world() {
    assert_eq!(play_matched("duel", 2, 1), ["Player 1"]);
}

#[test]
fn hanging_up_leaves_the_queue() {
    let fixture = Fixture::new();
    let mut patient = fixture.ask(find_match(0, "timed"));
    assert_eq!(patient.next(), Some(ToClient::Waiting(1)));
    let fickle = fixture.ask(find_match(1, "timed"));
    assert_eq!(patient.next(), Some(ToClient::Waiting(2)));
    drop(fickle);
    assert_eq!(patient.next(), Some(ToClient::Waiting(1)));
}

#[test]
fn a_secret_reclaims_a_place_and_the_last_to_leave_closes_the_room() {
    let fixture = Fixture::new();
    let (mut host, room) = fixture.host(0);
    let join = || fixture.ask(Request::JoinRoom { visitor: visitor(1), code: room.code });
    let mut guest = join();
    let id = guest.await_state(|_| true).members[1].id;
    drop(guest);
    host.await_state(|room| room.member(id).is_some_and(|guest| guest.presence == Presence::Away));

    let mut guest = join();
    assert_eq!(guest.next(), Some(ToClient::Welcome(id)));
    let mut other_window = join();
    assert_eq!(guest.last(), Some(ToClient::Refused(Refusal::Replaced)));
    for caller in [&mut host, &mut other_window] {
        caller.send(&ToServer::Leave);
    }
    fixture.await_metric("carom_rooms 0");
}

#[test]
fn a_shutdown_tells_everyone() {
    let fixture = Fixture::new();
    let (mut host, _) = fixture.host(0);
    let told = std::thread::spawn(move || host.last());
    drop(fixture);
    assert_eq!(told.join().unwrap(), Some(ToClient::Refused(Refusal::ShuttingDown)));
}

#[test]
fn a_server_that_is_not_there_is_reported() {
    let fixture = Fixture::new();
    let socket = Socket::new(fixture.url().replace("/ws", "/elsewhere"), || ());
    let mut session = Session::open(0.0, Box::new(socket), fixture.hello(find_match(0, "duel")));
    wait_until(|| {
        session.update(0.0);
        matches!(session.status(), Status::Ended(Refusal::Unreachable(cause)) if cause.contains("404"))
    });
}

#[test]
fn a_ranked_run_is_scored_by_the_server_and_listed() {
    let (fixture, player) = (Fixture::new(), Secret([1; 16]));
    let board = Board { game: "toy".to_owned(), mode: "timed".to_owned(), daily: true };
    let ask = |question| match fixture.ask(Request::Scores(question)).last() {
        Some(ToClient::Scores(answer)) => Some(answer),
        _ => None,
    };
    let Some(Answer::Ticket(ticket)) = ask(Question::Ticket { board: board.clone(), player }) else {
        panic!("no ticket")
    };
    let (mut inputs, mut held) = (InputLog::default(), Vec::new());
    (0..30).for_each(|_| inputs.push(&mut held, &[Hand { x: 50, ..Hand::default() }]));
    let run = Question::Submit { ticket: ticket.id, player, nickname: "수박".to_owned(), inputs };
    std::thread::sleep(std::time::Duration::from_millis(500));
    let Some(Answer::Accepted { score: 1, best }) = ask(run) else { panic!("not accepted") };
    assert_eq!(ask(Question::Top { board, player }), Some(Answer::Top(vec![best])));
}
