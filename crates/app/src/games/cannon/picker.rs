//! The scene picker: a small picture of each scene, chapter by chapter.

use carom_core::{Game, Setup};
use carom_games::cannon::scene::Scene;
use carom_games::cannon::tuning::{FIELD_HEIGHT, FIELD_WIDTH};
use carom_games::cannon::view::{Card, Kind, Stage};
use carom_games::cannon::{Cannon, campaign};
use egui::{
    Align, Align2, Context, CursorIcon, Id, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::layout::place;
use super::palette::{BRASS, CREAM, INK, Palette};
use super::terrain::{Moment, Placed};
use super::{backdrop, hud};
use crate::art;
use crate::draw::{Art, Camera, Canvas, Sprite, Text};
use crate::ui::theme::{GAP, PANEL, RAISED, WELL};
use crate::ui::{self, Button, Focusable, icons};

pub(super) const ICON: Art = art!("art/scenes.svg");
const LOCK: Art = art!("art/lock.svg");
const COLUMNS: usize = 4;
const FOOTER: f32 = 24.0;
const WIDTH: f32 = 800.0;
/// A tile this wide has room for its scene's name.
const NAMED_WIDTH: f32 = 140.0;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Scene(usize),
    Close,
}

pub(super) fn stars_won(cards: &[Card]) -> String {
    format!("{} of {} stars", cards.iter().map(|card| u32::from(card.stars)).sum::<u32>(), 3 * cards.len())
}

/// A button in the game's menu, which names the scene that Play will start and opens the picker.
pub(super) fn menu(ui: &mut Ui, setup: &mut Setup) {
    if setup.level.is_some() || !campaign::is_played_in(&setup.mode) {
        return;
    }
    let Ok(game) = setup.start::<Cannon>() else { return };
    let (stage, level) = (game.stage(), game.view().level);
    let id = Id::unique("cannon picker");
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let label = format!("Scene {level}: {}", stage.scene.name);
    let was_clicked = Button::new(&label).icon(ICON).width(ui.available_width()).show(ui).clicked();
    if is_open && let Some(choice) = show(ui.ctx(), &stage, level) {
        is_open = false;
        if let Choice::Scene(index) = choice {
            campaign::start_at(setup, index);
        }
    }
    ui.data_mut(|data| data.insert_temp(id, is_open || was_clicked));
}

/// `level` is the present scene, counted from 1.
pub(super) fn show(ctx: &Context, stage: &Stage, level: u32) -> Option<Choice> {
    let (entries, has_stars) = (campaign::scenes(), stage.kind == Kind::Campaign);
    let scenes: Vec<_> = entries.iter().map(|entry| &*entry.scene).zip(&stage.cards).enumerate().collect();
    let mut choice = ui::back_pressed(ctx).then_some(Choice::Close);
    ui::dialog_of_width(ctx, "Scenes", WIDTH, |ui| {
        let corner = Rect::from_min_size(ui.min_rect().right_top() - vec2(40.0, 0.0), Vec2::splat(40.0));
        if Button::square(icons::CLOSE, "Close").show_at(ui, corner).clicked() {
            choice = Some(Choice::Close);
        }
        if has_stars {
            ui.vertical_centered(|ui| ui::note(ui, &stars_won(&stage.cards)));
        }
        let width = ((ui.available_width() + GAP) / COLUMNS as f32 - GAP).floor();
        for chapter in scenes.chunk_by(|(_, (a, _)), (_, (b, _))| a.scenery == b.scenery) {
            ui::heading(ui, Palette::of(chapter[0].1.0.scenery).lesson);
            ui.horizontal_wrapped(|ui| {
                for &(index, (scene, card)) in chapter {
                    let tile = Tile {
                        number: index + 1,
                        scene,
                        card: *card,
                        has_stars,
                        is_current: index + 1 == level as usize,
                    };
                    if tile.show(ui, width).clicked() {
                        choice = Some(Choice::Scene(index));
                    }
                }
            });
        }
    });
    choice
}

