//! The status line, the hint and the banners. All in points.

use carom_core::{Seat, TICK_SECONDS, TICKS_PER_SECOND, Tick};
use carom_games::cannon::Cannon;
use carom_games::cannon::tuning::{AFTERMATH, MOST_WIND};
use carom_games::cannon::view::{Kind, Outcome, Phase};
use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::actors::SHELL;
use super::effects::overshoot;
use super::layout::Layout;
use super::palette::{BRASS, CREAM, FLAME, INK, SEATS};
use crate::art;
use crate::draw::{Art, Canvas, Sprite, Text, grouped};
use crate::games::Shot;
use crate::ui::theme::{darker, font};

const STAR: Art = art!("art/star.svg");
const HEIGHT: f32 = 46.0;
const GAP: f32 = 8.0;
const PAUSE_BUTTON: f32 = 52.0;
/// On a small screen a hint covers part of the scene, so it does not stay.
const HINT_TICKS: Tick = 7 * TICKS_PER_SECOND;
/// When the first star of a banner lands, and the time between stars, in seconds.
pub(super) const STAR_BEAT: f32 = 0.25;
/// A turn with this many seconds left is counted down aloud.
pub(super) const HURRY: Tick = 5;

pub(super) fn paint(canvas: &Canvas, shot: &Shot<Cannon>, layout: &Layout) {
    let line =
        Rect::from_min_size(shot.area.min + Vec2::splat(GAP), vec2(shot.area.width() - 2.0 * GAP, HEIGHT));
    let first = line.with_max_x(line.right() - PAUSE_BUTTON);
    let (left, wind, right) = if layout.is_narrow {
        let second = line.translate(vec2(0.0, HEIGHT + GAP));
        let (wind, right) = second.split_left_right_at_fraction(0.36);
        (first, wind.with_max_x(wind.right() - GAP), right)
    } else {
        let wind = Rect::from_center_size(line.center(), vec2((0.19 * line.width()).min(190.0), HEIGHT));
        let left = first.with_max_x((wind.left() - GAP).min(first.left() + 320.0));
        (left, wind, first.with_min_x((wind.right() + GAP).max(first.right() - 268.0)))
    };
    wind_gauge(canvas, wind, shot.between(|view| view.wind));
    if let Kind::Duel { hits_to_win, turn_ticks } = shot.stage.kind {
        let (blue, red) = left.split_left_right_at_fraction(0.5);
        for (seat, rect) in (0..).zip([blue.with_max_x(blue.right() - 3.0), red.with_min_x(red.left() + 3.0)])
        {
            duellist(canvas, rect, shot, seat, hits_to_win, turn_ticks);
        }
    } else {
        title(canvas, left, shot);
    }
    counters(canvas, right, shot);
    let width = (shot.area.width() - 48.0).min(640.0);
    match shot.view.phase {
        Phase::Aftermath { ticks_left, outcome } => {
            let seconds = (AFTERMATH.saturating_sub(ticks_left) as f32 + shot.blend) * TICK_SECONDS;
            banner(canvas, shot, outcome, seconds);
        }
        _ => hint(canvas, pos2(line.center().x, wind.bottom() + GAP + 6.0), width, shot),
    }
}

fn plaque(canvas: &Canvas, rect: Rect) {
    canvas.rect(rect, 14.0, INK.gamma_multiply(0.8));
}

fn caption(text: impl ToString) -> Text {
    Text::new(text, 13.5).color(CREAM.gamma_multiply(0.9))
}

/// Three stars in a row, of which `earned` are lit.
pub(super) fn stars(canvas: &Canvas, center: Pos2, size: f32, earned: u8) {
    let star = |index: u8| {
        let sprite = Sprite::at(center + vec2((f32::from(index) - 1.0) * 0.92 * size, 0.0));
        if index < earned { sprite } else { sprite.tinted(Color32::from_black_alpha(110)) }
    };
    canvas.sprites(STAR, Vec2::splat(size), (0..3).map(star));
}

