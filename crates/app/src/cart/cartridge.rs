use std::path::Path;

use carom_core::cart::worker::{MAX_CART_BYTES, Source};
use sha2::{Digest, Sha256};

use crate::platform::OpenedFile;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// A cart to run, and where its saved values are kept.
///
/// That place comes from where the cart is or from all that it holds, never from what it says of
/// itself, so no cart can claim another's.
#[derive(Clone)]
pub struct Cartridge {
    pub(super) source: Source,
    pub(super) save_key: String,
}

impl Cartridge {
    /// # Errors
    /// If `source` is a path, and leads to neither a folder nor a file of a cart's size.
    pub fn new(source: Source) -> Result<Self, String> {
        let source = match source {
            Source::Path(path) => settle(&path).map_err(|cause| format!("{}: {cause}", path.display()))?,
            source => source,
        };
        let save_key = match &source {
            Source::Shipped(id) => format!("carts/{id}.json"),
            Source::Path(folder) => key_of("folder", [folder.as_os_str().as_encoded_bytes()]),
            Source::Zip(bytes) => key_of("zip", [&bytes[..]]),
            Source::Files(files) => {
                key_of("files", files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]))
            }
        };
        Ok(Self { source, save_key })
    }

    /// The cart of an exported page, which keeps its saved values when it is exported again.
    pub fn exported(zip: Vec<u8>, page_path: &str) -> Self {
        Self { source: Source::Zip(zip), save_key: key_of("page", [page_path.as_bytes()]) }
    }

    /// The cart that was picked or dropped, if `files` are one.
    pub(crate) fn among(files: &[OpenedFile]) -> Option<Result<Self, String>> {
        let is_entry =
            |file: &&OpenedFile| matches!(file.name.rsplit('/').next(), Some("main.b8" | "main.lua"));
        let source = match (files.first()?, files.iter().find(is_entry)) {
            (_, Some(OpenedFile { path: Some(script), .. })) => Source::Path(script.parent()?.to_owned()),
            (OpenedFile { path: Some(path), .. }, _) if path.is_dir() => Source::Path(path.clone()),
            (first, None) if !first.name.contains('/') => {
                Source::Zip(first.bytes.starts_with(ZIP_SIGNATURE).then(|| first.bytes.to_vec())?)
            }
            _ => Source::Files(files.iter().map(|file| (file.name.clone(), file.bytes.to_vec())).collect()),
        };
        Some(Self::new(source))
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        if let Source::Path(folder) = &self.source { Some(folder) } else { None }
    }
}

/// A folder by its one true name, or a zip by its content.
fn settle(path: &Path) -> std::io::Result<Source> {
    if path.metadata()?.is_file() {
        return carom_core::files::read(path, MAX_CART_BYTES).map(Source::Zip);
    }
    path.canonicalize().map(Source::Path)
}

fn key_of<'a>(kind: &str, parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let add = |digest: Sha256, part: &[u8]| {
        digest.chain_update((part.len() as u64).to_le_bytes()).chain_update(part)
    };
    let digest = parts.into_iter().fold(Sha256::new(), add).finalize();
    format!("carts/{kind}-{}.json", String::from_iter(digest[..16].iter().map(|byte| format!("{byte:02x}"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(files: &[(&str, &[u8])]) -> Option<String> {
        let open = |&(name, bytes): &(&str, &[u8])| OpenedFile {
            name: name.to_owned(),
            bytes: bytes.into(),
            path: None,
        };
        Cartridge::among(&Vec::from_iter(files.iter().map(open))).map(|cartridge| cartridge.unwrap().save_key)
    }

    #[test]
    fn a_cart_cannot_take_anothers_saved_values_by_taking_its_name() {
        assert_eq!(picked(&[("game.zip", b"PK\x03\x04a")]), picked(&[("renamed.zip", b"PK\x03\x04a")]));
        assert_ne!(picked(&[("game.zip", b"PK\x03\x04a")]), picked(&[("game.zip", b"PK\x03\x04b")]));
        assert_ne!(picked(&[("wick/main.lua", b"a")]), picked(&[("wick/main.lua", b"b")]));
        assert_eq!(picked(&[("level.txt", b"###")]), None);
    }
}
