//! `bit8.assets.toml`, and the tile sheets that it registers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use carom_core::{Level, LevelError};
use carom_physics::tiles::Solidity;
use serde::Deserialize;
use toml::Spanned;

use super::{ASSETS_FILE, Picture, TilePixels, ensure, ensure_version, fault_at, optional, parse_toml};
use crate::{Files, limits};

/// What numbers draw from, in order of preference.
const LEGACY_SHEETS: [&str; 2] = ["tilesheet.png", "tilesheet (A).png"];

#[derive(Deserialize)]
struct Registry {
    version: Spanned<i64>,
    #[serde(default)]
    retired_groups: Vec<Spanned<String>>,
    #[serde(default)]
    tilesheets: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    group: Spanned<String>,
    file: Spanned<String>,
    #[serde(default)]
    solid: Vec<Spanned<usize>>,
}

/// A tile's place among those of all sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(u32);

pub struct Sheet {
    pub group: String,
    pub file: String,
    pub columns: usize,
    tiles: Range<u32>,
}

impl Sheet {
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile> + use<> {
        self.tiles.clone().map(Tile)
    }
}

#[derive(Default)]
pub struct Sheets {
    pub sheets: Vec<Sheet>,
    pub retired: BTreeSet<String>,
    by_group: BTreeMap<Box<[u8]>, usize>,
    pixels: Vec<TilePixels>,
    solidity: Vec<Solidity>,
    legacy: Range<u32>,
}

impl Sheets {
    /// # Errors
    /// The first fault in the registry or in a sheet.
    pub fn read(files: &Files) -> Result<Self, LevelError> {
        let mut sheets = Self::default();
        if let Some(file) = optional(files, ASSETS_FILE)? {
            if files.folder().is_some_and(|folder| folder.join(ASSETS_FILE).is_symlink()) {
                return Err(file.error_at(1, "the registry may not be a symlink"));
            }
            sheets.register_all(&file, files)?;
        }
        if let Some(name) = LEGACY_SHEETS.into_iter().find(|name| files.has(name)) {
            (sheets.legacy, _) =
                sheets.load(files, name).map_err(|cause| Level::new(name, []).error_at(1, cause))?;
        }
        Ok(sheets)
    }

    fn register_all(&mut self, file: &Level, files: &Files) -> Result<(), LevelError> {
        let registry: Registry = parse_toml(file)?;
        ensure_version(file, &registry.version)?;
        for group in &registry.retired_groups {
            ensure_group(file, group)?;
            let is_new = self.retired.insert(group.get_ref().clone());
            ensure(is_new, file, group, format_args!("duplicate retired group {}", group.get_ref()))?;
        }
        let mut listed = BTreeSet::new();
        registry.tilesheets.iter().try_for_each(|entry| self.register(entry, file, files, &mut listed))
    }

    fn register(
        &mut self,
        entry: &Entry,
        file: &Level,
        files: &Files,
        listed: &mut BTreeSet<PathBuf>,
    ) -> Result<(), LevelError> {
        let (group, path) = (entry.group.get_ref(), entry.file.get_ref());
        ensure_group(file, &entry.group)?;
        ensure(!self.retired.contains(group), file, &entry.group, format_args!("group {group} is retired"))?;
        let is_new = self.by_group.insert(group.as_bytes().into(), self.sheets.len()).is_none();
        ensure(is_new, file, &entry.group, format_args!("duplicate tilesheet group {group}"))?;

        let fault =
            |cause: &dyn std::fmt::Display| fault_at(file, &entry.file, format_args!("{path}: {cause}"));
        if !path.to_ascii_lowercase().ends_with(".png") {
            return Err(fault(&"a tile sheet must be a .png file"));
        }
        if path.starts_with("./") || path.split(['/', '\\']).any(|name| name == "..") {
            return Err(fault(&"the path must lie inside the project, with no .. or leading ./"));
        }
        if !listed.insert(files.resolve(path).map_err(|cause| fault(&cause))?) {
            return Err(fault(&"duplicate tilesheet file"));
        }
        let (tiles, columns) = self.load(files, path).map_err(|cause| fault(&cause))?;

        for cell in &entry.solid {
            let number = *cell.get_ref();
            let tile = nth_tile(&tiles, number)
                .map_err(|cause| fault_at(file, cell, format_args!("solid {number}: {cause}")))?;
            ensure(
                self.solidity(tile) == Solidity::Open,
                file,
                cell,
                format_args!("duplicate solid cell {number}"),
            )?;
            self.set_solidity(tile, Solidity::Solid);
        }
        self.sheets.push(Sheet { group: group.clone(), file: path.clone(), columns, tiles });
        Ok(())
    }

