//! Score, best scores, next fruit, clock, and the chain of all eleven.

use std::cmp::Ordering;
use std::f32::consts::{FRAC_PI_2, TAU};

use carom_core::{Score, TICKS_PER_SECOND};
use carom_games::watermelon::{Kind, Watermelon};
use egui::{Align2, Color32, Pos2, Rect, Role, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::fruit::{self, Mood};
use super::layout::Layout;
use super::{ALARM, COCOA, largest_in};
use crate::art;
use crate::draw::{Art, Canvas, Sprite, Text, clock_time, ease_share, grouped, rgb};
use crate::games::Shot;
use crate::ui::medal;
use crate::ui::theme::WELL;

const BUBBLE: Art = art!("art/bubble.svg");
const PLATE: Color32 = Color32::from_rgba_premultiplied(222, 219, 212, 222);
const CHAIN_RADIUS: f32 = 108.0;
const HONEY: Color32 = rgb(0xffd84a);
const RECORDS_SHOWN: usize = 3;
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
        paint_chain(canvas, layout, largest_in(shot.view));
        if let Some((center, records)) = layout.records.zip(shot.viewer.records.as_deref()) {
            paint_records(canvas, center, records, shot.view.score);
        }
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
        let standing = shot.viewer.best.map(|best| match shot.view.score > best {
            true => "New best!".to_owned(),
            false => format!("Best {}", grouped(best)),
        });
        if layout.is_upright {
            canvas.rect(Rect::from_center_size(layout.score, vec2(216.0, 132.0)), 40.0, PLATE);
        } else {
            canvas.sprite(BUBBLE, Vec2::splat(240.0), Sprite::at(layout.score));
        }
        let middle = layout.score + vec2(0.0, if standing.is_some() { 0.0 } else { 15.0 });
        let figure = Text::new(grouped(counted.round() as i64), 58.0).color(HONEY).outline(4.5, COCOA);
        canvas.text(middle, figure.max_width(186.0).scaled(swell));
        canvas.text(middle - vec2(0.0, 45.0), Text::new("Score", 26.0).color(COCOA));
        if let Some(standing) = standing {
            canvas.text(middle + vec2(0.0, 46.0), Text::new(standing, 25.0).color(COCOA).max_width(170.0));
        }
    }
}

/// The best scores, with the game in play climbing through them once it is good enough.
fn paint_records(canvas: &Canvas, center: Pos2, records: &[Score], score: Score) {
    const PITCH: f32 = 56.0;
    let board = Rect::from_center_size(center, vec2(256.0, 72.0 + PITCH * RECORDS_SHOWN as f32));
    canvas.rect(board, 36.0, PLATE);
    canvas.text(board.center_top() + vec2(0.0, 32.0), Text::new("Best scores", 28.0).color(COCOA));
    let own_place = (score > 0).then(|| records.partition_point(|&record| record >= score));
    let mut records = records.iter().copied();
    for place in 0..RECORDS_SHOWN {
        let row = Rect::from_center_size(
            pos2(center.x, board.top() + 58.0 + PITCH * (place as f32 + 0.5)),
            vec2(board.width() - 28.0, PITCH - 6.0),
        );
        let is_own = own_place == Some(place);
        canvas.rect(row, 25.0, if is_own { HONEY } else { COCOA.gamma_multiply(0.1) });
        medal(canvas, row.left_center() + vec2(26.0, -1.0), 19.0, place as u32 + 1);
        let figure = if is_own { Some(score) } else { records.next() };
        let text = Text::new(figure.map_or("-".to_owned(), grouped), 32.0).color(COCOA);
        canvas.text(row.right_center() - vec2(20.0, 0.0), text.align(Align2::RIGHT_CENTER).max_width(150.0));
    }
}

/// For the results: all eleven, with those beyond `reached` in shadow.
pub(super) fn show_harvest(ui: &mut Ui, reached: Kind) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 50.0), egui::Sense::hover());
    let label = format!("You grew {} of the {} fruits", reached as u8 + 1, Kind::ALL.len());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &label));
    let canvas = Canvas::new(ui.painter().clone());
    canvas.rect(rect, 25.0, WELL);
    let pitch = (rect.width() - 40.0) / Kind::ALL.len() as f32;
    for kind in Kind::ALL {
        // The largest stands out, and its neighbours make room for it.
        let x = rect.left()
            + 20.0
            + pitch * (f32::from(kind as u8) + 0.5)
            + 9.0 * f32::from(kind.cmp(&reached) as i8);
        let sprite = Sprite::at(pos2(x, rect.center().y + 1.0));
        let (mood, radius, sprite) = match kind.cmp(&reached) {
            Ordering::Less => (Mood::Calm, 0.43 * pitch.min(32.0), sprite),
            Ordering::Equal => (Mood::Joyful, 21.0, sprite),
            Ordering::Greater => (Mood::Blinking, 0.43 * pitch.min(32.0), sprite.tinted(rgb(0x3a3560))),
        };
        fruit::paint_sized(&canvas, kind, mood, radius, sprite);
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
