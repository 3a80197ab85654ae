//! From a database command to the function that carries it out.

use anyhow::{Context, Result};

use super::order::Order;
use super::state::Database;
use crate::frontends::gomocup::reply::{Reply, Xy};
use crate::game::{Board, Point};

impl Database {
    /// `game` gives the rule and the size. `say` takes the lines that cannot wait for the end.
    pub(in crate::frontends::gomocup) fn obey(
        &mut self,
        order: Order,
        moves: &[Option<Point>],
        game: &Board,
        say: &mut dyn FnMut(Reply),
    ) -> Result<Vec<Reply>> {
        let mut board = Board::new(game.size(), game.rule());
        for &played in moves {
            match played {
                Some(point) => board.play(point).with_context(|| Xy(point))?,
                None => board.set_side_to_move(board.side_to_move().opponent()),
            }
        }
        match order {
            Order::AtPosition(action) => self.act(action, &board),
            Order::WithFile(action, path) => self.use_file(action, &path, &board, say),
            Order::Save => Ok(self.save()),
            Order::Check => self.check(),
        }
    }
}
