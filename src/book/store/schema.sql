-- Points are named as on the key's own board, with row 1 at the top.
-- Scores and results are for the side to move.
CREATE TABLE positions (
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
CREATE TABLE strategies (
    digest BLOB PRIMARY KEY,
    strategy BLOB NOT NULL
);

-- The games that are counted in positions.games, so that none is counted twice.
CREATE TABLE games (
    digest BLOB PRIMARY KEY,
    start BLOB NOT NULL, -- the key of the empty board
    moves TEXT NOT NULL,
    result TEXT NOT NULL -- for Black
) WITHOUT ROWID;

-- The positions on which a job of prove has failed, with the moves that it means to try.
CREATE TABLE jobs (
    key BLOB,
    is_winners_turn INTEGER,
    milliseconds INTEGER NOT NULL, -- what the solver was given
    candidates TEXT NOT NULL,      -- [["h8", score]]
    PRIMARY KEY (key, is_winners_turn)
) WITHOUT ROWID;
