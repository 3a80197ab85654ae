//! Reading a move, with the reason when it is not legal.

use anyhow::{Context, Result, bail, ensure};

use super::cells::{self, Cell};
use super::input::quoted;
use super::moves::Move;
use super::position::Position;

impl Move {
    /// Reads `b2`, `a1c3` or `0000` as a legal move. A clone may name its source, as in `a1b2`.
    pub(super) fn read(text: &str, position: &Position) -> Result<Self> {
        Self::read_lower_case(&text.to_ascii_lowercase(), position)
            .with_context(|| format!("cannot play {}", quoted(text)))
    }

    fn read_lower_case(text: &str, position: &Position) -> Result<Self> {
        const FORMS: &str = "a move looks like b2 (clone), a1c3 (jump) or 0000 (pass)";
        ensure!(position.outcome().is_none(), "the game is over");
        let side = position.turn;
        let cell = |name| Cell::from_name(name).context(FORMS);
        let (from, to) = match *text.as_bytes() {
            [b'0', b'0', b'0', b'0'] | [b'p', b'a', b's', b's'] => {
                ensure!(position.is_stuck(), "{side} has a move, and so may not pass");
                return Ok(Self::PASS);
            }
            [file, rank] => (None, cell([file, rank])?),
            [a, b, file, rank] => (Some(cell([a, b])?), cell([file, rank])?),
            _ => bail!(FORMS),
        };
        ensure!(cells::board(position.width()) & to.bit() != 0, "{to} is off the board");
        ensure!(position.gaps() & to.bit() == 0, "{to} is a gap");
        ensure!(position.empty & to.bit() != 0, "{to} is taken");
        let Some(from) = from else {
            ensure!(position.own & to.neighbours() != 0, "{side} has no stone next to {to}");
            return Ok(Self::clone_to(to));
        };
        ensure!(position.own & from.bit() != 0, "{side} has no stone on {from}");
        if from.neighbours() & to.bit() != 0 {
            return Ok(Self::clone_to(to));
        }
        ensure!(from.jumps() & to.bit() != 0, "{to} is more than two cells from {from}");
        Ok(Self::jump(from, to))
    }
}
