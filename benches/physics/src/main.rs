//! Times Carom's physics against Rapier and Box2D, and reports quality beside time.

mod carom;
mod peers;
mod report;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use physics_scenes::{SERIES, Sample, Scene};

use crate::peers::{PEERS, Peers};
use crate::report::Case;

#[derive(Parser)]
struct Options {
    /// The cases to run. By default, all of them.
    #[arg(value_parser = PossibleValuesParser::new(Scene::all().flat_map(|scene| scene.cases)))]
    cases: Vec<String>,
    /// Print one line of JSON a case.
    #[arg(long)]
    json: bool,
    /// Neither build nor run the peers.
    #[arg(long)]
    alone: bool,
    /// How often each engine runs each scene. The median is reported.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Chooses the sizes, places and velocities in each scene.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Options {
    fn wants(&self, case: &str) -> bool {
        self.cases.is_empty() || self.cases.iter().any(|wanted| wanted == case)
    }

    fn wants_scene(&self, scene: &Scene) -> bool {
        scene.cases.iter().any(|case| self.wants(case))
    }
}

/// For each round, a sample of each case in a scene.
type Rounds = Vec<Vec<Sample>>;

/// The runs of one scene. An engine that did not run it has no rounds.
#[derive(Clone, Default)]
struct Runs {
    carom: Rounds,
    peers: [Rounds; PEERS.len()],
}

fn main() -> Result<()> {
    let options = Options::parse();
    let needs_peers =
        !options.alone && Scene::all().any(|scene| scene.is_compared && options.wants_scene(scene));
    let peers = needs_peers.then(Peers::build).transpose()?;

    if !options.json {
        println!("{}", report::HEADING);
    }
    for series in SERIES {
        let runs = alternate(series, peers.as_ref(), &options)?;
        for case in cases(series, &runs).filter(|case| options.wants(case.name)) {
            if options.json { case.print_json() } else { case.print_rows() }
        }
    }
    Ok(())
}

/// Runs a series, with the engines taking turns. That spreads any change in the machine's
/// load evenly.
fn alternate(series: &[Scene], peers: Option<&Peers>, options: &Options) -> Result<Vec<Runs>> {
    let mut runs = vec![Runs::default(); series.len()];
    let wanted = || series.iter().enumerate().filter(|(_, scene)| options.wants_scene(scene));
    let sizes: Vec<_> = wanted().map(|(_, scene)| scene).collect();
    for _ in 0..options.rounds {
        for ((size, _), samples) in wanted().zip(physics_scenes::run::<carom::Carom>(&sizes, options.seed)) {
            runs[size].carom.push(samples);
        }
        let Some(peers) = peers else { continue };
        for (size, scene) in wanted().filter(|(_, scene)| scene.is_compared) {
            for (peer, rounds) in PEERS.iter().zip(&mut runs[size].peers) {
                rounds.push(peers.run(peer, scene, options.seed)?);
            }
        }
    }
    Ok(runs)
}

/// The cases of a series that were run, each from its smallest size to its largest.
fn cases(series: &[Scene], runs: &[Runs]) -> impl Iterator<Item = Case> {
    let case = |index: usize, size: usize| {
        let typical =
            |rounds: &Rounds| median(rounds.iter().map(|round| round[index].clone()), |sample| sample.micros);
        let smaller = runs[..size].last().into_iter().flat_map(|smaller| &smaller.carom);
        let growths = runs[size]
            .carom
            .iter()
            .zip(smaller)
            .map(|(large, small)| large[index].micros / small[index].micros);
        let peers = PEERS.into_iter().zip(&runs[size].peers);
        Some(Case {
            name: series[size].cases[index],
            carom: typical(&runs[size].carom)?,
            peers: peers.filter_map(|(peer, rounds)| Some((peer, typical(rounds)?))).collect(),
            growth: median(growths, |&growth| growth),
        })
    };
    (0..series[0].cases.len())
        .flat_map(move |index| (0..series.len()).filter_map(move |size| case(index, size)))
}

fn median<T>(items: impl Iterator<Item = T>, key: fn(&T) -> f64) -> Option<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_by(|a, b| key(a).total_cmp(&key(b)));
    let middle = items.len() / 2;
    items.into_iter().nth(middle)
}