    /// Adds a picture's tiles, and gives their places and its number of columns.
    fn load(&mut self, files: &Files, path: &str) -> Result<(Range<u32>, usize), String> {
        let picture = Picture::decode(&files.read(path).map_err(|cause| cause.to_string())?)?;
        let start = self.pixels.len();
        if start + picture.tiles.len() > limits::TILES {
            return Err(format!("the sheets have more than {} tiles together", limits::TILES));
        }
        self.pixels.extend(picture.tiles);
        self.solidity.resize(self.pixels.len(), Solidity::Open);
        Ok((start as u32..self.pixels.len() as u32, picture.columns))
    }

    /// The tile of an ID such as `A1`.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(&self, id: &[u8]) -> Result<Tile, String> {
        let shown = || String::from_utf8_lossy(&id[..id.len().min(40)]);
        let (group, number) =
            split_id(id).ok_or_else(|| format!("invalid asset id '{}'; an ID looks like A1", shown()))?;
        let sheet = self
            .by_group
            .get(group)
            .ok_or_else(|| format!("asset '{}': unknown tilesheet group", shown()))?;
        nth_tile(&self.sheets[*sheet].tiles, number).map_err(|cause| format!("asset '{}': {cause}", shown()))
    }

    /// Whether `name` is shaped like an ID of a registered group, in range or not.
    pub fn is_id(&self, name: &[u8]) -> bool {
        split_id(name).is_some_and(|(group, _)| self.by_group.contains_key(group))
    }

    /// The canonical ID of a tile that [`Self::find`] gave.
    pub fn id(&self, tile: Tile) -> String {
        let sheet = &self.sheets[self.sheets.partition_point(|sheet| sheet.tiles.end <= tile.0)];
        format!("{}{}", sheet.group, tile.0 - sheet.tiles.start + 1)
    }

    pub(crate) fn legacy(&self, index: i64) -> Result<Tile, String> {
        let tile = usize::try_from(index).ok().and_then(|index| self.legacy.clone().nth(index));
        tile.map(Tile).ok_or_else(|| format!("unknown sprite id {index}"))
    }

    pub fn pixels(&self, tile: Tile) -> &TilePixels {
        &self.pixels[tile.0 as usize]
    }

    pub fn is_solid(&self, tile: Tile) -> bool {
        self.solidity(tile) == Solidity::Solid
    }

    pub(crate) fn solidity(&self, tile: Tile) -> Solidity {
        self.solidity[tile.0 as usize]
    }

    pub(super) fn set_solidity(&mut self, tile: Tile, solidity: Solidity) {
        self.solidity[tile.0 as usize] = solidity;
    }
}

fn nth_tile(sheet: &Range<u32>, number: usize) -> Result<Tile, String> {
    let index = number.checked_sub(1).ok_or("invalid cell number; the first cell is 1")?;
    sheet
        .clone()
        .nth(index)
        .map(Tile)
        .ok_or_else(|| format!("out of range; the sheet has {} cells", sheet.len()))
}

/// The group and the cell number of an ID. A number too long to hold is out of any range.
pub fn split_id(id: &[u8]) -> Option<(&[u8], usize)> {
    let (group, digits) = id.split_at(id.iter().position(|byte| !byte.is_ascii_uppercase())?);
    let push_digit = |number: usize, digit: &u8| {
        digit.is_ascii_digit().then(|| number.saturating_mul(10).saturating_add(usize::from(digit - b'0')))
    };
    (!group.is_empty()).then_some((group, digits.iter().try_fold(0, push_digit)?))
}

fn ensure_group(file: &Level, group: &Spanned<String>) -> Result<(), LevelError> {
    let name = group.get_ref();
    let is_valid = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
    ensure(
        is_valid,
        file,
        group,
        format_args!("invalid tilesheet group {name:?}; use capital letters A to Z"),
    )
}
