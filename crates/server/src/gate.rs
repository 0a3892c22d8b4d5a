//! How much each address and each connection may use.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use carom_net::Refusal;

use crate::hub::lock;
use crate::{Limits, Rate};

/// A token bucket, which may be overdrawn.
pub(crate) struct Allowance {
    rate: Rate,
    left: f64,
    at: Instant,
}

impl Allowance {
    pub(crate) fn new(rate: Rate) -> Self {
        Self { rate, left: rate.burst, at: Instant::now() }
    }

    fn left(&mut self) -> f64 {
        let now = Instant::now();
        let earned = (now - std::mem::replace(&mut self.at, now)).as_secs_f64() * self.rate.per_second;
        self.left = (self.left + earned).min(self.rate.burst);
        self.left
    }

    /// Spends `cost` regardless, and says how long the debt takes to pay off.
    pub(crate) fn overdraw(&mut self, cost: f64) -> Duration {
        self.left = self.left() - cost;
        Duration::from_secs_f64((-self.left / self.rate.per_second).max(0.0))
    }

    pub(crate) fn afford(&mut self, cost: f64) -> Result<(), Refusal> {
        if self.left() < cost { Err(Refusal::TooManyTries) } else { Ok(()) }
    }

    pub(crate) fn spend(&mut self, cost: f64) -> Result<(), Refusal> {
        self.afford(cost).map(|()| self.left -= cost)
    }
}

/// What one address is using.
pub(crate) struct Usage {
    connections: usize,
    pub(crate) new_rooms: Allowance,
    pub(crate) wrong_codes: Allowance,
    pub(crate) score_requests: Allowance,
}

impl Usage {
    fn is_idle(&mut self) -> bool {
        let allowances = [&mut self.new_rooms, &mut self.wrong_codes, &mut self.score_requests];
        self.connections == 0
            && allowances.into_iter().all(|allowance| allowance.left() >= allowance.rate.burst)
    }
}

#[derive(Default)]
struct Ledger {
    sockets: usize,
    addresses: HashMap<IpAddr, Usage>,
}

pub(crate) struct Gate {
    limits: Limits,
    trusted_proxies: Vec<IpAddr>,
    ledger: Mutex<Ledger>,
}

/// Leave for one connection to stay open. It is counted until this is dropped.
pub(crate) struct Pass {
    gate: Arc<Gate>,
    pub(crate) address: IpAddr,
    /// A pass for a proxy's client does not hold a socket of its own.
    holds_socket: bool,
}

impl Gate {
    pub(crate) fn new(limits: Limits, trusted_proxies: &[IpAddr]) -> Self {
        let trusted_proxies = trusted_proxies.iter().map(IpAddr::to_canonical).collect();
        Self { limits, trusted_proxies, ledger: Mutex::default() }
    }

    pub(crate) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.contains(&address.to_canonical())
    }

    pub(crate) fn admit_socket(self: &Arc<Self>, address: IpAddr) -> Option<Pass> {
        self.admit(address, true)
    }

    pub(crate) fn admit_forwarded(self: &Arc<Self>, address: IpAddr) -> Option<Pass> {
        self.admit(address, false)
    }

    pub(crate) fn sockets(&self) -> usize {
        lock(&self.ledger).sockets
    }

    fn admit(self: &Arc<Self>, address: IpAddr, holds_socket: bool) -> Option<Pass> {
        let mut ledger = lock(&self.ledger);
        if holds_socket && ledger.sockets >= self.limits.connections {
            return None;
        }
        // Sweeping only when the table would have to grow costs a constant for each address.
        if ledger.addresses.len() == ledger.addresses.capacity() {
            ledger.addresses.retain(|_, usage| !usage.is_idle());
            let remaining = ledger.addresses.len();
            ledger.addresses.reserve(remaining);
        }
        let usage = self.usage(&mut ledger, address);
        if usage.connections >= self.limits.connections_per_address && !self.trusts(address) {
            return None;
        }
        usage.connections += 1;
        ledger.sockets += usize::from(holds_socket);
        Some(Pass { gate: self.clone(), address, holds_socket })
    }

    fn usage<'a>(&self, ledger: &'a mut MutexGuard<Ledger>, address: IpAddr) -> &'a mut Usage {
        ledger.addresses.entry(household(address)).or_insert_with(|| Usage {
            connections: 0,
            new_rooms: Allowance::new(self.limits.new_rooms_per_address),
            wrong_codes: Allowance::new(self.limits.wrong_codes_per_address),
            score_requests: Allowance::new(self.limits.score_requests_per_address),
        })
    }
}

/// One IPv6 subscriber has a whole /64 of addresses.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Pass {
    pub(crate) fn with_usage<T>(&self, act: impl FnOnce(&mut Usage) -> T) -> T {
        act(self.gate.usage(&mut lock(&self.gate.ledger), self.address))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut ledger = lock(&self.gate.ledger);
        self.gate.usage(&mut ledger, self.address).connections -= 1;
        ledger.sockets -= usize::from(self.holds_socket);
    }
}

/// Slows the reading of one connection to its rate.
pub(crate) struct Throttle {
    messages: Allowance,
    bytes: Allowance,
}

impl Throttle {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { messages: Allowance::new(limits.messages), bytes: Allowance::new(limits.bytes) }
    }

    pub(crate) async fn pay(&mut self, messages: f64, bytes: usize) {
        let wait = self.messages.overdraw(messages).max(self.bytes.overdraw(bytes as f64));
        if !wait.is_zero() {
            tokio::time::sleep(wait).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_household_shares_one_count_until_a_connection_closes() {
        let gate = Arc::new(Gate::new(Limits { connections_per_address: 1, ..Limits::default() }, &[]));
        let admit = |address: &str| gate.admit_socket(address.parse().unwrap());
        let first = admit("2001:db8::1");
        assert!(first.is_some() && admit("2001:db8::2").is_none() && admit("2001:db8:0:1::1").is_some());
        drop(first);
        assert!(admit("2001:db8::2").is_some());
    }

    #[test]
    fn addresses_that_have_gone_are_forgotten() {
        let gate = Arc::new(Gate::new(Limits::default(), &[]));
        (0..10_000).for_each(|number| drop(gate.admit_socket(std::net::Ipv4Addr::from_bits(number).into())));
        assert!(lock(&gate.ledger).addresses.len() < 100);
    }

    #[test]
    fn a_debt_takes_its_time_to_pay() {
        let mut allowance = Allowance::new(Rate { burst: 10.0, per_second: 0.001 });
        assert_eq!(allowance.overdraw(9.0), Duration::ZERO);
        assert_eq!(allowance.spend(2.0), Err(Refusal::TooManyTries));
        assert!(allowance.overdraw(2.0) > Duration::from_secs(500));
    }
}
