//! Sound effects, and three tunes for a small band.

use carom_core::{Frame, TICKS_PER_SECOND};
use carom_games::cannon::scene::Material;
use carom_games::cannon::tuning::FIELD_WIDTH;
use carom_games::cannon::view::{Event, Kind, Outcome, Phase};
use carom_games::cannon::{Aim, Cannon};

use super::hud::{HURRY, STAR_BEAT};
use super::palette::Palette;
use crate::audio::Wave::{Bell, Noise, Saw, Sine, Square, Triangle};
use crate::audio::{Audio, Part, Song, Sound, Speaker, Style, Tone};

const BOOM: &Sound = &[
    Tone::new(Sine, 130.0, 0.45, 0.5).glide_to(38.0),
    Tone::new(Noise, 2600.0, 0.4, 0.39).glide_to(160.0),
    Tone::new(Triangle, 260.0, 0.1, 0.21).glide_to(90.0),
];
const WHISTLE: &Sound = &[Tone::new(Sine, 1500.0, 0.8, 0.018).glide_to(800.0).attack(0.2)];
const FUSE: &Sound = &[Tone::new(Noise, 9000.0, 0.3, 0.099).sustain(0.8)];
const THUD: &Sound =
    &[Tone::new(Sine, 120.0, 0.16, 0.35).glide_to(55.0), Tone::new(Noise, 600.0, 0.12, 0.25)];
const KNOCK: &Sound =
    &[Tone::new(Triangle, 340.0, 0.09, 0.35).glide_to(250.0), Tone::new(Sine, 780.0, 0.05, 0.16)];
const CLINK: &Sound = &[
    Tone::new(Bell, 980.0, 0.14, 0.16),
    Tone::new(Noise, 4200.0, 0.05, 0.21),
    Tone::new(Sine, 190.0, 0.08, 0.21),
];
const BOING: &Sound = &[
    Tone::new(Sine, 150.0, 0.26, 0.35).glide_to(520.0),
    Tone::new(Triangle, 226.0, 0.2, 0.11).glide_to(700.0).after(0.03),
];
const GULP: &Sound = &[
    Tone::new(Noise, 1500.0, 0.28, 0.21).glide_to(300.0),
    Tone::new(Sine, 330.0, 0.16, 0.32).glide_to(90.0),
    Tone::new(Sine, 160.0, 0.1, 0.21).glide_to(420.0).after(0.2),
    Tone::new(Sine, 240.0, 0.08, 0.14).glide_to(600.0).after(0.33),
];
const MISS: &Sound = &[
    Tone::new(Triangle, 294.0, 0.14, 0.11),
    Tone::new(Triangle, 247.0, 0.26, 0.11).glide_to(225.0).after(0.13),
];
const POP: &Sound = &[
    Tone::new(Noise, 8000.0, 0.08, 0.43),
    Tone::new(Sine, 700.0, 0.08, 0.35).glide_to(160.0),
    Tone::new(Bell, 587.3, 0.4, 0.11).after(0.05),
    Tone::new(Noise, 11000.0, 0.6, 0.035).attack(0.1).after(0.06),
];
const STARS: &Sound = &[
    Tone::new(Bell, 784.0, 0.6, 0.17).after(STAR_BEAT),
    Tone::new(Bell, 987.8, 0.6, 0.17).after(2.0 * STAR_BEAT),
    Tone::new(Bell, 1174.7, 1.1, 0.18).after(3.0 * STAR_BEAT),
];
const EXPLOSION: &Sound = &[
    Tone::new(Noise, 3200.0, 1.2, 0.5).glide_to(70.0),
    Tone::new(Sine, 95.0, 0.9, 0.5).glide_to(28.0),
    Tone::new(Bell, 620.0, 0.3, 0.071).after(0.5),
    Tone::new(Bell, 470.0, 0.3, 0.057).after(0.68),
];
const CURTAIN: &Sound = &[Tone::new(Noise, 500.0, 0.45, 0.085).glide_to(3500.0).attack(0.2)];
const YOUR_TURN: &Sound =
    &[Tone::new(Bell, 587.3, 0.2, 0.099).after(0.3), Tone::new(Bell, 784.0, 0.35, 0.099).after(0.42)];
const TICK: &Sound = &[Tone::new(Square, 1050.0, 0.04, 0.064).brightness(2.0)];
const RATCHET: &Sound = &[Tone::new(Triangle, 620.0, 0.022, 0.064)];

