//! How balls are held, launched and bounced.

use carom_core::Tick;
use carom_physics::cast::{self, Impact, Obstacle, Response};
use glam::Vec2;
use serde::Serialize;

use super::bricks::Force;
use super::field::{BALL_RADIUS, BOTTOM, FLOOR_Y, LEFT, PADDLE_HEIGHT, PADDLE_Y, RIGHT, Solid};
use super::tuning::*;
use super::{Bonus, Breakout, Cell, Event, Kind, Phase};

/// A ball this near the paddle has met it.
const TOUCHING: f32 = 0.01;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Ball {
    pub(super) id: u32,
    pub(super) position: Vec2,
    /// A unit vector. All balls have the same speed.
    pub(super) heading: Vec2,
    /// Where it sits on the paddle, from -1 at the left end to 1 at the right.
    pub(super) held: Option<f32>,
    /// Ticks since it last met the paddle or did lasting damage.
    pub(super) idle: Tick,
}

impl Ball {
    pub(super) fn can_be_recalled(&self) -> bool {
        self.idle >= RECALL_AFTER
    }
}

/// The heading of a ball that leaves the paddle at `offset`, from -1 to 1.
pub(super) fn heading_off_paddle(offset: f32) -> Vec2 {
    let angle = LEAST_ANGLE + (PADDLE_ANGLE - LEAST_ANGLE) * offset.abs().min(1.0);
    Vec2::new(libm::sinf(angle).copysign(offset), -libm::cosf(angle))
}

/// The nearest heading that is neither almost vertical nor almost horizontal.
fn lively(heading: Vec2) -> Vec2 {
    let across = heading.normalize().x.abs().clamp(libm::sinf(LEAST_ANGLE), libm::sinf(GREATEST_ANGLE));
    Vec2::new(across, (1.0 - across * across).sqrt()).copysign(heading)
}

fn turned(direction: Vec2, angle: f32) -> Vec2 {
    Vec2::new(libm::cosf(angle), libm::sinf(angle)).rotate(direction)
}

impl Breakout {
    pub(super) fn ball_speed(&self) -> f32 {
        let speed = match (self.effects.has(Bonus::Fast), self.effects.has(Bonus::Slow)) {
            (true, _) => FAST_SPEED,
            (_, true) => SLOW_SPEED,
            _ => self.speed,
        };
        speed * self.settings.ball_speed
    }

    pub(super) fn add_ball_on_paddle(&mut self, offset: f32) -> &mut Ball {
        let mut ball =
            Ball { id: self.new_id(), position: Vec2::ZERO, heading: Vec2::ZERO, held: None, idle: 0 };
        self.hold(&mut ball, offset);
        self.balls.push_mut(ball)
    }

    fn hold(&self, ball: &mut Ball, offset: f32) {
        let x = (self.paddle.x + offset * self.paddle.reach()).clamp(LEFT + BALL_RADIUS, RIGHT - BALL_RADIUS);
        ball.position = Vec2::new(x, PADDLE_Y - BALL_RADIUS);
        ball.heading = heading_off_paddle(offset);
        ball.held = Some(offset);
        ball.idle = 0;
    }

    pub(super) fn launch_extra_ball(&mut self) {
        if self.balls.len() < MAX_BALLS {
            let offset = self.rng.between(-1.0, 1.0);
            self.add_ball_on_paddle(offset).held = None;
        }
    }

    /// The ball to be served sways along the paddle, so that the moment of the launch aims it.
    pub(super) fn sway_serve(&mut self) {
        let turns = (self.phase_ticks % SWAY_PERIOD) as f32 / SWAY_PERIOD as f32;
        self.balls[0].held = Some(SWAY * libm::cosf(turns * std::f32::consts::TAU));
    }

    pub(super) fn launch(&mut self) {
        if self.balls.iter().all(|ball| ball.held.is_none()) {
            return;
        }
        self.balls.iter_mut().for_each(|ball| ball.held = None);
        self.events.push(Event::Launched);
        if self.phase == Phase::Serving {
            self.enter(Phase::Playing);
            (1..self.settings.balls).for_each(|_| self.launch_extra_ball());
        }
    }

    pub(super) fn recall(&mut self) {
        for ball in self.balls.iter_mut().filter(|ball| ball.can_be_recalled()) {
            ball.held = Some(self.rng.between(-SWAY, SWAY));
            self.events.push(Event::Recalled);
        }
    }

