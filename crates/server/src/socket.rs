//! One WebSocket connection.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{self, WebSocket};
use carom_net::{Hello, Message, Refusal, Request, ToClient, ToServer};
use futures_util::SinkExt;
use tokio::time::{Instant, interval_at, timeout};

use crate::client::Client;
use crate::gate::{Pass, Throttle};
use crate::hub::{Hub, Wanted, invalid};
use crate::scores;

/// How long a connection may take to say what it wants, or to take in what it is sent.
pub(crate) const TRANSFER_TIME: Duration = Duration::from_secs(30);
/// A connection that is quiet for one of these is pinged, and after two it is dropped. Browsers
/// answer a ping even for a tab that they have frozen.
const QUIET_SPELL: Duration = Duration::from_secs(10);
/// What a message that rebuilds a game or sends a round's history counts for, against the rate.
const HEAVY_MESSAGE: f64 = 400.0;
/// The same for one whose effect is sent to the whole room.
const ROOM_WIDE_MESSAGE: f64 = 20.0;

pub(crate) async fn serve(hub: Arc<Hub>, mut socket: WebSocket, pass: Arc<Pass>) {
    let _farewell = hub.farewells.token();
    let last_word = converse(&hub, &mut socket, &pass).await.unwrap_or_else(|refusal| {
        tracing::debug!(address = %pass.address, ?refusal, "refused");
        hub.metrics.refused.add(1);
        Some(ToClient::Refused(refusal))
    });
    let goodbye = async {
        if let Some(message) = last_word {
            socket.feed(ws::Message::Binary(message.encode().into())).await?;
        }
        socket.close().await?;
        // Closing with something unread would reset the connection, and could lose the last word.
        while let Some(Ok(_)) = socket.recv().await {}
        Ok::<_, axum::Error>(())
    };
    // The client may be gone already, and then there is nobody to tell.
    drop(timeout(TRANSFER_TIME, goodbye).await);
}

/// Serves the connection's request, and returns what is left to say.
async fn converse(hub: &Arc<Hub>, socket: &mut WebSocket, pass: &Pass) -> Result<Option<ToClient>, Refusal> {
    let hello = hub.shutdown.run_until_cancelled(timeout(TRANSFER_TIME, socket.recv())).await;
    let Ok(Some(Ok(hello))) = hello.ok_or(Refusal::ShuttingDown)? else { return Ok(None) };
    let client = match Hello::read(&hello.into_data(), &hub.version)? {
        Request::Scores(question) => {
            return Ok(Some(ToClient::Scores(scores::answer(hub, pass, question).await?)));
        }
        Request::FindMatch { visitor, game, mode } => {
            let (game, mode) = hub.config.catalog.find(&game, &mode).map_err(invalid)?;
            Client::find_match(hub, Wanted::Mode { game: game.id, mode: mode.id }, visitor)?
        }
        Request::CreateRoom { visitor } => Client::create_room(hub, pass, visitor)?,
        Request::JoinRoom { visitor, code } => Client::join_room(hub, pass, code, visitor).await?,
    };
    relay(hub, socket, client).await.map(|()| None)
}

/// Passes messages both ways until either side hangs up.
async fn relay(hub: &Hub, socket: &mut WebSocket, mut client: Client) -> Result<(), Refusal> {
    let mut throttle = Throttle::new(&hub.config.limits);
    let mut shutdown = pin!(hub.shutdown.cancelled());
    let mut spells = interval_at(Instant::now() + QUIET_SPELL, QUIET_SPELL);
    spells.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut quiet_spells = 0;
    loop {
        let is_open = tokio::select! {
            received = socket.recv() => {
                let Some(Ok(frame)) = received else { return Ok(()) };
                quiet_spells = 0;
                pass_on(hub, frame, &mut client, &mut throttle).await?;
                true
            }
            first = client.next() => match first {
                Some(first) => write(socket, ws::Message::Binary(first), &mut client).await,
                None => false,
            },
            _ = spells.tick() => {
                quiet_spells += 1;
                match quiet_spells {
                    1 => true,
                    2 => write(socket, ws::Message::Ping(Bytes::new()), &mut client).await,
                    _ => false,
                }
            }
            () = &mut shutdown => return Err(Refusal::ShuttingDown),
        };
        if !is_open {
            return Ok(());
        }
    }
}

async fn pass_on(
    hub: &Hub,
    frame: ws::Message,
    client: &mut Client,
    throttle: &mut Throttle,
) -> Result<(), Refusal> {
    let bytes = match frame {
        ws::Message::Binary(bytes) => bytes,
        ws::Message::Text(_) => return Err(Refusal::Malformed),
        _ => {
            throttle.pay(1.0, 0).await;
            return Ok(());
        }
    };
    hub.metrics.received_bytes.add(bytes.len());
    let message = ToServer::decode(&bytes).ok_or(Refusal::Malformed)?;
    let weight = match message {
        ToServer::Inputs { .. } | ToServer::Stream(_) | ToServer::Ping(_) => 1.0,
        ToServer::Start | ToServer::Resync | ToServer::VoteRematch => HEAVY_MESSAGE,
        _ => ROOM_WIDE_MESSAGE,
    };
    client.say(message).await;
    throttle.pay(weight, bytes.len()).await;
    Ok(())
}

/// Sends `first`, and all that is queued behind it, in one write. Says whether that worked.
async fn write(socket: &mut WebSocket, first: ws::Message, client: &mut Client) -> bool {
    let writing = async {
        socket.feed(first).await?;
        while let Some(bytes) = client.next_now() {
            socket.feed(ws::Message::Binary(bytes)).await?;
        }
        socket.flush().await
    };
    matches!(timeout(TRANSFER_TIME, writing).await, Ok(Ok(())))
}
