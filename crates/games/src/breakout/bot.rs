//! A bot that saves the most urgent ball, aims it at a brick, and fetches bonuses in between.

use carom_core::{Rng, Seat, Skill, TICKS_PER_SECOND, Tick};
use carom_physics::cast::{self, Response};
use glam::Vec2;

use super::balls::{Ball, heading_off_paddle};
use super::field::{BALL_RADIUS, LEFT, PADDLE_HEIGHT, PADDLE_Y, RIGHT, Solid, TOP};
use super::tuning::DROP_SPEED;
use super::{Bonus, Breakout, DROP_SIZE, Input, Nature, Position};

struct Style {
    /// Pixels a tick.
    hand_speed: f32,
    /// The most by which it misjudges a ball, in ticks of that ball's flight.
    error: f32,
    /// How long it holds a ball before the launch.
    hesitation: Tick,
    aims: bool,
    dodges: bool,
}

impl Style {
    fn of(skill: Skill) -> Self {
        match skill {
            Skill::Easy => Self { hand_speed: 6.0, error: 13.0, hesitation: 80, aims: false, dodges: false },
            Skill::Normal => Self { hand_speed: 10.0, error: 7.0, hesitation: 50, aims: false, dodges: true },
            Skill::Hard => Self { hand_speed: 22.0, error: 0.0, hesitation: 20, aims: true, dodges: true },
        }
    }
}

/// It plays a ball within this share of the paddle's reach.
const SAFE_OFFSET: f32 = 0.8;
/// A trial shot is followed for this many strides of this many pixels.
const STRIDES: u32 = 48;
const STRIDE: f32 = 25.0;
/// Ticks that it leaves spare when it goes for a bonus before a ball.
const SPARE_TICKS: f32 = 10.0;
/// It gives up a level after this long with no brick broken.
const PATIENCE: Tick = 120 * TICKS_PER_SECOND;

/// When and where something comes down to the paddle.
#[derive(Clone, Copy)]
struct Landing {
    ticks: f32,
    x: f32,
}

/// Bricks are left out. A ball that rises is taken to turn back at once, as it may.
fn landing(ball: &Ball, speed: f32) -> Landing {
    let drop = (PADDLE_Y - BALL_RADIUS - ball.position.y).max(0.0);
    let ticks = drop / (ball.heading.y.abs() * speed);
    if ball.heading.y < 0.0 {
        return Landing { ticks: ticks + (ball.position.y - TOP) / speed, x: ball.position.x };
    }
    let (left, span) = (LEFT + BALL_RADIUS, RIGHT - LEFT - 2.0 * BALL_RADIUS);
    let unfolded = ball.position.x + ball.heading.x * speed * ticks - left;
    Landing { ticks, x: left + span - (unfolded.rem_euclid(2.0 * span) - span).abs() }
}

/// How many strides a ball that leaves the paddle at `x` and `offset` takes to damage a brick.
fn strides_to_brick(game: &Breakout, x: f32, offset: f32) -> Option<u32> {
    let (position, velocity) = (Vec2::new(x, PADDLE_Y - BALL_RADIUS), heading_off_paddle(offset) * STRIDE);
    let mut ball = cast::Ball { position, velocity, radius: BALL_RADIUS };
    let mut solids = Vec::new();
    (0..STRIDES).find(|_| {
        let mut found = false;
        game.grid.gather(ball.position, STRIDE + BALL_RADIUS, &mut solids);
        cast::advance(&mut ball, 1.0, &solids, |impact| {
            if let Solid::Brick(cell) = impact.key {
                found |= game.grid.get(cell).is_some_and(|brick| !brick.kind.is_wall());
            }
            Response::Reflect
        });
        found
    })
}

/// How it means to play a ball that lands at `x`.
#[derive(Default)]
struct Plan {
    x: f32,
    /// Where on the paddle, from -1 to 1.
    offset: f32,
    /// From -1 to 1.
    error: f32,
    strides: Option<u32>,
}

pub struct Bot {
    style: Style,
    rng: Rng,
    plan: Plan,
    holding: Tick,
}

