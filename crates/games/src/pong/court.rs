//! The court, and the ball's flight across it.
//!
//! Lengths are in u, 2% of the court's height, from its top left corner. Speeds are in u a tick.

use carom_core::TICKS_PER_SECOND;
use carom_physics::Aabb;
use carom_physics::cast::{Ball, Obstacle, Response, advance};
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub const HEIGHT: f32 = 50.0;
pub const WIDTH: f32 = HEIGHT * 16.0 / 9.0;
pub const CENTRE: Vec2 = Vec2::new(WIDTH / 2.0, HEIGHT / 2.0);
pub const BALL_RADIUS: f32 = 0.5;
pub const PADDLE_WIDTH: f32 = 1.0;
/// From each end of the court to the middle of its paddle.
const PADDLE_INSET: f32 = 3.0;
/// From the middle of a paddle to the middle of a ball that touches its face.
const TOUCHING: f32 = PADDLE_WIDTH / 2.0 + BALL_RADIUS;
/// What the ball covers from one paddle to the other.
const CROSSING: f32 = WIDTH - 2.0 * (PADDLE_INSET + TOUCHING);
/// The angle of a return from the very end of a paddle.
const STEEPEST_RETURN: f32 = 50.0_f32.to_radians();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn index(self) -> usize {
        self as usize
    }

    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// The sign of x in this side's direction.
    pub fn outward(self) -> f32 {
        [-1.0, 1.0][self.index()]
    }

    pub fn paddle_x(self) -> f32 {
        CENTRE.x + self.outward() * (CENTRE.x - PADDLE_INSET)
    }

    pub(super) fn receiving(ball: &Ball) -> Self {
        if ball.velocity.x < 0.0 { Self::Left } else { Self::Right }
    }
}

/// The speed along the court. It is the same at every angle, so a crossing always takes its time.
pub(super) fn pace(crossing_seconds: f32) -> f32 {
    CROSSING / (crossing_seconds * TICKS_PER_SECOND as f32)
}

pub(super) fn velocity_towards(side: Side, angle: f32, pace: f32) -> Vec2 {
    Vec2::new(side.outward(), libm::tanf(angle)) * pace
}

/// How far the ball has to go to the face of the paddle that it approaches. Negative once past.
pub(super) fn distance_to_face(ball: &Ball) -> f32 {
    let side = Side::receiving(ball);
    (side.paddle_x() - ball.position.x) * side.outward() - TOUCHING
}

/// Where the ball will reach the face of the paddle, after its bounces off the walls.
pub(super) fn arrival(ball: &Ball) -> f32 {
    let span = HEIGHT - 2.0 * BALL_RADIUS;
    let unfolded = ball.position.y + ball.velocity.y * distance_to_face(ball) / ball.velocity.x.abs();
    BALL_RADIUS + span - ((unfolded - BALL_RADIUS).rem_euclid(2.0 * span) - span).abs()
}

pub(super) fn is_out(ball: &Ball) -> bool {
    (ball.position.x - CENTRE.x).abs() > CENTRE.x + BALL_RADIUS
}

/// The paddle that the ball approaches, as it stands for one tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Defence {
    pub(super) y: f32,
    pub(super) height: f32,
    /// The pace of the ball that it sends back.
    pub(super) pace: f32,
}

/// How far from the middle of a paddle the middle of the ball can be and still meet it.
pub(super) fn reach(paddle_height: f32) -> f32 {
    paddle_height / 2.0 + BALL_RADIUS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Wall,
    Paddle,
}

/// Moves the ball by one tick, and tells `touched` of each bounce and where it was.
pub(super) fn fly(ball: &mut Ball, defence: Option<Defence>, mut touched: impl FnMut(Surface, Vec2)) {
    let side = Side::receiving(ball);
    let wall = |y| (None, Obstacle::Segment(Vec2::new(-WIDTH, y), Vec2::new(2.0 * WIDTH, y)));
    let paddle = |defence: Defence| {
        let middle = Vec2::new(side.paddle_x(), defence.y);
        let half = Vec2::new(PADDLE_WIDTH, defence.height) / 2.0;
        (Some(defence), Obstacle::Box(Aabb::new(middle - half, middle + half)))
    };
    let is_behind = distance_to_face(ball) < -(BALL_RADIUS + PADDLE_WIDTH);
    let obstacles: &[_] = match defence.filter(|_| !is_behind) {
        Some(defence) => &[wall(0.0), wall(HEIGHT), paddle(defence)],
        None => &[wall(0.0), wall(HEIGHT)],
    };
    advance(ball, 1.0, obstacles, |impact| match impact.key {
        None => {
            touched(Surface::Wall, impact.point());
            Response::Reflect
        }
        Some(_) if Side::receiving(&impact.ball) != side => Response::Pass,
        Some(defence) => {
            touched(Surface::Paddle, impact.point());
            let offset = ((impact.ball.position.y - defence.y) / reach(defence.height)).clamp(-1.0, 1.0);
            Response::Redirect(velocity_towards(side.other(), offset * STEEPEST_RETURN, defence.pace))
        }
    });
}
