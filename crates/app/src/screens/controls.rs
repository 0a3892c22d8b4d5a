use egui::{Key, Sense, Ui, Vec2};

use crate::draw::{Art, Canvas, Sprite};
use crate::games::{AnyCabinet, Facade};
use crate::input::{Action, Bindings, Device, key_name};
use crate::ui::theme::MINT;
use crate::ui::{self, Button, Focusable, icons};
use crate::{Screen, Shell};

const KEY_SLOTS: usize = 2;
/// A dialog this wide, as on a short screen, lists the keys side by side.
const TWO_COLUMNS: f32 = 420.0;

/// How to play a game, and where its keys are changed.
pub(crate) struct ControlsPage {
    facade: &'static Facade,
    /// `None` for carts.
    cabinet: Option<&'static dyn AnyCabinet>,
    /// The action and slot that the next key goes to.
    listening: Option<(&'static Action, usize)>,
}

impl ControlsPage {
    pub(super) fn new(cabinet: &'static dyn AnyCabinet) -> Self {
        Self { facade: cabinet.facade(), cabinet: Some(cabinet), listening: None }
    }

    pub(crate) fn for_carts(facade: &'static Facade) -> Self {
        Self { facade, cabinet: None, listening: None }
    }

    fn content(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        let facade = self.facade;
        ui::card(ui, |ui| {
            hint(ui, icons::POINTER, facade.mouse_help);
            hint(ui, icons::TOUCH, facade.touch_help);
            hint(ui, icons::GAMEPAD, facade.gamepad_help);
        });
        ui::heading(ui, "Keys");
        ui::card(ui, |ui| {
            for action in facade.all_actions() {
                ui::row(ui, action.label, |ui| self.key_slots(ui, action, bindings));
            }
            ui::note(ui, "Choose a key to change it. Keys go by their place on a US keyboard.");
        });
        if Button::new("Standard keys").icon(icons::RESTART).width(ui.available_width()).show(ui).clicked() {
            facade.all_actions().into_iter().for_each(|action| bindings.reset(action));
        }
        self.cabinet.iter().for_each(|cabinet| cabinet.guide(ui));
    }

    fn key_slots(&mut self, ui: &mut Ui, action: &'static Action, bindings: &Bindings) {
        let keys: Vec<_> = bindings.keys(action).collect();
        let slots = keys.len().max(KEY_SLOTS);
        let width = ((ui.available_width() + ui::theme::GAP) / slots as f32 - ui::theme::GAP).min(104.0);
        for slot in (0..slots).rev() {
            let button =
                Button::new(keys.get(slot).map_or("+", |&key| key_name(key))).selected(slot < keys.len());
            if button.width(width).height(40.0).show(ui).focus_by_default().clicked() {
                self.listening = Some((action, slot));
            }
        }
    }
}

impl Screen for ControlsPage {
    fn route(&self) -> String {
        format!("{}/controls", self.cabinet.map_or("cart", |cabinet| cabinet.info().id))
    }

    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let listening = self.listening;
        let title = format!("{} controls", self.cabinet.map_or("Cart", |cabinet| cabinet.info().title));
        if ui::page(ui, &title, |ui| self.content(ui, &mut shell.controls.bindings)) {
            shell.go_back();
        }
        let Some((action, slot)) = listening else { return };
        let cancelled = ui::dialog(ui.ctx(), "Press a key", |ui| {
            ui.vertical_centered(|ui| ui.label(action.label));
            Button::new("Cancel").unfocusable().width(ui.available_width()).show(ui).clicked()
        });
        if let Some(key) = shell.controls.first_key_pressed().filter(|&key| key != Key::Escape) {
            if let Some(loser) = shell.controls.bindings.rebind(action, slot, key, &self.facade.all_actions())
            {
                shell.toasts.tell(format!("{} no longer does \"{loser}\".", key_name(key)));
            }
            self.listening = None;
        } else if cancelled || ui::back_pressed(ui.ctx()) {
            self.listening = None;
        }
    }
}

/// The controls for the device in the player's hands, as they are shown before a first game.
pub(super) fn summary(ui: &mut Ui, cabinet: &dyn AnyCabinet, shell: &Shell) {
    let facade = cabinet.facade();
    ui.spacing_mut().item_spacing.y = 4.0;
    device_hint(ui, facade, shell);
    if matches!(shell.controls.device, Device::Mouse | Device::Keyboard) {
        let actions = Vec::from_iter(facade.actions.iter().take(6).chain(&[&Action::PAUSE]));
        let columns = if ui.available_width() < TWO_COLUMNS { 1 } else { 2 };
        ui.spacing_mut().item_spacing.x = 3.0 * ui::theme::GAP;
        ui.columns(columns, |uis| {
            for (index, action) in actions.iter().enumerate() {
                let keys: Vec<_> = shell.controls.bindings.keys(action).collect();
                ui::row(&mut uis[index / actions.len().div_ceil(columns)], action.label, |ui| {
                    ui.spacing_mut().item_spacing.x = 5.0;
                    keys.iter().rev().for_each(|&key| ui::keycap(ui, key_name(key)))
                });
            }
        });
    }
    ui.add_space(6.0);
}

/// One sentence on how to play with the device in the player's hands.
pub(super) fn device_hint(ui: &mut Ui, facade: &Facade, shell: &Shell) {
    match shell.controls.device {
        Device::Touch => hint(ui, icons::TOUCH, facade.touch_help),
        Device::Gamepad => hint(ui, icons::GAMEPAD, facade.gamepad_help),
        Device::Mouse | Device::Keyboard => hint(ui, icons::POINTER, facade.mouse_help),
    }
}

fn hint(ui: &mut Ui, icon: Art, text: &str) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::hover());
        Canvas::new(ui.painter().clone()).sprite(icon, rect.size(), Sprite::at(rect.center()).tinted(MINT));
        ui.add(egui::Label::new(text).wrap());
    });
}
