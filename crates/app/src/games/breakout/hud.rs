//! The score, the level, the lives and the running effects.

use carom_core::TICKS_PER_SECOND;
use carom_games::breakout::{Bonus, Breakout, Effect};
use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use super::{Layout, bonuses};
use crate::art;
use crate::draw::{Art, Canvas, Sprite, Text, clock_time, ease_share, grouped, rgb};
use crate::games::Shot;

const HEART: Art = art!("art/bonus/life.svg");
pub(super) const INK: Color32 = rgb(0x14102e);
const PANEL: Color32 = Color32::from_rgba_premultiplied(6, 5, 20, 150);
pub(super) const LABEL: Color32 = rgb(0xb7bde8);
pub(super) const GOLD: Color32 = rgb(0xffd65c);
pub(super) const ALARM: Color32 = rgb(0xff6b81);
/// The race's clock turns red for this long.
const HURRY_SECONDS: u32 = 15;
const GAUGE_HEIGHT: f32 = 32.0;
/// A card's text is sized for this height, and grows with it.
const CARD_HEIGHT: f32 = 84.0;

#[derive(Default)]
pub(super) struct Hud {
    /// The score as it is shown, rolling towards the true one.
    score: Option<f64>,
    /// Each life that has been lost leaves an empty heart.
    most_lives: u8,
}

impl Hud {
    pub(super) fn paint(&mut self, canvas: &Canvas, layout: &Layout, shot: &Shot<Breakout>) {
        let view = shot.view;
        let score = self.score.get_or_insert(view.score as f64);
        let share = if shot.elapsed > 0.0 { ease_share(14.0, shot.elapsed) } else { 1.0 };
        *score += (view.score as f64 - *score) * f64::from(share);
        self.most_lives = self.most_lives.max(view.lives);

        let cards =
            if layout.is_portrait { row_of_cards(layout.status) } else { column_of_cards(layout.status) };
        let best = shot.viewer.best.map(|best| format!("Best {}", grouped(best.max(view.score))));
        card(canvas, cards[0], "SCORE", &grouped(score.round() as i64), GOLD, best.as_deref());
        let level = format!("{} / {}", view.level, shot.stage.levels);
        let bricks = format!("{} brick{}", view.bricks_left, if view.bricks_left == 1 { "" } else { "s" });
        card(canvas, cards[1], "LEVEL", &level, Color32::WHITE, Some(&bricks));
        match view.ticks_left {
            Some(ticks) => {
                let color = if ticks < HURRY_SECONDS * TICKS_PER_SECOND { ALARM } else { Color32::WHITE };
                card(canvas, cards[2], "TIME", &clock_time(ticks), color, None);
            }
            None => paint_lives(canvas, cards[2], view.lives, self.most_lives),
        }
        paint_gauges(canvas, layout, view.effects.running());
    }
}

/// A grip under the paddle, which shows a thumb that it need not cover the field.
pub(super) fn paint_slider(canvas: &Canvas, slider: Rect, paddle_x: f32, neon: Color32) {
    let radius = 0.36 * slider.height();
    let track = Rect::from_center_size(slider.center(), vec2(slider.width(), 2.0 * radius + 12.0));
    canvas.rect(track, radius + 6.0, PANEL);
    canvas.outline(track, radius + 6.0, 2.0, Color32::from_white_alpha(26));
    let knob = pos2(paddle_x, track.center().y)
        .min(track.shrink(radius + 6.0).max)
        .max(track.shrink(radius + 6.0).min);
    canvas.circle(knob, radius, neon.gamma_multiply(0.2));
    canvas.ring(knob, radius - 3.0, 3.0, neon.gamma_multiply(0.7));
    for side in [-1.0, 1.0] {
        let chevron = [vec2(12.0, -11.0), vec2(23.0, 0.0), vec2(12.0, 11.0)];
        canvas.line(chevron.map(|point| knob + point * vec2(side, 1.0)), 4.5, neon);
    }
}

fn column_of_cards(status: Rect) -> [Rect; 3] {
    [0.0, 1.0, 2.0].map(|place| {
        Rect::from_min_size(
            status.min + vec2(0.0, (CARD_HEIGHT + 8.0) * place),
            vec2(status.width(), CARD_HEIGHT),
        )
    })
}

fn row_of_cards(status: Rect) -> [Rect; 3] {
    [(0.0, 0.36), (0.375, 0.68), (0.695, 1.0)]
        .map(|(from, to)| Rect::from_min_max(status.lerp_inside([from, 0.0]), status.lerp_inside([to, 1.0])))
}

fn card(canvas: &Canvas, rect: Rect, label: &str, value: &str, color: Color32, note: Option<&str>) {
    canvas.rect(rect, 12.0, PANEL);
    canvas.outline(rect, 12.0, 1.0, Color32::from_white_alpha(26));
    let zoom = rect.height() / CARD_HEIGHT;
    let line = |y: f32, text: &str, size: f32, color| {
        let text = Text::new(text, size * zoom).color(color).max_width(rect.width() - 12.0);
        canvas.text(pos2(rect.center().x, rect.top() + y * zoom), text);
    };
    line(15.0, label, 15.0, LABEL);
    line(if note.is_some() { 41.0 } else { 49.0 }, value, 28.0, color);
    line(68.0, note.unwrap_or_default(), 16.0, LABEL);
}

fn paint_lives(canvas: &Canvas, rect: Rect, lives: u8, places: u8) {
    card(canvas, rect, "LIVES", "", LABEL, None);
    let per_row = if places > 5 { places.div_ceil(2) } else { places.max(1) };
    let (rows, pitch) = (places.div_ceil(per_row), ((rect.width() - 10.0) / 5.0).min(0.3 * rect.height()));
    let hearts = (0..places).map(|life| {
        let place = |index: u8, count: u8| pitch * (f32::from(index) - f32::from(count - 1) / 2.0);
        let offset = vec2(place(life % per_row, per_row), 9.0 + place(life / per_row, rows));
        let color =
            if life < lives { bonuses::look(Bonus::Life).color } else { Color32::from_white_alpha(36) };
        Sprite::at(rect.center() + offset).tinted(color)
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
