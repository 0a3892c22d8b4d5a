//! A hunter made of code. It knows the maze, but fights only what it can see.

use carom_core::{Rng, Seat, Skill, TICK_SECONDS, Tick};
use carom_physics::grid::{self, Member, cell_at, centre};
use glam::Vec2;

use super::maze::Tile;
use super::round::Round;
use super::tuning::*;
use super::walker::{Step, Walker};
use super::{Input, Labyrinth};

/// How many steps towards the treasure it plans at a time.
const PLANNED_STEPS: usize = 32;
/// How many cells it searches for a kit when hurt.
const KIT_SURVEY: usize = 250;
/// It fights from about this far.
const FIGHTING_DISTANCE: f32 = 6.0;
/// After this long in one fight it presses on regardless, so that no stand-off lasts.
const LONGEST_FIGHT: Tick = seconds(15.0);
/// It waits for health at most this long after a hit.
const LONGEST_REST: Tick = seconds(15.0);
/// How far ahead it foresees fireballs, in seconds.
const FORESIGHT: f32 = 0.6;

/// What sets the skills apart.
struct Style {
    /// Radians a tick.
    turn_rate: f32,
    reaction: Tick,
    /// How far its aim wanders, in radians.
    wobble: f32,
    /// How much of a target's motion it allows for.
    lead: f32,
    sight: f32,
    /// The part of the fireballs thrown at it that it tries to dodge.
    alertness: f32,
    /// It rests while its health is under this part of full.
    rests_below: f32,
}

const EASY: Style = Style {
    turn_rate: 0.06,
    reaction: 30,
    wobble: 0.13,
    lead: 0.0,
    sight: 10.0,
    alertness: 0.15,
    rests_below: 0.0,
};
const NORMAL: Style = Style {
    turn_rate: 0.09,
    reaction: 16,
    wobble: 0.05,
    lead: 0.6,
    sight: 13.0,
    alertness: 0.6,
    rests_below: 0.45,
};
const HARD: Style = Style {
    turn_rate: 0.16,
    reaction: 6,
    wobble: 0.01,
    lead: 1.0,
    sight: 16.0,
    alertness: 1.0,
    rests_below: 0.7,
};

pub struct Bot {
    style: &'static Style,
    me: Member,
    rng: Rng,
    walker: Walker,
    /// Ticks for which an enemy has been in sight.
    fighting: Tick,
    aim_error: f32,
    strafe: f32,
    /// Picks which fireballs it fails to notice.
    blind_spot: u64,
}

/// What it would like to do in a tick.
struct Wish {
    direction: Vec2,
    /// Where to face, and whether to throw there.
    aim: Option<(Vec2, bool)>,
}

impl carom_core::Bot<Labyrinth> for Bot {
    fn new(skill: Skill, seat: Seat, mut rng: Rng) -> Self {
        let style = match skill {
            Skill::Easy => &EASY,
            Skill::Normal => &NORMAL,
            Skill::Hard => &HARD,
        };
        let blind_spot = rng.below(u32::MAX).into();
        Self {
            style,
            me: seat.into(),
            rng,
            walker: Walker::default(),
            fighting: 0,
            aim_error: 0.0,
            strafe: 1.0,
            blind_spot,
        }
    }

    fn input(&mut self, game: &Labyrinth) -> Input {
        let round = &game.round;
        let hunter = &round.hunters[self.me as usize];
        let mut input = carom_core::Input::released(&hunter.input);
        if !hunter.health.is_alive() || round.closing.is_some() {
            self.walker = Walker::default();
            return input;
        }
        let wish = self.wish(round);
        let mut turn = 0.0;
        if let Some((aim, throws)) = wish.aim.filter(|(aim, _)| *aim != Vec2::ZERO) {
            let error = hunter.facing().angle_to(aim);
            let ease = if throws { 0.6 } else { 0.12 };
            turn = (error * ease).clamp(-self.style.turn_rate, self.style.turn_rate);
            input.firing = throws && (error - turn).abs() * aim.length() < HIT_RADIUS;
        }
        input.look(hunter.input.yaw() + turn, 0.0);
        input.walk(Vec2::from_angle(-hunter.heading() - turn).rotate(self.dodge(round, wish.direction)));
        input
    }
}

impl Bot {
    fn wish(&mut self, round: &Round) -> Wish {
        let enemy = self.nearest_enemy(round);
        self.fighting = if enemy.is_some() { self.fighting + 1 } else { 0 };
        let Some((offset, velocity)) = enemy.filter(|_| self.fighting > self.style.reaction) else {
            return self.travel(round);
        };
        if self.rng.chance(0.05) {
            self.aim_error = self.rng.between(-self.style.wobble, self.style.wobble);
        }
        let lead = velocity * (offset.length() / HUNTER_FIREBALL_SPEED) * self.style.lead;
        let aim = Some((Vec2::from_angle(self.aim_error).rotate(offset + lead), true));
        // Rivals keep racing as they fight.
        if self.fighting > LONGEST_FIGHT || round.rivals || offset.length() > 2.0 * FIGHTING_DISTANCE {
            let travel = self.travel(round);
            return if travel.aim.is_some_and(|(_, throws)| throws) {
                travel
            } else {
                Wish { aim, ..travel }
            };
        }
        self.walker = Walker::default();
        Wish { direction: self.footwork(round, offset), aim }
    }

