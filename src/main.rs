//! The `carom` command line.

#[cfg(feature = "arcade")]
mod arcade;
mod cart;
mod commands;
mod output;
mod setup_args;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{check, join, scores, serve, sim, verify};
#[cfg(feature = "arcade")]
use commands::{play, replay};

/// An arcade of collision games. With no command, it opens.
#[derive(Parser)]
#[command(
    version,
    after_help = "CAROM_DATA_DIR overrides the folder that scores, settings and replays are kept in."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a game
    #[cfg(feature = "arcade")]
    Play(play::Args),
    /// Join a room by its link
    Join(join::Args),
    /// Run the game server, and serve the arcade to browsers
    Serve(serve::Args),
    /// List or remove a server's leaderboard entries
    Scores(scores::Args),
    /// Let bots play with no window, and print the result as JSON
    Sim(sim::Args),
    /// Show a replay, or export it as a GIF
    #[cfg(feature = "arcade")]
    Replay(replay::Args),
    /// Play a replay's inputs again, and check that they give its result
    Verify(verify::Args),
    /// Validate a level file, or list a game's modes and settings
    Check(check::Args),
    /// Make a cart: a small Lua game to change
    New(cart::new::Args),
    /// Play a cart, and reload it whenever one of its files is saved
    #[cfg(feature = "arcade")]
    Run(cart::run::Args),
    /// Turn a cart into a folder for any static web host
    Export(cart::export::Args),
    /// Run a cart for another program, by lines of JSON on standard input and output
    Host(cart::host::Args),
    /// Describe a cart's tile sheets, or a map
    #[command(subcommand)]
    Inspect(cart::inspect::Args),
    /// Register a cart's tile sheets, and mark tiles solid
    #[command(subcommand)]
    Tilesheet(cart::tilesheet::Args),
    #[command(hide = true)]
    CartWorker,
}

/// A mistake in the arguments, as opposed to a failure of the work.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

fn usage(cause: impl ToString) -> anyhow::Error {
    UsageError(cause.to_string()).into()
}

#[cfg(not(feature = "arcade"))]
fn no_graphics() -> anyhow::Error {
    usage("this carom was built without graphics; `carom --help` lists what it can do")
}

fn run(command: Option<Command>) -> anyhow::Result<()> {
    match command {
        #[cfg(feature = "arcade")]
        None => arcade::open(|_| {}),
        #[cfg(not(feature = "arcade"))]
        None => Err(no_graphics()),
        #[cfg(feature = "arcade")]
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Join(args)) => join::run(args),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Scores(args)) => scores::run(&args),
        Some(Command::Sim(args)) => sim::run(&args),
        #[cfg(feature = "arcade")]
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::New(args)) => cart::new::run(&args),
        #[cfg(feature = "arcade")]
        Some(Command::Run(args)) => cart::run::run(&args),
        Some(Command::Export(args)) => cart::export::run(&args),
        Some(Command::Host(args)) => cart::host::run(&args),
        Some(Command::Inspect(args)) => cart::inspect::run(&args),
        Some(Command::Tilesheet(args)) => cart::tilesheet::run(&args),
        Some(Command::CartWorker) => cart::worker::run(),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("carom: {}", output::printable(&format!("{error:#}")));
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}
