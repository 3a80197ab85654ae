//! The board, the counts and the legal moves as text.

use ratatui::crossterm::style::Stylize;

use crate::ataxx::cells::{Cell, each, grow};
use crate::ataxx::moves::Move;
use crate::ataxx::position::{Outcome, QUIET_PLY_LIMIT};
use crate::ataxx::{Position, Side};

const LINE_WIDTH: usize = 78;

/// The board and the stone counts, then the legal moves or the result.
pub(super) fn describe(position: &Position, colour: bool) -> String {
    let files: String = ('a'..='h').take(position.width()).flat_map(|file| [' ', file]).collect();
    let mut lines = vec![String::new(), format!("  {files}")];
    for rank in (0..position.width()).rev() {
        let row: Vec<_> = (0..position.width())
            .map(|file| draw(position, Cell::new(file, rank), colour))
            .collect();
        lines.push(format!(" {0} {1} {0}", rank + 1, row.join(" ")));
    }
    let [black, white] = [Side::Black, Side::White].map(|side| position.stones(side).count_ones());
    lines.push(format!("  {files}\n\nBlack (x) {black}, White (o) {white}"));
    match position.outcome() {
        Some(Outcome::Win(side)) => {
            lines.push(format!(
                "Game over: {side} wins, {} to {}.",
                black.max(white),
                black.min(white)
            ));
        }
        Some(Outcome::Draw) if position.quiet_plies >= QUIET_PLY_LIMIT => {
            lines
                .push(format!("Game over: a draw, after {QUIET_PLY_LIMIT} moves without a clone."));
        }
        Some(Outcome::Draw) => lines.push("Game over: a draw.".to_owned()),
        None => {
            let (clones, jumps) =
                position.legal_moves().into_iter().partition(|found| found.is_clone());
            lines.extend([list("Clones:", clones), list("Jumps: ", jumps)]);
        }
    }
    lines.join("\n")
}

/// Who played what, and which stones it converted.
pub(super) fn announce(before: &Position, played: Move) -> String {
    let side = before.turn;
    if played == Move::PASS {
        return format!("{side} has no move and passes.");
    }
    let converted: Vec<_> =
        each(before.captures(played.to())).map(|cell| cell.to_string()).collect();
    match converted[..] {
        [] => format!("{side} plays {played}."),
        _ => format!("{side} plays {played} and converts {}.", converted.join(" ")),
    }
}

fn draw(position: &Position, cell: Cell, colour: bool) -> String {
    let is_within = |cells| position.outcome().is_none() && cells & cell.bit() != 0;
    match position.symbol_at(cell) {
        Some('x') if colour => 'x'.red().bold().to_string(),
        Some('o') if colour => 'o'.cyan().bold().to_string(),
        Some('-') => "#".to_owned(),
        Some(stone) => stone.to_string(),
        None if is_within(grow(position.own)) => "+".to_owned(),
        None if is_within(grow(grow(position.own))) => ":".to_owned(),
        None => ".".to_owned(),
    }
}

fn list(title: &str, moves: Vec<Move>) -> String {
    let mut names: Vec<_> = moves.iter().map(Move::to_string).collect();
    names.sort();
    let Some(first) = names.first() else { return format!("{title} none") };
    let per_line = (LINE_WIDTH - title.len()) / (first.len() + 1);
    let rows: Vec<_> = names.chunks(per_line).map(|row| row.join(" ")).collect();
    format!("{title} {}", rows.join(&format!("\n{} ", " ".repeat(title.len()))))
}
