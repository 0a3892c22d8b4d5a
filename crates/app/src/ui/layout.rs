use std::f32::consts::FRAC_PI_2;

use carom_core::Rng;
use egui::{
    Align, Align2, Color32, Context, Frame, Id, Label, LayerId, Layout, Margin, Order, Painter, Rect,
    RichText, ScrollArea, Shape, Stroke, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::theme::{
    CONTROL_HEIGHT, CORAL, DUSK, EDGE, FAINT, GAP, GOLD, MARGIN, MINT, NIGHT, PANEL, RAISED, TEXT,
};
use super::{Button, Habits, back_pressed, icons};
use crate::draw::{Art, Canvas, Sprite, Text};
use crate::session::Surface;

const PAGE_WIDTH: f32 = 640.0;
const BACKDROP_BALLS: u32 = 14;

/// The night sky behind every menu, with balls that drift whenever something else is moving.
pub(crate) fn backdrop(ctx: &Context, elapsed: f32) {
    let canvas = Surface::window(ctx).canvas;
    let sky = canvas.visible();
    paint_sky(&canvas);
    let drift = if Habits::of(ctx).reduced_motion { 0.0 } else { elapsed };
    let time = ctx.data_mut(|data| {
        let time = data.get_temp_mut_or_default::<f32>(Id::unique("backdrop"));
        *time += drift;
        *time
    });
    let mut rng = Rng::new(5);
    for _ in 0..BACKDROP_BALLS {
        let mut bouncing =
            || 1.0 - ((rng.between(0.0, 2.0) + time * rng.between(0.004, 0.02)) % 2.0 - 1.0).abs();
        let center = sky.lerp_inside(vec2(bouncing(), bouncing()));
        let radius = rng.between(0.02, 0.11) * sky.size().max_elem();
        canvas.circle(center, radius, rng.pick(&[RAISED, RAISED, CORAL, MINT, GOLD]).gamma_multiply(0.045));
    }
}

/// The bare sky over everything, for a new screen to come out of.
pub(crate) fn veil(ctx: &Context, opacity: f32) {
    let layer = LayerId::new(Order::Foreground, Id::unique("veil"));
    let mut painter = Painter::new(ctx.clone(), layer, ctx.viewport_rect());
    painter.set_opacity(opacity);
    paint_sky(&Canvas::new(painter));
}

fn paint_sky(canvas: &Canvas) {
    canvas.gradient(canvas.visible(), &[DUSK, NIGHT.lerp_to_gamma(DUSK, 0.35), NIGHT]);
}

/// A back button and a title across the top. Returns whether the player asked to go back.
pub(crate) fn header(ui: &mut Ui, title: &str) -> bool {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CONTROL_HEIGHT + MARGIN));
    let button = Rect::from_min_size(rect.min + vec2(MARGIN, MARGIN - 2.0), Vec2::splat(CONTROL_HEIGHT));
    let title =
        Text::new(title, 30.0).color(TEXT).max_width(rect.width() - 2.0 * (CONTROL_HEIGHT + 2.0 * MARGIN));
    Canvas::new(ui.painter().clone()).text(pos2(rect.center().x, button.center().y - 2.0), title);
    let no_dialog = ui.memory(|memory| memory.top_modal_layer().is_none());
    Button::square(icons::BACK, "Back").show_at(ui, button).clicked() || (no_dialog && back_pressed(ui.ctx()))
}

/// A whole screen: backdrop, header, and a scrolling column. Returns as [`header`] does.
pub(crate) fn page(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) -> bool {
    backdrop(ui.ctx(), 0.0);
    let mut body = ui.available_rect_before_wrap();
    body.min.y += CONTROL_HEIGHT + MARGIN + GAP;
    // The content comes first, so that it has the first say on Escape.
    ScrollArea::vertical().auto_shrink(false).show(
        &mut ui.new_child(UiBuilder::new().max_rect(body)),
        |ui| {
            let free = ui.available_rect_before_wrap();
            let side = ((free.width() - PAGE_WIDTH) / 2.0).max(MARGIN);
            ui.scope_builder(UiBuilder::new().max_rect(free.shrink2(vec2(side, 0.0))), |ui| {
                ui.add_space(GAP / 2.0);
                content(ui);
                ui.add_space(MARGIN);
            });
        },
    );
    header(ui, title)
}

pub(crate) fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(PANEL).corner_radius(20).inner_margin(Margin::symmetric(15, 11));
    let shown = frame.stroke(Stroke::new(1.0, EDGE)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui)
    });
    shown.inner
}

/// What a list shows while it has nothing to.
pub(crate) fn vacancy(ui: &mut Ui, icon: Art, words: &str) {
    card(ui, |ui| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 92.0));
        let canvas = Canvas::new(ui.painter().clone());
        canvas.circle(rect.center(), 40.0, RAISED);
        canvas.sprite(icon, Vec2::splat(44.0), Sprite::at(rect.center()).tinted(GOLD));
        ui.vertical_centered(|ui| ui.label(words));
    });
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(2.0);
    ui.label(RichText::new(text).size(20.0).color(GOLD));
}

/// Small print.
pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).size(15.0).color(FAINT)).wrap());
}

/// A control in the right half, and a label in all the room that it leaves.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CONTROL_HEIGHT - 4.0));
    let (_, right) = rect.split_left_right_at_fraction(0.42);
    let mut right =
        ui.new_child(UiBuilder::new().max_rect(right).layout(Layout::right_to_left(Align::Center)));
    let result = control(&mut right);
    let room = right.min_rect().left() - rect.left() - GAP;
    let text = Text::new(label, 18.0).color(TEXT).align(Align2::LEFT_CENTER).max_width(room);
    Canvas::new(ui.painter().clone()).text(rect.left_center(), text);
    result
}

/// The value of a slider, at the end of a [`row`].
pub(crate) fn readout(ui: &mut Ui, value: &str, width: f32) {
    let (_, rect) = ui.allocate_space(vec2(width, CONTROL_HEIGHT - GAP));
    let text = Text::new(value, 17.0).color(GOLD).align(Align2::RIGHT_CENTER).max_width(width);
    Canvas::new(ui.painter().clone()).text(rect.right_center(), text);
}

/// Buttons of equal width across the line. Returns the position of the one that was clicked.
pub(crate) fn button_row<'a>(ui: &mut Ui, buttons: impl IntoIterator<Item = Button<'a>>) -> Option<usize> {
    let buttons: Vec<_> = buttons.into_iter().collect();
    let width = ((ui.available_width() + GAP) / buttons.len().max(1) as f32 - GAP).floor();
    let shown = ui.horizontal(|ui| {
        let clicks: Vec<_> =
            buttons.into_iter().map(|button| button.width(width).show(ui).clicked()).collect();
        clicks.iter().position(|&clicked| clicked)
    });
    shown.inner
}

/// Frames a picture that was painted square into `rect`, so that its corners are round.
pub(crate) fn round_off(ui: &Ui, rect: Rect, corner_radius: f32, frame: Color32) {
    let inner = rect.shrink(corner_radius);
    let corners = [inner.right_bottom(), inner.left_bottom(), inner.left_top(), inner.right_top()];
    let arc = |(quarter, center): (usize, egui::Pos2)| {
        (0..=6).map(move |step| {
            center + Vec2::angled((quarter as f32 + step as f32 / 6.0) * FRAC_PI_2) * corner_radius * 1.2
        })
    };
    let outline = corners.into_iter().enumerate().flat_map(arc).collect();
    ui.painter().add(Shape::closed_line(outline, Stroke::new(0.4 * corner_radius + 1.0, frame)));
}
