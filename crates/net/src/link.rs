//! Addresses of servers and links to rooms, read as leniently as people type and paste them.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::RoomCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("An address looks like games.example.org or 192.168.1.5:8080.")]
    Address,
    #[error("A room's link looks like https://games.example.org/#/room/BCDFGH.")]
    Room,
}

/// Where a copy of the arcade is served, which for a server is also where it is reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ServerAddress {
    is_secure: bool,
    /// In lower case, with its port unless that is the scheme's own.
    host: String,
    /// Begins and ends with a slash.
    path: String,
}

impl ServerAddress {
    pub const USUAL_PORT: u16 = 8080;

    /// As a browser spells it in an `Origin` header.
    pub fn origin(&self) -> String {
        format!("{}://{}", if self.is_secure { "https" } else { "http" }, self.host)
    }

    pub fn short_name(&self) -> &str {
        &self.host
    }

    pub fn socket_url(&self) -> String {
        format!("{}://{}{}ws", if self.is_secure { "wss" } else { "ws" }, self.host, self.path)
    }

    /// The link to one of the app's screens.
    pub fn link_to(&self, route: &str) -> String {
        format!("{self}#/{route}")
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.path)
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self { is_secure: false, host: address.to_string(), path: "/".to_owned() }
    }
}

impl From<ServerAddress> for String {
    fn from(address: ServerAddress) -> Self {
        address.to_string()
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        text.parse()
    }
}

impl FromStr for ServerAddress {
    type Err = LinkError;

    /// With no scheme, a machine nearby or one with a port is plain `http`, and any other `https`.
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let mut host = host.to_ascii_lowercase();
        let is_legal = |symbol: char| symbol.is_ascii_alphanumeric() || ".-_:[]".contains(symbol);
        if host.is_empty()
            || !host.chars().all(is_legal)
            || !path.chars().all(|symbol| symbol.is_ascii_graphic())
        {
            return Err(LinkError::Address);
        }
        let has_port = !host.ends_with(']') && host.contains(':');
        let is_nearby = !host.contains('.') || host.ends_with(".local") || host.parse::<Ipv4Addr>().is_ok();
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            "" if has_port => host.ends_with(":443"),
            "" if is_nearby => {
                host = format!("{host}:{}", Self::USUAL_PORT);
                false
            }
            "" => true,
            _ => return Err(LinkError::Address),
        };
        let host = host.trim_suffix(if is_secure { ":443" } else { ":80" }).to_owned();
        let folders = path.split('/').filter(|folder| !folder.is_empty() && *folder != "index.html");
        Ok(Self { is_secure, host, path: folders.fold("/".to_owned(), |path, folder| path + folder + "/") })
    }
}

/// All that it takes to find a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub server: ServerAddress,
    pub code: RoomCode,
}

impl Invitation {
    /// The app's route to the room. It names the server only for a `page` that is served elsewhere.
    pub fn route(&self, page: Option<&ServerAddress>) -> String {
        match page {
            Some(page) if *page != self.server => format!("room/{}/{}", self.code, self.server),
            _ => format!("room/{}", self.code),
        }
    }

    /// # Errors
    /// If `route` is not a room's, or there is no telling its server.
    pub fn from_route(route: &str, page: Option<ServerAddress>) -> Result<Self, LinkError> {
        let rest = route.strip_prefix("room/").ok_or(LinkError::Room)?;
        let (code, server) = rest.split_once('/').unwrap_or((rest, ""));
        let server = if server.is_empty() { page } else { server.parse().ok() };
        Ok(Self { server: server.ok_or(LinkError::Room)?, code: code.parse().map_err(|_| LinkError::Room)? })
    }
}

impl FromStr for Invitation {
    type Err = LinkError;

    fn from_str(link: &str) -> Result<Self, LinkError> {
        let (page, route) = link.trim().split_once("#/").ok_or(LinkError::Room)?;
        Self::from_route(route, page.parse().ok())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_address_is_understood_as_people_type_it() {
        for (typed, socket) in [
            (" Games.Example.org ", "wss://games.example.org/ws"),
            ("192.168.1.5", "ws://192.168.1.5:8080/ws"),
            ("localhost:9000", "ws://localhost:9000/ws"),
            ("[::1]", "ws://[::1]:8080/ws"),
            ("http://example.org", "ws://example.org/ws"),
            ("HTTPS://example.org:443/play/index.html?from=chat#/pong", "wss://example.org/play/ws"),
        ] {
            assert_eq!(typed.parse().map(|server: ServerAddress| server.socket_url()).as_deref(), Ok(socket));
        }
        for typed in ["", "ftp://example.org", "two words", "me@example.org", "example.org/a\nb"] {
            assert_eq!(typed.parse::<ServerAddress>(), Err(LinkError::Address), "{typed}");
        }
    }

    #[test]
    fn a_link_leads_to_its_server_from_that_servers_page_or_any_other() {
        let invitation =
            Invitation { server: "example.org/carom".parse().unwrap(), code: RoomCode::from_random(9) };
        for page in [invitation.server.clone(), "static.example".parse().unwrap()] {
            assert_eq!(page.link_to(&invitation.route(Some(&page))).parse(), Ok(invitation.clone()));
        }
    }

    proptest! {
        #[test]
        fn an_address_reads_back_as_it_is_shown(symbols in prop::collection::vec(prop::sample::select(&b"a1.:/[]#"[..]), 0..12)) {
            if let Ok(address) = String::from_utf8(symbols).unwrap().parse::<ServerAddress>() {
                prop_assert_eq!(address.to_string().parse(), Ok(address));
            }
        }
    }
}
