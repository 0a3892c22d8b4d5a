//! What the `carom` table adds to drawing, sound and input.

use carom_core::cart::{Button, Event, MAX_EVENTS, SIDE};
use mlua::{Error, LuaString, Result, Value};

use super::args::{ButtonArg, Color, Int, Player, drawable, point};
use super::bit8::{draw_in_world, mapped};
use super::{Api, Machine, refuse};
use crate::font;

pub(super) fn install(api: &Api) -> Result<()> {
    drawing(api)?;
    sound(api)?;
    input(api)
}

fn drawing(api: &Api) -> Result<()> {
    api.add("text", |_, machine, (text, x, y, Color(color), scale): (LuaString, _, _, _, Option<Int>)| {
        let scale = scale.map_or(1, Int::px);
        if !(1..=SIDE as i128).contains(&scale) {
            return refuse(format_args!("scale must be between 1 and {SIDE}"));
        }
        machine.state().canvas.text(&text.to_string_lossy(), point(x, y), color, scale);
        Ok(())
    })?;
    api.add("text_width", |_, _, text: LuaString| Ok(font::width(&text.to_string_lossy()) as i64))?;
    api.add("pget", |_, machine, (x, y)| Ok(machine.state().canvas.pixel(point(x, y)).copied()))?;
    api.add("spr", |_, machine, (id, x, y, flip_x, flip_y): (Value, _, _, _, _)| {
        draw_in_world(machine, drawable(&id, &machine.project.sheets)?, point(x, y), [flip_x, flip_y]);
        Ok(())
    })?;
    api.add("stamp", |_, machine, (id, x, y, flip_x, flip_y): (Value, _, _, _, _)| {
        let sheets = &machine.project.sheets;
        let pixels = sheets.pixels(drawable(&id, sheets)?);
        machine.state().canvas.tile(pixels, point(x, y), [flip_x, flip_y]);
        Ok(())
    })?;
    api.add("recolor", |_, machine, colors: (Option<Color>, Option<Color>)| {
        match colors {
            (None, None) => machine.state().canvas.restore_colors(),
            (Some(Color(from)), Some(Color(to))) => machine.state().canvas.swap_color(from, to),
            _ => return refuse("recolor takes two colors, or none"),
        }
        Ok(())
    })?;
    api.add("origin", |_, machine, ()| {
        let [x, y] = machine.state().world.origin();
        Ok((x as i64, y as i64))
    })?;
    api.add("map_size", |_, machine, ()| {
        mapped(&mut machine.state().world.terrain).map(|terrain| (terrain.size[0], terrain.size[1]))
    })
}

fn sound(api: &Api) -> Result<()> {
    api.add("sfx", |_, machine, name: String| {
        let event = Event::Sound(sound_named(machine, &name)?);
        let events = &mut machine.state().events;
        // The same sound twice at once would only be louder.
        if events.len() < MAX_EVENTS && !events.contains(&event) {
            events.push(event);
        }
        Ok(())
    })?;
    api.add("music", |_, machine, name: Option<String>| {
        machine.state().music = name.map(|name| sound_named(machine, &name)).transpose()?;
        Ok(())
    })
}

fn sound_named(machine: &Machine, name: &str) -> Result<u8> {
    let index = machine.project.stage.sounds.iter().position(|sound| sound.name == name);
    index
        .map(|index| index as u8)
        .ok_or_else(|| Error::runtime(format_args!("carom.toml has no sound named '{name}'")))
}

fn input(api: &Api) -> Result<()> {
    api.add("btn", |_, machine, (ButtonArg(button), Player(seat))| {
        Ok(machine.state().seats[seat].is_held(button))
    })?;
    api.add("btnp", |_, machine, (ButtonArg(button), Player(seat))| {
        Ok(machine.state().seats[seat].was_pressed(button))
    })?;
    api.add("joined", |_, machine, Player(seat)| Ok(seat == 0 || machine.state().seats[seat].is_present()))?;
    api.add("pointer", |_, machine, Player(seat)| {
        let controls = machine.state().seats[seat];
        let [x, y] =
            [0, 1].map(|axis| controls.pointer().map(|place| usize::from(place[axis]).min(SIDE - 1)));
        Ok((x, y, controls.is_held(Button::Pointer), controls.was_pressed(Button::Pointer)))
    })
}
