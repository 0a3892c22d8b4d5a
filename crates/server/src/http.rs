//! The HTTP side: the routes, and who may open a WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Extension, State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN};
use axum::http::{HeaderMap, Request, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use carom_net::limits::MAX_MESSAGE_BYTES;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;

use crate::gate::{Gate, Pass};
use crate::hub::Hub;
use crate::site::Site;
use crate::{Config, socket};

/// How long a connection may sit without making a request.
const IDLE_TIME: Duration = Duration::from_secs(15);
/// The longest that a connection which is not a WebSocket stays open, however slowly it reads.
const LIFETIME: Duration = Duration::from_secs(600);
/// Most messages are a few dozen bytes, and the default buffer would be most of a player's memory.
const READ_BUFFER_BYTES: usize = 1024;

pub(crate) fn routes(hub: &Arc<Hub>) -> Router {
    let site = Arc::new(Site::new(hub.config.bundle));
    let files = get(move |uri: Uri, headers: HeaderMap| async move { site.respond(uri.path(), &headers) });
    let mut routes = Router::new()
        .route("/ws", get(open_socket))
        .route("/healthz", get(async || ([(CACHE_CONTROL, "no-store")], "ok\n")));
    if hub.config.metrics {
        routes = routes.route("/metrics", get(metrics));
    }
    routes.fallback_service(files).with_state(hub.clone())
}

pub(crate) async fn serve(routes: Router, stream: TcpStream, pass: Pass) {
    let (routes, pass) = (TowerToHyperService::new(routes), Arc::new(pass));
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(pass.clone());
        routes.call(request)
    });
    let mut builder = hyper::server::conn::http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME);
    let connection = builder.serve_connection(TokioIo::new(stream), service).with_upgrades();
    if let Ok(Err(error)) = tokio::time::timeout(LIFETIME, connection).await {
        tracing::debug!(%error, "HTTP connection failed");
    }
}

async fn metrics(State(hub): State<Arc<Hub>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/plain; version=0.0.4")], hub.metrics.render(hub.gate.sockets(), hub.room_count()))
}

async fn open_socket(
    State(hub): State<Arc<Hub>>,
    Extension(socket_pass): Extension<Arc<Pass>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_origin_allowed(&hub.config, &headers) {
        tracing::warn!(origin = ?headers.get(ORIGIN), "refused a page of another site; see --allow-origin");
        hub.metrics.refused.add(1);
        return (StatusCode::FORBIDDEN, "Pages of that origin may not connect to this server.\n")
            .into_response();
    }
    let pass = match forwarded_for(&hub.gate, socket_pass.address, &headers) {
        Some(player) => hub.gate.admit_forwarded(player).map(Arc::new),
        None => Some(socket_pass.clone()),
    };
    let Some(pass) = pass else {
        hub.metrics.refused.add(1);
        return StatusCode::TOO_MANY_REQUESTS.into_response();
    };
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(async move |socket| {
        socket::serve(hub, socket, pass).await;
        drop(socket_pass);
    })
}

/// Only browsers send an origin. It keeps other sites from using their visitors to reach this server.
fn is_origin_allowed(config: &Config, headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let is_own =
        origin.split_once("://").zip(headers.get(HOST)).is_some_and(|((_, site), host)| host == site);
    is_own || config.public_url.iter().chain(&config.allowed_origins).any(|url| url.origin() == origin)
}

/// The player behind a trusted proxy. Each proxy appends whom it heard from, so reading from the
/// right, the first address that is not a trusted proxy's is the last that cannot be forged.
fn forwarded_for(gate: &Gate, peer: IpAddr, headers: &HeaderMap) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").iter().filter(|_| gate.trusts(peer));
    let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().split(','));
    hops.rev().map_while(|hop| hop.trim().parse().ok()).find(|&hop| !gate.trusts(hop))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn a_forwarded_address_is_believed_only_as_far_as_the_named_proxies() {
        let ip = |text: &str| text.parse::<IpAddr>().unwrap();
        let gate = Gate::new(Limits::default(), &[ip("127.0.0.1"), ip("192.0.2.9")]);
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.1, 192.0.2.2, 192.0.2.9".parse().unwrap());
        assert_eq!(forwarded_for(&gate, ip("127.0.0.1"), &headers), Some(ip("192.0.2.2")));
        assert_eq!(forwarded_for(&gate, ip("192.0.2.3"), &headers), None);
    }
}
