//! Trails, flashes and sounds.

use std::collections::{BTreeMap, VecDeque};

use carom_core::{Frame, TICK_SECONDS};
use carom_games::balls::{Balls, Event, Id, Thing, View, WALL};
use egui::{Color32, Vec2};
use glam::Vec2 as Point;

use super::layout::Lens;
use super::overlays::paint_normal;
use super::sounds;
use super::things::HALO;
use crate::audio::{Speaker, Style};
use crate::draw::{Canvas, Sprite, rgb};
use crate::ui::theme::GOLD;

/// More balls than this leave no trails, and their knocks no ripples.
const FEW_BALLS: usize = 80;
const TRAIL_STEPS: usize = 90;
const STEPS_A_DOT: usize = 4;
/// In points.
const DOT_SIZE: f32 = 12.0;
const RIPPLE_SECONDS: f32 = 0.45;
const MOST_RIPPLES: usize = 400;
/// Knocks are heard at no more than this rate, a few at a time, and fainter in a crowd.
const KNOCKS_A_SECOND: f32 = 16.0;
const KNOCKS_AT_ONCE: f32 = 3.0;
const AUDIBLE_SPEED: f32 = 18.0;
const LOUDEST_SPEED: f32 = 350.0;

struct Ripple {
    at: Point,
    radius: f32,
    /// That of a knock. One with none marks a thing's coming or going.
    normal: Option<Point>,
    strength: f32,
    age: f32,
}

#[derive(Default)]
pub(super) struct Effects {
    /// Newest first.
    trails: BTreeMap<Id, VecDeque<Point>>,
    ripples: Vec<Ripple>,
    knocks_allowed: f32,
    steps: u32,
}

impl Effects {
    pub(super) fn react(&mut self, frame: &Frame<Balls>, speaker: &mut Speaker) {
        let view = &frame.view;
        if std::mem::replace(&mut self.steps, view.steps) != view.steps {
            self.extend_trails(view);
            // A knock's mark ages by the step, so that it stays while the clock is stopped.
            self.age_ripples(TICK_SECONDS, |ripple| ripple.normal.is_some());
        }
        self.knocks_allowed = (self.knocks_allowed + KNOCKS_A_SECOND * TICK_SECONDS).min(KNOCKS_AT_ONCE);
        let is_lone = frame.events.iter().filter(|event| !matches!(event, Event::Hit { .. })).count() == 1;
        for event in &frame.events {
            match *event {
                Event::Hit { a, b, x, y, degrees, speed } => {
                    let size =
                        |id| view.thing(id).map_or(f32::MAX, |thing| thing.shape.half_size().max_element());
                    let (at, radius) = (Point::new(x, y), size(a).min(size(b)).min(60.0));
                    let strength = (speed / LOUDEST_SPEED).sqrt().min(1.0);
                    let normal = Some(Point::from_angle(degrees.to_radians()));
                    self.ripple(Ripple { at, radius, normal, strength, age: 0.0 });
                    if speed > AUDIBLE_SPEED && self.knocks_allowed >= 1.0 {
                        self.knocks_allowed -= 1.0;
                        let crowd = (view.count() as f32 / 20.0).max(1.0).powf(-0.2);
                        let style = Style { gain: strength * crowd, ..voice(radius, x / view.width) };
                        speaker.play_styled(if a == WALL { sounds::THUD } else { sounds::CLICK }, style);
                    }
                }
                Event::Added { id } if is_lone => {
                    view.thing(id).into_iter().for_each(|thing| self.greet(&thing, view, speaker))
                }
                Event::Removed { x, y, .. } if is_lone => {
                    self.ripple(Ripple {
                        at: Point::new(x, y),
                        radius: 14.0,
                        normal: None,
                        strength: 1.0,
                        age: 0.0,
                    });
                    speaker.play(sounds::POOF);
                }
                Event::NoRoom => speaker.play(sounds::REFUSAL),
                Event::LimitReached => speaker.play(sounds::BELL),
                Event::Reset => {
                    *self = Self::default();
                    speaker.play(sounds::REWIND);
                }
                _ => {}
            }
        }
    }

    fn greet(&mut self, thing: &Thing, view: &View, speaker: &mut Speaker) {
        let radius = thing.shape.half_size().max_element();
        self.ripple(Ripple { at: thing.position, radius, normal: None, strength: 1.0, age: 0.0 });
        speaker.play_styled(sounds::PLOP, voice(radius, thing.position.x / view.width));
    }

