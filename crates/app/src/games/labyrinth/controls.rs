//! Mouse, keys, gamepad and thumbs, all adding to one input.

use std::f32::consts::TAU;

use carom_games::labyrinth::{Labyrinth, MAX_PITCH, View};
use egui::{Key, Ui};
use glam::Vec2;

use super::hud::Layout;
use super::map;
use super::site::Site;
use super::thumbs::Thumbs;
use crate::draw::ease_share;
use crate::games::Desk;
use crate::input::{self, Action, Device, PadButton, Stick};
use crate::ui::Button;
use crate::ui::theme::{GOLD, INK, NIGHT, TEXT};

const FORWARD: Action =
    Action::new("labyrinth.forward", "Forward", &[Key::W, Key::ArrowUp], &[PadButton::DPadUp]);
const BACK: Action = Action::new("labyrinth.back", "Back", &[Key::S, Key::ArrowDown], &[PadButton::DPadDown]);
const LEFT: Action = Action::new("labyrinth.left", "Step left", &[Key::A], &[]);
const RIGHT: Action = Action::new("labyrinth.right", "Step right", &[Key::D], &[]);
const TURN_LEFT: Action =
    Action::new("labyrinth.turn_left", "Turn left", &[Key::ArrowLeft, Key::Q], &[PadButton::DPadLeft]);
const TURN_RIGHT: Action =
    Action::new("labyrinth.turn_right", "Turn right", &[Key::ArrowRight, Key::E], &[PadButton::DPadRight]);
const THROW: Action = Action::new(
    "labyrinth.throw",
    "Throw fire",
    &[Key::Space],
    &[PadButton::RightTrigger2, PadButton::RightTrigger, PadButton::LeftTrigger2, PadButton::South],
);
const MAP: Action = Action::new("labyrinth.map", "Large map", &[Key::M], &[PadButton::North]);
const OVERLAY: Action =
    Action::new("labyrinth.overlay", "Guards' potentials", &[Key::G], &[PadButton::Select]);
pub(super) const ACTIONS: &[&Action] =
    &[&FORWARD, &BACK, &LEFT, &RIGHT, &THROW, &MAP, &TURN_LEFT, &TURN_RIGHT, &OVERLAY];

// Turning is in radians.
const TURN_A_MOUSE_COUNT: f32 = 0.0017;
const TURN_A_POINT_DRAGGED: f32 = 0.008;
const STICK_TURN_A_SECOND: f32 = 3.4;
/// A held key starts slowly, for fine aim, and speeds up.
const KEY_TURNS_A_SECOND: [f32; 2] = [1.0, 2.9];
const SECONDS_TO_FULL_TURN: f32 = 0.3;
/// Without a mouse, throwing draws the aim towards an enemy within this angle, at this rate a second.
const ASSIST_ANGLE: f32 = 0.13;
const ASSIST_RATE: f32 = 9.0;
/// Once anything but the mouse turns, the view levels out at this rate a second.
const LEVELLING_RATE: f32 = 5.0;

/// What is shown on request.
#[derive(Clone, Copy, Default)]
pub(super) struct Views {
    pub(super) map: bool,
    pub(super) overlay: bool,
}

impl Views {
    pub(super) fn switch(
        &mut self,
        ui: &mut Ui,
        devices: &input::Controls,
        layout: &Layout,
        has_buttons: bool,
    ) {
        self.map ^= devices.pressed(&MAP);
        self.overlay ^= devices.pressed(&OVERLAY);
        if has_buttons {
            let place = if self.map { map::room(layout.area) } else { layout.map };
            let map = ui.interact(place, ui.scope_id().with("map"), egui::Sense::CLICK);
            map.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, MAP.label));
            self.map ^= map.clicked();
            let (fill, ink) = if self.overlay { (GOLD, INK) } else { (NIGHT.gamma_multiply(0.45), TEXT) };
            let button =
                Button::square(crate::art!("art/eye.svg"), OVERLAY.label).colors(fill, ink).unfocusable();
            self.overlay ^= button.show_at(ui, layout.overlay_button).clicked();
        }
    }
}

