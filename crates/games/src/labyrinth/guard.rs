//! What one guard sees and does. Its stance is set by the [council](super::council).

use std::f32::consts::TAU;

use carom_core::{Rng, Tick};
use carom_physics::grid::{Cell, Crowd, Member, cell_at, centre};
use glam::Vec2;
use serde::Serialize;

use super::health::Health;
use super::hunter::Hunter;
use super::maze::Tile;
use super::terrain::Terrain;
use super::tuning::*;
use super::walker::{Step, Walker, make_way};
use super::{Activity, GuardView, Settings, Stance};

/// A guard plans on one tick in this many, which spreads the cost of a crowd's searches.
const PLANNING_PERIOD: Tick = 6;
/// How many cells a guard considers when it picks somewhere to roam, to look about, or to chase to.
const ROAMING_SURVEY: usize = 320;
const NEARBY_SURVEY: usize = 70;
const CHASING_SURVEY: usize = 1200;
const ROAMING_CHOICES: usize = 4;
/// How many steps of the way home a guard plans at a time.
const HOMEWARD_STEPS: usize = 40;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Guard {
    pub(super) member: Member,
    pub(super) health: Health,
    pub(super) stance: Stance,
    /// The path distance to the treasure, if there is a way.
    pub(super) distance: Option<u32>,
    pub(super) potential: f32,
    pub(super) noise: f32,
    pub(super) facing: Vec2,
    pub(super) velocity: Vec2,
    /// Ticks spent drawing back for a throw or a blow.
    pub(super) wind_up: Tick,
    task: Task,
    walker: Walker,
    ready_at: Tick,
    /// Where its last stroll began, so that the next leads on and not back.
    came_from: Vec2,
}

#[derive(Clone, Copy, Debug, Serialize)]
enum Task {
    Rest {
        until: Tick,
    },
    Stroll,
    GoHome,
    /// A hunter was last seen or heard at `spot`, and the guard has yet to set out.
    Suspect {
        spot: Vec2,
    },
    Search {
        legs_left: u8,
    },
    Fight {
        last_seen: Vec2,
        strafe: f32,
        strafe_until: Tick,
    },
}

/// All that a guard may know.
pub(super) struct Surroundings<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) crowd: &'a Crowd,
    pub(super) hunters: &'a [Hunter],
    pub(super) home: u32,
    pub(super) now: Tick,
}

pub(super) enum Deed {
    Spot,
    Throw(Vec2),
    Batter(Cell),
}

/// A hunter in sight.
struct Quarry {
    position: Vec2,
    velocity: Vec2,
}

fn ticks_between([least, most]: [Tick; 2], rng: &mut Rng) -> Tick {
    least + rng.below(most - least)
}

