//! Every check, and what they need.

use anyhow::Context;

use crate::cart_runtime::CartRuntime;
use crate::process::{Run, cargo, command, root};
use crate::{wasm, web};

/// Debian's names for a virtual display with software OpenGL, a way to type into it, and a browser.
const PACKAGES: &str = "chromium fonts-nanum libasound2 libgl1 libgl1-mesa-dri libudev1 libx11-xcb1 libxcursor1 libxi6 \
    libxkbcommon-x11-0 xdotool xvfb";

pub(crate) fn run() -> anyhow::Result<()> {
    install_system_packages()?;
    wasm::install_target()?;
    npm("ci --engine-strict --no-audit --no-fund").context("the checks need Node.js 26, with npm")?;

    cargo("fmt --all --check").run()?;
    cargo("fmt --all --check --manifest-path benches/physics/Cargo.toml").run()?;
    cargo("clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    cargo("clippy --locked --package carom --no-default-features -- --deny warnings").run()?;
    cargo("clippy --locked --workspace --all-targets --manifest-path benches/physics/Cargo.toml -- --deny warnings").run()?;
    wasm::cargo("clippy --locked --package carom-app -- --deny warnings").run()?;

    let bundle = web::build(false)?;
    CartRuntime::install("web", "web")?.build_cases()?;
    npm("run lint")?;
    // These also build the binary that the browser tests run.
    cargo("test --locked").env("CAROM_WEB_BUNDLE", &bundle).run()?;
    cargo("test --locked --tests -- --ignored window_").env("CAROM_WEB_BUNDLE", &bundle).run()?;
    npm("test")
}

pub(crate) fn soak(filter: Option<&str>) -> anyhow::Result<()> {
    let games = "test --release --workspace --exclude carom --exclude carom-app --exclude xtask --tests";
    // The development build, since that is the one that checks for overflow.
    let readers = "test --test fuzz";
    let runs = match filter {
        None => &[games, readers][..],
        Some(filter) if filter.contains("fuzz") => &[readers],
        Some(_) => &[games],
    };
    runs.iter().try_for_each(|run| {
        cargo(&format!("{run} -- --ignored --nocapture")).arg(filter.unwrap_or("soak_")).run()
    })
}

pub(crate) fn npm(args: &str) -> anyhow::Result<()> {
    command(if cfg!(windows) { "npm.cmd" } else { "npm" }, args).current_dir(root().join("web")).run()
}

/// Elsewhere than on Debian and its kin, the tests say what they miss.
fn install_system_packages() -> anyhow::Result<()> {
    if command("apt-get", "--version").read().is_none() {
        return Ok(());
    }
    let is_installed = |package: &&str| {
        command("dpkg-query", "--show --showformat ${db:Status-Status}").arg(package).read().as_deref()
            == Some("installed")
    };
    let mut missing: Vec<_> = PACKAGES.split_whitespace().filter(|package| !is_installed(package)).collect();
    if command("python3", "-m pip --version").read().is_none() {
        missing.push("python3-pip");
    }
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = command("id", "-u").read().as_deref() == Some("0");
    let apt = |args: &str| {
        command(
            if is_root { "env" } else { "sudo" },
            &format!("DEBIAN_FRONTEND=noninteractive apt-get {args}"),
        )
        .run()
    };
    apt("update -qq")
        .and_then(|()| apt(&format!("install -qq --yes --no-install-recommends {}", missing.join(" "))))
        .with_context(|| format!("the checks need these packages: {}", missing.join(" ")))
}
