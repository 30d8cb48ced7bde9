-- Players and events. `words` is the name without case, accents and punctuation, sorted.
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    words TEXT NOT NULL,
    UNIQUE (kind, name)
) STRICT;

-- `copy` numbers the games of one file that have the same fingerprint. An unknown year is 0.
-- `winner` is 1 for Black, -1 for White and 0 for a draw. `start` is null for the standard start.
-- `record` is the whole game as PGN, GGF or SGF, if the other columns do not say all of it.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint INTEGER NOT NULL,
    copy INTEGER NOT NULL,
    year INTEGER NOT NULL,
    black INTEGER,
    white INTEGER,
    event INTEGER,
    winner INTEGER,
    date TEXT,
    size INTEGER NOT NULL,
    start TEXT,
    moves TEXT NOT NULL,
    record TEXT,
    UNIQUE (fingerprint, copy)
) STRICT;
CREATE INDEX games_by_black ON games (black);
CREATE INDEX games_by_white ON games (white);

-- Every position of every game: see index.rs.
CREATE TABLE postings (
    bucket INTEGER NOT NULL,
    first_game INTEGER NOT NULL,
    entries BLOB NOT NULL,
    PRIMARY KEY (bucket, first_game)
) STRICT;

-- A study is the chapters that bear its name. `title` follows the game, and is shown while the
-- chapter's `name` is empty. `record` is PGN, `at` is where the board stood, and
-- `settings` is JSON that belongs to the view which saved it. Times are seconds since 1970.
CREATE TABLE chapters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study TEXT NOT NULL,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    revision INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    at INTEGER NOT NULL,
    settings TEXT,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX chapters_by_study ON chapters (study);

CREATE TABLE repertoires (
    study TEXT NOT NULL,
    side TEXT NOT NULL,
    PRIMARY KEY (study, side)
) STRICT;

-- The discs that each move of a game lost, as a JSON array.
CREATE TABLE reviews (
    game INTEGER PRIMARY KEY,
    losses TEXT NOT NULL
) STRICT;

-- `key` is that of the position's canonical form. `number` is the move's number in `game`.
CREATE TABLE puzzles (
    key INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    position TEXT NOT NULL,
    played TEXT NOT NULL,
    best TEXT NOT NULL,
    value REAL NOT NULL,
    exact INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    opening TEXT
) STRICT;

-- What the scheduler (FSRS) knows of a puzzle or a repertoire's position. A new one has no row.
CREATE TABLE cards (
    kind TEXT NOT NULL,
    key INTEGER NOT NULL,
    first_seen INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    due INTEGER NOT NULL,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    repetitions INTEGER NOT NULL,
    lapses INTEGER NOT NULL,
    PRIMARY KEY (kind, key)
) STRICT;
