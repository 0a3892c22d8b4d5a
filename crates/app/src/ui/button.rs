use std::f32::consts::FRAC_PI_2;

use egui::{
    Align2, Color32, CursorIcon, LayerId, Order, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};

use super::theme::{CONTROL_HEIGHT, GOLD, INK, NIGHT, RAISED, TEXT, WELL, darker, font, lighter};
use super::{Focusable, Habits, icons};
use crate::draw::{Art, Canvas, Sprite, Text};
use crate::input::Device;

const CORNER: f32 = 14.0;
/// The darker edge under a button, which it sinks into when pressed.
const LIP: f32 = 4.0;

#[must_use]
pub(crate) struct Button<'a> {
    label: &'a str,
    icon: Option<Art>,
    icon_only: bool,
    fill: Color32,
    ink: Color32,
    width: Option<f32>,
    height: f32,
    sense: Sense,
    selected: Option<bool>,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self {
            label,
            icon: None,
            icon_only: false,
            fill: RAISED,
            ink: TEXT,
            width: None,
            height: CONTROL_HEIGHT,
            sense: Sense::click(),
            selected: None,
        }
    }

    /// Shows only `icon`. The label is for screen readers, and for a mouse that rests on it.
    pub(crate) fn square(icon: Art, label: &'a str) -> Self {
        Self { icon: Some(icon), icon_only: true, ..Self::new(label) }
    }

    pub(crate) fn icon(self, icon: Art) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// The one thing that a screen suggests doing.
    pub(crate) fn primary(self) -> Self {
        self.colors(GOLD, INK)
    }

    pub(crate) fn colors(self, fill: Color32, ink: Color32) -> Self {
        Self { fill, ink, ..self }
    }

    /// One of a set, lit if chosen.
    pub(crate) fn selected(self, selected: bool) -> Self {
        let button = Self { selected: Some(selected), ..self };
        if selected { button.colors(TEXT, INK) } else { button }
    }

    pub(crate) fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub(crate) fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// For a button over a game in play, whose keys must not press it.
    pub(crate) fn unfocusable(self) -> Self {
        Self { sense: Sense::CLICK, ..self }
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let natural = if self.icon_only { self.height } else { self.content_width(ui) + 0.7 * self.height };
        let (id, rect) = ui.allocate_space(vec2(self.width.unwrap_or(natural), self.height));
        self.show_with_id(ui, rect, id)
    }

    /// Fills `rect`, and takes no space in the layout.
    pub(crate) fn show_at(self, ui: &mut Ui, rect: Rect) -> Response {
        let id = ui.next_auto_id();
        ui.skip_ahead_auto_ids(1);
        self.height(rect.height()).show_with_id(ui, rect, id)
    }

    fn text_size(&self) -> f32 {
        0.39 * self.height
    }

    fn icon_width(&self) -> f32 {
        self.icon.map_or(0.0, |_| 0.62 * self.height)
    }

    fn content_width(&self, ui: &Ui) -> f32 {
        ui.painter().layout_no_wrap(self.label.to_owned(), font(self.text_size()), TEXT).size().x
            + self.icon_width()
    }

    fn show_with_id(self, ui: &Ui, rect: Rect, id: egui::Id) -> Response {
        let response = ui.interact(rect, id, self.sense).on_hover_cursor(CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo {
            selected: self.selected,
            ..WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label)
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let hover = ui.ctx().animate_bool_responsive(id, response.hovered());
        let sunk = if response.is_pointer_button_down_on() { LIP - 1.0 } else { 0.0 };
        let face = Rect::from_min_size(rect.min + vec2(0.0, sunk), rect.size() - vec2(0.0, LIP));
        let canvas = Canvas::new(ui.painter().clone());
        canvas.rect(face.with_max_y(rect.max.y), CORNER, darker(self.fill, 0.42));
        canvas.rect(face, CORNER, lighter(self.fill, 0.14 * hover));

        let content =
            if self.icon_only { self.icon_width() } else { self.content_width(ui).min(rect.width() - 12.0) };
        let left = face.center().x - content / 2.0;
        if let Some(icon) = self.icon {
            let x = if self.icon_only { face.center().x } else { left + 0.24 * self.height };
            canvas.sprite(
                icon,
                Vec2::splat(0.5 * self.height),
                Sprite::at(pos2(x, face.center().y)).tinted(self.ink),
            );
        }
        if !self.icon_only {
            let text = Text::new(self.label, self.text_size()).color(self.ink).align(Align2::LEFT_CENTER);
            canvas.text(
                pos2(left + self.icon_width(), face.center().y),
                text.max_width(content - self.icon_width() + 0.5),
            );
        }
        if self.icon_only && response.hovered() && Habits::of(ui.ctx()).device == Device::Mouse {
            paint_tip(ui, rect, self.label, hover);
        }
        response.show_focus(ui, CORNER);
        response
    }
}

/// Names the button in `rect`, on the side of it that has more room.
fn paint_tip(ui: &Ui, rect: Rect, label: &str, opacity: f32) {
    let screen = ui.ctx().content_rect().shrink(4.0);
    let mut painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("tip")));
    painter.set_opacity(opacity);
    let text = painter.layout_no_wrap(label.to_owned(), font(15.0), TEXT);
    let y = if rect.center().y < screen.center().y { rect.bottom() + 20.0 } else { rect.top() - 24.0 };
    let half_width = text.size().x / 2.0 + 10.0;
    let center = pos2(rect.center().x.min(screen.right() - half_width).max(screen.left() + half_width), y);
    painter.rect_filled(Rect::from_center_size(center, vec2(2.0 * half_width, 28.0)), 10.0, WELL);
    painter.galley(center - text.size() / 2.0, text, TEXT);
}

/// The button in the top right corner of a game in play. Says whether it was clicked.
pub(crate) fn corner_button(ui: &mut Ui, area: Rect, icon: Art, label: &str) -> bool {
    let corner =
        Rect::from_min_size(area.right_top() + vec2(-CONTROL_HEIGHT - 6.0, 8.0), Vec2::splat(CONTROL_HEIGHT));
    Button::square(icon, label)
        .colors(NIGHT.gamma_multiply(0.45), TEXT)
        .unfocusable()
        .show_at(ui, corner)
        .clicked()
}

/// A picture of a key.
pub(crate) fn keycap(ui: &mut Ui, name: &str) {
    let quarter_turns = ["Right", "Down", "Left", "Up"].iter().position(|&arrow| arrow == name);
    let printed = if quarter_turns.is_some() { "" } else { name };
    let text = ui.painter().layout_no_wrap(printed.to_owned(), font(15.0), INK);
    let (rect, _) = ui.allocate_exact_size(vec2((text.size().x + 18.0).max(32.0), 32.0), Sense::hover());
    let face = rect.with_max_y(rect.max.y - LIP);
    ui.painter().rect_filled(rect, 8.0, TEXT.lerp_to_gamma(NIGHT, 0.4));
    ui.painter().rect_filled(face, 8.0, TEXT);
    ui.painter().galley(face.center() - text.size() / 2.0, text, INK);
    let arrow =
        quarter_turns.map(|turns| Sprite::at(face.center()).turned(turns as f32 * FRAC_PI_2).tinted(INK));
    Canvas::new(ui.painter().clone()).sprites(icons::ARROW, Vec2::splat(17.0), arrow);
}
