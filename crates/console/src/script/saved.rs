//! Values that outlast a run. They are stored as JSON, with a table as a list of key-value pairs.

use std::collections::BTreeMap;

use mlua::{Error, Lua, Result, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Api, refuse};
use crate::limits::{SAVED_BYTES, SAVED_DEPTH};

const VERSION: u32 = 1;

#[derive(Default, Deserialize)]
pub(crate) struct Saved {
    values: BTreeMap<String, Json>,
    #[serde(skip)]
    bytes: usize,
    #[serde(skip)]
    has_changed: bool,
}

impl Saved {
    pub(super) fn restore(stored: Option<&str>) -> Self {
        let saved: Self = stored.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        Self { bytes: saved.values.iter().map(|(key, value)| entry_bytes(key, Some(value))).sum(), ..saved }
    }

    /// What to store, if anything has changed since the last call.
    pub(crate) fn take_changed(&mut self) -> Option<String> {
        std::mem::take(&mut self.has_changed)
            .then(|| json!({ "version": VERSION, "values": self.values }).to_string())
    }

    fn set(&mut self, key: String, value: Option<Json>) -> Result<()> {
        let old = self.values.get(&key);
        if old == value.as_ref() {
            return Ok(());
        }
        let bytes = self.bytes - entry_bytes(&key, old) + entry_bytes(&key, value.as_ref());
        if bytes > SAVED_BYTES {
            return Err(too_much());
        }
        (self.bytes, self.has_changed) = (bytes, true);
        match value {
            Some(value) => self.values.insert(key, value),
            None => self.values.remove(&key),
        };
        Ok(())
    }
}

pub(super) fn install(api: &Api) -> Result<()> {
    api.add("save", |_, machine, (key, value): (String, Value)| {
        let mut room = SAVED_BYTES;
        let value = (!value.is_nil()).then(|| to_json(&value, 0, &mut room)).transpose()?;
        machine.state().saved.set(key, value)
    })?;
    api.add("load", |lua, machine, (key, default): (String, Value)| {
        let stored = machine.state().saved.values.get(&key).cloned();
        stored.map_or(Ok(default), |json| from_json(lua, &json))
    })
}

fn entry_bytes(key: &str, value: Option<&Json>) -> usize {
    value.map_or(0, |value| json!([key, value]).to_string().len())
}

fn too_much() -> Error {
    Error::runtime(format_args!("a cart may save {} KiB", SAVED_BYTES >> 10))
}

/// `room` ends the walk early, since tables that share tables can be vast when written out.
fn to_json(value: &Value, depth: usize, room: &mut usize) -> Result<Json> {
    *room = room
        .checked_sub(1 + value.as_string().map_or(0, |text| text.as_bytes().len()))
        .ok_or_else(too_much)?;
    Ok(match value {
        Value::Boolean(truth) => json!(truth),
        Value::Integer(whole) => json!(whole),
        Value::Number(number) if number.is_finite() => json!(number),
        Value::Number(number) => return refuse(format_args!("cannot save {number}")),
        Value::String(text) => {
            json!(*text.to_str().or_else(|_| refuse("cannot save a string that is not UTF-8"))?)
        }
        Value::Table(_) if depth == SAVED_DEPTH => {
            return refuse(format_args!(
                "cannot save a table that holds itself, or is nested over {SAVED_DEPTH} deep"
            ));
        }
        Value::Table(table) => {
            let mut pairs = Vec::new();
            table.for_each(|key: Value, value: Value| {
                pairs.push(Json::Array(vec![
                    to_json(&key, depth + 1, room)?,
                    to_json(&value, depth + 1, room)?,
                ]));
                Ok(())
            })?;
            Json::Array(pairs)
        }
        _ => return refuse(format_args!("cannot save a {}", value.type_name())),
    })
}

fn from_json(lua: &Lua, json: &Json) -> Result<Value> {
    Ok(match json {
        Json::Bool(truth) => Value::Boolean(*truth),
        Json::Number(number) => {
            number.as_i64().map(Value::Integer).or(number.as_f64().map(Value::Number)).unwrap_or(Value::Nil)
        }
        Json::String(text) => Value::String(lua.create_string(text)?),
        Json::Array(pairs) => {
            let table = lua.create_table()?;
            for pair in pairs.iter().filter(|pair| !pair[0].is_null()) {
                table.raw_set(from_json(lua, &pair[0])?, from_json(lua, &pair[1])?)?;
            }
            Value::Table(table)
        }
        Json::Null | Json::Object(_) => Value::Nil,
    })
}
