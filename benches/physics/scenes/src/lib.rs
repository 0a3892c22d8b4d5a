//! The benchmark's scenes and measurements, the same for every engine.
//!
//! Lengths are in metres. Every engine takes steps of 1/60 s in 4 substeps, with uniform density, no
//! damping, no sleeping and no continuous collision, and is otherwise left at its defaults.

mod quality;
mod run;
mod scenes;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use crate::quality::Quality;
pub use crate::run::run;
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
