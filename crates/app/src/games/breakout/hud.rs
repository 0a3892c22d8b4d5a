//! The score, the lives, the running effects and the banners.

use carom_core::TICKS_PER_SECOND;
use carom_games::breakout::{Bonus, Breakout, Effect, Phase};
use egui::emath::easing;
use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use super::{Layout, bonuses};
use crate::art;
use crate::draw::{Art, Canvas, Sprite, Text, clock_time, ease_share, grouped, rgb};
use crate::games::Shot;
use crate::input::Device;

const HEART: Art = art!("art/bonus/life.svg");
const INK: Color32 = rgb(0x14102e);
const PANEL: Color32 = Color32::from_rgba_premultiplied(6, 5, 20, 150);
const LABEL: Color32 = rgb(0xb7bde8);
const GOLD: Color32 = rgb(0xffd65c);
const ALARM: Color32 = rgb(0xff6b81);
/// The race's clock turns red for this long.
const HURRY_SECONDS: u32 = 15;
const GAUGE_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub(super) struct Hud {
    pub(super) launch_key: &'static str,
    /// The score as it is shown, rolling towards the true one.
    score: Option<f64>,
    phase: Option<Phase>,
    seconds_in_phase: f32,
}

impl Hud {
    pub(super) fn paint(&mut self, canvas: &Canvas, layout: &Layout, shot: &Shot<Breakout>) {
        let view = shot.view;
        let is_same_phase = self.phase.replace(view.phase) == Some(view.phase);
        self.seconds_in_phase = if is_same_phase { self.seconds_in_phase + shot.elapsed } else { 0.0 };
        let score = self.score.get_or_insert(view.score as f64);
        let share = if shot.elapsed > 0.0 { ease_share(14.0, shot.elapsed) } else { 1.0 };
        *score += (view.score as f64 - *score) * f64::from(share);

        let cards =
            if layout.is_portrait { row_of_cards(layout.status) } else { column_of_cards(layout.status) };
        let best = shot.viewer.best.map(|best| format!("Best {}", grouped(best.max(view.score))));
        card(canvas, cards[0], "SCORE", &grouped(score.round() as i64), GOLD, best.as_deref());
        let level = format!("{} / {}", view.level, shot.stage.levels);
        card(canvas, cards[1], "LEVEL", &level, Color32::WHITE, Some(&shot.stage.name));
        match view.ticks_left {
            Some(ticks) => {
                let color = if ticks < HURRY_SECONDS * TICKS_PER_SECOND { ALARM } else { Color32::WHITE };
                card(canvas, cards[2], "TIME", &clock_time(ticks), color, None);
            }
            None => paint_lives(canvas, cards[2], view.lives),
        }
        paint_gauges(canvas, layout, view.effects.running());
        self.paint_banner(canvas, layout, shot);
    }

    fn paint_banner(&self, canvas: &Canvas, layout: &Layout, shot: &Shot<Breakout>) {
        let Shot { view, stage, viewer, .. } = *shot;
        let (field, pop) = (layout.field(), easing::back_out((5.0 * self.seconds_in_phase).min(1.0)));
        let line = |at, text: &str, size: f32, color| {
            let text =
                Text::new(text, size).color(color).outline(size / 12.0, INK).max_width(field.width() - 40.0);
            canvas.text(at, text.scaled(pop));
        };
        match view.phase {
            Phase::Serving => {
                let at = field.center_bottom() - vec2(0.0, 36.0 * layout.stretch + 74.0);
                line(at, &stage.name, 30.0, Color32::WHITE);
                if !stage.author.is_empty() && stage.author != "Carom" {
                    line(at + vec2(0.0, 25.0), &format!("by {}", stage.author), 15.0, LABEL);
                }
                let hint = match viewer.device {
                    _ if viewer.seats.is_empty() => "",
                    Device::Mouse => "Click to launch",
                    Device::Keyboard => &format!("Press {} to launch", self.launch_key),
                    Device::Touch => "Slide to move, lift to launch",
                    Device::Gamepad => "Press the bottom button to launch",
                };
                line(
                    field.center_bottom() - vec2(0.0, 10.0 * layout.stretch),
                    hint,
                    14.0 * layout.stretch.sqrt(),
                    LABEL,
                );
            }
            Phase::Cleared if view.bricks_left > 0 => line(field.center(), "Skipped", 48.0, Color32::WHITE),
            Phase::Cleared => line(field.center(), "Level clear!", 60.0, GOLD),
            Phase::Missed | Phase::Playing => {}
        }
    }
}

