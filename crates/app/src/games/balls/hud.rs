//! The counters across the top, and the meters.

use std::collections::VecDeque;

use carom_core::TICK_SECONDS;
use carom_games::balls::View;
use egui::{Align2, Color32, Rect, pos2, vec2};

use super::board::{CHALK, DEEP};
use super::layout::Layout;
use super::overlays::Overlays;
use crate::draw::{Canvas, Text, grouped};
use crate::ui::theme::{CORAL, GOLD, MINT, TEXT};

const SAMPLES: usize = 240;
const SAMPLES_A_POINT: usize = 4;
const NOTICE_SECONDS: f32 = 2.2;

#[derive(Default)]
pub(super) struct Hud {
    /// Kinetic, and total.
    energies: VecDeque<[f32; 2]>,
    step_millis: VecDeque<[f32; 1]>,
    steps: u32,
    notice: Option<(&'static str, f32)>,
}

impl Hud {
    pub(super) fn note_step(&mut self, view: &View, step_seconds: f32) {
        if view.steps < self.steps {
            self.energies.clear();
        }
        if std::mem::replace(&mut self.steps, view.steps) != view.steps {
            record(&mut self.energies, [view.kinetic_energy, view.kinetic_energy + view.potential_energy]);
            record(&mut self.step_millis, [step_seconds * 1000.0]);
        }
    }

    pub(super) fn tell(&mut self, notice: &'static str) {
        self.notice = Some((notice, NOTICE_SECONDS));
    }

    pub(super) fn paint(
        &mut self,
        canvas: &Canvas,
        layout: &Layout,
        view: &View,
        overlays: &Overlays,
        elapsed: f32,
    ) {
        paint_counters(canvas, layout.counters, view);
        let mut meter = layout.meter;
        if overlays.energy {
            let total = abbreviated(view.kinetic_energy + view.potential_energy);
            let labels = [
                (format!("Kinetic {}", abbreviated(view.kinetic_energy)), GOLD),
                (format!("Total {total}"), MINT),
            ];
            paint_meter(canvas, meter, &self.energies, labels);
            meter = meter.translate(vec2(meter.width() + 6.0, 0.0));
        }
        if overlays.step_time {
            let recent = self.step_millis.iter().rev().take(30).map(|[millis]| millis);
            let mean = recent.clone().sum::<f32>() / recent.count().max(1) as f32;
            let label = if mean < 1.0 {
                format!("A step takes {:.0} µs", mean * 1000.0)
            } else {
                format!("A step takes {mean:.2} ms")
            };
            paint_meter(canvas, meter, &self.step_millis, [(label, CORAL)]);
        }
        if let Some((notice, seconds_left)) = &mut self.notice {
            *seconds_left -= elapsed;
            let (center, opacity) =
                (layout.stage.center_bottom() - vec2(0.0, 34.0), (*seconds_left * 4.0).clamp(0.0, 1.0));
            let plate = canvas.painter.add(egui::Shape::Noop);
            let text = canvas.text(
                center,
                Text::new(*notice, 18.0).color(TEXT).faded(opacity).max_width(layout.stage.width() - 20.0),
            );
            canvas.painter.set(
                plate,
                egui::Shape::rect_filled(
                    text.expand2(vec2(14.0, 8.0)),
                    18.0,
                    DEEP.gamma_multiply(0.88 * opacity),
                ),
            );
        }
    }
}

fn record<T>(samples: &mut VecDeque<T>, sample: T) {
    samples.push_back(sample);
    samples.drain(..samples.len().saturating_sub(SAMPLES));
}

fn paint_counters(canvas: &Canvas, plate: Rect, view: &View) {
    let limit = if view.limit > 0 { format!(" / {}", grouped(view.limit.into())) } else { String::new() };
    let counters = [
        ("STEP", grouped(view.steps.into()) + &limit, if view.running { TEXT } else { GOLD }, 1.35),
        ("TIME", format!("{:.1} s", view.steps as f32 * TICK_SECONDS), TEXT, 1.0),
        ("THINGS", grouped(view.count() as i64), TEXT, 1.0),
        ("COLLISIONS", grouped(view.collisions as i64), TEXT, 1.3),
    ];
    let unit = (plate.width() - 20.0) / counters.iter().map(|(.., units)| units).sum::<f32>();
    canvas.rect(plate, 14.0, DEEP.gamma_multiply(0.72));
    let mut left = plate.left() + 14.0;
    for (label, value, color, units) in counters {
        let width = units * unit - 8.0;
        canvas.text(
            pos2(left, plate.top() + 12.0),
            Text::new(label, 10.5).color(CHALK).faded(0.75).align(Align2::LEFT_CENTER),
        );
        canvas.text(
            pos2(left, plate.top() + 29.0),
            Text::new(value, 19.0).color(color).align(Align2::LEFT_CENTER).max_width(width),
        );
        left += units * unit;
    }
}

fn paint_meter<const N: usize>(
    canvas: &Canvas,
    plate: Rect,
    samples: &VecDeque<[f32; N]>,
    labels: [(String, Color32); N],
) {
    let plot = plate.shrink2(vec2(10.0, 5.0)).with_min_y(plate.top() + 22.0);
    canvas.rect(plate, 14.0, DEEP.gamma_multiply(0.72));
    let top = samples.iter().flatten().copied().fold(1e-6, f32::max);
    for (series, (label, color)) in labels.into_iter().enumerate() {
        let anchor = pos2(plot.left() + series as f32 * 0.54 * plot.width(), plate.top() + 12.0);
        let width = plot.width() / N as f32;
        canvas.text(anchor, Text::new(label, 13.0).color(color).align(Align2::LEFT_CENTER).max_width(width));
        // Means, since the joints of a jagged line would grow spikes.
        let values: Vec<f32> = samples.iter().map(|sample| sample[series] / top).collect();
        let (runs, _) = values.as_chunks::<SAMPLES_A_POINT>();
        let means = runs.iter().map(|run| run.iter().sum::<f32>() / SAMPLES_A_POINT as f32);
        let point = |(index, mean): (usize, f32)| {
            plot.lerp_inside(vec2((index * SAMPLES_A_POINT) as f32 / SAMPLES as f32, 1.0 - mean.max(0.0)))
        };
        canvas.line(means.enumerate().map(point), 1.5, color);
    }
}

/// Three figures and a metric prefix.
fn abbreviated(value: f32) -> String {
    let thousands = (value.abs().max(1.0).log10() / 3.0).floor().min(6.0);
    let scaled = value / 1000f32.powf(thousands);
    let decimals = 2 - (scaled.abs().max(1.0).log10() as usize).min(2);
    format!("{scaled:.decimals$}{}", ["", "k", "M", "G", "T", "P", "E"][thousands as usize])
}
