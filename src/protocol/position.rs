//! The position that a command describes. No command names a colour, so it is worked out here.

use anyhow::{Context, Result};

use super::command::Owner;
use super::reply::Xy;
use crate::game::{Board, Point, Stone};

/// The stones of a `BOARD` block on a board like `old`, with the brain to move.
pub(super) fn set_up(old: &Board, stones: &[(Point, Owner)]) -> Result<Board> {
    let own = own_colour(stones);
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

/// `old` after a stone of the brain's opponent. While the brain has no colour, the sides alternate.
pub(super) fn after_turn(old: &Board, own: Option<Stone>, point: Point) -> Result<Board> {
    let mut board = old.clone();
    if let Some(own) = own.filter(|_| !old.stones().is_empty()) {
        board.set_side_to_move(own.opponent());
    }
    board.play(point).with_context(|| Xy(point))?;
    Ok(board)
}

fn own_colour(stones: &[(Point, Owner)]) -> Stone {
    let count = |wanted| stones.iter().filter(|&&(_, owner)| owner == wanted).count();
    let lead = count(Owner::Opponent).checked_sub(count(Owner::Brain));
    // Dead stones were moves too, so the number of all stones still tells whose turn it is.
    let is_black = if count(Owner::Dead) > 0 || matches!(lead, Some(0 | 1)) {
        stones.len().is_multiple_of(2)
    } else {
        stones[0].1 == Owner::Brain
    };
    if is_black { Stone::Black } else { Stone::White }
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
