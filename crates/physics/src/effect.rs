use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::{ANY, NOT_NEGATIVE, POSITIVE, check, check_vector};
use crate::{Error, Shape};

/// A force on every free body. A world has any number of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// An acceleration, added to [`Config::gravity`](crate::Config::gravity).
    Gravity(Vec2),
    /// Moving air, which drags bodies towards its own velocity: broad, light ones soonest.
    Wind {
        /// The air's velocity.
        velocity: Vec2,
        /// The force on a body for each unit of its breadth, and of its speed through the air.
        drag: f32,
    },
    /// Wind that rises, veers and dies away, differently each time.
    Gusts {
        /// The air's velocity at the height of the strongest gust.
        velocity: Vec2,
        /// As for a steady wind.
        drag: f32,
        /// From one gust to the next.
        seconds: f32,
    },
}

/// The most that a gust veers, as a slope.
const MAX_VEER: f32 = 0.5;
/// The weakest gust, as a part of the strongest.
const WEAKEST_GUST: f32 = 0.4;

impl Effect {
    /// The velocity of the air when the world is `age` seconds old, and how hard it drags.
    pub fn air(&self, age: f64) -> (Vec2, f32) {
        match *self {
            Self::Gravity(_) => (Vec2::ZERO, 0.0),
            Self::Wind { velocity, drag } => (velocity, drag),
            Self::Gusts { velocity, drag, seconds } => {
                let gusts = age / f64::from(seconds);
                // Multiples of an irrational number scatter evenly, and never repeat.
                let scatter = |stride: f64| (gusts.ceil() * stride).fract() as f32;
                let strength = WEAKEST_GUST + (1.0 - WEAKEST_GUST) * scatter(std::f64::consts::SQRT_2 + 0.5);
                let veer = MAX_VEER * (2.0 * scatter(std::f64::consts::E) - 1.0);
                let phase = gusts.fract() as f32;
                let arch = 4.0 * phase * (1.0 - phase);
                let swell = arch * arch;
                (Vec2::new(1.0, veer).normalize().rotate(velocity) * (strength * swell), drag * swell)
            }
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        match *self {
            Self::Gravity(acceleration) => check_vector("gravity", acceleration, ANY),
            Self::Wind { velocity, drag } => {
                check_vector("wind velocity", velocity, ANY)?;
                check("drag", drag, NOT_NEGATIVE)
            }
            Self::Gusts { velocity, drag, seconds } => {
                Self::Wind { velocity, drag }.validate()?;
                check("seconds between gusts", seconds, POSITIVE)
            }
        }
    }
}

/// Every effect at one moment, summed, so that a hundred cost no more than one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forces {
    pub(crate) gravity: Vec2,
    pub(crate) drag: f32,
    air: Vec2,
}

impl Forces {
    pub(crate) fn new(mut gravity: Vec2, effects: &[Effect], age: f64) -> Self {
        let (mut flow, mut total_drag) = (Vec2::ZERO, 0.0);
        for effect in effects {
            if let Effect::Gravity(acceleration) = effect {
                gravity += acceleration;
            }
            let (velocity, drag) = effect.air(age);
            flow += velocity * drag;
            total_drag += drag;
        }
        Self { gravity, drag: total_drag, air: if total_drag > 0.0 { flow / total_drag } else { flow } }
    }

    /// The velocity that the air adds in `seconds`. It is implicit, so a feather never overshoots.
    pub(crate) fn blow(&self, shape: Shape, mass: f32, velocity: Vec2, seconds: f32) -> Vec2 {
        let half = shape.half_size();
        let caught = self.drag * (half.x + half.y) * seconds;
        (self.air - velocity) * (caught / (mass + caught))
    }
}
