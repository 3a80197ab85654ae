//! One frame of the full screen: the board, the panel beside it and the lines below.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::app::{App, Overlay};
use super::board::{Grid, Painter, stone_symbol};
use super::command::help;
use super::wording::{self, say};
use crate::game::Stone;
use crate::game::opening::Task;
use crate::session::language::{Phrase, phrase};
use crate::util::text::one_line;

const PANEL_WIDTH: u16 = 29;
const WIDEST_PANEL: u16 = 40;
const GAP: u16 = 2;
/// Status, message, typed line and buttons.
const FOOTER_HEIGHT: u16 = 4;
const NUMBERS: [&str; 8] = ["1", "2", "3", "4", "5", "6", "7", "8"];
const KEYS: [(&str, &str); 3] =
    [("arrows, Enter", "help-arrows"), ("Ctrl-Z, Ctrl-Y", "help-undo"), ("Ctrl-C", "help-leave")];

pub(super) fn draw(frame: &mut Frame, app: &mut App) {
    let (screen, size) = (frame.area(), app.console.game().board().size());
    let has_panel = screen.width >= Grid::least_width(size) + GAP + PANEL_WIDTH;
    let room = Rect {
        width: screen.width - if has_panel { GAP + PANEL_WIDTH } else { 0 },
        height: screen.height.saturating_sub(FOOTER_HEIGHT),
        ..screen
    };
    app.grid = Grid::fit(size, room, app.cursor);
    let (game, grid, has_colour) = (app.console.game(), &app.grid, app.has_colour);
    Painter { buffer: frame.buffer_mut(), game, grid, has_colour }
        .draw(app.cursor, &app.console.hint);
    // A small board leaves the panel the height that it needs.
    let footer_top = if has_panel { room.height.min(16) } else { 0 }.max(app.grid.area.bottom());
    if has_panel {
        let left = app.grid.area.right() + GAP;
        let area = Rect::new(left, 0, (screen.width - left).min(WIDEST_PANEL), footer_top);
        frame.render_widget(Paragraph::new(panel(app, area)), area);
    }
    footer(frame, app, Rect { y: footer_top, height: screen.height - footer_top, ..screen });
    if let Some(overlay) = &app.overlay {
        let mut texts = match overlay {
            Overlay::Help => help(&KEYS),
            Overlay::Games(texts) | Overlay::Sentences(texts) => texts.clone(),
        };
        let room = usize::from(screen.height.saturating_sub(2)).max(1);
        match overlay {
            Overlay::Games(_) if texts.len() > room => {
                texts.truncate(room - 1);
                texts.push(say(phrase!("term-list-the-rest")));
            }
            // A review ends with what matters most. Each sentence may take two rows.
            Overlay::Sentences(_) => drop(texts.drain(..texts.len().saturating_sub(room / 2))),
            _ => {}
        }
        let mut lines: Vec<Line> = texts.iter().map(|text| format!(" {text}").into()).collect();
        lines.extend([Line::default(), format!(" {}", say(phrase!("term-back"))).bold().into()]);
        frame.render_widget(Clear, screen);
        frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }), screen);
    }
}

fn panel(app: &App, area: Rect) -> Vec<Line<'static>> {
    let (game, setup) = (app.console.game(), app.console.game().setup());
    let rule = setup.opening.map(|rule| format!(", {rule}")).unwrap_or_default();
    let title =
        Line::from(format!("{} {}{rule}", say(Phrase::of_rule(setup.rule)), setup.size).bold());
    let name = game.opening_name().map(|name| name.to_string()).unwrap_or_default();
    let offers = match game.opening().offers_due() {
        Some(count) if game.board().stones().len() < 5 => {
            format!("  {}", say(phrase!("count-offers", count = count)))
        }
        _ => String::new(),
    };
    let mut lines = vec![title, (name + &offers).trim_start().to_owned().into()];
    lines.extend(Stone::BOTH.map(|side| player(app, side)));
    lines.push(Line::default());
    lines.extend(thought(app, area.width));
    lines.push(Line::default());
    let label =
        |played: Option<_>| played.map_or(say(phrase!("a-pass")), |point| game.label(point));
    let labels: Vec<_> = game.moves().map(label).collect();
    let pairs = (1..).step_by(2).zip(labels.chunks(2)).map(|(first, pair)| {
        let moves = (first..).zip(pair).map(|(n, label)| format!("{n:>3}. {label:<4}"));
        Line::from(moves.collect::<String>())
    });
    let room = usize::from(area.height).saturating_sub(lines.len());
    lines.extend(pairs.skip(labels.len().div_ceil(2).saturating_sub(room)));
    lines
}

