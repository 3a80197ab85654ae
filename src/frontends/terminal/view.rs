//! One frame of the full screen: the board, the panel beside it and the lines below.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::app::App;
use super::board::{Grid, Painter, stone_symbol};
use super::command::HELP;
use super::wording;
use crate::game::Stone;
use crate::game::opening::Task;
use crate::session::black_chance;
use crate::util::text::one_line;

const PANEL_WIDTH: u16 = 29;
const WIDEST_PANEL: u16 = 40;
const GAP: u16 = 2;
/// Status, message, typed line and buttons.
const FOOTER_HEIGHT: u16 = 4;
const NUMBERS: [&str; 8] = ["1", "2", "3", "4", "5", "6", "7", "8"];
const KEYS: [(&str, &str); 3] = [
    ("arrows, Enter", "move the cursor, play there (or click)"),
    ("Ctrl-Z, Ctrl-Y", "undo, redo"),
    ("Ctrl-C", "leave; an unfinished game is kept"),
];

pub(super) fn draw(frame: &mut Frame, app: &mut App) {
    let (screen, size) = (frame.area(), app.console.session.board().size());
    let has_panel = screen.width >= Grid::least_width(size) + GAP + PANEL_WIDTH;
    let room = Rect {
        width: screen.width - if has_panel { GAP + PANEL_WIDTH } else { 0 },
        height: screen.height.saturating_sub(FOOTER_HEIGHT),
        ..screen
    };
    app.grid = Grid::fit(size, room, app.cursor);
    let (session, grid, has_colour) = (&app.console.session, &app.grid, app.has_colour);
    Painter { buffer: frame.buffer_mut(), session, grid, has_colour }.draw(app.cursor, &app.hint);
    // A small board leaves the panel the height that it needs.
    let footer_top = if has_panel { room.height.min(16) } else { 0 }.max(app.grid.area.bottom());
    if has_panel {
        let left = app.grid.area.right() + GAP;
        let area = Rect::new(left, 0, (screen.width - left).min(WIDEST_PANEL), footer_top);
        frame.render_widget(Paragraph::new(panel(app, area)), area);
    }
    footer(frame, app, Rect { y: footer_top, height: screen.height - footer_top, ..screen });
    if app.shows_help {
        let line = |(words, meaning): &(&str, &str)| Line::from(format!(" {words:<19}{meaning}"));
        let mut lines: Vec<_> = KEYS.iter().chain(&HELP).map(line).collect();
        lines.extend([Line::default(), " Press Enter to go back.".bold().into()]);
        frame.render_widget(Clear, screen);
        frame.render_widget(Paragraph::new(lines), screen);
    }
}

fn panel(app: &App, area: Rect) -> Vec<Line<'static>> {
    let (session, setup) = (&app.console.session, app.console.session.setup());
    let rule = setup.opening.map(|rule| format!(", {rule}")).unwrap_or_default();
    let title = Line::from(format!("{} {}{rule}", setup.rule, setup.size).bold());
    let name = session.opening_name().map(|name| name.to_string()).unwrap_or_default();
    let offers = session.opening().offers_due().filter(|_| session.board().stones().len() < 5);
    let offers = offers.map(|count| format!("  offers: {count}")).unwrap_or_default();
    let mut lines = vec![title, (name + &offers).trim_start().to_owned().into()];
    lines.extend(Stone::BOTH.map(|side| player(app, side)));
    lines.push(Line::default());
    lines.extend(thought(app, area.width));
    lines.push(Line::default());
    let label = |played: Option<_>| played.map_or("pass".to_owned(), |point| session.label(point));
    let labels: Vec<_> = session.moves().map(label).collect();
    let pairs = (1..).step_by(2).zip(labels.chunks(2)).map(|(first, pair)| {
        let moves = (first..).zip(pair).map(|(n, label)| format!("{n:>3}. {label:<4}"));
        Line::from(moves.collect::<String>())
    });
    let room = usize::from(area.height).saturating_sub(lines.len());
    lines.extend(pairs.skip(labels.len().div_ceil(2).saturating_sub(room)));
    lines
}

