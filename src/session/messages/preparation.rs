//! What a player who prepares for a tournament is shown: swap tables, games and their faults.

use serde::{Deserialize, Serialize};

use super::basics::{Colour, Xy, xy};
use super::progress::rounded;
use crate::game::Stone;
use crate::task::{SwapRow, SwapTable, Tournament};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Preparation {
    pub(crate) work: Option<LongWork>,
    /// The latest one.
    pub(crate) swaps: Option<Swaps>,
    /// Once any of the study's games has been reviewed as part of it.
    pub(crate) tournament: Option<Standings>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LongWork {
    pub(crate) kind: LongWorkKind,
    /// Of the rows in this round, the games or the diagrams.
    pub(crate) done: usize,
    pub(crate) total: usize,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum LongWorkKind {
    Swaps,
    Tournament,
    Sheet,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Swaps {
    opening: &'static str,
    /// The moves of the position that it is for.
    start: Vec<Xy>,
    rows: Vec<SwapsRow>,
}

/// Its chances are Black's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SwapsRow {
    /// All the moves of its position.
    stones: Vec<Xy>,
    playable: bool,
    declare: Option<usize>,
    good_replies: Option<usize>,
    colour: Colour,
    chance: f64,
    /// The best fifth moves, or under Swap2 the best replies.
    next: Vec<RatedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RatedMove {
    point: Xy,
    chance: f64,
}

impl From<&SwapTable> for Swaps {
    fn from(table: &SwapTable) -> Self {
        let row = |row: &SwapRow| SwapsRow {
            stones: xy(row.board.stones().iter().copied()),
            playable: table.is_playable(row),
            declare: table.declare(row),
            good_replies: (!table.has_offers()).then(|| row.good_moves()),
            colour: table.colour(row).into(),
            chance: rounded(table.score(row).winning_chance()),
            next: (row.lines.iter())
                .map(|line| RatedMove {
                    point: line.moves[0].into(),
                    chance: rounded(row.for_black(line.score).winning_chance()),
                })
                .collect(),
        };
        Self {
            opening: table.request.opening.name(),
            start: xy(table.request.board.stones().iter().copied()),
            rows: table.rows.iter().map(row).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standings {
    reviewed: usize,
    /// How many games are still to be reviewed.
    open: usize,
    /// The most accurate first.
    players: Vec<Standing>,
    worst: Vec<WorstMoment>,
    /// How many proved wins were missed.
    puzzles: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing {
    name: String,
    games: usize,
    accuracy: f64,
    /// Inaccuracies, mistakes, blunders and missed wins.
    faults: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorstMoment {
    /// The study's game, and its node before the move.
    game: usize,
    node: usize,
    number: usize,
    player: String,
    opponent: String,
    fault: Option<&'static str>,
    /// The winning chance that it gives away.
    loss: f64,
}

impl From<&Tournament<'_>> for Standings {
    fn from(all: &Tournament) -> Self {
        let players = all.players().into_iter().map(|(name, tally)| Standing {
            name,
            games: tally.games,
            accuracy: tally.accuracy(),
            faults: tally.faults.into(),
        });
        let worst = all.worst().into_iter().map(|(game, moment)| WorstMoment {
            game,
            node: moment.node(&all.trees[game]).index(),
            number: moment.number,
            player: all.name(game, moment.side),
            opponent: all.name(game, Stone::opponent(moment.side)),
            fault: moment.fault.map(|fault| fault.name()),
            loss: rounded(moment.loss),
        });
        Self {
            reviewed: all.reviews.len(),
            open: all.open().count(),
            players: players.collect(),
            worst: worst.collect(),
            puzzles: all.missed_wins().count(),
        }
    }
}

/// What the review of a tournament can be downloaded as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum TournamentFile {
    Report,
    Puzzles,
}

/// Where some games left the study as one side's repertoire.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Departures {
    /// How many games were compared, and how many of them left it.
    pub(crate) games: usize,
    pub(crate) left: usize,
    /// The most frequent first.
    pub(crate) moves: Vec<DepartingMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DepartingMove {
    /// The study's game, and its node before the move.
    pub(crate) game: usize,
    pub(crate) node: usize,
    pub(crate) number: usize,
    pub(crate) played: Xy,
    /// The study's moves there.
    pub(crate) known: Vec<Xy>,
    /// If not, it was the opponent's move, and the repertoire has a gap.
    pub(crate) own: bool,
    /// How many games left so, and the title of the first.
    pub(crate) count: usize,
    pub(crate) title: String,
}
