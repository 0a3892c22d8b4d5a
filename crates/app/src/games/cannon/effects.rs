//! Smoke, splashes, confetti and words, started by events.

use std::f32::consts::{FRAC_PI_2, PI};

use carom_games::cannon::scene::{Material, Scene};
use carom_games::cannon::tuning::BARREL_LENGTH;
use carom_games::cannon::view::{Event, Outcome, Phase, View};
use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::actors::heading;
use super::layout::{keep_within, place};
use super::palette::{BRASS, CREAM, FLAME, INK, MIRE, Palette, SEATS, SLIME};
use crate::draw::{Burst, Canvas, ParticleShape, Particles, Shake, Text, rgb};

const FALL: Vec2 = vec2(0.0, 620.0);
const WORD_SECONDS: f32 = 1.3;
/// A shell that passes this near the centre of its goal, in the field's pixels, is a near miss.
const NEAR: f32 = 75.0;
const LONG_AGO: f32 = 60.0;

const SMOKE: Burst = Burst {
    shape: ParticleShape::Puff,
    color: rgb(0xf2eef2),
    size: 22.0..50.0,
    seconds: 0.6..1.5,
    drag: 3.5,
    ..Burst::PLAIN
};
const DEBRIS: Burst = Burst {
    shape: ParticleShape::Shard,
    size: 5.0..11.0,
    seconds: 0.5..0.9,
    gravity: FALL,
    drag: 1.0,
    ..Burst::PLAIN
};
const SPARKS: Burst =
    Burst { shape: ParticleShape::Spark, color: BRASS, size: 10.0..20.0, seconds: 0.15..0.4, ..Burst::PLAIN };

struct Word {
    text: String,
    at: Pos2,
    color: Color32,
    age: f32,
}

pub(super) struct Effects {
    particles: Particles,
    words: Vec<Word>,
    pub(super) seconds_since_shot: [f32; 2],
    pub(super) seconds_in_scene: f32,
    pub(super) shake: Shake,
    /// Whether the shell in flight has come near its goal.
    came_near: bool,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            particles: Particles::default(),
            words: Vec::new(),
            seconds_since_shot: [LONG_AGO; 2],
            seconds_in_scene: LONG_AGO,
            shake: Shake::default(),
            came_near: false,
        }
    }
}

fn around(direction: Vec2, spread: f32) -> std::ops::Range<f32> {
    direction.angle() - spread..direction.angle() + spread
}

impl Effects {
    pub(super) fn react(&mut self, scene: &Scene, view: &View, events: &[Event]) {
        let smoke = Burst { gravity: vec2(2.5 * view.wind, -50.0), ..SMOKE };
        for event in events {
            match *event {
                Event::SceneOpened => *self = Self { seconds_in_scene: 0.0, ..Self::default() },
                Event::Fired { seat, aim } => {
                    let along = heading(aim, scene.facing(seat));
                    let muzzle = place(scene.pivot(seat)) + along * BARREL_LENGTH;
                    let directions = around(along, 0.55);
                    self.burst(
                        muzzle,
                        Burst {
                            count: 14,
                            speed: 30.0..300.0,
                            directions: directions.clone(),
                            ..smoke.clone()
                        },
                    );
                    self.burst(muzzle, Burst { count: 10, speed: 250.0..620.0, directions, ..SPARKS });
                    self.seconds_since_shot[usize::from(seat) % 2] = 0.0;
                    self.shake.jolt(2.0 + aim.percent() / 25.0);
                    self.came_near = false;
                }
                Event::Bounced { at, normal, speed, material } => {
                    self.bounce(
                        place(at),
                        place(normal).to_vec2(),
                        speed,
                        material,
                        Palette::of(scene.scenery),
                    );
                }
                Event::ShotEnded { at, velocity, outcome } => {
                    self.end_shot(place(at), place(velocity).to_vec2(), outcome, &smoke);
                }
                Event::Scored { at, points, .. } if scene.target.is_some() => self.pop(place(at), points),
                Event::TurnRanOut => self.say("Out of time", Pos2::new(480.0, -380.0), CREAM),
                Event::Scored { .. } | Event::TurnBegan { .. } | Event::FuseLit { .. } => {}
            }
        }
        if let Some(shell) = view.shell {
            self.came_near |= shell.distance(scene.goal(view.turn, view.clock)) < NEAR;
            self.burst(
                place(shell),
                Burst { speed: 0.0..14.0, size: 9.0..17.0, seconds: 0.25..0.55, ..smoke },
            );
        }
        if let Phase::Fuse { .. } = view.phase {
            let touch_hole = place(scene.pivot(view.turn)) - vec2(20.0 * scene.facing(view.turn), 10.0);
            self.burst(touch_hole, Burst { count: 2, speed: 60.0..190.0, directions: -PI..0.0, ..SPARKS });
        }
    }

    fn burst(&mut self, at: Pos2, burst: Burst) {
        self.particles.burst(at, &burst);
    }

    fn ring(&mut self, at: Pos2, size: f32, color: Color32) {
        self.burst(
            at,
            Burst { shape: ParticleShape::Ring, color, size: size..size, seconds: 0.4..0.4, ..Burst::PLAIN },
        );
    }

    fn say(&mut self, text: impl ToString, at: Pos2, color: Color32) {
        self.words.push(Word { text: text.to_string(), at, color, age: 0.0 });
    }

