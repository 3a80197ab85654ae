//! Piskvork's psq and Gomotur's rec: a line of `x,y,milliseconds` for each move.

use std::iter::Peekable;
use std::time::Duration;

use super::error::ReadError;
use super::intake::{Draft, Intake};
use super::lists;
use super::text::{self, Line, quoted};
use crate::game::tree::{GameResult, GameTree, OPENING_STEPS};
use crate::game::{Rule, Size, Stone};

/// Starts our own last line, because psq has no field for the rule or the winner's colour.
const OUR_TRAILER: &str = "fivefold-psq 1";
/// What Piskvork writes for two people.
const UNNAMED: [&str; 2] = ["homo-1", "homo-2"];
/// What our older files have for a missing name.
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
    let is_opening = |line: &Line| lists::is_game(line.text);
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

pub(super) fn read_rec(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let size = if intake.fallbacks.size.is_some() { None } else { Size::square(REC_SIDE).ok() };
    let mut draft = intake.draft(size);
    let mut lines = text::lines(text).peekable();
    let names = [(); 2].map(|()| lines.next_if(|line| move_fields(line.text).is_none()));
    let names = match names {
        [Some(only), None] if only.number == 2 => [None, Some(only)],
        names => names,
    };
    for (side, name) in Stone::BOTH.into_iter().zip(names) {
        draft.tree.set_name(side, name.map_or("", |line| line.text));
    }
    read_moves(&mut draft, &mut lines, 0)?;
    if let Some(line) = lines.find(|line| closing_code(line.text).is_none()) {
        return Err(not_a_move(line));
    }
    check_end(intake, text)?;
    intake.accept(draft.tree, 1)
}

/// A psq file holds one game, but several can be joined end to end.
pub(super) fn read_psq(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let mut cut_short = check_end(intake, text).err();
    let mut lines = text::lines(text).skip_while(|line| !is_header(line.text)).peekable();
    while let Some(header) = lines.next() {
        let game = read_game(intake, header, &mut lines);
        while lines.next_if(|line| !is_header(line.text)).is_some() {}
        let fault = if lines.peek().is_none() { cut_short.take() } else { None };
        intake.take(fault.map_or(game, Err), header.number)?;
    }
    Ok(())
}

/// Refuses a file that stops inside a move: `10,12,500` cut to `10,1` would be another move.
fn check_end(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let mut backwards = text.rsplit('\n').map(str::trim).filter(|line| !line.is_empty());
    let [last, before] = [(); 2].map(|()| backwards.next().unwrap_or_default());
    let at_end =
        |what| ReadError::at(text.trim_end().lines().count(), format!("{} {what}", quoted(last)));
    let is_unended = text.ends_with(|c: char| c.is_ascii_digit() || c == ',');
    let expects_time = is_header(before) || matches!(move_fields(before), Some((.., Some(_))));
    let lacks_time = expects_time && matches!(move_fields(last), Some((.., None)));
    let is_only_column =
        (expects_time || move_fields(before).is_some()) && closing_code(last) > Some(0);
    // Only a row of 1 or 2 can be the first digit of another.
    let row_is_in_doubt =
        lacks_time && matches!(move_fields(last), Some((_, 1 | 2, _))) && !last.ends_with(',');
    if is_unended && (row_is_in_doubt || is_only_column) {
        return Err(at_end("is only part of a move: the file is cut short"));
    } else if is_unended && move_fields(last).is_some() || lacks_time && !is_header(before) {
        intake.warn(at_end("ends the file abruptly, so it may be cut short"));
    }
    Ok(())
}

fn read_game<'a>(
    intake: &Intake,
    header: Line,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<GameTree, ReadError> {
    let mut fields = header.text.trim_start_matches('"')[10..].split([',', ';', '\t']);
    let size = fields.next().unwrap_or_default().trim_matches('"');
    let size = size.parse::<Size>().map_err(|error| header.error(error))?;
    let starts_second = fields.nth(1).is_some_and(|starter| starter.trim() == "1");
    let mut draft = intake.draft(Some(size));
    read_moves(&mut draft, lines, 1)?;

    let mut trailer: Vec<_> =
        std::iter::from_fn(|| lines.next_if(|l| !is_header(l.text))).collect();
    let ours = trailer.iter().position(|line| line.text.starts_with(OUR_TRAILER));
    let ours = ours.map(|index| trailer.remove(index));
    read_trailer(&mut draft, &trailer, starts_second)?;
    if let Some(line) = ours {
        read_our_trailer(&mut draft.tree, line)?;
    }
    Ok(draft.tree)
}

