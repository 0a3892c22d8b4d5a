//! Reads the text format that `docs/games/labyrinth.md` describes.

use std::collections::BTreeMap;

use carom_core::{Level, LevelError};
use carom_physics::grid::{Cell, Grid, SIDES};

use super::{MAX_GUARDS, MAX_SIDE, Maze, Tile, grid_for};
use crate::labyrinth::terrain::Terrain;

const MAX_WARNINGS: usize = 50;
const PICTURE_EXTENSIONS: [&str; 4] = [".jpg", ".jpeg", ".png", ".gif"];

/// # Errors
/// If the file is not a maze, is too large, or cannot be won.
pub(crate) fn read(level: &Level) -> Result<Maze, LevelError> {
    let mut file = File::parse(level)?;
    let mut tiles = file.tiles();
    let teleporters = file.pair_teleporters(&mut tiles);
    let (mut starts, guards) = (file.find(b'C'), file.find(b'G'));
    let Some(&start) = starts.first() else {
        return Err(level.error("there is no hunter: mark the start with C"));
    };
    if !tiles.values().contains(&Tile::Treasure) {
        return Err(level.error("there is no treasure: mark it with T"));
    }
    if let Some(&extra) = guards.get(MAX_GUARDS) {
        return Err(level.error_at(file.line_of(extra), format!("more than {MAX_GUARDS} guards")));
    }
    let terrain = Terrain::new(tiles, &teleporters);
    if terrain.distance(start).is_none() {
        return Err(
            level.error_at(file.line_of(start), "there is no way from the hunter (C) to the treasure (T)")
        );
    }
    for walled_in in starts.extract_if(.., |&mut start| terrain.distance(start).is_none()) {
        file.warn_at(walled_in, || "this start has no way to the treasure, and is not used".to_owned());
    }
    Ok(Maze { terrain, starts, guards, teleporters, pictures: file.pictures, warnings: file.warnings.list() })
}

/// The names of the pictures that a maze declares.
pub(crate) fn picture_names(level: &Level) -> Vec<String> {
    File::parse(level).map(|file| file.pictures.into_values().collect()).unwrap_or_default()
}

/// A maze file, split into its header and its grid.
struct File {
    pictures: BTreeMap<char, String>,
    /// One ASCII character a cell, and 0 past the end of a row.
    symbols: Grid<u8>,
    /// The line that each row is on.
    lines: Vec<usize>,
    warnings: Warnings,
}

