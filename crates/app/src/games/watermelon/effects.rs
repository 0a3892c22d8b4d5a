//! What events set off: sounds, splashes, flying points, winces and shakes.

use carom_core::{Frame, TICKS_PER_SECOND};
use carom_games::watermelon::{Event, Kind, WIDTH, Watermelon};
use egui::emath::easing;
use egui::{Color32, Pos2, Vec2, pos2, vec2};

use super::fruit::{Mood, juice};
use super::{COCOA, sounds};
use crate::audio::{Speaker, Style};
use crate::draw::{Burst, Canvas, ParticleShape, Particles, Shake, Text, rgb};

const POINTS_SECONDS: f32 = 1.0;
const POINTS_CLEARANCE: f32 = 100.0;
/// Each merge of a chain sounds a step higher on a pentatonic scale.
const CHAIN_SEMITONES: [f32; 9] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0];
const ALARM_EVERY_TICKS: u32 = 16;
const COUNTDOWN_SECONDS: u32 = 5;

/// A passing expression on one fruit.
struct Reaction {
    id: u32,
    mood: Mood,
    seconds: f32,
    age: f32,
}

struct FlyingPoints {
    position: Pos2,
    kind: Kind,
    chain: u8,
    age: f32,
}

#[derive(Default)]
pub(super) struct Effects {
    particles: Particles,
    reactions: Vec<Reaction>,
    points: Vec<FlyingPoints>,
    pub(super) shake: Shake,
    last_alarm: u32,
    last_countdown: u32,
}

impl Effects {
    pub(super) fn react(&mut self, frame: &Frame<Watermelon>, speaker: &mut Speaker) {
        for event in &frame.events {
            match *event {
                Event::Dropped { .. } => speaker.play_styled(sounds::DROP, panned(frame.view.held.x)),
                Event::Bumped { id, speed } => {
                    let Some(fruit) = frame.view.fruits.iter().find(|fruit| fruit.id == id) else { continue };
                    let (semitones, gain) =
                        (7.0 - 1.6 * f32::from(fruit.kind as u8), (speed as f32 / 900.0).min(1.0));
                    speaker.play_styled(sounds::BUMP, Style { semitones, gain, ..panned(fruit.x) });
                    self.reactions.push(Reaction { id, mood: Mood::Wincing, seconds: 0.4, age: 0.0 });
                }
                Event::Merged { kind, born, x, y, chain } => {
                    self.pop(kind, pos2(x, y), chain, speaker);
                    self.reactions.extend(born.map(|id| Reaction {
                        id,
                        mood: Mood::Joyful,
                        seconds: 1.1,
                        age: 0.0,
                    }));
                }
                Event::Overflowed => {
                    self.shake.jolt(10.0);
                    speaker.play(sounds::OVERFLOW);
                }
                Event::TimeRanOut => speaker.play(sounds::WHISTLE),
            }
        }
        let alarm = frame.view.overflow_ticks.div_ceil(ALARM_EVERY_TICKS);
        if std::mem::replace(&mut self.last_alarm, alarm) < alarm {
            speaker.play_styled(sounds::ALARM, Style { semitones: alarm as f32, ..Style::default() });
        }
        let countdown = frame.view.ticks_left.unwrap_or(0).div_ceil(TICKS_PER_SECOND);
        if std::mem::replace(&mut self.last_countdown, countdown) > countdown
            && (1..=COUNTDOWN_SECONDS).contains(&countdown)
        {
            speaker.play(sounds::TICK);
        }
    }

