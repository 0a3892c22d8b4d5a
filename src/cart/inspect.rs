//! What an editor needs to know of a cart's tile sheets and maps.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use carom_console::project::{Map, Sheet, Sheets, Sprite, Sprites, TILE_SIDE, split_id, utf8};
use carom_console::{Files, limits};
use carom_core::cart::PALETTE;
use carom_core::cart::worker::{Source, printable};
use carom_core::{Level, files};
use serde_json::{Value, json};

use crate::output::{print_json, print_line};

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// List the registered tile sheets, and the sprites
    Tilesheets {
        project: PathBuf,
        /// Print one line of JSON, with every pixel
        #[arg(long)]
        json: bool,
    },
    /// Validate a map, and list the tiles that it uses
    Map {
        project: PathBuf,
        #[arg(value_name = "FILE.b8map")]
        file: PathBuf,
        /// Print one line of JSON
        #[arg(long)]
        json: bool,
    },
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let (Args::Tilesheets { project, .. } | Args::Map { project, .. }) = args;
    let files = Files::open(Source::Path(project.clone()))?;
    let sheets = Sheets::read(&files)?;
    let sprites = Sprites::read(&files, &sheets)?;
    match args {
        Args::Tilesheets { json: true, .. } => print_json(&json!({
            "tilesheets": Vec::from_iter(sheets.sheets.iter().map(|sheet| sheet_json(sheet, &sheets))),
            "sprites": Vec::from_iter(sprites.all.iter().map(|sprite| sprite_json(sprite, &sheets))),
        })),
        Args::Tilesheets { .. } => list(&sheets, &sprites),
        Args::Map { file, json, .. } => {
            describe(&Map::parse(&read(file)?, &files, &sheets, &sprites)?, &sheets, *json)
        }
    }
}

fn read(path: &Path) -> anyhow::Result<Level> {
    let name = path.display().to_string();
    let bytes = files::read(path, limits::FILE_BYTES).map_err(|cause| Level::new(&name, []).error(cause))?;
    Ok(utf8(Level::new(name, bytes))?)
}

fn sheet_json(sheet: &Sheet, sheets: &Sheets) -> Value {
    let (columns, rows) = (sheet.columns, sheet.tiles().len() / sheet.columns);
    let cells = sheet.tiles().enumerate().map(|(index, tile)| {
        let (x, y, pixels) = (index % columns, index / columns, sheets.pixels(tile).as_flattened());
        json!({ "id": sheets.id(tile), "x": x, "y": y, "solid": sheets.is_solid(tile), "pixels": pixels })
    });
    json!({
        "group": sheet.group, "file": sheet.file, "width": columns * TILE_SIDE, "height": rows * TILE_SIDE,
        "columns": columns, "rows": rows, "palette": PALETTE, "cells": Vec::from_iter(cells),
    })
}

fn sprite_json(sprite: &Sprite, sheets: &Sheets) -> Value {
    let animations = sprite.animations.iter().map(|animation| {
        let frames = Vec::from_iter(animation.frames.iter().map(|&tile| sheets.id(tile)));
        json!({ "name": animation.name, "frames": frames, "fps": animation.fps, "loop": animation.loops })
    });
    json!({ "name": sprite.name, "preview": sprite.still.map(|tile| sheets.id(tile)), "animations": Vec::from_iter(animations) })
}

fn list(sheets: &Sheets, sprites: &Sprites) -> anyhow::Result<()> {
    for sheet @ Sheet { group, file, columns, .. } in &sheets.sheets {
        let count = sheet.tiles().len();
        let solid = listed(sheet.tiles().filter(|&tile| sheets.is_solid(tile)).map(|tile| sheets.id(tile)));
        print_line(printable(&format!(
            "{group}: {file}, {group}1 to {group}{count} in rows of {columns}; solid: {solid}"
        )))?;
    }
    for sprite in &sprites.all {
        let animations = listed(sprite.animations.iter().map(|animation| animation.name.clone()));
        print_line(printable(&format!("sprite {}; animations: {animations}", sprite.name)))?;
    }
    Ok(())
}

fn describe(map: &Map, sheets: &Sheets, as_json: bool) -> anyhow::Result<()> {
    let mut used = Vec::from_iter(
        BTreeSet::from_iter(map.cells.iter().flatten()).into_iter().map(|&tile| sheets.id(tile)),
    );
    used.sort_by(|a, b| split_id(a.as_bytes()).cmp(&split_id(b.as_bytes())));
    let [width, height] = map.size;
    if as_json {
        return print_json(
            &json!({ "width": width, "height": height, "cells": map.cells.len(), "used_assets": used }),
        );
    }
    Ok(print_line(format_args!(
        "{width} x {height} cells, {} nodes; tiles: {}",
        map.nodes.len(),
        listed(used)
    ))?)
}

fn listed(names: impl IntoIterator<Item = String>) -> String {
    names.into_iter().reduce(|list, name| list + " " + &name).unwrap_or_else(|| "none".to_owned())
}
