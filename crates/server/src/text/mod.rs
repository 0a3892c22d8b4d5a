//! The Watermelon text protocol: a line a message, over TCP.
//!
//! A connection is translated into an ordinary client of the ordinary queue and room, so these
//! players are matched, ranked and rematched by the same code as any others.

mod lines;
mod narrator;

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use carom_net::{Message, Secret, ToClient, ToServer, Visitor};
use futures_util::StreamExt;
use lines::{Command, MAX_LINE_BYTES};
use narrator::Narrator;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use crate::client::Client;
use crate::gate::{Pass, Throttle};
use crate::hub::{Hub, Wanted};
use crate::socket::TRANSFER_TIME;

/// How long a connection that is not in a game may stay silent.
const IDLE_TIME: Duration = Duration::from_secs(30 * 60);
/// What joining the queue counts for against the rate, since it is told to others.
const QUEUE_MESSAGE: f64 = 20.0;

pub(crate) async fn serve(hub: Arc<Hub>, mut stream: TcpStream, pass: Pass) {
    let mut player = Player { hub: &hub, seat: None, silent_since: Instant::now(), replies: String::new() };
    if let Some(Err(error)) = hub.shutdown.run_until_cancelled(player.converse(&mut stream)).await {
        tracing::debug!(address = %pass.address, %error, "text connection failed");
    }
}

struct Player<'a> {
    hub: &'a Arc<Hub>,
    /// A place in the queue or in a room.
    seat: Option<(Client, Narrator)>,
    silent_since: Instant,
    replies: String,
}

impl Player<'_> {
    async fn converse(&mut self, stream: &mut TcpStream) -> io::Result<()> {
        let (reader, mut writer) = stream.split();
        // One byte more than a line, for its carriage return.
        let codec = AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), MAX_LINE_BYTES + 1);
        let mut lines = FramedRead::new(reader, codec);
        let mut throttle = Throttle::new(&self.hub.config.limits);
        let mut silence = pin!(sleep_until(Instant::now()));
        loop {
            let patience = if self.is_playing() { self.hub.config.limits.text_silence } else { IDLE_TIME };
            silence.as_mut().reset(self.silent_since + patience);
            tokio::select! {
                line = lines.next() => {
                    let Some(Ok(line)) = line else { return Ok(()) };
                    self.hub.metrics.received_bytes.add(line.len());
                    let command = Command::parse(&line);
                    let weight = if matches!(command, Some(Command::Ready(_))) { QUEUE_MESSAGE } else { 1.0 };
                    match command {
                        Some(Command::HangUp) => return Ok(()),
                        Some(command) => self.obey(command).await,
                        None => {}
                    }
                    throttle.pay(weight, line.len()).await;
                }
                is_open = self.listen() => if !is_open { return Ok(()) },
                () = &mut silence => {
                    if !self.is_playing() {
                        return Ok(());
                    }
                    self.obey(Command::GameOver).await;
                }
            }
            if !self.replies.is_empty() {
                timeout(TRANSFER_TIME, writer.write_all(self.replies.as_bytes())).await??;
                self.replies.clear();
            }
        }
    }

    fn is_playing(&self) -> bool {
        self.seat.as_ref().is_some_and(|(_, narrator)| narrator.is_playing())
    }

    /// Narrates the next thing that the queue or the room says. False if it has hung up.
    async fn listen(&mut self) -> bool {
        let was_playing = self.is_playing();
        let Some((client, narrator)) = &mut self.seat else { return std::future::pending().await };
        let Some(message) = client.next().await.and_then(|bytes| ToClient::decode(&bytes)) else {
            return false;
        };
        narrator.narrate(message, &mut self.replies);
        if self.is_playing() && !was_playing {
            self.silent_since = Instant::now();
        }
        true
    }

    /// An untimely command does nothing.
    async fn obey(&mut self, command: Command) {
        self.silent_since = Instant::now();
        match (command, &mut self.seat) {
            (Command::Ready(nickname), seat)
                if seat.as_ref().is_none_or(|(_, narrator)| narrator.has_ended()) =>
            {
                let visitor = Visitor::new(nickname, Secret::random());
                let client = Client::find_match(self.hub, Wanted::TextBattle, visitor);
                *seat = client.ok().map(|client| (client, Narrator::default()));
                self.replies.push_str("WAITING\n");
            }
            (Command::Cancel, seat) => drop(seat.take_if(|(client, _)| !client.is_seated())),
            (Command::GameState(board), Some((client, narrator))) => {
                if let Some(nickname) = narrator.nickname() {
                    client.say(ToServer::Stream(board.signed(nickname))).await;
                }
            }
            (Command::GameOver, Some((client, _))) => client.say(ToServer::Resign).await,
            (Command::Rematch, Some((client, narrator))) if narrator.has_ended() => {
                narrator.note_own_vote(&mut self.replies);
                client.say(ToServer::VoteRematch).await;
            }
            _ => {}
        }
    }
}
