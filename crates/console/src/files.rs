//! The only way to a cart's files. Nothing outside the cart can be read through it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

use carom_core::cart::worker::{Fault, MAX_CART_BYTES, MAX_CART_FILES, Source};
use carom_core::{Level, LevelError};
use include_dir::{Dir, DirEntry, include_dir};
use zip::ZipArchive;

use crate::limits::FILE_BYTES;
use crate::project::ENTRY_SCRIPTS;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../carts");

/// The ids of Carom's own carts.
pub fn shipped_carts() -> impl Iterator<Item = &'static str> {
    SHIPPED.dirs().filter_map(|cart| cart.path().to_str())
}

pub struct Files(Store);

enum Store {
    /// Has no links in it.
    Folder(PathBuf),
    Memory(BTreeMap<String, Vec<u8>>),
}

impl Files {
    /// # Errors
    /// If there is no such cart, or its zip is damaged, too large or reaches outside itself.
    pub fn open(source: Source) -> Result<Self, Fault> {
        match source {
            Source::Shipped(id) => Self::shipped(&id),
            Source::Path(path) => {
                Self::at(&path).map_err(|error| Fault::new(format_args!("{}: {error}", path.display())))
            }
            Source::Zip(bytes) => Self::unzip(&bytes).map_err(Fault::new),
            Source::Files(files) => Ok(Self::unwrapped(files)),
        }
    }

    fn shipped(id: &str) -> Result<Self, Fault> {
        let Some(cart) = shipped_carts().find(|known| known.eq_ignore_ascii_case(id)) else {
            let known: Vec<_> = shipped_carts().collect();
            return Err(Fault::new(format_args!("unknown cart {id:?}; choose from {}", known.join(", "))));
        };
        let mut files = BTreeMap::new();
        let mut entries: Vec<_> = SHIPPED.get_entry(cart).into_iter().collect();
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) => {
                    files.insert(
                        file.path().to_string_lossy()[cart.len() + 1..].to_owned(),
                        file.contents().to_vec(),
                    );
                }
            }
        }
        Ok(Self(Store::Memory(files)))
    }

    fn at(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Ok(Self(Store::Folder(path.canonicalize()?)));
        }
        Self::unzip(&read_plain_file(path, MAX_CART_BYTES)?)
    }

    fn unzip(bytes: &[u8]) -> io::Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| io::Error::other(format!("a cart is a folder or a zip of one ({error})")))?;
        let mut files = Collected::default();
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            let name = entry.name()?.into_owned();
            let path = normalise(&name).map_err(|cause| naming(&name, cause))?;
            if entry.is_symlink() {
                return Err(naming(&name, "a link is not allowed in a zip"));
            }
            if !entry.is_dir() && !path.starts_with("__MACOSX/") && !is_hidden(&path) {
                files.add(path, read_up_to(entry, MAX_CART_BYTES).map_err(|cause| naming(&name, cause))?)?;
            }
        }
        Ok(Self::unwrapped(files.files))
    }

    /// Takes off the folder that zipping or picking a cart usually puts round it.
    fn unwrapped(files: BTreeMap<String, Vec<u8>>) -> Self {
        let folder_of_entry = |path: &String| {
            let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
            ENTRY_SCRIPTS.contains(&&path[folder.len()..]).then(|| folder.to_owned())
        };
        let root = files.keys().filter_map(folder_of_entry).min_by_key(String::len).unwrap_or_default();
        let inside = |(path, bytes): (String, Vec<u8>)| Some((path.strip_prefix(&root)?.to_owned(), bytes));
        Self(Store::Memory(files.into_iter().filter_map(inside).collect()))
    }

    /// The folder that these files are in, if they are in one.
    pub fn folder(&self) -> Option<&Path> {
        match &self.0 {
            Store::Folder(root) => Some(root),
            Store::Memory(_) => None,
        }
    }

    /// The same for every spelling of one file's path.
    ///
    /// # Errors
    /// If there is no such file inside the cart.
    pub fn resolve(&self, path: &str) -> io::Result<PathBuf> {
        let path = normalise(path)?;
        match &self.0 {
            Store::Memory(files) if files.contains_key(&path) => Ok(path.into()),
            Store::Memory(_) => Err(io::Error::new(ErrorKind::NotFound, "no such file")),
            Store::Folder(root) => {
                let file = root.join(path).canonicalize()?;
                if file.starts_with(root) { Ok(file) } else { Err(outside()) }
            }
        }
    }

    /// # Errors
    /// If there is no such file inside the cart, or it is too large.
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let file = self.resolve(path)?;
        match &self.0 {
            Store::Memory(files) => read_up_to(&files[&*file.to_string_lossy()][..], FILE_BYTES),
            Store::Folder(_) => read_plain_file(&file, FILE_BYTES),
        }
    }

    /// Whether anything has this name, even something that cannot be read.
    pub fn has(&self, path: &str) -> bool {
        !self.resolve(path).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// # Errors
    /// If the file cannot be read, or is not UTF-8.
    pub fn text(&self, path: &str) -> Result<Level, LevelError> {
        let bytes = self.read(path).map_err(|cause| Level::new(path, []).error_at(1, cause))?;
        crate::project::utf8(Level::new(path, bytes))
    }

    /// Every file but the hidden ones and what is under `except`, by path.
    ///
    /// # Errors
    /// If one cannot be read or links to outside the cart, or together they are too large.
    pub fn visible(&self, except: Option<&Path>) -> io::Result<BTreeMap<String, Vec<u8>>> {
        let root = match &self.0 {
            Store::Memory(files) => return Ok(files.clone()),
            Store::Folder(root) => root,
        };
        let mut files = Collected::default();
        let mut folders = vec![String::new()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(root.join(&folder))? {
                let path = format!("{folder}{}", entry?.file_name().to_string_lossy());
                if is_hidden(&path) {
                    continue;
                }
                let target = self.resolve(&path).map_err(|cause| naming(&path, cause))?;
                let links_to_hidden =
                    target.strip_prefix(root).is_ok_and(|inner| is_hidden(&inner.to_string_lossy()));
                if links_to_hidden || except.is_some_and(|except| target.starts_with(except)) {
                    continue;
                }
                if target.is_dir() {
                    files.count()?;
                    folders.push(path + "/");
                } else {
                    let bytes =
                        read_plain_file(&target, MAX_CART_BYTES).map_err(|cause| naming(&path, cause))?;
                    files.add(path, bytes)?;
                }
            }
        }
        Ok(files.files)
    }
}

