//! Panels over the screen, which keep the focus to themselves.

use egui::emath::{TSTransform, easing};
use egui::{
    Align2, Color32, Context, Frame, Id, LayerId, Modal, Rect, RichText, ScrollArea, Shadow, Stroke, Ui,
    Vec2, vec2,
};

use super::Habits;
use super::theme::{GAP, MARGIN, NIGHT, PANEL, RAISED, TEXT};

const WIDTH: f32 = 360.0;
/// A screen of less height gets a wider dialog, so that less of it has to scroll.
const SHORT: f32 = 440.0;
/// A dialog lands from this much larger, in this long.
const LANDING: (f32, f32) = (0.07, 0.16);

/// In the middle of the dimmed screen.
pub(crate) fn dialog<R>(ctx: &Context, title: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    dialog_of_width(ctx, title, WIDTH, content)
}

/// A [`dialog`] that is `width` points wide, where the screen allows.
pub(crate) fn dialog_of_width<R>(
    ctx: &Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    show(ctx, Modal::new(Id::unique(title)).backdrop_color(NIGHT.gamma_multiply(0.6)), title, width, content)
}

/// Leaves [`room_beside_dialog`] in clear view, if there is such room.
pub(crate) fn side_dialog<R>(ctx: &Context, title: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    if room_beside_dialog(ctx).is_none() {
        return dialog(ctx, title, content);
    }
    let id = Id::unique(title);
    let area = Modal::default_area(id).anchor(Align2::RIGHT_CENTER, vec2(-MARGIN, 0.0));
    show(ctx, Modal::new(id).area(area).backdrop_color(Color32::TRANSPARENT), title, WIDTH, content)
}

/// What a [`side_dialog`] leaves of the screen, unless a game would have to turn upright to fit in it.
pub(crate) fn room_beside_dialog(ctx: &Context) -> Option<Rect> {
    let screen = ctx.content_rect();
    let room = screen.with_max_x(screen.right() - WIDTH - 3.0 * MARGIN);
    (room.aspect_ratio() > 1.0 && most_content(ctx).y >= SHORT).then_some(room)
}

fn most_content(ctx: &Context) -> Vec2 {
    ctx.content_rect().shrink(GAP + MARGIN).size()
}

fn show<R>(ctx: &Context, modal: Modal, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let most = most_content(ctx);
    let shadow = Shadow { offset: [0, 10], blur: 36, spread: 0, color: Color32::from_black_alpha(120) };
    let frame = Frame::new().fill(PANEL).corner_radius(26).inner_margin(MARGIN - 6.0).shadow(shadow);
    let shown = modal.frame(frame.stroke(Stroke::new(2.0, RAISED))).show(ctx, |ui| {
        ui.set_width(most.x.min(if most.y < SHORT { 1.3 * width } else { width }) + 12.0);
        let scroll = ScrollArea::vertical().max_height(most.y).min_scrolled_height(most.y).content_margin(6);
        let scrolled = scroll.show(ui, |ui| {
            ui.vertical_centered(|ui| ui.label(RichText::new(title).size(30.0).color(TEXT)));
            content(ui)
        });
        scrolled.inner
    });
    land(ctx, shown.response.layer_id, shown.response.rect);
    shown.inner
}

/// Moves only the picture of a dialog that has just opened, so that its buttons work at once.
fn land(ctx: &Context, layer: LayerId, place: Rect) {
    let (pass, now) = (ctx.cumulative_pass_nr(), ctx.time());
    let opened_at = ctx.data_mut(|data| {
        let (last_pass, opened_at) = data.get_temp_mut_or(layer.id.with("opened"), (pass, now));
        if std::mem::replace(last_pass, pass) + 1 < pass {
            *opened_at = now;
        }
        *opened_at
    });
    let share = (now - opened_at) as f32 / LANDING.1;
    if share < 1.0 && !Habits::of(ctx).reduced_motion {
        let scale = 1.0 + LANDING.0 * (1.0 - easing::cubic_out(share));
        let transform = TSTransform::new(place.center().to_vec2() * (1.0 - scale), scale);
        ctx.graphics_mut(|layers| layers.entry(layer).transform_after_rounding(transform));
        ctx.request_repaint();
    }
}
