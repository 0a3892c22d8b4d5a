//! A cart's data files, read and validated. Every fault begins with its file and line.

mod manifest;
mod map;
mod picture;
mod sheets;
mod sprites;

use std::fmt::Display;

use carom_core::cart::Stage;
use carom_core::cart::worker::{Fault, Source};
use carom_core::{Level, LevelError};
use serde::de::DeserializeOwned;
use toml::Spanned;

pub use self::map::{Collider, Map, NodeKind, NodeSpec};
pub use self::picture::{Picture, TILE_SIDE, TilePixels};
pub use self::sheets::{Sheet, Sheets, Tile, split_id};
pub use self::sprites::{Animation, Sprite, Sprites};
use crate::Files;

/// In order of preference.
pub const ENTRY_SCRIPTS: [&str; 2] = ["main.b8", "main.lua"];
pub const ASSETS_FILE: &str = "bit8.assets.toml";
pub const SPRITES_FILE: &str = "bit8.sprites.toml";
pub const MAP_FILE: &str = "world.b8map";
pub const MANIFEST_FILE: &str = "carom.toml";

pub struct Project {
    pub files: Files,
    pub entry: &'static str,
    pub sheets: Sheets,
    pub sprites: Sprites,
    pub map: Option<Map>,
    pub stage: Stage,
}

impl Project {
    /// # Errors
    /// The first fault in any data file. Scripts are not read yet.
    pub fn open(source: Source) -> Result<Self, Fault> {
        let files = Files::open(source)?;
        let Some(entry) = ENTRY_SCRIPTS.into_iter().find(|name| files.has(name)) else {
            let place = files.folder().map_or("the cart".into(), |folder| folder.to_string_lossy());
            return Err(Fault::new(format_args!("{place} has no main.b8 or main.lua")));
        };
        Self::read(files, entry).map_err(Fault::new)
    }

    fn read(files: Files, entry: &'static str) -> Result<Self, LevelError> {
        let mut sheets = Sheets::read(&files)?;
        let sprites = Sprites::read(&files, &sheets)?;
        let map = optional(&files, MAP_FILE)?
            .map(|text| Map::parse(&text, &files, &sheets, &sprites))
            .transpose()?;
        let stage = manifest::read(&files, &mut sheets)?;
        Ok(Self { files, entry, sheets, sprites, map, stage })
    }
}

/// # Errors
/// If `file` is not UTF-8.
pub fn utf8(file: Level) -> Result<Level, LevelError> {
    match str::from_utf8(file.content()) {
        Ok(_) => Ok(file),
        Err(error) => {
            Err(file.error_at_offset(error.valid_up_to(), "not UTF-8; save the file in that encoding"))
        }
    }
}

fn optional(files: &Files, name: &str) -> Result<Option<Level>, LevelError> {
    files.has(name).then(|| files.text(name)).transpose()
}

fn parse_toml<T: DeserializeOwned>(file: &Level) -> Result<T, LevelError> {
    file.parse_toml().map_err(|error| LevelError { line: error.line.or(Some(1)), ..error })
}

fn fault_at<T>(file: &Level, place: &Spanned<T>, cause: impl Display) -> LevelError {
    file.error_at_offset(place.span().start, cause)
}

/// Fails at `place` unless `is_valid`.
fn ensure<T>(
    is_valid: bool,
    file: &Level,
    place: &Spanned<T>,
    cause: impl Display,
) -> Result<(), LevelError> {
    if is_valid { Ok(()) } else { Err(fault_at(file, place, cause)) }
}

fn ensure_version(file: &Level, version: &Spanned<i64>) -> Result<(), LevelError> {
    let cause = format_args!("unsupported version {}; it must be 1", version.get_ref());
    ensure(*version.get_ref() == 1, file, version, cause)
}

/// A table's entries as the file orders them.
fn in_file_order<T>(table: impl IntoIterator<Item = (Spanned<String>, T)>) -> Vec<(Spanned<String>, T)> {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
