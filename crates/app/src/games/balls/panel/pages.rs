use carom_core::TICK_SECONDS;
use carom_games::balls::{Command, Effect, EffectKind, MAX_EFFECTS, MAX_SPEED, View};
use egui::{Align2, Rect, ScrollArea, Vec2, vec2};

use super::super::BallsCabinet;
use super::super::board::CHALK;
use super::super::log::Topic;
use super::super::overlays::paint_arrow;
use super::widgets::Form;
use crate::draw::{Art, Canvas, Text, grouped};
use crate::ui::theme::{FAINT, GOLD, MINT, TEXT};
use crate::ui::{self, Button, icons};
use crate::{Shell, art};

const PLUS: Art = art!("../art/plus.svg");
const MINUS: Art = art!("../art/minus.svg");
const FIT: Art = art!("../art/fit.svg");
const ZOOM_A_CLICK: f32 = 1.5;
const LOG_LINE_HEIGHT: f32 = 19.0;
const MOST_STEPS: f32 = 1_000_000.0;

/// In the order of [`EffectKind`]: a title, what its length means, and what a new one is like.
const EFFECTS: [(&str, &str, Effect); 3] = [
    ("Gravity", "px/s²", Effect { kind: EffectKind::Gravity, x: 0.0, y: -400.0 }),
    ("Wind", "px/s", Effect { kind: EffectKind::Wind, x: 150.0, y: 0.0 }),
    ("Gusts", "px/s", Effect { kind: EffectKind::Gusts, x: 0.0, y: 500.0 }),
];

#[derive(Clone, Copy)]
pub(in super::super) struct TimeScale(usize);

impl TimeScale {
    const ALL: [(f32, &str); 7] = [
        (0.1, "0.1 ×"),
        (0.25, "0.25 ×"),
        (0.5, "0.5 ×"),
        (1.0, "Real time"),
        (2.0, "2 ×"),
        (4.0, "4 ×"),
        (8.0, "8 ×"),
    ];

    pub(in super::super) fn get(self) -> f32 {
        Self::ALL[self.0].0
    }
}

impl Default for TimeScale {
    fn default() -> Self {
        Self(3)
    }
}

impl BallsCabinet {
    pub(super) fn world_page(&mut self, form: &mut Form, view: &View, shell: &mut Shell) {
        let before = self.orders.laws(view);
        let mut laws = before.clone();
        form.switch("Walls", &mut laws.walls);
        // Passing through each other is how things come to overlap at all, so show it.
        self.overlays.overlaps |= form.switch("Collisions", &mut laws.collisions) && !laws.collisions;
        form.number("Bounce", &mut laws.bounce, 0.0..=1.0, 0.05, 1.0);
        form.number("Friction", &mut laws.friction, 0.0..=1.0, 0.05, 1.0);

        form.heading("Add an effect");
        let added = form.buttons(EFFECTS.map(|(title, ..)| Button::new(title)));
        let mut index = 0;
        laws.effects.retain_mut(|effect| {
            index += 1;
            self.edit_effect(form, view, effect, index)
        });
        laws.effects.extend(added.filter(|_| laws.effects.len() < MAX_EFFECTS).map(|kind| EFFECTS[kind].2));
        if laws != before {
            self.orders.give(Command::Legislate(laws));
        }

        form.heading("Scene");
        match form.buttons([
            Button::new("Save").icon(icons::SAVE),
            Button::new("Open").icon(icons::OPEN),
            Button::new("New"),
        ]) {
            Some(0) => {
                shell.platform.save_file(form.ui.ctx(), "scene.toml", view.scene().to_string().into_bytes())
            }
            Some(1) => shell.platform.pick_files(form.ui.ctx(), "scene", &["toml"]),
            Some(_) => self.orders.give(Command::StartOver),
            None => {}
        }
    }

