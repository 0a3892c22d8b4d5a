//! Edits a cart's registry of tile sheets, keeping its comments and unknown keys.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use carom_console::Files;
use carom_console::project::{ASSETS_FILE, Picture, Sheets, split_id};
use serde_json::json;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, value};

use super::write_file;
use crate::output::{print_json, print_line, printable};

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Register a PNG in the project as the next group, and put the group in its name
    Add {
        project: PathBuf,
        png: PathBuf,
        /// Print one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Put a registered sheet's group in its file's name
    Name {
        project: PathBuf,
        group: String,
        /// Print one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Say whether a tile blocks colliders
    Solid {
        project: PathBuf,
        id: String,
        #[arg(value_name = "true|false", action = clap::ArgAction::Set)]
        solid: bool,
    },
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let (Args::Add { project, .. } | Args::Name { project, .. } | Args::Solid { project, .. }) = args;
    let mut registry = Registry::open(project)?;
    let (group, file, as_json) = match args {
        Args::Solid { id, solid, .. } => return registry.set_solid(id, *solid),
        Args::Add { png, json, .. } => {
            let (group, file) = registry.add(png)?;
            (group, file, json)
        }
        Args::Name { group, json, .. } => {
            let sheet = registry.sheets.sheets.iter().find(|sheet| sheet.group == *group);
            (
                group.clone(),
                sheet.with_context(|| format!("unknown tilesheet group {group:?}"))?.file.clone(),
                json,
            )
        }
    };
    let file = registry.rename(&group, &file)?;
    if *as_json {
        return print_json(&json!({ "file": file, "group": group }));
    }
    Ok(print_line(printable(&format!("{file} is group {group}")))?)
}

struct Registry {
    folder: PathBuf,
    files: Files,
    sheets: Sheets,
    document: DocumentMut,
    uses_crlf: bool,
}

impl Registry {
    fn open(project: &Path) -> anyhow::Result<Self> {
        let files = super::folder(project)?;
        let sheets = Sheets::read(&files)?;
        let text = if files.has(ASSETS_FILE) {
            files.text(ASSETS_FILE)?.text().into_owned()
        } else {
            "version = 1\n".to_owned()
        };
        Ok(Self {
            folder: project.canonicalize()?,
            files,
            sheets,
            document: text.parse()?,
            uses_crlf: text.contains("\r\n"),
        })
    }

    /// Gives the new sheet's group and file.
    fn add(&mut self, png: &Path) -> anyhow::Result<(String, String)> {
        let shown = png.display();
        let path = png
            .canonicalize()
            .or_else(|_| self.folder.join(png).canonicalize())
            .with_context(|| shown.to_string())?;
        let inner = path
            .strip_prefix(&self.folder)
            .ok()
            .with_context(|| format!("{shown} must be inside the project"))?;
        let file = inner.to_str().context("the file's name is not UTF-8")?.replace('\\', "/");
        ensure!(file.to_ascii_lowercase().ends_with(".png"), "{shown} must be a .png file");
        if let Some(sheet) = self
            .sheets
            .sheets
            .iter()
            .find(|sheet| self.files.resolve(&sheet.file).is_ok_and(|known| known == path))
        {
            bail!("{shown} is already registered as group {}", sheet.group);
        }
        Picture::decode(&self.files.read(&file)?)
            .map_err(anyhow::Error::msg)
            .with_context(|| shown.to_string())?;

        let taken = BTreeSet::from_iter(
            self.sheets.sheets.iter().map(|sheet| &sheet.group).chain(&self.sheets.retired),
        );
        let group = (0..).map(group_name).find(|name| !taken.contains(name)).expect("names never run out");
        let entry = Table::from_iter([("group", &group), ("file", &file)]);
        match self.document.entry("tilesheets").or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
            Item::ArrayOfTables(entries) => entries.push(entry),
            inline => inline.as_array_mut().expect("the registry is valid").push(entry.into_inline_table()),
        }
        Ok((group, file))
    }

    /// Gives the file's new name.
    fn rename(&mut self, group: &str, file: &str) -> anyhow::Result<String> {
        let (stem, suffix) = (&file[..file.len() - ".png".len()], format!(" ({group})"));
        if stem.ends_with(&suffix) {
            return self.save().map(|()| file.to_owned());
        }
        let name = format!("{stem}{suffix}.png");
        let (from, to) = (self.folder.join(file), self.folder.join(&name));
        ensure!(to.symlink_metadata().is_err(), "{name} already exists");
        self.entry(group).insert("file", value(&name));
        fs::rename(&from, &to).with_context(|| format!("cannot rename {file}"))?;
        self.save().inspect_err(|_| fs::rename(&to, &from).unwrap_or_default())?;
        Ok(name)
    }

    fn set_solid(&mut self, id: &str, is_solid: bool) -> anyhow::Result<()> {
        let tile = self.sheets.find(id.as_bytes()).map_err(anyhow::Error::msg)?;
        if self.sheets.is_solid(tile) == is_solid {
            return Ok(());
        }
        let (group, number) = split_id(id.as_bytes()).expect("it was found");
        let (entry, number) = (self.entry(&id[..group.len()]), number as i64);
        let cells = entry
            .entry("solid")
            .or_insert(value(Array::new()))
            .as_array_mut()
            .expect("the registry is valid");
        if is_solid {
            let place = cells.iter().take_while(|cell| cell.as_integer() < Some(number)).count();
            cells.insert(place, number);
        } else {
            cells.retain(|cell| cell.as_integer() != Some(number));
        }
        if !cells.to_string().contains('\n') {
            cells.fmt();
        }
        self.save()
    }

    fn entry(&mut self, group: &str) -> &mut dyn TableLike {
        let known = self.sheets.sheets.iter().position(|sheet| sheet.group == group);
        let index = known.unwrap_or(self.sheets.sheets.len());
        self.document["tilesheets"][index].as_table_like_mut().expect("the registry is valid")
    }

    fn save(&self) -> anyhow::Result<()> {
        let text = self.document.to_string().replace("\r\n", "\n");
        write_file(
            &self.folder.join(ASSETS_FILE),
            if self.uses_crlf { text.replace('\n', "\r\n") } else { text }.as_bytes(),
        )
    }
}

/// A to Z, then AA, AB and so on.
fn group_name(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    format!("{}{last}", (index / 26).checked_sub(1).map(group_name).unwrap_or_default())
}
