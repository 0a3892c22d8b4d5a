//! The icons, sounds and small widgets that the online screens share.

use std::f32::consts::TAU;

use carom_core::Skill;
use egui::{
    Align2, Color32, Label, Mesh, Pos2, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use qrcode::{Color, EcLevel, QrCode};

use super::wire;
use crate::audio::Wave::{Bell, Triangle};
use crate::audio::{Sound, Tone};
use crate::draw::{Art, Canvas, Sprite, Text, rgb};
use crate::storage::MAX_NICKNAME_CHARS;
use crate::ui::theme::{CORAL, FAINT, GAP, GOLD, INK, MINT, TEXT, WELL, darker};
use crate::ui::{self, Button, Focusable};
use crate::{Shell, art};

pub(super) const BOT: Art = art!("icons/bot.svg");
pub(super) const CHECK: Art = art!("icons/check.svg");
#[cfg(not(target_arch = "wasm32"))]
pub(super) const COMPUTER: Art = art!("icons/computer.svg");
pub(super) const CROWN: Art = art!("icons/crown.svg");
pub(super) const EYE: Art = art!("icons/eye.svg");
pub(crate) const GLOBE: Art = art!("icons/globe.svg");
pub(super) const LINK: Art = art!("icons/link.svg");
pub(super) const MENU: Art = art!("icons/menu.svg");
pub(super) const PEOPLE: Art = art!("icons/people.svg");
pub(super) const PODIUM: Art = art!("icons/podium.svg");
pub(super) const SEARCH: Art = art!("icons/search.svg");

pub(super) const ARRIVAL: &Sound =
    &[Tone::new(Bell, 659.3, 0.25, 0.2), Tone::new(Bell, 987.8, 0.5, 0.2).after(0.09)];
pub(super) const COUNT: &Sound = &[Tone::new(Triangle, 523.3, 0.22, 0.3)];
pub(super) const GO: &Sound = &[Tone::new(Triangle, 1046.5, 0.6, 0.28), Tone::new(Bell, 784.0, 0.7, 0.18)];
pub(super) const KNOCK_OUT: &Sound = &[Tone::new(Triangle, 440.0, 0.4, 0.2).glide_to(180.0)];

const SEAT_COLORS: [Color32; 5] = [CORAL, MINT, GOLD, rgb(0x74b8ff), rgb(0xd99bff)];
const ROW_HEIGHT: f32 = 44.0;
/// The blank border that a camera needs round a QR code, in modules.
const QUIET_ZONE: usize = 3;

pub(super) fn seat_color(seat: usize) -> Color32 {
    SEAT_COLORS[seat % SEAT_COLORS.len()]
}

pub(super) fn skill_name(skill: Skill) -> &'static str {
    match skill {
        Skill::Easy => "Easy",
        Skill::Normal => "Normal",
        Skill::Hard => "Hard",
    }
}

/// A ball with the first letter of a name, or with `icon` in its place.
pub(super) fn avatar(
    canvas: &Canvas,
    center: Pos2,
    radius: f32,
    color: Color32,
    name: &str,
    icon: Option<Art>,
) {
    canvas.circle(center + vec2(0.0, 0.12 * radius), radius, darker(color, 0.45));
    canvas.circle(center, radius, color);
    match icon {
        Some(icon) => canvas.sprite(icon, Vec2::splat(1.25 * radius), Sprite::at(center).tinted(INK)),
        None => {
            let initial: String = name.chars().take(1).flat_map(char::to_uppercase).collect();
            canvas.text(center, Text::new(initial, 1.15 * radius).color(INK));
        }
    }
}

/// One line of a list of players: a badge, a name with small print, and what the caller adds.
pub(super) struct Row {
    pub(super) canvas: Canvas,
    pub(super) badge: Pos2,
    /// What is left for the name. Things are taken from its right.
    rest: Rect,
}

impl Row {
    pub(super) const BADGE_RADIUS: f32 = 15.0;

