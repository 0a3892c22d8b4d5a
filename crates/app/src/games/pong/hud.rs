//! Scores and read-outs, and the plot of the player's level.

use carom_games::pong::{LevelHistory, Pong, Side, TOP_LEVEL, View};
use egui::{Align2, Color32, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::font::{can_write, write};
use super::tube::{BLACK, DIM, HOT, WHITE, phosphor};
use super::{Effects, Layout};
use crate::draw::{Canvas, GLOW, Sprite, Text, light};
use crate::games::Shot;

/// The size of a dot of small print, in u.
pub(super) const SMALL: f32 = 0.3;
/// In points: two whole pixels even where the interface is shrunk.
const PLOT_DOT: f32 = 2.2;
/// Shorter rallies are not counted aloud.
const NOTABLE_RALLY: u16 = 5;

fn score_place(layout: &Layout, side: Side) -> Pos2 {
    layout.half(side).lerp_inside(vec2(0.5, if layout.is_upright() { 0.34 } else { 0.19 }))
}

pub(super) fn paint_scores(canvas: &Canvas, layout: &Layout, shot: &Shot<Pong>, effects: &Effects) {
    for side in Side::BOTH {
        let at = score_place(layout, side);
        let (score, fresh) = (shot.view.scores[side.index()], effects.breaches[side.other().index()]);
        let dot = if score < 1000 { 1.9 } else { 1.2 } * (1.0 + 0.25 * fresh.powi(4));
        let color = phosphor(side).lerp_to_gamma(WHITE, fresh * fresh).gamma_multiply(0.8 + 0.2 * fresh);
        canvas.sprite(
            GLOW,
            Vec2::splat(16.0),
            Sprite::at(at).scaled(2.2).tinted(light(phosphor(side), 0.16 + 0.3 * fresh)),
        );
        write(canvas, at, Align2::CENTER_CENTER, &score.to_string(), dot, color);
    }
}

fn name_of<'a>(side: Side, shot: &Shot<'a, Pong>) -> &'a str {
    let Shot { view, viewer, .. } = *shot;
    match view.goal {
        None if view.paddles[side.index()].automatic => "CPU",
        None if !viewer.seats.is_empty() => "You",
        _ => viewer.names.get(usize::from(view.seat_of(side))).map_or("", String::as_str),
    }
}

/// In block capitals if they have its letters, and if it fits in `width`.
fn write_name(canvas: &Canvas, at: Pos2, name: &str, dot: f32, width: f32, color: Color32) {
    match can_write(name) && 5.0 * dot * name.len() as f32 <= width {
        true => write(canvas, at, Align2::CENTER_CENTER, name, dot, color),
        false => _ = canvas.text(at, Text::new(name, 8.0 * dot).color(color).max_width(width)),
    }
}

pub(super) fn paint_names(canvas: &Canvas, layout: &Layout, shot: &Shot<Pong>) {
    for side in Side::BOTH {
        let (at, color) = (score_place(layout, side) + vec2(0.0, 7.5), phosphor(side).gamma_multiply(0.8));
        write_name(canvas, at, name_of(side, shot), SMALL, 36.0, color);
    }
}

/// A band across the court, once a side has reached the goal.
pub(super) fn paint_winner(canvas: &Canvas, layout: &Layout, shot: &Shot<Pong>) {
    let has_won = |side: &Side| Some(shot.view.scores[side.index()]) == shot.view.goal;
    let Some(side) = Side::BOTH.into_iter().find(has_won) else { return };
    let (court, color) = (layout.court(), phosphor(side));
    let band = Rect::from_center_size(court.center(), vec2(court.width(), 13.0));
    canvas.rect(band, 0.0, BLACK);
    canvas.outline(band, 0.0, 0.3, color);
    write_name(canvas, band.center() - vec2(0.0, 3.0), name_of(side, shot), 1.5 * SMALL, 46.0, WHITE);
    write(canvas, band.center() + vec2(0.0, 2.2), Align2::CENTER_CENTER, "Wins", 3.0 * SMALL, color);
}

