//! `carom.toml`: all the data that BIT8 has no place for.

use std::collections::BTreeMap;

use carom_core::cart::sound::{Sound, Wave};
use carom_core::cart::worker::printable;
use carom_core::cart::{MAX_PLAYERS, Stage};
use carom_core::{Level, LevelError, Seat};
use carom_physics::tiles::Solidity;
use serde::Deserialize;
use toml::Spanned;

use super::{MANIFEST_FILE, Sheets, ensure, fault_at, in_file_order, optional, parse_toml};
use crate::Files;
use crate::limits::{SOUND_BYTES, SOUNDS, TITLE_LETTERS};

/// Steps a second.
const DEFAULT_SPEED: f32 = 8.0;
const UNTITLED: &str = "Untitled cart";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    title: Option<Spanned<String>>,
    players: Option<Spanned<Seat>>,
    #[serde(default)]
    one_way: Vec<Spanned<String>>,
    #[serde(default)]
    sound: BTreeMap<Spanned<String>, SoundEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SoundEntry {
    speed: Option<f32>,
    square: Option<Spanned<String>>,
    triangle: Option<Spanned<String>>,
    saw: Option<Spanned<String>>,
    sine: Option<Spanned<String>>,
    bell: Option<Spanned<String>>,
    noise: Option<Spanned<String>>,
}

/// Gives the stage, and marks the one-way tiles in `sheets`.
pub(super) fn read(files: &Files, sheets: &mut Sheets) -> Result<Stage, LevelError> {
    let file = optional(files, MANIFEST_FILE)?.unwrap_or_else(|| Level::new(MANIFEST_FILE, []));
    let manifest: Manifest = parse_toml(&file)?;

    for id in &manifest.one_way {
        let tile = sheets.find(id.get_ref().as_bytes()).map_err(|cause| fault_at(&file, id, cause))?;
        ensure(
            !sheets.is_solid(tile),
            &file,
            id,
            format_args!("{} is solid, so it cannot be one-way", id.get_ref()),
        )?;
        sheets.set_solidity(tile, Solidity::OneWay);
    }
    if let Some(players) = &manifest.players {
        let is_valid = (1..=MAX_PLAYERS).contains(&usize::from(*players.get_ref()));
        ensure(is_valid, &file, players, format_args!("players must be between 1 and {MAX_PLAYERS}"))?;
    }
    if let Some(title) = &manifest.title {
        let is_valid = (1..=TITLE_LETTERS).contains(&title.get_ref().trim().chars().count());
        ensure(is_valid, &file, title, format_args!("the title must have 1 to {TITLE_LETTERS} letters"))?;
    }
    let folder_name = files.folder().and_then(|folder| folder.file_name()?.to_str());
    let title =
        manifest.title.as_ref().map(|title| title.get_ref().trim()).or(folder_name).unwrap_or(UNTITLED);
    Ok(Stage {
        title: printable(title).replace(['\n', '\t'], " ").chars().take(TITLE_LETTERS).collect(),
        players: manifest.players.map_or(1, Spanned::into_inner),
        sounds: read_sounds(&file, manifest.sound)?,
    })
}

fn read_sounds(
    file: &Level,
    entries: BTreeMap<Spanned<String>, SoundEntry>,
) -> Result<Vec<Sound>, LevelError> {
    let mut sounds = Vec::new();
    let mut bytes = 0;
    for (name, entry) in in_file_order(entries) {
        let mut sound = Sound {
            name: name.get_ref().clone(),
            speed: entry.speed.unwrap_or(DEFAULT_SPEED),
            voices: Vec::new(),
        };
        let fault = |place, cause| fault_at(file, place, format_args!("sound {}: {cause}", name.get_ref()));
        let voices = [
            (Wave::Square, &entry.square),
            (Wave::Triangle, &entry.triangle),
            (Wave::Saw, &entry.saw),
            (Wave::Sine, &entry.sine),
            (Wave::Bell, &entry.bell),
            (Wave::Noise, &entry.noise),
        ];
        for (wave, text) in voices {
            let Some(text) = text else { continue };
            sound.voices.push((wave, text.get_ref().split_whitespace().collect::<Vec<_>>().join(" ")));
            sound.notes().map_err(|cause| fault(text, cause))?;
        }
        sound.notes().map_err(|cause| fault(&name, cause))?;
        bytes += sound.name.len() + sound.voices.iter().map(|(_, text)| text.len()).sum::<usize>();
        ensure(sounds.len() < SOUNDS, file, &name, format_args!("more than {SOUNDS} sounds"))?;
        ensure(
            bytes <= SOUND_BYTES,
            file,
            &name,
            format_args!("the sounds take more than {} KiB", SOUND_BYTES >> 10),
        )?;
        sounds.push(sound);
    }
    Ok(sounds)
}
