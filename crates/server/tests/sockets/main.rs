//! The server over real sockets, on loopback.

mod guards;
mod rooms;
mod text;
mod web;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use carom_net::sim::toy::Toy;
use carom_net::{Catalog, Hello, Message, Request, RoomState, Secret, ToClient, ToServer, Visitor};
use carom_server::{Config, Server};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::{self, WebSocket};

/// How long anything may take on a loaded machine, before the test is failed rather than hung.
const PATIENCE: Duration = Duration::from_secs(60);

struct Fixture {
    server: Server,
    version: String,
    _data: TempDir,
}

impl Fixture {
    fn new() -> Self {
        Self::with(|_| ())
    }

    fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        let data = TempDir::new().unwrap();
        let catalog = Catalog::empty().with::<Toy>().into();
        let mut config = Config { catalog, text_port: Some(0), metrics: true, ..Config::new(data.path()) };
        adjust(&mut config);
        Self { version: config.catalog.version(), server: Server::start(config).unwrap(), _data: data }
    }

    fn url(&self) -> String {
        self.server.local_address().socket_url()
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(self.server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// Opens a WebSocket with some extra headers, or says why that failed.
    fn connect(&self, headers: &[(&str, &str)]) -> Result<Caller, String> {
        let request = ClientRequestBuilder::new(self.url().parse().unwrap());
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.with_header(name, value));
        tungstenite::client(request, self.stream())
            .map(|(socket, _)| Caller(socket))
            .map_err(|error| error.to_string())
    }

    fn hello(&self, request: Request) -> Hello {
        Hello { version: self.version.clone(), request }
    }

    fn ask(&self, request: Request) -> Caller {
        let mut caller = self.connect(&[]).unwrap();
        caller.send_bytes(self.hello(request).encode());
        caller
    }

    /// A host alone in a new room.
    fn host(&self, number: u8) -> (Caller, RoomState) {
        let mut host = self.ask(Request::CreateRoom { visitor: visitor(number) });
        let room = host.await_state(|_| true);
        (host, room)
    }

    /// The head and body of the response, with the head in lower case.
    fn get(&self, path: &str, headers: &str) -> (String, String) {
        let (mut stream, mut response) = (self.stream(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.to_lowercase(), body.to_owned())
    }

    fn await_metric(&self, line: &str) {
        wait_until(|| self.get("/metrics", "").1.lines().any(|metric| metric == line));
    }
}

fn visitor(number: u8) -> Visitor {
    Visitor::new(format!("Player {number}"), Secret([number; 16]))
}

#[track_caller]
fn wait_until(mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !done() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A client that says exactly what it is told to.
struct Caller(WebSocket<TcpStream>);

impl Caller {
    fn send_bytes(&mut self, bytes: Vec<u8>) {
        self.0.send(tungstenite::Message::binary(bytes)).unwrap();
    }

    fn send(&mut self, message: &ToServer) {
        self.send_bytes(message.encode());
    }

    /// `None` once the server has hung up.
    fn next(&mut self) -> Option<ToClient> {
        loop {
            if let tungstenite::Message::Binary(bytes) = self.0.read().ok()? {
                return Some(ToClient::decode(&bytes).unwrap());
            }
        }
    }

    fn last(&mut self) -> Option<ToClient> {
        std::iter::from_fn(|| self.next()).last()
    }

    fn await_state(&mut self, wanted: impl Fn(&RoomState) -> bool) -> RoomState {
        loop {
            match self.next().expect("the connection stays open") {
                ToClient::State(room) if wanted(&room) => return room,
                _ => {}
            }
        }
    }
}
