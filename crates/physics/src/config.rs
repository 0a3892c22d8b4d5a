use glam::Vec2;

use crate::Error;
use crate::error::{ANY, NOT_NEGATIVE, POSITIVE, check, check_vector};

/// How a [`World`](crate::World) behaves. Lengths are in any one unit, and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    /// The acceleration of every free body. None by default, so either way can be up.
    pub gravity: Vec2,
    /// The duration of a step.
    pub step_seconds: f32,
    /// The solver's passes in a step. More make a tall pile firmer.
    pub substeps: u32,
    /// Contacts are stiff, heavily damped springs of this frequency. It is held to a quarter of the
    /// substep rate, above which they would shiver.
    pub contact_hertz: f32,
    /// The fastest that an overlap pushes bodies apart.
    pub max_push_speed: f32,
    /// The fastest that a free body may go.
    pub max_speed: f32,
    /// Slower impacts do not bounce, so that bodies can come to rest.
    pub bounce_speed: f32,
    /// Bodies this close are reported as touching.
    pub touch_distance: f32,
    /// A group of bodies falls asleep when all of them stay slower than this. 0 keeps them awake.
    pub sleep_speed: f32,
    /// The rate at which free bodies lose speed, per second.
    pub damping: f32,
    /// The rate at which free circles lose spin, per second. Without it they roll for ever.
    pub spin_damping: f32,
    /// Whether to check, after solving, that nothing was thrown or squeezed through a box, a
    /// segment or a fixed circle.
    pub continuous: bool,
}

impl Config {
    /// Defaults for bodies of about 0.1 to 3 metres, in a world with this many units to the metre.
    pub const fn scaled(units_per_metre: f32) -> Self {
        Self {
            gravity: Vec2::ZERO,
            step_seconds: 1.0 / 60.0,
            substeps: 4,
            contact_hertz: 60.0,
            max_push_speed: 3.0 * units_per_metre,
            max_speed: 400.0 * units_per_metre,
            bounce_speed: units_per_metre,
            touch_distance: 0.005 * units_per_metre,
            sleep_speed: 0.03 * units_per_metre,
            damping: 0.0,
            spin_damping: 0.0,
            continuous: true,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_vector("gravity", self.gravity, ANY)?;
        check("step_seconds", self.step_seconds, 1e-6..=1.0)?;
        check("substeps", self.substeps as f32, 1.0..=64.0)?;
        check("contact_hertz", self.contact_hertz, POSITIVE)?;
        check("max_push_speed", self.max_push_speed, NOT_NEGATIVE)?;
        check("max_speed", self.max_speed, POSITIVE)?;
        check("bounce_speed", self.bounce_speed, NOT_NEGATIVE)?;
        check("touch_distance", self.touch_distance, POSITIVE)?;
        check("sleep_speed", self.sleep_speed, NOT_NEGATIVE)?;
        check("damping", self.damping, NOT_NEGATIVE)?;
        check("spin_damping", self.spin_damping, NOT_NEGATIVE)
    }
}

/// Lengths in metres.
impl Default for Config {
    fn default() -> Self {
        Self::scaled(1.0)
    }
}
