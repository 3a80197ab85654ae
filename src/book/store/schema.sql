-- Points are named as on the key's own board, with row 1 at the top.
-- Scores and results are for the side to move.
CREATE TABLE IF NOT EXISTS positions (
    key BLOB PRIMARY KEY,
    moves TEXT,     -- played or studied here: 'h8 i9 --'
    score INTEGER,
    depth INTEGER,
    bound INTEGER,  -- 0 none, 1 upper, 2 lower, 3 exact, 4 made by grow
    rest INTEGER,   -- where grow has been: the most that a move without a score is worth
    best TEXT,
    result TEXT,    -- 'win', 'draw' or 'loss'
    proof BLOB,     -- NULL: claimed. Empty: proved by the next positions. Else a strategy's digest
    tag TEXT,
    comment TEXT,
    labels TEXT,    -- {"h8": "a"}
    games TEXT      -- {"h8": [wins, draws, losses]}
) WITHOUT ROWID;

-- The solver's proofs, without their positions, so that many can share one.
CREATE TABLE IF NOT EXISTS strategies (
    digest BLOB PRIMARY KEY,
    strategy BLOB NOT NULL
);

-- The games of version 0.1, which counted them in positions.games. Neither is read once the book
-- has the table `records`.
CREATE TABLE IF NOT EXISTS games (
    digest BLOB PRIMARY KEY,
    start BLOB NOT NULL, -- the key of the empty board
    moves TEXT NOT NULL,
    result TEXT NOT NULL -- for Black
) WITHOUT ROWID;

-- The positions on which a job of prove has failed, with the moves that it means to try.
CREATE TABLE IF NOT EXISTS jobs (
    key BLOB,
    is_winners_turn INTEGER,
    milliseconds INTEGER NOT NULL, -- what the solver was given
    candidates TEXT NOT NULL,      -- [effort, [["h8", score]]], and in version 1 only the inner list
    PRIMARY KEY (key, is_winners_turn)
) WITHOUT ROWID;

-- The files and studies that were imported. An older book gets this table and the next at an import.
CREATE TABLE IF NOT EXISTS sources (
    id INTEGER PRIMARY KEY, -- a digest of the name
    fingerprint TEXT,       -- of the .db file beside the book, when it was last read or written
    is_ours INTEGER         -- whether we wrote that file
);

-- What each source said, so that the book can follow its corrections.
CREATE TABLE IF NOT EXISTS statements (
    source INTEGER,
    key BLOB,
    part TEXT,            -- 'comment', 'value', or the point of a label
    text TEXT,            -- a value is Rapfi's tag, score, depth and bound
    run INTEGER NOT NULL, -- the import that last found it. 0: it is to be taken out
    PRIMARY KEY (source, key, part, text)
) WITHOUT ROWID;

-- The outside engines that have searched. What they found is kept apart from `positions`.
CREATE TABLE IF NOT EXISTS engines (
    name TEXT PRIMARY KEY
) WITHOUT ROWID;

-- As `positions`. A key has a digest of the engine's name in front, of 8 bytes.
CREATE TABLE IF NOT EXISTS engine_positions (
    key BLOB PRIMARY KEY,
    moves TEXT, score INTEGER, depth INTEGER, bound INTEGER, rest INTEGER, best TEXT, result TEXT,
    proof BLOB, tag TEXT, comment TEXT, labels TEXT, games TEXT
) WITHOUT ROWID;

-- The finished parts of swap tables and of tournament reviews, from which such work resumes.
CREATE TABLE IF NOT EXISTS answers (
    question BLOB PRIMARY KEY, -- a digest of all that the answer depends on
    answer TEXT NOT NULL       -- JSON
);
