use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Fixture, PATIENCE};

struct Telnet(BufReader<TcpStream>);

impl Telnet {
    fn connect(fixture: &Fixture) -> Self {
        let stream = TcpStream::connect(fixture.server.text_address.unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    fn ready(fixture: &Fixture, nickname: &str) -> Self {
        let mut client = Self::connect(fixture);
        client.say(&format!("READY:{nickname}"));
        client.expect(&["WAITING"]);
        client
    }

    fn say(&mut self, line: &str) {
        self.0.get_mut().write_all(format!("{line}\r\n").as_bytes()).unwrap();
    }

    /// `None` once the server has hung up.
    fn line(&mut self) -> Option<String> {
        (&mut self.0).lines().next()?.ok()
    }

    #[track_caller]
    fn expect(&mut self, lines: &[&str]) {
        for &line in lines {
            assert_eq!(self.line().as_deref(), Some(line));
        }
    }
}

fn started<const N: usize>(fixture: &Fixture, names: [&str; N]) -> [Telnet; N] {
    let mut clients = names.map(|name| Telnet::ready(fixture, name));
    clients.iter_mut().for_each(|client| client.expect(&[&format!("GAME_START:{N}:{}", names.join(","))]));
    clients
}

#[test]
fn three_clients_finish_a_battle_and_a_rematch() {
    let fixture = Fixture::new();
    let [mut a, mut b, mut c] = started(&fixture, ["수박", "b", "c"]);
    let board = |nickname| {
        let fruits = [json!({"type": "durian", "x": 120.0, "y": 660.5, "radius": 15.0})];
        json!({"nickname": nickname, "score": 76, "isGameOver": false, "fruits": fruits})
    };
    for untimely in ["READY:again", "CANCEL", "REMATCH", "GAME_STATE:{}", "nonsense", ""] {
        a.say(untimely);
    }
    a.say(&format!("GAME_STATE:{}", board("forged")));
    for opponent in [&mut b, &mut c] {
        let line = opponent.line().unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(line.strip_prefix("OPPONENT_STATE:").unwrap()).unwrap(),
            board("수박")
        );
    }

    a.say("GAME_OVER:76");
    a.expect(&["RANK:3"]);
    b.say("GAME_OVER:9000");
    b.expect(&["RANK:2", "GAME_END:LOSE:2"]);
    a.expect(&["GAME_END:LOSE:3"]);
    c.expect(&["GAME_END:WIN:1"]);

    a.say("REMATCH");
    b.expect(&["REMATCH_REQUEST"]);
    b.say("REMATCH");
    a.expect(&["REMATCH_REQUEST"]);
    c.expect(&["REMATCH_REQUEST", "REMATCH_REQUEST"]);
    c.say("REMATCH");
    for client in [&mut a, &mut b, &mut c] {
        client.expect(&["REMATCH_ACCEPTED", "GAME_START:3:수박,b,c"]);
    }

    c.say("GAME_OVER:0");
    c.expect(&["RANK:3"]);
    drop(b);
    a.expect(&["GAME_END:WIN:1"]);
    a.say("REMATCH");
    a.expect(&["REMATCH_FAILED"]);
    a.say("READY:a");
    a.expect(&["WAITING"]);
}

#[test]
fn a_vote_fails_when_someone_leaves() {
    let fixture = Fixture::new();
    let [mut a, mut b] = started(&fixture, ["a", "b"]);
    b.say("GAME_OVER:0");
    a.expect(&["GAME_END:WIN:1"]);
    a.say("REMATCH");
    b.expect(&["RANK:2", "GAME_END:LOSE:2", "REMATCH_REQUEST"]);
    drop(b);
    a.expect(&["REMATCH_FAILED"]);
}

#[test]
fn a_cancelled_client_is_left_out_and_names_are_cleaned_and_told_apart() {
    let fixture = Fixture::new();
    let mut fickle = Telnet::ready(&fixture, "gone");
    // The second answer shows that the first cancel was read.
    fickle.say("CANCEL\nREADY:x:,\ty");
    fickle.expect(&["WAITING"]);
    let _twin = Telnet::ready(&fixture, "xy");
    fickle.expect(&["GAME_START:2:xy,xy 2"]);
}

#[test]
fn silence_counts_as_out() {
    let fixture = Fixture::with(|config| config.limits.text_silence = Duration::from_millis(100));
    let mut endings = started(&fixture, ["a", "b"]).map(|mut client| client.line().unwrap());
    endings.sort();
    assert_eq!(endings, ["GAME_END:WIN:1", "RANK:2"]);
}

#[test]
fn a_web_request_or_an_overlong_line_closes_the_connection() {
    let fixture = Fixture::new();
    for line in ["POST / HTTP/1.1".to_owned(), "x".repeat((64 << 10) + 1)] {
        let mut client = Telnet::connect(&fixture);
        client.say(&format!("{line}\nREADY:a"));
        assert_eq!(client.line(), None);
    }
    let mut client = Telnet::connect(&fixture);
    client.say(&format!("{}\r\nREADY:a", "x".repeat(64 << 10)));
    client.expect(&["WAITING"]);
}
