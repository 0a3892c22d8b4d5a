use std::path::PathBuf;

use anyhow::Context;
use carom_core::Game;
use carom_core::replay::{self, Replay, VerifyError};
use carom_games::{GameJob, with_game};

use super::read_replay;
use crate::output::{Progress, print_line};

#[derive(clap::Args)]
pub(crate) struct Args {
    file: PathBuf,
}

struct Verify<'a>(&'a Replay);

impl GameJob for Verify<'_> {
    type Output = Result<(), VerifyError>;

    fn run<G: Game>(self) -> Self::Output {
        let progress = Progress::new("Verifying", self.0.summary.ticks);
        replay::verify::<G>(self.0, |tick| {
            if tick.is_multiple_of(64) {
                progress.set(tick);
            }
        })
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let replay = read_replay(&args.file)?;
    let (setup, summary) = (&replay.header.setup, &replay.summary);
    let verify = || -> anyhow::Result<()> {
        replay.header.rules.ok_or(VerifyError::NoRules)?;
        Ok(with_game(&setup.game, Verify(&replay))??)
    };
    verify().with_context(|| args.file.display().to_string())?;
    let (game, mode, seed, ticks, scores) =
        (&setup.game, &setup.mode, setup.seed, summary.ticks, &summary.scores);
    Ok(print_line(format_args!("verified: {game} {mode}, seed {seed}, {ticks} ticks, scores {scores:?}"))?)
}