fn read_moves<'a>(
    draft: &mut Draft,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    origin: i64,
) -> Result<(), ReadError> {
    while let Some((line, (x, y, time))) =
        lines.peek().and_then(|&l| Some((l, move_fields(l.text)?)))
    {
        let name = format_args!("the move {x},{y} (counted from {origin})");
        let played = draft.play(x.saturating_sub(origin), y.saturating_sub(origin), name);
        let node = played.map_err(|cause| line.error(cause))?;
        if let Some(ms) = time.and_then(|ms| ms.try_into().ok()) {
            draft.tree.set_time(node, Duration::from_millis(ms));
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
fn read_trailer(draft: &mut Draft, lines: &[Line], starts_second: bool) -> Result<(), ReadError> {
    let (last_mover, tree) = (draft.side_to_move().opponent(), &mut draft.tree);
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
        tree.set_name(side, unquoted(name.text));
    }

    let verdict = rest.get(1).and_then(|line| line.text.split_once(','));
    if let Some(rule) = verdict.and_then(|(_, league)| league_rule(league)) {
        tree.set_rule(rule);
    }
    // The judge's winner is a place in the pairing and no colour. But whoever loses without a
    // five on the board was to move: the judge records neither a foul nor a late move.
    match verdict.map(|(winner, _)| winner.trim()) {
        _ if tree.result_on_board().is_some() => {}
        Some("0") => tree.set_result(Some(GameResult::Draw)),
        Some("1" | "2") => tree.set_win_by(last_mover, "F"),
        _ if code_at(name_count) == Some(TIMEOUT_CODE) => tree.set_win_by(last_mover, "T"),
        _ => {}
    }
    Ok(())
}

fn league_rule(league: &str) -> Option<Rule> {
    let name = league.trim().split(|c: char| !c.is_ascii_alphabetic()).next()?;
    if name.eq_ignore_ascii_case("fastgame") { Some(Rule::Freestyle) } else { name.parse().ok() }
}

fn read_our_trailer(tree: &mut GameTree, line: Line) -> Result<(), ReadError> {
    for (key, value) in line.text.split_whitespace().filter_map(|word| word.split_once('=')) {
        match key {
            "rule" => tree.set_rule(value.parse().map_err(|error| line.error(error))?),
            "result" if GameResult::parse(value).is_some() => tree.set_info("RE", value),
            "opening" => tree.set_info(OPENING_STEPS, value),
            "opening-moves" => {
                if let Ok(moves) = value.parse() {
                    tree.set_opening_length(moves);
                }
            }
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
        || is_unnamed(name)
}

fn is_unnamed(line: &str) -> bool {
    line == NO_NAME || UNNAMED.contains(&line)
}

/// Puts `'` before an ambiguous name, as a spreadsheet does. Its commas go too, for every
/// reader of psq takes numbers between commas for a move.
fn name_line(tree: &GameTree, side: Stone) -> String {
    match tree.name(side).as_deref() {
        None => UNNAMED[side as usize].to_owned(),
        Some(name) if is_ambiguous(name) => format!("'{}", name.replace(',', " ")),
        Some(name) => name.to_owned(),
    }
}

fn unquoted(line: &str) -> &str {
    match line.strip_prefix('\'') {
        Some(name) if is_ambiguous(name) => name,
        _ if is_unnamed(line) => "",
        _ => line,
    }
}

/// The main line up to any pass. Our last line, which Piskvork ignores, keeps what psq lacks.
pub(super) fn write(tree: &GameTree, out: &mut String) {
    let mut lines = vec![format!("Piskvorky {}, 11:11, 0", tree.size())];
    lines.extend(tree.main_turns().iter().map_while(|turn| {
        let point = turn.ply.point?;
        let time = if turn.is_played { tree.time(turn.node) } else { None };
        Some(format!(
            "{},{},{}",
            point.x() + 1,
            point.y() + 1,
            time.unwrap_or_default().as_millis()
        ))
    }));
    // Piskvork takes the two lines after the moves for names, whatever they hold.
    lines.extend(Stone::BOTH.map(|side| name_line(tree, side)));
    lines.push("-1".to_owned());
    let steps = tree.info(OPENING_STEPS).filter(|word| !word.contains(char::is_whitespace));
    let fields = [
        ("rule", tree.known_rule().map(|rule| rule.to_string())),
        ("result", tree.result_text()),
        ("opening", steps.map(str::to_owned)),
        ("opening-moves", tree.opening_length().map(|moves| moves.to_string())),
    ];
    let fields: String =
        fields.into_iter().filter_map(|(key, value)| Some(format!(" {key}={}", value?))).collect();
    lines.extend((!fields.is_empty()).then(|| format!("{OUR_TRAILER}{fields}")));
    out.extend(lines.iter().flat_map(|line| [line, "\n"]));
}
