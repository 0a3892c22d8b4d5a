//! Mouse, keys, fingers and gamepads, and the buttons for a stall.

use carom_games::breakout::field::paddle_within_field;
use carom_games::breakout::{Bonus, Breakout, Phase, Position};
use egui::{Key, Rect, Ui, vec2};

use super::Layout;
use super::help::HelpPage;
use crate::games::Desk;
use crate::input::{Action, Device, PadButton, Steering, Stick, key_name};
use crate::ui::Button;
use crate::ui::theme::{CONTROL_HEIGHT, GAP};

const LEFT: Action =
    Action::new("breakout.left", "Move left", &[Key::A, Key::ArrowLeft], &[PadButton::DPadLeft]);
const RIGHT: Action =
    Action::new("breakout.right", "Move right", &[Key::D, Key::ArrowRight], &[PadButton::DPadRight]);
pub(super) const LAUNCH: Action = Action::new(
    "breakout.launch",
    "Launch, shoot",
    &[Key::Space, Key::ArrowUp],
    &[PadButton::South, PadButton::RightTrigger2],
);
const RECALL: Action = Action::new("breakout.recall", "Recall a stuck ball", &[Key::B], &[PadButton::West]);
const SKIP: Action = Action::new("breakout.skip", "Skip the level", &[Key::N], &[PadButton::North]);
pub(super) const HELP: Action =
    Action::new("breakout.help", "Bricks and bonuses", &[Key::H], &[PadButton::Select]);

pub(super) const ACTIONS: &[&Action] = &[&LEFT, &RIGHT, &LAUNCH, &HELP, &RECALL, &SKIP];

/// Pixels a second.
const TOP_SPEED: f32 = 760.0;

#[derive(Default)]
pub(super) struct Controls {
    /// Where the player has the paddle now. The next tick will put it there.
    pub(super) hand: Option<f32>,
    steering: Steering,
}

impl Controls {
    pub(super) fn update(&mut self, ui: &mut Ui, desk: &mut Desk<Breakout>) {
        let (layout, view) = (Layout::new(desk.area, false), &desk.frame.view);
        // The help screen stops the game, so it is offered only while nothing moves.
        let can_read = view.phase == Phase::Serving && view.ticks_left.is_none();
        let mut offers = Offers { ui, desk, layout: &layout, shown: 0.0 };
        let skips = view.can_skip && offers.is_taken("Skip", &SKIP, "Y");
        let recalls = view.can_recall && offers.is_taken("Recall", &RECALL, "X");
        if can_read && offers.is_taken("Help", &HELP, "Select") {
            desk.shell.open(HelpPage);
        }

        let ([input], controls) = (&mut *desk.inputs, &desk.shell.controls) else { return };
        let speed = self.steering.speed(
            controls.axis(&LEFT, &RIGHT),
            controls.stick(None, Stick::Left).x,
            desk.elapsed,
        );
        let mut x = self.hand.unwrap_or(input.position.x());
        if speed != 0.0 && !view.effects.has(Bonus::Frozen) {
            x = paddle_within_field(x, view.paddle.width) + speed * TOP_SPEED * desk.elapsed;
        }
        let presses = &controls.pointers.presses;
        if let Some(at) = presses.first().map(|press| press.position).or(controls.pointers.mouse_moved_to) {
            x = layout.camera.to_world(at).x;
        }
        input.position = Position::from_x(*self.hand.insert(x));
        input.trigger = controls.held(&LAUNCH) || !presses.is_empty();
        // A finger steers while it is down, so it launches as it lifts. A second one can tap.
        let launches = controls.pressed(&LAUNCH)
            || presses.iter().any(|press| if press.is_touch { press.ended } else { press.began });
        for (pressed, count) in
            [(launches, &mut input.launch), (recalls, &mut input.recall), (skips, &mut input.skip)]
        {
            if pressed {
                count.press();
            }
        }
    }
}

pub(super) fn first_key(desk: &Desk<Breakout>, action: &Action) -> Option<&'static str> {
    desk.shell.controls.bindings.keys(action).next().map(key_name)
}

/// Buttons that come and go.
struct Offers<'a, 'b> {
    ui: &'a mut Ui,
    desk: &'a Desk<'b, Breakout>,
    layout: &'a Layout,
    shown: f32,
}

impl Offers<'_, '_> {
    fn is_taken(&mut self, label: &str, action: &Action, pad_button: &str) -> bool {
        let key = match self.desk.viewer.device {
            Device::Touch => None,
            Device::Gamepad => Some(pad_button),
            Device::Mouse | Device::Keyboard => first_key(self.desk, action),
        };
        let label = key.map_or(label.to_owned(), |key| format!("{label} ({key})"));
        let column = self.layout.camera.rect_to_screen(self.layout.buttons);
        let size = vec2(column.width(), CONTROL_HEIGHT);
        let corner = column.min + vec2(0.0, (CONTROL_HEIGHT + GAP) * self.shown);
        self.shown += 1.0;
        let button = Button::new(&label).unfocusable().show_at(self.ui, Rect::from_min_size(corner, size));
        button.clicked() || self.desk.pressed(action)
    }
}
