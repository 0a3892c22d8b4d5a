use egui::Ui;

use super::controls::ControlsPage;
use crate::games::CABINETS;
use crate::storage::{MAX_NICKNAME_CHARS, Preferences};
use crate::ui::{self, Button, Focusable};
use crate::{Screen, Shell};

pub(crate) struct SettingsPage;

impl Screen for SettingsPage {
    fn route(&self) -> String {
        "settings".to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if ui::page(ui, "Settings", |ui| content(ui, shell)) {
            shell.go_back();
        }
    }
}

fn content(ui: &mut Ui, shell: &mut Shell) {
    let Preferences { nickname, music_volume, effects_volume, muted, reduced_motion, full_screen, .. } =
        &mut shell.preferences;
    ui::card(ui, |ui| {
        ui::row(ui, "Nickname", |ui| ui::text_field(ui, "Nickname", nickname, MAX_NICKNAME_CHARS))
    });
    ui::card(ui, |ui| {
        let mut is_on = !*muted;
        *muted ^= ui::row(ui, "Sound", |ui| ui::toggle(ui, "Sound", &mut is_on)).focus_by_default().changed();
        fraction(ui, "Music", music_volume);
        if fraction(ui, "Effects", effects_volume) {
            shell.audio.play(ui::sounds::CLICK);
        }
    });
    ui::card(ui, |ui| {
        ui::row(ui, "Full screen", |ui| ui::toggle(ui, "Full screen", full_screen));
        ui::row(ui, "Reduced motion", |ui| ui::toggle(ui, "Reduced motion", reduced_motion));
        ui::note(ui, "Reduced motion turns off shakes, flashes and moving menus.");
    });
    ui::heading(ui, "Controls and keys");
    ui::card(ui, |ui| {
        fraction(ui, "Look speed", &mut shell.preferences.look_sensitivity);
        ui::row(ui, "Invert look", |ui| ui::toggle(ui, "Invert look", &mut shell.preferences.invert_look));
    });
    for cabinets in CABINETS.chunks(if ui.available_width() < 480.0 { 2 } else { 3 }) {
        if let Some(clicked) =
            ui::button_row(ui, cabinets.iter().map(|cabinet| Button::new(cabinet.info().title)))
        {
            shell.open(ControlsPage::new(cabinets[clicked]));
        }
    }
    ui::note(ui, concat!("Carom ", env!("CARGO_PKG_VERSION")));
}

/// Says whether it was changed.
fn fraction(ui: &mut Ui, label: &str, fraction: &mut f32) -> bool {
    let mut level = f64::from(*fraction);
    let slider = ui::row(ui, label, |ui| {
        ui::readout(ui, &format!("{:.0}%", 100.0 * level), 42.0);
        ui::slider(ui, label, &mut level, 0.0..=1.0, 0.05)
    });
    *fraction = level as f32;
    slider.changed()
}
