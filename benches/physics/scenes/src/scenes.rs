use std::iter::repeat_n;

use fastrand::Rng;

use crate::{Change, Laws, Outline, Point, Script, Thing};

pub struct Scene {
    /// The stretches of it that are timed.
    pub cases: &'static [&'static str],
    /// Whether the peers run it too. The rest show how Carom scales.
    pub is_compared: bool,
    pub(crate) script: fn(u64) -> Script,
}

/// Within a series, each scene has ten times the bodies of the one before, and times the same steps.
pub const SERIES: &[&[Scene]] = &[
    &[Scene::compared(&["jar-dropping", "jar-rest"], jar)],
    &[
        Scene::alone(&["pile-settling-1k", "pile-rest-1k"], |seed| pile(seed, 20)),
        Scene::compared(&["pile-settling", "pile-rest"], |seed| pile(seed, 200)),
        Scene::alone(&["pile-settling-100k", "pile-rest-100k"], |seed| pile(seed, 2000)),
    ],
    &[
        Scene::alone(&["gas-1k"], |seed| gas(seed, 32, 600)),
        Scene::compared(&["gas"], |seed| gas(seed, 100, 600)),
        Scene::alone(&["gas-100k"], |seed| gas(seed, 316, 600)),
    ],
    &[Scene::compared(&["mixed"], mixed)],
    &[Scene::alone(&["gas-minute"], |seed| gas(seed, 100, 3600))],
];

impl Scene {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        SERIES.iter().copied().flatten()
    }

    const fn compared(cases: &'static [&'static str], script: fn(u64) -> Script) -> Self {
        Self { cases, is_compared: true, script }
    }

    const fn alone(cases: &'static [&'static str], script: fn(u64) -> Script) -> Self {
        Self { cases, is_compared: false, script }
    }
}

const EARTH: Laws = Laws { gravity: 10.0, friction: 0.3, restitution: 0.1, bounce_speed: 1.0 };
const ELASTIC: Laws = Laws { gravity: 0.0, friction: 0.0, restitution: 1.0, bounce_speed: 0.0 };

fn circle(position: Point, radius: f32) -> Thing {
    Thing { outline: Outline::Circle { radius }, is_fixed: false, position, velocity: [0.0; 2] }
}

fn small_circle(position: Point, rng: &mut Rng) -> Thing {
    circle(position, 0.2 + 0.2 * rng.f32())
}

fn block(position: Point, half: Point, is_fixed: bool) -> Thing {
    Thing { outline: Outline::Box { half }, is_fixed, position, velocity: [0.0; 2] }
}

/// The middles of the cells of a lattice that stands at height `bottom`, row by row.
fn lattice(columns: u32, rows: u32, pitch: f32, bottom: f32) -> impl Iterator<Item = Point> {
    let at = move |index: u32| (index as f32 + 0.5) * pitch;
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [at(column), bottom + at(row)]))
}

impl Script {
    /// A room with walls 2 m thick.
    fn room(laws: Laws, size @ [width, height]: Point) -> Self {
        let (across, up) = ([width / 2.0 + 2.0, 1.0], [1.0, height / 2.0]);
        let mut script = Self { laws, size, changes: Vec::new(), timed: Vec::new() };
        script.add(0, [-1.0, height + 1.0].map(|y| block([width / 2.0, y], across, true)));
        script.add(0, [-1.0, width + 1.0].map(|x| block([x, height / 2.0], up, true)));
        script
    }

    fn add(&mut self, step: u32, things: impl IntoIterator<Item = Thing>) {
        self.changes.extend(things.into_iter().map(|thing| (step, Change::Add(thing))));
    }
}

/// Sixty fruit of Watermelon's sizes, dropped one at a time.
fn jar(seed: u64) -> Script {
    const STEPS_APART: u32 = 45;
    let (mut script, mut rng) = (Script::room(EARTH, [6.0, 12.0]), Rng::with_seed(seed));
    let counts = [
        (30, 24),
        (260, 1),
        (40, 10),
        (60, 7),
        (70, 6),
        (90, 4),
        (110, 2),
        (130, 2),
        (160, 2),
        (180, 1),
        (220, 1),
    ];
    let mut centimetres: Vec<u16> =
        counts.into_iter().flat_map(|(diameter, count)| repeat_n(diameter, count)).collect();
    rng.shuffle(&mut centimetres[25..]);
    for (drop, &diameter) in (0..).zip(&centimetres) {
        let radius = f32::from(diameter) / 200.0;
        script.add(drop * STEPS_APART, [circle([radius + (6.0 - 2.0 * radius) * rng.f32(), 10.0], radius)]);
    }
    let end = centimetres.len() as u32 * STEPS_APART;
    script.timed = vec![end - 10 * STEPS_APART..end, end + 900..end + 1200];
    script
}

/// Fifty rows of circles, which collapse into a heap.
fn pile(seed: u64, columns: u32) -> Script {
    let (mut script, mut rng) = (Script::room(EARTH, [columns as f32 * 0.85, 60.0]), Rng::with_seed(seed));
    let jittered = |[x, y]: Point| small_circle([x + 0.02 * (2.0 * rng.f32() - 1.0), y], &mut rng);
    script.add(0, lattice(columns, 50, 0.85, 0.0).map(jittered));
    script.timed = vec![0..300, 1500..1800];
    script
}

/// Elastic circles, with no gravity.
fn gas(seed: u64, side: u32, steps: u32) -> Script {
    let (mut script, mut rng) = (Script::room(ELASTIC, [side as f32 * 1.21; 2]), Rng::with_seed(seed));
    let thrown =
        |at| Thing { velocity: [(); 2].map(|()| 10.0 * rng.f32() - 5.0), ..small_circle(at, &mut rng) };
    script.add(0, lattice(side, side, 1.21, 0.0).map(thrown));
    script.timed.push(0..steps);
    script
}

/// 5,000 small circles, 20 of a hundred times their area and 250 free boxes fall through 250 fixed
/// boxes. On every step five small circles are removed, and five more rain in.
fn mixed(seed: u64) -> Script {
    const STEPS: u32 = 900;
    const TURNOVER: u32 = 5;
    let (mut script, mut rng) = (Script::room(EARTH, [125.0, 110.0]), Rng::with_seed(seed));
    script.add(
        0,
        lattice(25, 10, 5.0, 0.0).map(|[x, y]| block([x + y % 2.0 - 1.0, y * 0.6], [0.7, 0.3], true)),
    );
    let mut small = Vec::new();
    for (index, at) in lattice(125, 42, 1.0, 32.0).enumerate() {
        if index % 21 == 0 {
            script.add(0, [block(at, [(); 2].map(|()| 0.25 + 0.2 * rng.f32()), false)]);
        } else {
            small.push(script.changes.len());
            script.add(0, [small_circle(at, &mut rng)]);
        }
    }
    script.add(0, lattice(10, 2, 12.5, 75.0).map(|at| circle(at, 3.0)));

    let (mut added, mut spouts) = (script.changes.len(), (0..125).map(|spout| spout * 37 % 125).cycle());
    for step in (1..STEPS).flat_map(|step| repeat_n(step, TURNOVER as usize)) {
        let replaced = rng.usize(..small.len());
        script.changes.push((step, Change::Remove(std::mem::replace(&mut small[replaced], added))));
        let x = spouts.next().expect("a cycle never ends") as f32 + 0.5;
        script.add(step, [Thing { velocity: [0.0, -3.0], ..small_circle([x, 105.0], &mut rng) }]);
        added += 1;
    }
    script.timed.push(0..STEPS);
    script
}
