//! Widgets that edit a value. Each takes the width that is available, and a label for screen readers.

use std::ops::RangeInclusive;

use egui::{
    Align2, CursorIcon, EventFilter, Frame, Key, Margin, Rect, Response, Role, Sense, TextEdit, Ui, Vec2,
    WidgetInfo, lerp, pos2, remap_clamp, vec2,
};

use super::theme::{CONTROL_HEIGHT, FAINT, GOLD, MINT, RAISED, TEXT, WELL, font};
use super::{Focusable, icons};
use crate::draw::{Canvas, Sprite, Text};

const KNOB_RADIUS: f32 = 12.0;

pub(crate) fn toggle(ui: &mut Ui, label: &str, on: &mut bool) -> Response {
    let (rect, mut response) = ui.allocate_exact_size(vec2(68.0, 38.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(Role::Switch, ui.is_enabled(), *on, label));
    let travel = ui.ctx().animate_bool_responsive(response.id, *on);
    let canvas = Canvas::new(ui.painter().clone());
    let along = |share: f32| pos2(lerp(rect.left() + 19.0..=rect.right() - 19.0, share), rect.center().y);
    canvas.rect(rect, 19.0, WELL.lerp_to_gamma(MINT, travel));
    canvas.text(
        along(1.0 - travel),
        Text::new(if *on { "On" } else { "Off" }, 13.0).color(if *on { WELL } else { FAINT }),
    );
    canvas.circle(along(travel), 14.0, TEXT);
    response.show_focus(ui, 19.0);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Dragging moves it in multiples of `step`, and an arrow key by at least a fiftieth of the range.
pub(crate) fn slider(
    ui: &mut Ui,
    label: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    step: f64,
) -> Response {
    let (rect, mut response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::click_and_drag());
    let track = rect.shrink2(vec2(KNOB_RADIUS + 4.0, 14.0));
    let (min, max) = (*range.start(), *range.end());
    let key_step = ((max - min) / 50.0 / step).round().max(1.0) * step;
    let nudge = f64::from(sideways_presses(ui, &response)) * key_step;
    let dragged_to = response
        .interact_pointer_pos()
        .map(|pointer| remap_clamp(f64::from(pointer.x), track.left().into()..=track.right().into(), range));
    if let Some(wanted) = dragged_to.or((nudge != 0.0).then_some(*value + nudge)) {
        // Dividing by a whole number keeps tenths and hundredths exact to print.
        let stepped = if step < 1.0 {
            (wanted / step).round() / (1.0 / step).round()
        } else {
            (wanted / step).round() * step
        };
        if std::mem::replace(value, stepped.clamp(min, max)) != *value {
            response.mark_changed();
        }
    }
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), *value, label));
    let share = if max > min { ((*value - min) / (max - min)) as f32 } else { 0.0 };
    let knob = pos2(lerp(track.x_range(), share.clamp(0.0, 1.0)), track.center().y);
    let canvas = Canvas::new(ui.painter().clone());
    canvas.rect(track.expand2(vec2(5.0, 0.0)), 5.0, WELL);
    canvas.rect(track.expand2(vec2(5.0, 0.0)).with_max_x(knob.x), 5.0, GOLD);
    canvas.circle(knob, KNOB_RADIUS + if response.hovered() { 1.5 } else { 0.0 }, TEXT);
    response.show_focus(ui, 19.0);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Steps through `options`, round and round.
pub(crate) fn stepper(ui: &mut Ui, label: &str, chosen: &mut usize, options: &[impl AsRef<str>]) -> Response {
    let (rect, mut response) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::click());
    let is_on_left =
        response.interact_pointer_pos().is_some_and(|pointer| pointer.x < rect.left() + rect.width() / 3.0);
    let steps =
        sideways_presses(ui, &response) + i32::from(response.clicked()) * if is_on_left { -1 } else { 1 };
    if steps != 0 {
        *chosen = (*chosen as i32 + steps).rem_euclid(options.len() as i32) as usize;
        response.mark_changed();
    }
    let shown = options[*chosen].as_ref();
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(shown.to_owned()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), label)
    });
    let canvas = Canvas::new(ui.painter().clone());
    canvas.rect(rect, 13.0, if response.hovered() { WELL.lerp_to_gamma(RAISED, 0.4) } else { WELL });
    canvas.text(rect.center(), Text::new(shown, 17.0).color(TEXT).max_width(rect.width() - 64.0));
    for (icon, x) in [(icons::BACK, rect.left() + 18.0), (icons::NEXT, rect.right() - 18.0)] {
        canvas.sprite(icon, Vec2::splat(18.0), Sprite::at(pos2(x, rect.center().y)).tinted(GOLD));
    }
    response.show_focus(ui, 13.0);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// One line of text. `hint` shows while it is empty, and names it for screen readers.
pub(crate) fn text_field(ui: &mut Ui, hint: &str, text: &mut String, max_chars: usize) -> Response {
    let edit = TextEdit::singleline(text)
        .hint_text(hint)
        .char_limit(max_chars)
        .font(font(18.0))
        .text_color(TEXT)
        .align(Align2::LEFT_CENTER)
        .event_filter(EventFilter { horizontal_arrows: true, ..EventFilter::default() })
        .frame(Frame::new().fill(WELL).corner_radius(13).inner_margin(Margin::symmetric(14, 4)));
    let response = ui.add_sized(vec2(ui.available_width(), CONTROL_HEIGHT - 4.0), edit);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    if response.has_focus() {
        Canvas::new(ui.painter().clone()).outline(Rect::expand(response.rect, 1.0), 14.0, 2.5, GOLD);
    }
    response
}

/// Keeps Left and Right from moving the focus away, and counts them.
fn sideways_presses(ui: &Ui, response: &Response) -> i32 {
    if !ui.memory(|memory| memory.has_focus(response.id)) {
        return 0;
    }
    let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    ui.input(|input| input.num_presses(Key::ArrowRight) as i32 - input.num_presses(Key::ArrowLeft) as i32)
}
