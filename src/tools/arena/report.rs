//! A match as one HTML page that needs no script and no other file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use quick_xml::escape::escape;

use super::folder::record_path;
use super::merge::{common_plan, each_game};
use super::plan::Plan;
use super::results::{FinishedGame, GameSet};
use super::scoreboard::Scoreboard;
use crate::game::Stone;
use crate::record::{Reader, Record};

pub(crate) const REPORT_START: &str = "<!doctype html><!-- fivefold-report 1 -->";
/// A page with more boards is slow to open. Forfeits come first.
const MAX_BOARDS: usize = 500;
const CURVE_POINTS: usize = 300;

const STYLE: &str = "\
body{font:15px/1.4 system-ui,sans-serif;margin:2em auto;padding:0 1em;max-width:70em;color:#222}\
pre{overflow-x:auto}table{border-collapse:collapse}td,th{padding:.1em .8em;text-align:right}\
tr:nth-child(even){background:#f2f2f2}td:last-child,th:last-child{text-align:left}\
.games{display:grid;grid-template-columns:repeat(auto-fill,minmax(20em,1fr));gap:1.5em}\
figure{margin:0}figure:target{outline:3px solid #27c}.curve{width:34em;max-width:100%;font-size:12px}\
.board{background:#e3bd7a;font-size:10px;text-anchor:middle;dominant-baseline:central}\
.board path,.board circle{stroke:#432;stroke-width:.6}.black text,.white circle{fill:#fff}\
.board g:last-child circle{stroke:#d00;stroke-width:2}";

/// The page for the games of a match's folders.
pub(crate) fn report(folders: &[PathBuf]) -> Result<String> {
    let plan = common_plan(folders)?;
    let mut games = Vec::new();
    each_game(folders, &plan, GameSet::default(), |folder, game| {
        games.push((record_path(folder, game.game, plan.records), game));
        Ok(())
    })?;
    games.sort_by_key(|(_, game)| game.game);

    let mut scoreboard = Scoreboard::new(&plan);
    let (mut elo, mut llr) = ([const { Vec::new() }; 3], [const { Vec::new() }; 3]);
    for (count, (_, game)) in (1..).zip(&games) {
        scoreboard.add(game);
        if count % games.len().div_ceil(CURVE_POINTS) == 0 || count == games.len() {
            let (estimate, test) = (scoreboard.first_engine().estimate, scoreboard.sprt());
            let tested = [test.map(|t| t.llr), test.map(|t| t.lower), test.map(|t| t.upper)];
            let values =
                [estimate.elo, estimate.elo_low, estimate.elo_high].into_iter().chain(tested);
            for (series, value) in elo.iter_mut().chain(&mut llr).zip(values) {
                series.extend(value.filter(|value| value.is_finite()).map(|value| (count, value)));
            }
        }
    }

    let mut shown: Vec<_> = games.iter().collect();
    shown.sort_by_key(|(_, game)| !game.is_forfeit());
    shown.truncate(MAX_BOARDS);
    shown.sort_by_key(|(_, game)| game.game);
    let mut boards = String::new();
    for (path, game) in &shown {
        boards += &figure(&plan, game, &Reader::new().read_file(path)?[0]);
    }
    let is_shown = |game| shown.binary_search_by_key(&game, |(_, game)| game.game).is_ok();
    let openings = opening_rows(&plan, games.iter().map(|(_, game)| game), is_shown);

    let summary = scoreboard.summary();
    let names: Vec<_> = plan.engines.iter().map(|engine| escape(&engine.name)).collect();
    let (title, first) = (names.join(", "), &names[0]);
    let elo = curve(&format!("Elo of {first}, with its 95% interval"), &elo, games.len());
    let llr = curve("Log-likelihood ratio, with its bounds", &llr, games.len());
    Ok(format!(
        "{REPORT_START}\n<html lang=\"en\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width\"><title>{title}</title>\
         <style>{STYLE}</style>\n<h1>{title}</h1><p>{} on {}</p><pre>{}</pre>\n\
         <h2>Cross table</h2><p>Each row's wins-losses-draws against each rank.</p><table>{}</table>\n\
         <h2>Progress</h2>{elo}{llr}\n\
         <h2>Results by opening</h2><table><tr><th>Opening<th>Black won<th>White won<th>Drawn\
         <th>Points of {first}<th>Games{openings}</table>\n\
         <h2>Games</h2><p>{} of {}. Point at a stone for its time, score and depth.</p>\
         <div class=\"games\">{boards}</div></html>\n",
        plan.rule,
        plan.size,
        escape(summary.to_string()),
        html_rows(&summary.cross_table()),
        shown.len(),
        games.len(),
    ))
}

