//! The other end of a WebSocket, for clients that are not in a browser.

use std::sync::{Arc, mpsc as sync};
use std::time::Duration;

use carom_net::{Received, Seconds, Wire};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::Message;

const CONNECT_TIME: Duration = Duration::from_secs(10);
const GOODBYE_TIME: Duration = Duration::from_secs(2);

type Failure = Box<dyn std::error::Error>;

/// A connection on a thread of its own, so that a message is sent the moment that it is given.
pub struct Socket {
    url: String,
    wake: Arc<dyn Fn() + Send + Sync>,
    connection: Option<(mpsc::UnboundedSender<Vec<u8>>, sync::Receiver<Received>)>,
}

impl Socket {
    /// `url` is a `ws` or `wss` one. `wake` is called whenever there is something to receive.
    pub fn new(url: String, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { url, wake: Arc::new(wake), connection: None }
    }
}

impl Wire for Socket {
    fn dial(&mut self, _now: Seconds) {
        let ((outbox, outgoing), (incoming, inbox)) = (mpsc::unbounded_channel(), sync::channel());
        self.connection = Some((outbox, inbox));
        let (url, wake) = (self.url.clone(), self.wake.clone());
        let report = move |received| {
            if incoming.send(received).is_ok() {
                wake();
            }
        };
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let outcome = runtime
                .map_err(Failure::from)
                .and_then(|runtime| runtime.block_on(talk(&url, outgoing, &report)));
            report(Received::Closed(
                outcome.err().map_or("it hung up".to_owned(), |error| error.to_string()),
            ));
        });
    }

    fn send(&mut self, _now: Seconds, bytes: Vec<u8>) {
        // If the thread has ended, `receive` is about to say why.
        drop(self.connection.as_ref().map(|(outbox, _)| outbox.send(bytes)));
    }

    fn receive(&mut self, _now: Seconds) -> Option<Received> {
        self.connection.as_ref()?.1.try_recv().ok()
    }
}

async fn talk(
    url: &str,
    mut outgoing: mpsc::UnboundedReceiver<Vec<u8>>,
    report: &impl Fn(Received),
) -> Result<(), Failure> {
    let disable_nagle = true;
    let connecting = timeout(CONNECT_TIME, connect_async_with_config(url, None, disable_nagle));
    let (mut socket, _) = connecting.await.map_err(|_| "it does not answer")??;
    loop {
        tokio::select! {
            bytes = outgoing.recv() => match bytes {
                Some(bytes) => socket.send(Message::binary(bytes)).await?,
                None => break,
            },
            frame = socket.next() => match frame.transpose()? {
                Some(Message::Binary(bytes)) => report(Received::Message(bytes.into())),
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
    // Reading to the end keeps the connection from being reset before its last message is taken.
    socket.close(None).await?;
    Ok(timeout(GOODBYE_TIME, socket.for_each(async |_| ())).await?)
}
