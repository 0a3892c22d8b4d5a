use serde::{Deserialize, Serialize};

use crate::{Input, Presses};

pub const MAX_PLAYERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    /// The mouse button, or a finger on the screen.
    Pointer,
}

impl Button {
    pub const ALL: [Self; 7] =
        [Self::Up, Self::Down, Self::Left, Self::Right, Self::A, Self::B, Self::Pointer];

    /// The six buttons, by the names that scripts and `carom host` know them by.
    pub const NAMED: [(&str, Self); 6] = [
        ("UP", Self::Up),
        ("DOWN", Self::Down),
        ("LEFT", Self::Left),
        ("RIGHT", Self::Right),
        ("A", Self::A),
        ("B", Self::B),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, button)| button)
    }

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One player's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad {
    /// The [`Button::bit`] of each button that is down.
    pub held: u8,
    presses: [Presses; Button::ALL.len()],
    /// The pixel under the pointer, while it is over the screen.
    pub pointer: Option<[u8; 2]>,
}

impl Pad {
    /// Takes the full set of buttons that are down now, and counts those that are new as pressed.
    pub fn hold(&mut self, held: u8) {
        for (button, presses) in Button::ALL.iter().zip(&mut self.presses) {
            if held & !self.held & button.bit() != 0 {
                presses.press();
            }
        }
        self.held = held;
    }

    /// The bits of the buttons that were pressed between `earlier` and this.
    pub fn pressed_since(&self, earlier: &Self) -> u8 {
        let was_pressed =
            |&button: &Button| self.presses[button as usize] != earlier.presses[button as usize];
        Button::ALL.into_iter().filter(was_pressed).map(Button::bit).sum()
    }
}

impl Input for Pad {
    fn released(&self) -> Self {
        Self { held: 0, pointer: None, ..*self }
    }
}
