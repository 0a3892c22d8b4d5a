use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Hit, Obstacle};

/// Hits that come within this part of the ball's radius of the first are at the same instant.
const SAME_INSTANT: f32 = 1e-3;
/// Normals closer than this cosine (11°) belong to one surface, like the two sides of a seam.
const SAME_SURFACE: f32 = 0.98;
/// Surfaces closer than this cosine (84°) share one reflection. Those of a room's corner do not.
const SHARED_REFLECTION: f32 = 0.1;
/// A ball wedged between obstacles gives up the rest of its move after this many bounces.
const MAX_BOUNCES: u32 = 32;

/// A moving circle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    /// Its centre.
    pub position: Vec2,
    /// In lengths per unit of the duration given to [`advance`].
    pub velocity: Vec2,
    /// Its radius.
    pub radius: f32,
}

/// A ball meeting an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact<K> {
    /// The obstacle's key.
    pub key: K,
    /// The ball at that instant, before any reflection.
    pub ball: Ball,
    /// The unit vector out of the obstacle.
    pub normal: Vec2,
    /// How much of the duration has passed.
    pub elapsed: f32,
}

impl<K> Impact<K> {
    /// Where the two touch.
    pub fn point(&self) -> Vec2 {
        self.ball.position - self.normal * self.ball.radius
    }
}

/// What a ball does about an [`Impact`]. At one instant, a later variant overrules an earlier one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    /// Go through, and ignore this obstacle for the rest of the move.
    Pass,
    /// Bounce like light from a mirror.
    Reflect,
    /// Leave with this velocity, as from a paddle.
    Redirect(Vec2),
    /// End the move here, with the velocity unchanged.
    Stop,
}

/// Moves `ball` for `duration` among `obstacles`, asking `respond` about each one that it meets.
///
/// Obstacles met at the same instant are all reported, in the order given, and together give one
/// reflection, so a ball cannot dig into the seam between two bricks.
///
/// ```
/// use carom_physics::cast::{Ball, Obstacle, Response, advance};
/// use carom_physics::{Aabb, Vec2};
///
/// let wall = Obstacle::Box(Aabb::new(Vec2::new(10.0, -5.0), Vec2::new(11.0, 5.0)));
/// let mut ball = Ball { position: Vec2::ZERO, velocity: Vec2::new(12.0, 0.0), radius: 1.0 };
/// advance(&mut ball, 1.0, &[("wall", wall)], |_| Response::Reflect);
/// assert_eq!(ball.position, Vec2::new(6.0, 0.0));
/// ```
pub fn advance<K: Copy>(
    ball: &mut Ball,
    duration: f32,
    obstacles: &[(K, Obstacle)],
    mut respond: impl FnMut(Impact<K>) -> Response,
) {
    let mut passed = Vec::new();
    let (mut left, mut bounces) = (duration, 0);
    while bounces < MAX_BOUNCES {
        let travel = ball.velocity * left;
        let Some((time, hits)) = first_hits(ball, travel, obstacles, &passed) else {
            ball.position += travel;
            return;
        };
        ball.position += travel * time;
        left -= left * time;

        let (mut mirrors, mut redirected, mut stopped) = (Vec::new(), None, false);
        for (index, Hit { normal, .. }) in hits {
            match respond(Impact { key: obstacles[index].0, ball: *ball, normal, elapsed: duration - left }) {
                Response::Pass => passed.push(index),
                Response::Reflect => mirrors.push(normal),
                Response::Redirect(velocity) => redirected = Some(velocity),
                Response::Stop => stopped = true,
            }
        }
        if stopped {
            return;
        }
        bounces += u32::from(redirected.is_some() || !mirrors.is_empty());
        ball.velocity = redirected.unwrap_or_else(|| reflect(ball.velocity, &mirrors));
    }
}

/// The time of the first hit, and each obstacle that is hit at that instant.
fn first_hits<K>(
    ball: &Ball,
    travel: Vec2,
    obstacles: &[(K, Obstacle)],
    passed: &[usize],
) -> Option<(f32, Vec<(usize, Hit)>)> {
    let mut hits: Vec<_> = (obstacles.iter().enumerate())
        .filter_map(|(index, (_, obstacle))| {
            Some((index, obstacle.sweep(ball.position, ball.radius, travel)?))
        })
        .filter(|(index, _)| !passed.contains(index))
        .collect();
    let first = hits.iter().map(|(_, hit)| hit.time).min_by(f32::total_cmp)?;
    hits.retain(|(_, hit)| (hit.time - first) * travel.length() <= SAME_INSTANT * ball.radius);
    Some((first, hits))
}

fn reflect(mut velocity: Vec2, normals: &[Vec2]) -> Vec2 {
    // Beside a seam the ball meets one brick's face and the next one's corner. The face is the truth.
    let flatness = |normal: &Vec2| normal.abs().max_element();
    let surface = |normal: &Vec2| {
        let alike = normals.iter().filter(|other| other.dot(*normal) > SAME_SURFACE);
        *alike.max_by(|a, b| flatness(a).total_cmp(&flatness(b))).unwrap_or(normal)
    };
    for normal in normals {
        let shared = normals.iter().filter(|other| other.dot(*normal) > SHARED_REFLECTION);
        let mirror = shared.map(surface).sum::<Vec2>().normalize();
        if velocity.dot(mirror) < 0.0 {
            velocity = velocity.reflect(mirror);
        }
    }
    velocity
}
