//! The leaderboards on disk, in SQLite.

use std::path::{Path, PathBuf};
use std::time::Duration;

use carom_core::{Score, Tick};
use carom_net::scores::{Entry, TOP};
use carom_net::{PlayedRun, Secret};
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use serde::Serialize;

const FILE_NAME: &str = "scores.sqlite";
const VERSION: i64 = 1;
/// How long to wait for another process, such as `carom scores`, to finish writing.
const BUSY_TIME: Duration = Duration::from_secs(10);
const TICKET_SECONDS: f64 = super::SECONDS_PER_DAY as f64;
/// A few more than are shown, so that those who move up when an entry is removed have theirs.
const REPLAYS_KEPT: u32 = TOP + 20;
/// How long a past day keeps its replays. Its scores stay.
const DAYS_OF_REPLAYS: u32 = 7;

/// Picks out one board, by the first four parameters.
const ON_BOARD: &str = "game = ?1 AND mode = ?2 AND rules = ?3 AND day = ?4";
const ENTRY_COLUMNS: &str = "id, nickname, score, ticks, id IN (SELECT entry FROM replays), player = ?5";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there are no leaderboards in {}", .0.display())]
    Missing(PathBuf),
    #[error("cannot open {}: {}", .0.display(), .1)]
    Open(PathBuf, String),
    #[error("the leaderboards: {0}")]
    Sqlite(#[from] rusqlite::Error),
}

pub(super) struct BoardKey {
    pub(super) game: String,
    pub(super) mode: String,
    pub(super) rules: u32,
    pub(super) day: u32,
}

impl BoardKey {
    pub(super) const ALL_TIME: u32 = 0;
}

/// The parameters of [`ON_BOARD`], and then any others.
macro_rules! on_board {
    ($board:expr $(, $other:expr)*) => { params![$board.game, $board.mode, $board.rules, $board.day $(, $other)*] };
}

pub(super) struct StoredTicket {
    pub(super) id: Secret,
    pub(super) player: Secret,
    pub(super) board: BoardKey,
    pub(super) seed: i64,
    pub(super) issued: f64,
    pub(super) score: Option<Score>,
}

pub(super) struct NewEntry<'a> {
    pub(super) ticket: &'a StoredTicket,
    pub(super) nickname: &'a str,
    pub(super) run: &'a PlayedRun,
    pub(super) achieved: i64,
}

/// An entry as the operator sees it.
#[derive(Debug, Serialize)]
pub struct Listed {
    pub id: i64,
    pub game: String,
    pub mode: String,
    pub rules: u32,
    /// `all-time`, or the date of a daily board.
    pub board: String,
    pub rank: u32,
    pub nickname: String,
    pub score: Score,
    pub ticks: Tick,
    pub achieved: String,
}

pub struct Store(Connection);

