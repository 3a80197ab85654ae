//! Yixin-Board's database commands, and how each is written.

use std::io::BufRead;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::book::Outcome;
use crate::frontends::gomocup::input::Input;
use crate::frontends::gomocup::words::{integer, path, quoted, split_word};
use crate::util::lines::Line;
use crate::util::text::decode;

/// Twice the longest comment that the board sends.
const MAX_COMMENT_BYTES: usize = 128 << 10;

#[derive(Debug, PartialEq)]
pub(in crate::frontends::gomocup) enum DatabaseCommand {
    /// A command that is followed by the moves from the empty board.
    AtPosition(Action),
    WithFile(FileAction, PathBuf),
    Save,
    Check,
}

#[derive(Debug, PartialEq)]
pub(in crate::frontends::gomocup) enum Action {
    ShowMoves {
        and_comment: bool,
    },
    ShowNumbers,
    ShowComment,
    /// The bits of `mask` select the tag (1), the points (2) and the depth (4).
    SetNumbers {
        mask: i64,
        tag: i8,
        points: i16,
        depth: i16,
    },
    SetComment(String),
    SetLabel([i64; 2], String),
    Delete,
    DeleteMoves {
        filter: Filter,
        is_recursive: bool,
    },
}

/// The moves to delete.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::frontends::gomocup) enum Filter {
    All,
    /// With one of these results for the mover.
    With(&'static [Outcome]),
    Without(&'static [Outcome]),
    NoDistance,
    Within(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::frontends::gomocup) enum FileAction {
    Open,
    Import,
    ExportSubtree,
    ExportLibrary,
    ExportTable { of_all_rules: bool },
}

impl DatabaseCommand {
    /// Reads a command up to its moves, if `word` starts one. After a fault, all its data is skipped.
    pub(in crate::frontends::gomocup) fn read(
        word: &str,
        line: &Line,
        input: &mut Input<impl BufRead>,
    ) -> Option<Result<Self>> {
        let argument = split_word(&line.bytes).1;
        let mut with_file = |action| {
            let name = input.verbatim_line().context("the file's name is missing")?;
            name.check_whole()?;
            ensure!(!name.bytes.trim_ascii().is_empty(), "the file's name is missing");
            Ok(Self::WithFile(action, path(name.bytes.trim_ascii())?))
        };
        let action = match word {
            "YXSETDATABASE" => return Some(with_file(FileAction::Open)),
            "YXDBMERGE" | "YXLIBTODB" => return Some(with_file(FileAction::Import)),
            "YXDBSPLIT" => return Some(with_file(FileAction::ExportSubtree)),
            "YXDBTOLIB" => return Some(with_file(FileAction::ExportLibrary)),
            "YXDBTOTXT" => return Some(with_file(FileAction::ExportTable { of_all_rules: false })),
            "YXDBTOTXTALL" => {
                return Some(with_file(FileAction::ExportTable { of_all_rules: true }));
            }
            "YXSAVEDATABASE" => return Some(Ok(Self::Save)),
            "YXDBCHECK" => return Some(Ok(Self::Check)),
            "YXEDITTEXTDATABASE" => {
                return Some(comment(line, input).map(Action::SetComment).map(Self::AtPosition));
            }
            "YXQUERYDATABASEALL" => Ok(Action::ShowMoves { and_comment: false }),
            "YXQUERYDATABASEALLT" => Ok(Action::ShowMoves { and_comment: true }),
            "YXQUERYDATABASEONE" => Ok(Action::ShowNumbers),
            "YXQUERYDATABASETEXT" => Ok(Action::ShowComment),
            "YXEDITTVDDATABASE" => numbers(&decode(argument)),
            "YXEDITLABELDATABASE" => label(argument),
            "YXDELETEDATABASEONE" => Ok(Action::Delete),
            "YXDELETEDATABASEALL" => deletion(&decode(argument).to_ascii_lowercase()),
            _ => return None,
        };
        let command = line.check_whole().and(action).map(Self::AtPosition);
        if command.is_err() {
            input.skip_unknown();
        }
        Some(command)
    }
}

fn numbers(text: &str) -> Result<Action> {
    let [mask, tag, points, depth] =
        text.split_whitespace().map(integer).collect::<Result<Vec<_>>>()?[..]
    else {
        bail!("expected a mask, a tag, a score and a depth, not {}", quoted(text))
    };
    ensure!(points.unsigned_abs() <= 30_000, "a score lies between -30000 and 30000");
    let (tag, depth) = (
        tag.try_into().context("the tag is no letter")?,
        depth.try_into().context("the depth is too large")?,
    );
    Ok(Action::SetNumbers { mask, tag, points: points as i16, depth })
}

fn label(argument: &[u8]) -> Result<Action> {
    let (point, text) = split_word(argument);
    let point = decode(point);
    let (x, y) =
        point.split_once(',').with_context(|| format!("expected x,y, not {}", quoted(&point)))?;
    Ok(Action::SetLabel([integer(x)?, integer(y)?], decode(text)))
}

fn deletion(text: &str) -> Result<Action> {
    use Outcome::{Draw, Loss, Win};
    let (word, distance) = text.split_once(' ').unwrap_or((text, ""));
    let filter = match word.trim_end_matches("recursive") {
        "" => Filter::All,
        "w" => Filter::With(&[Win]),
        "l" => Filter::With(&[Loss]),
        "wl" => Filter::With(&[Win, Loss]),
        "wld" => Filter::With(&[Win, Loss, Draw]),
        "nonwl" => Filter::Without(&[Win, Loss]),
        "nonwld" => Filter::Without(&[Win, Loss, Draw]),
        "wlnostep" => Filter::NoDistance,
        "wlinstep" => Filter::Within(integer(distance.trim())?),
        _ => bail!("there is no filter {}", quoted(word)),
    };
    Ok(Action::DeleteMoves { filter, is_recursive: word.ends_with("recursive") })
}

/// A quoted text, which may run over many lines. What follows its closing quote is the next line.
fn comment(first: &Line, input: &mut Input<impl BufRead>) -> Result<String> {
    let Some(start) = split_word(&first.bytes).1.strip_prefix(b"\"") else {
        input.skip_unknown();
        bail!("expected a text in quotes");
    };
    let (mut text, mut line, mut is_whole) =
        (Vec::new(), start.to_vec(), first.check_whole().is_ok());
    loop {
        let mut rest = &line[..];
        while let Some((&byte, after)) = rest.split_first() {
            rest = after;
            match (byte, after) {
                (b'"', _) => {
                    input.put_back(after);
                    if !is_whole {
                        input.skip_points();
                    }
                    ensure!(is_whole, "the text is longer than {MAX_COMMENT_BYTES} bytes");
                    return Ok(decode(&text));
                }
                (b'\\', [escaped, after @ ..]) => {
                    text.push(*escaped);
                    rest = after;
                }
                _ => text.push(byte),
            }
        }
        let next = input.verbatim_line().context("the closing quote is missing")?;
        text.push(b'\n');
        is_whole &=
            next.check_whole().is_ok() && text.len() + next.bytes.len() <= MAX_COMMENT_BYTES;
        text.truncate(MAX_COMMENT_BYTES);
        line = next.bytes;
    }
}
