//! Sounds, placed round the hunter who hears them, and the music.

use carom_core::{Frame, TICKS_PER_SECOND, Tick};
use carom_games::labyrinth::{Event, HunterView, Labyrinth, Stance, View};
use carom_physics::grid::centre;
use glam::Vec2;

use super::hud::LOW_HEALTH;
use super::site::Site;
use crate::audio::Wave::{Bell, Noise, Saw, Sine, Square, Triangle};
use crate::audio::{Part, Song, Sound, Speaker, Style, Tone};

/// A sound is half as loud this many cells away.
const HALF_DISTANCE: f32 = 6.0;
/// What a wall lets through.
const MUFFLING: f32 = 0.4;
const QUIETEST: f32 = 0.06;
/// Cells walked between two footfalls.
const STEP_LENGTH: f32 = 1.5;
/// Only footsteps this near are heard.
const STEP_RANGE: f32 = 10.0;
const CHIME_PERIOD: Tick = 2 * TICKS_PER_SECOND;
const HEARTBEAT_PERIOD: Tick = TICKS_PER_SECOND * 5 / 6;

const THROW: &Sound = &[
    Tone::new(Noise, 700.0, 0.3, 0.25).glide_to(3200.0).attack(0.04),
    Tone::new(Sine, 170.0, 0.16, 0.18).glide_to(70.0),
];
const GUARD_THROW: &Sound = &[
    Tone::new(Saw, 520.0, 0.4, 0.088).glide_to(130.0).brightness(4.0),
    Tone::new(Noise, 2400.0, 0.35, 0.19).glide_to(500.0).attack(0.02),
];
const BURST: &Sound = &[
    Tone::new(Noise, 1900.0, 0.5, 0.35).glide_to(140.0),
    Tone::new(Sine, 105.0, 0.32, 0.28).glide_to(38.0),
    Tone::new(Noise, 500.0, 0.6, 0.10).glide_to(120.0).after(0.16).attack(0.05),
];
const CLANG: &Sound = &[
    Tone::new(Bell, 410.0, 0.45, 0.19),
    Tone::new(Bell, 1130.0, 0.3, 0.11),
    Tone::new(Square, 187.0, 0.09, 0.063),
];
const COLLAPSE: &Sound = &[
    Tone::new(Saw, 190.0, 0.8, 0.14).glide_to(36.0).brightness(5.0),
    Tone::new(Bell, 260.0, 0.6, 0.19).after(0.5),
    Tone::new(Bell, 710.0, 0.4, 0.10).after(0.62),
    Tone::new(Noise, 600.0, 0.4, 0.28).after(0.5),
];
const HURT: &Sound =
    &[Tone::new(Saw, 150.0, 0.24, 0.19).glide_to(75.0).brightness(3.0), Tone::new(Noise, 900.0, 0.12, 0.22)];
const FALL: &Sound = &[
    Tone::new(Saw, 147.0, 1.8, 0.14).glide_to(55.0).brightness(3.0),
    Tone::new(Bell, 73.4, 2.4, 0.32).after(0.5),
    Tone::new(Bell, 104.0, 2.2, 0.16).after(0.5),
];
const BELLOW: &Sound = &[
    Tone::new(Saw, 82.0, 0.55, 0.19).glide_to(123.0).attack(0.07).sustain(0.4).brightness(6.0),
    Tone::new(Square, 85.0, 0.55, 0.088).glide_to(119.0).attack(0.07).sustain(0.4).brightness(4.0),
];
const HORN: Tone = Tone::new(Saw, 147.0, 0.6, 0.082).attack(0.08).sustain(0.4).brightness(3.5);
const CALL_HOME: &Sound = &[Tone { hertz: 220.0, ..HORN }, HORN.after(0.4)];
const CALL_TO_HUNT: &Sound = &[HORN, Tone { hertz: 208.0, ..HORN }.after(0.3)];
const HEAL: &Sound = &[
    Tone::new(Bell, 587.0, 0.4, 0.13),
    Tone::new(Bell, 880.0, 0.4, 0.13).after(0.08),
    Tone::new(Bell, 1175.0, 0.7, 0.13).after(0.16),
];
const TELEPORT: &Sound = &[
    Tone::new(Sine, 200.0, 0.45, 0.16).glide_to(1800.0).attack(0.05),
    Tone::new(Triangle, 1500.0, 0.5, 0.088).glide_to(300.0).after(0.1),
];
const KNOCK: &Sound = &[Tone::new(Noise, 500.0, 0.25, 0.32), Tone::new(Triangle, 95.0, 0.15, 0.25)];
const CRUMBLE: &Sound = &[
    Tone::new(Noise, 420.0, 1.3, 0.50).glide_to(80.0).sustain(0.2),
    Tone::new(Noise, 1500.0, 0.15, 0.19).after(0.2),
    Tone::new(Noise, 1100.0, 0.15, 0.16).after(0.45),
];
const FANFARE: &Sound = &[
    Tone::new(Bell, 587.3, 0.6, 0.16),
    Tone::new(Bell, 740.0, 0.6, 0.16).after(0.13),
    Tone::new(Bell, 880.0, 0.6, 0.16).after(0.26),
    Tone::new(Bell, 1174.7, 1.8, 0.19).after(0.42),
    Tone { hertz: 293.7, seconds: 1.7, ..HORN }.after(0.42),
    Tone { hertz: 370.0, seconds: 1.7, ..HORN }.after(0.42),
    Tone { hertz: 440.0, seconds: 1.7, ..HORN }.after(0.42),
];
const STEP: &Sound = &[Tone::new(Noise, 520.0, 0.09, 0.082), Tone::new(Sine, 80.0, 0.07, 0.063)];
const HOOF: &Sound = &[Tone::new(Triangle, 68.0, 0.14, 0.20), Tone::new(Bell, 640.0, 0.09, 0.038)];
const CHIME: &Sound = &[Tone::new(Bell, 2349.0, 0.9, 0.044), Tone::new(Bell, 3520.0, 1.1, 0.032).after(0.14)];
const HEARTBEAT: &Sound = &[Tone::new(Sine, 62.0, 0.16, 0.32), Tone::new(Sine, 54.0, 0.2, 0.25).after(0.2)];

