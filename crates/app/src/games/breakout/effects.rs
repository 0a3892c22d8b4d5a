//! What events leave behind: shards, flashes, captions, trails and a shake.

use std::collections::{BTreeMap, VecDeque};
use std::f32::consts::{PI, TAU};

use carom_core::Frame;
use carom_games::breakout::field::{BOTTOM, LEFT, PADDLE_Y, RIGHT};
use carom_games::breakout::{Breakout, Brick, Cell, Event, View};
use egui::emath::easing;
use egui::{Color32, Pos2, Vec2, vec2};

use super::{Layout, bonuses, bricks};
use crate::draw::{Burst, Canvas, GLOW, ParticleShape, Particles, Shake, Sprite, Text, light, rgb};

const TRAIL_FRAMES: usize = 11;
const CAPTION_SECONDS: f32 = 1.2;
const MAX_CAPTIONS: usize = 4;
const PULSE_SECONDS: f32 = 0.28;
const FLARE_SECONDS: f32 = 0.35;
const FIRE: Color32 = rgb(0xff8a2a);

const SHARDS: Burst = Burst {
    shape: ParticleShape::Shard,
    count: 8,
    radius: 8.0,
    speed: 40.0..190.0,
    size: 6.0..14.0,
    seconds: 0.5..0.95,
    gravity: vec2(0.0, 620.0),
    drag: 0.8,
    ..Burst::PLAIN
};
const SPARKS: Burst = Burst {
    shape: ParticleShape::Spark,
    count: 5,
    speed: 70.0..230.0,
    size: 7.0..13.0,
    seconds: 0.15..0.35,
    drag: 5.0,
    ..Burst::PLAIN
};
const SMOKE: Burst = Burst {
    shape: ParticleShape::Puff,
    count: 4,
    radius: 8.0,
    speed: 30.0..110.0,
    size: 34.0..60.0,
    drag: 4.0,
    ..Burst::PLAIN
};
const RING: Burst =
    Burst { shape: ParticleShape::Ring, size: 120.0..120.0, seconds: 0.4..0.4, ..Burst::PLAIN };
const STARS: Burst = Burst {
    shape: ParticleShape::Star,
    count: 7,
    speed: 50.0..160.0,
    size: 7.0..13.0,
    drag: 3.0,
    ..Burst::PLAIN
};

#[derive(Clone, Copy)]
enum Pulse {
    Struck,
    Grown,
}

struct Caption {
    text: String,
    color: Color32,
    at: Pos2,
    age: f32,
}

#[derive(Default)]
pub(super) struct Effects {
    particles: Particles,
    /// By ball, where it has been, newest first.
    trails: BTreeMap<u32, VecDeque<[f32; 2]>>,
    /// By cell, what happened last and how many seconds ago.
    pulses: BTreeMap<u8, (Pulse, f32)>,
    /// Bursts of light: where, in what colour, how large, and how many seconds ago.
    flares: Vec<(Pos2, Color32, f32, f32)>,
    captions: Vec<Caption>,
    /// Falls from 1 to 0.
    pub(super) bump: f32,
    pub(super) shake: Shake,
}

impl Effects {
    pub(super) fn react(&mut self, frame: &Frame<Breakout>, layout: &Layout) {
        frame.events.iter().for_each(|event| self.show(event, &frame.view, layout));
        let mut trails = std::mem::take(&mut self.trails);
        for ball in frame.view.balls.iter().filter(|ball| ball.aim.is_none()) {
            let mut trail = trails.remove(&ball.id).unwrap_or_default();
            trail.truncate(TRAIL_FRAMES - 1);
            trail.push_front(ball.position.into());
            self.trails.insert(ball.id, trail);
        }
    }

    fn show(&mut self, event: &Event, view: &View, layout: &Layout) {
        let color_of = |symbol| Brick::from_symbol(symbol).map_or(Color32::WHITE, bricks::color);
        match *event {
            Event::Paddle { x } => {
                self.bump = 1.0;
                self.particles.burst(layout.point([x, PADDLE_Y]), &Burst { directions: PI..TAU, ..SPARKS });
            }
            Event::Bounced { at } => self.flares.push((layout.point(at), rgb(0x9fc4ff), 60.0, 0.0)),
            Event::Deflected { cell, at } => {
                self.pulses.insert(cell.0, (Pulse::Struck, 0.5 * PULSE_SECONDS));
                self.particles.burst(layout.point(at), &Burst { color: rgb(0xffe9a3), ..SPARKS });
            }
            Event::Damaged { cell, symbol } => {
                self.pulses.insert(cell.0, (Pulse::Struck, 0.0));
                self.particles
                    .burst(layout.cell(cell), &Burst { color: color_of(symbol), count: 3, ..SHARDS });
            }
            Event::Broken { cell, symbol } => {
                self.particles.burst(layout.cell(cell), &Burst { color: color_of(symbol), ..SHARDS });
                self.flares.push((layout.cell(cell), color_of(symbol), 110.0, 0.0));
            }
            Event::Exploded { cell } => {
                let at = layout.cell(cell);
                self.particles.burst(at, &Burst { color: FIRE, ..SMOKE });
                self.particles.burst(at, &Burst { color: rgb(0xffe45c), speed: 200.0..460.0, ..SPARKS });
                self.particles.burst(at, &Burst { color: rgb(0xffc46b), ..RING });
                self.flares.push((at, FIRE, 230.0, 0.0));
                self.shake.jolt(2.5);
            }
            Event::Grew { cell } | Event::Healed { cell } => {
                self.pulses.insert(cell.0, (Pulse::Grown, 0.0));
                self.particles.burst(layout.cell(cell), &Burst { color: rgb(0xb6ff9a), count: 3, ..STARS });
            }
            Event::Caught { bonus, at } => {
                let (at, color) =
                    (layout.point(at), bonuses::look(bonus).color.lerp_to_gamma(Color32::WHITE, 0.35));
                self.particles.burst(at, &Burst { color, ..STARS });
                self.particles.burst(at, &Burst { color, ..RING });
                self.announce(bonuses::caption(bonus), color, at);
            }
            Event::BallLost { x } => {
                let splash = Burst {
                    color: rgb(0xff6b81),
                    count: 12,
                    directions: 3.7..5.7,
                    speed: 120.0..420.0,
                    ..SPARKS
                };
                self.particles.burst(layout.point([x, BOTTOM]), &splash);
            }
            Event::Missed => {
                self.shake.jolt(4.5);
                let wreck =
                    Burst { color: rgb(0xdfe6ff), count: 26, radius: 20.0, speed: 80.0..330.0, ..SHARDS };
                self.particles.burst(layout.point([view.paddle.x, PADDLE_Y]), &wreck);
            }
            Event::Cleared { skipped: false } => self.celebrate(layout),
            Event::Launched | Event::Fired | Event::Recalled | Event::Cleared { skipped: true } => {}
        }
    }