    pub(super) fn new(ui: &mut Ui, label: &str, is_own: bool) -> Self {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, label));
        let canvas = Canvas::new(ui.painter().clone());
        canvas.rect(rect, 14.0, WELL);
        if is_own {
            canvas.outline(rect, 14.0, 2.0, GOLD);
        }
        let badge = rect.left_center() + vec2(ROW_HEIGHT / 2.0 + 2.0, -1.0);
        Self { canvas, badge, rest: rect.shrink(4.0).with_min_x(rect.left() + ROW_HEIGHT + 4.0) }
    }

    /// A square at the right end.
    pub(super) fn take_square(&mut self) -> Rect {
        let square = self.rest.with_min_x(self.rest.right() - self.rest.height());
        self.rest.max.x = square.left();
        square
    }

    pub(super) fn icon(&mut self, icon: Art, color: Color32) {
        let center = self.take_square().center();
        self.canvas.sprite(icon, Vec2::splat(21.0), Sprite::at(center).tinted(color));
    }

    pub(super) fn figure(&mut self, text: &str, size: f32, color: Color32) {
        let text = Text::new(text, size).color(color).align(Align2::RIGHT_CENTER);
        self.rest.max.x = self.canvas.text(self.rest.right_center() - vec2(GAP, 0.0), text).left();
    }

    /// Comes last, and takes what room is left.
    pub(super) fn name(self, name: &str, color: Color32) {
        let text = Text::new(name, 19.0).color(color).align(Align2::LEFT_CENTER);
        self.canvas.text(self.rest.left_center(), text.max_width(self.rest.width() - GAP));
    }
}

/// Dots that chase each other round, while something is awaited.
pub(super) fn spinner(ui: &mut Ui, shell: &Shell) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 64.0));
    let canvas = Canvas::new(ui.painter().clone());
    let turn = if shell.preferences.reduced_motion { 0.0 } else { (ui.ctx().time() * 0.6).fract() as f32 };
    for (dot, color) in SEAT_COLORS.into_iter().enumerate() {
        let angle = (turn + dot as f32 / SEAT_COLORS.len() as f32) * TAU;
        canvas.circle(rect.center() + 20.0 * Vec2::angled(angle), 6.0 + 1.5 * angle.sin(), color);
    }
    if !shell.preferences.reduced_motion {
        ui.ctx().request_repaint();
    }
}

pub(super) fn centered(ui: &mut Ui, text: &str, size: f32, color: Color32) {
    ui.vertical_centered(|ui| ui.add(Label::new(RichText::new(text).size(size).color(color)).wrap()));
}

pub(super) fn small_print(ui: &mut Ui, text: &str) {
    centered(ui, text, 15.0, FAINT);
}

/// A button across the whole width.
pub(super) fn wide(ui: &mut Ui, button: Button) -> egui::Response {
    button.width(ui.available_width()).show(ui)
}

pub(super) fn nickname_field(ui: &mut Ui, shell: &mut Shell) -> egui::Response {
    let nickname = &mut shell.preferences.nickname;
    ui::row(ui, "Nickname", |ui| ui::text_field(ui, "Nickname", nickname, MAX_NICKNAME_CHARS))
}

/// Whether Enter was pressed in a text field.
pub(super) fn entered(field: &egui::Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// As [`entered`], for the field that has the focus by default. Enter gives the focus up, so that
/// must be asked before it is taken back.
pub(super) fn entered_first(field: egui::Response) -> bool {
    let is_entered = entered(&field);
    drop(field.focus_by_default());
    is_entered
}

pub(super) fn copy_link(ctx: &egui::Context, link: &str, shell: &mut Shell) {
    if wire::copy_link(ctx, link) {
        shell.toasts.tell("The link is copied.");
    }
}

pub(super) struct Qr(Option<QrCode>);

impl Qr {
    pub(super) fn new(link: &str) -> Self {
        Self(QrCode::with_error_correction_level(link, EcLevel::L).ok())
    }

    /// Each module is a whole number of pixels, so that it stays sharp enough to scan.
    pub(super) fn paint(&self, ui: &Ui, rect: Rect) {
        let Some(code) = &self.0 else { return };
        let (width, density) = (code.width(), ui.pixels_per_point());
        let module = (rect.width() * density / (width + 2 * QUIET_ZONE) as f32).floor() / density;
        let corner = rect.center() - Vec2::splat(module * width as f32 / 2.0);
        let corner = pos2((corner.x * density).round(), (corner.y * density).round()) / density;
        let mut mesh = Mesh::default();
        for (index, _) in code.to_colors().into_iter().enumerate().filter(|&(_, color)| color == Color::Dark)
        {
            let cell = vec2((index % width) as f32, (index / width) as f32);
            mesh.add_colored_rect(Rect::from_min_size(corner + module * cell, Vec2::splat(module)), WELL);
        }
        ui.painter().rect_filled(rect, 14.0, TEXT);
        ui.painter().add(mesh);
    }
}
