//! Finds out whether a scene can be solved, and how kind it is to a person's unsteady hand.

use std::sync::Arc;

use carom_core::{LevelReport, Rng, TICK_SECONDS, Tick};
use serde_json::json;

use super::Aim;
use super::field::{Field, Flight};
use super::scene::Scene;

/// Ticks of flight that `carom check` spends on a scene: about 20,000 shots.
const CHECK_WORK: u32 = 3_000_000;
/// The standard deviations of a person who has found the shot, and is trying to repeat it.
const HAND_DEGREES: f32 = 1.0;
const HAND_PERCENT: f32 = 1.0;
const HAND_TICKS: f32 = 5.0;
/// Below this chance for such a person, a scene gets a warning.
const FAIR_CHANCE: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub(super) aim: Aim,
    /// From the opening of the scene.
    pub(super) wait: Tick,
}

pub(super) struct Survey {
    field: Field,
    rng: Rng,
    /// The shots tried at random.
    pub(super) tried: Vec<(Shot, Flight)>,
}

pub(super) fn report(scene: Scene) -> LevelReport {
    let mut survey = Survey::new(Arc::new(scene), CHECK_WORK);
    let solution = survey.kindest_shot();
    let mut report = LevelReport::default();
    let mut state = |name: &str, fact| report.facts.insert(name.to_owned(), fact);
    state("levels", json!(1));
    state("solvable", json!(solution.is_some()));
    let Some((shot, chance)) = solution else {
        report.warnings.push(format!("none of {} shots tried hits the target", survey.tried.len()));
        return report;
    };
    let tenths = |value: f32| json!(f64::from(libm::roundf(value * 10.0)) / 10.0);
    let (degrees, percent) = survey.window(shot);
    state("angle", tenths(shot.aim.degrees()));
    state("power", tenths(shot.aim.percent()));
    state("wait_seconds", json!(f64::from(libm::roundf(shot.wait as f32 * TICK_SECONDS * 100.0)) / 100.0));
    state("angle_window", tenths(degrees));
    state("power_window", tenths(percent));
    state("repeat_percent", tenths(chance * 100.0));
    if chance < FAIR_CHANCE {
        report
            .warnings
            .push("even the best shot found is so exact that a person would rarely repeat it".to_owned());
    }
    report
}

impl Survey {
    /// Tries random shots, at random moments, until `work` ticks have been flown.
    pub(super) fn new(scene: Arc<Scene>, work: u32) -> Self {
        let mut rng = Rng::new(0);
        let period = scene.longest_period();
        let mut survey = Self { field: Field::new(scene, rng.fork()), rng, tried: Vec::new() };
        let mut flown = 0;
        while flown < work {
            let shot = Shot { aim: Aim::random(&mut survey.rng), wait: survey.rng.below(period) };
            let flight = survey.fly(shot);
            // A shot that ends at once still costs something, which bounds the list.
            flown += flight.ticks.max(30);
            survey.tried.push((shot, flight));
        }
        survey
    }

    pub(super) fn fly(&mut self, shot: Shot) -> Flight {
        self.field.guessed(&mut self.rng).after(shot.wait).trial(0, shot.aim)
    }

    pub(super) fn hits(&self) -> impl Iterator<Item = &(Shot, Flight)> {
        self.tried.iter().filter(|(_, flight)| flight.outcome.is_hit())
    }

    /// The solving shot that a person is likeliest to repeat, and that chance.
    pub(super) fn kindest_shot(&mut self) -> Option<(Shot, f32)> {
        let mut shots: Vec<Shot> = self.hits().map(|&(shot, _)| shot).take(120).collect();
        if shots.is_empty() {
            shots = self.hits_near_misses();
        }
        // Each round keeps the better third and looks closer, so luck cannot carry a shot through.
        let mut best = None;
        for tries in [8, 24, 72, 200] {
            let mut rated: Vec<_> =
                shots.iter().map(|&shot| (shot, self.repeat_chance(shot, tries))).collect();
            rated.sort_by(|a, b| b.1.total_cmp(&a.1));
            best = rated.first().copied();
            shots = rated.iter().take(rated.len().div_ceil(3)).map(|&(shot, _)| shot).collect();
        }
        best
    }

    /// Creeps from the nearest misses towards the target, for a solution too narrow to find by luck.
    fn hits_near_misses(&mut self) -> Vec<Shot> {
        let mut nearest = self.tried.clone();
        nearest.sort_by(|a, b| a.1.closest.total_cmp(&b.1.closest));
        nearest.truncate(20);
        for (shot, flight) in &mut nearest {
            for _ in 0..100 {
                let next = self.by_hand(*shot);
                let next_flight = self.fly(next);
                if !flight.outcome.is_hit()
                    && (next_flight.outcome.is_hit() || next_flight.closest < flight.closest)
                {
                    (*shot, *flight) = (next, next_flight);
                }
            }
        }
        nearest.iter().filter(|(_, flight)| flight.outcome.is_hit()).map(|&(shot, _)| shot).collect()
    }

    pub(super) fn repeat_chance(&mut self, shot: Shot, tries: u32) -> f32 {
        let hits = (0..tries).filter(|_| {
            let tried = self.by_hand(shot);
            self.fly(tried).outcome.is_hit()
        });
        hits.count() as f32 / tries as f32
    }

    /// How many degrees of angle, and how many percent of power, hit without a gap around `shot`.
    pub(super) fn window(&mut self, shot: Shot) -> (f32, f32) {
        const STEP: f32 = 0.2;
        let mut run = |degrees: f32, percent: f32| {
            let (mut aim, mut length) = (shot.aim, 0.0);
            loop {
                let next = aim.nudged(degrees, percent);
                if next == aim || !self.fly(Shot { aim: next, ..shot }).outcome.is_hit() {
                    return length;
                }
                (aim, length) = (next, length + STEP);
            }
        };
        (run(STEP, 0.0) + run(-STEP, 0.0), run(0.0, STEP) + run(0.0, -STEP))
    }

    fn by_hand(&mut self, shot: Shot) -> Shot {
        // The sum of three uniform numbers is close enough to normal, with a deviation of 1.
        let mut slip = || (0..3).map(|_| self.rng.between(-1.0, 1.0)).sum::<f32>();
        let aim = shot.aim.nudged(slip() * HAND_DEGREES, slip() * HAND_PERCENT);
        Shot { aim, wait: shot.wait.saturating_add_signed(libm::roundf(slip() * HAND_TICKS) as i32) }
    }
}
