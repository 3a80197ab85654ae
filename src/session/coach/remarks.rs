//! Choosing the one thing that is most worth saying.

use super::threats::{self, Kind, Threat, is_unstoppable, with_stone};
use crate::game::{Board, Content, Point, Stone, Verdict};
use crate::session::analysis::Variation;
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{Remark, xy};

/// With at least this chance, a game can still be saved.
const FIGHTING_CHANCE: f64 = 0.3;

fn remark(phrase: Phrase, points: impl IntoIterator<Item = Point>) -> Remark {
    Remark { phrase, points: xy(points) }
}

/// A sentence on a threat of `side`, with its stones marked.
fn about(phrase: Phrase, side: Stone, threat: &Threat) -> Remark {
    let kind = match threat.kind {
        Kind::Three => phrase!("threat-three"),
        Kind::Four => phrase!("threat-four"),
        Kind::OpenFour => phrase!("threat-open-four"),
    };
    let (from, to) = (threat.stones[0], threat.stones[threat.stones.len() - 1]);
    let phrase = phrase.with("side", side).with("threat", kind).with("from", from).with("to", to);
    remark(phrase, threat.stones.iter().copied())
}

/// What the side to move has to answer.
pub(crate) fn on_threats(board: &Board) -> Vec<Remark> {
    let side = board.side_to_move().opponent();
    threats::all(board, side).iter().map(|it| about(phrase!("coach-has"), side, it)).collect()
}

/// Why the first move of this line is the one to play.
pub(crate) fn on_hint(board: &Board, line: &Variation) -> Remark {
    let (side, point) = (board.side_to_move(), line.moves[0]);
    let after = with_stone(board, point, side);
    if line.score.is_win() || board.wins_at(point, side) {
        return win(phrase!("coach-hint-win"), board, line);
    }
    if line.score.is_loss() {
        return remark(phrase!("coach-lost", point = point), []);
    }
    let left = threats::all(&after, side.opponent());
    let is_stopped = |threat: &Threat| left.iter().all(|other| other.stones != threat.stones);
    if let Some(threat) = threats::all(board, side.opponent()).into_iter().find(is_stopped) {
        return about(phrase!("coach-blocks", point = point), side.opponent(), &threat);
    }
    match threats::through(&after, point, side).first() {
        Some(threat) => about(phrase!("coach-makes", point = point), side, threat),
        None => remark(phrase!("coach-quiet", point = point, side = side), []),
    }
}

/// What is wrong with a move, or with a pass. `reply` is the opponent's best play after it.
/// Without `better`, the sentence does not give the right move away.
pub(crate) fn on_mistake(
    before: &Board,
    played: Option<Point>,
    reply: Option<&Variation>,
    better: Option<&Variation>,
) -> Option<Remark> {
    let (side, other) = (before.side_to_move(), before.side_to_move().opponent());
    let mut after = played.map_or_else(|| before.clone(), |point| with_stone(before, point, side));
    after.set_side_to_move(other);
    if let Some(point) = played
        && let Verdict::Fouls(foul) = before.verdict(point, side)
    {
        let phrase = phrase!("coach-foul", point = point, foul = Phrase::of_foul(foul));
        return Some(remark(phrase, [point]));
    }
    if let Some(line) = better.filter(|line| line.score.is_win()) {
        return Some(win(phrase!("coach-missed"), before, line));
    }
    let loses = reply.is_some_and(|line| line.score.is_win());
    let has_four = threats::all(&after, side).iter().any(|threat| threat.kind >= Kind::Four);
    if let Some(threat) = threats::all(&after, other).first()
        && (threat.kind >= Kind::Four || (loses && !has_four))
    {
        return Some(about(phrase!("coach-leaves"), other, threat));
    }
    if let Some(line) = reply.filter(|_| loses) {
        return Some(win(phrase!("coach-then"), &after, line));
    }
    if let Some(line) = reply
        && !has_four
        && let point = line.moves[0]
        && let Some(threat) =
            threats::through(&with_stone(&after, point, other), point, other).first()
    {
        return Some(about(phrase!("coach-allows", point = point), other, threat));
    }
    let (phrase, point) = match (better, reply) {
        (Some(line), _) => (phrase!("coach-better", side = side), line.moves[0]),
        (None, line) => (phrase!("coach-answer", side = other), line?.moves[0]),
    };
    Some(remark(phrase.with("point", point), [point]))
}

/// A move that leaves the opponent no good answer.
struct Finish {
    manner: Manner,
    point: Point,
    stones: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Five,
    OpenFour,
    DoubleFour,
    /// A four that Black could only stop on this forbidden point.
    Foul(Point),
    FourThree,
    DoubleThree,
}

impl Manner {
    /// To the end of the game, if the loser has no four to put it off with.
    fn plies(self) -> usize {
        match self {
            Self::Five => 1,
            Self::OpenFour | Self::DoubleFour | Self::Foul(_) => 3,
            Self::FourThree | Self::DoubleThree => 5,
        }
    }
}

