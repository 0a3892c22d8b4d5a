//! Building Rust for the browser.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::process::{self, Run, command, target};

const TARGET: &str = "wasm32-unknown-unknown";

pub(crate) fn install_target() -> anyhow::Result<()> {
    let libraries = command("rustc", "--print target-libdir --target").arg(TARGET).read();
    if libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    command("rustup", "target add")
        .arg(TARGET)
        .run()
        .with_context(|| format!("the browser version needs Rust's {TARGET} target"))
}

pub(crate) fn cargo(args: &str) -> Command {
    let mut cargo = process::cargo(args);
    cargo.env("CARGO_BUILD_TARGET", TARGET).env("CARGO_TARGET_DIR", build_folder());
    cargo
}

/// Where a build with this profile's folder name puts its files.
pub(crate) fn output(profile_folder: &str) -> PathBuf {
    build_folder().join(TARGET).join(profile_folder)
}

/// Not `target` itself, where the `web` profile's build scripts would land in the finished page's folder.
fn build_folder() -> PathBuf {
    target().join("wasm")
}
