//! All that differs between the desktop and a browser. Both offer the same `Platform`.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod dialogs;

use std::sync::Arc;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::CartWorker;
#[cfg(target_arch = "wasm32")]
pub use browser::{Platform, decode_picture};
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Platform, decode_picture, run};

/// A file that the player picked or dropped.
pub struct OpenedFile {
    pub name: String,
    /// Empty for a folder.
    pub bytes: Arc<[u8]>,
    /// Only the desktop knows where a file is.
    pub path: Option<std::path::PathBuf>,
}

/// Files that arrived together, or why they could not be read.
type Opened = Result<Vec<OpenedFile>, String>;