#[derive(Default)]
pub(super) struct Controls {
    /// The yaw and the pitch, finer than an input can say.
    pub(super) look: Option<Vec2>,
    pub(super) thumbs: Thumbs,
    pub(super) views: Views,
    /// Whether a click would give the mouse to the game.
    pub(super) awaits_click: bool,
    seconds_turning: f32,
    /// Whether the mouse did the last turning.
    is_mouse_aiming: bool,
}

impl Controls {
    pub(super) fn update(&mut self, ui: &mut Ui, desk: &mut Desk<Labyrinth>, site: Option<&Site>) {
        let (device, layout) = (desk.viewer.device, Layout::new(desk.area, desk.viewer.device));
        self.views.switch(ui, &desk.shell.controls, &layout, device == Device::Touch);
        let (Some(&seat), Some(input)) = (desk.viewer.seats.first(), desk.inputs.first()) else { return };
        let mut look = self.look.unwrap_or(Vec2::new(input.yaw(), input.pitch()));
        let wants_mouse = matches!(device, Device::Mouse | Device::Keyboard);
        if wants_mouse {
            desk.shell.controls.mouse_lock.request();
        }
        let controls = &desk.shell.controls;
        self.awaits_click = device == Device::Mouse && !controls.mouse_lock.is_locked;
        let touch = self.thumbs.update(&controls.pointers, &layout, desk.elapsed);
        let firing = desk.held(&THROW) || controls.mouse_lock.is_button_down || touch.is_firing;
        let tapped = desk.pressed(&THROW) || controls.mouse_lock.was_clicked || touch.tapped;

        let mouse = controls.mouse_lock.motion * TURN_A_MOUSE_COUNT;
        let other = self.turning(desk) + touch.drag * TURN_A_POINT_DRAGGED;
        self.is_mouse_aiming = mouse != egui::Vec2::ZERO || (self.is_mouse_aiming && other == 0.0);
        let preferences = &desk.shell.preferences;
        look += Vec2::new(mouse.x + other, if preferences.invert_look { mouse.y } else { -mouse.y })
            * preferences.look_speed();
        if !self.is_mouse_aiming {
            look.y *= 1.0 - ease_share(LEVELLING_RATE, desk.elapsed);
            let error = site
                .filter(|_| firing || tapped)
                .and_then(|site| aim_error(&desk.frame.view, seat.into(), site));
            look.x += error.unwrap_or(0.0) * ease_share(ASSIST_RATE, desk.elapsed);
        }
        look = Vec2::new(look.x.rem_euclid(TAU), look.y.clamp(-MAX_PITCH, MAX_PITCH));
        self.look = Some(look);

        let stick = controls.stick(None, Stick::Left) + touch.stick;
        let stride =
            Vec2::new(controls.axis(&BACK, &FORWARD) - stick.y, controls.axis(&LEFT, &RIGHT) + stick.x);
        let input = &mut desk.inputs[0];
        input.look(look.x, look.y);
        input.walk(stride.clamp_length_max(1.0));
        input.firing = firing;
        if tapped {
            input.throws.press();
        }
    }

    /// What keys and the right stick turn by in this frame.
    fn turning(&mut self, desk: &Desk<Labyrinth>) -> f32 {
        let (keys, lean) = (
            desk.shell.controls.axis(&TURN_LEFT, &TURN_RIGHT),
            desk.shell.controls.stick(None, Stick::Right).x,
        );
        self.seconds_turning = if keys == 0.0 { 0.0 } else { self.seconds_turning + desk.elapsed };
        let [slow, fast] = KEY_TURNS_A_SECOND;
        let key_rate = egui::remap_clamp(self.seconds_turning, 0.0..=SECONDS_TO_FULL_TURN, slow..=fast);
        (keys * key_rate + lean * lean.abs() * STICK_TURN_A_SECOND) * desk.elapsed
    }
}

/// The turn to the guard in sight that is nearest to the crosshair, if one is near it.
fn aim_error(view: &View, seat: usize, site: &Site) -> Option<f32> {
    let hunter = view.hunters.get(seat)?;
    let guards = view.guards.iter().filter(|guard| guard.health > 0.0).map(|guard| guard.position());
    guards
        .map(|position| (hunter.facing.angle_to(position - hunter.position()), position))
        .filter(|&(error, position)| error.abs() < ASSIST_ANGLE && site.sees(hunter.position(), position))
        .map(|(error, _)| error)
        .min_by(|a, b| a.abs().total_cmp(&b.abs()))
}
