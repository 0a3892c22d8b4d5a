use clap::ValueEnum;

use crate::process::{Run, cargo};

#[derive(clap::Args)]
pub(crate) struct Args {
    name: Name,
    /// Print one line of JSON a case
    #[arg(long)]
    json: bool,
    /// Only these cases
    cases: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// The solver beside Rapier and Box2D
    Physics,
    /// Players held by one core, and their traffic
    Server,
    /// Carts
    Lua,
    /// Start-up, ticks, frames, replays and commands
    Features,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let program = match args.name {
        Name::Physics => "--manifest-path benches/physics/Cargo.toml",
        Name::Server => "--package carom-server --example bench",
        Name::Lua => "--package carom-console --example bench",
        Name::Features => {
            cargo("build --release --package carom").run()?;
            "--package carom --example features"
        }
    };
    cargo(&format!("run --release {program} --")).args(args.json.then_some("--json")).args(&args.cases).run()
}