impl Bot {
    /// Where the paddle should be for a ball that lands at `x`. Tries one more shot each tick.
    fn stance(&mut self, game: &Breakout, x: f32) -> f32 {
        let offset = self.rng.between(-SAFE_OFFSET, SAFE_OFFSET);
        if (x - self.plan.x).abs() > BALL_RADIUS {
            let error = (self.rng.between(-1.0, 1.0) + self.rng.between(-1.0, 1.0)) / 2.0;
            self.plan = Plan { x, offset, error, strides: None };
        }
        let place = |offset: f32| x - offset * game.paddle.reach();
        if self.style.aims
            && game.paddle.within_field(place(offset)) == place(offset)
            && let Some(strides) = strides_to_brick(game, x, offset)
            && self.plan.strides.is_none_or(|best| strides + 1 < best)
        {
            (self.plan.offset, self.plan.strides) = (offset, Some(strides));
        }
        place(self.plan.offset) + self.plan.error * self.style.error * game.ball_speed()
    }

    fn target(&mut self, game: &Breakout) -> f32 {
        let in_play = game
            .balls
            .iter()
            .filter(|ball| ball.held.is_none() && ball.position.y < PADDLE_Y + PADDLE_HEIGHT);
        let landings = in_play.map(|ball| (ball.heading.y > 0.0, landing(ball, game.ball_speed())));
        let Some((falls, ball)) = landings.min_by(|a, b| a.1.ticks.total_cmp(&b.1.ticks)) else {
            return game.paddle.x;
        };
        if !falls {
            self.plan = Plan::default();
        }
        let stance = if falls { self.stance(game, ball.x) } else { ball.x };
        let has_time_for = |errand: Landing| {
            errand.ticks + (errand.x - stance).abs() / self.style.hand_speed + SPARE_TICKS < ball.ticks
        };
        let is_in_reach =
            |drop: &Landing| (drop.x - game.paddle.x).abs() < (drop.ticks + 8.0) * self.style.hand_speed;
        let prize = drops(game, Nature::Good).filter(is_in_reach).filter(|&drop| has_time_for(drop));
        let wish = prize.min_by(|a, b| a.ticks.total_cmp(&b.ticks)).map_or(stance, |drop| drop.x);
        if !self.style.dodges {
            return wish;
        }
        let clearance = (game.paddle.width + DROP_SIZE.x) / 2.0 + 2.0;
        let threat = drops(game, Nature::Bad)
            .find(|drop| drop.ticks < SPARE_TICKS && (drop.x - wish).abs() < clearance);
        let escape = threat.map(|drop| drop.x + clearance.copysign(game.paddle.x - drop.x));
        let is_safe = |&x: &f32| {
            (x - ball.x).abs() < SAFE_OFFSET * game.paddle.reach() || has_time_for(Landing { ticks: 0.0, x })
        };
        escape.filter(is_safe).unwrap_or(wish)
    }
}

/// The bonuses of one nature that have not yet passed the paddle.
fn drops(game: &Breakout, nature: Nature) -> impl Iterator<Item = Landing> {
    let drops = game.drops.iter().filter(move |drop| drop.bonus.nature() == nature);
    drops.filter(|drop| drop.position.y < PADDLE_Y + PADDLE_HEIGHT + DROP_SIZE.y / 2.0).map(|drop| Landing {
        ticks: (PADDLE_Y - DROP_SIZE.y / 2.0 - drop.position.y).max(0.0) / DROP_SPEED,
        x: drop.position.x,
    })
}

impl carom_core::Bot<Breakout> for Bot {
    fn new(skill: Skill, _: Seat, rng: Rng) -> Self {
        Self { style: Style::of(skill), rng, plan: Plan::default(), holding: 0 }
    }

    fn input(&mut self, game: &Breakout) -> Input {
        let speed = self.style.hand_speed;
        let step = (self.target(game) - game.paddle.x).clamp(-speed, speed);
        let mut x = game.paddle.within_field(game.paddle.x + step);
        if game.effects.has(Bonus::Ghost) {
            x += self.rng.between(-1.5, 1.5);
        }
        let trigger = game.effects.has(Bonus::Gun);
        let mut input = Input { position: Position::from_x(x), trigger, ..game.last_input };

        self.holding = if game.balls.iter().any(|ball| ball.held.is_some()) { self.holding + 1 } else { 0 };
        if self.holding > self.style.hesitation {
            input.launch.press();
        }
        if game.can_recall() {
            input.recall.press();
        }
        if game.since_broken > PATIENCE {
            input.skip.press();
        }
        input
    }
}