pub(super) fn react(frame: &Frame<Cannon>, own_seats: &[u8], speaker: &mut Speaker) {
    let from = |x: f32| Style { pan: (1.4 * x / FIELD_WIDTH - 0.7).clamp(-0.8, 0.8), ..Style::default() };
    let is_duel = matches!(frame.stage.kind, Kind::Duel { .. });
    for event in &frame.events {
        match *event {
            Event::SceneOpened => speaker.play(CURTAIN),
            Event::TurnBegan { seat } if is_duel && own_seats.contains(&seat) => speaker.play(YOUR_TURN),
            Event::TurnBegan { .. } => {}
            Event::TurnRanOut => speaker.play(MISS),
            Event::FuseLit { .. } => speaker.play(FUSE),
            Event::Fired { seat, aim } => {
                let (power, pivot) = (aim.percent() / 100.0, frame.stage.scene.pivot(seat));
                speaker.play_styled(
                    BOOM,
                    Style { gain: 0.6 + 0.4 * power, semitones: 3.0 - 5.0 * power, ..from(pivot.x) },
                );
            }
            Event::Bounced { at, speed, material, .. } => {
                let sound = match material {
                    Material::Earth | Material::Swamp => THUD,
                    Material::Wood => KNOCK,
                    Material::Stone => CLINK,
                    Material::Rubber => BOING,
                };
                let force = (speed / 500.0).min(1.0);
                speaker.play_styled(
                    sound,
                    Style { gain: 0.2 + 0.8 * force, semitones: 3.0 * force, ..from(at.x) },
                );
            }
            Event::ShotEnded { at, outcome, .. } => {
                let sound = match outcome {
                    Outcome::Target => POP,
                    Outcome::Rival | Outcome::OwnCannon => EXPLOSION,
                    Outcome::Swallowed => GULP,
                    Outcome::AtRest | Outcome::Gone => MISS,
                };
                speaker.play_styled(sound, from(at.x));
            }
            Event::Scored { stars, .. } => speaker.play(&STARS[..usize::from(stars).min(3)]),
        }
    }
    if let Phase::Aiming { ticks_left: Some(left) } = frame.view.phase
        && left <= HURRY * TICKS_PER_SECOND
        && left.is_multiple_of(TICKS_PER_SECOND)
    {
        speaker.play(TICK);
    }
}

/// A high shell whistles as it starts to fall.
pub(super) fn whistle(speaker: &mut Speaker) {
    speaker.play(WHISTLE);
}

/// Clicks as the aim passes each notch, rising with it.
pub(super) fn ratchet(audio: &Audio, before: Aim, now: Aim) {
    let notches = |aim: Aim| [aim.degrees(), aim.percent()].map(|value| (value / 2.0).floor());
    if notches(before) != notches(now) {
        let mut speaker = Speaker::default();
        speaker.play_styled(
            RATCHET,
            Style { semitones: (now.degrees() + now.percent()) / 14.0, ..Style::default() },
        );
        audio.play_all(speaker);
    }
}

pub(super) fn music(frame: &Frame<Cannon>) -> Option<&'static Song<'static>> {
    match (frame.view.phase, frame.stage.kind) {
        (Phase::Aftermath { outcome, .. }, _) if !outcome.is_hit() => None,
        (_, Kind::Duel { .. }) => Some(&STANDOFF),
        _ if Palette::of(frame.stage.scene.scenery).is_dark => Some(&LANTERNS),
        _ => Some(&PICNIC),
    }
}

const FIFE: &Sound = &[
    Tone::new(Triangle, 440.0, 0.24, 0.17).attack(0.025).sustain(0.45),
    Tone::new(Sine, 880.0, 0.18, 0.027).attack(0.03),
];
const MUSIC_BOX: &Sound = &[Tone::new(Bell, 440.0, 0.7, 0.17)];
const TUBA: &Sound = &[Tone::new(Saw, 440.0, 0.26, 0.25).brightness(3.0).attack(0.02).sustain(0.3)];
const STRUM: &Sound = &[Tone::new(Triangle, 440.0, 0.17, 0.078)];
const HORN: &Sound = &[Tone::new(Saw, 440.0, 0.22, 0.12).brightness(3.5).attack(0.03).sustain(0.55)];
const SNARE: &Sound = &[Tone::new(Noise, 6000.0, 0.06, 0.078)];

