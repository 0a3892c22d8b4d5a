use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use carom_net::{Catalog, ServerAddress};

/// The files of the web arcade, by their paths within it.
pub type Bundle = &'static [(&'static str, &'static [u8])];

pub struct Config {
    pub bind: IpAddr,
    /// Zero takes any free port.
    pub port: u16,
    pub text_port: Option<u16>,
    /// The folder of the leaderboards.
    pub data: PathBuf,
    /// Where players reach this server, if that is through a proxy or a name.
    pub public_url: Option<ServerAddress>,
    /// Other sites whose copy of the arcade may connect.
    pub allowed_origins: Vec<ServerAddress>,
    /// Whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// Whether `/metrics` answers.
    pub metrics: bool,
    pub bundle: Bundle,
    pub catalog: Arc<Catalog>,
    pub limits: Limits,
}

impl Config {
    /// The usual place for [`Self::data`], within the arcade's own data folder.
    pub const DATA_FOLDER: &str = "server";

    /// The arcade's games on any free port of loopback, with no text protocol and no web arcade.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            bind: Ipv4Addr::LOCALHOST.into(),
            port: 0,
            text_port: None,
            data: data.into(),
            public_url: None,
            allowed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            metrics: false,
            bundle: &[],
            catalog: Arc::new(Catalog::arcade()),
            limits: Limits::default(),
        }
    }
}

/// So much at once, and then so much a second.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

/// What one server, one address and one connection may use. A whole classroom has one address.
#[derive(Clone, Debug)]
pub struct Limits {
    pub connections: usize,
    pub rooms: usize,
    /// A browser opens up to six while it loads the page.
    pub connections_per_address: usize,
    pub new_rooms_per_address: Rate,
    pub wrong_codes_per_address: Rate,
    pub score_requests_per_address: Rate,
    /// A connection that goes over either of these two is read more slowly.
    pub messages: Rate,
    pub bytes: Rate,
    /// A connection with more than this waiting to be sent to it is dropped.
    pub queued_bytes: usize,
    /// The time that one room may spend working. A game that needs more runs slowly.
    pub room_seconds: Rate,
    /// Ranked runs that may wait to be checked. One is checked at a time.
    pub waiting_runs: usize,
    pub time_to_check_a_run: Duration,
    /// A player of the text protocol who says nothing for this long is out.
    pub text_silence: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 20_000,
            rooms: 5_000,
            connections_per_address: 512,
            new_rooms_per_address: Rate { burst: 100.0, per_second: 0.5 },
            wrong_codes_per_address: Rate { burst: 100.0, per_second: 0.5 },
            score_requests_per_address: Rate { burst: 600.0, per_second: 10.0 },
            messages: Rate { burst: 2_000.0, per_second: 400.0 },
            bytes: Rate { burst: 8e6, per_second: 1e6 },
            queued_bytes: 16 << 20,
            room_seconds: Rate { burst: 2.0, per_second: 0.5 },
            waiting_runs: 64,
            time_to_check_a_run: Duration::from_secs(30),
            text_silence: Duration::from_secs(30),
        }
    }
}