struct Tile<'a> {
    number: usize,
    scene: &'a Scene,
    card: Card,
    has_stars: bool,
    is_current: bool,
}

impl Tile<'_> {
    fn show(&self, ui: &mut Ui, width: f32) -> Response {
        let sense = if self.card.open { Sense::click() } else { Sense::hover() };
        let (rect, mut response) = ui.allocate_exact_size(vec2(width, 0.6 * width + FOOTER), sense);
        let label = format!("Scene {}: {}", self.number, self.scene.name);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, self.card.open, &label));
        if self.is_current {
            response = response.focus_by_default();
            if response.gained_focus() {
                response.scroll_to_me(Some(Align::Center));
            }
        }
        if ui.is_rect_visible(rect) {
            self.paint(ui, rect, response.hovered());
        }
        response.show_focus(ui, 10.0);
        if self.card.open { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
    }

    fn paint(&self, ui: &Ui, rect: Rect, is_hovered: bool) {
        let canvas = Canvas::new(ui.painter_at(rect));
        let (picture, footer) = rect.split_top_bottom_at_y(rect.bottom() - FOOTER);
        sketch(&canvas.clipped(picture), picture, self.scene);
        canvas.rect(footer, 0.0, RAISED);
        let name = if rect.width() < NAMED_WIDTH { "" } else { &self.scene.name };
        let room = rect.width() - if self.has_stars { 62.0 } else { 14.0 };
        let number = Text::new(format!("{}  {name}", self.number).trim_end(), 15.0)
            .color(CREAM)
            .max_width(room.max(18.0));
        if self.has_stars {
            canvas.text(footer.left_center() + vec2(7.0, 0.0), number.align(Align2::LEFT_CENTER));
            hud::stars(&canvas, footer.right_center() - vec2(28.0, 0.0), 16.0, self.card.stars);
        } else {
            canvas.text(footer.center(), number);
        }
        if !self.card.open {
            canvas.rect(rect, 0.0, WELL.gamma_multiply(0.72));
            canvas.sprite(LOCK, Vec2::splat(24.0), Sprite::at(picture.center()).faded(0.8));
        }
        ui::round_off(ui, rect, 10.0, PANEL);
        if self.is_current || (is_hovered && self.card.open) {
            Canvas::new(ui.painter().clone()).outline(
                rect.expand(1.0),
                11.0,
                2.5,
                if self.is_current { BRASS } else { CREAM },
            );
        }
    }
}

/// A scene in flat colours.
fn sketch(canvas: &Canvas, rect: Rect, scene: &Scene) {
    let palette = Palette::of(scene.scenery);
    canvas.gradient(rect, &palette.sky);
    let world = Rect::from_min_max(pos2(0.0, -FIELD_HEIGHT), pos2(FIELD_WIDTH, 60.0));
    let canvas = canvas.through(Camera::fit(world, rect));
    backdrop::landscape(&canvas, palette, 0);
    let still = Moment { clock: 0, fraction: 0.0, wind: 0.0, time: 0.0 };
    for piece in &scene.pieces {
        let placed = Placed::new(&piece.body, still);
        canvas.polygon(Placed { half: placed.half + Vec2::splat(9.0), ..placed }.outline(0.0), INK);
        canvas.polygon(placed.outline(0.0), palette.color_of(piece.material));
    }
    canvas.rect(canvas.visible().with_min_y(0.0), 0.0, palette.color_of(scene.ground));
    for &pivot in &scene.cannons {
        canvas.circle(place(pivot), 32.0, INK);
        canvas.line([place(pivot), place(pivot) + vec2(56.0, -56.0)], 34.0, INK);
    }
    if let Some(target) = &scene.target {
        canvas.circle(place(target.at), 50.0, INK);
        canvas.circle(place(target.at), 40.0, BRASS);
    }
}
