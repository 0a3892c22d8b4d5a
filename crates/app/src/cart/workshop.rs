//! What a maker sees of a cart: its colliders, what it prints, and why it stopped.

use carom_core::cart::SIDE;
use carom_core::cart::worker::{Fault, MarkKind, Overlay};
use egui::{Align2, Color32, Label, Rect, RichText, Ui, Vec2, vec2};

use crate::draw::{Canvas, Text};
use crate::ui;
use crate::ui::theme::{CORAL, GOLD, MINT, TEXT};

pub(super) fn paint_overlay(canvas: &Canvas, overlay: &Overlay, screen: Rect) {
    let canvas = canvas.clipped(screen);
    let pixel = screen.width() / SIDE as f32;
    let label = |text: &str, color| {
        Text::new(text, (1.7 * pixel).clamp(9.0, 15.0)).color(color).outline(1.2, Color32::BLACK)
    };
    for mark in &overlay.marks {
        let [min, max] = [mark.min, mark.max].map(|[x, y]| screen.min + vec2(x.into(), y.into()) * pixel);
        let area = Rect::from_min_max(min, max);
        match mark.kind {
            MarkKind::Scenery => canvas.outline(area, 0.0, 1.0, Color32::from_white_alpha(60)),
            MarkKind::OneWay => canvas.rect(area.with_max_y(min.y + 4.0), 0.0, GOLD),
            MarkKind::Solid => {
                canvas.rect(area, 0.0, CORAL.gamma_multiply(0.3));
                canvas.outline(area.shrink(1.0), 0.0, 1.5, CORAL);
            }
            MarkKind::Collider => canvas.outline(area, 0.0, 2.5, MINT),
        }
        match mark.kind {
            MarkKind::Collider => canvas.text(
                area.center_top() - vec2(0.0, 2.0),
                label(&mark.label, MINT).align(Align2::CENTER_BOTTOM),
            ),
            _ => canvas.text(area.center(), label(&mark.label, TEXT)),
        };
    }
}

/// The newest line is lowest.
pub(super) fn paint_printed<'a>(
    canvas: &Canvas,
    lines: impl DoubleEndedIterator<Item = &'a String>,
    screen: Rect,
) {
    for (row, line) in lines.rev().enumerate() {
        let text =
            Text::new(line.replace('\t', "  "), 15.0).align(Align2::LEFT_BOTTOM).outline(1.5, Color32::BLACK);
        canvas
            .clipped(screen)
            .text(screen.left_bottom() + vec2(8.0, -6.0) - Vec2::DOWN * 19.0 * row as f32, text);
    }
}

pub(super) fn show_fault(ui: &mut Ui, fault: &Fault) {
    ui.add(Label::new(RichText::new(&fault.message).size(18.0).color(CORAL)).wrap().selectable(true));
    if !fault.traceback.is_empty() {
        ui::note(ui, &fault.traceback.join("\n"));
    }
}
