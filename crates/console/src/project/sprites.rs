//! `bit8.sprites.toml`: named sets of animations.

use std::collections::BTreeMap;

use carom_core::cart::FRAMES_PER_SECOND;
use carom_core::{Level, LevelError};
use serde::Deserialize;
use toml::Spanned;

use super::{
    SPRITES_FILE, Sheets, Tile, ensure, ensure_version, fault_at, in_file_order, optional, parse_toml,
};
use crate::Files;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpritesFile {
    version: Spanned<i64>,
    #[serde(default)]
    sprite: BTreeMap<Spanned<String>, SpriteEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpriteEntry {
    preview: Option<Spanned<String>>,
    #[serde(default)]
    animation: BTreeMap<Spanned<String>, AnimationEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnimationEntry {
    frames: Spanned<Vec<Spanned<String>>>,
    fps: Spanned<u32>,
    r#loop: Option<bool>,
}

pub struct Sprite {
    pub name: String,
    /// What is drawn while no animation is selected.
    pub still: Option<Tile>,
    pub animations: Vec<Animation>,
}

pub struct Animation {
    pub name: String,
    /// Never empty.
    pub frames: Vec<Tile>,
    pub fps: u32,
    pub loops: bool,
}

#[derive(Default)]
pub struct Sprites {
    /// In the file's order.
    pub all: Vec<Sprite>,
    by_name: BTreeMap<String, usize>,
}

impl Sprites {
    /// # Errors
    /// The first fault in the file.
    pub fn read(files: &Files, sheets: &Sheets) -> Result<Self, LevelError> {
        let Some(file) = optional(files, SPRITES_FILE)? else { return Ok(Self::default()) };
        let parsed: SpritesFile = parse_toml(&file)?;
        ensure_version(&file, &parsed.version)?;
        let reader = Reader { file: &file, sheets };
        let all: Vec<_> = in_file_order(parsed.sprite)
            .into_iter()
            .map(|(name, entry)| reader.sprite(name, entry))
            .collect::<Result<_, _>>()?;
        let by_name = all.iter().enumerate().map(|(index, sprite)| (sprite.name.clone(), index)).collect();
        Ok(Self { all, by_name })
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize, String> {
        self.by_name.get(name).copied().ok_or_else(|| format!("Unknown sprite '{name}'"))
    }
}

struct Reader<'a> {
    file: &'a Level,
    sheets: &'a Sheets,
}

impl Reader<'_> {
    fn sprite(&self, name: Spanned<String>, entry: SpriteEntry) -> Result<Sprite, LevelError> {
        let animations: Vec<_> = in_file_order(entry.animation)
            .into_iter()
            .map(|(name, entry)| self.animation(name, &entry))
            .collect::<Result<_, _>>()?;
        let resting = animations.iter().find(|animation| animation.name == "idle").or(animations.first());
        let preview = entry.preview.map(|id| self.tile(&id)).transpose()?;
        let still = preview.or(resting.map(|animation| animation.frames[0]));
        Ok(Sprite { name: self.name(name)?, still, animations })
    }

    fn animation(&self, name: Spanned<String>, entry: &AnimationEntry) -> Result<Animation, LevelError> {
        let (frames, fps) = (entry.frames.get_ref(), *entry.fps.get_ref());
        ensure(!frames.is_empty(), self.file, &entry.frames, "frames must not be empty")?;
        ensure(
            (1..=FRAMES_PER_SECOND).contains(&fps),
            self.file,
            &entry.fps,
            "fps must be between 1 and 30",
        )?;
        let frames = frames.iter().map(|id| self.tile(id)).collect::<Result<_, _>>()?;
        Ok(Animation { name: self.name(name)?, frames, fps, loops: entry.r#loop.unwrap_or(true) })
    }

    fn name(&self, name: Spanned<String>) -> Result<String, LevelError> {
        ensure(!name.get_ref().trim().is_empty(), self.file, &name, "a name must not be blank")?;
        Ok(name.into_inner())
    }

    fn tile(&self, id: &Spanned<String>) -> Result<Tile, LevelError> {
        self.sheets.find(id.get_ref().as_bytes()).map_err(|cause| fault_at(self.file, id, cause))
    }
}
