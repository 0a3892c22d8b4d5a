use carom_games::balls::{Command, View};
use egui::{Id, Rect, Sense, Ui, Vec2, vec2};

use super::BallsCabinet;
use super::board::DEEP;
use super::hand::Tool;
use crate::art;
use crate::draw::{Art, Canvas};
use crate::ui::theme::{PANEL, RAISED};
use crate::ui::{Button, icons};

const STOP: Art = art!("art/stop.svg");
const STEP: Art = art!("art/step.svg");
const UNDO: Art = art!("art/undo.svg");
const TOOLS: [(Tool, Art, &str); 4] = [
    (Tool::Hand, art!("art/hand.svg"), "Drag and fling"),
    (Tool::Ball, art!("art/ball.svg"), "Add a ball"),
    (Tool::Box, art!("art/box.svg"), "Add a box"),
    (Tool::Eraser, art!("art/eraser.svg"), "Erase"),
];
const BUTTONS: f32 = 9.0;
const PADDING: f32 = 6.0;
/// Between buttons, and added between their groups.
const SPACING: f32 = 3.0;
const GROUP_SPACING: f32 = 7.0;

/// A surface for controls. A press on it is not one on the world.
pub(super) fn plate(ui: &Ui, rect: Rect, name: &str) {
    ui.interact(rect, Id::unique(name), Sense::CLICK);
    let canvas = Canvas::new(ui.painter().clone());
    canvas.rect(rect.translate(vec2(0.0, 3.0)).expand(1.0), 20.0, DEEP.gamma_multiply(0.5));
    canvas.rect(rect, 20.0, PANEL);
    canvas.outline(rect, 20.0, 1.5, RAISED.gamma_multiply(0.7));
}

impl BallsCabinet {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui, bar: Rect, view: &View) {
        plate(ui, bar, "toolbar");
        let width = (bar.width() - 2.0 * (PADDING + GROUP_SPACING) + SPACING) / BUTTONS - SPACING;
        let mut slot =
            Rect::from_min_size(bar.min + Vec2::splat(PADDING), vec2(width, bar.height() - 2.0 * PADDING));
        let mut is_clicked =
            |icon: Art, label: &'static str, gap_after: f32, dress: &dyn Fn(Button) -> Button| {
                let response = dress(Button::square(icon, label)).unfocusable().show_at(ui, slot);
                slot = slot.translate(vec2(width + SPACING + gap_after, 0.0));
                response.clicked()
            };

        let (icon, label) = if view.running { (STOP, "Stop") } else { (icons::PLAY, "Start") };
        if is_clicked(icon, label, 0.0, &|button| button.primary()) {
            self.start_or_stop(view);
        }
        if is_clicked(STEP, "Single step", 0.0, &|button| button) {
            self.single_step();
        }
        if is_clicked(icons::RESTART, "Reset", GROUP_SPACING, &|button| button) {
            self.orders.give(Command::Reset);
        }
        for (tool, icon, label) in TOOLS {
            let (gap, is_chosen) =
                (if tool == Tool::Eraser { GROUP_SPACING } else { 0.0 }, self.hand.tool == tool);
            if is_clicked(icon, label, gap, &|button| button.selected(is_chosen)) {
                self.choose(tool);
            }
        }
        if is_clicked(UNDO, "Undo", 0.0, &|button| button) {
            self.orders.give(Command::Undo);
        }
        let is_open = self.panel.is_open;
        self.panel.is_open ^= is_clicked(icons::OPTIONS, "Panel", 0.0, &|button| button.selected(is_open));
    }
}