    pub(super) fn move_balls(&mut self) {
        let mut solids = Vec::new();
        for index in 0..self.balls.len() {
            let mut ball = self.balls[index];
            match ball.held {
                Some(offset) => self.hold(&mut ball, offset),
                None => self.fly(&mut ball, &mut solids),
            }
            self.balls[index] = ball;
        }
        let lost = self.balls.extract_if(.., |ball| ball.position.y > BOTTOM + BALL_RADIUS);
        self.events.extend(lost.map(|ball| Event::BallLost { x: ball.position.x }));
    }

    fn fly(&mut self, ball: &mut Ball, solids: &mut Vec<(Solid, Obstacle)>) {
        let speed = self.ball_speed();
        self.grid.gather(ball.position, speed + BALL_RADIUS, solids);
        if self.effects.has(Bonus::Floor) {
            solids
                .push((Solid::Floor, Obstacle::Segment(Vec2::new(LEFT, FLOOR_Y), Vec2::new(RIGHT, FLOOR_Y))));
        }
        let can_be_saved = !self.paddle_has_vanished() && ball.position.y < PADDLE_Y + PADDLE_HEIGHT;
        let paddle = can_be_saved.then(|| Obstacle::Box(self.paddle.bounds()));
        solids.extend(paddle.map(|paddle| (Solid::Paddle, paddle)));

        let velocity = ball.heading * speed;
        let mut body = cast::Ball { position: ball.position, velocity, radius: BALL_RADIUS };
        ball.idle += 1;
        cast::advance(&mut body, 1.0, solids, |impact| self.respond(&impact, &mut ball.idle));
        ball.position = body.position;
        if body.velocity != velocity {
            let nudge = if ball.idle > NUDGE_AFTER { self.rng.between(-NUDGE, NUDGE) } else { 0.0 };
            ball.heading = lively(turned(body.velocity, nudge));
        }
        // Asked by distance and not by impact, since the paddle may also be moved onto the ball.
        let touches = |paddle: Obstacle| paddle.gap(ball.position, BALL_RADIUS).distance < TOUCHING;
        if ball.heading.y > 0.0 && paddle.is_some_and(touches) {
            self.meet_paddle(ball);
        }
    }

    fn meet_paddle(&mut self, ball: &mut Ball) {
        let offset = ((ball.position.x - self.paddle.x) / self.paddle.reach()).clamp(-1.0, 1.0);
        ball.heading = heading_off_paddle(offset);
        ball.idle = 0;
        self.events.push(Event::Paddle { x: ball.position.x });
        if self.effects.has(Bonus::Sticky) {
            self.hold(ball, offset);
        }
    }

    fn respond(&mut self, impact: &Impact<Solid>, idle: &mut Tick) -> Response {
        match impact.key {
            Solid::Paddle if impact.ball.velocity.y > 0.0 => Response::Stop,
            Solid::Paddle => Response::Pass,
            Solid::Frame | Solid::Floor => {
                self.events.push(Event::Bounced { at: impact.point() });
                self.rebound(impact, false)
            }
            Solid::Brick(cell) => self.meet_brick(cell, impact, idle),
        }
    }

    fn meet_brick(&mut self, cell: Cell, impact: &Impact<Solid>, idle: &mut Tick) -> Response {
        let Some(brick) = self.grid.get(cell) else { return Response::Pass };
        let force = match (self.effects.has(Bonus::Energy), self.effects.has(Bonus::Explosive)) {
            (true, _) => Force::Energy,
            (_, true) => Force::Blast,
            _ => Force::Hit,
        };
        let is_dud = self.effects.has(Bonus::Weak) && self.rng.chance(WEAK_HITS);
        if is_dud || !self.strike(cell, force) {
            self.events.push(Event::Deflected { cell, at: impact.point() });
            return self.rebound(impact, brick.kind == Kind::Chaotic);
        }
        if self.effects.has(Bonus::Explosive) && brick.kind != Kind::Explosive {
            self.explode(cell);
        }
        // A ball that only keeps a healing brick from healing is as stuck as one that does nothing.
        if brick.kind != Kind::Healing || self.grid.get(cell).is_none() {
            *idle = 0;
        }
        if force == Force::Energy { Response::Pass } else { self.rebound(impact, false) }
    }

    fn rebound(&mut self, impact: &Impact<Solid>, at_random: bool) -> Response {
        if !at_random && !self.effects.has(Bonus::Chaos) {
            return Response::Reflect;
        }
        let heading = turned(impact.normal, self.rng.between(-CHAOS_ANGLE, CHAOS_ANGLE));
        Response::Redirect(heading * self.ball_speed())
    }
}
