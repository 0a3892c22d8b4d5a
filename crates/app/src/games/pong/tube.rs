//! The picture tube: its colours, its glow and the lines of the court.

use carom_games::pong::{CENTRE, HEIGHT, Side, WIDTH};
use egui::emath::GuiRounding as _;
use egui::{Color32, Mesh, Rect, Vec2, pos2, vec2};

use super::Layout;
use crate::draw::{Canvas, GLOW, Sprite, light, rgb};

pub(super) const BLACK: Color32 = rgb(0x04060d);
pub(super) const WHITE: Color32 = rgb(0xf2fbff);
pub(super) const DIM: Color32 = rgb(0x7f93b8);
pub(super) const HOT: Color32 = rgb(0xff4f6d);
const GLASS: Color32 = rgb(0x0a1122);
/// Deeper than the paddles' colours, which would turn grey on the blue glass.
const WASHES: [Color32; 2] = [rgb(0x0090ff), rgb(0xff4a00)];
const LINE_WIDTH: f32 = 0.6;
const NET_DASHES: u32 = 17;

pub(super) fn phosphor(side: Side) -> Color32 {
    [rgb(0x3df0ff), rgb(0xffb636)][side.index()]
}

/// A block with sharp edges, and light spilling round it.
pub(super) fn lit_block(canvas: &Canvas, rect: Rect, color: Color32, glow: Color32) {
    let halo = Sprite::at(rect.center()).stretched((1.5 * rect.size() + Vec2::splat(8.0)) / 16.0);
    canvas.sprite(GLOW, Vec2::splat(16.0), halo.tinted(glow));
    canvas.rect(rect, 0.0, color);
}

/// `flashes` says how lately each side's goal was breached, from 0 to 1.
pub(super) fn paint_court(canvas: &Canvas, layout: &Layout, flashes: [f32; 2]) {
    canvas.rect(canvas.visible(), 0.0, BLACK);
    canvas.rect(layout.court(), 0.0, GLASS);
    for side in Side::BOTH {
        let flash = flashes[side.index()];
        let color = light(
            WASHES[side.index()].lerp_to_gamma(phosphor(side.other()), flash.sqrt()),
            0.16 + 0.4 * flash,
        );
        let (goal, fade) = (CENTRE.x + side.outward() * CENTRE.x, CENTRE.x + side.outward() * 0.3 * CENTRE.x);
        let across = |(x, color)| [0.0, HEIGHT].map(|y| (layout.point(x, y), color));
        canvas.ribbon([(goal, color), (fade, Color32::TRANSPARENT)].map(across));
    }
    let pitch = HEIGHT / NET_DASHES as f32;
    for dash in 0..NET_DASHES {
        let dash =
            Rect::from_center_size(pos2(CENTRE.x, (dash as f32 + 0.5) * pitch), vec2(0.4, 0.55 * pitch));
        canvas.rect(layout.rect(dash), 0.0, DIM.gamma_multiply(0.45));
    }
    for y in [-LINE_WIDTH, HEIGHT] {
        let wall = Rect::from_min_size(pos2(0.0, y), vec2(WIDTH, LINE_WIDTH));
        lit_block(canvas, layout.rect(wall), rgb(0xc9dcf5), light(rgb(0x4d7dff), 0.3));
    }
}

/// Faint lines over the whole picture, a whole number of device pixels apart so that they make no moiré.
pub(super) fn paint_scanlines(canvas: &Canvas, layout: &Layout) {
    let density = canvas.painter.pixels_per_point();
    let thickness = (canvas.camera.scale * density / 12.0).round().max(1.0) / density;
    let glass = canvas.camera.rect_to_screen(layout.court()).round_to_pixels(density);
    let mut lines = Mesh::default();
    for line in 0..(glass.height() / (3.0 * thickness)) as u32 {
        let corner = glass.min + vec2(0.0, 3.0 * thickness * line as f32);
        lines.add_colored_rect(
            Rect::from_min_size(corner, vec2(glass.width(), thickness)),
            Color32::from_black_alpha(34),
        );
    }
    canvas.painter.add(lines);
}
