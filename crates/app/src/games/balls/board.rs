//! The drawing board that the world lies on: its grid, axes, walls and weather.

use carom_core::Rng;
use carom_games::balls::View;
use egui::{Align2, Color32, Rect, Shape, Stroke, Vec2, pos2, vec2};
use glam::Vec2 as Point;

use super::layout::Lens;
use super::things::HALO;
use crate::draw::{Canvas, Sprite, Text, rgb};

pub(super) const DEEP: Color32 = rgb(0x0a1430);
const DESK: Color32 = rgb(0x131f4a);
const PAPER: [Color32; 2] = [rgb(0x1b4180), rgb(0x14295e)];
pub(super) const CHALK: Color32 = rgb(0xa8d4ff);
const FRAME: Color32 = rgb(0xd5e8ff);
/// The least distance between numbered lines, in points.
const GRID_SPACING: f32 = 64.0;
const STREAKS: u32 = 46;

pub(super) fn paint(canvas: &Canvas, lens: Lens, view: &View, is_ruled: bool) {
    let (screen, sheet) = (canvas.visible(), sheet(lens, view));
    canvas.gradient(screen, &[DESK, DEEP]);
    let lamp = Sprite::at(sheet.center()).stretched(sheet.size() * 1.7 / 128.0);
    canvas.sprite(HALO, Vec2::splat(128.0), lamp.tinted(PAPER[0]).faded(0.3));
    canvas.gradient(sheet, &PAPER);
    paint_grid(canvas, lens, view, is_ruled);
}

/// Over the things, so that they meet a clean edge.
pub(super) fn paint_walls(canvas: &Canvas, lens: Lens, view: &View) {
    let sheet = sheet(lens, view);
    if view.laws.walls {
        let width = (sheet.width() / 130.0).clamp(2.0, 6.0);
        canvas.outline(sheet.expand(width + 2.0), width + 2.0, 2.0, DEEP.gamma_multiply(0.6));
        canvas.outline(sheet.expand(width), width, width, FRAME);
    } else {
        let seen = sheet.intersect(canvas.visible().expand(4.0));
        let corners =
            [seen.left_top(), seen.right_top(), seen.right_bottom(), seen.left_bottom(), seen.left_top()];
        let dashes = Shape::dashed_line(&corners, Stroke::new(1.5, CHALK.gamma_multiply(0.6)), 8.0, 7.0);
        canvas.painter.extend(dashes.into_iter().filter(|_| seen.is_positive()));
    }
}

/// Streaks that ride the air, which has blown `drift` points so far.
pub(super) fn paint_wind(canvas: &Canvas, lens: Lens, view: &View, drift: Vec2) {
    let (air, seen) = (lens.stretch(view.air) / lens.scale, sheet(lens, view).intersect(canvas.visible()));
    if air.length() < 1.0 || !seen.is_positive() {
        return;
    }
    let (canvas, mut rng) = (canvas.clipped(seen), Rng::new(3));
    let length = air.normalized() * (8.0 + air.length() * 0.2).min(90.0);
    let field = seen.expand(length.length());
    for _ in 0..STREAKS {
        let place = vec2(rng.unit(), rng.unit()) + drift * rng.between(0.7, 1.3) / field.size();
        let head = field.lerp_inside(vec2(place.x.rem_euclid(1.0), place.y.rem_euclid(1.0)));
        let color = CHALK.gamma_multiply(rng.between(0.1, 0.3) * (air.length() / 60.0).min(1.0));
        canvas.line([head - length, head], 1.5, color);
    }
}

fn sheet(lens: Lens, view: &View) -> Rect {
    lens.rect(view.size() / 2.0, view.size() / 2.0)
}

fn paint_grid(canvas: &Canvas, lens: Lens, view: &View, is_ruled: bool) {
    let (sheet, screen) = (sheet(lens, view), canvas.visible());
    let seen = sheet.intersect(screen);
    let (major, minors) = round_step(GRID_SPACING / lens.scale);
    let [a, b] = [seen.min, seen.max].map(|corner| lens.to_world(corner) / major * minors as f32);
    let (first, last) = ((a.min(b) - 1e-3).ceil(), (a.max(b) + 1e-3).floor());
    for axis in (0..2).filter(|_| seen.is_positive()) {
        for index in first[axis] as i32..=last[axis] as i32 {
            let value = index as f32 * major / minors as f32;
            let at = lens.to_screen(Point::splat(value));
            let is_major = index % minors == 0;
            let stroke = Stroke::new(1.0, CHALK.gamma_multiply(if is_major { 0.16 } else { 0.055 }));
            let (anchor, align) = if axis == 0 {
                canvas.painter.vline(at.x, seen.y_range(), stroke);
                (pos2(at.x, sheet.bottom() + 10.0), Align2::CENTER_TOP)
            } else {
                canvas.painter.hline(seen.x_range(), at.y, stroke);
                (pos2((sheet.left() - 11.0).max(screen.left() + 30.0), at.y), Align2::RIGHT_CENTER)
            };
            if is_major && is_ruled {
                canvas.text(anchor, Text::new(value.round(), 12.0).color(CHALK).faded(0.65).align(align));
            }
        }
    }
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`, and how many parts to rule it in.
fn round_step(least: f32) -> (f32, i32) {
    let power = 10f32.powf(least.max(1.0).log10().floor());
    let steps = [(1.0, 5), (2.0, 4), (5.0, 5)].map(|(digit, parts)| (digit * power, parts));
    steps.into_iter().find(|&(step, _)| step >= least).unwrap_or((10.0 * power, 5))
}
