use std::path::PathBuf;

use carom_core::{Level, LevelError};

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
    /// The first of `files` that is a valid level, with those of the others that it refers to.
    ///
    /// # Errors
    /// What is wrong with the first file, if none is a level.
    pub fn open(cabinet: &dyn AnyCabinet, files: &[OpenedFile]) -> Result<Self, LevelError> {
        let open = |file: &OpenedFile| {
            #[cfg(not(target_arch = "wasm32"))]
            if let Some(path) = &file.path {
                return Self::read(cabinet, path);
            }
            let mut level = Level::new(&file.name, &file.bytes);
            for name in cabinet.level_attachments(&level) {
                if let Some(file) = files.iter().find(|file| file.name == name) {
                    level.files.insert(name, (*file.bytes).into());
                }
            }
            cabinet.check_level(&level).map(|()| Self { level, path: None })
        };
        open(&files[0]).or_else(|error| files[1..].iter().find_map(|file| open(file).ok()).ok_or(error))
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read(cabinet: &dyn AnyCabinet, path: &std::path::Path) -> Result<Self, LevelError> {
        let level = cabinet.read_level(path)?;
        cabinet.check_level(&level).map(|()| Self { level, path: Some(path.to_owned()) })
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
    pub(super) fn poll(&mut self, cabinet: &dyn AnyCabinet) -> Option<Result<LevelFile, LevelError>> {
        self.was_saved().then(|| LevelFile::read(cabinet, &self.path))
    }
}
