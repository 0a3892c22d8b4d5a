use egui::{Vec2, vec2};

const SECONDS: f32 = 0.4;

/// A tremble of the picture that dies away. Lengths are in the canvas's units.
#[derive(Default)]
pub(crate) struct Shake {
    reach: f32,
    seconds_left: f32,
}

impl Shake {
    /// Starts a shake, unless a stronger one is under way.
    pub(crate) fn jolt(&mut self, reach: f32) {
        if reach > self.reach_now() {
            *self = Self { reach, seconds_left: SECONDS };
        }
    }

    /// Lets `seconds` pass, and returns how far the picture is then moved.
    pub(crate) fn pass(&mut self, seconds: f32) -> Vec2 {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        vec2((71.0 * self.seconds_left).sin(), (53.0 * self.seconds_left).cos()) * self.reach_now()
    }

    fn reach_now(&self) -> f32 {
        self.reach * (self.seconds_left / SECONDS).powi(2)
    }
}
