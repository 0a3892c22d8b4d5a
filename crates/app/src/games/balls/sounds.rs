use crate::audio::Wave::{Bell, Noise, Sine, Triangle};
use crate::audio::{Part, Song, Sound, Tone};

pub(super) const CLICK: &Sound = &[Tone::new(Bell, 784.0, 0.32, 0.26), Tone::new(Noise, 5200.0, 0.02, 0.16)];
pub(super) const THUD: &Sound = &[Tone::new(Sine, 196.0, 0.14, 0.4), Tone::new(Noise, 1300.0, 0.03, 0.1)];
pub(super) const PLOP: &Sound = &[Tone::new(Sine, 300.0, 0.14, 0.4).glide_to(784.0)];
pub(super) const POOF: &Sound =
    &[Tone::new(Sine, 620.0, 0.14, 0.25).glide_to(180.0), Tone::new(Noise, 2400.0, 0.12, 0.12)];
pub(super) const REFUSAL: &Sound =
    &[Tone::new(Triangle, 196.0, 0.1, 0.35), Tone::new(Triangle, 164.8, 0.18, 0.35).after(0.1)];
pub(super) const BELL: &Sound = &[Tone::new(Bell, 1175.0, 0.9, 0.22)];
pub(super) const REWIND: &Sound =
    &[Tone::new(Triangle, 880.0, 0.2, 0.18).glide_to(294.0), Tone::new(Bell, 587.3, 0.4, 0.14).after(0.16)];

/// Slow chords in G, under which the knocks play the tune.
pub(super) const MUSIC: Song = Song {
    steps_per_minute: 72.0,
    parts: &[
        Part {
            instrument: &[Tone::new(Triangle, 440.0, 4.2, 0.07).attack(0.9).sustain(0.5).brightness(3.0)],
            pan: -0.2,
            steps: "g3+d4+b4 . . . | e3+b3+g4 . . . | c3+g3+e4 . . . | d3+a3+e4 . . . |
                    b2+g3+d4 . . . | c3+g3+d4 . . . | a2+e3+b3 . . . | d3+g3+a4 . . .",
        },
        Part {
            instrument: &[Tone::new(Sine, 440.0, 2.6, 0.23).attack(0.05)],
            pan: 0.0,
            steps: "g2 . . . | e2 . . . | c2 . . g2 | d2 . . . | b1 . . . | c2 . . . | a1 . . e2 | d2 . . .",
        },
        Part {
            instrument: &[Tone::new(Sine, 440.0, 1.8, 0.05).attack(0.03)],
            pan: 0.35,
            steps: ". . d5 . | . b4 . . | . . e5 d5 | . . . . | . . g5 . | . e5 . d5 | . . b4 . | a4 . . . | . . . . | . . g4 a4 | b4 . . . | . . . .",
        },
    ],
};