pub(super) struct Listener<'a> {
    pub(super) hunter: &'a HunterView,
    pub(super) site: &'a Site,
}

impl Listener<'_> {
    /// Quieter with distance and behind walls, on its own side, and a little duller from behind.
    fn style(&self, source: Vec2) -> Style {
        let (ear, facing) = (self.hunter.position(), self.hunter.facing);
        let offset = source - ear;
        let gain = 1.0 / (1.0 + offset.length_squared() / (HALF_DISTANCE * HALF_DISTANCE));
        let is_clear = gain > QUIETEST && self.site.sees(source, ear);
        let direction = offset / offset.length().max(1.0);
        Style {
            gain: if is_clear { gain } else { gain * MUFFLING },
            pan: 0.9 * direction.dot(facing.perp()),
            semitones: 1.5 * direction.dot(facing).min(0.0),
        }
    }

    fn play(&self, sound: &Sound, source: Vec2, speaker: &mut Speaker) {
        let style = self.style(source);
        if style.gain > QUIETEST {
            speaker.play_styled(sound, style);
        }
    }

    pub(super) fn hear(&self, event: &Event, view: &View, speaker: &mut Speaker) {
        let is_guard = |id: u32| id as usize >= view.hunters.len();
        let (sound, source) = match *event {
            Event::Threw { who, at } => (if is_guard(who) { GUARD_THROW } else { THROW }, at),
            Event::Burst { at, .. } => (BURST, at.truncate()),
            Event::Hurt { who, at, .. } => (if is_guard(who) { CLANG } else { HURT }, at),
            Event::Fell { who, at, .. } => (if is_guard(who) { COLLAPSE } else { FALL }, at),
            Event::Healed { at, .. } | Event::Returned { at, .. } => (HEAL, at),
            Event::Teleported { to, .. } => (TELEPORT, to),
            Event::Spotted { at, .. } => (BELLOW, at),
            Event::Battered { cell } => (KNOCK, centre(cell)),
            Event::Crumbled { cell } => (CRUMBLE, centre(cell)),
            Event::Found { .. } => return speaker.play(FANFARE),
            Event::Switched { at, stance, .. } => {
                // A horn carries through the whole maze, but a great host of guards would never stop.
                let gain = (12.0 / view.guards.len() as f32).min(0.7);
                let call = if stance == Stance::Defend { CALL_HOME } else { CALL_TO_HUNT };
                if gain > QUIETEST {
                    speaker.play_styled(call, Style { gain, ..self.style(at) });
                }
                return;
            }
        };
        self.play(sound, source, speaker);
    }
}

/// The sounds that no event starts: feet, the treasure's chime and a failing heart.
#[derive(Default)]
pub(super) struct Footsteps {
    /// Where each character last put a foot down, by id.
    prints: Vec<Vec2>,
    clock: Tick,
}

impl Footsteps {
    pub(super) fn follow(&mut self, frame: &Frame<Labyrinth>, listener: &Listener, speaker: &mut Speaker) {
        let (view, hunter) = (&frame.view, listener.hunter);
        let hunters = view.hunters.iter().map(|hunter| (hunter.position(), STEP));
        let walkers = hunters.chain(view.guards.iter().map(|guard| (guard.position(), HOOF)));
        self.prints.resize(view.hunters.len() + view.guards.len(), Vec2::INFINITY);
        for (print, (at, sound)) in self.prints.iter_mut().zip(walkers) {
            let walked = print.distance(at);
            if walked > STEP_LENGTH {
                *print = at;
                if walked < 2.0 * STEP_LENGTH && at.distance(hunter.position()) < STEP_RANGE {
                    listener.play(sound, at, speaker);
                }
            }
        }

        let before = std::mem::replace(&mut self.clock, view.clock);
        let is_due = |period: Tick| view.closing.is_none() && before / period < view.clock / period;
        if is_due(CHIME_PERIOD) {
            listener
                .site
                .treasures
                .iter()
                .take(8)
                .for_each(|&cell| listener.play(CHIME, centre(cell), speaker));
        }
        if is_due(HEARTBEAT_PERIOD)
            && hunter.health > 0.0
            && hunter.health < LOW_HEALTH * frame.stage.hunter_health
        {
            speaker.play(HEARTBEAT);
        }
    }
}

