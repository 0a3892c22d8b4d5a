use std::collections::BTreeMap;

use egui::Key;
pub use gilrs::Button as PadButton;
use serde::{Deserialize, Serialize};

/// Something that a player does with a key or a button.
#[derive(Debug)]
pub struct Action {
    /// `game.name`. Changed keys are stored under it.
    pub id: &'static str,
    pub label: &'static str,
    pub keys: &'static [Key],
    pub buttons: &'static [PadButton],
    /// Which gamepad, counted from 0, or `None` for any.
    pub pad: Option<usize>,
}

impl Action {
    pub const PAUSE: Self = Self::new("arcade.pause", "Pause", &[Key::Escape, Key::P], &[PadButton::Start]);
    pub const RESTART: Self = Self::new("arcade.restart", "Restart", &[Key::R], &[]);

    pub const fn new(
        id: &'static str,
        label: &'static str,
        keys: &'static [Key],
        buttons: &'static [PadButton],
    ) -> Self {
        Self { id, label, keys, buttons, pad: None }
    }

    pub const fn on_pad(self, pad: usize) -> Self {
        Self { pad: Some(pad), ..self }
    }
}

/// The keys of the actions that the player has changed, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<String, Vec<String>>);

impl Bindings {
    pub fn keys(&self, action: &Action) -> impl Iterator<Item = Key> {
        let changed = self.0.get(action.id);
        let defaults = if changed.is_some() { &[] } else { action.keys };
        changed.into_iter().flatten().filter_map(|name| Key::from_name(name)).chain(defaults.iter().copied())
    }

    /// Puts `key` in one of the action's slots, taking it from any of `rivals` that has it.
    /// Returns the label of the one that lost it.
    pub fn rebind(
        &mut self,
        action: &Action,
        slot: usize,
        key: Key,
        rivals: &[&Action],
    ) -> Option<&'static str> {
        let mut keys: Vec<_> = self.keys(action).collect();
        match (keys.iter().position(|&bound| bound == key), slot < keys.len()) {
            (Some(bound), true) => keys.swap(bound, slot),
            (Some(_), false) => {}
            (None, true) => keys[slot] = key,
            (None, false) => keys.push(key),
        }
        let mut loser = None;
        for rival in rivals.iter().filter(|rival| rival.id != action.id) {
            if self.keys(rival).any(|bound| bound == key) {
                loser = Some(rival.label);
                self.set(rival, self.keys(rival).filter(|&bound| bound != key).collect());
            }
        }
        self.set(action, keys);
        loser
    }

    pub fn reset(&mut self, action: &Action) {
        self.0.remove(action.id);
    }

    fn set(&mut self, action: &Action, keys: Vec<Key>) {
        self.0.insert(action.id.to_owned(), keys.iter().map(|key| key.name().to_owned()).collect());
    }
}

/// What is printed on a key.
pub fn key_name(key: Key) -> &'static str {
    match key {
        Key::Escape => "Esc",
        Key::ShiftLeft => "Shift",
        Key::ControlLeft => "Ctrl",
        key if key.symbol_or_name().is_ascii() => key.symbol_or_name(),
        key => key.name(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Action = Action::new("test.left", "Left", &[Key::A, Key::ArrowLeft], &[]);
    const DROP: Action = Action::new("test.drop", "Drop", &[Key::S], &[]);

    #[test]
    fn a_rebound_key_leaves_the_action_that_had_it() {
        let mut bindings = Bindings::default();
        assert_eq!(bindings.rebind(&DROP, 0, Key::A, &[&LEFT, &DROP]), Some("Left"));
        assert_eq!(bindings.keys(&DROP).collect::<Vec<_>>(), [Key::A]);
        assert_eq!(bindings.keys(&LEFT).collect::<Vec<_>>(), [Key::ArrowLeft]);

        bindings.reset(&LEFT);
        assert_eq!(bindings.keys(&LEFT).collect::<Vec<_>>(), LEFT.keys);
    }
}
