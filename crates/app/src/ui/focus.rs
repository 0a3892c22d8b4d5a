use egui::{Context, Key, Modifiers, Response, Stroke, StrokeKind, Ui};

use super::Habits;
use super::theme::TEXT;
use crate::input::Device;

/// Keyboard and gamepad navigation, for any widget.
pub(crate) trait Focusable {
    /// Takes the focus whenever nothing has it, so that Enter and the arrows always do something.
    #[must_use]
    fn focus_by_default(self) -> Self;

    /// Rings the widget while it has the focus, and scrolls to it when it gains it.
    fn show_focus(&self, ui: &Ui, corner_radius: f32);
}

impl Focusable for Response {
    fn focus_by_default(self) -> Self {
        let is_free =
            self.ctx.memory(|memory| memory.focused().is_none() && memory.allows_interaction(self.layer_id));
        if is_free && self.enabled() {
            self.request_focus();
        }
        self
    }

    fn show_focus(&self, ui: &Ui, corner_radius: f32) {
        // `has_focus` would also ask whether the window has it, which some window systems never say.
        if ui.memory(|memory| memory.has_focus(self.id)) && is_shown(Habits::of(ui.ctx()).device) {
            let ring = Stroke::new(3.0, TEXT);
            ui.painter().rect_stroke(self.rect.expand(1.5), corner_radius + 1.5, ring, StrokeKind::Outside);
            if self.gained_focus() {
                ui.scroll_to_rect(self.rect.expand(24.0), None);
            }
        }
    }
}

pub(super) fn is_shown(device: Device) -> bool {
    matches!(device, Device::Keyboard | Device::Gamepad)
}

/// Whether Escape, or a gamepad's B, was pressed. Only the first to ask in a frame is told.
pub(crate) fn back_pressed(ctx: &Context) -> bool {
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}
