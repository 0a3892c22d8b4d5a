//! One tick of a shell's flight.

use carom_core::{Seat, TICK_SECONDS, Tick};
use carom_physics::Aabb;
use carom_physics::cast::{Ball, Obstacle, Response, advance};
use glam::Vec2;
use serde::Serialize;

use super::input::Aim;
use super::scene::{Body, Material, Scene};
use super::tuning::{
    BARREL_LENGTH, CANNON_RADIUS, LEAST_IMPACT, LONGEST_BOUNCING, MOST_FRICTION, REST_RADIUS, REST_TICKS,
    SHELL_RADIUS,
};
use super::view::{Event, Outcome};

/// Wider than the longest shot in the weakest gravity.
const GROUND: Aabb = Aabb { min: Vec2::new(-1e5, -100.0), max: Vec2::new(1e5, 0.0) };

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Shell {
    pub(super) ball: Ball,
    pub(super) seat: Seat,
    pub(super) age: Tick,
    /// The ages at which it first and last touched anything.
    touches: Option<(Tick, Tick)>,
    /// It has stayed near this point since this age.
    resting: (Vec2, Tick),
}

/// What a shell can meet.
#[derive(Clone, Copy)]
enum Thing<'a> {
    Ground,
    Piece(Material, &'a Body),
    Ends(Outcome),
}

impl Shell {
    /// A shell at the muzzle or, if the barrel pokes through a wall, on the near side of that wall.
    pub(super) fn fired(scene: &Scene, clock: Tick, seat: Seat, aim: Aim) -> Self {
        let direction = aim.direction(scene.facing(seat));
        let ball =
            Ball { position: scene.pivot(seat), velocity: direction * aim.speed(), radius: SHELL_RADIUS };
        let mut shell = Self { ball, seat, age: 0, touches: None, resting: (ball.position, 0) };
        shell.slide(direction * BARREL_LENGTH, scene, clock);
        shell
    }

    /// Flies through the tick that ends at `clock`, under the acceleration `pull`.
    ///
    /// Half of the pull is applied before the move and half after, which is exact for a parabola.
    pub(super) fn fly(
        &mut self,
        scene: &Scene,
        clock: Tick,
        pull: Vec2,
        emit: &mut impl FnMut(Event),
    ) -> Option<Outcome> {
        self.age += 1;
        let half_kick = pull * (TICK_SECONDS / 2.0);
        self.ball.velocity += half_kick;
        let outcome = self.be_shoved(scene, clock, emit).or_else(|| self.travel(scene, clock, emit));
        self.ball.velocity += half_kick;
        outcome.or_else(|| self.is_spent().then_some(Outcome::AtRest))
    }

    /// Things move first, and may have moved into the shell.
    fn be_shoved(&mut self, scene: &Scene, clock: Tick, emit: &mut impl FnMut(Event)) -> Option<Outcome> {
        for (thing, body) in bodies(scene).filter(|(_, body)| body.motion.is_some()) {
            if !self.is_within(0.0, body) {
                continue;
            }
            let gap = body.gap(self.ball.position, SHELL_RADIUS, clock);
            if gap.distance >= 0.0 {
                continue;
            }
            match meet(thing, self.ball, gap.normal, scene, clock, emit) {
                Ok(velocity) => self.ball.velocity = velocity,
                Err(outcome) => return Some(outcome),
            }
            self.touch();
            self.slide(gap.normal * -gap.distance, scene, clock);
            let is_crushed = body.gap(self.ball.position, SHELL_RADIUS, clock).distance < -1.0;
            if is_crushed {
                return Some(Outcome::AtRest);
            }
        }
        None
    }

