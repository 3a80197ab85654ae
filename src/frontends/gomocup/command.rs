//! What a manager can ask for, and how each argument is written.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::setting::Setting;
use super::words::{integer, quoted};
use super::yixin::blocking::Blocking;
#[cfg(feature = "book")]
use super::yixin::database::DatabaseCommand;
use super::yixin::soosorv::SoosorvStep;
use crate::game::opening::Transcript;
use crate::game::{Point, Size, Stone};

/// One line or block of input. Its points are not yet checked against a board.
#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Start(Size),
    Restart,
    TakeBack(Point),
    Think(Request),
    About,
    End,
    /// `yxshowinfo`, by which Yixin-Board makes itself known.
    ShowInfo,
    ShowForbidden,
    Tell(Notice),
    /// With the moves from the empty board, if it is about a position. `None` is a pass.
    #[cfg(feature = "book")]
    Database(DatabaseCommand, Vec<Option<Point>>),
    /// A command that cannot be read, with the cause.
    Invalid(String),
    /// A search command that cannot be read. Its client waits for a move line even after an error.
    InvalidSearch(String),
    Unknown(String),
}

/// A command that gets no reply when it succeeds.
#[derive(Debug, PartialEq)]
pub(super) enum Notice {
    /// A setting, or why it is refused.
    Info(Result<Setting, String>),
    /// `yxboard`: a position, with no search.
    SetUp(Vec<(Point, Owner)>),
    Stop,
    ClearTable,
    Blocking(Blocking),
}

/// A command that starts a search.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    BestMoves(usize),
    /// `yxsearchdefend`: every move, to tell those that hold from those that lose.
    AllDefences,
    Swap2Board(Vec<Point>),
    /// Yixin-Board's form of `SWAP2BOARD`, for the stage with so many stones on the board.
    Swap2Step {
        stones: usize,
    },
    /// So many moves that bring the mover's score nearest to the target.
    Balance {
        stones: usize,
        target: i32,
    },
    /// A step of Soosõrv-8, with the moves so far. Any after the fourth are offers.
    Soosorv(SoosorvStep, Vec<Point>),
    /// The next turn under any opening rule.
    Opening(Transcript),
}

/// The third field of a `BOARD` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Brain,
    Opponent,
    Dead,
}

/// `15`, or Yixin-Board's `20 15`.
pub(super) fn start_size(text: &str) -> Result<Size> {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [side] => size(side, side),
        // Yixin-Board writes points as row,column. The rules do not mind a transposed board.
        [width, height] => size(width, height).and_then(|_| size(height, width)),
        _ => bail!("expected a board size, not {}", quoted(text)),
    }
}

/// `20,15`.
pub(super) fn rectangle(text: &str) -> Result<Size> {
    let [width, height] = fields(text, "width,height")?;
    size(width, height)
}

/// `x,y`.
pub(super) fn point(text: &str) -> Result<Point> {
    let [x, y] = fields(text, "x,y")?;
    coordinates(x, y)
}

/// `x,y,field`.
pub(super) fn stone(text: &str) -> Result<(Point, Owner)> {
    let [x, y, field] = fields(text, "x,y,field")?;
    let owner = match field {
        "1" => Owner::Brain,
        "2" => Owner::Opponent,
        "3" => Owner::Dead,
        _ => bail!("the field must be 1, 2 or 3, not {}", quoted(field)),
    };
    Ok((coordinates(x, y)?, owner))
}

/// A number from 1 up.
pub(super) fn count(text: &str) -> Result<usize> {
    let count = integer(text)?;
    ensure!(count > 0, "the count must be at least 1");
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}

/// A balance search for so many stones. The target is in points, and 0 if none is given.
pub(super) fn balance(stones: usize, text: &str) -> Result<Command> {
    const MOST: i64 = i16::MAX as i64;
    let target = if text.is_empty() { 0 } else { integer(text)?.clamp(-MOST, MOST) as i32 };
    Ok(Command::Think(Request::Balance { stones, target }))
}

/// `add x y side` or `del x y side`, where Black is side 0.
pub(super) fn forbidding(text: &str) -> Result<Blocking> {
    let words = text.to_ascii_lowercase();
    let [verb @ ("add" | "del"), x, y, side @ ("0" | "1")] =
        words.split_whitespace().collect::<Vec<_>>()[..]
    else {
        bail!("expected add or del, x, y, and a side of 0 or 1, not {}", quoted(text))
    };
    let change = if verb == "add" { Blocking::Forbid } else { Blocking::Allow };
    Ok(change(coordinates(x, y)?, if side == "0" { Stone::Black } else { Stone::White }))
}

fn size(width: &str, height: &str) -> Result<Size> {
    let side = |text: &str| {
        let sides = Size::MIN_SIDE..=Size::MAX_SIDE;
        let side = usize::try_from(integer(text)?).ok().filter(|side| sides.contains(side));
        side.with_context(|| {
            let (least, most) = sides.into_inner();
            format!("a board's side must be from {least} to {most}, not {}", quoted(text))
        })
    };
    Ok(Size::new(side(width)?, side(height)?)?)
}

fn coordinates(x: &str, y: &str) -> Result<Point> {
    let point = Size::square(Size::MAX_SIDE)?.point(integer(x)?, integer(y)?);
    point.with_context(|| format!("{}: the point is off the board", quoted(format!("{x},{y}"))))
}

fn fields<'a, const N: usize>(text: &'a str, form: &str) -> Result<[&'a str; N]> {
    let fields: Vec<_> = text.split(',').map(str::trim).collect();
    fields.try_into().map_err(|_| anyhow!("expected {form}, not {}", quoted(text)))
}
