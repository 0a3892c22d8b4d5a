//! What each brick and bonus does.

use carom_core::TICKS_PER_SECOND;
use carom_games::breakout::{Bonus, Brick, Nature};
use egui::{Align2, Color32, Pos2, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{bonuses, bricks, controls};
use crate::draw::{Camera, Canvas, Sprite, Text};
use crate::ui::theme::{FAINT, TEXT};
use crate::{Screen, Shell, ui};

const BRICKS: [(u8, &str, &str); 10] = [
    (b'g', "Gem", "One hit, 100 points"),
    (b'c', "Armour", "One hit for each rivet, 100 a hit"),
    (b'z', "Healer", "Regains a hit every 4 s, 200 a hit"),
    (b'v', "Hidden", "Unseen until hit; four hits in all"),
    (b'*', "Explosive", "Destroys its neighbours, 200"),
    (b'!', "Seed", "Grows leaves around it, 200"),
    (b'H', "Leaf", "One hit, 100 points"),
    (b'#', "Wall", "Only an energy ball breaks it, 1,000"),
    (b'@', "Chaos wall", "A wall that reflects at random"),
    (b'E', "Girder", "Nothing breaks it"),
];
const ENTRY: egui::Vec2 = vec2(280.0, 46.0);
/// Pictures are this much larger than in the field.
const ZOOM: f32 = 1.25;

pub(super) struct HelpPage;

impl Screen for HelpPage {
    fn route(&self) -> String {
        "breakout/help".to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if ui::page(ui, "Bricks and bonuses", legend) || shell.controls.pressed(&controls::HELP) {
            shell.go_back();
        }
    }
}

pub(super) fn legend(ui: &mut Ui) {
    let bricks = BRICKS.map(|(symbol, name, help)| (symbol, name, help.to_owned()));
    section(ui, "Bricks", &bricks, paint_brick);
    ui::note(ui, "A level is clear when only walls and girders remain.");
    for (title, is_good) in [("Catch these", true), ("Beware of these", false)] {
        let shown = Bonus::ALL.into_iter().map(|(_, bonus)| bonus).filter(|&bonus| {
            (bonus.nature() == Nature::Good) == is_good
                && !matches!(bonus, Bonus::Points(points) if points != 1000)
        });
        let entries = shown.map(|bonus| {
            let (look, seconds) =
                (bonuses::look(bonus), bonus.duration().map(|ticks| ticks / TICKS_PER_SECOND));
            (
                bonus,
                look.name,
                seconds.map_or(look.help.to_owned(), |seconds| format!("{}, {seconds} s", look.help)),
            )
        });
        section(ui, title, &entries.collect::<Vec<_>>(), |canvas, bonus| {
            bonuses::paint(canvas, bonus, Sprite::at(Pos2::ZERO))
        });
    }
}

fn paint_brick(canvas: &Canvas, symbol: u8) {
    let size = vec2(40.0, 20.0);
    // All that shows of a hidden brick.
    canvas.outline(
        Rect::from_center_size(Pos2::ZERO, size).shrink(2.5),
        3.0,
        1.0,
        Color32::from_white_alpha(70),
    );
    let mut batch = bricks::Batch::default();
    Brick::from_symbol(symbol).into_iter().for_each(|brick| batch.add(brick, Sprite::at(Pos2::ZERO)));
    batch.paint(canvas, size);
}

/// A card of pictures, each with its name and help. `picture` draws about the origin.
fn section<T: Copy>(ui: &mut Ui, title: &str, entries: &[(T, &str, String)], picture: impl Fn(&Canvas, T)) {
    ui::heading(ui, title);
    ui::card(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        let columns = (ui.available_width() / ENTRY.x).floor().max(1.0);
        let size = vec2((ui.available_width() / columns).floor(), ENTRY.y);
        for row in entries.chunks(columns as usize) {
            ui.horizontal(|ui| {
                for (item, name, help) in row {
                    // Focusable, so that keys and gamepads can scroll to it.
                    let (rect, response) = ui.allocate_exact_size(size, Sense::focusable_noninteractive());
                    response
                        .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {help}")));
                    let canvas = Canvas::new(ui.painter().clone());
                    if response.gained_focus() {
                        response.scroll_to_me(None);
                    }
                    if response.has_focus() {
                        canvas.rect(rect, 10.0, Color32::from_white_alpha(14));
                    }
                    picture(
                        &canvas.through(Camera { scale: ZOOM, origin: rect.left_center() + vec2(30.0, 0.0) }),
                        *item,
                    );
                    for (y, text, size, color) in
                        [(-9.0, *name, 17.0, TEXT), (10.0, help.as_str(), 13.5, FAINT)]
                    {
                        let text = Text::new(text, size)
                            .color(color)
                            .align(Align2::LEFT_CENTER)
                            .max_width(rect.width() - 72.0);
                        canvas.text(pos2(rect.left() + 66.0, rect.center().y + y), text);
                    }
                }
            });
        }
    });
}
