//! A Lua that can reach nothing but its own cart, and how the cart's scripts get into it.

use std::rc::Rc;

use carom_core::cart::worker::printable;
use mlua::chunk::ChunkMode;
use mlua::{Error, Function, Lua, LuaOptions, LuaString, Result, StdLib, Value};

use super::rewrite::{expand_func, tokens};
use super::{Api, Machine};
use crate::limits::{MEMORY_BYTES, PRINTED_BYTES};

// Lua built for wasm has no `os.clock`, so the worker's script lends it one.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "an import has to be declared")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn seconds() -> f64;
}

pub(super) fn open(machine: &Rc<Machine>, seed: u64) -> Result<Lua> {
    let libraries =
        StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH | StdLib::OS;
    let lua = Lua::new_with(libraries, LuaOptions::new())?;
    lua.set_memory_limit(MEMORY_BYTES)?;

    let natives = Api { lua: &lua, machine, table: lua.create_table()? };
    natives.table.raw_set("seed", seed.cast_signed())?;
    natives.command("print_line", |state, line: LuaString| {
        let Some(room) = PRINTED_BYTES.checked_sub(state.printed.len()) else { return };
        let line = line.as_bytes();
        state.printed += &printable(&String::from_utf8_lossy(&line[..line.len().min(room)]));
        state.printed += if state.printed.len() < PRINTED_BYTES {
            "\n"
        } else {
            "\n(the rest of this frame's printing is dropped)\n"
        };
    })?;
    #[cfg(target_arch = "wasm32")]
    natives.add("clock", |_, _, ()| Ok(seconds()))?;
    natives.add("is_asset_id", |_, machine, name: Value| {
        Ok(name.as_string().is_some_and(|name| machine.project.sheets.is_id(&name.as_bytes())))
    })?;
    natives.add("read_module", |_, machine, path: String| {
        Ok(match read_module(machine, &path) {
            Ok(source) => (Some(source), None),
            Err(cause) => (None, Some(cause)),
        })
    })?;
    natives.run_glue::<()>(include_str!("sandbox.lua"))?;
    Ok(lua)
}

/// The source that `require`, `dofile` and `loadfile` see.
fn read_module(machine: &Machine, path: &str) -> std::result::Result<String, String> {
    let file =
        machine.project.files.text(path).map_err(|error| format!("cannot open {path}: {}", error.cause))?;
    let source = if path.ends_with(".b8") { expand_func(&file.text()) } else { file.text().into_owned() };
    Ok(if source.starts_with('#') { format!("--{source}") } else { source })
}

/// Compiles the entry script or a node's, with `prefix` at the start of its first line.
pub(super) fn compile(lua: &Lua, machine: &Machine, path: &str, prefix: &str) -> Result<Function> {
    let source = expand_func(&machine.project.files.text(path).map_err(Error::runtime)?.text());
    // The metatable of the globals gives IDs too, but slowly, and a cart may replace it.
    let globals = lua.globals();
    for id in
        tokens(&source).map(|token| token.text).filter(|word| machine.project.sheets.is_id(word.as_bytes()))
    {
        if globals.raw_get::<Value>(id)?.is_nil() {
            globals.raw_set(id, id)?;
        }
    }
    lua.load(format!("{prefix}{source}"))
        .set_name(format!("@{path}"))
        .set_mode(ChunkMode::Text)
        .into_function()
}
