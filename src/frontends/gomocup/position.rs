//! The position that a command describes. No command names a colour, so it is worked out here.

use anyhow::{Context, Result, ensure};

use super::command::{Owner, Request};
use super::reply::Xy;
use super::yixin::soosorv::Stage;
use crate::game::opening::{Opening, Transcript};
use crate::game::{Board, Game, Point, Stone};

/// The position that a request asks about, given the `old` one and the brain's colour in it.
pub(super) fn for_request(old: &Board, own: Option<Stone>, request: &Request) -> Result<Board> {
    match request {
        Request::Begin => {
            ensure!(old.stones().is_empty(), "BEGIN needs an empty board");
            let mut board = old.clone();
            board.set_side_to_move(Stone::Black);
            Ok(board)
        }
        Request::Turn(point) => {
            let mut board = old.clone();
            let opponent = own.map_or(old.side_to_move(), Stone::opponent);
            board.set_side_to_move(if old.stones().is_empty() { Stone::Black } else { opponent });
            board.play(*point).with_context(|| Xy(*point))?;
            Ok(board)
        }
        Request::Board(stones) => set_up(old, stones, own_colour(stones)),
        Request::BestMoves(_) | Request::AllDefences | Request::Balance { .. } => Ok(old.clone()),
        Request::Soosorv(step, moves) => Ok(Stage::new(old, *step, moves)?.board().clone()),
        Request::Opening(transcript) => Ok(after_steps(old, transcript)?.1.board().clone()),
        Request::Swap2Board(moves) => {
            let count = moves.len();
            ensure!(matches!(count, 0 | 3 | 5), "SWAP2BOARD needs 0, 3 or 5 stones, not {count}");
            after_moves(old, moves)
        }
        Request::Swap2Step { stones: 0 } => after_moves(old, &[]),
        Request::Swap2Step { stones } => {
            ensure!(old.stones().len() == *stones, "this step of Swap2 needs {stones} stones");
            after_moves(old, old.stones())
        }
    }
}

/// The position of `yxboard`, whose first stone is Black's whatever the counts are.
pub(super) fn in_move_order(old: &Board, stones: &[(Point, Owner)]) -> Result<Board> {
    set_up(old, stones, colour_by_first_stone(stones))
}

/// The stones on a board like `old`, with the brain to move.
fn set_up(old: &Board, stones: &[(Point, Owner)], own: Stone) -> Result<Board> {
    let mut board = Board::new(old.size(), old.rule());
    board.set_side_to_move(own);
    for &(point, owner) in stones {
        let placed = match owner {
            Owner::Brain => board.place(point, own),
            Owner::Opponent => board.place(point, own.opponent()),
            Owner::Dead => board.place_dead(point),
        };
        placed.with_context(|| Xy(point))?;
    }
    Ok(board)
}

/// The first moves of a game on a board like `old`.
fn after_moves(old: &Board, moves: &[Point]) -> Result<Board> {
    let mut board = Board::new(old.size(), old.rule());
    moves.iter().try_for_each(|&point| board.play(point).with_context(|| Xy(point)))?;
    Ok(board)
}

/// An unfinished opening on a board like `old`.
pub(super) fn after_steps(old: &Board, transcript: &Transcript) -> Result<(Opening, Game)> {
    transcript.rule.check_size(old.size()).map_err(anyhow::Error::msg)?;
    let mut opening = Opening::new(Some(transcript.rule));
    let mut game = Game::new(old.size(), old.rule());
    for (number, &action) in (1..).zip(&transcript.actions) {
        opening.apply(action, &mut game).with_context(|| format!("step {number}"))?;
    }
    ensure!(!opening.is_over(), "the opening is over, and play goes on with BOARD");
    Ok((opening, game))
}

fn own_colour(stones: &[(Point, Owner)]) -> Stone {
    let count = |wanted| stones.iter().filter(|&&(_, owner)| owner == wanted).count();
    let lead = count(Owner::Opponent).checked_sub(count(Owner::Brain));
    // Dead stones were moves too, so the number of all stones still tells whose turn it is.
    if count(Owner::Dead) > 0 || matches!(lead, Some(0 | 1)) {
        Stone::BOTH[stones.len() % 2]
    } else {
        colour_by_first_stone(stones)
    }
}

fn colour_by_first_stone(stones: &[(Point, Owner)]) -> Stone {
    match stones.first() {
        Some((_, Owner::Opponent)) => Stone::White,
        _ => Stone::Black,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colour(fields: &str) -> Stone {
        let owners = [Owner::Brain, Owner::Opponent, Owner::Dead];
        let stone = |field| (Point::new(0, 0), owners[usize::from(field - b'1')]);
        own_colour(&fields.bytes().map(stone).collect::<Vec<_>>())
    }

    #[test]
    fn the_counts_give_the_colour_in_any_order() {
        assert_eq!(["", "12", "2211"].map(colour), [Stone::Black; 3]);
        assert_eq!(["2", "122", "212"].map(colour), [Stone::White; 3]);
    }

    #[test]
    fn the_first_stone_is_black_when_the_counts_fit_no_game() {
        assert_eq!(["1112", "2111", "22"].map(colour), [Stone::Black, Stone::White, Stone::White]);
    }

    #[test]
    fn dead_stones_count_as_moves() {
        assert_eq!(["313131313", "1313131313"].map(colour), [Stone::White, Stone::Black]);
    }
}