const DRONE: &Sound = &[
    Tone::new(Saw, 440.0, 1.6, 0.045).attack(1.0).sustain(0.55).brightness(2.5),
    Tone::new(Triangle, 441.5, 1.6, 0.08).attack(1.0).sustain(0.55),
];
const LYRE: &Sound = &[
    Tone::new(Bell, 440.0, 1.3, 0.098),
    Tone::new(Triangle, 440.0, 0.5, 0.053),
    Tone::new(Sine, 440.0, 1.2, 0.031).after(0.53).attack(0.02),
];
const DRUM: &Sound =
    &[Tone::new(Sine, 100.0, 0.32, 0.27).glide_to(48.0), Tone::new(Noise, 420.0, 0.07, 0.11)];
const RATTLE: &Sound = &[Tone::new(Noise, 7000.0, 0.05, 0.04)];
const BOW: &Sound = &[Tone::new(Saw, 440.0, 0.17, 0.098).brightness(5.0)];
const PIPE: &Sound = &[Tone::new(Square, 440.0, 0.24, 0.045).attack(0.03).sustain(0.6).brightness(3.0)];

/// Both songs are in D Phrygian dominant, so that either can break in on the other.
pub(super) static PROWL: Song = Song {
    steps_per_minute: 170.0,
    parts: &[
        Part {
            instrument: DRONE,
            pan: -0.2,
            steps: "d2+a2 - - - - - - - - - - - - - - - | eb2+bb2 - - - - - - - d2+a2 - - - - - - - |
                    g2+d3 - - - - - - - - - - - - - - - | c2+g2 - - - - - - - d2+a2 - - - - - - -",
        },
        Part {
            instrument: LYRE,
            pan: 0.3,
            steps: "d4 . . a4 . . f#4 g4 a4 . . . . . . . | bb4 . . g4 . . eb4 . d4 . . . . . . . |
                    g4 . . d5 . . c5 bb4 a4 . g4 . . . . . | eb4 . g4 . f#4 . eb4 . d4 . . . . . . . |
                    . . . . a3 . d4 . . . . . f#4 . . . | g4 . . . . . . . f#4 . eb4 . d4 . . . |
                    . . bb4 . d5 . . . eb5 . d5 . . . . . | c5 . . g4 . . bb4 . a4 . . . . . . .",
        },
        Part { instrument: DRUM, pan: 0.0, steps: "x . . . . . . . . . . . . . x ." },
    ],
};

pub(super) static PURSUIT: Song = Song {
    steps_per_minute: 440.0,
    parts: &[
        Part { instrument: DRUM, pan: 0.0, steps: "x . . x . . x . | x . . x . . x x" },
        Part { instrument: RATTLE, pan: 0.4, steps: ". x x . x x . x" },
        Part {
            instrument: BOW,
            pan: -0.25,
            steps: "d2 d2 d3 d2 d2 d3 d2 eb2 | d2 d2 d3 d2 d2 d3 c3 a2 | eb2 eb2 eb3 eb2 eb2 eb3 eb2 g2 |
                    c2 c2 c3 c2 c2 c3 eb2 c2",
        },
        Part {
            instrument: PIPE,
            pan: 0.25,
            steps: ". . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . f#4 g4 |
                    a4 - - - - - bb4 a4 | f#4 - - d4 - - . . | g4 - - bb4 - - a4 g4 | eb4 - - - f#4 - eb4 -",
        },
    ],
};

#[cfg(test)]
mod tests {
    use carom_core::{Game, Level, Setup};

    use super::*;

    #[test]
    fn a_sound_comes_from_its_side_and_fades_with_distance_and_walls() {
        let level = Level::new("t.txt", "+-------+\n|   T   |\n|   C | |\n|       |");
        let setup = Setup { level: Some(level), ..Setup::new::<Labyrinth>(&Labyrinth::INFO.modes[0], 1) };
        let game: Labyrinth = setup.start().unwrap();
        let (view, site) = (game.view(), Site::new(&game.stage()));
        let style = |x| Listener { hunter: &view.hunters[0], site: &site }.style(Vec2::new(x, 2.5));
        let [far_left, left, behind_wall] = [1.5, 3.5, 7.5].map(style);
        assert!(left.pan < -0.5 && behind_wall.pan > 0.5);
        assert!(left.gain > far_left.gain && far_left.gain > behind_wall.gain);
    }

    #[test]
    fn the_songs_are_spelled_right() {
        assert_eq!((PROWL.misspelling(), PURSUIT.misspelling()), (None, None));
    }
}
