//! The kinds of argument that the API takes.

use carom_core::cart::{Button, MAX_PLAYERS};
use carom_physics::tiles::Px;
use mlua::{Error, FromLua, Lua, Result, Value};

use super::refuse;
use crate::project::{Sheets, Tile};

/// Floats from minus this up to this convert to 64-bit integers.
const INT_RANGE: f64 = (1_u64 << 63) as f64;

/// A number or a numeric string, truncated toward zero.
#[derive(Clone, Copy)]
pub(super) struct Int(pub(super) i64);

impl FromLua for Int {
    #[inline]
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        match value {
            Value::Integer(whole) => Ok(Self(whole)),
            Value::Number(number) if (-INT_RANGE..INT_RANGE).contains(&number) => Ok(Self(number as i64)),
            _ => Self::coerce(value, lua),
        }
    }
}

impl Int {
    #[cold]
    fn coerce(value: Value, lua: &Lua) -> Result<Self> {
        match lua.coerce_integer(value.clone())? {
            Some(whole) => Ok(Self(whole)),
            None => Real::from_lua(value, lua).map(|Real(number)| Self(number as i64)),
        }
    }

    pub(super) fn px(self) -> Px {
        self.0.into()
    }
}

pub(super) fn point(x: Int, y: Int) -> [Px; 2] {
    [x.px(), y.px()]
}

/// A number within the range of an [`Int`], with its fraction.
pub(super) struct Real(pub(super) f64);

impl FromLua for Real {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let kind = value.type_name();
        let number = match value {
            Value::Integer(whole) => return Ok(Self(whole as f64)),
            Value::Number(number) => Some(number),
            _ => lua.coerce_number(value)?,
        };
        match number {
            Some(number) if (-INT_RANGE..INT_RANGE).contains(&number) => Ok(Self(number)),
            Some(number) => refuse(format_args!("{number:e} is out of range")),
            None => refuse(format_args!("expected a number, got {kind}")),
        }
    }
}

/// An integer, or a float with no fraction.
pub(super) fn whole(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(whole) => Some(whole),
        Value::Number(number) if number.fract() == 0.0 && (-INT_RANGE..INT_RANGE).contains(&number) => {
            Some(number as i64)
        }
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Color(pub(super) u8);

impl FromLua for Color {
    #[inline]
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        match Int::from_lua(value, lua)?.0 {
            index @ 0..16 => Ok(Self(index as u8)),
            _ => refuse("color must be between 0 and 15"),
        }
    }
}

pub(super) struct ButtonArg(pub(super) Button);

impl FromLua for ButtonArg {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        let button = match &value {
            Value::String(name) => name.to_str().ok().and_then(|name| Button::named(&name)),
            _ => Button::NAMED
                .into_iter()
                .map(|(_, button)| button)
                .find(|button| whole(&value) == Some(button.bit().into())),
        };
        button.map(Self).ok_or_else(|| Error::runtime("button must be UP, DOWN, LEFT, RIGHT, A or B"))
    }
}

/// A seat, which scripts count from 1. It is the first when left out.
pub(super) struct Player(pub(super) usize);

impl FromLua for Player {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        match Option::<Int>::from_lua(value, lua)?.map_or(1, |Int(player)| player) {
            player if (1..=MAX_PLAYERS as i64).contains(&player) => Ok(Self(player as usize - 1)),
            _ => refuse(format_args!("player must be between 1 and {MAX_PLAYERS}")),
        }
    }
}

/// What `spr` takes: an asset ID, or the index of a legacy sprite.
pub(super) fn drawable(id: &Value, sheets: &Sheets) -> Result<Tile> {
    let tile = match id {
        Value::String(text) => {
            let text = text.as_bytes();
            let index = text
                .first()
                .filter(|first| !first.is_ascii_uppercase())
                .and_then(|_| str::from_utf8(&text).ok()?.parse().ok());
            index.map_or_else(|| sheets.find(&text), |index| sheets.legacy(index))
        }
        _ => match whole(id) {
            Some(index) => sheets.legacy(index),
            None => {
                Err(format!("expected an asset ID such as A1, or a whole number; got {}", id.type_name()))
            }
        },
    };
    tile.map_err(Error::runtime)
}
