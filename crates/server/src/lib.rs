//! The whole server: rooms over WebSocket, the text protocol, leaderboards and the web arcade.
//!
//! What happens in a room is decided in `carom-net`. This crate adds the sockets, the clock and
//! the limits. Each connection and each room is a task, and they share only the `Hub`.

mod address;
mod client;
mod config;
mod dial;
mod gate;
mod http;
mod hub;
mod metrics;
mod room;
pub mod scores;
mod site;
mod socket;
mod text;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use address::Reach;
use carom_net::ServerAddress;
pub use config::{Bundle, Config, Limits, Rate};
pub use dial::Socket;
use gate::Pass;
use hub::Hub;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;

/// What a server says when it has no web arcade to serve.
pub const NO_BUNDLE: &str = "This Carom was built without the browser version, so only the desktop app can play \
                             here. `cargo xtask dist` builds a binary that has it.";

/// How long connections get to say goodbye, and a run that is being checked to be stored.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(3);
/// The pause after a failed accept, which mostly means that file descriptors have run out.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Scores(#[from] scores::StoreError),
    #[error("cannot start the server's threads: {0}")]
    Runtime(#[from] io::Error),
}

/// A running server, on threads of its own. Dropping it shuts it down cleanly.
pub struct Server {
    pub address: SocketAddr,
    pub text_address: Option<SocketAddr>,
    hub: Arc<Hub>,
    runtime: Runtime,
}

impl Server {
    /// # Errors
    /// If a port is taken, or the leaderboards cannot be opened.
    pub fn start(config: Config) -> Result<Self, StartError> {
        if let Err(error) = rlimit::increase_nofile_limit(2 * config.limits.connections as u64) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        let listen = |port| {
            let address = SocketAddr::new(config.bind, port);
            runtime.block_on(TcpListener::bind(address)).map_err(|error| StartError::Listen(address, error))
        };
        let (web, text) = (listen(config.port)?, config.text_port.map(listen).transpose()?);
        let address = web.local_addr()?;
        let text_address = text.as_ref().map(TcpListener::local_addr).transpose()?;

        let hub = Arc::new(Hub::new(config)?);
        let routes = http::routes(&hub);
        runtime
            .spawn(accept(hub.clone(), web, move |stream, pass| http::serve(routes.clone(), stream, pass)));
        if let Some(text) = text {
            let text_hub = hub.clone();
            runtime.spawn(accept(hub.clone(), text, move |stream, pass| {
                text::serve(text_hub.clone(), stream, pass)
            }));
        }
        tracing::info!(%address, version = hub.version, "listening");
        Ok(Self { address, text_address, hub, runtime })
    }

    /// The link to give out, and who can open it.
    pub fn link(&self) -> (ServerAddress, Reach) {
        address::link(self.address, self.hub.config.public_url.as_ref())
    }

    /// Where this machine reaches it.
    pub fn local_address(&self) -> ServerAddress {
        address::from_inside(self.address).into()
    }

    pub fn has_bundle(&self) -> bool {
        !self.hub.config.bundle.is_empty()
    }

    /// Calls `when_listening` once Ctrl-C and SIGTERM are being caught, and returns on either.
    ///
    /// # Errors
    /// If they cannot be caught.
    pub fn wait_for_signal(&self, when_listening: impl FnOnce()) -> io::Result<()> {
        self.runtime.block_on(async {
            #[cfg(unix)]
            let (mut interrupt, mut terminate) = {
                use tokio::signal::unix::{SignalKind, signal};
                (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
            };
            #[cfg(windows)]
            let (mut interrupt, mut terminate) =
                (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
            when_listening();
            tokio::select! {
                _ = interrupt.recv() => Ok(()),
                _ = terminate.recv() => Ok(()),
            }
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.hub.shutdown.cancel();
        self.hub.farewells.close();
        let all_gone =
            async { tokio::time::timeout(SHUTDOWN_GRACE, self.hub.farewells.wait()).await.is_ok() };
        let everyone_told = self.runtime.block_on(all_gone);
        tracing::info!(everyone_told, "stopped");
    }
}

async fn accept<F>(hub: Arc<Hub>, listener: TcpListener, serve: impl Fn(TcpStream, Pass) -> F)
where
    F: Future<Output = ()> + Send + 'static,
{
    while let Some(accepted) = hub.shutdown.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, from)) => match hub.gate.admit_socket(from.ip()) {
                Some(pass) if stream.set_nodelay(true).is_ok() => drop(tokio::spawn(serve(stream, pass))),
                _ => hub.metrics.refused.add(1),
            },
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_RETRY).await;
            }
        }
    }
}
