//! The `hard` bot's search: it drops the fruit at many places in copies of the jar, one place a
//! tick, and judges what each leaves behind.

use carom_core::{Rng, Tick};
use carom_physics::Vec2;

use super::jar::Jar;
use super::{HEIGHT, Kind, WIDTH};

const PLACES: u32 = 28;
/// The best place is then tried again, this far to each side.
const REFINEMENTS: [f32; 4] = [-10.0, 10.0, -4.0, 4.0];
/// Long enough to reach the floor and roll a little.
const TICKS_SIMULATED: Tick = 100;

// What a jar costs, for each fruit in it. The weights come from an evolutionary search for the
// least area of fruit over many games. Keeping the sizes in order matters most.
const COST_OF_A_FRUIT: f32 = 35.0;
/// By its radius squared: for being there, and for each pixel from the left wall.
const COST_OF_AREA: f32 = 0.011;
const COST_OF_DRIFT: f32 = 1.5e-5;
/// By its radius, for each larger fruit: that is to its right, that lies over it, and for each
/// size skipped between it and one that it touches.
const COST_OF_DISORDER: f32 = 0.65;
const COST_OF_BURIAL: f32 = 0.5;
const COST_OF_MISMATCH: f32 = 0.035;
/// By its radius, for each pixel: above the floor, from its equal, and from the next size up.
const COST_OF_HEIGHT: f32 = 3e-4;
const COST_OF_WAY_TO_EQUAL: f32 = 2e-3;
const COST_OF_WAY_TO_NEXT: f32 = 2.5e-3;
/// For each pixel that it reaches into the top of the jar.
const DANGER_ZONE: f32 = 110.0;
const COST_OF_DANGER: f32 = 1.0;

pub(super) struct Search {
    /// The tick after which the fruit is to be dropped.
    pub(super) drop_at: Tick,
    jar: Jar,
    ticks_to_wait: Tick,
    held: Kind,
    /// Shifts all the places, so that no spot is always missed.
    stagger: f32,
    tried: u32,
    /// The best place so far, and its cost.
    best: (f32, f32),
}

impl Search {
    /// How many calls of [`Self::work`] it takes.
    pub(super) const TICKS: Tick = 2 + PLACES + REFINEMENTS.len() as Tick;

    pub(super) fn new(jar: &Jar, held: Kind, now: Tick, wait: Tick, rng: &mut Rng) -> Self {
        let (stagger, best) = (rng.between(-0.5, 0.5), (WIDTH / 2.0, f32::INFINITY));
        Self { drop_at: now + wait, jar: jar.clone(), ticks_to_wait: wait, held, stagger, tried: 0, best }
    }

    /// Does one tick's worth, and returns the place once it is found.
    pub(super) fn work(&mut self) -> Option<f32> {
        if self.ticks_to_wait > 0 {
            settle(&mut self.jar, std::mem::take(&mut self.ticks_to_wait));
            return None;
        }
        let x = match self.tried.checked_sub(PLACES) {
            None => WIDTH * (self.tried as f32 + self.stagger) / (PLACES - 1) as f32,
            Some(refinement) => match REFINEMENTS.get(refinement as usize) {
                Some(shift) => self.best.0 + shift,
                None => return Some(self.best.0),
            },
        };
        self.tried += 1;
        let mut jar = self.jar.clone();
        jar.drop_fruit(self.held, x.round());
        settle(&mut jar, TICKS_SIMULATED);
        let cost = cost(&jar);
        if cost < self.best.1 {
            self.best = (x.round(), cost);
        }
        None
    }
}

fn settle(jar: &mut Jar, ticks: Tick) {
    let mut events = Vec::new();
    for _ in 0..ticks {
        jar.step(&mut events);
    }
}

fn cost(jar: &Jar) -> f32 {
    let fruits: Vec<_> = jar.fruits().map(|(fruit, body)| (fruit.kind, body.position)).collect();
    fruits.iter().map(|&(kind, position)| cost_of_fruit(kind, position, &fruits)).sum()
}

fn cost_of_fruit(kind: Kind, position: Vec2, fruits: &[(Kind, Vec2)]) -> f32 {
    let radius = kind.radius();
    let mut by_radius = COST_OF_HEIGHT * (HEIGHT - position.y);
    let mut ways = [WIDTH / 2.0; 2];
    for &(other, place) in fruits.iter().filter(|&&(other, place)| other >= kind && place != position) {
        let sizes_up = other as usize - kind as usize;
        let gap = position.distance(place) - radius - other.radius();
        if let Some(way) = ways.get_mut(sizes_up) {
            *way = way.min(gap);
        }
        if sizes_up > 0 {
            let lies_over =
                place.y < position.y && (place.x - position.x).abs() < other.radius() + 0.3 * radius;
            by_radius += COST_OF_DISORDER * f32::from(place.x > position.x)
                + COST_OF_BURIAL * f32::from(lies_over)
                + COST_OF_MISMATCH * f32::from(gap < 5.0) * (sizes_up - 1).min(3) as f32;
        }
    }
    by_radius += COST_OF_WAY_TO_EQUAL * ways[0] + COST_OF_WAY_TO_NEXT * ways[1];
    by_radius += radius * (COST_OF_AREA + COST_OF_DRIFT * (position.x - radius));
    COST_OF_A_FRUIT + radius * by_radius + COST_OF_DANGER * (DANGER_ZONE - (position.y - radius)).max(0.0)
}
