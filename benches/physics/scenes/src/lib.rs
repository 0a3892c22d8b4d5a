//! The benchmark's scenes and measurements, the same for every engine.
//!
//! Lengths are in metres. Every engine takes steps of 1/60 s in 4 substeps, with uniform density, no
//! damping, no sleeping and no continuous collision, and is otherwise left at its defaults.

mod quality;
mod scenes;

use std::ops::Range;

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

pub use crate::quality::Quality;
pub use crate::scenes::{SERIES, Scene};

pub type Point = [f32; 2];

#[derive(Clone, Copy)]
pub enum Outline {
    Circle {
        radius: f32,
    },
    /// It does not rotate.
    Box {
        half: Point,
    },
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub outline: Outline,
    pub is_fixed: bool,
    pub position: Point,
    pub velocity: Point,
}

#[derive(Clone, Copy)]
pub struct Laws {
    pub gravity: f32,
    pub friction: f32,
    pub restitution: f32,
    /// Slower impacts do not bounce.
    pub bounce_speed: f32,
}

pub trait Engine {
    type Handle: Copy;

    fn new(laws: Laws) -> Self;
    fn add(&mut self, thing: &Thing) -> Self::Handle;
    fn remove(&mut self, handle: Self::Handle);
    fn step(&mut self);
    /// Position and velocity.
    fn motion(&self, handle: Self::Handle) -> (Point, Point);
}

enum Change {
    Add(Thing),
    /// By the order of adding.
    Remove(usize),
}

impl Change {
    fn added(&self) -> Option<Thing> {
        if let Self::Add(thing) = self { Some(*thing) } else { None }
    }
}

/// Each thing in the order of adding, unless it has been removed.
type Snapshot = Vec<Option<Thing>>;

/// All that happens in a scene, worked out beforehand so that none of it is timed.
struct Script {
    laws: Laws,
    /// The walls enclose the box from the origin to here.
    size: Point,
    /// Each with the step that it comes before, in order.
    changes: Vec<(u32, Change)>,
    /// The steps of each case.
    timed: Vec<Range<u32>>,
}

/// One engine's result in one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    /// Thread CPU time for a step and the changes before it.
    pub micros: f64,
    /// As the case ends.
    pub quality: Quality,
}

impl Scene {
    /// One sample for each of the scene's cases.
    pub fn run<E: Engine>(&self, seed: u64) -> Vec<Sample> {
        let script = (self.script)(seed);
        let (mut engine, mut things) = (E::new(script.laws), Vec::new());
        let (mut changes, mut step) = (script.changes.iter().peekable(), 0);
        let mut run_until = |end: u32| {
            let (clock, steps) = (ThreadTime::now(), end - step);
            while step < end {
                while let Some((_, change)) = changes.next_if(|(due, _)| *due == step) {
                    match *change {
                        Change::Add(thing) => things.push(Some((engine.add(&thing), thing))),
                        Change::Remove(index) => engine.remove(things[index].take().expect("removed once").0),
                    }
                }
                engine.step();
                step += 1;
            }
            let micros = clock.elapsed().as_secs_f64() * 1e6 / f64::from(steps);
            let now = |&(handle, added): &(E::Handle, Thing)| {
                let (position, velocity) = engine.motion(handle);
                Thing { position, velocity, ..added }
            };
            (micros, things.iter().map(|thing| thing.as_ref().map(now)).collect::<Snapshot>())
        };
        let added: Vec<Thing> = script.changes.iter().filter_map(|(_, change)| change.added()).collect();
        let time = |steps: &Range<u32>| {
            run_until(steps.start);
            let (micros, last) = run_until(steps.end);
            let (_, next) = run_until(steps.end + 1);
            Sample { micros, quality: Quality::of(&added, &last, &next, script.size) }
        };
        script.timed.iter().map(time).collect()
    }
}
