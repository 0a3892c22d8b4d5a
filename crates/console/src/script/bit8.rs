//! The global functions of BIT8.

use carom_core::cart::Button;
use carom_physics::tiles::Px;
use mlua::{Error, Result, Value};

use super::args::{ButtonArg, Color, Int, drawable, point};
use super::{Api, Machine, State, refuse};
use crate::canvas::Flip;
use crate::project::Tile;
use crate::world::Terrain;

pub(super) fn install(api: &Api) -> Result<()> {
    shapes(api)?;
    tiles(api)?;
    buttons(api)
}

/// These draw in screen space.
fn shapes(api: &Api) -> Result<()> {
    api.command("cls clear", |state, color: Option<Color>| {
        state.canvas.clear(color.map_or(0, |Color(color)| color))
    })?;
    api.command("pix pixel", |state, (x, y, Color(color))| state.canvas.set(point(x, y), color))?;
    api.command("line", |state, (x0, y0, x1, y1, Color(color))| {
        state.canvas.line(point(x0, y0), point(x1, y1), color)
    })?;
    api.command("rect", |state, (x, y, w, h, Color(color))| {
        state.canvas.outline(point(x, y), point(w, h), color)
    })?;
    api.command("rectfill", |state, (x, y, w, h, Color(color))| {
        state.canvas.fill(point(x, y), point(w, h), color)
    })?;
    api.command("circ", |state, (x, y, radius, Color(color))| {
        state.canvas.circle(point(x, y), Int::px(radius), color)
    })?;
    api.command("circfill", |state, (x, y, radius, Color(color))| {
        state.canvas.disc(point(x, y), Int::px(radius), color)
    })
}

fn tiles(api: &Api) -> Result<()> {
    api.add("spr sprite", |_, machine, (id, x, y): (Value, Int, Int)| {
        draw_in_world(machine, drawable(&id, &machine.project.sheets)?, point(x, y), Flip::default());
        Ok(())
    })?;
    api.add("map", |_, machine, ()| {
        let State { canvas, world, .. } = &mut *machine.state();
        let origin = world.origin();
        for (tile, place) in mapped(&mut world.terrain)?.visible(origin) {
            canvas.tile(machine.project.sheets.pixels(tile), place, Flip::default());
        }
        Ok(())
    })?;
    api.add("mget", |_, machine, (Int(column), Int(row))| {
        let mut state = machine.state();
        let terrain = mapped(&mut state.world.terrain)?;
        Ok(terrain
            .cell([column, row])
            .and_then(|cell| terrain.get(cell))
            .map(|tile| machine.project.sheets.id(tile)))
    })?;
    api.add("mset", |_, machine, (Int(column), Int(row), id): (Int, Int, Value)| {
        let (mut state, sheets) = (machine.state(), &machine.project.sheets);
        let terrain = mapped(&mut state.world.terrain)?;
        let tile = match &id {
            Value::Nil => None,
            Value::String(id) => Some(sheets.find(&id.as_bytes()).map_err(Error::runtime)?),
            _ => {
                return refuse(format_args!(
                    "expected an asset ID such as A1, or nil; got {}",
                    id.type_name()
                ));
            }
        };
        let Some(cell) = terrain.cell([column, row]) else {
            let [width, height] = terrain.size;
            return refuse(format_args!(
                "cell ({column}, {row}) is outside the map, which is {width} x {height}"
            ));
        };
        terrain.set(cell, tile, sheets);
        Ok(())
    })
}

fn buttons(api: &Api) -> Result<()> {
    Button::NAMED.into_iter().try_for_each(|(name, button)| api.table.raw_set(name, button.bit()))?;
    api.add("btn button", |_, machine, ButtonArg(button)| Ok(machine.state().seats[0].is_held(button)))?;
    api.add("btnp buttonPressed", |_, machine, ButtonArg(button)| {
        Ok(machine.state().seats[0].was_pressed(button))
    })
}

pub(super) fn draw_in_world(machine: &Machine, tile: Tile, [x, y]: [Px; 2], flip: Flip) {
    let mut state = machine.state();
    let origin = state.world.origin();
    state.canvas.tile(machine.project.sheets.pixels(tile), [x - origin[0], y - origin[1]], flip);
}

pub(super) fn mapped(terrain: &mut Option<Terrain>) -> Result<&mut Terrain> {
    terrain.as_mut().ok_or_else(|| Error::runtime("project has no default map"))
}