/// The scene's name, and the stars that are still to be had or the shells that are left.
fn title(canvas: &Canvas, rect: Rect, shot: &Shot<Cannon>) {
    let (view, scene) = (shot.view, &shot.stage.scene);
    plaque(canvas, rect);
    let badge = rect.left_center() + vec2(HEIGHT / 2.0, 0.0);
    canvas.circle(badge, 17.0, BRASS);
    canvas.text(badge, Text::new(view.level, 19.0).color(INK).max_width(28.0));

    let this_shot = view.scene_shots.saturating_add(matches!(view.phase, Phase::Aiming { .. }).into());
    let earned = scene.stars_for(this_shot);
    let detail = match (shot.stage.kind, earned) {
        (Kind::Endless, _) => "Endless".to_owned(),
        (Kind::Practice, _) => "Practice".to_owned(),
        (_, 3) => format!("Shot {this_shot} of {}", scene.par),
        (_, 2) => format!("Shot {this_shot} of {}", scene.two_star_shots()),
        _ => format!("Shot {this_shot}"),
    };
    let name = if scene.name.is_empty() { format!("Scene {}", view.level) } else { scene.name.clone() };
    let (start, corner) =
        (rect.left_center() + vec2(HEIGHT + 2.0, 0.0), rect.right_center() - vec2(38.0, 0.0));
    let room = corner.x - 32.0 - start.x;
    canvas.text(
        start - vec2(0.0, 8.0),
        Text::new(name, 19.0).color(CREAM).align(Align2::LEFT_CENTER).max_width(room),
    );
    canvas.text(start + vec2(0.0, 12.0), caption(detail).align(Align2::LEFT_CENTER).max_width(room));
    if let Some(shells) = view.shells_left {
        canvas.sprite(SHELL, Vec2::splat(24.0), Sprite::at(corner - vec2(16.0, 0.0)));
        canvas.text(
            corner + vec2(13.0, 0.0),
            Text::new(shells, 22.0).color(if shells <= 3 { FLAME } else { CREAM }),
        );
    } else if shot.stage.kind == Kind::Campaign {
        stars(canvas, corner, 21.0, earned);
    }
}

/// A name, a pip for each hit, and a fuse that burns down during that seat's turn.
fn duellist(
    canvas: &Canvas,
    rect: Rect,
    shot: &Shot<Cannon>,
    seat: Seat,
    hits_to_win: u32,
    turn_ticks: Tick,
) {
    let Some(gunner) = shot.view.gunners.get(usize::from(seat)) else { return };
    let color = SEATS[usize::from(seat)];
    plaque(canvas, rect);
    let inside = rect.shrink2(vec2(11.0, 6.0));
    let name = Text::new(name_of(shot, seat), 16.0).color(CREAM).align(Align2::LEFT_TOP);
    canvas.text(inside.left_top() - vec2(0.0, 2.0), name.max_width(inside.width()));
    let pitch = ((inside.width() - 26.0) / hits_to_win as f32).min(16.0);
    for hit in 0..hits_to_win.min(9) {
        let at = inside.left_bottom() + vec2((hit as f32 + 0.4) * pitch, -7.0);
        if i64::from(hit) < gunner.score {
            canvas.circle(at, 0.4 * pitch, color);
        } else {
            canvas.ring(at, 0.4 * pitch - 1.5, 1.5, color);
        }
    }
    if shot.view.turn == seat {
        canvas.outline(rect, 14.0, 2.5, color);
        if let Phase::Aiming { ticks_left: Some(left) } = shot.view.phase {
            let seconds = left.div_ceil(TICKS_PER_SECOND);
            let count = Text::new(seconds, 18.0).color(if seconds <= HURRY { FLAME } else { CREAM });
            canvas.text(inside.right_bottom() + vec2(0.0, 4.0), count.align(Align2::RIGHT_BOTTOM));
            let fuse = vec2(inside.width() * left as f32 / turn_ticks.max(1) as f32, 4.0);
            canvas.rect(Rect::from_min_size(pos2(inside.left(), rect.bottom() + 3.0), fuse), 2.0, color);
        }
    }
}

fn name_of(shot: &Shot<Cannon>, seat: Seat) -> String {
    let seat = usize::from(seat);
    shot.viewer.names.get(seat).map_or(["Blue", "Red"][seat % 2], String::as_str).to_owned()
}

fn counters(canvas: &Canvas, rect: Rect, shot: &Shot<Cannon>) {
    let view = shot.view;
    let score = Vec::from_iter(view.gunners.iter().map(|gunner| grouped(gunner.score))).join(" : ");
    plaque(canvas, rect);
    let cells = [
        ("Score", score, 0.25, BRASS),
        ("Shots", view.shots.to_string(), 0.6, CREAM),
        ("Hits", view.hits.to_string(), 0.85, CREAM),
    ];
    for (label, value, across, color) in cells {
        let at = rect.lerp_inside(vec2(across, 0.5));
        canvas.text(at - vec2(0.0, 12.0), caption(label));
        canvas.text(at + vec2(0.0, 7.0), Text::new(value, 21.0).color(color).max_width(0.42 * rect.width()));
    }
}

