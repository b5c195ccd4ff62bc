-- Format version 1. key.rs describes a key, row.rs an entry's columns, and games.rs the last two tables.
CREATE TABLE positions (
    key BLOB PRIMARY KEY,
    score INTEGER NOT NULL,
    depth INTEGER NOT NULL,
    nodes INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    best INTEGER NOT NULL,
    mark INTEGER,
    comment TEXT NOT NULL,
    labels BLOB NOT NULL,
    moves BLOB NOT NULL,
    rest BLOB
) WITHOUT ROWID;

CREATE TABLE proofs (
    key BLOB NOT NULL UNIQUE,
    proof BLOB NOT NULL
);

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    text TEXT NOT NULL
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    game BLOB NOT NULL,
    result INTEGER NOT NULL,
    reason TEXT NOT NULL,
    black TEXT NOT NULL,
    white TEXT NOT NULL,
    title TEXT NOT NULL,
    event TEXT NOT NULL,
    round TEXT NOT NULL,
    date TEXT NOT NULL
);

CREATE TABLE reached (
    slot INTEGER PRIMARY KEY,
    tag INTEGER NOT NULL,
    visits BLOB NOT NULL
);
