use std::num::NonZero;
use std::path::PathBuf;

use carom_core::cart::worker::Source;
use carom_core::cart::{CartRecorder, GAME_ID, TICKS_PER_FRAME, View};
use carom_core::replay::{Header, MAX_TICKS, Recorder, Replay, Summary};
use carom_core::{BotTeam, Frame, Game, Score, Setup, Skill, StateHasher, Tick, Watchable};
use carom_games::{GameJob, with_game};
use serde::Serialize;

use super::picture_size;
use crate::cart::sim::Simulation;
use crate::output::{OutputFile, Progress, is_closed_pipe, print_json};
use crate::setup_args::SetupArgs;
use crate::{cart, usage};

#[derive(clap::Args)]
#[command(after_help = super::game_list())]
pub(crate) struct Args {
    game: String,
    /// The bot that fills every seat
    #[arg(long, value_name = "easy|normal|hard", default_value_t)]
    bot: Skill,
    /// Stop after this many ticks, at 60 a second (a cart's are 30), unless the game is over before
    #[arg(long, value_name = "N", default_value_t = 36_000, value_parser = clap::value_parser!(Tick).range(..=i64::from(MAX_TICKS)))]
    ticks: Tick,
    /// Also print a line after every N ticks
    #[arg(long, value_name = "N")]
    every: Option<NonZero<Tick>>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a picture of the last tick
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// The picture's size in pixels [default: 1280x800, or 512x512 for a cart]
    #[arg(long, value_name = "WxH", value_parser = picture_size, requires = "screenshot")]
    size: Option<[u16; 2]>,
    /// Overwrite FILE and PNG
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    setup: SetupArgs,
}

/// One line of output. Scripts rely on these names.
#[derive(Serialize)]
struct Line<'a, View> {
    game: &'a str,
    mode: &'a str,
    seed: u64,
    ticks: Tick,
    over: bool,
    scores: Vec<Score>,
    hash: String,
    view: View,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    match cart::named(&args.game) {
        Some(source) => args.run_cart(source),
        None => with_game(&args.game, args).map_err(usage)?,
    }
}

impl Args {
    fn claim(&self, path: Option<&PathBuf>) -> anyhow::Result<Option<OutputFile>> {
        path.map(|path| OutputFile::claim(path, self.force)).transpose()
    }

    /// The line for the last tick is printed at the end, and only once.
    fn is_line_due(&self, ticks: Tick) -> bool {
        self.every.is_some_and(|every| ticks > 0 && ticks % every == 0)
    }

    /// A reader such as `head` may leave early. That ends the run, unless there is a file to finish.
    fn outlive_reader(&self, printed: anyhow::Result<()>) -> anyhow::Result<()> {
        let has_files = self.record.is_some() || self.screenshot.is_some();
        printed.or_else(|error| if has_files && is_closed_pipe(&error) { Ok(()) } else { Err(error) })
    }

    fn run_cart(&self, source: Source) -> anyhow::Result<()> {
        self.setup.suit_a_cart()?;
        if self.record.is_some() && self.ticks > MAX_TICKS / TICKS_PER_FRAME {
            return Err(usage("a replay holds a day at most"));
        }
        // A watchdog ends the process without tidying up, so the files are only tried for now.
        drop((self.claim(self.record.as_ref())?, self.claim(self.screenshot.as_ref())?));
        let seed = self.setup.seed();
        let mut cart = Simulation::start(source, seed)?;
        let print = |view: View, ticks| {
            let mut hasher = StateHasher::default();
            hasher.write(&view);
            let (game, hash, scores) = (&*self.game, hasher.finish().to_string(), Vec::new());
            print_json(&Line { game, mode: GAME_ID, seed, ticks, over: false, scores, hash, view })
        };
        let mut recorder = self.record.is_some().then(|| CartRecorder::new(cart.stage(), seed, cart.view()));
        for ticks in 0..self.ticks {
            if self.is_line_due(ticks) {
                self.outlive_reader(print(cart.view(), ticks))?;
            }
            let events = cart.tick()?;
            if let Some(recorder) = &mut recorder {
                recorder.push(cart.view(), events);
            }
        }
        if let Some((file, mut recorder)) = self.claim(self.record.as_ref())?.zip(recorder) {
            file.write(&recorder.file())?;
        }
        if let Some(file) = self.claim(self.screenshot.as_ref())? {
            let still = Replay::open(CartRecorder::new(cart.stage(), seed, cart.view()).file())?;
            file.write(&png(still, self.size.unwrap_or([512; 2]))?)?;
        }
        print(cart.view(), self.ticks)
    }
}

impl GameJob for &Args {
    type Output = anyhow::Result<()>;

    fn run<G: Game>(self) -> Self::Output {
        let (setup, mut game) = self.setup.start::<G>()?;
        let (record, screenshot) = (self.claim(self.record.as_ref())?, self.claim(self.screenshot.as_ref())?);
        let names = vec![self.bot.player_name(); setup.seats.into()];
        let mut recording = record.map(|file| (file, Recorder::new(&setup, names.clone(), &game)));
        let mut team = BotTeam::new(self.bot, &setup);

        let progress = self.every.is_none().then(|| Progress::new("Playing", self.ticks));
        let mut ticks = 0;
        while ticks < self.ticks && game.ending().is_none() {
            if self.is_line_due(ticks) {
                self.outlive_reader(print_state(&setup, &game, ticks))?;
            }
            let inputs = team.play(&mut game);
            ticks += 1;
            if let Some((_, recorder)) = &mut recording {
                recorder.record(inputs, &game);
            }
            if let Some(progress) = progress.as_ref().filter(|_| ticks.is_multiple_of(64)) {
                progress.set(ticks);
            }
        }
        drop(progress);

        if let Some((file, mut recorder)) = recording {
            file.write(&recorder.file(&Summary::of(&game, ticks)))?;
        }
        if let Some(file) = screenshot {
            file.write(&picture(&setup, names, &game.frame(0), self.size.unwrap_or([1280, 800]))?)?;
        }
        print_state(&setup, &game, ticks)
    }
}

fn print_state<G: Game>(setup: &Setup, game: &G, ticks: Tick) -> anyhow::Result<()> {
    print_json(&Line {
        game: &setup.game,
        mode: &setup.mode,
        seed: setup.seed,
        ticks,
        over: game.ending().is_some(),
        scores: game.scores(),
        hash: game.hash().to_string(),
        view: game.view(),
    })
}

/// A PNG of `frame`, which is at tick 0 of a replay that holds nothing else.
fn picture<W: Watchable>(
    setup: &Setup,
    players: Vec<String>,
    frame: &Frame<W>,
    size: [u16; 2],
) -> anyhow::Result<Vec<u8>> {
    let header = Header { setup: setup.clone(), rules: None, steps_per_unit: W::STEPS_PER_UNIT, players };
    let summary = Summary { ticks: 0, scores: Vec::new(), ending: None, hash: None };
    let still = Replay::open(Recorder::<W, ()>::for_frames(&header, frame).file(&summary))?;
    png(still, size)
}

#[cfg(feature = "arcade")]
fn png(still: Replay, size: [u16; 2]) -> anyhow::Result<Vec<u8>> {
    carom_app::export::png(still, size).map_err(anyhow::Error::from_boxed)
}

#[cfg(not(feature = "arcade"))]
fn png(_: Replay, _: [u16; 2]) -> anyhow::Result<Vec<u8>> {
    Err(crate::no_graphics())
}
