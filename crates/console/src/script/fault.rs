//! Turns a Lua error into what a maker needs: the place, the cause and the calls that led there.

use carom_core::cart::worker::{Fault, printable};
use mlua::Error;

use crate::limits::MEMORY_BYTES;

/// The name of the console's own Lua, which makers are not shown.
pub(super) const GLUE: &str = "[carom]";
const TRACEBACK_HEADING: &str = "stack traceback:";
const MAX_MESSAGE_LETTERS: usize = 2000;

pub(crate) fn explain(error: &Error) -> Fault {
    match error {
        Error::CallbackError { cause, .. }
            if matches!(**cause, Error::CallbackError { .. } | Error::ExternalError(_)) =>
        {
            explain(cause)
        }
        Error::CallbackError { cause, traceback } => locate(&cause_of(cause), traceback),
        Error::ExternalError(inner) if inner.is::<Fault>() => {
            inner.downcast_ref().cloned().unwrap_or_else(|| Fault::new(inner))
        }
        _ => locate(&cause_of(error), ""),
    }
}

fn cause_of(error: &Error) -> String {
    match error {
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message.clone(),
        Error::MemoryError(_) => format!("not enough memory; a cart may use {} MiB", MEMORY_BYTES >> 20),
        Error::BadArgument { pos, cause, .. } => format!("bad argument #{pos}: {}", cause_of(cause)),
        Error::FromLuaConversionError { from, to, .. } => {
            format!("expected {}, got {from}", to.to_lowercase())
        }
        _ => error.to_string(),
    }
}

/// Lua puts the traceback after the message. mlua keeps that of a Rust function's error apart.
fn locate(cause: &str, traceback: &str) -> Fault {
    let (message, traceback) = cause.split_once(TRACEBACK_HEADING).unwrap_or((cause, traceback));
    let traceback: Vec<_> =
        traceback.lines().map(str::trim).filter(|call| place_of(call).is_some()).map(printable).collect();
    let message =
        message.strip_prefix(GLUE).and_then(|rest| rest.split_once(": ")).map_or(message, |(_, cause)| cause);
    let message: String = message.trim_end().chars().take(MAX_MESSAGE_LETTERS).collect();
    let fault = match (place_of(&message), traceback.first().and_then(|call| place_of(call))) {
        (None, Some(place)) => Fault::new(format_args!("{place}: {message}")),
        _ => Fault::new(message),
    };
    Fault { traceback, ..fault }
}

/// The `file:line` that `text` begins with, if it is one of the cart's.
fn place_of(text: &str) -> Option<&str> {
    let (place, _) = text.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    (file != GLUE && line.parse::<u32>().is_ok()).then_some(place)
}
