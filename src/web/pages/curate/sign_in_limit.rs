//! The limit on guessing passwords.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(5 * 60);
const TRIES_PER_NAME: u32 = 5;
const TRIES_PER_ADDRESS: u32 = 20;

/// Counts failed sign-ins.
#[derive(Debug, Default)]
pub struct SignInLimit(Mutex<HashMap<Key, Tries>>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Key {
    Name(String),
    Address(IpAddr),
}

#[derive(Debug)]
struct Tries {
    count: u32,
    until: Instant,
}

fn limits(name: &str, address: IpAddr) -> [(Key, u32); 2] {
    // One IPv6 subscriber has a whole /64.
    let address = match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    };
    [(Key::Name(name.to_lowercase()), TRIES_PER_NAME), (Key::Address(address), TRIES_PER_ADDRESS)]
}

impl SignInLimit {
    fn tries(&self) -> MutexGuard<'_, HashMap<Key, Tries>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a try before it is checked, so that tries made at once all count. If there have
    /// been too many, says how long to wait.
    pub fn admit(&self, name: &str, address: IpAddr, now: Instant) -> Result<(), Duration> {
        let (mut tries, limits) = (self.tries(), limits(name, address));
        tries.retain(|_, tries| tries.until > now);
        let spent = |(key, most): &(Key, u32)| tries.get(key).filter(|it| it.count >= *most);
        if let Some(until) = limits.iter().filter_map(spent).map(|tries| tries.until).max() {
            return Err(until - now);
        }
        for (key, _) in limits {
            tries.entry(key).or_insert(Tries { count: 0, until: now + WINDOW }).count += 1;
        }
        Ok(())
    }

    /// Takes back a try that had the right password.
    pub fn forgive(&self, name: &str, address: IpAddr) {
        let (mut tries, [(name, _), (address, _)]) = (self.tries(), limits(name, address));
        tries.remove(&name);
        tries.entry(address).and_modify(|tries| tries.count = tries.count.saturating_sub(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_shut_from_every_address_until_the_window_ends() {
        let (limit, now) = (SignInLimit::default(), Instant::now());
        let from = |last: u8| IpAddr::from([192, 0, 2, last]);
        assert!((0..5).all(|last| limit.admit("keeper", from(last), now).is_ok()));
        assert_eq!(limit.admit("Keeper", from(9), now), Err(WINDOW));
        assert_eq!(limit.admit("other", from(9), now), Ok(()));
        assert_eq!(limit.admit("keeper", from(9), now + WINDOW), Ok(()));
    }

    #[test]
    fn one_network_cannot_try_many_names() {
        let (limit, now) = (SignInLimit::default(), Instant::now());
        let from = |last: u16| IpAddr::from([0x2001, 0xdb8, 0, 0, 0, 0, 0, last]);
        let admitted = (0..30).filter(|n| limit.admit(&n.to_string(), from(*n), now).is_ok());
        assert_eq!(admitted.count(), 20);
    }
}
