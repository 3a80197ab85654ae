//! Checks one move of a proof that is too large to hold, given the positions that it leads to.
//!
//! Those have one more stone, so no step can rest on itself. If every step and every strategy of
//! a collection holds, all of it is true, in whatever order they were checked.

use super::Flaw;
use crate::game::{Board, Content, Point, Stone, Verdict};

/// A position that is proved elsewhere, in any orientation, and its winner.
pub(crate) type Lemma = (Board, Stone);

/// Checks that the side to move wins by `first`, or with no such move that every move loses.
/// A reply that allows a five needs no lemma. `look_up` is not trusted to find the position that it is asked for.
pub(crate) fn check_step(
    board: &Board,
    first: Option<Point>,
    mut look_up: impl FnMut(&Board) -> Option<Lemma>,
) -> Result<(), (Vec<Point>, Flaw)> {
    if board.five().is_some() {
        return Err((Vec::new(), Flaw::AlreadyOver));
    } else if board.is_full() {
        return Err((Vec::new(), Flaw::BoardFull));
    }
    let mover = board.side_to_move();
    let mut leads_to_win_of = |winner, point| {
        let mut next = board.clone();
        next.play(point).expect("the point is empty");
        let is_proved = look_up(&next)
            .is_some_and(|(found, won_by)| won_by == winner && is_image(&next, &found));
        let is_five = |five| matches!(next.verdict(five, winner), Verdict::Wins(_));
        let holds = is_proved || (winner != mover && next.empty_points().any(is_five));
        if holds { Ok(()) } else { Err((vec![point], Flaw::Unanswered)) }
    };
    let Some(point) = first else {
        return board.empty_points().try_for_each(|reply| match board.verdict(reply, mover) {
            Verdict::Wins(_) => Err((Vec::new(), Flaw::LoserMakesFive(reply))),
            Verdict::Fouls(_) => Ok(()),
            Verdict::Continues => leads_to_win_of(mover.opponent(), reply),
        });
    };
    match (board.at(point) == Content::Empty).then(|| board.verdict(point, mover)) {
        Some(Verdict::Wins(_)) => Ok(()),
        Some(Verdict::Continues) => leads_to_win_of(mover, point),
        Some(Verdict::Fouls(_)) | None => Err((Vec::new(), Flaw::Illegal(point))),
    }
}

/// Whether a rotation or a mirroring turns one position into the other. No rule can tell those apart.
fn is_image(board: &Board, other: &Board) -> bool {
    let (width, height) = (board.size().width(), board.size().height());
    let maps_onto = |symmetry: u8| {
        board.size().points().all(|point| {
            let x = if symmetry & 1 == 0 { point.x() } else { width - 1 - point.x() };
            let y = if symmetry & 2 == 0 { point.y() } else { height - 1 - point.y() };
            let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
            other.size().point(x, y).is_some_and(|image| other.at(image) == board.at(point))
        })
    };
    let facts = |board: &Board| (board.rule(), board.side_to_move(), board.size().area());
    facts(board) == facts(other) && (0..8).any(maps_onto)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    #[test]
    fn a_lemma_counts_only_for_its_own_position_and_winner() {
        let after = |name: &str, rule| {
            let mut board = Board::new("9x6".parse().unwrap(), rule);
            board.play(name.parse().unwrap()).unwrap();
            board
        };
        let empty = Board::new("9x6".parse().unwrap(), Rule::Caro);
        let holds =
            |lemma: Lemma| check_step(&empty, "b1".parse().ok(), |_| Some(lemma.clone())).is_ok();
        assert!(holds((after("h6", Rule::Caro), Stone::Black)));
        assert!(!holds((after("h6", Rule::Caro), Stone::White)));
        assert!(!holds((after("h6", Rule::Renju), Stone::Black)));
        assert!(!holds((after("a2", Rule::Caro), Stone::Black)));
    }
}
