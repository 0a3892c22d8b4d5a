use clap::ValueEnum;

use crate::checks::npm;
use crate::process::{Run, cargo, command};
use crate::web;

#[derive(clap::Args)]
pub(crate) struct Args {
    name: Name,
    /// Print one line of JSON a case
    #[arg(long)]
    json: bool,
    /// Only these cases. After `--`, the benchmark's own options too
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
    /// The same frames, in Chromium
    Web,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let mut program = match args.name {
        Name::Physics => cargo("run --release --manifest-path benches/physics/Cargo.toml --"),
        Name::Server => cargo("run --release --example battles --"),
        Name::Lua => cargo("run --release --example bench --"),
        Name::Features => {
            // `carom export` needs the browser version.
            let mut bench = cargo("bench --bench features --");
            bench.env("CAROM_WEB_BUNDLE", web::build(false)?);
            bench
        }
        Name::Web => {
            web::build(false)?;
            npm("ci --silent")?;
            command("node", "web/bench/frames.js")
        }
    };
    program.args(args.json.then_some("--json")).args(&args.cases).run()
}