    fn announce(&mut self, text: String, color: Color32, at: Pos2) {
        // Earlier captions move up, so that no two overlap.
        let mut ceiling = at.y;
        for caption in self.captions.iter_mut().rev().filter(|caption| (caption.at.x - at.x).abs() < 110.0) {
            caption.at.y = caption.at.y.min(ceiling - 20.0);
            ceiling = caption.at.y;
        }
        self.captions.push(Caption {
            text,
            color,
            at: Pos2 { x: at.x.clamp(LEFT + 64.0, RIGHT - 64.0), ..at },
            age: 0.0,
        });
        self.captions.drain(..self.captions.len().saturating_sub(MAX_CAPTIONS));
    }

    fn celebrate(&mut self, layout: &Layout) {
        for (symbol, place) in [
            (b'd', [0.2, 0.3]),
            (b'h', [0.5, 0.2]),
            (b'k', [0.8, 0.32]),
            (b'i', [0.33, 0.62]),
            (b'f', [0.68, 0.6]),
        ] {
            let color = Brick::from_symbol(symbol).map_or(Color32::WHITE, bricks::color);
            let firework = Burst {
                color,
                count: 34,
                speed: 60.0..280.0,
                seconds: 0.9..1.6,
                gravity: vec2(0.0, 130.0),
                ..STARS
            };
            self.particles.burst(layout.field().lerp_inside(place), &firework);
        }
    }

    pub(super) fn pass(&mut self, seconds: f32) {
        let ages = |age: &mut f32, lifetime| {
            *age += seconds;
            *age < lifetime
        };
        self.pulses.retain(|_, (_, age)| ages(age, PULSE_SECONDS));
        self.flares.retain_mut(|(.., age)| ages(age, FLARE_SECONDS));
        self.captions.retain_mut(|caption| ages(&mut caption.age, CAPTION_SECONDS));
        self.bump = (self.bump - 6.0 * seconds).max(0.0);
    }

    /// The size of the brick in `cell`, as a factor, and how brightly it flashes.
    pub(super) fn pulse(&self, cell: Cell) -> (f32, f32) {
        match self.pulses.get(&cell.0) {
            None => (1.0, 0.0),
            Some((Pulse::Struck, age)) => {
                let left = 1.0 - age / PULSE_SECONDS;
                (1.0 + 0.16 * left * left, left)
            }
            Some((Pulse::Grown, age)) => (easing::back_out(age / PULSE_SECONDS), 0.0),
        }
    }

    /// Where a ball has been, leaving out the tick that the picture has not reached yet.
    pub(super) fn trail(&self, ball: u32) -> impl Iterator<Item = [f32; 2]> {
        self.trails.get(&ball).into_iter().flatten().skip(1).copied()
    }

    pub(super) fn paint_debris(&mut self, canvas: &Canvas, seconds: f32, with_flares: bool) {
        let flares = self.flares.iter().filter(|_| with_flares).map(|&(at, color, size, age)| {
            Sprite::at(at).scaled(size / 64.0).tinted(light(color, 0.8 * (1.0 - age / FLARE_SECONDS).powi(2)))
        });
        canvas.sprites(GLOW, Vec2::splat(64.0), flares);
        self.particles.paint(canvas, seconds);
    }

    pub(super) fn paint_captions(&self, canvas: &Canvas) {
        for Caption { text, color, at, age } in &self.captions {
            let share = age / CAPTION_SECONDS;
            let text =
                Text::new(text, 19.0).color(*color).outline(1.6, rgb(0x14102e)).faded(3.0 * (1.0 - share));
            let rise = vec2(0.0, 14.0 + 36.0 * easing::cubic_out(share));
            canvas.text(*at - rise, text.scaled(easing::back_out((8.0 * share).min(1.0))));
        }
    }
}
