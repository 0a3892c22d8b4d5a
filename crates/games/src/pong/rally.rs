//! One point, from the serve until the ball is out.

use carom_core::Tick;
use carom_physics::cast::Ball;
use serde::Serialize;

use super::court::{self, BALL_RADIUS, CENTRE, Defence, HEIGHT, Surface};
use super::{Event, Input, Pong, Position, Return, Side};

const SERVE_DELAY: Tick = 55;
const SERVE_ANGLES: (f32, f32) = (6.0_f32.to_radians(), 22.0_f32.to_radians());
/// After this many returns the paddles start to burn away and the ball to quicken...
const OVERTIME_STARTS: u16 = 10;
/// ...and after this many more there are no paddles, so that no rally goes on for ever.
const OVERTIME_RETURNS: u16 = 30;
/// The crossing time that overtime tends to, in seconds.
const OVERTIME_CROSSING: f32 = 1.0;
/// An automatic paddle aims up to this many times its reach beside the ball, at an accuracy of 0
/// and of 1. An error over 1 is a miss, and so is a smaller one that adds to its lag behind a
/// steep ball.
const WIDEST_ERROR: (f32, f32) = (1.3, 0.66);
/// In versus, how long after the ball slipped by a player's own sight of a return still counts.
pub(super) const GRACE: Tick = 15;

/// A ball that reached a paddle's face and has not been returned.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Slip {
    /// The ball at the start of the tick in which it got there.
    ball: Ball,
    ticks: Tick,
}

pub(super) fn overtime(rally: u16) -> f32 {
    f32::from(rally.saturating_sub(OVERTIME_STARTS).min(OVERTIME_RETURNS)) / f32::from(OVERTIME_RETURNS)
}

fn lerp((from, to): (f32, f32), share: f32) -> f32 {
    from + (to - from) * share
}

impl Pong {
    pub(super) fn paddle_height(&self) -> f32 {
        self.difficulty.height() * (1.0 - overtime(self.rally))
    }

    fn pace(&self, rally: u16) -> f32 {
        court::pace(lerp((self.difficulty.crossing_seconds(), OVERTIME_CROSSING), overtime(rally)))
    }

    fn within_court(&self, y: f32) -> f32 {
        let half = self.paddle_height() / 2.0;
        y.clamp(half, HEIGHT - half)
    }

    fn defence_at(&self, y: f32) -> Option<Defence> {
        let height = self.paddle_height();
        (height > 0.0).then(|| Defence { y, height, pace: self.pace(self.rally + 1) })
    }

    fn start_flight(&mut self) {
        self.flight = self.flight.wrapping_add(1);
        self.aim_error = self.rng.between(-1.0, 1.0);
        self.slip = None;
    }

    pub(super) fn prepare_serve(&mut self, receiver: Side) {
        let angle = lerp(SERVE_ANGLES, self.rng.unit()) * self.rng.pick(&[-1.0, 1.0]);
        let velocity = court::velocity_towards(receiver, angle, self.pace(0));
        self.ball = Ball { position: CENTRE, velocity, radius: BALL_RADIUS };
        self.rally = 0;
        self.serve_in = SERVE_DELAY;
        self.start_flight();
    }

    pub(super) fn count_down_to_serve(&mut self) {
        self.serve_in -= 1;
        if self.serve_in == 0 {
            self.start_flight();
            self.events.push(Event::Served);
        }
    }

    pub(super) fn move_paddles(&mut self, inputs: &[Input]) {
        for side in Side::BOTH {
            let y = match self.player_of(side) {
                Some(seat) => inputs[usize::from(seat)].position.y(),
                None => self.chase_ball(side),
            };
            self.paddles[side.index()].y = self.within_court(y);
        }
    }

    /// Where the automatic paddle of `side` goes in this tick.
    fn chase_ball(&mut self, side: Side) -> f32 {
        let y = self.paddles[side.index()].y;
        let approaches = Side::receiving(&self.ball) == side && self.serve_in == 0 && self.slip.is_none();
        if !approaches {
            return y;
        }
        let accuracy = self.difficulty.accuracy(side);
        let error = self.aim_error * lerp(WIDEST_ERROR, accuracy) * court::reach(self.paddle_height());
        y + (self.ball.position.y + error - y) * self.rng.between(accuracy / 10.0, accuracy)
    }

    pub(super) fn move_ball(&mut self) {
        let before = self.ball;
        let returned = self.fly(self.paddles[Side::receiving(&before).index()].y);
        if !returned && court::distance_to_face(&self.ball) <= 0.0 {
            self.slip.get_or_insert(Slip { ball: before, ticks: 0 }).ticks += 1;
        }
    }

    /// Moves the ball by one tick against a paddle at `y`, and says whether that returned it.
    fn fly(&mut self, y: f32) -> bool {
        let (side, flight, defence) = (Side::receiving(&self.ball), self.flight, self.defence_at(y));
        let is_on_court = !court::is_out(&self.ball);
        court::fly(&mut self.ball, defence, |surface, at| match surface {
            Surface::Paddle => self.events.push(Event::Returned { side, at }),
            Surface::Wall if is_on_court => self.events.push(Event::Wall { at }),
            Surface::Wall => {}
        });
        let returned = Side::receiving(&self.ball) != side;
        if returned {
            self.paddles[side.index()].last_return = Some(Return { flight, position: Position::from_y(y) });
            self.rally += 1;
            self.longest_rally = self.longest_rally.max(self.rally);
            self.start_flight();
        }
        returned
    }

    /// If the player saw a return of the ball that has just slipped by, plays those ticks again
    /// with the paddle where they had it.
    pub(super) fn honour_seen_return(&mut self, inputs: &[Input]) {
        let Some(slip) = self.slip.clone().filter(|slip| slip.ticks <= self.grace()) else { return };
        let side = Side::receiving(&slip.ball);
        let seen = self.player_of(side).and_then(|seat| inputs[usize::from(seat)].seen);
        let Some(seen) = seen.filter(|seen| seen.flight == self.flight) else { return };

        let mut replayed = Self { ball: slip.ball, ..self.clone() };
        let y = self.within_court(seen.position.y());
        for _ in 0..slip.ticks {
            replayed.fly(y);
        }
        if replayed.flight != self.flight {
            *self = replayed;
        }
    }

    fn grace(&self) -> Tick {
        if self.goal.is_some() { GRACE } else { 0 }
    }

    pub(super) fn scorer(&self) -> Option<Side> {
        let is_final = self.slip.as_ref().is_some_and(|slip| slip.ticks > self.grace());
        (is_final && court::is_out(&self.ball)).then(|| Side::receiving(&self.ball).other())
    }
}