fn column_of_cards(status: Rect) -> [Rect; 3] {
    [0.0, 1.0, 2.0]
        .map(|place| Rect::from_min_size(status.min + vec2(0.0, 88.0 * place), vec2(status.width(), 80.0)))
}

fn row_of_cards(status: Rect) -> [Rect; 3] {
    [(0.0, 0.36), (0.375, 0.72), (0.735, 1.0)]
        .map(|(from, to)| Rect::from_min_max(status.lerp_inside([from, 0.0]), status.lerp_inside([to, 1.0])))
}

fn card(canvas: &Canvas, rect: Rect, label: &str, value: &str, color: Color32, note: Option<&str>) {
    canvas.rect(rect, 12.0, PANEL);
    canvas.outline(rect, 12.0, 1.0, Color32::from_white_alpha(26));
    let line = |y: f32, text: &str, size, color| {
        let text = Text::new(text, size).color(color).max_width(rect.width() - 12.0);
        canvas.text(pos2(rect.center().x, rect.top() + y), text);
    };
    let note = note.filter(|note| !note.is_empty());
    line(15.0, label, 13.0, LABEL);
    line(if note.is_some() { 39.0 } else { 46.0 }, value, 27.0, color);
    line(64.0, note.unwrap_or_default(), 14.0, LABEL);
}

fn paint_lives(canvas: &Canvas, rect: Rect, lives: u8) {
    card(canvas, rect, "LIVES", "", LABEL, None);
    let per_row = if lives > 5 { lives.div_ceil(2) } else { lives.max(1) };
    let (rows, pitch) = (lives.div_ceil(per_row), ((rect.width() - 10.0) / 5.0).min(23.0));
    let hearts = (0..lives).map(|life| {
        let place = |index: u8, count: u8| pitch * (f32::from(index) - f32::from(count - 1) / 2.0);
        let offset = vec2(place(life % per_row, per_row), 8.0 + place(life / per_row, rows));
        Sprite::at(rect.center() + offset).tinted(bonuses::look(Bonus::Life).color)
    });
    canvas.sprites(HEART, Vec2::splat(pitch - 1.0), hearts);
}

/// Each running effect, with its seconds and a bar that runs down.
fn paint_gauges(canvas: &Canvas, layout: &Layout, effects: &[Effect]) {
    let (tray, columns) = (layout.gauges, if layout.is_portrait { 3 } else { 1 });
    let rows = effects.len().div_ceil(columns).max(1) as f32;
    let zoom = if layout.is_portrait { 1.3 } else { 1.0 };
    let pitch = vec2(tray.width() / columns as f32, (zoom * GAUGE_HEIGHT + 5.0).min(tray.height() / rows));
    let first = if layout.is_portrait { tray.min } else { tray.left_bottom() - vec2(0.0, rows * pitch.y) };
    for (index, effect) in effects.iter().enumerate() {
        let corner = first + pitch * vec2((index % columns) as f32, (index / columns) as f32);
        let rect = Rect::from_min_size(corner, pitch - vec2(if layout.is_portrait { 6.0 } else { 0.0 }, 4.0));
        let (round, zoom) = (rect.height() / 2.0, rect.height() / GAUGE_HEIGHT);
        let left = effect.ticks_left as f32 / effect.ticks.max(1) as f32;
        canvas.rect(rect, round, PANEL);
        let bar = canvas.clipped(rect.with_max_x(rect.left() + left * rect.width()));
        bar.rect(rect, round, bonuses::look(effect.bonus).color.gamma_multiply(0.5));
        canvas.outline(rect, round, 1.0, Color32::from_white_alpha(40));
        bonuses::paint(
            canvas,
            effect.bonus,
            Sprite::at(rect.left_center() + vec2(25.0 * zoom, 0.0)).scaled(zoom),
        );
        let seconds = Text::new(format!("{} s", effect.ticks_left.div_ceil(TICKS_PER_SECOND)), 17.0 * zoom);
        canvas.text(rect.right_center() - vec2(10.0, 0.0), seconds.align(Align2::RIGHT_CENTER));
    }
}
