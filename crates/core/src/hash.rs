use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// A digest of a game's state, equal on every target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hash(pub u64);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Hashes values by their serialised form, which unlike [`std::hash::Hash`] covers floats and
/// does not depend on the width of `usize`.
#[derive(Default)]
pub struct StateHasher(Vec<u8>);

impl StateHasher {
    /// # Panics
    /// If `value` is a sequence that does not know its length.
    pub fn write(&mut self, value: &impl Serialize) {
        postcard::to_extend(value, &mut self.0).expect("game state serialises");
    }

    pub fn finish(&self) -> Hash {
        Hash(xxh3_64(&self.0))
    }
}