/// Files that are being gathered, within the limits of one cart.
#[derive(Default)]
struct Collected {
    files: BTreeMap<String, Vec<u8>>,
    entries: usize,
    bytes: usize,
}

impl Collected {
    fn count(&mut self) -> io::Result<()> {
        self.entries += 1;
        if self.entries > MAX_CART_FILES {
            return Err(io::Error::other(format!("the cart has more than {MAX_CART_FILES} files")));
        }
        Ok(())
    }

    fn add(&mut self, path: String, bytes: Vec<u8>) -> io::Result<()> {
        self.count()?;
        self.bytes += bytes.len();
        if self.bytes > MAX_CART_BYTES {
            return Err(io::Error::other(format!("the cart is larger than {} MiB", MAX_CART_BYTES >> 20)));
        }
        self.files.insert(path, bytes);
        Ok(())
    }
}

fn is_hidden(path: &str) -> bool {
    path.split(['/', '\\']).any(|name| name.starts_with('.'))
}

/// A relative path with single slashes, and no `.` or `..`.
fn normalise(path: &str) -> io::Result<String> {
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    if has_drive || path.starts_with(['/', '\\']) {
        return Err(outside());
    }
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop().ok_or_else(outside)?),
            _ => names.push(name),
        }
    }
    Ok(names.join("/"))
}

/// Opening a pipe or a device might never return.
fn read_plain_file(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a file"));
    }
    read_up_to(File::open(path)?, limit)
}

fn read_up_to(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::other(format!("larger than {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

fn outside() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "the path leads outside the project")
}

fn naming(path: &str, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{path}: {cause}"))
}
