//! Square waves, and the same for the music: a quiet pulse under the rally.

use crate::audio::{Part, Song, Sound, Tone, Wave};

const fn beep(hertz: f32, seconds: f32) -> Tone {
    Tone::new(Wave::Square, hertz, seconds, 0.25).sustain(0.6).brightness(7.0)
}

pub(super) const RETURN: &Sound =
    &[beep(440.0, 0.08), Tone::new(Wave::Sine, 150.0, 0.09, 0.47).glide_to(70.0)];
pub(super) const WALL: &Sound = &[beep(220.0, 0.05)];
pub(super) const SERVE: &Sound = &[beep(880.0, 0.04)];
pub(super) const SWITCH: &Sound = &[beep(660.0, 0.03), beep(990.0, 0.04).after(0.04)];
pub(super) const POINT_WON: &Sound =
    &[beep(440.0, 0.08), beep(659.3, 0.08).after(0.08), beep(880.0, 0.24).after(0.16)];
pub(super) const POINT_LOST: &Sound =
    &[beep(196.0, 0.36).glide_to(82.0), Tone::new(Wave::Noise, 1400.0, 0.22, 0.25).glide_to(200.0)];

pub(super) const MUSIC: Song = Song {
    steps_per_minute: 216.0,
    parts: &[
        Part {
            instrument: &[Tone::new(Wave::Triangle, 440.0, 0.2, 0.28).sustain(0.3)],
            pan: 0.0,
            steps: "a2 . a2 a2 . a2 e2 g2 | a2 . a2 a2 . a2 c3 b2 | f2 . f2 f2 . f2 c2 e2 | g2 . g2 g2 . g2 d2 e2",
        },
        Part {
            instrument: &[Tone::new(Wave::Square, 440.0, 0.5, 0.025)
                .attack(0.4)
                .sustain(0.5)
                .brightness(2.5)],
            pan: -0.2,
            steps: "a3+e4 - - - - - - - | c4+e4 - - - - - . . | a3+c4 - - - - - - - | b3+d4 - - - - - . . | \
                    a3+e4 - - - - - - - | c4+g4 - - - - - . . | c4+f4 - - - - - - - | b3+e4 - - - - - . .",
        },
        Part {
            instrument: &[Tone::new(Wave::Noise, 9000.0, 0.03, 0.042)],
            pan: 0.3,
            steps: ". . x . . . x x",
        },
    ],
};
