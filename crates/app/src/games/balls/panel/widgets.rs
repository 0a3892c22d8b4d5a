//! The panel's compact rows.

use std::ops::RangeInclusive;

use egui::ecolor::Hsva;
use egui::{
    Align, Align2, Color32, DragValue, Layout, Rect, RichText, Role, Sense, Stroke, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};
use glam::Vec2 as Point;

use super::super::hand::degrees;
use crate::draw::{Canvas, Text, rgb};
use crate::ui::theme::{GOLD, RAISED, TEXT, WELL, font};
use crate::ui::{self, Button, Focusable};

const ROW_HEIGHT: f32 = 38.0;
pub(super) const BUTTON_HEIGHT: f32 = 40.0;
const LABEL_WIDTH: f32 = 70.0;
const FIELD_WIDTH: f32 = 58.0;
const SWATCHES: [(&str, u32); 7] = {
    let [red, amber, green, blue, violet] = carom_games::balls::PALETTE;
    [
        ("Red", red),
        ("Amber", amber),
        ("Green", green),
        ("Blue", blue),
        ("Violet", violet),
        ("White", 0xfff4e6),
        ("Steel", carom_games::balls::STEEL),
    ]
};

/// Lays out rows, each of which says whether it has changed its value.
pub(super) struct Form<'a> {
    pub(super) ui: &'a mut Ui,
    /// A field for typing would trap the arrow keys of someone who has no pointer.
    pub(super) can_type: bool,
}

