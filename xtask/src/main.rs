//! `cargo xtask`: sets up, builds, tests, benchmarks and packages Carom.

mod bench;
mod bundle;
mod cart_runtime;
mod checks;
mod dist;
mod play;
mod process;
mod regroup;
mod wasm;
mod web;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the arcade and start it; with no display, serve it
    Play {
        /// Passed on to `carom`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Install what the checks need, and run them all
    Test,
    /// Build the browser version into target/web
    Web {
        /// Build in seconds and not minutes, at several times the size
        #[arg(long)]
        quick: bool,
    },
    /// Make the release archive in target/dist
    Dist,
    /// Run the long seeded tests
    Soak {
        /// Only those whose names contain this
        filter: Option<String>,
    },
    /// Run a benchmark
    Bench(bench::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Play { args } => play::run(&args),
        Task::Test => checks::run(),
        Task::Web { quick } => {
            println!("{}", web::build(quick)?.display());
            Ok(())
        }
        Task::Dist => dist::run(),
        Task::Soak { filter } => checks::soak(filter.as_deref()),
        Task::Bench(args) => bench::run(&args),
    }
}
