//! Eases corrections in, for any game.
//!
//! When a rollback moves something, the difference is kept as an offset to each float of the view,
//! and shrinks to nothing. A player's own piece is predicted exactly, so it gets none and never lags.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The share of an offset that is left after a tick: a tenth after 150 ms.
const DECAY: f64 = 0.78;
/// After this many ticks with no correction, what is left cannot be seen.
const SETTLING_TICKS: u32 = 24;
/// A view with more floats than this would cost more than a frame can spare, and is not eased.
const MAX_FLOATS: usize = 2_000;

/// A digest of the way from the view's root to one of its floats.
type Path = u64;

#[derive(Default)]
pub(super) struct Fade {
    offsets: BTreeMap<Path, f64>,
    ticks_left: u32,
    too_large: bool,
}

impl Fade {
    /// Takes up the difference between two views of the same tick.
    pub(super) fn absorb<V: Serialize>(&mut self, was: impl FnOnce() -> V, is: impl FnOnce() -> V) {
        if self.too_large {
            return;
        }
        let (was, is) = (floats(&was()), floats(&is()));
        self.too_large = is.len() > MAX_FLOATS;
        for (path, is) in is {
            if let Some(was) = was.get(&path).filter(|&&was| was != is) {
                *self.offsets.entry(path).or_default() += was - is;
                self.ticks_left = SETTLING_TICKS;
            }
        }
    }

    pub(super) fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.offsets.retain(|_, offset| {
            *offset *= DECAY;
            self.ticks_left > 0 && offset.abs() > f64::from(f32::EPSILON)
        });
    }

    pub(super) fn apply<V: Serialize + DeserializeOwned>(&self, view: V) -> V {
        if self.offsets.is_empty() {
            return view;
        }
        let mut value = serde_json::to_value(&view).unwrap_or_default();
        visit_floats(&mut value, 0, &mut |path, float| float + self.offsets.get(&path).unwrap_or(&0.0));
        serde_json::from_value(value).unwrap_or(view)
    }
}

fn floats(view: &impl Serialize) -> BTreeMap<Path, f64> {
    let mut floats = BTreeMap::new();
    visit_floats(&mut serde_json::to_value(view).unwrap_or_default(), 0, &mut |path, float| {
        floats.insert(path, float);
        float
    });
    floats
}

/// Replaces each float. An item of a list is known by its `id`, or failing that by its position.
fn visit_floats(value: &mut Value, path: Path, replace: &mut dyn FnMut(Path, f64) -> f64) {
    match value {
        Value::Number(number) if number.is_f64() => {
            *value = replace(path, number.as_f64().unwrap_or_default()).into();
        }
        Value::Array(items) => {
            for (position, item) in (0..).zip(items) {
                let id = item.get("id").and_then(Value::as_u64).unwrap_or(position);
                visit_floats(item, xxh3_64_with_seed(&id.to_le_bytes(), path), replace);
            }
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                visit_floats(field, xxh3_64_with_seed(name.as_bytes(), path), replace);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_correction_starts_unseen_and_fades_to_nothing() {
        let was = json!({"score": 1, "balls": [{"id": 1, "x": 5.0}, {"id": 2, "x": 10.0}]});
        let is = json!({"score": 2, "balls": [{"id": 2, "x": 20.0}]});
        let mut fade = Fade::default();
        fade.absorb(|| &was, || &is);
        assert_eq!(fade.apply(is.clone()), json!({"score": 2, "balls": [{"id": 2, "x": 10.0}]}));

        let shown = (0..SETTLING_TICKS).map(|_| {
            fade.tick();
            fade.apply(is.clone())["balls"][0]["x"].as_f64().unwrap()
        });
        let shown: Vec<_> = shown.collect();
        assert!(shown.is_sorted() && shown[0] < 13.0, "{shown:?}");
        assert_eq!(shown.last(), Some(&20.0));
    }
}