    /// The offset and velocity of the nearest enemy in sight.
    fn nearest_enemy(&self, round: &Round) -> Option<(Vec2, Vec2)> {
        let at = round.crowd.position(self.me);
        let mut nearest: Option<(Vec2, Vec2)> = None;
        round.crowd.visit_near(at, self.style.sight, self.me, |member, position| {
            let velocity = match round.hunters.get(member as usize) {
                Some(hunter) if round.rivals && hunter.truce == 0 => hunter.velocity,
                Some(_) => return,
                None => round.guards[member as usize - round.hunters.len()].velocity,
            };
            let is_nearer = nearest.is_none_or(|(offset, _)| at.distance(position) < offset.length());
            if is_nearer && round.terrain.sees(at, position) {
                nearest = Some((position - at, velocity));
            }
        });
        nearest
    }

    fn footwork(&mut self, round: &Round, offset: Vec2) -> Vec2 {
        let (at, towards) = (round.crowd.position(self.me), offset.normalize_or_zero());
        let is_good = |spot: Vec2| {
            round.terrain.tile(cell_at(spot)) == Tile::Floor && round.terrain.sees(spot, at + offset)
        };
        if self.rng.chance(0.01) {
            self.strafe = -self.strafe;
        }
        let advance = ((offset.length() - FIGHTING_DISTANCE) / 3.0).clamp(-0.7, 0.7);
        let direction = towards * advance + towards.perp() * self.strafe * 0.5;
        if is_good(at + direction) { direction } else { Vec2::ZERO }
    }

    /// Heads for a kit if it needs one and one is near, and otherwise for the treasure.
    fn travel(&mut self, round: &Round) -> Wish {
        let (terrain, at) = (&round.terrain, round.crowd.position(self.me));
        let health = &round.hunters[self.me as usize].health;
        let is_weak = health.fraction() < self.style.rests_below;
        if self.walker.is_done() {
            let is_kit = |cell| terrain.tile(cell) == Tile::Kit;
            let to_kit = is_weak.then(|| terrain.way_to(cell_at(at), KIT_SURVEY, is_kit)).flatten();
            let rests = is_weak && health.unhurt() < LONGEST_REST && !round.rivals && self.fighting == 0;
            let to_treasure =
                || terrain.way_to_treasure(cell_at(at)).take(if rests { 0 } else { PLANNED_STEPS });
            self.walker = Walker::along(to_kit.unwrap_or_else(|| to_treasure().collect()));
        }
        match self.walker.step(terrain, &round.crowd, self.me, &mut self.rng) {
            Step::Go(direction) => Wish { direction, aim: Some((direction, false)) },
            Step::Break(wall) => Wish { direction: Vec2::ZERO, aim: Some((centre(wall) - at, true)) },
            Step::Done => Wish { direction: Vec2::ZERO, aim: None },
        }
    }

    /// `wished`, or else the direction most like it that keeps clear of the fireballs it notices.
    fn dodge(&self, round: &Round, wished: Vec2) -> Vec2 {
        let at = round.crowd.position(self.me);
        let threats: Vec<_> = (round.fireballs.iter())
            .filter(|ball| {
                ball.thrower != self.me && (round.rivals || ball.thrower as usize >= round.hunters.len())
            })
            .filter(|ball| ball.position.truncate().distance(at) < ball.velocity.length() * FORESIGHT)
            .filter(|ball| Rng::stream(self.blind_spot, ball.id.into()).chance(self.style.alertness))
            .map(|ball| (ball.position.truncate(), ball.velocity.truncate()))
            .filter(|&(position, _)| round.terrain.sees(position, at))
            .collect();
        if threats.is_empty() {
            return wished;
        }
        let cost = |direction: Vec2| {
            // Speed takes a few ticks to build.
            let seconds = FORESIGHT / 2.0;
            let motion = direction * HUNTER_SPEED * (seconds - 4.0 * TICK_SECONDS);
            let velocity =
                (grid::slide(at, motion, BODY_RADIUS, |cell| round.terrain.is_solid(cell)) - at) / seconds;
            let danger = |&(position, flight): &(Vec2, Vec2)| {
                let (offset, closing) = (position - at, flight - velocity);
                let when = (-offset.dot(closing) / closing.length_squared()).max(0.0);
                (1.6 * HIT_RADIUS - (offset + closing * when).length()).max(0.0)
            };
            20.0 * threats.iter().map(danger).sum::<f32>() + direction.distance(wished)
        };
        let compass = (0..8).map(|eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4));
        let costed = compass.chain([wished]).map(|direction| (cost(direction), direction));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(wished, |(_, direction)| direction)
    }
}
