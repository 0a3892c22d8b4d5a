use std::collections::BTreeSet;

use carom_core::foreign::shorten;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Store;
use crate::input::Bindings;

pub const MAX_NICKNAME_CHARS: usize = 16;

/// The player's choices that no game's rules depend on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub nickname: String,
    pub music_volume: f32,
    pub effects_volume: f32,
    pub muted: bool,
    /// No shakes, flashes or drifting backdrops.
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// For first-person games, from 0 to 1.
    pub look_sensitivity: f32,
    pub invert_look: bool,
    pub keys: Bindings,
    /// The games whose controls have been shown.
    pub introduced: BTreeSet<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            nickname: String::new(),
            music_volume: 0.7,
            effects_volume: 0.9,
            muted: false,
            reduced_motion: false,
            full_screen: false,
            look_sensitivity: 0.5,
            invert_look: false,
            keys: Bindings::default(),
            introduced: BTreeSet::new(),
        }
    }
}

impl Preferences {
    pub fn player_name(&self) -> &str {
        Some(self.nickname.trim()).filter(|name| !name.is_empty()).unwrap_or("Player")
    }

    /// How many times faster than usual looking about is: from a quarter to four.
    pub fn look_speed(&self) -> f32 {
        (4.0 * self.look_sensitivity.clamp(0.0, 1.0) - 2.0).exp2()
    }

    fn fields(&self) -> Map<String, Value> {
        let Value::Object(fields) = json!(self) else { unreachable!("a struct serialises as an object") };
        fields
    }
}

/// The preferences as they were last loaded or saved. Each has a file of its own, so a second
/// running copy overwrites only what was changed in it.
pub struct StoredPreferences(pub Preferences);

impl StoredPreferences {
    pub fn load(store: &mut Store) -> Self {
        let mut fields = Preferences::default().fields();
        for (name, value) in &mut fields {
            let Some(stored) = store.load::<Value>(&key(name)) else { continue };
            match Preferences::deserialize(json!({ name: stored })) {
                Ok(_) => *value = stored,
                Err(error) => store.reject(&key(name), &error.to_string()),
            }
        }
        let mut preferences = Preferences::deserialize(Value::from(fields)).expect("each field was checked");
        shorten(&mut preferences.nickname);
        Self(preferences)
    }

    pub fn save_changes(&mut self, store: &mut Store, preferences: &Preferences) {
        if self.0 != *preferences {
            let before = std::mem::replace(&mut self.0, preferences.clone()).fields();
            for (name, value) in preferences.fields().iter().filter(|&(name, value)| before[name] != *value) {
                store.save(&key(name), value);
            }
        }
    }
}

fn key(name: &str) -> String {
    format!("settings/{name}.json")
}
