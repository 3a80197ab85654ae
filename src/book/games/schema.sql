-- The imported games. A book gets these tables with its first game.
CREATE TABLE records (
    id INTEGER PRIMARY KEY, -- from 1, with no gaps
    digest BLOB NOT NULL UNIQUE, -- so that no game counts twice
    start BLOB NOT NULL,    -- the key of the empty board
    width INTEGER NOT NULL, -- as it was played, which the key does not tell of a rectangle
    moves BLOB NOT NULL,    -- a byte each for the column and the row, and 255 twice for a pass
    result TEXT,            -- for Black
    black INTEGER,          -- in players
    white INTEGER,
    day INTEGER NOT NULL,   -- 20200531, with 0 for each part that is not known
    date TEXT,
    event TEXT,
    opening_rule TEXT,
    swaps TEXT              -- for each chance to swap, R if it was taken and - if not
);
CREATE INDEX records_by_black ON records (black, day);
CREATE INDEX records_by_white ON records (white, day);
CREATE INDEX records_by_day ON records (day);

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

-- Each game with all its comments and variations: SGF as an LZ4 block, with its length in front.
CREATE TABLE record_texts (
    id INTEGER PRIMARY KEY,
    sgf BLOB NOT NULL
);

-- The keys of the empty boards on which games were played.
CREATE TABLE record_starts (
    start BLOB PRIMARY KEY
) WITHOUT ROWID;

-- Which games reach a position. A row is a bucket of digests in a segment of 8,192 games.
CREATE TABLE record_index (
    id INTEGER PRIMARY KEY, -- 4096 times the segment, plus the bucket
    postings BLOB NOT NULL  -- 12 bytes each: the key's digest, the game, its next move and result
);