impl Store {
    /// Opens the leaderboards that a server has made in `folder`. It may still be running.
    ///
    /// # Errors
    /// If there are none, or they cannot be read.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        if folder.join(FILE_NAME).exists() {
            Self::create(folder)
        } else {
            Err(StoreError::Missing(folder.into()))
        }
    }

    pub(super) fn create(folder: &Path) -> Result<Self, StoreError> {
        let path = folder.join(FILE_NAME);
        let open = || -> Result<_, Box<dyn std::error::Error>> {
            std::fs::create_dir_all(folder)?;
            let mut database = Connection::open(&path)?;
            database.busy_timeout(BUSY_TIME)?;
            // With full syncing, a commit that has returned survives a crash or a power cut.
            database.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
            )?;
            let upgrade = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            match upgrade.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))? {
                0 => upgrade.execute_batch(include_str!("schema.sql"))?,
                VERSION => {}
                newer => return Err(format!("it was made by a newer Carom (version {newer})").into()),
            }
            upgrade.commit()?;
            Ok(Self(database))
        };
        open().map_err(|error| StoreError::Open(path.clone(), error.to_string()))
    }

    /// Every entry, by board and then by rank.
    ///
    /// # Errors
    /// If the database cannot be read.
    pub fn list(&self) -> Result<Vec<Listed>, StoreError> {
        let mut query = self.0.prepare(
            "SELECT id, game, mode, rules, iif(day = 0, 'all-time', date(day * 86400, 'unixepoch')),
                    row_number() OVER (PARTITION BY game, mode, rules, day ORDER BY score DESC, id),
                    nickname, score, ticks, strftime('%Y-%m-%dT%H:%M:%SZ', achieved, 'unixepoch')
             FROM entries ORDER BY game, mode, rules, day, score DESC, id",
        )?;
        let rows = query.query_map([], |row| {
            let (id, game, mode, rules, board, rank, nickname, score, ticks, achieved) = row.try_into()?;
            Ok(Listed { id, game, mode, rules, board, rank, nickname, score, ticks, achieved })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Removes an entry and its replay, and says whether there was one.
    ///
    /// # Errors
    /// If the database cannot be written.
    pub fn remove(&mut self, entry: i64) -> Result<bool, StoreError> {
        Ok(self.0.execute("DELETE FROM entries WHERE id = ?1", [entry])? > 0)
    }

    pub(super) fn top(&self, board: &BoardKey, player: Secret) -> Result<Vec<Entry>, StoreError> {
        let mut query = self.0.prepare(&format!(
            "SELECT {ENTRY_COLUMNS}, 0 FROM entries WHERE {ON_BOARD} ORDER BY score DESC, id LIMIT {TOP}"
        ))?;
        let mut entries =
            query.query_map(on_board!(board, player.0), read_entry)?.collect::<Result<Vec<_>, _>>()?;
        (1..).zip(&mut entries).for_each(|(rank, entry)| entry.rank = rank);
        entries.extend(self.entry_of(board, player)?.filter(|own| own.rank > TOP));
        Ok(entries)
    }

    pub(super) fn entry_of(&self, board: &BoardKey, player: Secret) -> Result<Option<Entry>, StoreError> {
        let query = format!(
            "SELECT {ENTRY_COLUMNS}, (SELECT count(*) FROM entries WHERE {ON_BOARD}
                                      AND score >= own.score AND (score > own.score OR id <= own.id))
             FROM entries AS own WHERE {ON_BOARD} AND player = ?5"
        );
        Ok(self.0.query_row(&query, on_board!(board, player.0), read_entry).optional()?)
    }

    pub(super) fn replay(&self, entry: i64) -> Result<Option<Vec<u8>>, StoreError> {
        Ok(self
            .0
            .query_row("SELECT file FROM replays WHERE entry = ?1", [entry], |row| row.get(0))
            .optional()?)
    }

    /// The day's seed, which is `fresh` if nobody has asked before.
    pub(super) fn seed_of_day(&mut self, day: u32, fresh: i64) -> Result<i64, StoreError> {
        if self.0.execute("INSERT OR IGNORE INTO daily_seeds VALUES (?1, ?2)", params![day, fresh])? > 0 {
            let old = [day.saturating_sub(DAYS_OF_REPLAYS)];
            self.0.execute("DELETE FROM daily_runs WHERE day < ?1", old)?;
            self.0.execute(
                "DELETE FROM replays WHERE (SELECT day FROM entries WHERE id = entry) BETWEEN 1 AND ?1",
                old,
            )?;
        }
        Ok(self.0.query_row("SELECT seed FROM daily_seeds WHERE day = ?1", [day], |row| row.get(0))?)
    }

    pub(super) fn add_ticket(&mut self, ticket: &StoredTicket) -> Result<(), StoreError> {
        let change = self.0.transaction()?;
        change.execute("DELETE FROM tickets WHERE issued < ?1", [ticket.issued - TICKET_SECONDS])?;
        change.execute(
            "INSERT INTO tickets (game, mode, rules, day, id, player, seed, issued) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            on_board!(ticket.board, ticket.id.0, ticket.player.0, ticket.seed, ticket.issued),
        )?;
        Ok(change.commit()?)
    }

    pub(super) fn ticket(
        &self,
        id: Secret,
        player: Secret,
        now: f64,
    ) -> Result<Option<StoredTicket>, StoreError> {
        let ticket = self.0.query_row(
            "SELECT game, mode, rules, day, seed, issued, score FROM tickets
             WHERE id = ?1 AND player = ?2 AND issued >= ?3",
            params![id.0, player.0, now - TICKET_SECONDS],
            |row| {
                let (game, mode, rules, day, seed, issued, score) = row.try_into()?;
                Ok(StoredTicket {
                    id,
                    player,
                    board: BoardKey { game, mode, rules, day },
                    seed,
                    issued,
                    score,
                })
            },
        );
        Ok(ticket.optional()?)
    }

    /// Uses up the ticket, and keeps the run if it is the player's best. False if it is a copy.
    pub(super) fn add_entry(&mut self, entry: &NewEntry) -> Result<bool, StoreError> {
        let NewEntry { ticket: StoredTicket { id, player, board, .. }, nickname, run, achieved } = entry;
        let change = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if board.day != BoardKey::ALL_TIME {
            let author: [u8; 16] = change.query_row(
                "INSERT INTO daily_runs VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET day = day RETURNING player",
                params![board.day, run.fingerprint.0.cast_signed(), player.0],
                |row| row.get(0),
            )?;
            if author != player.0 {
                return Ok(false);
            }
        }
        change.execute("UPDATE tickets SET score = ?2 WHERE id = ?1", params![id.0, run.score])?;
        change.execute(
            &format!("DELETE FROM entries WHERE {ON_BOARD} AND player = ?5 AND score < ?6"),
            on_board!(board, player.0, run.score),
        )?;
        let added = change.execute(
            "INSERT OR IGNORE INTO entries (game, mode, rules, day, player, nickname, score, ticks, achieved)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            on_board!(board, player.0, nickname, run.score, run.ticks, achieved),
        )?;
        if added > 0 {
            change.execute("INSERT INTO replays VALUES (last_insert_rowid(), ?1)", [&run.replay])?;
            change.execute(
                &format!(
                    "DELETE FROM replays WHERE entry IN (SELECT id FROM entries WHERE {ON_BOARD}
                     ORDER BY score DESC, id LIMIT -1 OFFSET {REPLAYS_KEPT})"
                ),
                on_board!(board),
            )?;
        }
        change.commit()?;
        Ok(true)
    }
}

fn read_entry(row: &Row) -> rusqlite::Result<Entry> {
    let (id, nickname, score, ticks, has_replay, own, rank) = row.try_into()?;
    Ok(Entry { id, rank, nickname, score, ticks, has_replay, own })
}
