use std::path::PathBuf;

use carom_core::{Level, SetupError};

use crate::games::AnyCabinet;
use crate::platform::OpenedFile;

/// A level that the player opened.
#[derive(Clone)]
pub struct LevelFile {
    pub level: Level,
    /// On the desktop it is read again from here whenever it is saved.
    pub path: Option<PathBuf>,
}

impl LevelFile {
    /// Offers `start` each of `files` in turn, with those of the others that it refers to, until one
    /// is a valid level. Only starting a game shows that, so nothing is parsed here.
    ///
    /// # Errors
    /// What is wrong with the first file, if none is a level.
    pub(super) fn open<T>(
        cabinet: &dyn AnyCabinet,
        files: &[OpenedFile],
        mut start: impl FnMut(Self) -> Result<T, SetupError>,
    ) -> Result<T, SetupError> {
        let mut open = |file: &OpenedFile| {
            #[cfg(not(target_arch = "wasm32"))]
            if let Some(path) = &file.path {
                return start(Self::read(cabinet, path)?);
            }
            let mut level = Level::new(&file.name, &file.bytes);
            for name in cabinet.level_attachments(&level) {
                if let Some(file) = files.iter().find(|file| file.name == name) {
                    level.files.insert(name, (*file.bytes).into());
                }
            }
            start(Self { level, path: None })
        };
        open(&files[0]).or_else(|error| files[1..].iter().find_map(|file| open(file).ok()).ok_or(error))
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read(cabinet: &dyn AnyCabinet, path: &std::path::Path) -> Result<Self, SetupError> {
        Ok(Self { level: cabinet.read_level(path)?, path: Some(path.to_owned()) })
    }
}

/// Notices when a level's file is saved.
#[cfg(not(target_arch = "wasm32"))]
pub(super) struct LevelWatch {
    path: PathBuf,
    saved_at: Option<std::time::SystemTime>,
}

#[cfg(not(target_arch = "wasm32"))]
impl LevelWatch {
    pub(super) const INTERVAL: std::time::Duration = std::time::Duration::from_millis(200);

    pub(super) fn new(file: &LevelFile) -> Option<Self> {
        let mut watch = Self { path: file.path.clone()?, saved_at: None };
        watch.was_saved();
        Some(watch)
    }

    fn was_saved(&mut self) -> bool {
        // Some editors remove the file for a moment while they save it.
        let Ok(saved_at) = self.path.metadata().and_then(|metadata| metadata.modified()) else {
            return false;
        };
        self.saved_at.replace(saved_at) != Some(saved_at)
    }

    /// The level as it now is, if it was saved since the last call.
    pub(super) fn poll(&mut self, cabinet: &dyn AnyCabinet) -> Option<Result<LevelFile, SetupError>> {
        self.was_saved().then(|| LevelFile::read(cabinet, &self.path))
    }
}