/// The level or the goal on one side of the net, and the rally on the other.
pub(super) fn paint_status(canvas: &Canvas, layout: &Layout, view: &View, level_change: f32) {
    let (standing, color) = match view.goal {
        Some(goal) if view.scores.contains(&(goal - 1)) && !view.scores.contains(&goal) => {
            ("Match point".to_owned(), HOT)
        }
        Some(goal) => (format!("First to {goal}"), DIM),
        None => {
            let arrow =
                [(level_change > 0.0, "↑ "), (level_change < 0.0, "↓ ")].into_iter().find(|arrow| arrow.0);
            let text = format!("{}Level {}", arrow.map_or("", |arrow| arrow.1), view.level);
            (text, DIM.lerp_to_gamma(WHITE, level_change.abs().min(1.0)))
        }
    };
    let (court, inset) = (layout.court(), vec2(2.0, 0.0));
    let [first, second] = if layout.is_upright() {
        let lift = vec2(0.0, -2.2);
        [
            (court.left_center() + lift + inset, Align2::LEFT_CENTER),
            (court.right_center() + lift - inset, Align2::RIGHT_CENTER),
        ]
    } else {
        let foot = court.center_bottom() - vec2(0.0, 2.6);
        [(foot - inset, Align2::RIGHT_CENTER), (foot + inset, Align2::LEFT_CENTER)]
    };
    write(canvas, first.0, first.1, &standing, SMALL, color);
    if view.rally >= NOTABLE_RALLY {
        let (word, color) = if view.overtime > 0.0 { ("Overtime", HOT) } else { ("Rally", DIM) };
        write(canvas, second.0, second.1, &format!("{word} {}", view.rally), SMALL, color);
    }
}

/// What has adapted, as each side's lines of text.
pub(super) fn readout(view: &View, side: Side, automatic: bool) -> [String; 2] {
    let paddle = &view.paddles[side.index()];
    let accuracy = match automatic {
        true => format!("Accuracy {:.2} - {:.1}", paddle.accuracy / 10.0, paddle.accuracy),
        false => "Accuracy deactivated".to_owned(),
    };
    let shared = match side {
        Side::Left => format!("Crossing {:.1} s", view.crossing_seconds),
        Side::Right => format!("Paddle height {:.0}%", 100.0 * paddle.height),
    };
    [accuracy, shared]
}

pub(super) fn paint_readout(canvas: &Canvas, layout: &Layout, side: Side, [accuracy, shared]: [String; 2]) {
    let half = layout.half(side);
    let at = if layout.is_upright() { half.center() } else { half.center_bottom() - vec2(0.0, 8.6) };
    write(canvas, at, Align2::CENTER_CENTER, &accuracy, SMALL, phosphor(side));
    write(canvas, at + vec2(0.0, 2.7), Align2::CENTER_CENTER, &shared, SMALL, WHITE);
}

pub(super) fn plot_levels(ui: &mut Ui, history: &LevelHistory, view: &View) {
    let height = (0.2 * ui.ctx().content_rect().height()).clamp(90.0, 150.0);
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Your level over the match"));
    let canvas = Canvas::new(ui.painter().clone());
    canvas.rect(frame, 12.0, BLACK);
    let plot = Rect::from_min_max(frame.min + vec2(36.0, 16.0), frame.max - vec2(18.0, 28.0));

    let levels = || history.levels.iter().copied().chain([view.level]);
    let low = levels().min().unwrap_or(1).saturating_sub(1).max(1);
    let high = levels().max().unwrap_or(1).saturating_add(1).min(TOP_LEVEL).max(low + 1);
    let points_played = view.scores.iter().sum::<u32>();
    let place = |point: u32, level: u8| {
        let up = (f32::from(level) - f32::from(low)) / f32::from(high - low);
        plot.lerp_inside(vec2(point as f32 / points_played.max(1) as f32, 1.0 - up))
    };
    for level in [low, low.midpoint(high), high] {
        let left = place(0, level);
        canvas.line([left, pos2(plot.right(), left.y)], 1.0, DIM.gamma_multiply(0.3));
        write(&canvas, left - vec2(9.0, 0.0), Align2::RIGHT_CENTER, &level.to_string(), PLOT_DOT, DIM);
    }
    let samples =
        (0..).zip(&history.levels).map(|(sample, &level)| place(sample * history.points_per_sample, level));
    let now = place(points_played.max(1), view.level);
    let mut curve: Vec<Pos2> = samples.chain([now]).collect();
    curve.dedup();
    let color = phosphor(Side::Left);
    shade_under(&canvas, &curve, plot.bottom(), color);
    canvas.line(curve, 2.0, color);
    canvas.circle(now, 4.5, WHITE);
    let caption = format!("Level by point. Best rally {}", view.longest_rally);
    write(&canvas, frame.center_bottom() - vec2(0.0, 13.0), Align2::CENTER_CENTER, &caption, PLOT_DOT, DIM);
}

fn shade_under(canvas: &Canvas, curve: &[Pos2], bottom: f32, color: Color32) {
    let edges = curve.iter().map(|&top| {
        [(top, light(color, (bottom - top.y) / 300.0)), (pos2(top.x, bottom), Color32::TRANSPARENT)]
    });
    canvas.ribbon(edges);
}
