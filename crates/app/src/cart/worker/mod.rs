//! Where a cart runs. Dropping a `Worker` ends it, whatever its script is doing.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod process;

#[cfg(target_arch = "wasm32")]
pub(super) use browser::Worker;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use process::Worker;
