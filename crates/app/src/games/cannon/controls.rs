//! Turns drags, dials, keys and gamepads into a seat's input.

use carom_games::cannon::view::{Kind, Phase};
use carom_games::cannon::{Aim, Cannon, Input, Order};
use egui::{CursorIcon, Id, Key, Rect, Response, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo};

use super::console::{self, DIALS, Dial, TRIM};
use super::layout::{Layout, place};
use super::palette::{CREAM, FLAME};
use super::{paths, picker, sounds};
use crate::games::Desk;
use crate::input::{Action, PadButton, Stick};
use crate::ui::{Button, icons};

const RAISE: Action =
    Action::new("cannon.raise", "Raise the barrel", &[Key::ArrowUp, Key::W], &[PadButton::DPadUp]);
const LOWER: Action =
    Action::new("cannon.lower", "Lower the barrel", &[Key::ArrowDown, Key::S], &[PadButton::DPadDown]);
const HARDER: Action =
    Action::new("cannon.harder", "More power", &[Key::ArrowRight, Key::D], &[PadButton::DPadRight]);
const SOFTER: Action =
    Action::new("cannon.softer", "Less power", &[Key::ArrowLeft, Key::A], &[PadButton::DPadLeft]);
const FIRE: Action = Action::new(
    "cannon.fire",
    "Fire",
    &[Key::Space, Key::Enter],
    &[PadButton::South, PadButton::RightTrigger2],
);
const FINE: Action = Action::new("cannon.fine", "Fine steps", &[Key::ShiftLeft], &[PadButton::LeftTrigger2]);
const RESET: Action = Action::new("cannon.reset", "Reset", &[Key::Backspace], &[PadButton::North]);
const SCENES: Action = Action::new("cannon.scenes", "Scenes", &[Key::L], &[PadButton::Select]);
const WIND_LEFT: Action =
    Action::new("cannon.wind_left", "Practice: wind left", &[Key::Q], &[PadButton::LeftTrigger]);
const WIND_RIGHT: Action =
    Action::new("cannon.wind_right", "Practice: wind right", &[Key::E], &[PadButton::RightTrigger]);
const LIGHTER: Action =
    Action::new("cannon.lighter", "Practice: less gravity", &[Key::Z], &[PadButton::West]);
const HEAVIER: Action =
    Action::new("cannon.heavier", "Practice: more gravity", &[Key::X], &[PadButton::East]);

pub(super) const ACTIONS: &[&Action] = &[
    &RAISE,
    &LOWER,
    &HARDER,
    &SOFTER,
    &FIRE,
    &FINE,
    &RESET,
    &SCENES,
    &WIND_LEFT,
    &WIND_RIGHT,
    &LIGHTER,
    &HEAVIER,
];
/// What turns each dial down and up.
const DIAL_KEYS: [(&Action, &Action); 4] =
    [(&LOWER, &RAISE), (&SOFTER, &HARDER), (&WIND_LEFT, &WIND_RIGHT), (&LIGHTER, &HEAVIER)];

/// A held key repeats after this many seconds, and then speeds up to the top rate in steps a second.
const REPEAT_DELAY: f32 = 0.2;
const REPEAT_ACCELERATION: f32 = 90.0;
const TOP_RATE: f32 = 90.0;
/// What is left of a step, or of a stick's rate, in fine control.
const FINENESS: f32 = 0.2;
/// A finger this near the cannon, in points, takes hold of the handle itself.
const GRIP: f32 = 44.0;
/// The most that any other finger moves the handle, in the field's pixels for each point. On a
/// phone the field is so small that following the finger exactly would be too coarse.
const FINGER_GAIN: f32 = 0.8;
/// Once a shell has flown for this many seconds, Fire makes time run this much faster until it is spent.
const PATIENCE: f32 = 1.5;
const HASTE: f32 = 4.0;

#[derive(Default)]
pub(super) struct Controls {
    repeats: [Repeat; 4],
    drag: Option<Drag>,
    was_on_fire_button: bool,
    is_picking: bool,
    seconds_in_flight: f32,
    is_hurrying: bool,
}

/// The press that is aiming.
#[derive(Clone, Copy)]
struct Drag {
    press: u64,
    seat: u8,
    /// From the pivot to the handle when it began, if it moves the handle from afar.
    from: Option<Vec2>,
}

