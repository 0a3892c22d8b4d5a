//! Mouse, keys, fingers and gamepads, for one player or two.

use carom_games::pong::{HEIGHT, Pong, Position, Side, View};
use egui::{CursorIcon, Key, Rect, Ui, Vec2, vec2};

use super::options::{self, Row};
use super::tube::{DIM, WHITE, phosphor};
use super::{Layout, sounds};
use crate::games::Desk;
use crate::input::{Action, Device, PadButton, Steering, Stick, key_name};
use crate::ui::theme::{CONTROL_HEIGHT, NIGHT, TEXT};
use crate::ui::{Button, icons};

const BACK: &[PadButton] = &[PadButton::DPadUp, PadButton::DPadLeft];
const FORTH: &[PadButton] = &[PadButton::DPadDown, PadButton::DPadRight];
/// Each player's two directions. Someone who plays alone has both pairs.
const MOVES: [[Action; 2]; 2] = [
    [
        Action::new("pong.left_up", "Up", &[Key::W], BACK).on_pad(0),
        Action::new("pong.left_down", "Down", &[Key::S], FORTH).on_pad(0),
    ],
    [
        Action::new("pong.right_up", "Up, player 2", &[Key::ArrowUp, Key::ArrowLeft], BACK).on_pad(1),
        Action::new("pong.right_down", "Down, player 2", &[Key::ArrowDown, Key::ArrowRight], FORTH).on_pad(1),
    ],
];
const PLAY: Action = Action::new("pong.play", "Options", &[Key::Enter], &[PadButton::South]);
const SWITCH_LEFT: Action =
    Action::new("pong.switch_left", "Switch left", &[Key::Num1], &[PadButton::LeftTrigger]);
const SWITCH_RIGHT: Action =
    Action::new("pong.switch_right", "Switch right", &[Key::Num2], &[PadButton::RightTrigger]);
const SOUND: Action = Action::new("pong.sound", "Sound", &[Key::A], &[PadButton::West]);
const INFO: Action = Action::new("pong.info", "Information", &[Key::I], &[PadButton::North]);

pub(super) const ACTIONS: &[&Action] = &[
    &MOVES[0][0],
    &MOVES[0][1],
    &MOVES[1][0],
    &MOVES[1][1],
    &INFO,
    &SOUND,
    &PLAY,
    &SWITCH_LEFT,
    &SWITCH_RIGHT,
];

/// u a second.
const TOP_SPEED: f32 = 66.0;

#[derive(Clone, Copy)]
enum Command {
    Switch(Side),
    Sound,
    Info,
    Play,
}

/// In the order of the panel, each with its action and the name of its gamepad button.
const COMMANDS: [(Command, &Action, &str); 5] = [
    (Command::Switch(Side::Left), &SWITCH_LEFT, "LB"),
    (Command::Switch(Side::Right), &SWITCH_RIGHT, "RB"),
    (Command::Sound, &SOUND, "X"),
    (Command::Info, &INFO, "Y"),
    (Command::Play, &PLAY, "A"),
];

#[derive(Default)]
pub(super) struct Controls {
    has_begun: bool,
    pub(super) shows_info: bool,
    pub(super) shows_options: bool,
    /// By seat, where its player has the paddle now. The next tick will put it there.
    pub(super) hands: [Option<f32>; 2],
    steering: [Steering; 2],
    /// The switches that no tick has seen yet.
    pending: [bool; 2],
}

fn how_to_move(desk: &Desk<Pong>) -> String {
    let key = |action| desk.shell.controls.bindings.keys(action).next().map_or("", key_name);
    match desk.viewer.device {
        Device::Touch => "Slide a finger to move".to_owned(),
        Device::Gamepad => "Move with the stick".to_owned(),
        Device::Mouse | Device::Keyboard => {
            format!("Move with the mouse or {} {}", key(&MOVES[0][0]), key(&MOVES[0][1]))
        }
    }
}

impl Controls {
    pub(super) fn is_automatic(&self, view: &View, side: Side) -> bool {
        view.paddles[side.index()].automatic != self.pending[side.index()]
    }

    pub(super) fn ticked(&mut self) {
        self.pending = [false; 2];
    }

