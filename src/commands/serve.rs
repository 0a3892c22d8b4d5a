use std::io::{self, IsTerminal};
use std::net::IpAddr;
use std::path::PathBuf;

use carom_core::files::data_folder;
use carom_net::ServerAddress;
use carom_server::{Bundle, Config, NO_BUNDLE, Reach, Server};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::output::print_line;

/// The web arcade, as the build script found it.
pub(crate) static BUNDLE: Bundle = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The address to listen on; 0.0.0.0 opens the server to the network
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// The port of the web arcade and its WebSocket; 0 takes any that is free
    #[arg(long, default_value_t = ServerAddress::USUAL_PORT)]
    port: u16,
    /// The port of the Watermelon text protocol
    #[arg(long, value_name = "PORT", default_value_t = 30000)]
    text_port: u16,
    /// Leave the text protocol's port closed
    #[arg(long, conflicts_with = "text_port")]
    no_text: bool,
    #[command(flatten)]
    data: DataArg,
    /// Where players reach this server, if that is through a proxy or by a name
    #[arg(long, value_name = "URL")]
    public_url: Option<ServerAddress>,
    /// Another site whose copy of the arcade may connect
    #[arg(long, value_name = "URL")]
    allow_origin: Vec<ServerAddress>,
    /// A proxy whose X-Forwarded-For is believed
    #[arg(long, value_name = "IP")]
    trusted_proxy: Vec<IpAddr>,
    /// Serve Prometheus metrics at /metrics
    #[arg(long)]
    metrics: bool,
    /// The least that is logged
    #[arg(long, value_name = "error|warn|info|debug", default_value = "info")]
    log: tracing::Level,
}

#[derive(clap::Args)]
pub(crate) struct DataArg {
    /// The folder of the leaderboards [default: `server` in Carom's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl DataArg {
    pub(crate) fn folder(&self) -> PathBuf {
        self.data.clone().unwrap_or_else(|| data_folder().join(Config::DATA_FOLDER))
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    // A person reads a terminal, and a program reads anything else.
    let logs = tracing_subscriber::fmt().with_max_level(args.log).with_target(false).with_writer(io::stderr);
    let logs = logs.log_internal_errors(false);
    if io::stderr().is_terminal() {
        logs.init()
    } else {
        logs.json().flatten_event(true).init()
    }

    let is_local_by_choice = args.bind.is_loopback();
    let server = Server::start(Config {
        bind: args.bind,
        port: args.port,
        text_port: (!args.no_text).then_some(args.text_port),
        public_url: args.public_url,
        allowed_origins: args.allow_origin,
        trusted_proxies: args.trusted_proxy,
        metrics: args.metrics,
        bundle: BUNDLE,
        ..Config::new(args.data.folder())
    })?;
    // A server outlives whoever was reading its output.
    Ok(server.wait_for_signal(|| drop(print_line(welcome(&server, is_local_by_choice))))?)
}

fn welcome(server: &Server, is_local_by_choice: bool) -> String {
    let (link, reach) = server.link();
    let mut lines = vec![format!("Carom is at {link}"), reach.in_words().to_owned()];
    if reach != Reach::ThisMachine {
        lines.extend(qr_code(&link.to_string()));
    } else if is_local_by_choice {
        let port = server.address.port();
        let port = if port == ServerAddress::USUAL_PORT { String::new() } else { format!(" --port {port}") };
        lines.push(format!(
            "To open it to phones and friends on your network: carom serve --bind 0.0.0.0{port}"
        ));
    }
    lines.extend((!server.has_bundle()).then(|| NO_BUNDLE.to_owned()));
    lines.extend(server.text_address.map(|address| format!("The text protocol is on {address}")));
    lines.join("\n")
}

/// Drawn for light text on a dark terminal.
fn qr_code(link: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    Some(code.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}
