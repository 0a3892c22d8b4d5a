-- Version 1. A later version adds a migration, and never edits this.

-- A board is a game, a mode, a rules number and a day: days since 1970 (UTC), or 0 for all time.
CREATE TABLE entries (
    -- Grows with time, so it breaks a tie in favour of the earlier run.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    rules INTEGER NOT NULL,
    day INTEGER NOT NULL,
    player BLOB NOT NULL,
    nickname TEXT NOT NULL,
    score INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    achieved INTEGER NOT NULL,
    UNIQUE (game, mode, rules, day, player)
) STRICT;
CREATE INDEX entries_by_rank ON entries (game, mode, rules, day, score DESC, id);

CREATE TABLE replays (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    file BLOB NOT NULL
) STRICT;

CREATE TABLE tickets (
    id BLOB PRIMARY KEY,
    player BLOB NOT NULL,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    rules INTEGER NOT NULL,
    day INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    issued REAL NOT NULL,
    -- Set once the ticket is used.
    score INTEGER
) STRICT;
CREATE INDEX tickets_by_age ON tickets (issued);

CREATE TABLE daily_seeds (
    day INTEGER PRIMARY KEY,
    seed INTEGER NOT NULL
) STRICT;

-- Who first played each run. Only a daily seed is ever played twice, so only those are kept.
CREATE TABLE daily_runs (
    day INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    player BLOB NOT NULL,
    PRIMARY KEY (day, fingerprint)
) STRICT;

PRAGMA user_version = 1;
