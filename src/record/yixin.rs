//! The two formats of Yixin-Board's single games: `.sav` text and `.pos` bytes.

use super::error::ReadError;
use super::intake::Intake;
use super::text::{self, Line, quoted};
use crate::game::Size;

const POS_SIDE: i64 = 15;

/// The height, the width and the number of moves, each on a line of its own.
fn sav_header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Option<[usize; 3]> {
    let mut number = || lines.next()?.text.parse().ok();
    Some([number()?, number()?, number()?])
}

pub(super) fn is_sav(text: &str) -> bool {
    sav_header(&mut text::lines(text)).is_some()
}

/// After the header, each move is `row column`, from 0 at the top left.
pub(super) fn read_sav(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let mut lines = text::lines(text);
    let [height, width, count] = sav_header(&mut lines).unwrap_or_default();
    let size = Size::new(width, height).map_err(|error| ReadError::at(1, error))?;
    let mut draft = intake.draft(Some(size));
    for line in lines {
        let played = match text::numbers(line.text).as_deref() {
            Some(&[y, x]) => draft.play(x, y, format_args!("row {y}, column {x} (counted from 0)")),
            _ => Err(format!("{} is not a move: expected a row and a column", quoted(line.text))),
        };
        played.map_err(|cause| line.error(cause))?;
    }
    if draft.len() != count {
        return Err(ReadError::at(
            3,
            format!("{count} moves are announced, but {} follow", draft.len()),
        ));
    }
    intake.accept(draft.tree, 1)
}

/// A byte for the number of moves, and one for each move.
pub(super) fn has_pos_shape(bytes: &[u8]) -> bool {
    matches!(bytes, [count @ 1..=255, moves @ ..] if usize::from(*count) == moves.len())
}

pub(super) fn read_pos(intake: &mut Intake, bytes: &[u8]) -> Result<(), ReadError> {
    let mut draft = intake.draft(Some(Size::default()));
    for (number, &byte) in bytes.iter().enumerate().skip(1) {
        let (x, y) = (i64::from(byte) / POS_SIDE, i64::from(byte) % POS_SIDE);
        draft
            .play(x, y, format_args!("move {number} of this .pos file"))
            .map_err(ReadError::new)?;
    }
    intake.accept(draft.tree, 1)
}
