//! Reads level sets in the LBreakout2 format, which `docs/games/breakout.md` describes.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::sync::{Arc, LazyLock};

use carom_core::{Level, LevelError};

use super::field::{CELLS, COLUMNS, ROWS};
use super::{Bonus, Brick};

/// Longer names and authors are cut to this many characters.
const MAX_NAME: usize = 60;
const MAX_WARNINGS: usize = 50;

pub(super) struct Layout {
    pub(super) author: String,
    pub(super) name: String,
    pub(super) bricks: [Option<Brick>; CELLS],
}

/// At least one level.
pub(super) struct Set {
    pub(super) levels: Vec<Layout>,
    pub(super) warnings: Vec<String>,
}

impl Set {
    pub(super) fn campaign() -> Arc<Self> {
        static CAMPAIGN: LazyLock<Arc<Set>> = LazyLock::new(|| {
            let file = Level::new("campaign", include_bytes!("campaign"));
            Arc::new(Set::read(&file).expect("the campaign is a valid set"))
        });
        CAMPAIGN.clone()
    }

    pub(super) fn len(&self) -> u32 {
        self.levels.len() as u32
    }

    pub(super) fn read(file: &Level) -> Result<Self, LevelError> {
        let text = decode(&file.fed_content());
        let mut reader = Reader { file, lines: text.lines().peekable(), line: 0, unknown: BTreeMap::new() };
        let mut levels = Vec::new();
        while reader.skip_to_level() {
            levels.push(reader.level()?);
        }
        if levels.is_empty() {
            return Err(file.error_at(reader.line.max(1), "no levels; each starts with the line \"Level:\""));
        }
        Ok(Self { levels, warnings: reader.warnings() })
    }
}

/// Old sets are Latin-1, whose bytes are the first 256 characters of Unicode. New ones are UTF-8.
fn decode(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks.flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&b| b.into()))).collect()
}

/// Control characters count as space, since DOS editors ended files with one.
fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c.is_control())
}

/// What follows the colon, if `line` is the header `word`.
fn after_header<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = line.split_once(':')?;
    trim(head).eq_ignore_ascii_case(word).then_some(rest)
}

fn printable(line: &str) -> String {
    trim(line).chars().filter(|c| !c.is_control()).take(MAX_NAME).collect()
}

struct Reader<'a> {
    file: &'a Level,
    lines: Peekable<std::str::Lines<'a>>,
    /// The number of the line last taken.
    line: usize,
    /// For each unknown character of each kind of grid, its first line and how often it occurs.
    unknown: BTreeMap<(&'static str, char), (usize, usize)>,
}

impl<'a> Reader<'a> {
    fn error(&self, cause: String) -> LevelError {
        self.file.error_at(self.line, cause)
    }

    fn take(&mut self, wanted: impl Fn() -> String) -> Result<&'a str, LevelError> {
        let line =
            self.lines.next().ok_or_else(|| self.error(format!("the file ends before {}", wanted())))?;
        self.line += 1;
        Ok(line)
    }

    fn skip_while(&mut self, skipped: impl Fn(&str) -> bool) {
        while self.lines.next_if(|line| skipped(line)).is_some() {
            self.line += 1;
        }
    }

    /// Whether anything is left to read. Sets that were joined end to end have several versions.
    fn skip_to_level(&mut self) -> bool {
        self.skip_while(|line| trim(line).is_empty() || after_header(line, "Version").is_some());
        self.lines.peek().is_some()
    }

    fn header(&mut self, word: &str) -> Result<(), LevelError> {
        self.skip_while(|line| trim(line).is_empty());
        let line = self.take(|| format!("\"{word}:\""))?;
        match after_header(line, word) {
            Some(_) => Ok(()),
            None => Err(self.error(format!("expected \"{word}:\", found {:?}", printable(line)))),
        }
    }

    fn level(&mut self) -> Result<Layout, LevelError> {
        self.header("Level")?;
        let author = printable(self.take(|| "the level's author".to_owned())?);
        let name = printable(self.take(|| "the level's name".to_owned())?);
        self.header("Bricks")?;
        let mut bricks = self.grid("brick", Brick::from_symbol)?;
        self.header("Bonus")?;
        for (brick, bonus) in bricks.iter_mut().zip(self.grid("bonus", Bonus::from_symbol)?) {
            if let Some(brick) = brick {
                brick.bonus = bonus;
            }
        }
        Ok(Layout { author, name, bricks })
    }

    fn grid<T: Copy>(
        &mut self,
        noun: &'static str,
        from_symbol: fn(u8) -> Option<T>,
    ) -> Result<[Option<T>; CELLS], LevelError> {
        let mut grid = [None; CELLS];
        for (row, cells) in (1..).zip(grid.chunks_mut(COLUMNS)) {
            let line = self.take(|| format!("{noun} row {row} of {ROWS}"))?;
            let length = line.chars().take(COLUMNS).count();
            if length < COLUMNS {
                return Err(self.error(format!(
                    "{noun} row {row} of {ROWS} has {length} characters, not {COLUMNS}: {:?}",
                    printable(line)
                )));
            }
            for (cell, symbol) in cells.iter_mut().zip(line.chars()).filter(|(_, c)| !matches!(c, '.' | ' '))
            {
                *cell = u8::try_from(symbol).ok().and_then(from_symbol);
                if cell.is_none() {
                    self.unknown.entry((noun, symbol)).or_insert((self.line, 0)).1 += 1;
                }
            }
        }
        Ok(grid)
    }

    fn warnings(&self) -> Vec<String> {
        let mut unknown: Vec<_> = self.unknown.iter().collect();
        unknown.sort_by_key(|&(_, &(line, _))| line);
        let warning = |(&(noun, symbol), &(line, count)): (&(&str, char), &(usize, usize))| {
            let others =
                if count > 1 { format!(", here and in {} more cells", count - 1) } else { String::new() };
            self.file
                .error_at(line, format!("unknown {noun} {symbol:?} is read as empty{others}"))
                .to_string()
        };
        unknown.into_iter().take(MAX_WARNINGS).map(warning).collect()
    }
}