fn html_rows(rows: &[Vec<String>]) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(
            "<tr>{}",
            cells.iter().map(|cell| format!("<{tag}>{}", escape(cell))).collect::<String>()
        )
    };
    rows.iter().enumerate().map(row).collect()
}

fn opening_rows<'a>(
    plan: &Plan,
    games: impl Iterator<Item = &'a FinishedGame>,
    is_shown: impl Fn(u64) -> bool,
) -> String {
    let mut openings = BTreeMap::<usize, Vec<_>>::new();
    for (game, fixture) in games.filter_map(|game| Some((game, plan.fixture(game.game)?))) {
        openings.entry(fixture.opening % plan.opening_count()).or_default().push(game);
    }
    let row = |(opening, games): (usize, Vec<&FinishedGame>)| {
        let [black, white, drawn] = [Some(Stone::Black), Some(Stone::White), None]
            .map(|side| games.iter().filter(|game| game.winning_side() == side).count());
        let own = games.iter().filter(|game| game.black == 0 || game.white == 0);
        let points = own
            .fold(0.0, |sum, game| sum + game.winner.map_or(0.5, |winner| f64::from(winner == 0)));
        let numbers = games.iter().map(|game| game.game).filter(|&game| is_shown(game));
        let links: String =
            numbers.map(|game| format!("<a href=\"#game-{game}\">{game}</a> ")).collect();
        format!("\n<tr><td>{}<td>{black}<td>{white}<td>{drawn}<td>{points}<td>{links}", opening + 1)
    };
    openings.into_iter().map(row).collect()
}

/// A line over the number of games, between two thinner ones. Nothing if it has no points.
fn curve(title: &str, series: &[Vec<(usize, f64)>; 3], games: usize) -> String {
    if series[0].is_empty() {
        return String::new();
    }
    // The first tenth swings too widely to set the scale.
    let settled =
        series.iter().flatten().filter(|(count, _)| 10 * count >= games).map(|point| point.1);
    let (low, high) = settled.fold((-1.0f64, 1.0f64), |(low, high), v| (low.min(v), high.max(v)));
    let (low, high) = (low.floor(), high.ceil());
    let y = |value: f64| 30.0 + 180.0 * ((high - value) / (high - low)).clamp(0.0, 1.0);
    let line = |(points, width): (&Vec<(usize, f64)>, f64)| {
        let point = |&(count, value): &(usize, f64)| {
            format!("{},{:.1} ", 50 + 440 * count / games, y(value))
        };
        let points: String = points.iter().map(point).collect();
        format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"#27c\" stroke-width=\"{width}\"/>"
        )
    };
    let lines: String = series.iter().zip([2.0, 0.5, 0.5]).map(line).collect();
    format!(
        "<svg class=\"curve\" viewBox=\"0 0 500 235\" role=\"img\"><text x=\"50\" y=\"15\">{title}</text>\
         <path d=\"M50 30V210M50 {:.1}H490\" stroke=\"#888\"/><g text-anchor=\"end\">\
         <text x=\"45\" y=\"34\">{high}</text><text x=\"45\" y=\"214\">{low}</text>\
         <text x=\"490\" y=\"230\">{games} games</text></g>{lines}</svg>",
        y(0.0)
    )
}

/// The final position with numbered stones, in cells of 20 units.
fn figure(plan: &Plan, game: &FinishedGame, record: &Record) -> String {
    let (width, height) = (20 * plan.size.width(), 20 * plan.size.height());
    let columns = (10..width).step_by(20).map(|x| format!("M{x} 10V{}", height - 10));
    let rows = (10..height).step_by(20).map(|y| format!("M10 {y}H{}", width - 10));
    let grid: String = columns.chain(rows).collect();
    let mut stones = String::new();
    for (number, played) in (1..).zip(record.moves()) {
        let (point, side) = (played.point(), if number % 2 == 1 { "black" } else { "white" });
        let time =
            played.time().map(|time| format!("{} ms ", time.as_millis())).unwrap_or_default();
        stones += &format!(
            "<g class=\"{side}\" transform=\"translate({} {})\"><title>{},{} {time}{}</title>\
             <circle r=\"9\"/><text>{number}</text></g>",
            20 * point.x() + 10,
            20 * point.y() + 10,
            point.x(),
            point.y(),
            escape(played.comment()),
        );
    }
    let [black, white] = Stone::BOTH.map(|side| escape(&plan.engines[game.engine(side)].name));
    format!(
        "\n<figure id=\"game-{0}\"><svg class=\"board\" viewBox=\"0 0 {width} {height}\"><path d=\"{grid}\"/>\
         {stones}</svg><figcaption><b>{0}. {black} - {white}</b><br>{1}</figcaption></figure>",
        game.game,
        escape(&game.detail)
    )
}
