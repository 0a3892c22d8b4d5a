use crate::audio::Wave::{Bell, Noise, Sine, Square, Triangle};
use crate::audio::{Part, Song, Sound, Tone};

pub(super) const DROP: &Sound = &[Tone::new(Sine, 760.0, 0.16, 0.22).glide_to(340.0)];
pub(super) const BUMP: &Sound =
    &[Tone::new(Sine, 190.0, 0.14, 0.5).glide_to(95.0), Tone::new(Noise, 900.0, 0.04, 0.12)];
pub(super) const POP: &Sound =
    &[Tone::new(Sine, 260.0, 0.13, 0.5).glide_to(820.0), Tone::new(Noise, 2600.0, 0.06, 0.12)];
pub(super) const CHIME: &Sound =
    &[Tone::new(Bell, 523.3, 0.55, 0.24).after(0.02), Tone::new(Sine, 784.0, 0.45, 0.13).after(0.08)];
pub(super) const ALARM: &Sound = &[Tone::new(Square, 740.0, 0.12, 0.13).sustain(0.5).brightness(3.0)];
pub(super) const TICK: &Sound = &[Tone::new(Triangle, 1046.5, 0.1, 0.25)];
pub(super) const WHISTLE: &Sound = &[
    Tone::new(Sine, 1568.0, 0.14, 0.2).sustain(0.7),
    Tone::new(Sine, 1568.0, 0.6, 0.2).sustain(0.6).after(0.18),
    Tone::new(Sine, 1600.0, 0.6, 0.1).sustain(0.6).after(0.18),
];
pub(super) const OVERFLOW: &Sound = &[
    Tone::new(Triangle, 392.0, 0.3, 0.35).sustain(0.4),
    Tone::new(Triangle, 370.0, 0.3, 0.35).sustain(0.4).after(0.24),
    Tone::new(Triangle, 349.2, 0.3, 0.35).sustain(0.4).after(0.48),
    Tone::new(Triangle, 329.6, 1.0, 0.35).sustain(0.4).glide_to(262.0).after(0.72),
];
pub(super) const FANFARE: &Sound = &[
    Tone::new(Bell, 784.0, 0.3, 0.2).after(0.15),
    Tone::new(Bell, 1046.5, 0.3, 0.2).after(0.27),
    Tone::new(Bell, 1318.5, 0.3, 0.2).after(0.39),
    Tone::new(Bell, 1568.0, 1.3, 0.2).after(0.51),
    Tone::new(Triangle, 523.3, 1.3, 0.2).after(0.51),
];

/// A stroll in C major, for marimba, plucked chords, bass and shaker.
pub(super) const MUSIC: Song = Song {
    steps_per_minute: 216.0,
    parts: &[
        Part {
            instrument: &[Tone::new(Bell, 440.0, 0.6, 0.2)],
            pan: 0.2,
            steps: "e5 . g5 e5 . c5 d5 . | e5 . a4 . . . c5 d5 | f5 . a5 f5 . c5 d5 . | d5 . g4 . . . b4 d5 |
                    e5 . g5 e5 . c6 b5 . | a5 . e5 . c5 . e5 . | f5 e5 d5 . g5 . b4 . | c5 . . . . . . . |
                    a5 . . a5 g5 . f5 . | g5 . . e5 . . c5 . | f5 . . f5 e5 . d5 . | e5 . g5 . bb5 . g5 . |
                    a5 . c6 a5 . f5 a5 . | g5 . e5 c5 . e5 a5 . | f5 . d5 . b4 d5 g5 . | . . f5 . e5 . d5 . |
                    c5 . . . g4 . c5 . | . . e5 . c5 . a4 . | c5 . . . a4 . c5 . | . . d5 . b4 . g4 . |
                    e5 . . . c5 . e5 . | . . a5 . e5 . c5 . | d5 . f5 . d5 . b4 . | c5 . . g4 c5 . . . |
                    . . f5 a5 c6 . a5 . | . . e5 g5 c6 . g5 . | . . d5 f5 a5 . f5 . | g5 . e5 . c5 . . . |
                    . . f5 a5 c6 . d6 . | e6 . c6 . a5 . e5 . | f5 . a5 . g5 . d5 . | . . . . g4 a4 b4 d5",
        },
        Part {
            instrument: &[Tone::new(Triangle, 440.0, 0.3, 0.075).brightness(5.0)],
            pan: -0.35,
            steps: ". . e4+g4 . . . e4+g4 e4+g4 | . . c4+e4 . . . c4+e4 . | . . f4+a4 . . . f4+a4 f4+a4 | . . d4+g4 . . . d4+g4 . |
                    . . e4+g4 . . . e4+g4 e4+g4 | . . e4+a4 . . . e4+a4 . | . . d4+f4 . . . d4+g4 . | . . e4+g4 . . . e4+g4 . |
                    . . f4+a4 . . . f4+a4 f4+a4 | . . e4+g4 . . . e4+g4 . | . . d4+f4 . . . d4+f4 d4+f4 | . . e4+g4 . . . e4+bb4 . |
                    . . f4+a4 . . . f4+a4 f4+a4 | . . e4+g4 . . . e4+a4 . | . . d4+f4 . . . d4+g4 . | . . d4+g4 . . . f4+g4 .",
        },
        Part {
            instrument: &[Tone::new(Triangle, 440.0, 0.5, 0.3).attack(0.008).brightness(4.0)],
            pan: 0.0,
            steps: "c3 . . . g2 . . . | a2 . . . e2 . . . | f2 . . . c3 . . . | g2 . . . d3 . b2 . |
                    c3 . . . g2 . . . | a2 . . . e2 . . . | d3 . . . g2 . . . | c3 . g2 . c3 . e2 . |
                    f2 . . . c3 . . . | e2 . . . c3 . . . | d3 . . . a2 . . . | c3 . . . g2 . e2 . |
                    f2 . . . c3 . . . | e2 . . . a2 . . . | d3 . . . g2 . . . | g2 . . . a2 . b2 .",
        },
        Part { instrument: &[Tone::new(Noise, 9000.0, 0.06, 0.035).attack(0.012)], pan: 0.4, steps: ". x . x . x x x" },
    ],
};
