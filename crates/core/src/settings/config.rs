use std::collections::BTreeMap;

use serde_json::Value;
use toml::Spanned;

use super::{Spec, Values, set};
use crate::{Level, LevelError};

/// Reads a TOML file of `key = value` settings.
///
/// # Errors
/// If a line is not TOML, or not a valid setting.
pub fn read_config(specs: &[Spec], file: &Level) -> Result<Values, LevelError> {
    let mut values = Values::new();
    for (key, value) in file.parse_toml::<BTreeMap<Spanned<String>, Value>>()? {
        let count = values.len();
        let fault = |cause: String| file.error_at_offset(key.span().start, cause);
        set(specs, &mut values, key.get_ref(), &value).map_err(|error| fault(error.to_string()))?;
        if values.len() == count {
            return Err(fault(format!("{:?} is set twice", key.get_ref())));
        }
    }
    Ok(values)
}
