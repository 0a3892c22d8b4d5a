//! An export is the web arcade, with a page that names one cart and so opens straight into it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use carom_console::{Files, Project};
use carom_core::cart::worker::Source;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::write_file;
use crate::commands::serve::BUNDLE;
use crate::output::print_line;

const CART_FILE: &str = "cart/game.zip";
/// Lists what an export wrote, which the next may replace.
const RECEIPT_FILE: &str = "cart/exported.txt";
/// An export changes with no new release of Carom, so it must not be kept for offline play.
const LEFT_OUT: [&str; 4] = ["service-worker.js", "manifest.webmanifest", ".br", ".gz"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The cart's folder or zip
    #[arg(value_name = "DIR")]
    project: PathBuf,
    /// The folder to write
    #[arg(long)]
    out: PathBuf,
    /// Overwrite files in OUT that no export made
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let files = Files::open(Source::Path(args.project.clone()))?;
    let out = args.out.canonicalize().ok();
    let inner_out = out.as_deref().filter(|out| files.folder().is_some_and(|folder| out.starts_with(folder)));
    ensure!(inner_out.is_none() || inner_out != files.folder(), "--out must not be the cart's own folder");
    let mut cart = files.visible(inner_out)?;
    cart.remove("carom.d.lua");
    // The first has the title of the folder, and the second shows that no dotfile is needed.
    let title = Project::open(Source::Path(args.project.clone()))?.stage.title;
    let packed =
        Project::open(Source::Files(cart.clone())).context("without its dotfiles, the cart does not load")?;
    super::Guarded::start(packed, 0)?;

    let mut site = arcade_for(&title)?;
    site.insert(CART_FILE.to_owned(), zip(&cart)?);
    let receipt = site.keys().map(String::as_str).chain([RECEIPT_FILE]).collect::<Vec<_>>().join("\n");
    site.insert(RECEIPT_FILE.to_owned(), receipt.into());
    replace(&args.out, &site, args.force)?;
    let out = args.out.display();
    Ok(print_line(format_args!("Wrote {out}. Put it on any static host, or zip it for itch.io."))?)
}

fn arcade_for(title: &str) -> anyhow::Result<BTreeMap<String, Vec<u8>>> {
    let kept = BUNDLE.iter().filter(|(name, _)| !LEFT_OUT.iter().any(|ending| name.ends_with(ending)));
    let mut site: BTreeMap<_, _> = kept.map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect();
    let page = site.get_mut("index.html").context(
        "this carom was built without the browser version, which an export is made of; `cargo xtask dist` builds one with it",
    )?;
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let head = format!("<title>{title}</title>\n    <link rel=\"cart\" href=\"{CART_FILE}\" />");
    let is_the_arcades_own =
        |line: &&str| line.contains("rel=\"manifest\"") || line.contains("name=\"description\"");
    let lines: Vec<_> = str::from_utf8(page)?.lines().filter(|line| !is_the_arcades_own(line)).collect();
    *page = lines.join("\n").replacen("<title>Carom</title>", &head, 1).into();
    Ok(site)
}

fn zip(files: &BTreeMap<String, Vec<u8>>) -> anyhow::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn replace(out: &Path, site: &BTreeMap<String, Vec<u8>>, force: bool) -> anyhow::Result<()> {
    let receipt = fs::read_to_string(out.join(RECEIPT_FILE)).unwrap_or_default();
    for name in site.keys().filter(|name| !force && !receipt.lines().any(|ours| ours == *name)) {
        ensure!(!out.join(name).exists(), "{} exists; --force overwrites it", out.join(name).display());
    }
    site.iter().try_for_each(|(name, bytes)| write_file(&out.join(name), bytes))?;
    // Only files at the top change their names between releases.
    let is_stale =
        |name: &&str| !site.contains_key(*name) && Path::new(name).file_name() == Some(name.as_ref());
    receipt.lines().filter(is_stale).for_each(|name| fs::remove_file(out.join(name)).unwrap_or_default());
    Ok(())
}
