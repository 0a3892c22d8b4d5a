//! Turns the page's files into a folder for any static host: named by release, and precompressed.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::num::NonZero;
use std::path::Path;

use brotli::enc::BrotliEncoderParams;
use xxhash_rust::xxh3::Xxh3;

/// Browsers ask for these by name. Every other file at the top has the release in its name, and
/// can be cached for ever.
const FIXED_NAMES: [&str; 3] = ["index.html", "manifest.webmanifest", "service-worker.js"];
const TEXT_ENDINGS: [&str; 3] = [".html", ".js", ".webmanifest"];

/// Files by their path. Those in a folder load only when needed, and keep their names.
#[derive(Default)]
pub(crate) struct Bundle(BTreeMap<String, Vec<u8>>);

impl Bundle {
    pub(crate) fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.insert(name.to_owned(), bytes);
    }

    pub(crate) fn write(&self, folder: &Path, quick: bool) -> anyhow::Result<()> {
        let release = self.release();
        // The worker is written last, so this finds only a whole bundle.
        if fs::read_to_string(folder.join("service-worker.js")).is_ok_and(|worker| worker.contains(&release))
        {
            return Ok(());
        }
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        let renamed: BTreeMap<_, _> =
            self.0.keys().filter_map(|name| Some((name, released_name(name, &release)?))).collect();
        let precached: Vec<_> =
            renamed.values().map(String::as_str).chain(["manifest.webmanifest"]).collect();
        let mut fillings = vec![
            ("{{RELEASE}}".to_owned(), release.clone()),
            ("{{FILES}}".to_owned(), precached.join(" ")),
            ("{{WASM_BYTES}}".to_owned(), self.0["carom.wasm"].len().to_string()),
        ];
        // Our scripts use double quotes, and those that wasm-bindgen writes single ones.
        for quote in ['"', '\''] {
            let quoted = |name: &str| format!("{quote}./{name}{quote}");
            fillings.extend(renamed.iter().map(|(name, released)| (quoted(name), quoted(released))));
        }

        let mut files: Vec<_> = self.0.iter().collect();
        files.sort_by_key(|(name, _)| *name == "service-worker.js");
        for (name, bytes) in files {
            let path = folder.join(renamed.get(name).unwrap_or(name));
            if !name.contains('/') && TEXT_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
                let fill = |text: String, (blank, filling): &(String, String)| text.replace(blank, filling);
                write_with_siblings(
                    &path,
                    fillings.iter().fold(String::from_utf8(bytes.clone())?, fill).as_bytes(),
                    quick,
                )?;
            } else {
                write_with_siblings(&path, bytes, quick)?;
            }
        }
        Ok(())
    }

    fn release(&self) -> String {
        let mut hasher = Xxh3::new();
        for (name, bytes) in &self.0 {
            hasher.update(name.as_bytes());
            hasher.update(bytes);
        }
        format!("{:016x}", hasher.digest())
    }
}

fn released_name(name: &str, release: &str) -> Option<String> {
    let (stem, extension) =
        name.rsplit_once('.').filter(|_| !FIXED_NAMES.contains(&name) && !name.contains('/'))?;
    Some(format!("{stem}-{release}.{extension}"))
}

/// Browsers accept Brotli only from a secure origin, so plain http needs gzip too.
fn write_with_siblings(path: &Path, bytes: &[u8], quick: bool) -> anyhow::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    if !quick {
        let (brotli, gzip) = std::thread::scope(|scope| {
            let gzip = scope.spawn(|| gzip(bytes));
            (brotli(bytes), gzip.join().expect("compression does not panic"))
        });
        for (extension, packed) in [("br", brotli?), ("gz", gzip?)] {
            if packed.len() < bytes.len() * 9 / 10 {
                fs::write(path.with_added_extension(extension), packed)?;
            }
        }
    }
    Ok(fs::write(path, bytes)?)
}

fn brotli(mut bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    brotli::BrotliCompress(
        &mut bytes,
        &mut packed,
        &BrotliEncoderParams { quality: 11, lgwin: 24, ..Default::default() },
    )?;
    Ok(packed)
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}