fn player(app: &App, side: Stone) -> Line<'static> {
    let game = app.console.game();
    let seat = game.seat(side);
    let (symbol, style) = if game.opening().colours_are_settled() {
        stone_symbol(side, app.has_colour)
    } else {
        (["1", "2"][seat as usize], Style::new())
    };
    let text = format!(" {:>5}  {}", wording::clock(game, seat), wording::name(game, side));
    let acts = game.turn().is_some_and(|(to_act, _)| to_act == seat);
    Line::from(vec![
        Span::styled(format!(" {symbol} "), style),
        if acts { text.bold() } else { text.into() },
    ])
}

/// Always three lines, so that the move list does not jump.
fn thought(app: &App, width: u16) -> [Line<'static>; 3] {
    let Some((side, analysis)) = &app.console.thought else { return Default::default() };
    let score = analysis.score();
    let verdict = match score.plies_to_five() {
        Some(plies) => {
            let winner = if score.is_win() { *side } else { side.opponent() };
            phrase!("term-forces-five", side = winner, count = plies.div_ceil(2) as usize)
        }
        None => phrase!(
            "term-chance",
            percent = (100.0 * analysis.black_chance(*side)).round() as usize
        ),
    };
    let moves = analysis.lines[0].moves.iter().take(usize::from(width - 5) / 4);
    let line: Vec<_> = moves.map(|&point| app.console.game().label(point)).collect();
    [
        say(verdict).into(),
        say(phrase!("searched", depth = analysis.depth as usize, nodes = analysis.nodes as usize))
            .dim()
            .into(),
        line.join(" ").dim().into(),
    ]
}

fn footer(frame: &mut Frame, app: &mut App, area: Rect) {
    // Spare rows go to the message; in a tiny window the buttons fall off the end.
    let message_height = area.height.saturating_sub(FOOTER_HEIGHT - 1).clamp(1, 2);
    let rows = |top, height| Rect { y: area.y + top, height, ..area }.intersection(area);
    frame.render_widget(status(app), rows(0, 1));

    let warning = if app.message_is_error { None } else { app.console.warning() };
    let mut message =
        Line::from(one_line(&warning.as_ref().unwrap_or(&app.message).replace('\n', ". ")));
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
    let detail = match app.console.game().ending() {
        Some(ending) => format!(" ({})", say(ending.reason_phrase())),
        None if app.console.is_thinking => match &app.console.thought {
            Some((_, analysis)) => {
                format!(" · {}", say(phrase!("term-thinking-at", depth = analysis.depth as usize)))
            }
            None => format!(" · {}", say(phrase!("thinking"))),
        },
        None => String::new(),
    };
    Line::from(vec![wording::status(app.console.game()).bold(), detail.into()])
}

fn buttons(frame: &mut Frame, app: &mut App, mut row: Rect) {
    let game = app.console.game();
    let mut words = match game.turn() {
        _ if app.console.to_overwrite.is_some() || app.console.draw_is_offered() => {
            vec!["yes", "no"]
        }
        Some(_) if game.is_paused() => vec!["go", "undo", "redo"],
        Some(_) if !game.setup().has_human() => vec!["pause", "undo"],
        Some((_, Task::Choose(open))) => open.iter().map(|c| c.word()).chain(["hint"]).collect(),
        Some((_, Task::Declare(most))) => NUMBERS.into_iter().take(most).chain(["hint"]).collect(),
        Some(_) if game.check_pass().is_ok() => {
            vec!["undo", "redo", "hint", "pass", "draw", "resign"]
        }
        Some(_) => vec!["undo", "redo", "hint", "draw", "resign"],
        None => vec!["rematch", "review", "undo"],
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
