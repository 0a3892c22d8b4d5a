use std::path::PathBuf;

use anyhow::anyhow;
use carom_app::export::{self, Clip};
use carom_app::screens::ReplayViewer;
use carom_core::{TICKS_PER_SECOND, Tick, cart};

use super::{picture_size, read_replay};
use crate::output::{OutputFile, Progress};
use crate::{arcade, usage};

#[derive(clap::Args)]
pub(crate) struct Args {
    file: PathBuf,
    /// Write a GIF, and open no window
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Where the GIF starts
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, requires = "gif")]
    from: f32,
    /// Where the GIF ends [default: the end]
    #[arg(long, value_name = "SECONDS", requires = "gif")]
    to: Option<f32>,
    /// How fast the GIF plays, from 0.1 to 100
    #[arg(long, default_value_t = 1.0, requires = "gif")]
    speed: f32,
    /// The GIF's size in pixels [default: 560x350, or 384x384 for a cart]
    #[arg(long, value_name = "WxH", value_parser = picture_size, requires = "gif")]
    size: Option<[u16; 2]>,
    /// Overwrite OUT
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let replay = read_replay(&args.file)?;
    let Some(path) = &args.gif else {
        return arcade::open(|shell| ReplayViewer::open_file(args.file.display().to_string(), replay, shell));
    };
    let clip = args.clip(replay.summary.ticks, replay.header.setup.game == cart::GAME_ID)?;
    let file = OutputFile::claim(path, args.force)?;
    let progress = Progress::new("Drawing", clip.ticks.end - clip.ticks.start);
    let gif = export::gif(replay, &clip, |tick| progress.set(tick - clip.ticks.start));
    file.write(&gif.map_err(|cause| anyhow!("{}: {cause}", args.file.display()))?)
}

impl Args {
    fn clip(&self, length: Tick, is_cart: bool) -> anyhow::Result<Clip> {
        let ticks_per_second = TICKS_PER_SECOND as f32;
        let end = self.to.unwrap_or(f32::INFINITY);
        let last = length as f32 / ticks_per_second;
        if !(0.0..=last).contains(&self.from) || !(self.from..).contains(&end) {
            return Err(usage(format!(
                "--from must come before --to, and within the replay's {last:.1} seconds"
            )));
        }
        if !(0.1..=100.0).contains(&self.speed) {
            return Err(usage("--speed takes 0.1 to 100"));
        }
        let tick = |seconds: f32| ((seconds * ticks_per_second).round() as Tick).min(length);
        Ok(Clip {
            ticks: tick(self.from)..tick(end),
            speed: self.speed,
            size: self.size.unwrap_or(if is_cart { [384; 2] } else { [560, 350] }),
        })
    }
}
