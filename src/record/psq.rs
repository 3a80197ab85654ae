//! Piskvork's psq and Gomotur's rec: a line of `x,y,milliseconds` for each move.

use std::iter::Peekable;
use std::time::Duration;

use super::text::{self, Line, quoted};
use super::{GameResult, ReadError, Reader, Record, lists};
use crate::game::{Rule, Size, Stone};

/// Starts our own last line, because psq has no field for the rule or the winner's colour.
const OUR_TRAILER: &str = "fivefold-psq 1";
const NO_NAME: &str = "?";
const REC_SIDE: usize = 20;
/// Piskvork's closing code for a game lost on time.
const TIMEOUT_CODE: i64 = 15;

pub(super) fn is_psq(text: &str) -> bool {
    text::lines(text).find(|line| !line.text.starts_with('#')).is_some_and(|l| is_header(l.text))
}

fn is_header(text: &str) -> bool {
    text.trim_start_matches('"').get(..10).is_some_and(|s| s.eq_ignore_ascii_case("piskvorky "))
}

/// Two names, and then moves.
pub(super) fn is_rec(text: &str) -> bool {
    let is_offsets = |line: &Line| text::numbers(line.text).is_some_and(|all| all.len() > 1);
    let is_opening = |line: &Line| lists::read(&Reader::new(), line.text).all(|game| game.is_ok());
    let head: Vec<_> = text::lines(text).take(4).collect();
    let Some(first) = head.iter().position(is_offsets) else { return false };
    match move_fields(head[first].text) {
        // A name can be blank, and then the move is still on the third line.
        Some((_, _, Some(_))) => first >= 2 || head[first].number == 3,
        // Without its time, the move could be an opening's offset.
        Some(_) => first == 2 && !head[..2].iter().any(is_opening),
        None => false,
    }
}

pub(super) fn read_rec(reader: &Reader, text: &str) -> Result<Record, ReadError> {
    let size = reader.size.or(Size::square(REC_SIDE).ok());
    let mut record = reader.fallback_size(size).start(None, 1);
    record.states_size = reader.size.is_none();
    let mut lines = text::lines(text).peekable();
    let names = [(); 2].map(|()| lines.next_if(|line| move_fields(line.text).is_none()));
    let names = match names {
        [Some(only), None] if only.number == 2 => [None, Some(only)],
        names => names,
    };
    for (side, name) in Stone::BOTH.into_iter().zip(names) {
        record.set_name(side, name.map_or("", |line| line.text));
    }
    read_moves(&mut record, &mut lines, 0)?;
    match lines.find(|line| closing_code(line.text).is_none()) {
        Some(line) => Err(not_a_move(line)),
        None => Ok(record),
    }
}

/// A psq file holds one game, but several can be joined end to end.
pub(super) fn read_psq(
    reader: &Reader,
    text: &str,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut lines = text::lines(text).skip_while(|line| !is_header(line.text)).peekable();
    std::iter::from_fn(move || Some(read_game(reader, lines.next()?, &mut lines)))
}

fn read_game<'a>(
    reader: &Reader,
    header: Line,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<Record, ReadError> {
    let mut fields = header.text.trim_start_matches('"')[10..].split([',', ';', '\t']);
    let size = fields.next().unwrap_or_default().trim_matches('"');
    let size = size.parse::<Size>().map_err(|error| header.error(error))?;
    let starts_second = fields.nth(1).is_some_and(|starter| starter.trim() == "1");
    let mut record = reader.start(Some(size), header.number);
    read_moves(&mut record, lines, 1)?;

    let mut trailer: Vec<_> =
        std::iter::from_fn(|| lines.next_if(|l| !is_header(l.text))).collect();
    let ours = trailer.iter().position(|line| line.text.starts_with(OUR_TRAILER));
    let ours = ours.map(|index| trailer.remove(index));
    read_trailer(&mut record, &trailer, starts_second)?;
    ours.map_or(Ok(()), |line| read_our_trailer(&mut record, line))?;
    Ok(record)
}

fn read_moves<'a>(
    record: &mut Record,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    origin: i64,
) -> Result<(), ReadError> {
    while let Some((line, (x, y, time))) =
        lines.peek().and_then(|&l| Some((l, move_fields(l.text)?)))
    {
        let played =
            record.push(x.saturating_sub(origin), y.saturating_sub(origin)).map_err(|fault| {
                line.error(format!("the move {x},{y} (counted from {origin}) {fault}"))
            })?;
        if let Some(ms) = time.and_then(|ms| ms.try_into().ok()) {
            played.set_time(Duration::from_millis(ms));
        }
        lines.next();
    }
    Ok(())
}

fn move_fields(text: &str) -> Option<(i64, i64, Option<i64>)> {
    match text::numbers(text)?[..] {
        [x, y] => Some((x, y, None)),
        [x, y, time] => Some((x, y, Some(time))),
        _ => None,
    }
}

fn closing_code(text: &str) -> Option<i64> {
    text.trim_matches('"').parse().ok()
}

