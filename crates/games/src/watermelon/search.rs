//! The `hard` bot's search: it drops the fruit at many places in copies of the jar, one place a
//! tick, and judges what each leaves behind.

use carom_core::{Rng, Tick};

use super::jar::Jar;
use super::{HEIGHT, Kind, WIDTH};

const PLACES: u32 = 22;
/// The best place is then tried again, this far to each side.
const REFINEMENTS: [f32; 4] = [-10.0, 10.0, -4.0, 4.0];
/// Long enough to reach the floor and roll a little.
const TICKS_SIMULATED: Tick = 100;

const WORTH_OF_A_POINT: f32 = 0.15;
const COST_OF_A_FRUIT: f32 = 30.0;
/// For each fruit, by its radius: of its height above the floor, and of the way to its equal.
const COST_OF_HEIGHT: f32 = 1.0 / 900.0;
const COST_OF_DISTANCE: f32 = 1.0 / 250.0;
/// For each step in size between a fruit and a larger one that lies on it.
const COST_OF_BURIAL: f32 = 7.0;
const WORTH_OF_A_TARGET: f32 = 14.0;
/// For each pixel that a fruit reaches into the top of the jar.
const DANGER_ZONE: f32 = 110.0;
const COST_OF_DANGER: f32 = 2.0;

pub(super) struct Search {
    /// The tick after which the fruit is to be dropped.
    pub(super) drop_at: Tick,
    jar: Jar,
    ticks_to_wait: Tick,
    held: Kind,
    next: Kind,
    /// Shifts all the places, so that no spot is always missed.
    stagger: f32,
    tried: u32,
    best: (f32, f32),
}

impl Search {
    /// How many calls of [`Self::work`] it takes.
    pub(super) const TICKS: Tick = 2 + PLACES + REFINEMENTS.len() as Tick;

    pub(super) fn new(jar: &Jar, held: Kind, next: Kind, now: Tick, wait: Tick, rng: &mut Rng) -> Self {
        let (stagger, best) = (rng.between(-0.5, 0.5), (WIDTH / 2.0, f32::NEG_INFINITY));
        Self {
            drop_at: now + wait,
            jar: jar.clone(),
            ticks_to_wait: wait,
            held,
            next,
            stagger,
            tried: 0,
            best,
        }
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
        let worth = judge(&jar, self.next);
        if worth > self.best.1 {
            self.best = (x.round(), worth);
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

fn judge(jar: &Jar, next: Kind) -> f32 {
    let fruits: Vec<_> = jar.fruits().map(|(fruit, body)| (fruit.kind, body.position)).collect();
    let mut cost = 0.0;
    for (index, &(kind, position)) in fruits.iter().enumerate() {
        let radius = kind.radius();
        let mut way_to_equal = WIDTH / 3.0;
        for (_, &(other, place)) in fruits.iter().enumerate().filter(|&(at, _)| at != index) {
            let gap = position.distance(place) - radius - other.radius();
            if other == kind {
                way_to_equal = way_to_equal.min(gap);
            } else if other > kind && gap < 4.0 && position.y - place.y > 0.5 * other.radius() {
                cost += COST_OF_BURIAL * (other as i32 - kind as i32).min(3) as f32;
            }
        }
        cost += COST_OF_A_FRUIT
            + radius * (COST_OF_HEIGHT * (HEIGHT - position.y) + COST_OF_DISTANCE * way_to_equal);
        cost += COST_OF_DANGER * (DANGER_ZONE - (position.y - radius)).max(0.0);
    }
    let has_target = fruits.iter().any(|&(kind, at)| kind == next && jar.landing(next, at.x).1 == Some(next));
    WORTH_OF_A_POINT * jar.score as f32 + WORTH_OF_A_TARGET * f32::from(has_target) - cost
}