fn finish_at(board: &Board, point: Point) -> Option<Finish> {
    let side = board.side_to_move();
    match board.verdict(point, side) {
        Verdict::Wins(stones) => return Some(Finish { manner: Manner::Five, point, stones }),
        Verdict::Fouls(_) => return None,
        Verdict::Continues => {}
    }
    let after = with_stone(board, point, side);
    let made = threats::through(&after, point, side);
    let threes = made.iter().filter(|threat| threat.kind == Kind::Three).count();
    let fours = made.iter().filter(|threat| threat.kind >= Kind::Four);
    let gains: Vec<_> = fours.flat_map(|four| four.gains.iter().copied()).collect();
    let is_foul = |block| matches!(after.verdict(block, side.opponent()), Verdict::Fouls(_));
    let manner = match gains[..] {
        _ if made.first()?.kind == Kind::OpenFour => Manner::OpenFour,
        _ if is_unstoppable(&after, side, &gains) => Manner::DoubleFour,
        [block] if is_foul(block) => Manner::Foul(block),
        [_, ..] if threes > 0 => Manner::FourThree,
        [] if threes > 1 => Manner::DoubleThree,
        _ => return None,
    };
    Some(Finish { manner, point, stones: made.into_iter().flat_map(|it| it.stones).collect() })
}

/// The first finishing move of a winning line.
fn finish_of(board: &Board, line: &Variation) -> Option<Finish> {
    let (winner, mut board) = (board.side_to_move(), board.clone());
    for ply in 0..line.score.plies_to_five().unwrap_or(1) as usize {
        let is_winners = board.side_to_move() == winner;
        let point = match line.moves.get(ply) {
            Some(&point) if board.at(point) == Content::Empty => point,
            Some(_) => return None,
            // A search's line ends where the rest is obvious. Its score says how near the five is.
            None if is_winners => {
                let left = line.score.plies_to_five()? as usize - ply;
                let finishes = board.empty_points().filter_map(|point| finish_at(&board, point));
                let forcing = finishes.filter(|it| it.manner != Manner::DoubleThree);
                return forcing
                    .min_by_key(|it| it.manner.plies())
                    .filter(|it| it.manner.plies() == left);
            }
            None => board.empty_points().find(|&point| board.wins_at(point, winner))?,
        };
        if is_winners && let Some(finish) = finish_at(&board, point) {
            return Some(finish);
        }
        board.play(point).ok()?;
    }
    None
}

/// Puts into `frame` how the side to move wins by this line.
fn win(frame: Phrase, board: &Board, line: &Variation) -> Remark {
    let (side, first) = (board.side_to_move(), line.moves[0]);
    let Some(Finish { manner, point, mut stones }) = finish_of(board, line) else {
        return remark(frame.with("win", phrase!("win-long", side = side, first = first)), [first]);
    };
    stones.retain(|&stone| board.at(stone) != Content::Empty);
    stones.push(first);
    let manner = match manner {
        Manner::Foul(forbidden) => {
            stones.push(forbidden);
            let how = phrase!("win-foul", first = first, point = forbidden);
            return remark(frame.with("win", how), stones);
        }
        Manner::Five => phrase!("by-five"),
        Manner::OpenFour => phrase!("by-open-four"),
        Manner::DoubleFour => phrase!("by-double-four"),
        Manner::FourThree => phrase!("by-four-three"),
        Manner::DoubleThree => phrase!("by-double-three"),
    };
    let how = if point == first { phrase!("win-now") } else { phrase!("win-later", first = first) };
    stones.push(point);
    remark(
        frame.with("win", how.with("side", side).with("by", manner).with("point", point)),
        stones,
    )
}

/// A move that a review has found fault with.
pub(crate) struct JudgedMove {
    pub(crate) number: usize,
    pub(crate) side: Stone,
    pub(crate) point: Option<Point>,
    /// What the better move would have left its player.
    pub(crate) chance_before: f64,
}

/// Where a game turned, and which of the faults that was: the last by which the side that is behind
/// at the end gave up a fighting chance, or else the one that it made with the best chance.
pub(crate) fn turning_point(faults: &[JudgedMove], black_at_end: f64) -> (Option<usize>, Phrase) {
    let is_behind =
        |side| if side == Stone::Black { black_at_end <= 0.5 } else { black_at_end >= 0.5 };
    let own = faults.iter().enumerate().filter(|(_, fault)| is_behind(fault.side));
    let weight = |fault: &JudgedMove| fault.chance_before.min(FIGHTING_CHANCE);
    match own.max_by(|a, b| weight(a.1).total_cmp(&weight(b.1))) {
        Some((index, &JudgedMove { number, side, point, .. })) => {
            let phrase = phrase!("coach-turned", number = number, side = side);
            (Some(index), phrase.with("move", Phrase::of_move(point)))
        }
        None => (None, phrase!("coach-never-turned")),
    }
}