    fn pop(&mut self, kind: Kind, position: Pos2, chain: u8, speaker: &mut Speaker) {
        let (size, radius) = (u32::from(kind as u8), kind.merged().unwrap_or(kind).radius());
        let step = usize::from(chain).clamp(1, CHAIN_SEMITONES.len()) - 1;
        speaker.play_styled(sounds::CHIME, Style { semitones: CHAIN_SEMITONES[step], ..panned(position.x) });
        speaker.play_styled(sounds::POP, Style { semitones: 6.0 - 2.0 * size as f32, ..panned(position.x) });

        let ring = Burst {
            shape: ParticleShape::Ring,
            size: 3.4 * radius..3.4 * radius,
            seconds: 0.4..0.4,
            ..Burst::PLAIN
        };
        let drops = Burst {
            count: 9 + 2 * size,
            color: juice(kind),
            radius: 0.8 * radius,
            speed: 160.0..380.0 + 2.0 * radius,
            size: 7.0..14.0 + radius / 8.0,
            gravity: vec2(0.0, 900.0),
            ..Burst::PLAIN
        };
        let stars = Burst {
            shape: ParticleShape::Star,
            count: 4 + size,
            color: rgb(0xfff6b0),
            size: 16.0..34.0,
            gravity: Vec2::ZERO,
            drag: 4.0,
            ..drops.clone()
        };
        for burst in [ring, drops, stars] {
            self.particles.burst(position, &burst);
        }
        if kind >= Kind::Melon {
            speaker.play(sounds::FANFARE);
            for kind in Kind::ALL {
                let confetti = Burst {
                    shape: ParticleShape::Shard,
                    count: 9,
                    color: juice(kind),
                    speed: 300.0..1100.0,
                    size: 14.0..26.0,
                    seconds: 1.2..2.0,
                    gravity: vec2(0.0, 700.0),
                    ..Burst::PLAIN
                };
                self.particles.burst(position, &confetti);
            }
        }
        self.shake.jolt(size as f32 - 4.0);
        // Only the newest link of a chain is counted aloud, and its points replace any that they would cover.
        self.points.retain(|points| points.position.distance(position) > POINTS_CLEARANCE);
        self.points.iter_mut().for_each(|points| points.chain = 1);
        self.points.push(FlyingPoints { position, kind, chain, age: 0.0 });
    }

    pub(super) fn pass(&mut self, seconds: f32) {
        self.reactions.iter_mut().for_each(|reaction| reaction.age += seconds);
        self.reactions.retain(|reaction| reaction.age < reaction.seconds);
        self.points.iter_mut().for_each(|points| points.age += seconds);
        self.points.retain(|points| points.age < POINTS_SECONDS);
    }

    pub(super) fn is_celebrating(&self) -> bool {
        !self.points.is_empty()
    }

    pub(super) fn mood(&self, id: u32) -> Option<Mood> {
        self.reaction(id).map(|reaction| reaction.mood)
    }

    /// How a fruit is squashed, as it quivers after a knock or a merge.
    pub(super) fn wobble(&self, id: u32) -> Vec2 {
        let squash = self
            .reaction(id)
            .map_or(0.0, |reaction| 0.09 * (26.0 * reaction.age).sin() * (-9.0 * reaction.age).exp());
        vec2(1.0 + squash, 1.0 - squash)
    }

    fn reaction(&self, id: u32) -> Option<&Reaction> {
        self.reactions.iter().find(|reaction| reaction.id == id)
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, elapsed: f32, is_thumbnail: bool) {
        self.particles.paint(canvas, elapsed);
        for points in self.points.iter().filter(|_| !is_thumbnail) {
            let share = points.age / POINTS_SECONDS;
            let at = pos2(
                points.position.x.clamp(70.0, WIDTH - 70.0),
                points.position.y - 30.0 - 70.0 * easing::quadratic_out(share),
            );
            let flying = |text: String, size, color| {
                Text::new(text, size)
                    .color(color)
                    .outline(4.0, COCOA)
                    .scaled(easing::back_out((5.0 * share).min(1.0)))
                    .faded(4.0 * (1.0 - share))
            };
            canvas.text(
                at,
                flying(
                    format!("+{}", points.kind.points()),
                    if points.kind < Kind::Apple { 34.0 } else { 48.0 },
                    Color32::WHITE,
                ),
            );
            if points.chain > 1 {
                canvas.text(
                    at - vec2(0.0, 38.0),
                    flying(format!("Chain ×{}", points.chain), 26.0, rgb(0xffd84a)),
                );
            }
        }
    }
}

fn panned(x: f32) -> Style {
    Style { pan: x / WIDTH - 0.5, ..Style::default() }
}
