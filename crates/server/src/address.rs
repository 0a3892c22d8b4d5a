//! The link to a server. Finding it only lists this machine's interfaces, and sends nothing.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use carom_net::ServerAddress;

/// Interfaces that lead to containers, virtual machines or a VPN, where a friend's phone is not.
const VIRTUAL_INTERFACES: [&str; 8] = ["docker", "br-", "veth", "virbr", "vmnet", "vEthernet", "tun", "utun"];

/// Who can open a server's link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    ThisMachine,
    LocalNetwork,
    /// Whoever can reach its public address.
    Anyone,
}

impl Reach {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::ThisMachine => "Only this computer can open the link.",
            Self::LocalNetwork => "Anyone on the same Wi-Fi or network can open the link.",
            Self::Anyone => "Anyone on the internet can open the link.",
        }
    }
}

pub(crate) fn link(mut address: SocketAddr, public_url: Option<&ServerAddress>) -> (ServerAddress, Reach) {
    if let Some(url) = public_url {
        return (url.clone(), Reach::Anyone);
    }
    if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let live = interfaces.iter().filter(|interface| interface.is_oper_up());
        address.set_ip(best_for_a_phone(live.map(|interface| (interface.name.as_str(), interface.ip()))));
    }
    (address.into(), reach_of(address.ip()))
}

pub(crate) fn from_inside(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}

fn reach_of(ip: IpAddr) -> Reach {
    match ip {
        _ if ip.is_loopback() => Reach::ThisMachine,
        IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Reach::LocalNetwork,
        IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Reach::LocalNetwork,
        _ => Reach::Anyone,
    }
}

fn best_for_a_phone<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> IpAddr {
    let usable =
        interfaces.filter(|(_, ip)| matches!(ip, IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local()));
    let drawbacks = |&(name, ip): &(&str, IpAddr)| {
        (
            VIRTUAL_INTERFACES.iter().any(|prefix| name.starts_with(prefix)),
            reach_of(ip) != Reach::LocalNetwork,
        )
    };
    usable.min_by_key(drawbacks).map_or(Ipv4Addr::LOCALHOST.into(), |(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_is_given_the_wi_fi_address() {
        let interfaces =
            [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "fe80::1"), ("wlan0", "192.168.1.7")]
                .map(|(name, ip)| (name, ip.parse().unwrap()));
        assert_eq!(best_for_a_phone(interfaces.into_iter()).to_string(), "192.168.1.7");
        assert_eq!(best_for_a_phone(interfaces[..1].iter().copied()).to_string(), "127.0.0.1");
    }
}
