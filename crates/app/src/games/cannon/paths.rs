//! Trails of past shots, the predicted path, and the aiming arrow.

use carom_games::cannon::Aim;
use carom_games::cannon::tuning::BARREL_LENGTH;
use carom_games::cannon::view::{Dot, Outcome, Phase, Prediction, View};
use egui::{Color32, Pos2, Vec2, pos2, vec2};

use super::actors::heading;
use super::palette::{BRASS, CREAM, FLAME, INK, SEATS, SLIME};
use crate::art;
use crate::draw::{Art, Canvas, Sprite};
use crate::ui::theme::lighter;

const DOT: Art = art!("art/dot.svg");
/// From the pivot to the arrow's handle at no power, and what each percent adds.
const LEAST_REACH: f32 = BARREL_LENGTH + 22.0;
const REACH_PER_PERCENT: f32 = 2.4;
/// Nearer the pivot than this, a pointer gives no direction worth having.
pub(super) const DEAD_ZONE: f32 = 24.0;

/// From the pivot to the handle that stands for `aim`.
pub(super) fn handle(aim: Aim, facing: f32) -> Vec2 {
    heading(aim, facing) * (LEAST_REACH + REACH_PER_PERCENT * aim.percent())
}

/// The aim whose handle is nearest to `offset` from the pivot.
pub(super) fn aim_at(offset: Vec2, facing: f32) -> Aim {
    let degrees = vec2(offset.x * facing, -offset.y).angle().to_degrees();
    let is_low_behind = degrees < -100.0;
    Aim::new(if is_low_behind { 180.0 } else { degrees }, (offset.length() - LEAST_REACH) / REACH_PER_PERCENT)
}

fn spot([x, y]: Dot) -> Pos2 {
    pos2(x.into(), -f32::from(y))
}

/// `size`, unless that would be under `points` on the screen.
fn at_least(canvas: &Canvas, size: f32, points: f32) -> f32 {
    size.max(points / canvas.camera.scale)
}

pub(super) fn trails(canvas: &Canvas, view: &View) {
    let seats = view.gunners.len();
    for (age, trail) in view.trails.iter().rev().enumerate() {
        let color =
            if seats > 1 { lighter(SEATS[usize::from(trail.seat) % 2], 0.45) } else { Color32::WHITE };
        let opacity = 0.55_f32.powi((age / seats.max(1)) as i32);
        let dot = |&dot| Sprite::at(spot(dot)).tinted(color).faded(opacity);
        canvas.sprites(DOT, Vec2::splat(at_least(canvas, 7.5, 5.0)), trail.dots.iter().map(dot));
        if let Some(&end) = trail
            .dots
            .last()
            .filter(|_| age > 0 || matches!(view.phase, Phase::Aiming { .. } | Phase::Fuse { .. }))
        {
            cross(canvas, spot(end), color, opacity);
        }
    }
}

pub(super) fn prediction(canvas: &Canvas, prediction: &Prediction, time: f32) {
    let color = match prediction.outcome {
        Outcome::Target | Outcome::Rival => BRASS,
        Outcome::OwnCannon => FLAME,
        Outcome::Swallowed => lighter(SLIME, 0.55),
        Outcome::AtRest | Outcome::Gone => CREAM,
    };
    let marching =
        |pair: &[Dot]| Sprite::at(spot(pair[0]).lerp(spot(pair[1]), (1.5 * time).fract())).tinted(color);
    canvas.sprites(DOT, Vec2::splat(at_least(canvas, 9.0, 5.0)), prediction.dots.windows(2).map(marching));
    let Some(end) = prediction.dots.last().copied().map(spot) else { return };
    if prediction.outcome.is_hit() {
        for (width, color) in [(7.0, INK), (3.5, color)] {
            canvas.ring(end, 12.0 - width / 2.0, width, color);
        }
    } else {
        cross(canvas, end, color, 1.0);
    }
}

/// Where a miss ends.
fn cross(canvas: &Canvas, at: Pos2, color: Color32, opacity: f32) {
    let unit = at_least(canvas, 1.0, 0.6);
    for (width, color) in [(7.0, INK.gamma_multiply(opacity)), (3.5, color)] {
        for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * unit * (6.0 + width / 3.0)) {
            canvas.line([at - arm, at + arm], width * unit, color.gamma_multiply(opacity));
        }
    }
}

/// Chevrons from the muzzle to a handle, and a ring where the handle was for the last shot.
pub(super) fn arrow(canvas: &Canvas, pivot: Pos2, facing: f32, aim: Aim, last: Option<Aim>) {
    let unit = at_least(canvas, 1.0, 0.7);
    if let Some(last) = last {
        canvas.ring(pivot + handle(last, facing), 10.0 * unit, 2.0 * unit, CREAM.gamma_multiply(0.8));
    }
    let (along, reach) = (heading(aim, facing), handle(aim, facing).length());
    let heat = |distance: f32| {
        CREAM
            .lerp_to_gamma(BRASS, (distance / 150.0).min(1.0))
            .lerp_to_gamma(FLAME, ((distance - 150.0) / 160.0).clamp(0.0, 1.0))
    };
    let distances = (0..).map(|step| BARREL_LENGTH + 14.0 + 15.0 * unit * step as f32);
    for distance in distances.take_while(|&distance| distance < reach - 11.0 * unit) {
        let (tip, size) = (pivot + along * distance, (3.5 + distance / 80.0) * unit);
        let chevron = [tip + (along.rot90() - along) * size, tip, tip - (along.rot90() + along) * size];
        canvas.line(chevron, 5.6 * unit, INK.gamma_multiply(0.45));
        canvas.line(chevron, 3.2 * unit, heat(distance));
    }
    let knob = pivot + along * reach;
    for (radius, color) in [(10.5, INK), (8.5, CREAM), (5.5, heat(reach.max(150.0)))] {
        canvas.circle(knob, radius * unit, color);
    }
}
