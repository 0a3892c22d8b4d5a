//! A whole server of the test's own, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use carom_core::replay::InputLog;
use carom_games::watermelon;
use carom_net::scores::{Answer, Board, Question};
use carom_net::{Catalog, Hello, Message, Received, Request, RoomCode, Secret, ToClient, Visitor, Wire};
use carom_server::{Config, Limits, Rate, Server, Socket};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::PATIENCE;
use crate::mutator::Mutator;

/// The server outlives a task that panics, so that would otherwise go unseen.
static TASK_PANICKED: AtomicBool = AtomicBool::new(false);

struct Running {
    server: Server,
    _data: TempDir,
}

impl Running {
    fn connect_text(&self) -> TcpStream {
        TcpStream::connect(self.server.text_address.unwrap()).unwrap()
    }
}

fn start() -> Running {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let is_task = std::thread::current().name().is_some_and(|name| name.starts_with("tokio"));
            TASK_PANICKED.fetch_or(is_task, Ordering::Relaxed);
            report(panic);
        }));
    });
    let (data, any) = (TempDir::new().unwrap(), Rate { burst: 1e12, per_second: 1e12 });
    let limits = Limits {
        new_rooms_per_address: any,
        wrong_codes_per_address: any,
        score_requests_per_address: any,
        messages: any,
        bytes: any,
        text_silence: 100 * PATIENCE,
        ..Limits::default()
    };
    let config = Config { text_port: Some(0), limits, ..Config::new(data.path()) };
    Running { server: Server::start(config).unwrap(), _data: data }
}

/// The first answer to `hello`, unless the server just hangs up.
fn call(Running { server, .. }: &Running, hello: Vec<u8>) -> Option<ToClient> {
    let caller = std::thread::current();
    let mut socket = Socket::new(server.local_address().socket_url(), move || caller.unpark());
    socket.dial(0.0);
    socket.send(0.0, hello);
    loop {
        match socket.receive(0.0) {
            Some(Received::Message(bytes)) => return Some(ToClient::decode(&bytes).unwrap()),
            Some(Received::Closed(_)) => return None,
            None => std::thread::park_timeout(PATIENCE / 1000),
        }
    }
}

/// Every request that opens a connection, a submitted score among them.
pub(crate) fn hellos() -> impl FnMut(&mut Mutator) -> bool {
    let (running, version) = (start(), Catalog::arcade().version());
    move |mutator| {
        let hello = |request| Hello { version: version.clone(), request }.encode();
        let (player, game, mode) = (Secret([mutator.below(256) as u8; 16]), "watermelon", "classic");
        let board = Board { game: game.to_owned(), mode: mode.to_owned(), daily: mutator.rng.chance(0.5) };
        let visitor = Visitor::new("Ada", player);
        let request = match mutator.below(8) {
            0 => Request::FindMatch { visitor, game: game.to_owned(), mode: mode.to_owned() },
            1 => Request::CreateRoom { visitor },
            2 => Request::JoinRoom { visitor, code: RoomCode::from_random(1) },
            3 => Request::Scores(Question::Top { board, player }),
            4 => Request::Scores(Question::Replay { entry: 1 }),
            5 => Request::Scores(Question::Ticket { board, player }),
            _ => {
                let answer = call(&running, hello(Request::Scores(Question::Ticket { board, player })));
                let Some(ToClient::Scores(Answer::Ticket(ticket))) = answer else { panic!("{answer:?}") };
                let mut inputs = InputLog::default();
                inputs.push(&mut Vec::new(), &[mutator.typed(&watermelon::Input::default())]);
                // A run cannot arrive sooner than it could have been played.
                std::thread::sleep(std::time::Duration::from_secs_f64(carom_net::time_of(1)));
                Request::Scores(Question::Submit {
                    ticket: ticket.id,
                    player,
                    nickname: visitor.nickname,
                    inputs,
                })
            }
        };
        let bytes = if mutator.rng.chance(0.8) {
            hello(mutator.typed(&request))
        } else {
            mutator.bytes(&hello(request))
        };
        let answer = call(&running, bytes);
        assert!(!TASK_PANICKED.swap(false, Ordering::Relaxed));
        !matches!(answer, None | Some(ToClient::Refused(_)))
    }
}

/// Whatever one player of the text protocol sends, the other hears only whole boards.
pub(crate) fn text_lines() -> impl FnMut(&mut Mutator) -> bool {
    let running = start();
    let [mut speaker, mut listener] = ["a", "b"].map(|name| {
        let mut stream = running.connect_text();
        stream.set_nodelay(true).unwrap();
        writeln!(stream, "READY:{name}").unwrap();
        BufReader::new(stream)
    });
    for player in [&mut speaker, &mut listener] {
        player.lines().find(|line| line.as_ref().unwrap().starts_with("GAME_START")).unwrap().unwrap();
    }
    let board =
        json!({"score": 7, "isGameOver": false, "fruits": [{"type": "fig", "x": 1.5, "y": 2, "radius": 3}]});
    move |mutator| {
        let mut stranger = running.connect_text();
        stranger.write_all(&mutator.text(b"GAME_OVER:12\nREMATCH\nREADY:Eve\nCANCEL\n")).ok();
        let mut json = mutator.document(board.to_string().as_bytes());
        // A longer line ends the connection.
        json.truncate(60_000);
        let last = r#"GAME_STATE:{"score": 0, "isGameOver": false, "fruits": [], "last": true}"#;
        speaker
            .get_mut()
            .write_all(&[b"GAME_STATE:", &json[..], b"\n", last.as_bytes(), b"\n"].concat())
            .unwrap();
        let heard = (&mut listener).lines().map(|line| {
            serde_json::from_str::<Value>(line.unwrap().strip_prefix("OPPONENT_STATE:").unwrap()).unwrap()
        });
        let boards =
            heard.inspect(|board| assert_eq!(board["nickname"], "a")).position(|board| board["last"] == true);
        assert!(!TASK_PANICKED.swap(false, Ordering::Relaxed));
        boards.unwrap() > 0
    }
}