impl Guard {
    pub(super) fn new(
        member: Member,
        position: Vec2,
        stance: Stance,
        settings: &Settings,
        rng: &mut Rng,
    ) -> Self {
        Self {
            member,
            health: Health::new(settings.guard_health, settings.guard_recovery, settings.guard_aim),
            stance,
            distance: None,
            potential: 0.0,
            noise: 0.0,
            facing: Vec2::from_angle(rng.between(0.0, TAU)),
            velocity: Vec2::ZERO,
            wind_up: 0,
            task: Task::Rest { until: ticks_between(REST, rng) },
            walker: Walker::default(),
            ready_at: 0,
            came_from: position,
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    pub(super) fn activity(&self) -> Activity {
        match self.task {
            Task::Rest { .. } | Task::Stroll => Activity::Patrol,
            Task::GoHome => Activity::Return,
            Task::Suspect { .. } | Task::Search { .. } => Activity::Search,
            Task::Fight { .. } => Activity::Fight,
        }
    }

    pub(super) fn switch_stance(&mut self) {
        self.stance = if self.stance == Stance::Hunt { Stance::Defend } else { Stance::Hunt };
        self.walker = Walker::default();
        if self.activity() != Activity::Fight {
            self.task = Task::Rest { until: 0 };
        }
    }

    pub(super) fn view(&self, Vec2 { x, y }: Vec2) -> GuardView {
        GuardView {
            id: self.member,
            x,
            y,
            health: self.health.shown(),
            stance: self.stance,
            activity: self.activity(),
            facing: self.facing,
            potential: (self.potential + 0.5) as u8,
            wind_up: self.wind_up as f32 / WIND_UP as f32,
        }
    }

    /// Tells the guard of a noise or a blow from `spot`.
    pub(super) fn alert(&mut self, spot: Vec2) {
        if matches!(self.activity(), Activity::Patrol | Activity::Search) {
            (self.task, self.walker) = (Task::Suspect { spot }, Walker::default());
        }
    }

    /// Decides on this tick's velocity and facing, and perhaps on a deed.
    pub(super) fn think(&mut self, around: &Surroundings, rng: &mut Rng) -> Option<Deed> {
        let deed = match (self.look(around), self.task) {
            (Some(quarry), _) => self.fight(&quarry, around, rng),
            (None, Task::Fight { last_seen, .. }) => {
                (self.task, self.walker) = (Task::Suspect { spot: last_seen }, Walker::default());
                self.wind_up = 0;
                None
            }
            (None, _) => self.go_about(around, rng),
        };
        self.velocity *= self.health.pace();
        deed
    }

    /// The nearest hunter in sight.
    fn look(&self, around: &Surroundings) -> Option<Quarry> {
        let at = around.crowd.position(self.member);
        let is_wary = self.activity() != Activity::Patrol;
        let notices = |quarry: &Quarry| {
            let offset = quarry.position - at;
            offset.length_squared() < SIGHT_RANGE * SIGHT_RANGE
                && (is_wary
                    || offset.length() < SENSE_RANGE
                    || offset.dot(self.facing) > SIGHT_CONE * offset.length())
                && around.terrain.sees(at, quarry.position)
        };
        (around.hunters.iter().zip(around.crowd.positions()))
            .filter(|(hunter, _)| hunter.health.is_alive())
            .map(|(hunter, &position)| Quarry { position, velocity: hunter.velocity })
            .filter(notices)
            .min_by(|a, b| a.position.distance_squared(at).total_cmp(&b.position.distance_squared(at)))
    }

    fn turn_to(&mut self, direction: Vec2) {
        let is_small_turn = self.facing.dot(direction) > 1.0 - GUARD_TURN * GUARD_TURN / 2.0;
        if is_small_turn {
            self.facing = direction;
        } else if direction != Vec2::ZERO {
            let turn = self.facing.perp() * GUARD_TURN.copysign(self.facing.perp_dot(direction));
            self.facing = (self.facing + turn).normalize();
        }
    }

    /// Whether it defends, and is further from the treasure than `range`.
    fn is_away(&self, range: u32) -> bool {
        self.stance == Stance::Defend && self.distance.is_some_and(|distance| distance > range)
    }

    fn fight(&mut self, quarry: &Quarry, around: &Surroundings, rng: &mut Rng) -> Option<Deed> {
        let at = around.crowd.position(self.member);
        let offset = quarry.position - at;
        let is_surprised = matches!(self.activity(), Activity::Patrol | Activity::Return);
        if is_surprised {
            (self.ready_at, self.wind_up) = (self.ready_at.max(around.now + GUARD_REACTION), 0);
            self.walker = Walker::default();
        }
        let (strafe, strafe_until) = match self.task {
            Task::Fight { strafe, strafe_until, .. } if around.now < strafe_until => (strafe, strafe_until),
            _ => (*rng.pick(&[-1.0, 1.0]), around.now + ticks_between(STRAFE_TIME, rng)),
        };
        self.task = Task::Fight { last_seen: quarry.position, strafe, strafe_until };
        self.turn_to(offset.normalize_or_zero());
        self.velocity = self.footwork(offset, strafe, around, rng);

        if around.now >= self.ready_at && self.facing.dot(offset) > 0.0 {
            self.wind_up += 1;
        }
        if self.wind_up < WIND_UP {
            return is_surprised.then_some(Deed::Spot);
        }
        (self.wind_up, self.ready_at) = (0, around.now + ticks_between(GUARD_RELOAD, rng));
        // It leads a moving target by a varying amount, so neither running nor stopping is safe.
        let lead = quarry.velocity * (offset.length() / GUARD_FIREBALL_SPEED) * rng.unit();
        Some(Deed::Throw(self.health.stray((offset + lead).normalize_or(self.facing), rng)))
    }

    /// The velocity in a fight with a hunter at `offset`. A defender falls back as it fights.
    fn footwork(&mut self, offset: Vec2, strafe: f32, around: &Surroundings, rng: &mut Rng) -> Vec2 {
        let at = around.crowd.position(self.member);
        if self.is_away(around.home) {
            if self.walker.is_done() {
                self.walker = Walker::along(around.terrain.way_to_treasure(cell_at(at)).take(HOMEWARD_STEPS));
            }
            if let Step::Go(direction) = self.walker.step(around.terrain, around.crowd, self.member, rng) {
                return direction * GUARD_WALK;
            }
        }
        self.walker = Walker::default();
        let towards = offset.normalize_or_zero();
        let advance = match offset.length() {
            range if range < FIGHTING_RANGE[0] => -0.6,
            range if range > FIGHTING_RANGE[1] && self.stance == Stance::Hunt => 1.3,
            _ => 0.0,
        };
        let sideways = towards.perp() * strafe * 0.7;
        let keeps_sight = around.terrain.sees(at + sideways, at + offset);
        let velocity = (towards * advance + if keeps_sight { sideways } else { Vec2::ZERO }) * GUARD_WALK;
        let is_safe = around.terrain.tile(cell_at(at + velocity * 0.2)) != Tile::Teleporter;
        if is_safe { velocity } else { Vec2::ZERO }
    }

    /// Carries on with no hunter in sight.
    fn go_about(&mut self, around: &Surroundings, rng: &mut Rng) -> Option<Deed> {
        let at = around.crowd.position(self.member);
        if self.walker.is_done() && (around.now + self.member).is_multiple_of(PLANNING_PERIOD) {
            self.plan(at, around, rng);
        }
        match self.walker.step(around.terrain, around.crowd, self.member, rng) {
            Step::Go(direction) => {
                self.turn_to(direction);
                let speed = if self.activity() == Activity::Patrol { GUARD_WALK } else { GUARD_RUN };
                (self.velocity, self.wind_up) = (direction * speed, 0);
            }
            Step::Done => self.velocity = make_way(around.crowd, self.member) * GUARD_WALK,
            Step::Break(wall) => {
                self.turn_to((centre(wall) - at).normalize_or_zero());
                self.velocity = Vec2::ZERO;
                self.wind_up += Tick::from(around.now >= self.ready_at);
                if self.wind_up >= WIND_UP {
                    (self.wind_up, self.ready_at) = (0, around.now + BATTER_PERIOD - WIND_UP);
                    return Some(Deed::Batter(wall));
                }
            }
        }
        None
    }

    /// Chooses the next task and its way.
    fn plan(&mut self, at: Vec2, around: &Surroundings, rng: &mut Rng) {
        let (terrain, here) = (around.terrain, cell_at(at));
        let is_within = |cell, range| terrain.distance(cell).is_none_or(|distance| distance <= range);
        // A defender follows a hunter only a little way from home.
        let leash = if self.stance == Stance::Defend { 2 * around.home } else { u32::MAX };
        let rest = Task::Rest { until: around.now + ticks_between(REST, rng) };
        let (task, way) = match self.task {
            Task::Suspect { spot } if is_within(cell_at(spot), leash) => {
                let way = terrain.way_to(here, CHASING_SURVEY, |cell| cell == cell_at(spot));
                (Task::Search { legs_left: SEARCH_LEGS }, way.unwrap_or_default())
            }
            Task::Search { legs_left: legs @ 1.. } => {
                let way = self.stroll(at, terrain, NEARBY_SURVEY, leash, rng);
                (Task::Search { legs_left: legs - 1 }, way)
            }
            _ if self.is_away(around.home) => {
                let steps = self.distance.map_or(0, |distance| distance - around.home / 2) as usize;
                (Task::GoHome, terrain.way_to_treasure(here).take(steps.min(HOMEWARD_STEPS)).collect())
            }
            Task::Rest { until } if around.now < until => return,
            Task::Rest { .. } if self.stance == Stance::Defend => {
                (Task::Stroll, self.stroll(at, terrain, NEARBY_SURVEY, around.home, rng))
            }
            Task::Rest { .. } => (Task::Stroll, self.stroll(at, terrain, ROAMING_SURVEY, u32::MAX, rng)),
            _ => (rest, Vec::new()),
        };
        (self.task, self.walker) = (task, Walker::along(way));
    }

    /// The way to one of the nearest `survey` cells that are within `range` of the treasure. Of a
    /// few picked by chance, it takes the one that leads on furthest.
    fn stroll(&mut self, at: Vec2, terrain: &Terrain, survey: usize, range: u32, rng: &mut Rng) -> Vec<Cell> {
        let survey = terrain.survey(cell_at(at), survey, |_| false);
        let suits = |&(_, cell): &(usize, Cell)| {
            terrain.tile(cell) == Tile::Floor
                && terrain.distance(cell).is_none_or(|distance| distance <= range)
        };
        let places: Vec<_> = survey.cells().enumerate().skip(1).filter(suits).collect();
        if places.is_empty() {
            return Vec::new();
        }
        let came_from = std::mem::replace(&mut self.came_from, at);
        let appeal = |&(_, cell): &(usize, Cell)| {
            (centre(cell).distance(came_from) as u32) + terrain.distance(cell).unwrap_or(0) / 3
        };
        let choices = (0..ROAMING_CHOICES).map(|_| *rng.pick(&places));
        choices.max_by_key(appeal).map(|(index, _)| survey.way_to(index)).unwrap_or_default()
    }
}