    /// False if it is to be removed.
    fn edit_effect(&mut self, form: &mut Form, view: &View, effect: &mut Effect, index: usize) -> bool {
        let (title, unit, _) = EFFECTS[effect.kind as usize];
        form.ui.add_space(6.0);
        let row = form.row("", 0.0);
        let (canvas, arrow) = (
            Canvas::new(form.ui.painter().clone()),
            self.lens(view).stretch(effect.vector()).normalized() * 22.0,
        );
        paint_arrow(&canvas, row.left_center() + vec2(13.0, 0.0) - arrow / 2.0, arrow, 2.5, MINT);
        canvas.text(
            row.left_center() + vec2(34.0, 0.0),
            Text::new(title, 17.0).color(MINT).align(Align2::LEFT_CENTER),
        );
        let corner = Rect::from_min_size(row.right_top() - vec2(44.0, 0.0), vec2(44.0, row.height()));
        let is_removed =
            Button::square(icons::TRASH, &format!("Remove {title}")).show_at(form.ui, corner).clicked();
        let mut vector = effect.vector();
        form.polar(unit, &mut vector, self.panel.angle(index), 1000.0, MAX_SPEED);
        (effect.x, effect.y) = vector.into();
        !is_removed
    }

    pub(super) fn time_page(&mut self, form: &mut Form, view: &View) {
        form.heading("Time scale");
        ui::stepper(form.ui, "Time scale", &mut self.time_scale.0, &TimeScale::ALL.map(|(_, name)| name));
        form.heading("Limit on steps");
        let mut limit = view.limit as f32;
        if form.number("Steps", &mut limit, 0.0..=1000.0, 10.0, MOST_STEPS) {
            self.orders.give(Command::Limit(limit as u32));
        }
        ui::note(form.ui, "0 is endless. Reset keeps the limit, and goes back to your last edit.");
        form.heading("So far");
        let simulated = view.steps as f32 * TICK_SECONDS;
        form.ui.label(format!("{} steps of 1/60 s", grouped(view.steps.into())));
        form.ui.label(format!("{simulated:.2} s simulated"));
        form.ui.label(format!("{:.2} s elapsed", self.log.seconds_elapsed));
    }

    pub(super) fn show_page(&mut self, form: &mut Form, view: &View) {
        let overlays = &mut self.overlays;
        form.switch("Overlaps, in red", &mut overlays.overlaps);
        form.switch("Bounding boxes", &mut overlays.bounding_boxes);
        form.switch("Contacts", &mut overlays.contacts);
        form.switch("Velocities", &mut overlays.velocities);
        form.switch("Trails", &mut overlays.trails);
        form.switch("Energy", &mut overlays.energy);
        form.switch("Step time", &mut overlays.step_time);
        form.heading("View");
        form.switch("Flip x, to point left", &mut self.outlook.x_points_left);
        form.switch("Flip y, to point down", &mut self.outlook.y_points_down);
        match form.buttons([
            Button::square(MINUS, "Zoom out"),
            Button::square(PLUS, "Zoom in"),
            Button::square(FIT, "Show it all"),
        ]) {
            Some(0) => self.zoom(view, 1.0 / ZOOM_A_CLICK),
            Some(1) => self.zoom(view, ZOOM_A_CLICK),
            Some(_) => self.outlook = self.outlook.fitted(),
            None => {}
        }
    }

    pub(super) fn log_page(&mut self, form: &mut Form, shell: &mut Shell) {
        form.switch("Debug: list each move", &mut self.log.is_debug);
        match form.buttons([Button::new("Save").icon(icons::SAVE), Button::new("Clear").icon(icons::TRASH)]) {
            Some(0) => {
                shell.platform.save_file(form.ui.ctx(), "ball-world.log", self.log.text().into_bytes())
            }
            Some(_) => self.log.lines.clear(),
            None => {}
        }
        form.ui.add_space(4.0);
        form.ui.spacing_mut().item_spacing = Vec2::ZERO;
        let scroll = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        scroll.show_rows(form.ui, LOG_LINE_HEIGHT, self.log.lines.len(), |ui, rows| {
            let canvas = Canvas::new(ui.painter().clone());
            for line in self.log.lines.range(rows) {
                let (_, row) = ui.allocate_space(vec2(ui.available_width(), LOG_LINE_HEIGHT));
                let color = match line.topic {
                    Topic::Edit => MINT,
                    Topic::Collision => TEXT,
                    Topic::Move => FAINT,
                    Topic::Time => GOLD,
                };
                let step = Text::new(line.step, 12.0)
                    .color(CHALK)
                    .faded(0.6)
                    .align(Align2::RIGHT_CENTER)
                    .max_width(38.0);
                canvas.text(row.left_center() + vec2(38.0, 0.0), step);
                let text = Text::new(&line.text, 14.0)
                    .color(color)
                    .align(Align2::LEFT_CENTER)
                    .max_width(row.width() - 52.0);
                canvas.text(row.left_center() + vec2(46.0, 0.0), text);
            }
        });
    }
}
