//! A scene as time passes: its clock, its weather and the shell in the air.

use std::sync::Arc;

use carom_core::{Rng, Seat, Tick};
use glam::Vec2;
use serde::Serialize;

use super::input::Aim;
use super::scene::{Scene, Wind};
use super::shell::Shell;
use super::tuning::{FIELD_WIDTH, GUST_EASING, GUST_TICKS, SIDE_MARGIN};
use super::view::{Event, Outcome};

/// The game, its bots, the predicted path and the scene checker all fly shells through this.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Field {
    pub(super) scene: Arc<Scene>,
    pub(super) clock: Tick,
    /// The scene's own, until a practice slider moves.
    pub(super) wind: Wind,
    pub(super) gravity: f32,
    pub(super) shell: Option<Shell>,
    gust: Gust,
}

/// Wanders between -1 and 1, easing towards a goal that is drawn anew every so often.
#[derive(Clone, Debug, Serialize)]
struct Gust {
    level: f32,
    goal: f32,
    rng: Rng,
}

/// How a trial shot went.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub(super) outcome: Outcome,
    pub(super) ticks: Tick,
    /// The least distance from the shell to the centre of its goal.
    pub(super) closest: f32,
    /// The least distance to its own pivot while heading towards it.
    pub(super) closest_to_home: f32,
}

impl Field {
    pub(super) fn new(scene: Arc<Scene>, mut rng: Rng) -> Self {
        let gust = Gust { level: 0.0, goal: rng.between(-1.0, 1.0), rng };
        Self { clock: 0, wind: scene.wind, gravity: scene.gravity, shell: None, gust, scene }
    }

    /// The field as a player knows it: the gust of this moment shows, and those to come are guesses.
    pub(super) fn guessed(&self, rng: &mut Rng) -> Self {
        let gust = Gust { level: self.gust.level, goal: rng.between(-1.0, 1.0), rng: rng.fork() };
        Self { gust, ..self.clone() }
    }

    /// The field `ticks` from now, if the gust stays as it is until then.
    pub(super) fn after(mut self, ticks: Tick) -> Self {
        self.clock += ticks;
        self
    }

    pub(super) fn wind_now(&self) -> f32 {
        self.wind.at(self.clock, self.gust.level)
    }

    pub(super) fn fire(&mut self, seat: Seat, aim: Aim) {
        self.shell = Some(Shell::fired(&self.scene, self.clock, seat, aim));
    }

    /// Advances by a tick. If that ends a shot, returns how, and the shell as it ended.
    pub(super) fn tick(&mut self, emit: &mut impl FnMut(Event)) -> Option<(Outcome, Shell)> {
        self.clock += 1;
        if self.clock.is_multiple_of(GUST_TICKS) {
            self.gust.goal = self.gust.rng.between(-1.0, 1.0);
        }
        self.gust.level += (self.gust.goal - self.gust.level) * GUST_EASING;

        let pull = Vec2::new(self.wind_now(), -self.gravity);
        let ended = self.shell.as_mut()?.fly(&self.scene, self.clock, pull, emit);
        let outcome = ended
            .or_else(|| self.shell.filter(|shell| self.has_left_for_good(shell)).map(|_| Outcome::Gone))?;
        self.shell.take().map(|shell| (outcome, shell))
    }

    /// Whether the shell is beyond everything, and the most helpful wind could not blow it back
    /// before it lands.
    fn has_left_for_good(&self, shell: &Shell) -> bool {
        let (position, velocity) = (shell.ball.position, shell.ball.velocity);
        let outwards = velocity.x.signum();
        let from_middle = |x: f32| (x - FIELD_WIDTH / 2.0) * outwards;
        let half_width = FIELD_WIDTH / 2.0 + SIDE_MARGIN;
        if from_middle(position.x) < half_width {
            return false;
        }
        let bodies = self.scene.pieces.iter().map(|piece| &piece.body).chain(&self.scene.target);
        let edge = bodies.fold(half_width, |edge, body| edge.max(from_middle(body.at.x) + body.reach().x));
        let beyond = from_middle(position.x) - edge;
        let against = self.wind.swing.abs() + self.wind.gusts - self.wind.steady * outwards;
        let fall = (velocity.y * velocity.y + 2.0 * self.gravity * position.y.max(0.0)).sqrt();
        let seconds = (velocity.y + fall) / self.gravity;
        beyond > 0.0 && beyond + (velocity.x.abs() - against * seconds / 2.0) * seconds > 0.0
    }

    /// Fires, and follows the shell to its end.
    pub(super) fn trial(self, seat: Seat, aim: Aim) -> Flight {
        self.traced_trial(seat, aim, |_| {})
    }

    /// [`Self::trial`], showing `visit` the shell at the muzzle and after every tick.
    pub(super) fn traced_trial(mut self, seat: Seat, aim: Aim, mut visit: impl FnMut(&Shell)) -> Flight {
        self.fire(seat, aim);
        let home = self.scene.pivot(seat);
        let (mut closest, mut closest_to_home) = (f32::MAX, f32::MAX);
        loop {
            if let Some(shell) = &self.shell {
                visit(shell);
                let (position, velocity) = (shell.ball.position, shell.ball.velocity);
                closest = closest.min(position.distance(self.scene.goal(seat, self.clock)));
                if velocity.dot(home - position) > 0.0 {
                    closest_to_home = closest_to_home.min(position.distance(home));
                }
            }
            if let Some((outcome, shell)) = self.tick(&mut |_| {}) {
                visit(&shell);
                return Flight { outcome, ticks: shell.age, closest, closest_to_home };
            }
        }
    }
}
