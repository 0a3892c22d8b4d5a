use std::path::PathBuf;

use anyhow::ensure;
use carom_console::{Files, shipped_carts};
use carom_core::cart::worker::Source;
use clap::builder::PossibleValuesParser;

use super::write_file;
use crate::output::print_line;

/// What lets the Lua language server complete and check the API.
const EDITOR_FILES: [(&str, &str); 2] =
    [("carom.d.lua", include_str!("editor/carom.d.lua")), (".luarc.json", include_str!("editor/luarc.json"))];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The cart to start from
    #[arg(long, value_name = "CART", default_value = "starter", ignore_case = true, value_parser = PossibleValuesParser::new(shipped_carts()))]
    from: String,
    /// Write into a folder that is not empty, over any files of the same names
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let shown = args.folder.display();
    // A folder that holds only `.git` and its like is as good as empty.
    let in_use =
        args.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).find(|name| {
            !name.as_encoded_bytes().starts_with(b".") || EDITOR_FILES.iter().any(|(ours, _)| name == ours)
        });
    ensure!(args.force || in_use.is_none(), "{shown} is not empty; --force writes into it");

    let mut files = Files::open(Source::Shipped(args.from.clone()))?.visible(None)?;
    files.extend(EDITOR_FILES.map(|(name, text)| (name.to_owned(), text.into())));
    files.iter().try_for_each(|(name, bytes)| write_file(&args.folder.join(name), bytes))?;
    Ok(print_line(format_args!(
        "Made {shown}. Play it, and reload it at each save, with:\n  carom run {shown}"
    ))?)
}