    pub(super) fn update(&mut self, ui: &mut Ui, desk: &mut Desk<Pong>) {
        let layout = Layout::new(desk.area, desk.viewer);
        (0..desk.inputs.len()).for_each(|player| self.steer(player, desk, &layout));

        let adapts = desk.frame.view.goal.is_none();
        if adapts && !std::mem::replace(&mut self.has_begun, true) {
            *desk.speed = 0.0;
        }
        let clicked = adapts.then(|| self.widgets(ui, desk, &layout)).flatten();
        for (index, (command, action, _)) in COMMANDS.into_iter().enumerate() {
            let applies = adapts || matches!(command, Command::Sound | Command::Info);
            if applies && (desk.pressed(action) || clicked == Some(index)) {
                self.obey(command, desk);
                ui.ctx().request_repaint();
            }
        }
        self.shows_options = *desk.speed == 0.0;
        // Over the court the paddle is the pointer.
        let court = layout.camera.rect_to_screen(layout.court());
        if !self.shows_options && ui.rect_contains_pointer(court) {
            ui.ctx().set_cursor_icon(CursorIcon::None);
        }
    }

    fn steer(&mut self, player: usize, desk: &mut Desk<Pong>, layout: &Layout) {
        let (seat, view) = (usize::from(desk.viewer.seats[player]), &desk.frame.view);
        let (controls, input) = (&desk.shell.controls, &mut desk.inputs[player]);
        let is_alone = desk.viewer.seats.len() == 1;
        let own = (0..2).filter(|&index| is_alone || index == seat);
        let keys: f32 = own.map(|index| controls.axis(&MOVES[index][0], &MOVES[index][1])).sum();
        let stick = match (is_alone, controls.gamepads.count()) {
            (true, _) => controls.stick(None, Stick::Left),
            // Two can share one gamepad, a stick each.
            (false, 1) => controls.stick(None, [Stick::Left, Stick::Right][seat]),
            (false, _) => controls.stick(Some(seat), Stick::Left),
        };
        let speed = self.steering[seat].speed(keys.clamp(-1.0, 1.0), layout.across(stick), desk.elapsed);
        let mut y = self.hands[seat].unwrap_or(input.position.y()) + speed * TOP_SPEED * desk.elapsed;

        // Between two players a finger belongs to the half where it came down, and the mouse to
        // the half that it is in.
        let is_own = |start| is_alone || layout.pointed_at(start).1.index() == seat;
        let finger = controls.pointers.presses.iter().rfind(|press| press.is_touch && is_own(press.start));
        let mouse = controls.pointers.mouse_moved_to.filter(|&at| is_own(at));
        if let Some(at) = finger.map(|press| press.position).or(mouse) {
            y = layout.pointed_at(at).0;
        }
        let half = view.paddle_height() / 2.0;
        input.position = Position::from_y(*self.hands[seat].insert(y.max(half).min(HEIGHT - half)));
        input.seen = view.paddles[seat].last_return;
    }

    /// The options, or the button that opens them. Returns the command that was clicked.
    fn widgets(&self, ui: &mut Ui, desk: &Desk<Pong>, layout: &Layout) -> Option<usize> {
        if *desk.speed > 0.0 {
            let corner = Rect::from_min_size(desk.area.min + vec2(6.0, 8.0), Vec2::splat(CONTROL_HEIGHT));
            let button = Button::square(icons::OPTIONS, "Options").colors(NIGHT.gamma_multiply(0.45), TEXT);
            return button.unfocusable().show_at(ui, corner).clicked().then_some(COMMANDS.len() - 1);
        }
        let rows = COMMANDS.map(|(command, action, button)| {
            let key = match desk.viewer.device {
                Device::Touch => "",
                Device::Gamepad => button,
                Device::Mouse | Device::Keyboard => {
                    desk.shell.controls.bindings.keys(action).next().map_or("", key_name)
                }
            };
            let switch = |label, on| Row {
                key,
                label,
                value: if on { "On" } else { "Off" },
                color: if on { WHITE } else { DIM },
            };
            match command {
                Command::Switch(side) => Row {
                    key,
                    label: [["Left paddle", "Right paddle"], ["Lower paddle", "Upper paddle"]]
                        [usize::from(layout.is_upright())][side.index()],
                    value: if self.is_automatic(&desk.frame.view, side) { "Automatic" } else { "Manual" },
                    color: phosphor(side),
                },
                Command::Sound => switch("Sound", !desk.shell.preferences.muted),
                Command::Info => switch("Information", self.shows_info),
                Command::Play => Row { key, label: "Play", value: "", color: phosphor(Side::Left) },
            }
        });
        options::show(ui, layout, &rows, &how_to_move(desk))
    }

    fn obey(&mut self, command: Command, desk: &mut Desk<Pong>) {
        match command {
            Command::Switch(side) => {
                desk.inputs.iter_mut().for_each(|input| input.switched[side.index()] ^= true);
                self.pending[side.index()] ^= true;
            }
            Command::Sound => desk.shell.preferences.muted ^= true,
            Command::Info => self.shows_info ^= true,
            Command::Play => *desk.speed = 1.0 - *desk.speed,
        }
        desk.shell.audio.play(sounds::SWITCH);
    }
}