/// Turns a held key or stepper into whole steps: one at once, then faster and faster.
#[derive(Default)]
pub(super) struct Repeat {
    direction: f32,
    seconds: f32,
    /// Parts of a step that have yet to add up to a whole one.
    carry: f32,
}

impl Repeat {
    /// `stick` adds a steady rate, from -1 to 1 of the top one.
    pub(super) fn steps(&mut self, direction: f32, stick: f32, elapsed: f32) -> f32 {
        if direction != self.direction {
            *self = Self { direction, seconds: 0.0, carry: direction };
        } else {
            self.seconds += elapsed;
        }
        let rate = ((self.seconds - REPEAT_DELAY) * REPEAT_ACCELERATION).clamp(0.0, TOP_RATE);
        self.carry += (direction * rate + stick * TOP_RATE) * elapsed;
        let whole = self.carry.trunc();
        self.carry -= whole;
        whole
    }
}

impl Controls {
    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn update(&mut self, ui: &mut Ui, desk: &mut Desk<Cannon>) {
        let seat = console::seat_in_hand(&desk.frame.view, desk.viewer);
        let Some(hand) = desk.viewer.seats.iter().position(|&own| own == seat) else { return };
        let mut input = desk.inputs[hand];
        let layout = Layout::new(desk.area, &desk.frame.stage, desk.viewer);
        if self.is_picking {
            self.pick(ui, desk, &mut input);
        } else {
            let before = input.aim;
            self.turn_dials(ui, desk, &layout, &mut input);
            self.drag(desk, &layout, seat, &mut input.aim);
            sounds::ratchet(&desk.shell.audio, before, input.aim);
            self.buttons(ui, desk, &layout, seat, &mut input);
        }
        *desk.speed = match (self.is_picking, self.is_hurrying) {
            (true, _) => 0.0,
            (false, true) => HASTE,
            (false, false) => 1.0,
        };
        desk.inputs[hand] = input;
    }

    fn pick(&mut self, ui: &Ui, desk: &mut Desk<Cannon>, input: &mut Input) {
        // The gamepad works the picker as it does any menu.
        desk.shell.controls.playing = false;
        let choice = picker::show(ui.ctx(), &desk.frame.stage, desk.frame.view.level);
        if let Some(picker::Choice::Scene(index)) = choice {
            input.give(Order::Scene(index as u8));
        }
        self.is_picking = choice.is_none() && !desk.pressed(&SCENES);
    }

    fn turn_dials(&mut self, ui: &Ui, desk: &Desk<Cannon>, layout: &Layout, input: &mut Input) {
        let controls = &desk.shell.controls;
        let [coarse, fine] = [Stick::Left, Stick::Right].map(|stick| controls.stick(None, stick));
        let stick = coarse * coarse.abs() + fine * FINENESS / 2.0;
        let fineness = if desk.held(&FINE) { FINENESS } else { 1.0 };
        let before = console::readings(input.aim, &desk.frame.view);
        let mut values = before;
        for (index, (dial, &rect)) in DIALS.iter().zip(&layout.dials).enumerate() {
            let (stepped, slid_to) = touch_dial(ui, dial, rect, values[index]);
            let direction = stepped + controls.axis(DIAL_KEYS[index].0, DIAL_KEYS[index].1);
            let steps =
                self.repeats[index].steps(direction, [-stick.y, stick.x, 0.0, 0.0][index], desk.elapsed);
            values[index] = slid_to.unwrap_or(values[index] + steps * dial.step * fineness);
        }
        let [degrees, percent, wind, gravity] = values;
        input.aim = Aim::new(degrees, percent);
        if values[2..] != before[2..] {
            input.give(Order::Weather { wind: wind.round() as i16, gravity: gravity.round() as i16 });
        }
    }

