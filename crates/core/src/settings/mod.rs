//! A game's settings: one struct, with defaults, units and ranges stated once.
//!
//! The command line, config files, the settings screen and the server's validation all work from
//! the [`Spec`]s that [`settings!`](crate::settings!) derives.

mod config;
mod declare;

pub use config::read_config;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Mode, UnknownName, find_named};

/// Settings by key.
pub type Values = serde_json::Map<String, Value>;

/// Implemented by [`settings!`](crate::settings!).
pub trait Settings: DeserializeOwned {
    fn specs() -> Vec<Spec>;
}

/// Describes one setting.
#[derive(Clone, Debug, Serialize)]
pub struct Spec {
    pub key: &'static str,
    pub help: &'static str,
    pub default: Value,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    Switch,
    Integer { min: i64, max: i64, unit: &'static str },
    Number { min: f64, max: f64, unit: &'static str },
    Choice { options: &'static [Choice] },
}

/// One value of a [`Kind::Choice`]. With `defaults` it is a preset for other settings.
#[derive(Debug, Serialize)]
pub struct Choice {
    pub name: &'static str,
    #[serde(skip)]
    pub defaults: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("{key} cannot be {value}; it takes {allowed}")]
    OutOfRange { key: &'static str, value: Value, allowed: String },
}

impl Kind {
    /// The valid values, in words.
    pub fn allowed(&self) -> String {
        let words = match self {
            Self::Switch => "true or false".to_owned(),
            Self::Integer { min, max, unit } => format!("a whole number from {min} to {max} {unit}"),
            Self::Number { min, max, unit } => format!("{min} to {max} {unit}"),
            Self::Choice { options } => {
                options.iter().map(|option| option.name).collect::<Vec<_>>().join(", ")
            }
        };
        words.trim_end().to_owned()
    }
}

impl Spec {
    /// `value` in this setting's own type. It may be given as text, as people type it.
    ///
    /// # Errors
    /// If it is not a valid value.
    pub fn accept(&self, value: &Value) -> Result<Value, SettingError> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_ascii_lowercase());
        let number_within = |min, max| text.parse::<f64>().ok().filter(|number| (min..=max).contains(number));
        let accepted = match self.kind {
            Kind::Switch => match text.as_str() {
                "true" | "on" | "yes" | "1" => Some(true.into()),
                "false" | "off" | "no" | "0" => Some(false.into()),
                _ => None,
            },
            Kind::Integer { min, max, .. } => number_within(min as f64, max as f64)
                .filter(|number| number.fract() == 0.0)
                .map(|number| (number as i64).into()),
            Kind::Number { min, max, .. } => number_within(min, max).map(Value::from),
            Kind::Choice { options } => options.iter().any(|option| option.name == text).then(|| text.into()),
        };
        accepted.ok_or_else(|| SettingError::OutOfRange {
            key: self.key,
            value: value.clone(),
            allowed: self.kind.allowed(),
        })
    }

    /// The defaults that choosing `value` gives other settings.
    pub fn preset(&self, value: &Value) -> &'static [(&'static str, &'static str)] {
        let Kind::Choice { options } = self.kind else { return &[] };
        options.iter().find(|option| value == option.name).map_or(&[], |option| option.defaults)
    }
}

/// Validates one setting, and stores it under its proper key.
///
/// # Errors
/// If the key is unknown or the value is not valid.
pub fn set(specs: &[Spec], values: &mut Values, key: &str, value: &Value) -> Result<(), SettingError> {
    let spec = find_named("setting", &key.replace('-', "_"), specs, |spec| spec.key)?;
    values.insert(spec.key.to_owned(), spec.accept(value)?);
    Ok(())
}

/// A value for every setting. Each of these overrides the one before: the default, the mode's
/// default, a chosen preset, and `changed`.
///
/// # Errors
/// If a key of `changed` is unknown or its value is not valid.
pub fn resolve(specs: &[Spec], mode: &Mode, changed: &Values) -> Result<Values, SettingError> {
    let layered = |presets: &[(&str, &str)]| {
        let mut values: Values =
            specs.iter().map(|spec| (spec.key.to_owned(), spec.default.clone())).collect();
        for &(key, text) in mode.defaults.iter().chain(presets) {
            set(specs, &mut values, key, &text.into())?;
        }
        for (key, value) in changed {
            set(specs, &mut values, key, value)?;
        }
        Ok::<_, SettingError>(values)
    };
    let chosen = layered(&[])?;
    let presets: Vec<_> = specs.iter().flat_map(|spec| spec.preset(&chosen[spec.key])).copied().collect();
    layered(&presets)
}
