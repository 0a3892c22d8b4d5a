//! Glass, metal and fire, and the music.

use std::mem::discriminant;

use carom_core::Frame;
use carom_games::breakout::field::{LEFT, MIDDLE};
use carom_games::breakout::{Bonus, Breakout, Event, Nature};

use crate::audio::Wave::{Bell, Noise, Saw, Sine, Square, Triangle};
use crate::audio::{Part, Song, Sound, Speaker, Style, Tone};

const PADDLE: &Sound =
    &[Tone::new(Sine, 210.0, 0.13, 0.63).glide_to(130.0), Tone::new(Triangle, 440.0, 0.05, 0.25)];
const LAUNCH: &Sound = &[Tone::new(Triangle, 260.0, 0.16, 0.41).glide_to(780.0)];
const BOUNCE: &Sound = &[Tone::new(Triangle, 330.0, 0.05, 0.27)];
const CLANK: &Sound =
    &[Tone::new(Square, 150.0, 0.06, 0.16).brightness(5.0), Tone::new(Bell, 1130.0, 0.09, 0.11)];
const DENT: &Sound = &[Tone::new(Bell, 392.0, 0.16, 0.32), Tone::new(Noise, 3500.0, 0.04, 0.22)];
const SHATTER: &Sound = &[
    Tone::new(Bell, 440.0, 0.34, 0.38),
    Tone::new(Sine, 1320.0, 0.1, 0.095),
    Tone::new(Noise, 8000.0, 0.09, 0.16),
];
const BLAST: &Sound = &[
    Tone::new(Noise, 2200.0, 0.45, 0.54).glide_to(120.0),
    Tone::new(Sine, 110.0, 0.32, 0.66).glide_to(38.0),
];
const GROW: &Sound = &[Tone::new(Sine, 330.0, 0.12, 0.25).glide_to(740.0)];
const SHOT: &Sound = &[Tone::new(Square, 1300.0, 0.09, 0.11).glide_to(320.0)];
const COIN: &Sound =
    &[Tone::new(Square, 987.8, 0.05, 0.11), Tone::new(Square, 1318.5, 0.22, 0.11).after(0.05)];
const GOOD: &Sound = &[chime(523.3, 0.0), chime(659.3, 0.05), chime(784.0, 0.1), chime(1046.5, 0.15)];
const BAD: &Sound =
    &[Tone::new(Saw, 233.0, 0.3, 0.21).glide_to(140.0), Tone::new(Saw, 247.0, 0.3, 0.21).glide_to(147.0)];
const FALL: &Sound = &[Tone::new(Sine, 420.0, 0.22, 0.25).glide_to(120.0)];
const MISS: &Sound =
    &[Tone::new(Noise, 1500.0, 0.6, 0.47).glide_to(80.0), Tone::new(Saw, 220.0, 0.7, 0.25).glide_to(49.0)];
const FANFARE: &Sound = &[
    chime(523.3, 0.1),
    chime(659.3, 0.21),
    chime(784.0, 0.32),
    chime(1046.5, 0.43),
    chime(784.0, 0.6),
    chime(1318.5, 0.71),
    chime(1046.5, 0.71),
];

const fn chime(hertz: f32, delay: f32) -> Tone {
    Tone::new(Bell, hertz, 0.42, 0.27).after(delay)
}

/// Bricks broken in one flight climb the music's pentatonic scale, in semitones.
const SCALE: [f32; 12] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0, 19.0, 22.0, 24.0, 27.0];

/// Plays each kind of event once a frame, however many there are. `run` counts bricks since the paddle.
pub(super) fn play(frame: &Frame<Breakout>, run: &mut usize, speaker: &mut Speaker) {
    let (mut heard, paddle) = (Vec::new(), frame.view.paddle.x);
    for event in &frame.events {
        if heard.contains(&discriminant(event)) {
            continue;
        }
        heard.push(discriminant(event));
        let (sound, x) = match *event {
            Event::Launched => (LAUNCH, paddle),
            Event::Paddle { x } => (PADDLE, x),
            Event::Bounced { at } => (BOUNCE, at.x),
            Event::Deflected { at, .. } => (CLANK, at.x),
            Event::Damaged { cell, .. } => (DENT, cell.centre().x),
            Event::Broken { cell, .. } => (SHATTER, cell.centre().x),
            Event::Exploded { cell } => (BLAST, cell.centre().x),
            Event::Grew { cell } | Event::Healed { cell } => (GROW, cell.centre().x),
            Event::Caught { bonus: Bonus::Points(_), at } => (COIN, at.x),
            Event::Caught { bonus, at } => (if bonus.nature() == Nature::Bad { BAD } else { GOOD }, at.x),
            Event::Fired => (SHOT, paddle),
            Event::Recalled | Event::Cleared { skipped: true } => (GROW, paddle),
            Event::BallLost { x } => (FALL, x),
            Event::Missed => (MISS, paddle),
            Event::Cleared { skipped: false } => (FANFARE, MIDDLE),
        };
        let mut style = Style { pan: 0.6 * (x - MIDDLE) / (MIDDLE - LEFT), ..Style::default() };
        match event {
            Event::Broken { .. } => {
                style.semitones = SCALE[(*run).min(SCALE.len() - 1)];
                *run += 1;
            }
            Event::Paddle { .. } | Event::Launched => *run = 0,
            _ => {}
        }
        speaker.play_styled(sound, style);
    }
}