    /// The mouse puts the handle where it points. A finger away from the cannon moves the handle the
    /// way that it moves itself, so it can make a small change without covering anything.
    fn drag(&mut self, desk: &Desk<Cannon>, layout: &Layout, seat: u8, aim: &mut Aim) {
        let (scene, camera) = (&desk.frame.stage.scene, layout.camera);
        let (pivot, facing) = (place(scene.pivot(seat)), scene.facing(seat));
        let presses = &desk.shell.controls.pointers.presses;
        self.drag.take_if(|drag| !presses.iter().any(|press| press.id == drag.press));
        for press in presses {
            if press.began && !layout.board.contains(press.start) {
                let is_remote = press.is_touch && press.start.distance(camera.to_screen(pivot)) > GRIP;
                self.drag = Some(Drag {
                    press: press.id,
                    seat,
                    from: is_remote.then(|| paths::handle(*aim, facing)),
                });
            }
            let Some(drag) = self.drag.filter(|drag| (drag.press, drag.seat) == (press.id, seat)) else {
                continue;
            };
            let handle = match drag.from {
                Some(from) => from + (press.position - press.start) * camera.scale.recip().min(FINGER_GAIN),
                None => camera.to_world(press.position) - pivot,
            };
            if handle.length() > paths::DEAD_ZONE {
                *aim = paths::aim_at(handle, facing);
            }
            self.drag = self.drag.filter(|_| !press.ended);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &Desk<Cannon>, layout: &Layout, seat: u8, input: &mut Input) {
        let (stage, view) = (&desk.frame.stage, &desk.frame.view);
        let is_ready = view.turn == seat && matches!(view.phase, Phase::Aiming { .. });
        let is_duel = matches!(stage.kind, Kind::Duel { .. });
        self.seconds_in_flight =
            if view.phase == Phase::Flying { self.seconds_in_flight + desk.elapsed } else { 0.0 };
        let can_hurry = !is_duel && self.seconds_in_flight > PATIENCE;
        let is_live = is_ready || (can_hurry && !self.is_hurrying);
        let mut fire_ui = ui.new_child(if is_live { UiBuilder::new() } else { UiBuilder::new().disabled() });
        let button = Button::new(if can_hurry { "Faster" } else { "Fire" })
            .colors(if is_ready { FLAME } else { TRIM }, CREAM)
            .unfocusable();
        let face =
            Rect::from_center_size(layout.fire.center(), layout.fire.size().min(Vec2::new(f32::MAX, 64.0)));
        let response = button.show_at(&mut fire_ui, face);
        // Timing matters, so it fires when it is pressed and not when it is let go.
        let is_on_button = is_down(&response);
        let is_pressed = (is_on_button && !self.was_on_fire_button) || desk.pressed(&FIRE);
        self.was_on_fire_button = is_on_button;
        self.is_hurrying = can_hurry && (self.is_hurrying || is_pressed);
        if is_ready && is_pressed {
            input.fire.press();
        }

        let mut side_button = |icon, action: &Action, rect: Rect| {
            let face = Rect::from_center_size(rect.center(), rect.size().min(Vec2::splat(64.0)));
            let response =
                Button::square(icon, action.label).colors(TRIM, CREAM).unfocusable().show_at(ui, face);
            response.on_hover_text(action.label).clicked() || desk.pressed(action)
        };
        if !is_duel && side_button(icons::RESTART, &RESET, layout.reset) {
            input.give(Order::Reset);
        }
        self.is_picking = stage.cards.len() > 1 && side_button(picker::ICON, &SCENES, layout.scenes);
    }
}

/// Whether a widget is held, or was tapped within this one frame.
fn is_down(response: &Response) -> bool {
    let was_pressed_now = response.ctx.input(|input| input.pointer.any_pressed());
    response.is_pointer_button_down_on() || (response.clicked() && was_pressed_now)
}

/// Which way a dial's steppers are held, and where its slider is dragged to.
fn touch_dial(ui: &Ui, dial: &Dial, rect: Rect, value: f32) -> (f32, Option<f32>) {
    let [less, slider, more] = console::parts(rect);
    let widget = |part: Rect, name: &str, sense| {
        ui.interact(part, Id::unique((dial.label, name)), sense).on_hover_cursor(CursorIcon::PointingHand)
    };
    let stepper = |part, name: &str| {
        let response = widget(part, name, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} {name}", dial.label)));
        f32::from(is_down(&response))
    };
    let response = widget(slider, "slider", Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, value.into(), dial.label));
    (
        stepper(more, "up") - stepper(less, "down"),
        response.interact_pointer_pos().map(|at| dial.value_at(rect, at)),
    )
}