impl Form<'_> {
    pub(super) fn heading(&mut self, text: &str) {
        self.ui.add_space(4.0);
        self.ui.label(RichText::new(text).size(18.0).color(GOLD));
    }

    /// Draws the label, and returns the rest of the row.
    pub(super) fn row(&mut self, label: &str, label_width: f32) -> Rect {
        let (_, rect) = self.ui.allocate_space(vec2(self.ui.available_width(), ROW_HEIGHT));
        let text = Text::new(label, 16.0).color(TEXT).align(Align2::LEFT_CENTER).max_width(label_width - 4.0);
        Canvas::new(self.ui.painter().clone()).text(rect.left_center(), text);
        rect.with_min_x(rect.left() + label_width)
    }

    pub(super) fn within(&mut self, rect: Rect) -> Ui {
        self.ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)))
    }

    /// The whole row is the switch, so a thumb cannot miss it and the arrow keys cannot skip it.
    pub(super) fn switch(&mut self, label: &str, on: &mut bool) -> bool {
        let row = self.row(label, self.ui.available_width() - 72.0).with_min_x(self.ui.max_rect().left());
        let mut picture = self.within(row);
        picture.disable();
        picture.set_opacity(1.0);
        ui::toggle(&mut picture, "", on);

        let response = self.ui.interact(row, self.ui.scope_id().with(label), Sense::click());
        *on ^= response.clicked();
        response.widget_info(|| WidgetInfo::selected(Role::Switch, true, *on, label));
        response.show_focus(self.ui, 12.0);
        response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    }

    /// A slider over the usual values, beside a field that takes any up to `most`.
    pub(super) fn number(
        &mut self,
        label: &str,
        value: &mut f32,
        usual: RangeInclusive<f32>,
        step: f64,
        most: f32,
    ) -> bool {
        let rest = self.row(label, LABEL_WIDTH);
        let (track, field) = rest.split_left_right_at_x(rest.right() - FIELD_WIDTH);
        let (least, decimals) =
            (f64::from(*usual.start()), if step < 0.1 { 2 } else { usize::from(step < 1.0) });
        let mut number = f64::from(*value);
        let mut is_changed =
            ui::slider(&mut self.within(track), label, &mut number, least..=f64::from(*usual.end()), step)
                .changed();

        let field = field.shrink2(vec2(0.0, 4.0));
        if self.can_type {
            let range = if least < 0.0 { -f64::from(most) } else { least }..=f64::from(most);
            let typed = DragValue::new(&mut number)
                .range(range)
                .clamp_existing_to_range(false)
                .speed(step)
                .fixed_decimals(decimals)
                .update_while_editing(false);
            let mut ui = self.within(field);
            dress_field(&mut ui);
            is_changed |= ui.add_sized(field.size(), typed).changed();
        } else {
            let canvas = Canvas::new(self.ui.painter().clone());
            canvas.rect(field, 9.0, WELL);
            canvas.text(
                field.center(),
                Text::new(format!("{number:.decimals$}"), 15.0).color(TEXT).max_width(FIELD_WIDTH - 6.0),
            );
        }
        if is_changed && number.is_finite() {
            *value = number as f32;
        }
        is_changed
    }

    /// A vector by its length and direction. `angle` remembers the direction of one of no length.
    pub(super) fn polar(
        &mut self,
        label: &str,
        vector: &mut Point,
        angle: &mut f32,
        usual: f32,
        most: f32,
    ) -> bool {
        let mut length = vector.length();
        // Rounding must not turn 360 into 0 under the pointer.
        if length > 0.0 && vector.angle_to(Point::from_angle(angle.to_radians())).abs() > 1e-3 {
            *angle = degrees(*vector);
        }
        let is_changed = self.number("Angle", angle, 0.0..=360.0, 1.0, 360.0)
            | self.number(label, &mut length, 0.0..=usual, 5.0, most);
        if is_changed {
            *vector = (Point::from_angle(angle.to_radians()) * length * 1000.0).round() / 1000.0;
        }
        is_changed
    }

    pub(super) fn color(&mut self, color: &mut u32) -> bool {
        let (before, row) = (*color, self.row("", 0.0));
        let pitch = row.width() / SWATCHES.len() as f32;
        for (index, (name, swatch)) in SWATCHES.into_iter().enumerate() {
            let rect = Rect::from_center_size(
                row.left_center() + vec2((index as f32 + 0.5) * pitch, 0.0),
                Vec2::splat(ROW_HEIGHT - 2.0),
            );
            let response = self.ui.interact(rect, self.ui.scope_id().with(name), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, before == swatch, name));
            let canvas = Canvas::new(self.ui.painter().clone());
            canvas.circle(rect.center(), if response.hovered() { 14.0 } else { 12.5 }, rgb(swatch));
            if before == swatch {
                canvas.ring(rect.center(), 15.5, 2.0, TEXT);
            }
            response.show_focus(self.ui, 18.0);
            if response.clicked() {
                *color = swatch;
            }
        }

        let [_, red, green, blue] = color.to_be_bytes();
        let mut hsva = Hsva::from_srgb([red, green, blue]);
        let mut hue = (hsva.h * 360.0).round();
        if self.number("Hue", &mut hue, 0.0..=359.0, 1.0, 359.0) {
            (hsva.h, hsva.s, hsva.v) = (hue / 360.0, hsva.s.max(0.8), 1.0);
            let [red, green, blue] = hsva.to_srgb();
            *color = u32::from_be_bytes([0, red, green, blue]);
        }
        *color != before
    }

    pub(super) fn buttons<'a>(&mut self, buttons: impl IntoIterator<Item = Button<'a>>) -> Option<usize> {
        self.ui.add_space(4.0);
        let spacing = std::mem::replace(&mut self.ui.spacing_mut().item_spacing.x, ui::theme::GAP);
        let clicked = ui::button_row(self.ui, buttons.into_iter().map(|button| button.height(BUTTON_HEIGHT)));
        self.ui.spacing_mut().item_spacing.x = spacing;
        clicked
    }
}

fn dress_field(ui: &mut Ui) {
    let style = ui.style_mut();
    style.override_font_id = Some(font(15.0));
    style.spacing.button_padding = vec2(2.0, 2.0);
    style.visuals.extreme_bg_color = WELL;
    style.visuals.selection.stroke = Stroke::new(1.5, GOLD);
    let widgets = &mut style.visuals.widgets;
    for (state, fill) in
        [(&mut widgets.inactive, WELL), (&mut widgets.hovered, RAISED), (&mut widgets.active, RAISED)]
    {
        (state.weak_bg_fill, state.corner_radius, state.expansion) = (fill, 9.into(), 0.0);
        (state.bg_stroke.color, state.fg_stroke.color) = (Color32::TRANSPARENT, TEXT);
    }
}
