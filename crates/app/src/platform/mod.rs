//! All that differs between the desktop and a browser. Both offer the same `Platform`.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use carom_core::MAX_SEED;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Platform, data_folder, run};

/// A file that the player picked or dropped.
pub struct OpenedFile {
    pub name: String,
    /// Empty for a folder.
    pub bytes: Arc<[u8]>,
    /// Only the desktop knows where a file is.
    pub path: Option<std::path::PathBuf>,
}

/// Unpredictable enough for a game, and not for a secret.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now()) & MAX_SEED
}