    fn travel(&mut self, scene: &Scene, clock: Tick, emit: &mut impl FnMut(Event)) -> Option<Outcome> {
        // Twice the move, since a moving wall may hit it back faster than it came.
        let range = 2.0 * self.ball.velocity.length() * TICK_SECONDS + SHELL_RADIUS;
        let mut near = self.obstacles_within(range, scene, clock);
        for (seat, &pivot) in (0..).zip(&scene.cannons) {
            if (pivot - self.ball.position).abs().max_element() < range + SHELL_RADIUS + CANNON_RADIUS {
                let outcome = if seat == self.seat { Outcome::OwnCannon } else { Outcome::Rival };
                near.push((Thing::Ends(outcome), Obstacle::Circle(pivot, CANNON_RADIUS)));
            }
        }
        if near.is_empty() {
            self.ball.position += self.ball.velocity * TICK_SECONDS;
            return None;
        }
        let (mut ended, mut touched) = (None, false);
        advance(&mut self.ball, TICK_SECONDS, &near, |impact| {
            touched = true;
            meet(impact.key, impact.ball, impact.normal, scene, clock, emit).map_or_else(
                |outcome| {
                    ended.get_or_insert(outcome);
                    Response::Stop
                },
                Response::Redirect,
            )
        });
        if touched {
            self.touch();
        }
        ended
    }

    /// Moves by `offset`, or as far as it can without entering anything.
    fn slide(&mut self, offset: Vec2, scene: &Scene, clock: Tick) {
        let near = self.obstacles_within(offset.length(), scene, clock);
        let hits =
            near.iter().filter_map(|(_, obstacle)| obstacle.sweep(self.ball.position, SHELL_RADIUS, offset));
        self.ball.position += offset * hits.fold(1.0, |time, hit| hit.time.min(time));
    }

    fn obstacles_within<'a>(&self, range: f32, scene: &'a Scene, clock: Tick) -> Vec<(Thing<'a>, Obstacle)> {
        let mut near = Vec::new();
        if self.ball.position.y < range + SHELL_RADIUS {
            near.push((Thing::Ground, Obstacle::Box(GROUND)));
        }
        for (thing, body) in bodies(scene).filter(|(_, body)| self.is_within(range, body)) {
            body.obstacles(clock, |obstacle| near.push((thing, obstacle)));
        }
        near
    }

    fn is_within(&self, range: f32, body: &Body) -> bool {
        ((self.ball.position - body.at).abs() - body.reach()).max_element() < range + SHELL_RADIUS
    }

    fn is_spent(&mut self) -> bool {
        let Some((first_touch, last_touch)) = self.touches else { return false };
        if self.ball.position.distance(self.resting.0) > REST_RADIUS {
            self.resting = (self.ball.position, self.age);
        }
        // The top of a slow bounce in weak gravity is no rest, so rest also needs a touch.
        let has_settled = self.age - self.resting.1 >= REST_TICKS && last_touch == self.age;
        has_settled || self.age - first_touch >= LONGEST_BOUNCING
    }

    fn touch(&mut self) {
        self.touches = Some((self.touches.map_or(self.age, |(first, _)| first), self.age));
    }
}

fn bodies(scene: &Scene) -> impl Iterator<Item = (Thing<'_>, &Body)> {
    let pieces = scene.pieces.iter().map(|piece| (Thing::Piece(piece.material, &piece.body), &piece.body));
    scene.target.iter().map(|target| (Thing::Ends(Outcome::Target), target)).chain(pieces)
}

/// The shell's velocity after it meets `thing`, or how that ends the shot.
fn meet(
    thing: Thing,
    ball: Ball,
    normal: Vec2,
    scene: &Scene,
    clock: Tick,
    emit: &mut impl FnMut(Event),
) -> Result<Vec2, Outcome> {
    let at = ball.position - normal * ball.radius;
    let (material, surface) = match thing {
        Thing::Ends(outcome) => return Err(outcome),
        Thing::Ground => (scene.ground, Vec2::ZERO),
        Thing::Piece(material, body) => (material, body.velocity_at(at, clock)),
    };
    let (bounce, friction) = material.bounce_and_friction().ok_or(Outcome::Swallowed)?;
    let relative = ball.velocity - surface;
    let speed = (-relative.dot(normal)).max(0.0);
    let mut impulse = speed;
    if speed > LEAST_IMPACT {
        impulse += speed * bounce;
        emit(Event::Bounced { at, normal, speed, material });
    }
    let sliding = relative.reject_from_normalized(normal);
    let rubbed_off = (sliding * MOST_FRICTION).clamp_length_max(friction * impulse);
    Ok(ball.velocity + normal * impulse - rubbed_off)
}
