use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use carom_core::files;
use carom_core::replay::MAX_FILE_BYTES;

use super::{Backend, Change};

/// Keeps files in a folder.
pub struct Disk {
    root: PathBuf,
    writer: Option<JoinHandle<Result<(), String>>>,
}

impl Disk {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), writer: None }
    }

    /// Writes a file so that a crash or a full disk leaves either the old one or the new.
    ///
    /// # Errors
    /// If it cannot be written whole.
    pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    }
}

impl Backend for Disk {
    fn keys(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| !name.starts_with('.')).map(|name| format!("{folder}/{name}")).collect()
    }

    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, String> {
        match files::read(&self.root.join(key), MAX_FILE_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                Ok(None)
            }
            Err(error) => Err(error.to_string()),
        }
    }

    fn begin(&mut self, changes: Vec<Change>) {
        let root = self.root.clone();
        self.writer = Some(std::thread::spawn(move || {
            changes.iter().try_for_each(|change| {
                let path = root.join(&change.key);
                apply(&path, change.bytes.as_deref())
                    .map_err(|error| format!("{}: {}", path.display(), error.kind()))
            })
        }));
    }

    fn outcome(&mut self, wait: bool) -> Option<Result<(), String>> {
        let writer = self.writer.take_if(|writer| wait || writer.is_finished())?;
        Some(writer.join().expect("writing files does not panic"))
    }

    fn describe(&self, key: &str) -> String {
        self.root.join(key).display().to_string()
    }
}

fn apply(path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
    match bytes {
        Some(bytes) => Disk::write_atomically(path, bytes),
        None => match fs::remove_file(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        },
    }
}
