//! The two views that scripts have of a node: its own `self`, and the handle that `node()` gives.

use std::rc::Rc;

use carom_physics::tiles::{Axis, Px};
use mlua::{Error, LuaString, MetaMethod, Result, UserData, UserDataFields, UserDataMethods, Value};

use super::args::{Int, whole};
use super::bit8::draw_in_world;
use super::cast::Glue;
use super::{Api, Machine, refuse};
use crate::project::NodeKind;
use crate::world::Node;

const COORDINATES: [(&str, Axis); 2] = [("x", Axis::X), ("y", Axis::Y)];

pub(super) struct Handle {
    pub(super) node: Rc<Node>,
    pub(super) machine: Rc<Machine>,
}

impl UserData for Handle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("id", |_, this| Ok(this.node.id.clone()));
        fields.add_field_method_get("name", |_, this| Ok(this.node.name.clone()));
        fields.add_field_method_get("type", |_, this| {
            Ok(if this.node.kind == NodeKind::Camera { "Camera" } else { "Node" })
        });
        fields.add_field_method_get("enabled", |_, this| Ok(this.node.enabled.get()));
        fields.add_field_method_set("enabled", |_, this, enabled: bool| {
            this.node.enabled.set(enabled);
            Ok(())
        });
        for (name, axis) in COORDINATES {
            fields.add_field_method_get(name, move |_, this| Ok(this.node.position()[axis as usize]));
            fields.add_field_method_set(name, move |_, this, Int(coordinate)| {
                this.machine.state().world.place(&this.node, axis, coordinate);
                Ok(())
            });
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_function(MetaMethod::Index, |_, (_, key): (Value, Value)| -> Result<()> {
            refuse(format_args!(
                "unknown field '{}'; a handle has id, name, type, x, y and enabled",
                key.to_string()?
            ))
        });
        methods.add_meta_function(MetaMethod::NewIndex, |_, (_, key): (Value, Value)| -> Result<()> {
            refuse(format_args!(
                "unknown or read-only field '{}'; a handle can set x, y and enabled",
                key.to_string()?
            ))
        });
    }
}

impl Machine {
    /// The node behind either view.
    pub(super) fn node(&self, view: &Value) -> Result<Rc<Node>> {
        let node = match view {
            Value::Table(this) => self.cast.node_of(this),
            Value::UserData(handle) => handle.borrow::<Handle>().ok().map(|handle| handle.node.clone()),
            _ => None,
        };
        node.ok_or_else(|| {
            Error::runtime(format_args!(
                "expected a node, got {}; a method needs a colon, as in self:move(1, 0)",
                view.type_name()
            ))
        })
    }
}

pub(super) fn install(api: &Api) -> Result<()> {
    api.add("node", |_, machine, name: LuaString| {
        let node = name.to_str().ok().and_then(|name| machine.state().world.find(&name).cloned());
        Ok(node.map(|node| Handle { node, machine: machine.clone() }))
    })?;
    let natives = api.nested()?;
    fields(&natives)?;
    methods(&natives)?;
    let (new_self, new_environment) = natives.run_glue(include_str!("views.lua"))?;
    api.machine.cast.glue.get_or_init(|| Glue { new_self, new_environment });
    Ok(())
}

fn fields(natives: &Api) -> Result<()> {
    let live = natives.nested()?;
    for (name, axis) in COORDINATES {
        live.add(name, move |_, machine, this| Ok(machine.node(&this)?.position()[axis as usize]))?;
    }
    live.add("enabled", |_, machine, this| Ok(machine.node(&this)?.enabled.get()))?;
    natives.table.raw_set("live", live.table)?;

    natives.add("write", |_, machine, (this, key, value): (Value, LuaString, Value)| {
        let (node, key) = (machine.node(&this)?, key.to_str()?);
        match (COORDINATES.iter().find(|(name, _)| *name == &*key), &*key) {
            (Some(&(_, axis)), _) => match whole(&value) {
                Some(coordinate) => machine.state().world.place(&node, axis, coordinate),
                None => return refuse(format_args!("self.{key} must be an integer")),
            },
            (None, "enabled") => match value {
                Value::Boolean(enabled) => node.enabled.set(enabled),
                _ => return refuse("self.enabled must be a boolean"),
            },
            _ => return refuse(format_args!("self.{key} is read-only")),
        }
        Ok(())
    })?;
    natives.add("refuse_self", |_, _, ()| refuse::<()>("self is read-only and cannot be assigned"))
}

fn methods(natives: &Api) -> Result<()> {
    natives.add("collide", |_, machine, (this, dx, dy): (Value, Option<Int>, Option<Int>)| {
        let node = machine.node(&this)?;
        machine.state().world.collides(&node, deltas(dx, dy)?).map_err(Error::runtime)
    })?;
    natives.add("move", |_, machine, (this, dx, dy): (Value, Option<Int>, Option<Int>)| {
        let node = machine.node(&this)?;
        machine.state().world.travel(&node, deltas(dx, dy)?).map(<(bool, bool)>::from).map_err(Error::runtime)
    })?;
    natives.add("sprite", |_, machine, (this, name): (Value, LuaString)| {
        let name = name.to_str()?;
        machine
            .node(&this)?
            .animate(|animator| animator.bind(&name, &machine.project.sprites))
            .map_err(Error::runtime)
    })?;
    natives.add("play", |_, machine, (this, name): (Value, LuaString)| {
        let name = name.to_str()?;
        machine
            .node(&this)?
            .animate(|animator| animator.play(&name, &machine.project.sprites))
            .map_err(Error::runtime)
    })?;
    natives.add("spr", |_, machine, this| {
        let node = machine.node(&this)?;
        if let Some(tile) = node.animator.get().tile(&machine.project.sprites) {
            draw_in_world(machine, tile, node.position().map(Px::from), node.flip.get());
        }
        Ok(())
    })
}

/// Checked after the node, since a missing colon also makes a delta go missing.
fn deltas(dx: Option<Int>, dy: Option<Int>) -> Result<[i64; 2]> {
    dx.zip(dy)
        .map(|(Int(dx), Int(dy))| [dx, dy])
        .ok_or_else(|| Error::runtime("expected two numbers, dx and dy; got nil"))
}
