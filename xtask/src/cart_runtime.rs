//! Builds the console for the browser. Lua is C, so Zig compiles it and links it with a C library.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::bundle::Bundle;
use crate::process::{Run, command, root, target, tool_cache};
use crate::wasm;

/// Zig's makers publish it on PyPI for every platform.
const ZIG_VERSION: &str = "0.17.1";
const C_TARGET: &str =
    "-target wasm32-wasi -mexception-handling -mreference-types -mmultivalue -fwasm-exceptions";
const LUA_FLAGS: &str = "-O2 -g0 -fno-sanitize=all -D_WASI_EMULATED_PROCESS_CLOCKS -DL_tmpnam=32 -Wno-implicit-function-declaration -Wno-int-conversion";
/// Lua allows 200 nested C calls, and each may hold a buffer and some of mlua's frames.
const STACK_BYTES: usize = 4 << 20;
/// As `PROCESS_BYTES` in the console's limits.
const MEMORY_BYTES: usize = 320 << 20;

pub(crate) struct CartRuntime<'a> {
    profile: &'a str,
    profile_folder: &'a str,
    /// The folder that holds `zig`.
    zig: PathBuf,
}

impl<'a> CartRuntime<'a> {
    pub(crate) fn install(profile: &'a str, profile_folder: &'a str) -> anyhow::Result<Self> {
        let packages = tool_cache().join(format!("zig-{ZIG_VERSION}"));
        let zig = packages.join("ziglang");
        if command(zig.join("zig"), "version").read().is_none() {
            let install =
                format!("-m pip install --quiet --no-compile --upgrade ziglang=={ZIG_VERSION} --target");
            command(if cfg!(windows) { "python" } else { "python3" }, &install)
                .arg(packages)
                .run()
                .context("carts need Zig to run in a browser, and installing it needs Python with pip")?;
        }
        Ok(Self { profile, profile_folder, zig })
    }

    /// Adds the `cart` folder.
    pub(crate) fn add_to(&self, bundle: &mut Bundle) -> anyhow::Result<()> {
        self.cargo("build --lib")?.run()?;
        let module = self.link("libcarom_cart_worker.a", "runtime.wasm")?;
        bundle.add("cart/runtime.wasm", fs::read(module)?);
        bundle.add("cart/worker.js", fs::read(root().join("web/cart/worker.js"))?);
        Ok(())
    }

    /// Builds the module that `web/tests/carts.test.js` plays the console's cases with.
    pub(crate) fn build_cases(&self) -> anyhow::Result<()> {
        self.cargo("build --example cases")?.run()?;
        self.link("examples/libcases.a", "cases.wasm").map(drop)
    }

    fn cargo(&self, args: &str) -> anyhow::Result<Command> {
        let mut cargo =
            wasm::cargo(&format!("{args} --locked --package carom-cart-worker --profile {}", self.profile));
        // The `cc` crate splits these commands at spaces, so they cannot hold a path.
        let path = std::env::var_os("PATH").unwrap_or_default();
        cargo.env(
            "PATH",
            std::env::join_paths([self.zig.clone()].into_iter().chain(std::env::split_paths(&path)))?,
        );
        cargo.env("CC_wasm32_unknown_unknown", "zig cc").env("AR_wasm32_unknown_unknown", "zig ar");
        // Its own flags would name Rust's target, which Zig does not know.
        cargo
            .env("CRATE_CC_NO_DEFAULTS", "1")
            .env("CFLAGS_wasm32_unknown_unknown", format!("{C_TARGET} {LUA_FLAGS}"));
        Ok(cargo)
    }

    fn link(&self, library: &str, name: &str) -> anyhow::Result<PathBuf> {
        let module = target().join("cart-runtime").join(name);
        fs::create_dir_all(target().join("cart-runtime"))?;
        let flags = format!(
            "cc {C_TARGET} -O2 -s -mexec-model=reactor -Wl,--export=receive,--export=advance,--max-memory={MEMORY_BYTES},-z,stack-size={STACK_BYTES} \
             crates/cart-worker/glue.c -idirafter"
        );
        command(self.zig.join("zig"), &flags)
            .arg(self.zig.join("lib/libc/wasi/libc-top-half/musl/src"))
            .args([&wasm::output(self.profile_folder).join(library), Path::new("-o"), &module])
            .run()?;
        Ok(module)
    }
}
