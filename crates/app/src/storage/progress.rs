use carom_core::{Setup, StateHasher};
use serde_json::Value;

use super::Store;
use crate::games::find_cabinet;

/// The saved progress of one mode of one game, on one level file or none.
pub struct Progress {
    key: String,
    /// What this game last saw or saved, to tell its own changes from another copy's.
    known: Value,
}

impl Progress {
    pub fn of(setup: &Setup) -> Self {
        let is_shared = find_cabinet(&setup.game).is_ok_and(|cabinet| cabinet.has_one_progress_a_mode());
        let level = setup.level.as_ref().filter(|_| !is_shared).map_or_else(String::new, |level| {
            let mut hasher = StateHasher::default();
            hasher.write(&level.content());
            format!("-{}", hasher.finish())
        });
        let key = format!("progress/{}-{}{level}.json", setup.game, setup.mode);
        Self { key, known: Value::Null }
    }

    pub fn load(&self, store: &mut Store) -> Option<Value> {
        store.load(&self.key)
    }

    /// Takes what is stored now as the state that this game's changes start from.
    pub fn catch_up(&mut self, store: &mut Store) {
        self.known = self.load(store).unwrap_or_default();
    }

    /// Sets aside saved progress that the game cannot start from.
    pub fn reject(&self, store: &mut Store, cause: &str) {
        store.reject(&self.key, cause);
    }

    pub fn save(&mut self, store: &mut Store, progress: Value) {
        if progress != self.known {
            let stored = self.load(store).unwrap_or_default();
            store.save(&self.key, &merge(&self.known, &progress, &stored));
            self.known = progress;
        }
    }
}

/// Keeps the changes of both sides. Where both changed a number, the higher is the further on.
fn merge(base: &Value, ours: &Value, theirs: &Value) -> Value {
    match (ours, theirs) {
        _ if theirs == base || theirs.is_null() => ours.clone(),
        _ if ours == base || ours.is_null() => theirs.clone(),
        (Value::Object(our_fields), Value::Object(their_fields)) => {
            let names = our_fields.keys().chain(their_fields.keys());
            names.map(|name| (name.clone(), merge(&base[name], &ours[name], &theirs[name]))).collect()
        }
        (Value::Array(our_items), Value::Array(their_items)) => (0..our_items.len().max(their_items.len()))
            .map(|at| merge(&base[at], &ours[at], &theirs[at]))
            .collect(),
        (Value::Number(our), Value::Number(their)) if their.as_f64() > our.as_f64() => theirs.clone(),
        _ => ours.clone(),
    }
}
