use egui::{Event, Key, Modifiers, Vec2, vec2};
use gilrs::{Axis, Button, Gilrs};

const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::North,
    Button::West,
    Button::LeftTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];

/// How far a stick must lean to count as a direction in menus.
const LEAN: f32 = 0.6;
const FIRST_REPEAT_SECONDS: f64 = 0.4;
const REPEAT_SECONDS: f64 = 0.12;

#[derive(Clone, Copy)]
pub enum Stick {
    Left,
    Right,
}

/// One gamepad at one moment.
#[derive(Clone, Default, PartialEq)]
pub struct PadState {
    pub held: Vec<Button>,
    pub sticks: [Vec2; 2],
}

#[derive(Default)]
pub struct Gamepads {
    /// Gives the state of every pad.
    source: Option<Box<dyn FnMut() -> Vec<PadState>>>,
    now: Vec<PadState>,
    before: Vec<PadState>,
    /// The arrow that is held in a menu, and when it next repeats.
    repeat: Option<(Key, f64)>,
}

impl Gamepads {
    /// Where the system offers no gamepads, there are none.
    pub fn connect(&mut self) {
        let Ok(mut driver) = Gilrs::new() else { return };
        let read = |(_, pad): (_, gilrs::Gamepad)| PadState {
            held: BUTTONS.into_iter().filter(|&button| pad.is_pressed(button)).collect(),
            sticks: [(Axis::LeftStickX, Axis::LeftStickY), (Axis::RightStickX, Axis::RightStickY)]
                .map(|(x, y)| vec2(pad.value(x), -pad.value(y))),
        };
        self.connect_to(move || {
            while driver.next_event().is_some() {}
            driver.gamepads().map(read).collect()
        });
    }

    pub fn connect_to(&mut self, source: impl FnMut() -> Vec<PadState> + 'static) {
        self.source = Some(Box::new(source));
    }

    pub fn count(&self) -> usize {
        self.now.len()
    }

    /// Reads the devices, and says whether any was touched.
    pub(super) fn poll(&mut self, focused: bool) -> bool {
        let mut pads = self.source.as_mut().map(|source| source()).unwrap_or_default();
        if !focused {
            pads.fill(PadState::default());
        }
        self.before = std::mem::replace(&mut self.now, pads);
        self.now
            .iter()
            .any(|pad| !pad.held.is_empty() || pad.sticks.iter().any(|stick| stick.length() > LEAN))
    }

    pub(super) fn held(&self, pad: Option<usize>, button: Button) -> bool {
        chosen(&self.now, pad).any(|pad| pad.held.contains(&button))
    }

    pub(super) fn pressed(&self, pad: Option<usize>, button: Button) -> bool {
        self.held(pad, button) && !chosen(&self.before, pad).any(|pad| pad.held.contains(&button))
    }

    pub(super) fn stick(&self, pad: Option<usize>, stick: Stick) -> Vec2 {
        let sum = chosen(&self.now, pad).fold(Vec2::ZERO, |sum, pad| sum + pad.sticks[stick as usize]);
        sum.clamp(-Vec2::ONE, Vec2::ONE)
    }

    /// The key taps that the pads stand for in a menu.
    pub(super) fn menu_keys(&mut self, time: f64) -> Vec<Event> {
        let lean = self.stick(None, Stick::Left);
        let arrows = [
            (Key::ArrowUp, Button::DPadUp, -lean.y),
            (Key::ArrowDown, Button::DPadDown, lean.y),
            (Key::ArrowLeft, Button::DPadLeft, -lean.x),
            (Key::ArrowRight, Button::DPadRight, lean.x),
        ];
        let arrow = arrows.into_iter().find(|&(_, button, lean)| lean > LEAN || self.held(None, button));
        let before = self.repeat;
        self.repeat = arrow.map(|(key, ..)| match before {
            Some((held, due)) if held == key && time < due => (key, due),
            Some((held, _)) if held == key => (key, time + REPEAT_SECONDS),
            _ => (key, time + FIRST_REPEAT_SECONDS),
        });
        let arrow = self.repeat.filter(|_| self.repeat != before).map(|(key, _)| key);
        let buttons = [(Button::South, Key::Enter), (Button::East, Key::Escape)];
        let buttons =
            buttons.into_iter().filter(|&(button, _)| self.pressed(None, button)).map(|(_, key)| key);
        // With no physical key, these never reach a game.
        let event = |key, pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        buttons.chain(arrow).flat_map(|key| [event(key, true), event(key, false)]).collect()
    }
}

fn chosen(pads: &[PadState], wanted: Option<usize>) -> impl Iterator<Item = &PadState> {
    pads.iter()
        .enumerate()
        .filter(move |&(index, _)| wanted.is_none_or(|wanted| wanted == index))
        .map(|(_, pad)| pad)
}
