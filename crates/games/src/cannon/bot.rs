//! A bot that finds its shots by flying them in its head.
//!
//! It settles on a moment to fire, tries random shots for that moment and improves on the best,
//! while the barrel follows its thoughts. It knows how things move, but must guess the gusts.

use carom_core::{Bot, Rng, Seat, Skill, Tick};

use super::field::{Field, Flight};
use super::tuning::DUEL_FUSE;
use super::view::{Outcome, Phase};
use super::{Aim, Cannon, Input, Order};

/// Ticks of flight imagined in one tick.
const WORK_PER_TICK: i32 = 1500;
/// A plan lasts this long, and up to as long again, so that plans fall on all parts of a cycle.
const THINKING: Tick = 60;
/// The end of a plan, in which the shot is fixed and the barrel catches up.
const SETTLING: Tick = 16;
/// How many guesses at the gusts a shot is tried against before it is believed.
const REHEARSALS: u32 = 10;
/// A shot that comes back this near its own pivot is never taken, in px.
const TOO_CLOSE: f32 = 90.0;
/// The merit that each tick of flight costs. Between equally sure shots, the brisk one is nicer to watch.
const IMPATIENCE: f32 = 1e-4;
/// The barrel moves no faster than this, in degrees or percent a tick.
const TURN_RATE: f32 = 6.0;

struct Temper {
    /// How far off the first shot at a scene may be, in degrees and in percent.
    shakiness: f32,
    /// What is left of that after each miss.
    learning: f32,
    /// The share of rehearsals that must hit at first. Each plan given up asks for less.
    confidence: f32,
}

fn temper(skill: Skill) -> Temper {
    match skill {
        Skill::Easy => Temper { shakiness: 13.0, learning: 0.85, confidence: 0.1 },
        Skill::Normal => Temper { shakiness: 7.0, learning: 0.7, confidence: 0.5 },
        Skill::Hard => Temper { shakiness: 0.0, learning: 0.0, confidence: 0.85 },
    }
}

pub struct Gunlayer {
    temper: Temper,
    seat: Seat,
    rng: Rng,
    plan: Option<Plan>,
    /// Plans given up since the last shot.
    hesitations: u32,
    /// Negative when the last flight imagined overran its tick's share.
    work_left: i32,
}

struct Plan {
    /// The scene's clock when Fire will be pressed.
    due: Tick,
    best: Shot,
    /// Once fixed: `best`, with a shaky hand.
    chosen: Option<Aim>,
}

#[derive(Clone, Copy)]
struct Shot {
    aim: Aim,
    /// The share of rehearsals that hit or, if none did, minus the distance of the miss.
    merit: f32,
}

const SUICIDAL: f32 = f32::MIN;

impl Bot<Cannon> for Gunlayer {
    fn new(skill: Skill, seat: Seat, rng: Rng) -> Self {
        Self { temper: temper(skill), seat, rng, plan: None, hesitations: 0, work_left: 0 }
    }

    fn input(&mut self, game: &Cannon) -> Input {
        let gunner = &game.gunners[usize::from(self.seat)];
        let mut input =
            Input { aim: gunner.aim, fire: gunner.fire, orders: gunner.orders, order: Order::Reset };
        let plan = self.plan.take();
        if game.turn != self.seat || !matches!(game.phase, Phase::Aiming { .. }) {
            self.hesitations = 0;
            return input;
        }
        let clock = game.field.clock;
        let plan = plan.filter(|plan| (clock..=clock + 2 * THINKING).contains(&plan.due));
        let mut plan = plan.unwrap_or_else(|| self.new_plan(clock, gunner.aim));
        let wait = plan.due - clock;
        let launch = game.field.clone().after(wait + if game.is_duel() { DUEL_FUSE } else { 0 });

        self.work_left = WORK_PER_TICK + self.work_left.min(0);
        if wait > SETTLING {
            self.search(&mut plan.best, &launch);
        } else if plan.chosen.is_none() {
            plan.chosen = self.choose(plan.best, &launch, game);
        }
        let wanted = plan.chosen.unwrap_or(plan.best.aim);
        input.aim = towards(gunner.aim, wanted, wait);
        if wait == 0 && plan.chosen.is_some() && self.rehearse(wanted, &launch).merit > SUICIDAL {
            input.fire.press();
        } else if wait == 0 || (wait <= SETTLING && plan.chosen.is_none()) {
            self.hesitations += 1;
        } else {
            self.plan = Some(plan);
        }
        input
    }
}

