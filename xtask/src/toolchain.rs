//! Finds or installs a Rust that can build for the browser.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::process::{Run, cargo, command, target, tool_cache};

pub(crate) const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// For where rustup cannot fetch the target.
const CONDA_PACKAGES: &str = "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0";

pub(crate) struct WasmToolchain {
    /// The `bin` folder of a toolchain that is not the usual one.
    bin: Option<PathBuf>,
}

impl WasmToolchain {
    pub(crate) fn install() -> anyhow::Result<Self> {
        let prefix = tool_cache().join("rust-wasm");
        let conda = Self { bin: Some(prefix.join("bin")) };
        if has_wasm("rustc".as_ref()) {
            return Ok(Self { bin: None });
        }
        if has_wasm(&prefix.join("bin/rustc")) {
            return Ok(conda);
        }
        if command("rustup", "target add").arg(WASM_TARGET).run().is_ok() && has_wasm("rustc".as_ref()) {
            return Ok(Self { bin: None });
        }
        command(
            "micromamba",
            &format!("create --yes --quiet --channel conda-forge {CONDA_PACKAGES} --prefix"),
        )
        .arg(prefix)
        .run()
        .with_context(|| {
            format!("Rust's {WASM_TARGET} target could be had from neither rustup nor micromamba")
        })?;
        Ok(conda)
    }

    /// Runs a cargo command for wasm. It builds in a folder of its own, since its compiler may not
    /// be the native one.
    pub(crate) fn cargo(&self, args: &str) -> anyhow::Result<Command> {
        let mut cargo = cargo(args);
        cargo.env("CARGO_BUILD_TARGET", WASM_TARGET).env("CARGO_TARGET_DIR", target().join("wasm"));
        if let Some(bin) = &self.bin {
            let usual = std::env::var_os("PATH").unwrap_or_default();
            cargo.env(
                "PATH",
                std::env::join_paths([bin.clone()].into_iter().chain(std::env::split_paths(&usual)))?,
            );
            cargo.env_remove("CARGO").env_remove("LD_LIBRARY_PATH");
        }
        Ok(cargo)
    }

    /// Where a build with this profile's folder name puts its files.
    pub(crate) fn output(profile_folder: &str) -> PathBuf {
        target().join("wasm").join(WASM_TARGET).join(profile_folder)
    }
}

fn has_wasm(rustc: &Path) -> bool {
    let libraries = command(rustc, "--print target-libdir --target").arg(WASM_TARGET).read();
    libraries.is_some_and(|folder| Path::new(&folder).is_dir())
}