    fn ripple(&mut self, ripple: Ripple) {
        if self.ripples.len() < MOST_RIPPLES {
            self.ripples.push(ripple);
        }
    }

    fn age_ripples(&mut self, seconds: f32, is_aged: fn(&Ripple) -> bool) {
        self.ripples
            .iter_mut()
            .filter(|ripple| is_aged(ripple))
            .for_each(|ripple| ripple.age += seconds / RIPPLE_SECONDS);
        self.ripples.retain(|ripple| ripple.age < 1.0);
    }

    fn extend_trails(&mut self, view: &View) {
        let mut old = std::mem::take(&mut self.trails);
        for ball in view.balls.iter().filter(|_| view.balls.len() <= FEW_BALLS) {
            // A ball that was carried while the clock was stopped starts a new trail.
            let reach = 2.0 * TICK_SECONDS * ball.vx.hypot(ball.vy) + ball.radius;
            let mut trail = old
                .remove(&ball.id)
                .filter(|trail| trail[0].distance(ball.position()) < reach)
                .unwrap_or_default();
            trail.push_front(ball.position());
            trail.truncate(TRAIL_STEPS);
            self.trails.insert(ball.id, trail);
        }
    }

    /// A dot every few steps, as under a stroboscope: the faster the ball, the further apart they lie.
    pub(super) fn paint_trails(&self, canvas: &Canvas, lens: Lens, view: &View) {
        let mut dots = Vec::new();
        for ball in view.balls.iter().take(FEW_BALLS) {
            let Some(trail) = self.trails.get(&ball.id).filter(|trail| trail[0] == ball.position()) else {
                continue;
            };
            let size = (0.5 * ball.radius * lens.scale / DOT_SIZE).clamp(0.25, 1.0);
            let flashes =
                trail.iter().enumerate().skip(1 + view.steps.wrapping_sub(1) as usize % STEPS_A_DOT);
            dots.extend(flashes.step_by(STEPS_A_DOT).map(|(age, &point)| {
                let left = 1.0 - age as f32 / TRAIL_STEPS as f32;
                Sprite::at(lens.to_screen(point))
                    .scaled(size * (0.4 + 0.6 * left))
                    .tinted(rgb(ball.color))
                    .faded(0.9 * left)
            }));
        }
        canvas.sprites(HALO, Vec2::splat(DOT_SIZE), dots);
    }

    pub(super) fn paint_ripples(&mut self, canvas: &Canvas, lens: Lens, view: &View, elapsed: f32) {
        self.age_ripples(elapsed, |ripple| ripple.normal.is_none());
        let mut flashes = Vec::new();
        for ripple in
            self.ripples.iter().filter(|ripple| ripple.normal.is_none() || view.balls.len() <= FEW_BALLS)
        {
            let (center, radius, left) =
                (lens.to_screen(ripple.at), ripple.radius * lens.scale, 1.0 - ripple.age);
            let spread = 1.0 - left * left * left;
            let reach = if ripple.normal.is_some() {
                (radius + 10.0).min(46.0) * ripple.strength * spread
            } else {
                radius + 26.0 * spread
            };
            canvas.ring(
                center,
                reach,
                0.5 + 2.5 * left,
                Color32::WHITE.gamma_multiply(0.7 * left * left * ripple.strength),
            );
            flashes.extend(
                ripple.normal.map(|_| Sprite::at(center).scaled(ripple.strength).faded(left.powi(5))),
            );
        }
        canvas.sprites(HALO, Vec2::splat(26.0), flashes);
    }

    /// A bounce is over within a step, so its contact is shown fading for a little longer.
    pub(super) fn paint_knocks(&self, canvas: &Canvas, lens: Lens) {
        for ripple in &self.ripples {
            let Some(normal) = ripple.normal else { continue };
            let length = (0.8 * ripple.radius * lens.scale).clamp(3.0, 20.0);
            let color = GOLD.gamma_multiply(1.0 - ripple.age);
            paint_normal(
                canvas,
                lens.to_screen(ripple.at),
                lens.stretch(normal).normalized() * length,
                color,
            );
        }
    }
}

/// Larger things ring lower, on a pentatonic scale so that any crowd is in tune.
fn voice(radius: f32, across: f32) -> Style {
    const SCALE: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];
    let degree = (3.5 * (20.0 / radius).log2()).round().clamp(-7.0, 9.0) as i32;
    let semitones = 12.0 * degree.div_euclid(5) as f32 + SCALE[degree.rem_euclid(5) as usize];
    Style { semitones, gain: 1.0, pan: (across - 0.5).clamp(-0.5, 0.5) * 1.4 }
}
