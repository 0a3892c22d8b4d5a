/// A sound effect, or one note of an instrument: a few tones together.
pub type Sound = [Tone];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// A struck tine: bright at first, mellowing to a sine.
    Bell,
    /// White noise, low-passed at the tone's frequency.
    Noise,
}

/// One oscillator with an envelope. It starts and ends at silence, so it cannot click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    /// In an instrument this is relative to A4: 440 is the note itself, and 880 its octave.
    pub hertz: f32,
    /// The frequency at the end, as a multiple of that at the start.
    pub glide: f32,
    pub seconds: f32,
    pub gain: f32,
    pub delay: f32,
    pub attack: f32,
    /// The share of the tone that is held at full level before it dies away.
    pub sustain: f32,
    /// A low-pass filter, as a multiple of the frequency.
    pub brightness: f32,
}

impl Tone {
    pub const fn new(wave: Wave, hertz: f32, seconds: f32, gain: f32) -> Self {
        let brightness = if matches!(wave, Wave::Noise) { 1.0 } else { 12.0 };
        Self { wave, hertz, glide: 1.0, seconds, gain, delay: 0.0, attack: 0.004, sustain: 0.0, brightness }
    }

    pub const fn glide_to(self, hertz: f32) -> Self {
        Self { glide: hertz / self.hertz, ..self }
    }

    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub const fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub const fn sustain(self, sustain: f32) -> Self {
        Self { sustain, ..self }
    }

    pub const fn brightness(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    pub(super) fn styled(self, style: Style) -> Self {
        Self { hertz: self.hertz * (style.semitones / 12.0).exp2(), gain: self.gain * style.gain, ..self }
    }
}

/// How one playing of a sound differs from the sound as written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub semitones: f32,
    pub gain: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self { semitones: 0.0, gain: 1.0, pan: 0.0 }
    }
}
