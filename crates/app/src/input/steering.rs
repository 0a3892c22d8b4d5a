use egui::lerp;

/// Turns two keys and a stick into a speed along one line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steering {
    /// The key that is held, as -1, 0 or 1, and for how long.
    direction: f32,
    seconds_held: f32,
}

impl Steering {
    /// A held key starts at this share of the top speed, for fine aim, and then speeds up.
    const FIRST_SPEED: f32 = 0.35;
    const SECONDS_TO_TOP_SPEED: f32 = 0.2;

    /// The speed in this frame, from -1 to 1. A stick is finer near its centre.
    pub(crate) fn speed(&mut self, keys: f32, lean: f32, elapsed: f32) -> f32 {
        self.seconds_held = if keys == self.direction { self.seconds_held + elapsed } else { 0.0 };
        self.direction = keys;
        let ramp = lerp(Self::FIRST_SPEED..=1.0, (self.seconds_held / Self::SECONDS_TO_TOP_SPEED).min(1.0));
        (keys * ramp + lean * lean.abs()).clamp(-1.0, 1.0)
    }
}