    fn bounce(&mut self, at: Pos2, normal: Vec2, speed: f32, material: Material, palette: &Palette) {
        let (count, directions) = (1 + (speed / 60.0) as u32, around(normal, 1.2));
        let thrown = Burst { count, directions, speed: 40.0..0.5 * speed + 60.0, ..DEBRIS };
        if material == Material::Rubber {
            self.ring(at, 50.0 + speed / 8.0, CREAM);
            self.burst(
                at,
                Burst { shape: ParticleShape::Star, color: CREAM, gravity: Vec2::ZERO, drag: 4.0, ..thrown },
            );
        } else {
            let color = palette.color_of(material);
            self.burst(
                at,
                Burst {
                    count: count / 2,
                    speed: 20.0..70.0,
                    size: 14.0..28.0,
                    directions: around(normal, FRAC_PI_2),
                    ..SMOKE
                },
            );
            self.burst(at, Burst { color, ..thrown });
        }
        self.shake.jolt(speed / 300.0);
    }

    fn end_shot(&mut self, at: Pos2, velocity: Vec2, outcome: Outcome, smoke: &Burst) {
        match outcome {
            Outcome::Target => {}
            Outcome::Swallowed => {
                let back = if at.y > -20.0 { Vec2::UP } else { -velocity };
                for color in [MIRE, SLIME] {
                    let drops =
                        Burst { shape: ParticleShape::Dot, count: 14, color, size: 6.0..16.0, ..DEBRIS };
                    self.burst(at, Burst { speed: 70.0..340.0, directions: around(back, 0.75), ..drops });
                }
                self.ring(at, 80.0, SLIME);
                self.say("Gulp!", at, SLIME);
            }
            Outcome::AtRest | Outcome::Gone => {
                self.burst(at, Burst { count: 7, speed: 20.0..70.0, size: 16.0..30.0, ..smoke.clone() });
                let (word, color) = if self.came_near { ("So close!", BRASS) } else { ("Miss", CREAM) };
                self.say(word, at, color);
            }
            Outcome::Rival | Outcome::OwnCannon => {
                self.burst(
                    at,
                    Burst {
                        count: 18,
                        color: rgb(0x554a60),
                        speed: 30.0..220.0,
                        size: 50.0..100.0,
                        seconds: 1.0..2.0,
                        ..smoke.clone()
                    },
                );
                for (color, size) in [(FLAME, 100.0), (BRASS, 64.0)] {
                    self.burst(
                        at,
                        Burst {
                            count: 10,
                            color,
                            speed: 40.0..2.6 * size,
                            size: size / 2.0..size,
                            seconds: 0.3..0.7,
                            ..SMOKE
                        },
                    );
                }
                self.burst(at, Burst { count: 26, speed: 250.0..800.0, ..SPARKS });
                self.burst(at, Burst { count: 18, color: rgb(0xd6934f), speed: 150.0..480.0, ..DEBRIS });
                self.ring(at, 340.0, CREAM);
                self.shake.jolt(14.0);
            }
        }
    }

    fn pop(&mut self, at: Pos2, points: i64) {
        let confetti = Burst {
            count: 13,
            radius: 18.0,
            speed: 120.0..620.0,
            seconds: 1.0..1.8,
            drag: 3.4,
            size: 8.0..15.0,
            ..DEBRIS
        };
        for color in [BRASS, FLAME, CREAM, SEATS[0], SEATS[1], SLIME] {
            self.burst(at, Burst { color, gravity: FALL / 2.0, ..confetti.clone() });
        }
        self.burst(
            at,
            Burst {
                count: 7,
                color: rgb(0xff9330),
                size: 18.0..30.0,
                speed: 160.0..360.0,
                radius: 22.0,
                ..DEBRIS
            },
        );
        self.burst(
            at,
            Burst { count: 14, color: CREAM, radius: 26.0, speed: 400.0..600.0, size: 22.0..34.0, ..SPARKS },
        );
        self.ring(at, 240.0, CREAM);
        self.say(if points > 0 { format!("+{points}") } else { "Hit!".to_owned() }, at, BRASS);
        self.shake.jolt(6.0);
    }

    pub(super) fn age(&mut self, seconds: f32) {
        self.seconds_in_scene += seconds;
        self.seconds_since_shot = self.seconds_since_shot.map(|since| since + seconds);
        self.words.retain_mut(|word| {
            word.age += seconds;
            word.age < WORD_SECONDS
        });
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, in_view: Rect, seconds: f32) {
        self.particles.paint(canvas, seconds);
        let size = 28.0_f32.max(19.0 / canvas.camera.scale);
        for word in &self.words {
            let at = keep_within(word.at, in_view, 2.6 * size) - vec2(0.0, 24.0 + 36.0 * word.age.sqrt());
            let text = Text::new(&word.text, size).color(word.color).outline(size / 10.0, INK);
            canvas.text(at, text.scaled(overshoot(5.0 * word.age)).faded(4.0 * (WORD_SECONDS - word.age)));
        }
    }
}

/// Grows from 0 to a little over 1 and settles, as `progress` goes from 0 to 1.
pub(super) fn overshoot(progress: f32) -> f32 {
    egui::emath::easing::back_out(progress.clamp(0.0, 1.0))
}