fn player(app: &App, side: Stone) -> Line<'static> {
    let session = &app.console.session;
    let seat = session.seat(side);
    let (symbol, style) = if session.opening().colours_are_settled() {
        stone_symbol(side, app.has_colour)
    } else {
        (["1", "2"][seat as usize], Style::new())
    };
    let text = format!(" {:>5}  {}", wording::clock(session, seat), wording::name(session, side));
    let acts = session.turn().is_some_and(|(to_act, _)| to_act == seat);
    Line::from(vec![
        Span::styled(format!(" {symbol} "), style),
        if acts { text.bold() } else { text.into() },
    ])
}

/// Always three lines, so that the move list does not jump.
fn thought(app: &App, width: u16) -> [Line<'static>; 3] {
    let Some((side, report)) = &app.thought else { return Default::default() };
    let score = report.score();
    let verdict = match score.plies_to_five() {
        Some(plies) => {
            let winner = if score.is_win() { *side } else { side.opponent() };
            format!("{winner} can force five in {}", plies.div_ceil(2))
        }
        None => format!("Black's chance {:.0}%", 100.0 * black_chance(score, *side)),
    };
    let moves = report.lines()[0].moves().iter().take(usize::from(width - 5) / 4);
    let line: Vec<_> = moves.map(|&point| app.console.session.label(point)).collect();
    [
        verdict.into(),
        format!("depth {}, {} nodes", report.depth(), report.nodes()).dim().into(),
        format!("line {}", line.join(" ")).dim().into(),
    ]
}

fn footer(frame: &mut Frame, app: &mut App, area: Rect) {
    // Spare rows go to the message; in a tiny window the buttons fall off the end.
    let message_height = area.height.saturating_sub(FOOTER_HEIGHT - 1).clamp(1, 2);
    let rows = |top, height| Rect { y: area.y + top, height, ..area }.intersection(area);
    frame.render_widget(status(app), rows(0, 1));

    let warning = app.console.warning.as_ref().filter(|_| !app.message_is_error);
    let mut message = Line::from(one_line(&warning.unwrap_or(&app.message).replace('\n', ". ")));
    if app.has_colour && (app.message_is_error || warning.is_some()) {
        message = message.fg(Color::LightRed);
    }
    frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), rows(1, message_height));

    let typed = Line::from(format!("> {}", app.typed));
    let (width, row) = (typed.width() as u16, rows(1 + message_height, 1));
    let hidden = (width + 1).saturating_sub(area.width);
    frame.render_widget(Paragraph::new(typed).scroll((0, hidden)), row);
    frame.set_cursor_position((width.saturating_sub(hidden), row.y));
    buttons(frame, app, rows(2 + message_height, 1));
}

fn status(app: &App) -> Line<'static> {
    let detail = match app.console.session.ending() {
        Some(ending) => format!(" ({})", ending.reason),
        None if app.is_thinking => match &app.thought {
            Some((_, report)) => format!(", thinking at depth {}", report.depth()),
            None => ", thinking".to_owned(),
        },
        None => String::new(),
    };
    Line::from(vec![wording::status(&app.console.session).bold(), detail.into()])
}

fn buttons(frame: &mut Frame, app: &mut App, mut row: Rect) {
    let session = &app.console.session;
    let mut words = match session.turn() {
        _ if app.console.to_overwrite.is_some() || app.console.draw_is_offered => vec!["yes", "no"],
        Some(_) if session.is_paused() => vec!["go", "undo", "redo"],
        Some(_) if !session.setup().has_human() => vec!["pause", "undo"],
        Some((_, Task::Choose(open))) => open.iter().map(|c| c.word()).chain(["hint"]).collect(),
        Some((_, Task::Declare(most))) => NUMBERS.into_iter().take(most).chain(["hint"]).collect(),
        Some(_) if session.check_pass().is_ok() => {
            vec!["undo", "redo", "hint", "pass", "draw", "resign"]
        }
        Some(_) => vec!["undo", "redo", "hint", "draw", "resign"],
        None => vec!["rematch", "undo"],
    };
    words.splice(0..0, ["help"]);
    words.extend(["restart", "save", "quit"]);
    app.buttons.clear();
    for word in words {
        let width = word.len() as u16 + 2;
        if width <= row.width {
            let area = Rect { width, ..row };
            frame.render_widget(format!(" {word} ").reversed(), area);
            app.buttons.push((area, word));
            row = Rect { x: area.right() + 1, width: row.width.saturating_sub(width + 1), ..row };
        }
    }
}
