use serde::{Deserialize, Serialize};

use crate::{Outline, Point, Snapshot, Thing};

/// How well an engine has done with the circles of a scene, judged only by where they are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quality {
    /// The mean overlap of the pairs that overlap, over the smaller radius.
    pub penetration: f64,
    /// How many pairs that is the mean of.
    pub overlaps: usize,
    /// The mean speed, in metres a second. At rest, one circle that still rolls can dominate it.
    pub speed: f64,
    /// The mean change in velocity from one step to the next.
    pub jitter: f64,
    /// Centres outside the walls.
    pub escapes: usize,
    /// Kinetic energy of travel, over what they were added with, if they were added moving.
    pub energy: Option<f64>,
}

struct Circle {
    position: Point,
    radius: f32,
    speed: f64,
}

impl Circle {
    fn of(thing: Thing) -> Option<Self> {
        let Outline::Circle { radius } = thing.outline else { return None };
        let speed = thing.velocity[0].hypot(thing.velocity[1]).into();
        Some(Self { position: thing.position, radius, speed })
    }

    fn left(&self) -> f32 {
        self.position[0] - self.radius
    }
}

impl Quality {
    /// Takes each thing as it was added, as it is now, and as it is a step later.
    pub(crate) fn of(added: &[Thing], now: &Snapshot, next: &Snapshot, size: Point) -> Self {
        let change = |(now, next): (&Option<Thing>, &Option<Thing>)| {
            let (now, next) = (now.filter(|thing| !thing.is_fixed)?.velocity, next.as_ref()?.velocity);
            Some(f64::from((next[0] - now[0]).hypot(next[1] - now[1])))
        };
        let jitter = mean(&now.iter().zip(next).filter_map(change).collect::<Vec<_>>());
        let (then, mut now): (Vec<_>, Vec<_>) =
            added.iter().zip(now).filter_map(|(&then, &now)| Circle::of(then).zip(Circle::of(now?))).unzip();
        let energy = |circles: &[Circle]| {
            circles.iter().map(|circle| (f64::from(circle.radius) * circle.speed).powi(2)).sum::<f64>()
        };
        let is_inside =
            |circle: &Circle| (0..2).all(|axis| (0.0..size[axis]).contains(&circle.position[axis]));
        let overlaps = overlaps(&mut now);
        Self {
            penetration: mean(&overlaps),
            overlaps: overlaps.len(),
            speed: mean(&now.iter().map(|circle| circle.speed).collect::<Vec<_>>()),
            jitter,
            escapes: now.iter().filter(|circle| !is_inside(circle)).count(),
            energy: then.iter().all(|circle| circle.speed > 0.0).then(|| energy(&now) / energy(&then)),
        }
    }
}

fn overlaps(circles: &mut [Circle]) -> Vec<f64> {
    circles.sort_by(|a, b| a.left().total_cmp(&b.left()));
    let mut overlaps = Vec::new();
    for (index, a) in circles.iter().enumerate() {
        for b in circles[index + 1..].iter().take_while(|b| b.left() < a.position[0] + a.radius) {
            let [x, y] = [0, 1].map(|axis| a.position[axis] - b.position[axis]);
            let overlap = a.radius + b.radius - (x * x + y * y).sqrt();
            if overlap > 0.0 {
                overlaps.push(f64::from(overlap / a.radius.min(b.radius)));
            }
        }
    }
    overlaps
}

fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}
