use std::path::{Path, PathBuf};

use carom_core::settings::Settings;
use carom_core::{Game, LevelReport, Setup, files};
use carom_games::{GameJob, with_game};
use serde_json::json;

use crate::output::{print_json, print_line, printable};
use crate::{cart, usage};

#[derive(clap::Args)]
#[command(after_help = super::game_list())]
pub(crate) struct Args {
    game: String,
    /// A level file
    file: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    match (cart::named(&args.game), &args.file) {
        (Some(source), None) => print_report(&args.game, &cart::check::report(source)?, args.json),
        (Some(_), Some(_)) => Err(usage("a cart is checked whole; `carom inspect map` checks one map")),
        (None, _) => with_game(&args.game, args).map_err(usage)?,
    }
}

impl GameJob for &Args {
    type Output = anyhow::Result<()>;

    fn run<G: Game>(self) -> Self::Output {
        match &self.file {
            Some(path) => check_level::<G>(path, self.json),
            None if self.json => describe_as_json::<G>(),
            None => describe::<G>(),
        }
    }
}

fn check_level<G: Game>(path: &Path, as_json: bool) -> anyhow::Result<()> {
    if G::INFO.level_format.is_none() {
        return Err(usage(format!("{} has no level files", G::INFO.id)));
    }
    let mut level = files::read_level::<G>(path)?;
    // Messages then name the file as an editor would find it.
    level.name = path.display().to_string();
    print_report(&level.name, &G::check_level(&level)?, as_json)
}

fn print_report(name: &str, report: &LevelReport, as_json: bool) -> anyhow::Result<()> {
    if as_json {
        return print_json(report);
    }
    for warning in &report.warnings {
        eprintln!("warning: {}", printable(warning));
    }
    let facts: String = report.facts.iter().map(|(name, value)| format!(", {name} {value}")).collect();
    Ok(print_line(printable(&format!("{name}: valid{facts}")))?)
}

fn describe<G: Game>() -> anyhow::Result<()> {
    print_line(format_args!("{}: {}\n\nModes (the first is the default):", G::INFO.title, G::INFO.blurb))?;
    for mode in G::INFO.modes {
        let defaults: String = mode.defaults.iter().map(|(key, value)| format!(" [{key}={value}]")).collect();
        print_line(format_args!("  {:<12} {}{defaults}", mode.id, mode.blurb))?;
    }
    print_line("\nSettings:")?;
    for spec in G::Settings::specs() {
        print_line(format_args!(
            "  {} = {} ({})\n      {}",
            spec.key,
            spec.default,
            spec.kind.allowed(),
            spec.help
        ))?;
    }
    Ok(())
}

fn describe_as_json<G: Game>() -> anyhow::Result<()> {
    let modes = G::INFO.modes.iter().map(|mode| {
        let (seats, defaults) = ([mode.seats.start(), mode.seats.end()], Setup::new::<G>(mode, 0).settings);
        json!({ "name": mode.id, "about": mode.blurb, "seats": seats, "defaults": defaults })
    });
    let modes: Vec<_> = modes.collect();
    print_json(
        &json!({ "warnings": [], "game": G::INFO.id, "rules": G::INFO.rules, "modes": modes, "settings": G::Settings::specs() }),
    )
}