const BASS: &Sound = &[Tone::new(Saw, 440.0, 0.19, 0.17).brightness(5.0).sustain(0.3)];
const PAD: &Sound = &[
    Tone::new(Saw, 439.0, 0.5, 0.02).attack(0.3).sustain(0.6).brightness(3.0),
    Tone::new(Saw, 441.5, 0.5, 0.02).attack(0.3).sustain(0.6).brightness(3.0),
];
const LEAD: &Sound = &[
    Tone::new(Triangle, 440.0, 0.32, 0.14).sustain(0.3),
    Tone::new(Triangle, 440.0, 0.3, 0.042).after(0.39),
];
const KICK: &Sound = &[Tone::new(Sine, 130.0, 0.16, 0.42).glide_to(42.0)];
const SNARE: &Sound = &[Tone::new(Noise, 5000.0, 0.13, 0.099), Tone::new(Triangle, 190.0, 0.07, 0.099)];
const HAT: &Sound = &[Tone::new(Noise, 11000.0, 0.03, 0.042)];

/// They take turns with the skies. Both are in A minor, as the bricks are.
pub(super) const MUSIC: [Song; 2] = [
    Song {
        steps_per_minute: 228.0,
        parts: &[
            Part {
                instrument: BASS,
                pan: 0.0,
                steps: "a1 a2 a1 a2 a1 a2 a1 g2 | f1 f2 f1 f2 f1 f2 f1 e2 | c2 c3 c2 c3 c2 c3 c2 b2 | g1 g2 g1 g2 g1 g2 e2 g2",
            },
            Part {
                instrument: PAD,
                pan: -0.3,
                steps: "a3+c4+e4 - - - - - - . | a3+c4+f4 - - - - - - . | g3+c4+e4 - - - - - - . | g3+b3+d4 - - - - - - .",
            },
            Part {
                instrument: LEAD,
                pan: 0.25,
                steps: ". . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . c5 d5 | \
                        e5 - . a4 . c5 d5 e5 | c5 - - a4 - . a4 c5 | g5 - . e5 . d5 c5 d5 | d5 - - - . . c5 d5 | \
                        e5 - . a4 . c5 d5 e5 | a5 - - g5 - . e5 d5 | e5 - . g4 . c5 e5 d5 | b4 - - g4 - - . . | \
                        a4 . e5 . a4 . d5 . | a4 . c5 . a4 . f5 e5 | g4 . e5 . g4 . c5 . | b4 . d5 . b4 - a4 -",
            },
            Part { instrument: KICK, pan: 0.0, steps: "x . . . x . . . | x . . . x . . x" },
            Part { instrument: SNARE, pan: 0.1, steps: ". . x . . . x ." },
            Part { instrument: HAT, pan: -0.3, steps: ". x" },
        ],
    },
    Song {
        steps_per_minute: 252.0,
        parts: &[
            Part {
                instrument: BASS,
                pan: 0.0,
                steps: "d2 . d2 d3 . d2 c3 d2 | a1 . a1 a2 . a1 g2 a1 | f1 . f1 f2 . f1 e2 f1 | g1 . g1 g2 . e2 g2 a2",
            },
            Part {
                instrument: PAD,
                pan: 0.3,
                steps: "a3+d4+f4 - - - - - - . | a3+c4+e4 - - - - - - . | a3+c4+g4 - - - - - - . | b3+d4+g4 - - - - - - .",
            },
            Part {
                instrument: LEAD,
                pan: -0.25,
                steps: "d5 a4 f4 d5 a4 f4 e5 f5 | e5 c5 a4 e5 c5 a4 g4 a4 | c5 a4 f4 c5 a4 f4 d5 e5 | d5 - b4 - g4 - . . | \
                        . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . e5 g5 . | \
                        a5 - - f5 - - d5 - | e5 - - c5 - - a4 - | c5 - d5 e5 - g5 e5 - | d5 - - - - . . .",
            },
            Part { instrument: KICK, pan: 0.0, steps: "x . . x . x . ." },
            Part { instrument: SNARE, pan: -0.1, steps: ". . x . . . x . | . . x . . . x x" },
            Part { instrument: HAT, pan: 0.3, steps: "x x . x" },
        ],
    },
];