impl File {
    fn parse(level: &Level) -> Result<Self, LevelError> {
        let text = level.text();
        let (mut pictures, mut warnings) = (BTreeMap::new(), Warnings::default());
        let (mut rows, mut lines) = (Vec::new(), Vec::new());
        let mut numbered = (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim_start().starts_with('#'))
            .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim_end()))
            .peekable();

        while let Some((number, line)) = numbered.next_if(|(_, line)| !line.trim_start().starts_with('+')) {
            match header_entry(line) {
                Some((letter @ 'a'..='z', name)) => drop(pictures.insert(letter, name.to_owned())),
                Some(('M', _)) => {}
                _ if line.is_empty() => {}
                _ => {
                    warnings.add(|| format!("line {number}: ignored, as it is neither a poster nor the grid"))
                }
            }
        }
        for (number, line) in numbered {
            if line.contains('\t') {
                return Err(level.error_at(number, "a tab in the grid has no known width: use spaces"));
            }
            if line.chars().nth(MAX_SIDE).is_some() || (rows.len() == MAX_SIDE && !line.is_empty()) {
                return Err(level.error_at(number, format!("a maze is at most {MAX_SIDE} cells each way")));
            }
            if rows.len() < MAX_SIDE {
                rows.push(row_symbols(line, number, &mut warnings));
                lines.push(number);
            }
        }
        let Some(last) = rows.iter().rposition(|row| !row.is_empty()) else {
            return Err(level.error("there is no grid: it starts at the first line that begins with +"));
        };
        let mut symbols = grid_for(&rows[..=last], 0);
        for (y, row) in (0..).zip(&rows) {
            (0..).zip(row).for_each(|(x, &symbol)| symbols.set(Cell::new(x, y), symbol));
        }
        Ok(Self { pictures, symbols, lines, warnings })
    }

    fn line_of(&self, cell: Cell) -> usize {
        self.lines[cell.y as usize]
    }

    fn warn_at(&mut self, cell: Cell, cause: impl FnOnce() -> String) {
        let line = self.line_of(cell);
        self.warnings.add(|| format!("line {line}, column {}: {}", cell.x + 1, cause()));
    }

    fn find(&self, wanted: u8) -> Vec<Cell> {
        self.symbols.iter().filter(|&(_, symbol)| symbol == wanted).map(|(cell, _)| cell).collect()
    }

    fn tiles(&self) -> Grid<Tile> {
        let mut tiles = Grid::new(self.symbols.size(), Tile::Wall);
        for (cell, symbol) in self.symbols.iter() {
            let tile = match symbol {
                b'a'..=b'z' if self.pictures.contains_key(&symbol.into()) => Tile::Poster(symbol),
                b'x' => Tile::Crate,
                b'a'..=b'z' => Tile::Floor,
                _ => Tile::from_symbol(symbol).unwrap_or(Tile::Wall),
            };
            tiles.set(cell, tile);
        }
        self.hang_undeclared_posters(&mut tiles);
        tiles
    }

    /// Makes posters of the letters that continue a wall, however many stand in a row.
    fn hang_undeclared_posters(&self, tiles: &mut Grid<Tile>) {
        for (cell, symbol) in self.symbols.iter() {
            let directions = match symbol {
                b'-' | b'=' => &[Cell::X, -Cell::X][..],
                b'|' => &[Cell::Y, -Cell::Y],
                b'+' => &SIDES,
                _ => continue,
            };
            for &direction in directions {
                let mut next = cell + direction;
                while let letter @ b'a'..=b'z' = self.symbols.get(next) {
                    if tiles.get(next) == Tile::Floor {
                        tiles.set(next, Tile::Poster(letter));
                    }
                    next = next + direction;
                }
            }
        }
    }

    /// Pairs equal marks in reading order, and makes floor of those left over.
    fn pair_teleporters(&mut self, tiles: &mut Grid<Tile>) -> Vec<[Cell; 2]> {
        let (mut pairs, mut waiting) = (Vec::new(), BTreeMap::new());
        for (cell, symbol) in self.symbols.iter().filter(|&(cell, _)| tiles.get(cell) == Tile::Teleporter) {
            match waiting.remove(&symbol) {
                Some(first) => pairs.push([first, cell]),
                None => drop(waiting.insert(symbol, cell)),
            }
        }
        let mut unused: Vec<_> = waiting.into_values().collect();
        let is_trap = |cell: Cell| {
            let is_way_off = |tile: Tile| tile == Tile::Cracked || !tile.is_solid();
            !SIDES.iter().any(|&side| is_way_off(tiles.get(cell + side)))
        };
        for pair in pairs.extract_if(.., |pair| pair.iter().copied().any(is_trap)) {
            self.warn_at(pair[0], || "one end of this teleporter is walled in, so both are floor".to_owned());
            unused.extend(pair);
        }
        unused.into_iter().for_each(|cell| tiles.set(cell, Tile::Floor));
        pairs
    }
}

/// The letter and the picture's name. The name may hold spaces, and free text may follow it.
fn header_entry(line: &str) -> Option<(char, &str)> {
    let (letter, rest) = line.trim_start().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let lower_case = rest.to_ascii_lowercase();
    let ends =
        PICTURE_EXTENSIONS.iter().filter_map(|extension| Some(lower_case.find(extension)? + extension.len()));
    let name = ends.min().map_or(rest.split_whitespace().next()?, |end| &rest[..end]);
    Some((letter.parse().ok()?, name))
}

fn row_symbols(line: &str, number: usize, warnings: &mut Warnings) -> Vec<u8> {
    let symbol = |(column, character): (usize, char)| {
        u8::try_from(character).ok().filter(|&byte| Tile::from_symbol(byte).is_some()).unwrap_or_else(|| {
            warnings.add(|| {
                format!("line {number}, column {column}: unknown character {character:?}, read as floor")
            });
            b' '
        })
    };
    (1..).zip(line.chars()).map(symbol).collect()
}

/// The first few warnings, and a count of the rest.
#[derive(Default)]
struct Warnings {
    shown: Vec<String>,
    hidden: usize,
}

impl Warnings {
    fn add(&mut self, warning: impl FnOnce() -> String) {
        if self.shown.len() < MAX_WARNINGS {
            self.shown.push(warning());
        } else {
            self.hidden += 1;
        }
    }

    fn list(mut self) -> Vec<String> {
        self.shown.extend((self.hidden > 0).then(|| format!("and {} more", self.hidden)));
        self.shown
    }
}
