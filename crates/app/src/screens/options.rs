use carom_core::settings::{Kind, Spec};
use egui::Ui;
use serde_json::Value;

use super::choices::Choices;
use super::title_of;
use crate::games::AnyCabinet;
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

/// A range whose ends differ by more than this factor gets a logarithmic slider.
const WIDE_RANGE: f64 = 200.0;
/// In a card any narrower, a slider has a line of its own.
const ONE_LINE: f32 = 480.0;
const READOUT_WIDTH: f32 = 84.0;

/// A game's settings, drawn from their specs.
pub(super) struct OptionsPage {
    cabinet: &'static dyn AnyCabinet,
    choices: Choices,
}

impl OptionsPage {
    pub(super) fn new(cabinet: &'static dyn AnyCabinet) -> Self {
        Self { cabinet, choices: Choices::default() }
    }

    fn content(&mut self, ui: &mut Ui) {
        let (mode, specs) = (self.choices.mode(self.cabinet), self.cabinet.specs());
        let values = self.choices.setup(self.cabinet).settings;
        for spec in specs.iter().filter(|spec| !mode.unused.contains(&spec.key)) {
            if let Some(value) = ui::card(ui, |ui| editor(ui, spec, &values[spec.key])) {
                let changed = self.choices.settings.entry(mode.id.to_owned()).or_default();
                for (key, _) in spec.preset(&value) {
                    changed.remove(*key);
                }
                changed.insert(spec.key.to_owned(), value);
            }
        }
        if Button::new("Standard options").icon(icons::RESTART).width(ui.available_width()).show(ui).clicked()
        {
            self.choices.settings.remove(mode.id);
        }
    }
}

impl Screen for OptionsPage {
    fn route(&self) -> String {
        format!("{}/options", self.cabinet.info().id)
    }

    fn shown(&mut self, shell: &mut Shell) {
        self.choices = Choices::load(self.cabinet, &mut shell.store);
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let before = self.choices.clone();
        if ui::page(ui, &format!("{} options", before.mode(self.cabinet).title), |ui| self.content(ui)) {
            shell.go_back();
        }
        if self.choices != before {
            self.choices.save(self.cabinet, &mut shell.store);
        }
    }
}

/// Returns the new value, if it was changed.
fn editor(ui: &mut Ui, spec: &Spec, value: &Value) -> Option<Value> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = title_of(spec.key);
    let changed = match spec.kind {
        Kind::Switch => {
            let mut on = value == true;
            ui::row(ui, &title, |ui| ui::toggle(ui, &title, &mut on))
                .focus_by_default()
                .changed()
                .then(|| on.into())
        }
        Kind::Choice { options } => {
            let mut chosen = options.iter().position(|option| value == option.name).unwrap_or(0);
            let names: Vec<_> = options.iter().map(|option| title_of(option.name)).collect();
            let response = ui::row(ui, &title, |ui| ui::stepper(ui, &title, &mut chosen, &names));
            response.focus_by_default().changed().then(|| options[chosen].name.into())
        }
        Kind::Integer { min, max, unit } => {
            let changed = number_editor(ui, &title, value.as_f64()?, (min as f64, max as f64), 1.0, unit);
            changed.map(|number| (number.round() as i64).into())
        }
        Kind::Number { min, max, unit } => {
            let step = 10_f64.powf(((max - min) / 20.0).log10().floor());
            number_editor(ui, &title, value.as_f64()?, (min, max), step, unit).map(Value::from)
        }
    };
    ui::note(ui, spec.help);
    changed
}

fn number_editor(
    ui: &mut Ui,
    title: &str,
    mut number: f64,
    (min, max): (f64, f64),
    step: f64,
    unit: &str,
) -> Option<f64> {
    let value = format!("{number} {unit}");
    let is_wide = step == 1.0 && min >= 0.0 && max > WIDE_RANGE * min.max(5.0);
    let mut slider = |ui: &mut Ui| {
        if !is_wide {
            return ui::slider(ui, title, &mut number, min..=max, step);
        }
        let before = number.ln_1p();
        let mut position = before;
        let response = ui::slider(ui, title, &mut position, min.ln_1p()..=max.ln_1p(), 0.01);
        // Two significant digits, rounded the way it was moved so that a small step still counts.
        let coarseness = 10_f64.powf((position.exp_m1().max(10.0).log10() - 1.0).floor());
        let steps = position.exp_m1() / coarseness;
        number = (if position > before { steps.ceil() } else { steps.floor() } * coarseness).clamp(min, max);
        response
    };
    let response = if ui.available_width() < ONE_LINE {
        ui::row(ui, title, |ui| ui::readout(ui, value.trim(), READOUT_WIDTH));
        slider(ui)
    } else {
        ui::row(ui, title, |ui| {
            ui::readout(ui, value.trim(), READOUT_WIDTH);
            slider(ui)
        })
    };
    response.focus_by_default().changed().then_some(number)
}
