//! What the `carom` table adds to nodes: making, listing and removing them, and their collisions.

use std::rc::Rc;

use carom_physics::tiles::Solidity;
use mlua::{Error, Lua, Result, Table, Value};

use super::args::{Int, Real};
use super::cast::Actor;
use super::{Api, Callback, Machine, refuse};
use crate::project::{Collider, NodeKind, NodeSpec};

/// The keys of `carom.spawn` that describe the node. Any other is copied to its `self`.
const SPAWN_KEYS: [&str; 9] = ["name", "type", "x", "y", "enabled", "script", "sprite", "collider", "solid"];
/// Names and paths live outside Lua's memory limit.
const MAX_NAME_BYTES: usize = 256;

pub(super) fn install(api: &Api) -> Result<()> {
    api.add("spawn", spawn)?;
    api.add("remove", |_, machine, view| {
        let node = machine.node(&view)?;
        machine.state().world.remove(&node);
        Ok(())
    })?;
    api.add("nodes", |lua, machine, tag| selves(lua, machine.cast.actors(), &tag))?;
    api.add("overlaps", |lua, machine, (view, tag)| {
        let node = machine.node(&view)?;
        let numbers = machine.state().world.overlapping(&node);
        selves(lua, numbers.into_iter().filter_map(|number| machine.cast.actor(number)), &tag)
    })?;
    api.add("touching", |_, machine, (first, second)| {
        let (first, second) = (machine.node(&first)?, machine.node(&second)?);
        let overlap = first.area().zip(second.area()).is_some_and(|(a, b)| a.overlaps(&b));
        Ok(overlap && first.is_active() && second.is_active())
    })?;
    api.add("move", |_, machine, (view, Real(dx), Real(dy))| {
        let node = machine.node(&view)?;
        machine.state().world.glide(&node, [dx, dy]).map(<(bool, bool)>::from).map_err(Error::runtime)
    })?;
    api.add("collider", |_, machine, (view, shape)| {
        let (node, collider) = (machine.node(&view)?, collider(shape)?);
        machine.state().world.set_collider(&node, collider);
        Ok(())
    })?;
    api.add("solid", |_, machine, (view, kind)| {
        let (node, solidity) = (machine.node(&view)?, solidity(&kind)?);
        machine.state().world.set_solidity(&node, solidity);
        Ok(())
    })?;
    api.add("flip", |_, machine, (view, flip_x, flip_y)| {
        machine.node(&view).map(|node| node.flip.set([flip_x, flip_y]))
    })
}

fn spawn(lua: &Lua, machine: &Rc<Machine>, fields: Table) -> Result<Table> {
    let solidity = solidity(&fields.get("solid")?)?;
    let actor = machine.enlist(lua, &describe(machine, &fields)?)?;
    machine.state().world.set_solidity(&actor.node, solidity);
    let begin = || {
        fields.for_each(|key: Value, value: Value| {
            let describes = key.as_string().is_some_and(|key| SPAWN_KEYS.iter().any(|known| key == known));
            if describes { Ok(()) } else { actor.this.set(key, value) }
        })?;
        machine.load_script(lua, &actor)?;
        actor.call(Callback::Init)
    };
    begin().inspect_err(|_| machine.state().world.remove(&actor.node))?;
    Ok(actor.this.clone())
}

fn describe(machine: &Machine, fields: &Table) -> Result<NodeSpec> {
    let text = |key: &str| match fields.get::<Option<String>>(key)? {
        Some(text) if text.len() > MAX_NAME_BYTES => {
            refuse(format_args!("{key} is longer than {MAX_NAME_BYTES} bytes"))
        }
        text => Ok(text),
    };
    let coordinate = |key| fields.get::<Option<Int>>(key).map(|place| place.map_or(0, |Int(place)| place));
    let kind = match text("type")?.as_deref() {
        None | Some("Node") => NodeKind::Node,
        Some("Camera") => NodeKind::Camera,
        Some(_) => return refuse("type must be \"Node\" or \"Camera\""),
    };
    let sprite = text("sprite")?
        .map(|name| machine.project.sprites.find(&name))
        .transpose()
        .map_err(Error::runtime)?;
    let (name, script, position) = (text("name")?, text("script")?, [coordinate("x")?, coordinate("y")?]);
    let (enabled, collider) =
        (fields.get::<Option<bool>>("enabled")?.unwrap_or(true), collider(fields.get("collider")?)?);
    // Taken last, since reading a field can run a script that spawns too.
    let number = machine.cast.next_number()?;
    let id = format!("N{number}");
    Ok(NodeSpec {
        name: name.unwrap_or_else(|| id.clone()),
        id,
        number,
        kind,
        position,
        enabled,
        script,
        sprite,
        collider,
    })
}

fn collider(shape: Value) -> Result<Option<Collider>> {
    let numbers = match shape {
        Value::Nil => return Ok(None),
        Value::Table(shape) => shape
            .sequence_values()
            .take(5)
            .map(|number| number.map(|Int(number)| number))
            .collect::<Result<_>>()?,
        _ => Vec::new(),
    };
    match numbers[..] {
        [x, y, width, height] if width > 0 && height > 0 => {
            Ok(Some(Collider { offset: [x, y], size: [width, height] }))
        }
        _ => refuse("a collider is {offset_x, offset_y, width, height}, with a positive size"),
    }
}

fn solidity(kind: &Value) -> Result<Solidity> {
    match kind {
        Value::Nil | Value::Boolean(false) => Ok(Solidity::Open),
        Value::Boolean(true) => Ok(Solidity::Solid),
        Value::String(name) if name == "one_way" => Ok(Solidity::OneWay),
        _ => refuse("solid must be true, false or \"one_way\""),
    }
}

/// A list of each actor's `self`, keeping only those with this `tag` unless it is nil.
fn selves(lua: &Lua, actors: impl Iterator<Item = Rc<Actor>>, tag: &Value) -> Result<Table> {
    let mut kept = Vec::new();
    for actor in actors.filter(|actor| !actor.node.is_removed()) {
        if tag.is_nil() || actor.this.get::<Value>("tag")? == *tag {
            kept.push(actor);
        }
    }
    lua.create_sequence_from(kept.iter().map(|actor| &actor.this))
}
