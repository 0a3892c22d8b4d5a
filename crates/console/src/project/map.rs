//! A `.b8map`: three headers, a grid of tile IDs, and then TOML that lists the nodes.

use std::collections::BTreeSet;

use carom_core::{Level, LevelError};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::{Sheets, Sprites, Tile, ensure, fault_at, parse_toml};
use crate::Files;
use crate::limits::{MAP_SIDE, NODES};

const HEADERS: [&str; 3] = ["version", "width", "height"];
const EMPTY_CELL: &str = "--";
const NODES_HEADING: &str = "[node_state]";

#[derive(Clone)]
pub struct Map {
    /// Columns and rows.
    pub size: [usize; 2],
    /// Row by row.
    pub cells: Vec<Option<Tile>>,
    /// In order of number.
    pub nodes: Vec<NodeSpec>,
}

/// A node as it starts.
#[derive(Clone)]
pub struct NodeSpec {
    pub id: String,
    /// The number in its ID.
    pub number: u64,
    pub name: String,
    pub kind: NodeKind,
    pub position: [i64; 2],
    pub enabled: bool,
    pub script: Option<String>,
    pub sprite: Option<usize>,
    /// Only one that is enabled.
    pub collider: Option<Collider>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum NodeKind {
    #[default]
    Node,
    Camera,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collider {
    pub offset: [i64; 2],
    /// Positive.
    pub size: [i64; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodesFile {
    node_state: NodeState,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodeState {
    next_id: Option<Spanned<u64>>,
    #[serde(default)]
    nodes: Vec<NodeEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodeEntry {
    id: Spanned<String>,
    name: Spanned<String>,
    x: i64,
    y: i64,
    enabled: bool,
    #[serde(default)]
    r#type: NodeKind,
    script: Option<Spanned<String>>,
    sprite: Option<Spanned<String>>,
    #[serde(rename = "visual")]
    _visual: Option<IgnoredAny>,
    collider: Option<ColliderEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ColliderEntry {
    enabled: bool,
    offset_x: i64,
    offset_y: i64,
    width: Spanned<i64>,
    height: Spanned<i64>,
}

impl Map {
    /// # Errors
    /// The first fault in `file`.
    pub fn parse(
        file: &Level,
        files: &Files,
        sheets: &Sheets,
        sprites: &Sprites,
    ) -> Result<Self, LevelError> {
        let text = file.text();
        let lines: Vec<&str> = text.lines().collect();
        let grid_end = lines.iter().position(|line| line.trim() == NODES_HEADING).unwrap_or(lines.len());
        let mut grid = (1..)
            .zip(lines[..grid_end].iter().map(|line| line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .peekable();
        let last_line = grid.clone().last().map_or(1, |(number, _)| number);

        let headers = std::iter::from_fn(|| grid.next_if(|(_, line)| line.contains('=')));
        let size = read_headers(file, headers)?;
        let cells = read_cells(file, grid, size, sheets)?;
        let rows = cells.len() / size[0];
        if rows < size[1] {
            return Err(file.error_at(last_line, format_args!("expected {} rows, found {rows}", size[1])));
        }

        let mut nodes = Vec::new();
        if grid_end < lines.len() {
            // Blank lines stand in for the grid, so that faults have the right line.
            let toml = Level::new(&file.name, "\n".repeat(grid_end) + &lines[grid_end..].join("\n"));
            nodes = read_nodes(&toml, files, sprites)?;
        }
        Ok(Self { size, cells, nodes })
    }
}

fn read_headers<'a>(
    file: &Level,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<[usize; 2], LevelError> {
    let mut values = [None; HEADERS.len()];
    let mut last_line = 1;
    for (number, line) in lines {
        let fault = |cause: String| file.error_at(number, cause);
        let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
        let slot = HEADERS.iter().position(|&known| known == key);
        let slot = slot
            .ok_or_else(|| fault(format!("unknown header {key:?}; there are version, width and height")))?;
        let parsed = decimal(value).and_then(|value| usize::try_from(value).ok());
        let valid = match key {
            "version" => parsed
                .filter(|&version| version == 1)
                .ok_or(format!("unsupported version {value}; it must be 1")),
            _ => parsed
                .filter(|side| (1..=MAP_SIDE).contains(side))
                .ok_or(format!("{key} must be between 1 and {MAP_SIDE}")),
        };
        if values[slot].replace(valid.map_err(fault)?).is_some() {
            return Err(fault(format!("duplicate header {key}")));
        }
        last_line = number;
    }
    let value = |slot: usize| {
        values[slot].ok_or_else(|| file.error_at(last_line, format_args!("missing header {}", HEADERS[slot])))
    };
    value(0)?;
    Ok([value(1)?, value(2)?])
}

fn read_cells<'a>(
    file: &Level,
    rows: impl Iterator<Item = (usize, &'a str)>,
    [width, height]: [usize; 2],
    sheets: &Sheets,
) -> Result<Vec<Option<Tile>>, LevelError> {
    let mut cells = Vec::with_capacity(width * height);
    for (number, row) in rows {
        if cells.len() == width * height {
            return Err(file.error_at(number, format_args!("expected {height} rows, found more")));
        }
        let found = row.split_whitespace().count();
        if found != width {
            return Err(
                file.error_at(number, format_args!("expected {width} cells in this row, found {found}"))
            );
        }
        for token in row.split_whitespace() {
            let tile = (token != EMPTY_CELL).then(|| sheets.find(token.as_bytes())).transpose();
            cells.push(tile.map_err(|cause| file.error_at(number, cause))?);
        }
    }
    Ok(cells)
}

fn read_nodes(file: &Level, files: &Files, sprites: &Sprites) -> Result<Vec<NodeSpec>, LevelError> {
    let state = parse_toml::<NodesFile>(file)?.node_state;
    let (mut numbers, mut names) = (BTreeSet::new(), BTreeSet::new());
    let mut nodes = Vec::new();
    for entry in &state.nodes {
        let node = read_node(entry, file, files, sprites)?;
        ensure(nodes.len() < NODES, file, &entry.id, format_args!("more than {NODES} nodes"))?;
        ensure(numbers.insert(node.number), file, &entry.id, format_args!("duplicate node id {}", node.id))?;
        ensure(
            names.insert(entry.name.get_ref()),
            file,
            &entry.name,
            format_args!("duplicate node name {:?}", node.name),
        )?;
        nodes.push(node);
    }
    if let Some(next_id) = &state.next_id {
        let highest = numbers.last().copied().unwrap_or(0);
        ensure(
            *next_id.get_ref() > highest,
            file,
            next_id,
            format_args!("next_id must be greater than {highest}"),
        )?;
    }
    nodes.sort_by_key(|node| node.number);
    Ok(nodes)
}

fn read_node(
    entry: &NodeEntry,
    file: &Level,
    files: &Files,
    sprites: &Sprites,
) -> Result<NodeSpec, LevelError> {
    let (id, name) = (entry.id.get_ref(), entry.name.get_ref());
    let number = id.strip_prefix('N').and_then(decimal).filter(|&number| number > 0);
    let number = number.ok_or_else(|| {
        fault_at(file, &entry.id, format_args!("invalid node id {id:?}; an ID looks like N1"))
    })?;
    ensure(!name.trim().is_empty(), file, &entry.name, "a node's name must not be blank")?;
    if let Some(script) = &entry.script {
        let path = script.get_ref();
        files
            .resolve(path)
            .map_err(|cause| fault_at(file, script, format_args!("script {path}: {cause}")))?;
    }
    let sprite = entry
        .sprite
        .as_ref()
        .map(|name| sprites.find(name.get_ref()).map_err(|cause| fault_at(file, name, cause)));
    let mut collider = None;
    if let Some(ColliderEntry { enabled, offset_x, offset_y, width, height }) = &entry.collider {
        for side in [width, height] {
            ensure(*side.get_ref() > 0, file, side, "a collider's width and height must be positive")?;
        }
        collider = enabled.then(|| Collider {
            offset: [*offset_x, *offset_y],
            size: [*width.get_ref(), *height.get_ref()],
        });
    }
    Ok(NodeSpec {
        id: id.clone(),
        number,
        name: name.clone(),
        kind: entry.r#type,
        position: [entry.x, entry.y],
        enabled: entry.enabled,
        script: entry.script.clone().map(Spanned::into_inner),
        sprite: sprite.transpose()?,
        collider,
    })
}

/// Digits only: `parse` alone would take a sign.
fn decimal(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
