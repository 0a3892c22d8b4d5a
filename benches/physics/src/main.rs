//! Times Carom's physics against Rapier and Box2D, and reports quality beside time.

mod carom;
mod peers;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use physics_scenes::{SCENES, Sample, Scene};
use serde_json::{Map, Value, json};

use crate::peers::{PEERS, Peers};

#[derive(Parser)]
struct Options {
    /// The cases to run. By default, all of them.
    #[arg(value_parser = PossibleValuesParser::new(SCENES.iter().flat_map(|scene| scene.cases)))]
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

/// One case in one engine.
type Outcome = (&'static str, Sample);

/// For each round, a sample of each case in the scene.
type Rounds = Vec<Vec<Sample>>;

fn main() -> Result<()> {
    let options = Options::parse();
    let is_wanted =
        |case: &&str| options.cases.is_empty() || options.cases.iter().any(|wanted| wanted == case);
    let scenes: Vec<_> = SCENES.iter().filter(|scene| scene.cases.iter().any(is_wanted)).collect();
    let needs_peers = !options.alone && scenes.iter().any(|scene| scene.is_compared);
    let peers = needs_peers.then(Peers::build).transpose()?;

    if !options.json {
        println!(
            "case                engine    us/step   ratio  penetration  overlaps  mean speed    jitter  escapes   energy"
        );
    }
    for scene in scenes {
        let runs = alternate(scene, peers.as_ref().filter(|_| scene.is_compared), &options)?;
        for (index, case) in scene.cases.iter().enumerate().filter(|(_, case)| is_wanted(case)) {
            let outcomes: Vec<Outcome> =
                runs.iter().map(|(engine, runs)| (*engine, median(runs, index))).collect();
            if options.json { println!("{}", as_json(case, &outcomes)) } else { print_rows(case, &outcomes) }
        }
    }
    Ok(())
}

/// Each engine's runs, Carom's first. Taking turns spreads any change in the machine's load evenly.
fn alternate(scene: &Scene, peers: Option<&Peers>, options: &Options) -> Result<Vec<(&'static str, Rounds)>> {
    let mut runs = vec![("carom", Vec::new())];
    runs.extend(peers.iter().flat_map(|_| PEERS.map(|peer| (peer, Vec::new()))));
    for _ in 0..options.rounds {
        for (engine, runs) in &mut runs {
            runs.push(match peers {
                Some(peers) if PEERS.contains(engine) => peers.run(engine, scene, options.seed)?,
                _ => scene.run::<carom::Carom>(options.seed),
            });
        }
    }
    Ok(runs)
}

fn median(runs: &[Vec<Sample>], case: usize) -> Sample {
    let mut samples: Vec<_> = runs.iter().map(|run| &run[case]).collect();
    samples.sort_by(|a, b| a.micros.total_cmp(&b.micros));
    samples[samples.len() / 2].clone()
}

fn as_json(case: &str, outcomes: &[Outcome]) -> Value {
    let by_engine = |outcomes: &[Outcome], field: fn(&Sample) -> Value| -> Map<_, _> {
        outcomes.iter().map(|(engine, sample)| (engine.to_string(), field(sample))).collect()
    };
    json!({
        "case": case,
        "unit": "us/step",
        "carom": outcomes[0].1.micros,
        "peers": by_engine(&outcomes[1..], |sample| json!(sample.micros)),
        "quality": by_engine(outcomes, |sample| json!(sample.quality)),
    })
}

fn print_rows(case: &str, outcomes: &[Outcome]) {
    for (engine, Sample { micros, quality }) in outcomes {
        let ratio = micros / outcomes[0].1.micros;
        let energy = quality.energy.map(|energy| format!("{:.2}%", energy * 100.0)).unwrap_or_default();
        println!(
            "{case:<19} {engine:<7} {micros:>9.2} {ratio:>6.1}x {:>11.2}% {:>9} {:>11.2e} {:>9.2e} {:>8} {energy:>8}",
            quality.penetration * 100.0,
            quality.overlaps,
            quality.speed,
            quality.jitter,
            quality.escapes,
        );
    }
}
