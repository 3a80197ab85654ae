//! Positions as FEN text, and the boards that have a name.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::cells::{Cell, Cells};
use super::input::quoted;
use super::position::{Position, Side};

/// A starting position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// 7x7, a stone in each corner
    Standard,
    /// 7x7 with four gaps on the diagonals
    Gaps,
    /// 7x7 with four gaps in a diamond
    Diamond,
    /// 7x7 with eight gaps that wall off the corners
    Walls,
    /// 8x8, four stones crossed in the centre
    #[value(alias = "center", alias = "8x8")]
    Centre,
}

impl Layout {
    pub(crate) fn position(self) -> Position {
        let fen = match self {
            Self::Standard => "x5o/7/7/7/7/7/o5x",
            Self::Gaps => "x5o/7/2-1-2/7/2-1-2/7/o5x",
            Self::Diamond => "x5o/7/3-3/2-1-2/3-3/7/o5x",
            Self::Walls => "x2-2o/3-3/7/--3--/7/3-3/o2-2x",
            Self::Centre => "8/8/8/3xo3/3ox3/8/8/8",
        };
        fen.parse().expect("the layouts are valid")
    }
}

impl FromStr for Position {
    type Err = anyhow::Error;

    fn from_str(fen: &str) -> Result<Self> {
        match fen.trim() {
            "startpos" => Ok(Layout::Standard.position()),
            "empty" => read("7/7/7/7/7/7/7"),
            fen => read(fen).context("bad FEN"),
        }
    }
}

fn read(fen: &str) -> Result<Position> {
    let mut fields = fen.split_whitespace();
    let rows: Vec<_> = fields.next().context("it is empty")?.split('/').collect();
    let width = rows.len();
    ensure!(matches!(width, 7 | 8), "a board has 7 or 8 rows, not {width}");
    let [mut black, mut white, mut empty] = [0; 3];
    for (rank, row) in rows.iter().rev().enumerate() {
        let [x, o, free] = read_row(row, width).with_context(|| format!("rank {}", rank + 1))?;
        black |= x << (8 * rank);
        white |= o << (8 * rank);
        empty |= free << (8 * rank);
    }
    let (turn, own, enemy) = match fields.next().unwrap_or("x") {
        "x" | "X" | "b" | "B" => (Side::Black, black, white),
        "o" | "O" | "w" | "W" => (Side::White, white, black),
        other => bail!("the side to move is x or o, not {}", quoted(other)),
    };
    let mut counter = |name, default| {
        let text = fields.next().unwrap_or(default);
        text.parse().ok().with_context(|| {
            format!("the {name} is a number from 0 to {}, not {}", u32::MAX, quoted(text))
        })
    };
    let quiet_plies = counter("half-move clock", "0")?;
    let move_number = counter("move number", "1")?;
    if let Some(extra) = fields.next() {
        bail!("{} follows the move number", quoted(extra));
    }
    Ok(Position { own, enemy, empty, turn, width: width as u8, quiet_plies, move_number })
}

/// The black, white and empty cells of a row, placed on the first rank.
fn read_row(row: &str, width: usize) -> Result<[Cells; 3]> {
    let [mut black, mut white, mut empty] = [0; 3];
    let mut file = 0;
    for symbol in row.chars() {
        let length = symbol.to_digit(10).unwrap_or(1) as usize;
        ensure!(file + length <= width, "it has more than {width} cells");
        match symbol {
            'x' | 'X' | 'b' | 'B' => black |= 1 << file,
            'o' | 'O' | 'w' | 'W' => white |= 1 << file,
            '1'..='8' => empty |= ((1 << length) - 1) << file,
            '-' => {}
            _ => bail!("{symbol:?} is not x, o, - or a count of empty cells"),
        }
        file += length;
    }
    ensure!(file == width, "it has {file} cells, not {width}");
    Ok([black, white, empty])
}

impl Side {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Black => 'x',
            Self::White => 'o',
        }
    }
}

impl Position {
    /// The FEN symbol of a stone or a gap; `None` for an empty cell.
    pub(super) fn symbol_at(&self, cell: Cell) -> Option<char> {
        let owner =
            [Side::Black, Side::White].into_iter().find(|&s| self.stones(s) & cell.bit() != 0);
        (self.empty & cell.bit() == 0).then(|| owner.map_or('-', Side::symbol))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for rank in (0..self.width()).rev() {
            let row: Vec<_> =
                (0..self.width()).map(|file| self.symbol_at(Cell::new(file, rank))).collect();
            for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some(symbol) => write!(f, "{symbol}")?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_str(if rank == 0 { " " } else { "/" })?;
        }
        write!(f, "{} {} {}", self.turn.symbol(), self.quiet_plies, self.move_number)
    }
}
