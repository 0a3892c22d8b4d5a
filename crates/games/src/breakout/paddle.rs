//! The paddle, its gun, and the bonuses that it catches.

use carom_core::Tick;
use carom_physics::Aabb;
use carom_physics::cast::{self, Obstacle, Response};
use glam::Vec2;
use serde::Serialize;

use super::bricks::Force;
use super::field::{BALL_RADIUS, BOTTOM, MIDDLE, PADDLE_HEIGHT, PADDLE_Y, Solid, paddle_within_field};
use super::tuning::*;
use super::{Bonus, Breakout, Drop, Event, Nature, Shot};

pub const DROP_SIZE: Vec2 = Vec2::new(40.0, 24.0);

#[derive(Clone, Debug, Serialize)]
pub(super) struct Paddle {
    pub(super) x: f32,
    pub(super) width: f32,
    /// How long it has stood still.
    rest: Tick,
    reload: Tick,
}

impl Default for Paddle {
    fn default() -> Self {
        Self { x: MIDDLE, width: PADDLE_WIDTH, rest: 0, reload: 0 }
    }
}

impl Paddle {
    pub(super) fn bounds(&self) -> Aabb {
        let min = Vec2::new(self.x - self.width / 2.0, PADDLE_Y);
        Aabb::new(min, min + Vec2::new(self.width, PADDLE_HEIGHT))
    }

    /// How far from its middle the middle of a ball can be and still meet it.
    pub(super) fn reach(&self) -> f32 {
        self.width / 2.0 + BALL_RADIUS
    }

    pub(super) fn within_field(&self, x: f32) -> f32 {
        paddle_within_field(x, self.width)
    }

    fn resize(&mut self, by: f32) {
        self.width = (self.width + by).clamp(NARROWEST_PADDLE, WIDEST_PADDLE);
        self.x = self.within_field(self.x);
    }

    fn touches(&self, drop: &Drop) -> bool {
        let size = Vec2::new(self.width, PADDLE_HEIGHT);
        let apart = drop.position - Vec2::new(self.x, PADDLE_Y + PADDLE_HEIGHT / 2.0);
        (apart.abs() * 2.0).cmplt(size + DROP_SIZE).all()
    }
}

impl Breakout {
    pub(super) fn paddle_has_vanished(&self) -> bool {
        self.effects.has(Bonus::Ghost) && self.paddle.rest >= GHOST_REST
    }

    pub(super) fn move_paddle(&mut self, x: f32) {
        let x = if self.effects.has(Bonus::Frozen) { self.paddle.x } else { self.paddle.within_field(x) };
        self.paddle.rest = if x == self.paddle.x { GHOST_REST.min(self.paddle.rest + 1) } else { 0 };
        self.paddle.x = x;
    }

    pub(super) fn work_gun(&mut self, trigger: bool) {
        self.paddle.reload = self.paddle.reload.saturating_sub(1);
        if trigger && self.paddle.reload == 0 && self.effects.has(Bonus::Gun) {
            self.paddle.reload = RELOAD;
            let id = self.new_id();
            self.shots.push(Shot { id, position: Vec2::new(self.paddle.x, PADDLE_Y) });
            self.events.push(Event::Fired);
        }
    }

    pub(super) fn move_shots(&mut self) {
        let (mut shots, mut solids) = (std::mem::take(&mut self.shots), Vec::<(Solid, Obstacle)>::new());
        shots.retain_mut(|shot| {
            let velocity = Vec2::new(0.0, -SHOT_SPEED);
            let mut body = cast::Ball { position: shot.position, velocity, radius: SHOT_RADIUS };
            let mut flies_on = true;
            self.grid.gather(shot.position, SHOT_SPEED + SHOT_RADIUS, &mut solids);
            cast::advance(&mut body, 1.0, &solids, |impact| {
                if let Solid::Brick(cell) = impact.key
                    && !self.strike(cell, Force::Hit)
                {
                    self.events.push(Event::Deflected { cell, at: impact.point() });
                }
                flies_on = false;
                Response::Stop
            });
            shot.position = body.position;
            flies_on
        });
        self.shots = shots;
    }

    pub(super) fn move_drops(&mut self) {
        let magnets = [(Bonus::GoodMagnet, Nature::Good), (Bonus::BadMagnet, Nature::Bad)];
        let attracted = magnets.iter().find(|(magnet, _)| self.effects.has(*magnet)).map(|magnet| magnet.1);
        for Drop { position, bonus, .. } in &mut self.drops {
            position.y += DROP_SPEED;
            if attracted == Some(bonus.nature()) {
                position.x += (self.paddle.x - position.x).clamp(-MAGNET_SPEED, MAGNET_SPEED);
            }
        }
        self.drops.retain(|drop| drop.position.y < BOTTOM + DROP_SIZE.y);
        if !self.paddle_has_vanished() {
            let caught: Vec<_> = self.drops.extract_if(.., |drop| self.paddle.touches(drop)).collect();
            caught.into_iter().for_each(|drop| self.collect(drop.bonus, drop.position));
        }
    }

    pub(super) fn collect(&mut self, mut bonus: Bonus, at: Vec2) {
        while bonus == Bonus::Random {
            bonus = self.rng.pick(&Bonus::ALL).1;
        }
        self.events.push(Event::Caught { bonus, at });
        match bonus {
            Bonus::Points(points) => self.score += i64::from(points),
            Bonus::Longer => self.paddle.resize(PADDLE_STEP),
            Bonus::Shorter => self.paddle.resize(-PADDLE_STEP),
            Bonus::Life if self.lives < MAX_LIVES && self.ticks_left.is_none() => self.lives += 1,
            Bonus::Life => self.score += i64::from(SPARE_LIFE_POINTS),
            Bonus::ExtraBall => self.launch_extra_ball(),
            Bonus::Joker => {
                let falling = std::mem::take(&mut self.drops);
                for drop in falling.into_iter().filter(|drop| drop.bonus.nature() == Nature::Good) {
                    self.collect(drop.bonus, drop.position);
                }
            }
            Bonus::Reset => self.effects.end_all(),
            Bonus::ExtraTime => self.effects.extend_all(EXTRA_TIME),
            timed => self.effects.start(timed),
        }
    }
}