/// A jig in G.
pub(super) const PICNIC: Song = Song {
    steps_per_minute: 276.0,
    parts: &[
        Part {
            instrument: FIFE,
            pan: 0.15,
            steps: "d5 - b4 g4 - b4 | d5 - g5 d5 - . | e5 - c5 g4 - c5 | d5 - - b4 - . |
                    c5 - a4 e4 - a4 | b4 - d5 g5 - e5 | d5 - c5 b4 - c5 | a4 - - - . . |
                    d5 - b4 g4 - b4 | d5 - g5 b5 - . | a5 - g5 e5 - g5 | d5 - - b4 - . |
                    c5 d5 e5 a5 - g5 | d5 - b4 g4 - b4 | a4 - d5 f#4 - a4 | g4 - - - . . |
                    . . . . . . | . . . b4 c5 d5 | e5 - - g5 - - | d5 - - - . . |
                    . . . . . . | . . . g4 a4 b4 | a4 - - d5 - - | f#5 - - - . . |
                    g5 - f#5 g5 - d5 | b4 - - . . . | e5 - d5 e5 - c5 | b4 - - . . . |
                    a4 b4 c5 e5 - c5 | b4 c5 d5 g5 - d5 | c5 - b4 a4 - f#4 | g4 - - - . .",
        },
        Part {
            instrument: TUBA,
            pan: 0.0,
            steps: "g2 . . d2 . . | g2 . . b2 . . | c3 . . g2 . . | g2 . . d2 . . |
                    a2 . . e2 . . | g2 . . b2 . . | d3 . . a2 . . | d2 . e2 f#2 . .",
        },
        Part {
            instrument: STRUM,
            pan: -0.35,
            steps: ". . b3+d4 . . b3+d4 | . . b3+d4 . . d4+g4 | . . c4+e4 . . c4+e4 | . . b3+d4 . . b3+d4 |
                    . . c4+e4 . . c4+e4 | . . b3+d4 . . d4+g4 | . . a3+d4 . . a3+f#4 | . . a3+d4 . . .",
        },
        Part { instrument: SNARE, pan: 0.3, steps: ". . . x . . | . . . x . x | . . . x . . | . . . x x x" },
    ],
};

/// A slow waltz in E minor.
pub(super) const LANTERNS: Song = Song {
    steps_per_minute: 200.0,
    parts: &[
        Part {
            instrument: MUSIC_BOX,
            pan: 0.2,
            steps: "b4 - - e5 g5 - | f#5 - e5 - b4 - | c5 - - e5 a5 - | g5 - - - . . |
                    a4 - - c5 e5 - | g5 - f#5 - e5 - | d#5 - - f#5 b4 - | . . . . . . |
                    b4 - - e5 g5 - | b5 - a5 - g5 - | a5 - - g5 e5 - | d5 - - - b4 - |
                    c5 - e5 - a5 - | g5 - - e5 b4 - | a4 - f#5 - d#5 - | b4 - - - . .",
        },
        Part {
            instrument: TUBA,
            pan: 0.0,
            steps: "e2 - . . . . | b2 - . . . . | a2 - . . . . | g2 - . . . . |
                    a2 - . . . . | e2 - . . . . | b2 - . . . . | b2 . a2 . f#2 .",
        },
        Part {
            instrument: STRUM,
            pan: -0.35,
            steps: ". . g3+b3 - g3+e4 - | . . g3+b3 - g3+e4 - | . . a3+c4 - a3+e4 - | . . g3+b3 - g3+d4 - |
                    . . a3+c4 - a3+e4 - | . . g3+b3 - g3+e4 - | . . f#3+b3 - a3+d#4 - | . . f#3+b3 - . .",
        },
    ],
};

/// A march in D minor.
pub(super) const STANDOFF: Song = Song {
    steps_per_minute: 224.0,
    parts: &[
        Part {
            instrument: HORN,
            pan: 0.2,
            steps: "d4 - . d4 a4 - - . | g4 f4 e4 f4 d4 - . . | bb3 - . d4 f4 - g4 - | e4 - - - . . . . |
                    d4 - . d4 a4 - d5 - | c5 a4 f4 g4 a4 - . . | bb4 - g4 - f4 - d4 - | e4 - c#4 - a3 - . . |
                    . . . . . . . . | . . . . a4 a4 d5 - | . . . . . . . . | . . . . e4 e4 a4 -",
        },
        Part {
            instrument: TUBA,
            pan: 0.0,
            steps: "d2 . a2 . d2 . a2 . | d2 . a2 . d3 . c3 . | bb2 . f2 . bb2 . g2 . | a2 . e2 . a2 g2 f2 e2",
        },
        Part { instrument: SNARE, pan: -0.3, steps: "x . x x x . x . | x . x x x x x ." },
    ],
};
