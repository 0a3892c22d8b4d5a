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

#[cfg(not(target_arch = "wasm32"))]
pub use disk::Disk;
pub use library::{BEST_KEPT, Entry, Library, RECENT_KEPT};
pub use preferences::{MAX_NICKNAME_CHARS, Preferences, StoredPreferences};
pub use progress::Progress;
pub use run::{RunInfo, RunJournal, SavedRun};
pub use store::{Backend, Change, Store};

/// Seconds since 1970.
pub fn now() -> u64 {
    web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// A name that no other file has, and that sorts by age.
fn new_id() -> String {
    format!("{}-{:08x}", now(), crate::platform::random_seed() as u32)
}
