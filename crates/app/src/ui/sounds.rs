use crate::audio::Wave::{Bell, Sine, Triangle};
use crate::audio::{Part, Song, Sound, Tone};

pub(crate) const CLICK: &Sound = &[Tone::new(Sine, 520.0, 0.09, 0.3).glide_to(880.0)];
pub(crate) const STEP: &Sound = &[Tone::new(Triangle, 740.0, 0.04, 0.12)];
pub(crate) const NEW_BEST: &Sound = &[
    Tone::new(Bell, 523.3, 0.4, 0.22),
    Tone::new(Bell, 659.3, 0.4, 0.22).after(0.1),
    Tone::new(Bell, 784.0, 0.4, 0.22).after(0.2),
    Tone::new(Bell, 1046.5, 1.2, 0.25).after(0.3),
    Tone::new(Triangle, 261.6, 1.2, 0.2).after(0.3),
];

pub const MENU_MUSIC: Song = Song {
    steps_per_minute: 184.0,
    parts: &[
        Part {
            instrument: &[Tone::new(Bell, 440.0, 1.1, 0.17)],
            pan: 0.25,
            steps: "a4 . c5 . e5 . . c5 | d5 . . b4 . . g4 . | g4 . b4 . e5 . d5 b4 | c5 . . a4 . . . . |
                    f4 . a4 . c5 . e5 . | d5 . . b4 . d5 g5 . | e5 . . d5 . . c5 . | . . . . . . . . |
                    a5 . . g5 . . e5 . | g5 . . d5 . . . . | b4 . d5 . g5 . e5 d5 | e5 . . c5 . . . . |
                    d5 . f5 . a4 . c5 . | b4 . . g4 . a4 b4 . | c5 . . . . . . . | . . . . . . . .",
        },
        Part {
            instrument: &[Tone::new(Triangle, 440.0, 0.9, 0.05).attack(0.5).sustain(0.5).brightness(3.0)],
            pan: -0.3,
            steps: "a3+c4+e4 - - - - - - - | b3+d4+g4 - - - - - - - | b3+d4+g4 - - - - - - - | c4+e4+g4 - - - - - - - |
                    a3+c4+f4 - - - - - - - | b3+d4+f4 - - - - - - - | g3+b3+e4 - - - - - - - | g3+bb3+e4 - - - - - - -",
        },
        Part {
            instrument: &[Tone::new(Triangle, 440.0, 0.7, 0.24).attack(0.01).brightness(4.0)],
            pan: 0.0,
            steps: "f2 - . f2 . . c3 . | g2 - . g2 . . d3 . | e2 - . e2 . . b2 . | a2 - . a2 . . e2 . |
                    d2 - . d3 . . a2 . | g2 - . g2 . . d3 . | c3 - . c3 . . g2 . | c3 - . . g2 . e2 .",
        },
    ],
};