/// Whether a line is a move, whole or damaged, and so cannot be a name.
fn resembles_move(text: &str) -> bool {
    let is_number = |field: &&str| field.trim().parse::<i64>().is_ok();
    let fields: Vec<_> = text.split(',').take(4).collect();
    move_fields(text).is_some()
        || fields.len() > 1 && is_number(&fields[0])
        || fields.iter().copied().filter(is_number).count() > 1
}

fn not_a_move(line: Line) -> ReadError {
    line.error(format!("{} is not a move: expected x,y,milliseconds", quoted(line.text)))
}

/// Two names, a closing code and GomocupJudge's `winner,league`, any of which may be missing.
fn read_trailer(record: &mut Record, lines: &[Line], starts_second: bool) -> Result<(), ReadError> {
    let code_at = |index: usize| lines.get(index).and_then(|line| closing_code(line.text));
    // A name can be a number, so the code is looked for in its usual place first.
    let name_count = [2, 0, 1].into_iter().find(|&index| code_at(index).is_some()).unwrap_or(2);
    let (names, rest) = lines.split_at(name_count.min(lines.len()));
    // A move further down, or a third name, shows that the moves did not end here.
    let has_third_name = code_at(2).is_none() && code_at(3).is_some();
    if has_third_name || lines.iter().any(|line| move_fields(line.text).is_some()) {
        return Err(not_a_move(lines[0]));
    }
    let first = if starts_second { Stone::White } else { Stone::Black };
    for (side, &name) in [first, first.opponent()].into_iter().zip(names) {
        if resembles_move(name.text) {
            return Err(not_a_move(name));
        }
        record.set_name(side, unquoted(name.text));
    }

    let verdict = rest.get(1).and_then(|line| line.text.split_once(','));
    if let Some(rule) = verdict.and_then(|(_, league)| league_rule(league)) {
        record.set_rule(rule);
    }
    // The judge's winner is a place in the pairing and no colour. But whoever loses without a
    // five on the board was to move: the judge records neither a foul nor a late move.
    let last_mover = record.side_to_move().opponent();
    match verdict.map(|(winner, _)| winner.trim()) {
        _ if record.result_on_board().is_some() => {}
        Some("0") => record.set_result(Some(GameResult::Draw)),
        Some("1" | "2") => record.set_win_by(last_mover, "F"),
        _ if code_at(name_count) == Some(TIMEOUT_CODE) => record.set_win_by(last_mover, "T"),
        _ => {}
    }
    Ok(())
}

fn league_rule(league: &str) -> Option<Rule> {
    let name = league.trim().split(|c: char| !c.is_ascii_alphabetic()).next()?;
    if name.eq_ignore_ascii_case("fastgame") { Some(Rule::Freestyle) } else { name.parse().ok() }
}

fn read_our_trailer(record: &mut Record, line: Line) -> Result<(), ReadError> {
    for (key, value) in line.text.split_whitespace().filter_map(|word| word.split_once('=')) {
        match key {
            "rule" => record.set_rule(value.parse().map_err(|error| line.error(error))?),
            "result" => record.read_sgf_result(value),
            _ => {}
        }
    }
    Ok(())
}

/// Whether a name would be taken for another kind of line.
fn is_ambiguous(name: &str) -> bool {
    let name = name.trim_start_matches('\'');
    name.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') && name.contains(',')
        || text::numbers(name).is_some()
        || resembles_move(name)
        || is_header(name)
        || name.starts_with(OUR_TRAILER)
        || name == NO_NAME
}

/// Puts `'` before an ambiguous name, as a spreadsheet does. Its commas go too, for every
/// reader of psq takes numbers between commas for a move.
fn name_line(name: Option<&str>) -> String {
    match name {
        None => NO_NAME.to_owned(),
        Some(name) if is_ambiguous(name) => format!("'{}", name.replace(',', " ")),
        Some(name) => name.to_owned(),
    }
}

fn unquoted(line: &str) -> &str {
    match line.strip_prefix('\'') {
        Some(name) if is_ambiguous(name) => name,
        _ if line == NO_NAME => "",
        _ => line,
    }
}

impl Record {
    /// The game as a Piskvork file. A last line, which Piskvork ignores, keeps rule and result.
    pub fn to_psq(&self) -> String {
        let mut lines = vec![format!("Piskvorky {}, 11:11, 0", self.size())];
        lines.extend(self.moves().iter().map(|played| {
            let (point, time) = (played.point(), played.time().unwrap_or_default());
            format!("{},{},{}", point.x() + 1, point.y() + 1, time.as_millis())
        }));
        let names = Stone::BOTH.map(|side| self.name(side));
        if names != [None, None] {
            lines.extend(names.map(name_line));
        }
        lines.push("-1".to_owned());
        let rule = self.rule.map(|rule| format!(" rule={rule}"));
        let result = self.sgf_result().map(|result| format!(" result={result}"));
        let fields: String = rule.into_iter().chain(result).collect();
        if !fields.is_empty() {
            lines.push(format!("{OUR_TRAILER}{fields}"));
        }
        lines.join("\n") + "\n"
    }
}