/// An arrow from the middle, as long as the wind is strong.
fn wind_gauge(canvas: &Canvas, rect: Rect, wind: f32) {
    plaque(canvas, rect);
    let middle = rect.center() + vec2(0.0, 9.0);
    let half = rect.width() / 2.0 - 14.0;
    canvas.text(
        rect.center() - vec2(0.0, 10.0),
        Text::new(format!("Wind {:.0}", wind.abs()), 15.0).color(CREAM),
    );
    canvas.rect(Rect::from_center_size(middle, vec2(2.0 * half, 4.0)), 2.0, CREAM.gamma_multiply(0.2));
    // The root gives a breeze room on a gauge that must also hold a gale.
    let share = (wind.abs() / f32::from(MOST_WIND)).min(1.0).sqrt();
    let (way, color) = (Vec2::X * wind.signum(), BRASS.lerp_to_gamma(FLAME, share * share));
    let (neck, head) = (middle + way * share * (half - 9.0), (share * 40.0).min(8.0));
    canvas.line([middle, neck], 6.0, color);
    canvas.polygon([neck + way * 1.3 * head, neck - way.rot90() * head, neck + way.rot90() * head], color);
    canvas.circle(middle, 4.5, CREAM);
}

/// The scene's hint as it opens, and again for a player who is struggling.
fn hint(canvas: &Canvas, top: Pos2, width: f32, shot: &Shot<Cannon>) {
    let (view, scene) = (shot.view, &shot.stage.scene);
    let is_aiming = matches!(view.phase, Phase::Aiming { .. });
    let text = match shot.stage.kind {
        Kind::Duel { .. } if shot.viewer.seats == [view.turn] => "Your turn".to_owned(),
        Kind::Duel { .. } => format!("{} to fire", name_of(shot, view.turn)),
        _ if view.scene_shots == 0 && view.clock < HINT_TICKS => scene.hint.clone(),
        _ if view.scene_shots == scene.par => scene.hint.clone(),
        _ => return,
    };
    // On one device, the colour says whose cannon the controls work.
    let (fill, ink, size) = match shot.stage.kind {
        Kind::Duel { .. } => (darker(SEATS[usize::from(view.turn) % 2], 0.3), Color32::WHITE, 20.0),
        _ => (CREAM.gamma_multiply(0.88), INK, 16.0),
    };
    if is_aiming && !text.is_empty() {
        let job = LayoutJob { halign: Align::Center, ..LayoutJob::simple(text, font(size), ink, width) };
        let galley = canvas.painter.layout_job(job);
        canvas.rect(galley.rect.translate(top.to_vec2()).expand2(vec2(14.0, 6.0)), 15.0, fill);
        canvas.painter.galley(top, galley, ink);
    }
}

fn banner(canvas: &Canvas, shot: &Shot<Cannon>, outcome: Outcome, seconds: f32) {
    let (view, center) = (shot.view, shot.area.lerp_inside(vec2(0.5, 0.3)));
    let earned = shot.stage.scene.stars_for(view.scene_shots);
    let words = match outcome {
        Outcome::Target if view.scene_shots == 1 => "First shot!",
        Outcome::Target => ["Got it!", "Nice shot!", "Great shot!"][usize::from(earned - 1)],
        Outcome::Rival => "Direct hit!",
        Outcome::OwnCannon => "Oops!",
        Outcome::Swallowed | Outcome::AtRest | Outcome::Gone => "Out of shells",
    };
    canvas
        .text(center, Text::new(words, 46.0).color(CREAM).outline(4.0, INK).scaled(overshoot(4.0 * seconds)));
    if outcome == Outcome::Target && shot.stage.kind == Kind::Campaign {
        let row = center + vec2(0.0, 64.0);
        stars(canvas, row, 68.0, 0);
        let star = |index: u8| {
            let landed = overshoot(seconds / STAR_BEAT - f32::from(index) - 0.6);
            Sprite::at(row + vec2((f32::from(index) - 1.0) * 0.92 * 68.0, 0.0))
                .scaled(landed)
                .turned(1.0 - landed)
        };
        canvas.sprites(STAR, Vec2::splat(68.0), (0..earned).map(star));
    }
}
