//! Embeds the web arcade from the folder that `CAROM_WEB_BUNDLE` names, if it is set.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=CAROM_WEB_BUNDLE");
    let mut entries = String::new();
    if let Some(folder) = env::var_os("CAROM_WEB_BUNDLE").filter(|folder| !folder.is_empty()) {
        let folder =
            fs::canonicalize(&folder).map_err(|error| format!("CAROM_WEB_BUNDLE={folder:?}: {error}"))?;
        println!("cargo::rerun-if-changed={}", folder.display());
        for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                let name = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
                writeln!(entries, "({name:?}, include_bytes!({path:?})),")?;
            }
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    Ok(fs::write(out.join("bundle.rs"), format!("&[{entries}]"))?)
}
