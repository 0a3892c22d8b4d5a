//! Score, next fruit, clock, and the chain of all eleven.

use std::f32::consts::{FRAC_PI_2, TAU};

use carom_core::TICKS_PER_SECOND;
use carom_games::watermelon::{Kind, Watermelon};
use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::fruit::{self, Mood};
use super::layout::Layout;
use super::{ALARM, COCOA};
use crate::art;
use crate::draw::{Art, Canvas, Sprite, Text, clock_time, ease_share, grouped, rgb};
use crate::games::Shot;

const BUBBLE: Art = art!("art/bubble.svg");
const PLATE: Color32 = Color32::from_rgba_premultiplied(222, 219, 212, 222);
const CHAIN_RADIUS: f32 = 108.0;
const LAST_SECONDS: u32 = 10;

#[derive(Default)]
pub(super) struct Hud {
    /// Runs after the true score, so that points are seen to be counted.
    counted_score: Option<f32>,
}

impl Hud {
    pub(super) fn paint(&mut self, canvas: &Canvas, layout: &Layout, shot: &Shot<Watermelon>) {
        let bob = |phase: f32| {
            vec2(0.0, if shot.viewer.reduced_motion { 0.0 } else { 3.0 * (1.3 * shot.time + phase).sin() })
        };
        self.paint_score(canvas, layout, shot);
        paint_next(canvas, layout.next + bob(2.0), if layout.is_upright { 0.6 } else { 1.0 }, shot.view.next);
        paint_chain(canvas, layout, shot.view.fruits.iter().map(|fruit| fruit.kind).max());
        if let Some(ticks) = shot.view.ticks_left {
            let is_last = ticks <= LAST_SECONDS * TICKS_PER_SECOND;
            let beat = (ticks % TICKS_PER_SECOND) as f32 / TICKS_PER_SECOND as f32;
            let size = if layout.is_upright { 44.0 } else { 68.0 };
            let clock = Text::new(clock_time(ticks), size).outline(5.0, if is_last { ALARM } else { COCOA });
            canvas.text(layout.clock, clock.scaled(if is_last { 1.0 + 0.2 * beat.powi(4) } else { 1.0 }));
        }
    }

    fn paint_score(&mut self, canvas: &Canvas, layout: &Layout, shot: &Shot<Watermelon>) {
        let score = shot.view.score as f32;
        let counted = self.counted_score.get_or_insert(score);
        *counted +=
            (score - *counted) * if shot.elapsed == 0.0 { 1.0 } else { ease_share(9.0, shot.elapsed) };
        let swell = 1.0 + ((score - *counted) / 300.0).clamp(0.0, 0.18);
        let caption = match shot.viewer.best {
            Some(best) if shot.view.score > best => "New best!".to_owned(),
            Some(best) => format!("Best {}", grouped(best)),
            None => "Score".to_owned(),
        };
        if layout.is_upright {
            canvas.rect(Rect::from_center_size(layout.score, vec2(240.0, 110.0)), 40.0, PLATE);
        } else {
            canvas.sprite(BUBBLE, Vec2::splat(240.0), Sprite::at(layout.score));
        }
        let figure =
            Text::new(grouped(counted.round() as i64), 58.0).color(rgb(0xffd84a)).outline(4.5, COCOA);
        canvas.text(layout.score + vec2(0.0, 14.0), figure.max_width(190.0).scaled(swell));
        canvas.text(layout.score - vec2(0.0, 34.0), Text::new(caption, 26.0).color(COCOA).max_width(180.0));
    }
}

fn paint_next(canvas: &Canvas, center: Pos2, scale: f32, next: Kind) {
    canvas.sprite(BUBBLE, Vec2::splat(210.0 * scale), Sprite::at(center));
    canvas.text(center - vec2(0.0, 66.0 * scale), Text::new("Next", 28.0 * scale.sqrt()).color(COCOA));
    let radius = (next.radius() + 8.0) * scale.powf(0.8);
    fruit::paint_sized(canvas, next, Mood::Calm, radius, Sprite::at(center + vec2(0.0, 20.0 * scale)));
}

/// `reached` is the largest fruit in the jar. The larger ones are still asleep.
fn paint_chain(canvas: &Canvas, layout: &Layout, reached: Option<Kind>) {
    let radius = |kind: Kind| 13.5 + 1.9 * f32::from(kind as u8);
    let length: f32 = Kind::ALL.iter().map(|&kind| 2.0 * radius(kind) + 4.0).sum();
    let place = |along: f32| match layout.is_upright {
        true => layout.chain + vec2(along - length / 2.0, 0.0),
        false => layout.chain + Vec2::angled(0.3 - FRAC_PI_2 + (TAU - 0.6) * along / length) * CHAIN_RADIUS,
    };
    if layout.is_upright {
        canvas.rect(Rect::from_center_size(layout.chain, vec2(length + 28.0, 84.0)), 42.0, PLATE);
    } else {
        canvas.sprite(BUBBLE, Vec2::splat(2.0 * CHAIN_RADIUS + 84.0), Sprite::at(layout.chain));
        let arc = |share: f32| layout.chain + Vec2::angled(0.5 - FRAC_PI_2 + 4.9 * share) * 50.0;
        let (tip, ahead) = (arc(1.0), (arc(1.01) - arc(1.0)).normalized());
        let color = rgb(0xf0a878);
        canvas.line((0..=32).map(|step| arc(step as f32 / 32.0)), 9.0, color);
        canvas.polygon(
            [
                tip + ahead * 22.0,
                tip - ahead * 2.0 - ahead.rot90() * 15.0,
                tip - ahead * 2.0 + ahead.rot90() * 15.0,
            ],
            color,
        );
    }
    let mut along = 0.0;
    for kind in Kind::ALL {
        let mood = if Some(kind) <= reached { Mood::Calm } else { Mood::Blinking };
        fruit::paint_sized(canvas, kind, mood, radius(kind), Sprite::at(place(along + radius(kind) + 2.0)));
        along += 2.0 * radius(kind) + 4.0;
    }
}
