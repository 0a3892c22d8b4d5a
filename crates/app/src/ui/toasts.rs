use egui::{Align2, Area, Context, Frame, Id, Label, Margin, Order, RichText, Sense, Stroke, vec2};

use super::theme::{CORAL, MARGIN, MINT, TEXT, WELL};

const MAX_SHOWN: usize = 3;
const SECONDS_PER_CHARACTER: f64 = 0.07;
const LEAST_SECONDS: f64 = 2.5;

struct Toast {
    text: String,
    is_problem: bool,
    /// Set when it is first shown.
    until: Option<f64>,
}

/// Short messages over any screen. Each stays for as long as it takes to read, or until tapped.
#[derive(Default)]
pub(crate) struct Toasts(Vec<Toast>);

impl Toasts {
    pub(crate) fn tell(&mut self, text: impl ToString) {
        self.add(text.to_string(), false);
    }

    pub(crate) fn problem(&mut self, text: impl ToString) {
        self.add(text.to_string(), true);
    }

    fn add(&mut self, text: String, is_problem: bool) {
        self.0.retain(|toast| toast.text != text);
        self.0.push(Toast { text, is_problem, until: None });
    }

    pub(crate) fn show(&mut self, ctx: &Context) {
        let now = ctx.time();
        self.0.retain(|toast| toast.until.is_none_or(|until| now < until));
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("toasts"))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_TOP, vec2(0.0, MARGIN));
        area.show(ctx, |ui| {
            ui.set_max_width((ctx.content_rect().width() - 2.0 * MARGIN).min(520.0));
            for toast in self.0.iter_mut().take(MAX_SHOWN) {
                let reading_time = LEAST_SECONDS + SECONDS_PER_CHARACTER * toast.text.len() as f64;
                let until = toast.until.get_or_insert(now + reading_time);
                let edge = Stroke::new(2.0, if toast.is_problem { CORAL } else { MINT });
                let frame = Frame::new()
                    .fill(WELL)
                    .stroke(edge)
                    .corner_radius(16)
                    .inner_margin(Margin::symmetric(16, 10));
                let label =
                    Label::new(RichText::new(&toast.text).size(16.0).color(TEXT)).wrap().sense(Sense::CLICK);
                if frame.show(ui, |ui| ui.add(label)).inner.clicked() {
                    *until = now;
                }
                ctx.request_repaint_after_secs((*until - now) as f32);
            }
        });
    }
}
