use std::env::consts::{ARCH, OS};
use std::fs::{self, File};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::process::{root, target};
use crate::{play, web};

const PAPERS: [&str; 4] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "crates/app/assets/Fredoka-OFL.txt"];

/// Packs the binary, with the browser version inside it, and its licences.
pub(crate) fn run() -> anyhow::Result<()> {
    let binary = play::build_release(Some(&web::build(false)?))?;
    let name = format!("carom-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(target().join("dist"))?;
    let path = target().join("dist").join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    for file in PAPERS.map(|paper| root().join(paper)).into_iter().chain([binary]) {
        archive.append_path_with_name(
            &file,
            format!("{name}/{}", file.file_name().unwrap_or_default().display()),
        )?;
    }
    archive.into_inner()?.finish()?;
    println!("{}", path.display());
    Ok(())
}
