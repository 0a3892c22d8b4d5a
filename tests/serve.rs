//! `carom serve`, `join` and `scores`, as processes on loopback.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use carom_core::replay::InputLog;
use carom_core::{BotTeam, Game, Skill};
use carom_games::watermelon::Watermelon;
use carom_net::scores::{Answer, Board, Question};
use carom_net::{Catalog, Hello, Request, Secret, ServerAddress, Session, Status, time_of};
use carom_server::Socket;
use serde_json::Value;
use tempfile::TempDir;

const PLAYER: Secret = Secret([1; 16]);

fn carom(data: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command.args(args).env("CAROM_DATA_DIR", data).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn outcome(output: &Output) -> (Option<i32>, String) {
    (output.status.code(), String::from_utf8_lossy_owned([&output.stdout[..], &output.stderr].concat()))
}

/// Killed, with no chance to tidy up, when it is dropped.
struct Served {
    process: Child,
    address: ServerAddress,
    welcome: String,
}

impl Served {
    fn start(data: &Path) -> Self {
        let mut process = carom(data, &["serve", "--port", "0", "--text-port", "0"]).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let lines: Vec<_> = lines.take_while(|line| !line.starts_with("The text protocol")).collect();
        let address = lines[0].strip_prefix("Carom is at ").unwrap().parse().unwrap();
        Self { process, address, welcome: lines.join("\n") }
    }

    fn ask(&self, question: Question) -> Answer {
        let hello = Hello { version: Catalog::arcade().version(), request: Request::Scores(question) };
        let mut session = Session::open(0.0, Box::new(Socket::new(self.address.socket_url(), || ())), hello);
        let asked = Instant::now();
        while *session.status() == Status::Connecting {
            std::thread::sleep(Duration::from_millis(5));
            session.update(asked.elapsed().as_secs_f64());
        }
        let Status::Answered(answer) = session.status() else { panic!("{:?}", session.status()) };
        answer.clone()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn an_acknowledged_score_survives_a_kill_and_the_operator_can_remove_it() {
    let data = TempDir::new().unwrap();
    let board = Board { game: "watermelon".to_owned(), mode: "classic".to_owned(), daily: false };
    let served = Served::start(data.path());
    let Answer::Ticket(ticket) = served.ask(Question::Ticket { board: board.clone(), player: PLAYER }) else {
        panic!("no ticket")
    };
    let (mut game, mut bots) =
        (ticket.setup.start::<Watermelon>().unwrap(), BotTeam::new(Skill::Normal, &ticket.setup));
    let (mut inputs, mut held) = (InputLog::default(), Vec::new());
    (0..90).for_each(|_| inputs.push(&mut held, bots.play(&mut game)));
    std::thread::sleep(Duration::from_secs_f64(time_of(inputs.ticks())));
    let run =
        Question::Submit { ticket: ticket.id, player: PLAYER, nickname: "수박\x1b".to_owned(), inputs };
    let Answer::Accepted { score, best } = served.ask(run) else { panic!("not accepted") };
    assert_eq!(score, game.scores()[0]);
    drop(served);

    let served = Served::start(data.path());
    let top = || served.ask(Question::Top { board: board.clone(), player: PLAYER });
    assert_eq!(top(), Answer::Top(vec![best.clone()]));
    let scores =
        |args: &[&str]| outcome(&carom(data.path(), &[&["scores"], args].concat()).output().unwrap());
    let listed: Value = serde_json::from_str(&scores(&["list", "--json"]).1).unwrap();
    assert_eq!((listed["nickname"].as_str(), listed["id"].as_i64()), (Some("수박"), Some(best.id)));
    assert_eq!(scores(&["remove", &best.id.to_string(), "999"]).0, Some(1));
    assert_eq!(scores(&["remove", &best.id.to_string()]).0, Some(0));
    assert_eq!(top(), Answer::Top(Vec::new()));
}

#[test]
fn by_default_it_is_on_loopback_and_says_how_to_change_that() {
    let data = TempDir::new().unwrap();
    let served = Served::start(data.path());
    assert!(
        served.address.short_name().starts_with("127.0.0.1:") && served.welcome.contains("--bind 0.0.0.0")
    );
}

#[cfg(unix)]
#[test]
fn it_logs_json_and_stops_cleanly() {
    let data = TempDir::new().unwrap();
    let mut served = Served::start(data.path());
    assert!(
        Command::new("sh").args(["-c", &format!("kill {}", served.process.id())]).status().unwrap().success()
    );
    let logs = BufReader::new(served.process.stderr.take().unwrap()).lines();
    let messages: Vec<_> =
        logs.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()["message"].clone()).collect();
    assert_eq!(
        (messages, served.process.wait().unwrap().code()),
        (vec!["listening".into(), "stopped".into()], Some(0))
    );
}

#[test]
fn mistakes_are_explained() {
    let data = TempDir::new().unwrap();
    let served = Served::start(data.path());
    let port = served.address.short_name().rsplit(':').next().unwrap();
    let (no_room, empty) = (served.address.link_to("room/BCDFGH"), data.path().join("empty"));
    for (args, status, words) in [
        (&["serve", "--no-text", "--port", port][..], 1, "cannot listen on 127.0.0.1"),
        (&["join", &no_room, "--bot", "easy"], 1, "no room with that code"),
        (&["join", "BCDFGH"], 2, "link looks like"),
        (&["scores", "list", "--data", empty.to_str().unwrap()], 1, "there are no leaderboards in"),
    ] {
        let (code, text) = outcome(&carom(data.path(), args).output().unwrap());
        assert!(code == Some(status) && text.contains(words), "{args:?}: {code:?} {text}");
    }
}
