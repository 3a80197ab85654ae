//! The position of `solve` and `analyze`: how it is named, and how it is shown.

use anyhow::{Result, anyhow, ensure};

use super::input::{Input, Opened};
use super::output::note;
use crate::frontends::query::position::replay;
use crate::frontends::query::stones::Setup;
use crate::game::tree::Replay;
use crate::game::{Board, Point, Rows, Stone};
use crate::solver::Proof;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(super) struct PositionOptions {
    #[command(flatten)]
    pub(super) input: Input,
    /// Black's stones, as "h8 i9", or as "x,y x,y" counted from 0 at the top left
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true, conflicts_with = "input")]
    black: Option<String>,
    /// White's stones
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true, conflicts_with = "input")]
    white: Option<String>,
    /// The side to move [default: as the moves or the stone counts have it]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Side {
    Black,
    White,
}

impl Side {
    pub(super) fn stone(self) -> Stone {
        Stone::BOTH[self as usize]
    }
}

impl PositionOptions {
    /// Reads the record, if one is named. Stdin can be read only once.
    pub(super) fn open(&self) -> Result<Option<Opened>> {
        if !self.input.is_given() {
            return Ok(None);
        }
        let opened = self.input.open_one()?;
        warn(&opened.warnings);
        Ok(Some(opened))
    }

    /// Whether a whole game is meant, and not one position, a bare problem or a proof.
    pub(super) fn is_game(&self, opened: &Opened) -> bool {
        let tree = opened.tree();
        let is_bare_problem = tree.is_problem() && tree.first_child(tree.start()).is_none();
        let names_position =
            self.input.file().is_none() || self.input.after.is_some() || self.side.is_some();
        !(names_position || is_bare_problem || Proof::is_proof(tree))
    }

    /// A position in which the game goes on. The record is dropped, to leave the search its memory.
    pub(super) fn board(&self, opened: Option<Opened>) -> Result<Board> {
        let rows = self.input.rows();
        let Some(opened) = opened else {
            return Ok(Replay::starting_at(self.set_up_board()?).open_board(rows)?.clone());
        };
        let advise = |cause| anyhow!("{cause:#}. --after N takes an earlier position");
        let mut replay = replay(opened.tree(), opened.node, rows).map_err(advise)?;
        if let Some(side) = self.side() {
            replay.give_turn_to(side);
        }
        match replay.open_board(rows) {
            Err(over) if !replay.plies().is_empty() => Err(advise(over.into())),
            board => Ok(board?.clone()),
        }
    }

    /// The position that is named, even at the end of a game, or else the empty board.
    pub(super) fn any_board(&self, opened: Option<&Opened>) -> Result<Board> {
        let setting = self.input.setting;
        let mut board = match opened {
            Some(opened) => replay(opened.tree(), opened.node, self.input.rows())?.board().clone(),
            None if self.is_given() => self.set_up_board()?,
            None => Board::new(setting.size(), setting.rule()),
        };
        board.set_side_to_move(self.side().unwrap_or(board.side_to_move()));
        Ok(board)
    }

    /// Whether any position is named.
    pub(super) fn is_given(&self) -> bool {
        self.input.is_given() || self.black.is_some() || self.white.is_some() || self.side.is_some()
    }

    fn set_up_board(&self) -> Result<Board> {
        ensure!(
            self.is_given(),
            "name a position: a record file, moves such as h8i9j10, or --black and --white"
        );
        let lists = [&self.black, &self.white].map(|list| list.as_deref().unwrap_or_default());
        let setup = Setup { lists, side: self.side(), rows: self.input.rows() };
        let setting = self.input.setting;
        setup.board(setting.size(), setting.rule(), |name| format!("--{name}"))
    }

    fn side(&self) -> Option<Stone> {
        self.side.map(Side::stone)
    }
}

pub(super) fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// The board with the points numbered from 1.
pub(super) fn numbered(board: &Board, points: &[Point], rows: Rows) -> String {
    let width = if points.len() > 99 { 4 } else { 3 };
    let number = |point| points.iter().position(|&p| p == point).map(|n| (n + 1).to_string());
    board.diagram(rows, width, number)
}

/// The line below a diagram.
pub(super) fn heading(board: &Board) -> String {
    format!("{} {}, {} to move (X is Black)", board.rule(), board.size(), board.side_to_move())
}
