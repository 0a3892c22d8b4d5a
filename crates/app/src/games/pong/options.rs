//! The panel that an adaptive match starts on, and that stops time while it is shown.

use egui::{Align2, CursorIcon, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::Layout;
use super::font::write;
use super::hud::SMALL;
use super::tube::{BLACK, DIM, WHITE};
use crate::draw::{Canvas, light};

const WIDTH: f32 = 48.5;
/// In u, for a court that lies and one that stands: the height of a row, and how far below the
/// middle of the court the panel is.
const LYING: (f32, f32) = (4.4, 2.4);
const STANDING: (f32, f32) = (5.0, -3.4);

pub(super) struct Row {
    /// The key that works it, unless it is worked by touch.
    pub(super) key: &'static str,
    pub(super) label: &'static str,
    pub(super) value: &'static str,
    pub(super) color: egui::Color32,
}

/// Shows the rows, of which the last resumes play, over a hint. Says which one was clicked.
pub(super) fn show(ui: &Ui, layout: &Layout, rows: &[Row], hint: &str) -> Option<usize> {
    let canvas = Canvas::new(ui.painter().clone()).through(layout.camera);
    let (row_height, drop) = if layout.is_upright() { STANDING } else { LYING };
    let centre = layout.court().center() + vec2(0.0, drop);
    let panel = Rect::from_center_size(centre, vec2(WIDTH, row_height * rows.len() as f32 + 2.0));
    canvas.rect(panel, 0.0, BLACK);
    canvas.outline(panel, 0.0, 0.3, DIM);
    let hint_place = match layout.is_upright() {
        true => layout.court().lerp_inside(vec2(0.5, 0.84)),
        false => panel.center_bottom() + vec2(0.0, 2.6),
    };
    write(&canvas, hint_place, Align2::CENTER_CENTER, hint, SMALL, WHITE);
    let mut clicked = None;
    for (index, row) in rows.iter().enumerate() {
        let corner = panel.min + vec2(1.0, 1.0 + row_height * index as f32);
        let rect = Rect::from_min_size(corner, vec2(WIDTH - 2.0, row_height));
        let response =
            ui.interact(layout.camera.rect_to_screen(rect), Id::unique(("pong option", index)), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("{} {}", row.label, row.value).trim())
        });
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        clicked = clicked.or(response.clicked().then_some(index));
        let (left, right) = (rect.left_center() + vec2(1.5, 0.0), rect.right_center() - vec2(1.5, 0.0));
        if index + 1 == rows.len() {
            canvas.rect(rect.shrink(0.4), 0.0, if response.hovered() { WHITE } else { row.color });
            write(&canvas, left, Align2::LEFT_CENTER, row.key, SMALL, BLACK);
            write(&canvas, rect.center(), Align2::CENTER_CENTER, row.label, 1.5 * SMALL, BLACK);
            continue;
        }
        if response.hovered() {
            canvas.rect(rect.shrink(0.4), 0.0, light(DIM, 0.2));
        }
        let indent = vec2(if row.key.is_empty() { 0.0 } else { 2.5 + 1.5 * row.key.len() as f32 }, 0.0);
        write(&canvas, left, Align2::LEFT_CENTER, row.key, SMALL, DIM);
        write(&canvas, left + indent, Align2::LEFT_CENTER, row.label, SMALL, WHITE);
        write(&canvas, right, Align2::RIGHT_CENTER, row.value, SMALL, row.color);
    }
    clicked
}
