//! Keyboard, pointers and gamepads, as the actions that games ask about.

mod action;
mod gamepads;
mod mouse_lock;
mod pointers;
mod steering;

use std::collections::HashSet;

pub use action::{Action, Bindings, PadButton, key_name};
use egui::{Context, Event, Key, RawInput, Vec2};
pub use gamepads::{Gamepads, PadState, Stick};
pub use mouse_lock::MouseLock;
pub use pointers::{Pointers, Press};
pub(crate) use steering::Steering;

/// What the player touched last. Hints and on-screen controls follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Mouse,
    Keyboard,
    Touch,
    Gamepad,
}

/// The state of every device in this frame. Keys go by their position, so that the layout and the
/// input method do not matter.
#[derive(Default)]
pub struct Controls {
    pub device: Device,
    pub pointers: Pointers,
    pub mouse_lock: MouseLock,
    pub gamepads: Gamepads,
    pub bindings: Bindings,
    /// Set each frame by a game in play. Otherwise gamepads work the menus.
    pub playing: bool,
    keys_down: HashSet<Key>,
    keys_pressed: Vec<Key>,
    lost_focus: bool,
    is_unfocused: bool,
    was_interrupted: bool,
}

impl Controls {
    /// Takes in a frame's events before egui sees them, and adds the gamepads' as menu keys.
    pub fn begin_frame(&mut self, ctx: &Context, input: &mut RawInput) {
        self.keys_pressed.clear();
        self.lost_focus = std::mem::take(&mut self.was_interrupted);
        self.mouse_lock.begin_frame(&mut input.events);
        let typing = ctx.text_edit_focused();
        for event in &input.events {
            match *event {
                Event::Key { physical_key: Some(key), pressed: true, modifiers, .. } if !typing => {
                    self.device = Device::Keyboard;
                    if !modifiers.mac_cmd && self.keys_down.insert(key) {
                        self.keys_pressed.push(key);
                    }
                }
                Event::Key { physical_key: Some(key), pressed: false, .. } => {
                    self.keys_down.remove(&key);
                }
                Event::WindowFocused(false) => {
                    self.keys_down.clear();
                    (self.lost_focus, self.is_unfocused) = (true, true);
                }
                Event::WindowFocused(true) => self.is_unfocused = false,
                _ => {}
            }
        }
        if let Some(device) = self.pointers.begin_frame(ctx, &input.events) {
            self.device = device;
        }
        if self.gamepads.poll(!self.is_unfocused) {
            self.device = Device::Gamepad;
        }
        if !std::mem::take(&mut self.playing) {
            input.events.extend(self.gamepads.menu_keys(input.time.unwrap_or_default()));
        }
    }

    /// Lets go of everything, and counts as a loss of focus in the next frame.
    pub(crate) fn interrupt(&mut self) {
        self.keys_down.clear();
        self.pointers = Pointers::default();
        self.was_interrupted = true;
    }

    pub fn held(&self, action: &Action) -> bool {
        self.bindings
            .keys(action)
            .any(|key| self.keys_down.contains(&key) || self.keys_pressed.contains(&key))
            || action.buttons.iter().any(|&button| self.gamepads.held(action.pad, button))
    }

    /// Whether the action began in this frame.
    pub fn pressed(&self, action: &Action) -> bool {
        self.bindings.keys(action).any(|key| self.keys_pressed.contains(&key))
            || action.buttons.iter().any(|&button| self.gamepads.pressed(action.pad, button))
    }

    /// -1, 0 or 1.
    pub fn axis(&self, negative: &Action, positive: &Action) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Right and down are positive. `pad` is as in [`Action::pad`].
    pub fn stick(&self, pad: Option<usize>, stick: Stick) -> Vec2 {
        self.gamepads.stick(pad, stick)
    }

    pub fn first_key_pressed(&self) -> Option<Key> {
        self.keys_pressed.first().copied()
    }

    /// Whether the window lost the focus, or the browser took back the mouse, in this frame.
    pub fn lost_focus(&self) -> bool {
        self.lost_focus || self.mouse_lock.was_taken_back
    }

    pub fn is_unfocused(&self) -> bool {
        self.is_unfocused
    }
}
