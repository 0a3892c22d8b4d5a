//! What the arcade keeps between runs. `docs/stored-data.md` lists the files.
//!
//! No two things share a file, and files that grow in number have names of their own. That is why
//! two running copies need no lock, and why one damaged file costs only what it held.

#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod library;
mod preferences;
mod progress;
mod run;
mod store;

use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
pub use disk::Disk;
pub use library::{BEST_KEPT, Entry, Library, RECENT_KEPT};
pub use preferences::{MAX_NICKNAME_CHARS, Preferences, StoredPreferences};
pub use progress::Progress;
pub use run::{RunInfo, RunJournal, SavedRun};
pub use store::{Backend, Change, Store};

/// Seconds since 1970.
pub fn now() -> u64 {
    since_1970().as_secs()
}

fn since_1970() -> Duration {
    web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default()
}

/// A name that no other file has, and that sorts by age.
fn new_id() -> String {
    // A browser's clock is coarse, so the count orders what the time cannot.
    static COUNT: AtomicU16 = AtomicU16::new(0);
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    format!("{}-{count:04x}-{:08x}", since_1970().as_micros(), carom_net::random_seed() as u32)
}
