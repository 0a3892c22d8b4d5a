use std::f32::consts::{FRAC_PI_4, TAU};

use super::{Tone, Wave};

/// The shortest attack and release, in seconds. Anything more sudden is heard as a click.
const LEAST_RAMP: f32 = 0.002;

/// A tone being played.
pub(super) struct Voice {
    tone: Tone,
    channel_gains: [f32; 2],
    /// In samples; negative while the tone waits for its delay.
    age: f32,
    length: f32,
    attack: f32,
    release: f32,
    phase: f32,
    cycles_per_sample: f32,
    glide_per_sample: f32,
    noise: u32,
    filtered: [f32; 2],
}

impl Voice {
    pub(super) fn new(tone: Tone, pan: f32, sample_rate: f32) -> Self {
        let seconds = tone.seconds.max(2.0 * LEAST_RAMP);
        let length = seconds * sample_rate;
        let (right, left) = ((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        Self {
            tone,
            channel_gains: [left * tone.gain, right * tone.gain],
            age: (-tone.delay * sample_rate).round(),
            length,
            attack: tone.attack.max(LEAST_RAMP) * sample_rate,
            release: (seconds * (1.0 - tone.sustain)).max(2.0 * LEAST_RAMP) * sample_rate,
            phase: 0.0,
            cycles_per_sample: tone.hertz / sample_rate,
            glide_per_sample: f64::from(tone.glide).powf(1.0 / f64::from(length)) as f32,
            noise: tone.hertz.to_bits() | 1,
            filtered: [0.0; 2],
        }
    }

    /// Adds the voice's next samples to `out`, and says whether it has more.
    pub(super) fn add_to(&mut self, out: &mut [[f32; 2]]) -> bool {
        let cutoff = 1.0 - (-TAU * self.cycles_per_sample * self.tone.brightness).exp();
        for frame in out {
            self.age += 1.0;
            if self.age >= self.length {
                return false;
            }
            if self.age <= 0.0 {
                continue;
            }
            let left_of_release = ((self.length - self.age) / self.release).min(1.0);
            let level = (self.age / self.attack).min(1.0) * left_of_release.powi(3);
            let raw = self.oscillate(level);
            self.filtered[0] += cutoff * (raw - self.filtered[0]);
            self.filtered[1] += cutoff * (self.filtered[0] - self.filtered[1]);
            for (sample, gain) in frame.iter_mut().zip(self.channel_gains) {
                *sample += self.filtered[1] * level * gain;
            }
        }
        true
    }

    fn oscillate(&mut self, level: f32) -> f32 {
        self.cycles_per_sample *= self.glide_per_sample;
        let step = self.cycles_per_sample.min(0.45);
        self.phase = wrap(self.phase + step);
        let phase = self.phase;
        match self.tone.wave {
            Wave::Sine => sine(phase),
            Wave::Triangle => 1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs(),
            Wave::Saw => saw(phase, step),
            Wave::Square => saw(phase, step) - saw(wrap(phase + 0.5), step),
            Wave::Bell => sine(wrap(1.0 + phase + 0.25 * level * level * sine(wrap(phase * 4.0)))),
            Wave::Noise => {
                self.noise = self.noise.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
                // Filtering takes most of a low rumble's power, so give it back.
                self.noise.cast_signed() as f32 / i32::MAX as f32 * (0.25 / step).sqrt().clamp(1.0, 8.0)
            }
        }
    }
}

fn wrap(phase: f32) -> f32 {
    phase - (phase as i32) as f32
}

/// A parabola, corrected to within 0.1% of a sine, at a fraction of its cost.
fn sine(phase: f32) -> f32 {
    let x = 1.0 - 2.0 * phase;
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A sawtooth whose jump is smoothed over two samples, which keeps high notes from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let after_jump = (1.0 - phase / step).max(0.0);
    let before_jump = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after_jump * after_jump - before_jump * before_jump
}
