//! Plays scenes in an engine, and times them.

use std::time::Duration;

use cpu_time::ThreadTime;

use crate::{Change, Engine, Quality, Sample, Scene, Script, Snapshot, Thing};

/// A turn is shorter than a shared machine's changes of speed, and long enough that its first step,
/// which finds the cache cold, hardly counts.
const TURN_STEPS: usize = 60;

/// Plays some sizes of one scene by turns, so that they all meet the same load on the machine. Returns
/// for each size a sample of each case.
pub fn run<E: Engine>(sizes: &[&Scene], seed: u64) -> Vec<Vec<Sample>> {
    let mut players: Vec<_> = sizes.iter().map(|scene| Player::<E>::new((scene.script)(seed))).collect();
    for steps in players.first().map(|player| player.script.timed.clone()).unwrap_or_default() {
        for player in &mut players {
            player.play_until(steps.start);
            player.spent = Duration::ZERO;
        }
        for turn in steps.clone().step_by(TURN_STEPS) {
            let end = steps.end.min(turn + TURN_STEPS as u32);
            players.iter_mut().for_each(|player| player.play_until(end));
        }
        players.iter_mut().for_each(|player| player.take_sample(steps.len()));
    }
    players.into_iter().map(|player| player.samples).collect()
}

/// One script, partly played.
struct Player<E: Engine> {
    script: Script,
    engine: E,
    /// Each thing in the order of adding, unless it has been removed.
    things: Vec<Option<(E::Handle, Thing)>>,
    step: u32,
    changes_made: usize,
    spent: Duration,
    samples: Vec<Sample>,
}

impl<E: Engine> Player<E> {
    fn new(script: Script) -> Self {
        let (engine, things, samples) = (E::new(script.laws), Vec::new(), Vec::new());
        Self { script, engine, things, step: 0, changes_made: 0, spent: Duration::ZERO, samples }
    }

    fn play_until(&mut self, end: u32) {
        let Self { script, engine, things, step, changes_made, .. } = self;
        let clock = ThreadTime::now();
        while *step < end {
            for (_, change) in script.changes[*changes_made..].iter().take_while(|(due, _)| due == step) {
                match *change {
                    Change::Add(thing) => things.push(Some((engine.add(&thing), thing))),
                    Change::Remove(index) => engine.remove(things[index].take().expect("removed once").0),
                }
                *changes_made += 1;
            }
            engine.step();
            *step += 1;
        }
        self.spent += clock.elapsed();
    }

    /// Ends a case of this many steps. Jitter takes one more to measure.
    fn take_sample(&mut self, steps: usize) {
        let (micros, last) = (self.spent.as_secs_f64() * 1e6 / steps as f64, self.snapshot());
        self.play_until(self.step + 1);
        let added: Vec<_> = self.script.changes.iter().filter_map(|(_, change)| change.added()).collect();
        let quality = Quality::of(&added, &last, &self.snapshot(), self.script.size);
        self.samples.push(Sample { micros, quality });
    }

    fn snapshot(&self) -> Snapshot {
        let now = |(handle, added): (E::Handle, Thing)| {
            let (position, velocity) = self.engine.motion(handle);
            Thing { position, velocity, ..added }
        };
        self.things.iter().map(|thing| thing.map(now)).collect()
    }
}
