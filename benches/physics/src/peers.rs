//! The peers run in a process of their own, since they are compiled with other flags than Carom is.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use physics_scenes::{Sample, Scene};

pub const PEERS: [&str; 2] = ["rapier", "box2d"];

pub struct Peers {
    program: PathBuf,
}

impl Peers {
    pub fn build() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(root).args(["build", "--package=physics-peers", "--profile=peers"]);
        cargo.arg("--target-dir=target/tuned").env("CFLAGS", "-O3");
        if cfg!(target_arch = "x86_64") {
            cargo.env("RUSTFLAGS", "-C target-cpu=x86-64-v3");
        }
        ensure!(cargo.status()?.success(), "the peers did not build; Box2D needs a C compiler");
        Ok(Self { program: root.join("target/tuned/peers/physics-peers") })
    }

    pub fn run(&self, peer: &str, scene: &Scene, seed: u64) -> Result<Vec<Sample>> {
        let output = Command::new(&self.program)
            .args([peer, scene.cases[0], &seed.to_string()])
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(output.status.success(), "{peer} failed: {}", output.status);
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}