impl Gunlayer {
    fn new_plan(&mut self, clock: Tick, aim: Aim) -> Plan {
        let due = clock + THINKING + self.rng.below(THINKING);
        Plan { due, best: Shot { aim, merit: SUICIDAL }, chosen: None }
    }

    fn search(&mut self, best: &mut Shot, launch: &Field) {
        while self.work_left > 0 {
            let aim = if self.rng.chance(0.35) {
                let spread = *self.rng.pick(&[0.6, 2.0, 6.0]);
                self.shaken(best.aim, spread)
            } else {
                Aim::random(&mut self.rng)
            };
            let flight = self.imagine(aim, launch);
            let could_be_better = 1.0 - IMPATIENCE * flight.ticks as f32 > best.merit;
            let shot = if flight.outcome.is_hit() && could_be_better {
                self.rehearse(aim, launch)
            } else {
                Shot { aim, merit: merit(flight) }
            };
            if shot.merit > best.merit {
                *best = shot;
            }
        }
    }

    /// The shot to take, unless it is better to wait for another moment.
    fn choose(&mut self, best: Shot, launch: &Field, game: &Cannon) -> Option<Aim> {
        let is_pressed =
            matches!(game.phase, Phase::Aiming { ticks_left: Some(left) } if left < 3 * THINKING);
        let needed = self.temper.confidence - 0.15 * self.hesitations as f32;
        let has_waited_enough = is_pressed || needed < -0.5;
        let own_shots = game.tally.scene_shots / game.gunners.len() as u32;
        let spread = self.temper.shakiness * libm::powf(self.temper.learning, own_shots as f32);
        (has_waited_enough || self.rehearse(best.aim, launch).merit >= needed)
            .then(|| self.shaken(best.aim, spread))
    }

    /// Tries a shot several times, a little off and in other gusts, which rules out flukes.
    fn rehearse(&mut self, aim: Aim, launch: &Field) -> Shot {
        let (mut hits, mut worst, mut ticks) = (0, 0.0_f32, 0);
        for _ in 0..REHEARSALS {
            let tried = self.shaken(aim, 0.3);
            let flight = self.imagine(tried, launch);
            hits += u32::from(flight.outcome.is_hit());
            worst = worst.min(merit(flight));
            ticks += flight.ticks;
        }
        let score = (hits as f32 - IMPATIENCE * ticks as f32) / REHEARSALS as f32;
        let merit = if hits == 0 || worst == SUICIDAL { worst } else { score };
        Shot { aim, merit }
    }

    fn imagine(&mut self, aim: Aim, launch: &Field) -> Flight {
        let flight = launch.guessed(&mut self.rng).trial(self.seat, aim);
        self.work_left -= flight.ticks as i32;
        flight
    }

    fn shaken(&mut self, aim: Aim, spread: f32) -> Aim {
        aim.nudged(self.rng.between(-spread, spread), self.rng.between(-spread, spread))
    }
}

fn merit(flight: Flight) -> f32 {
    match flight.outcome {
        Outcome::Target | Outcome::Rival => 0.0,
        _ if flight.closest_to_home < TOO_CLOSE => SUICIDAL,
        _ => -flight.closest,
    }
}

/// One tick's swing of the barrel, which arrives after `ticks` more at the latest.
fn towards(from: Aim, to: Aim, ticks: Tick) -> Aim {
    let step = |gap: f32| {
        let eased = (gap * 0.12).clamp(-TURN_RATE, TURN_RATE);
        let needed = gap / (ticks + 1) as f32;
        if needed.abs() > eased.abs() { needed } else { eased }
    };
    from.nudged(step(to.degrees() - from.degrees()), step(to.percent() - from.percent()))
}
