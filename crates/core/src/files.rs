//! Reading users' files, with limits. Games never call this: they get content, not paths.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
#[cfg(not(target_arch = "wasm32"))]
use std::path::PathBuf;

use crate::{Game, Level, LevelError};

/// Where the arcade and the server keep their data.
#[cfg(not(target_arch = "wasm32"))]
pub fn data_folder() -> PathBuf {
    let chosen = std::env::var_os("CAROM_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || Some(directories::ProjectDirs::from("", "", "Carom")?.data_dir().to_owned());
    chosen.or_else(usual).unwrap_or_else(|| "carom-data".into())
}

/// Reads a whole file.
///
/// # Errors
/// If it cannot be read, or holds more than `max_bytes`.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("larger than {} MiB", max_bytes >> 20));
    let file = File::open(path)?;
    if file.metadata()?.len() > max_bytes as u64 {
        return Err(too_large());
    }
    // A pipe or a device has no length to go by.
    let mut bytes = Vec::new();
    file.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a level or config file by itself.
///
/// # Errors
/// If it cannot be read, or is too large.
pub fn read_alone(path: &Path) -> Result<Level, LevelError> {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    let fault = |error: io::Error| LevelError {
        file: path.display().to_string(),
        line: None,
        cause: error.to_string(),
    };
    Ok(Level::new(name, read(path, Level::MAX_BYTES).map_err(fault)?))
}

/// Reads a level, with those of the files it refers to that lie inside its folder and fit.
///
/// # Errors
/// If the level itself cannot be read, or is too large.
pub fn read_level<G: Game>(path: &Path) -> Result<Level, LevelError> {
    let mut level = read_alone(path)?;
    for name in G::level_attachments(&level) {
        if let Some(bytes) = read_beside(path, &name, Level::MAX_BYTES - level.size()) {
            level.files.insert(name, bytes.as_slice().into());
        }
    }
    Ok(level)
}

/// A level is sent to other players, so neither `..` nor a link may reach outside its folder.
fn read_beside(level: &Path, name: &str, max_bytes: usize) -> Option<Vec<u8>> {
    let folder = std::path::absolute(level).ok()?.parent()?.canonicalize().ok()?;
    let path = folder.join(name).canonicalize().ok()?;
    (path.starts_with(&folder) && path.is_file()).then(|| read(&path, max_bytes).ok())?
}
