//! A match as one HTML page that needs no script and no other file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use askama::Template;

use super::folder::record_path;
use super::merge::{common_plan, each_game};
use super::results::GameSet;
use super::{FinishedGame, Plan, Scoreboard, Summary};
use crate::game::Stone;
use crate::record::{Reader, diagram_with_tips};
use crate::util::save::{self, Otherwise, Ours};

/// The first line of `report.html`, by which an earlier report is known.
const OURS: Ours = Ours::Marked("<!doctype html><!-- fivefold-report 1 -->");
/// A page with more boards is slow to open. Forfeits come first.
const MAX_BOARDS: usize = 500;
const CURVE_POINTS: usize = 300;

#[derive(Template)]
#[template(path = "report.html", config = "src/tools/arena/askama.toml")]
struct Report<'a> {
    title: String,
    plan: &'a Plan,
    summary: Summary,
    curves: Vec<Curve>,
    openings: BTreeMap<usize, OpeningRow>,
    boards: Vec<(&'a FinishedGame, String)>,
}

#[derive(Default)]
struct OpeningRow {
    /// Black's wins, White's wins and draws.
    outcomes: [u64; 3],
    /// Of the first engine.
    points: f64,
    /// The numbers of its games that have a board on the page.
    shown: Vec<u64>,
}

/// Lines over the number of games, in the units of the drawing.
struct Curve {
    title: String,
    low: f64,
    high: f64,
    /// The height of the horizontal axis.
    axis: f64,
    lines: Vec<String>,
}

/// Values by the share of the games that were played by then.
type Series = Vec<(f64, f64)>;

/// Refuses a place for the report before the games are played.
pub(crate) fn check_report(path: &Path) -> Result<()> {
    save::check(path, OURS, Otherwise::Refuse)
}

/// Writes the page for the games of a match's folders. It replaces only an earlier report.
pub(crate) fn save_report(path: &Path, folders: &[PathBuf]) -> Result<()> {
    let plan = common_plan(folders)?;
    let mut games = Vec::new();
    each_game(folders, &plan, GameSet::default(), |folder, game| {
        games.push((game, folder.to_owned()));
        Ok(())
    })?;
    games.sort_by_key(|(game, _)| game.game);
    let mut forfeits_first: Vec<_> = games.iter().map(|(game, _)| game).collect();
    forfeits_first.sort_by_key(|game| !game.is_forfeit());
    let shown: BTreeSet<_> = forfeits_first.iter().take(MAX_BOARDS).map(|it| it.game).collect();

    let (mut openings, mut boards) = (BTreeMap::<_, OpeningRow>::new(), Vec::new());
    for (game, folder) in &games {
        let opening = plan.fixture(game.game).map_or(0, |fixture| fixture.opening);
        let row = openings.entry(opening % plan.opening_count()).or_default();
        row.outcomes[game.winning_side().map_or(2, |side| side as usize)] += 1;
        if Stone::BOTH.iter().any(|&side| game.engine(side) == 0) {
            row.points += game.winner.map_or(0.5, |winner| f64::from(winner == 0));
        }
        if shown.contains(&game.game) {
            row.shown.push(game.game);
            let record = Reader::new().games_in_file(&record_path(folder, game.game, plan.records));
            boards.push((game, diagram_with_tips(&record?.trees[0])?));
        }
    }
    let (summary, curves) = follow(&plan, games.iter().map(|(game, _)| game));
    let title = summary.names().join(", ");
    let page = Report { title, plan: &plan, summary, curves, openings, boards }.render()?;
    save::save(path, page.as_bytes(), OURS, Otherwise::Refuse).map(drop)
}

/// Counts the games in order, and draws how the figures moved.
fn follow<'a>(
    plan: &Plan,
    games: impl ExactSizeIterator<Item = &'a FinishedGame>,
) -> (Summary, Vec<Curve>) {
    let (mut scoreboard, total) = (Scoreboard::new(plan), games.len());
    let [mut elo, mut llr]: [[Series; 3]; 2] = Default::default();
    for (count, game) in (1..).zip(games) {
        scoreboard.add(game);
        if count % total.div_ceil(CURVE_POINTS) == 0 || count == total {
            let (estimate, test) = (scoreboard.first_engine().estimate, scoreboard.sprt());
            let tested = [test.map(|t| t.llr), test.map(|t| t.lower), test.map(|t| t.upper)];
            let values = [estimate.elo, estimate.elo_low, estimate.elo_high].into_iter();
            for (series, value) in elo.iter_mut().chain(&mut llr).zip(values.chain(tested)) {
                if let Some(value) = value.filter(|value| value.is_finite()) {
                    series.push((count as f64 / total as f64, value));
                }
            }
        }
    }
    let summary = scoreboard.summary();
    let mut curves = match &summary.tuning {
        Some(tuning) => Vec::from_iter(tuning.courses.iter().map(|(name, course)| {
            let share = |step| (step + 1) as f64 / course.len() as f64;
            let series = course.iter().enumerate().map(|(step, &value)| (share(step), value));
            Curve::new(name.clone(), &[series.collect()], [f64::INFINITY, f64::NEG_INFINITY])
        })),
        None => {
            let title = format!("Elo of {}, with its 95% interval", plan.engines[0].name);
            let of_test = "Log-likelihood ratio, with its bounds".to_owned();
            vec![Curve::new(title, &elo, [-1.0, 1.0]), Curve::new(of_test, &llr, [-1.0, 1.0])]
        }
    };
    curves.retain(|curve| !curve.lines[0].is_empty());
    (summary, curves)
}

impl Curve {
    /// The scale takes in at least the two values of `span`.
    fn new(title: String, series: &[Series], span: [f64; 2]) -> Self {
        // The first tenth swings too widely to set the scale.
        let settled = series.iter().flatten().filter(|(share, _)| *share >= 0.1);
        let [low, high] = settled.fold(span, |[low, high], &(_, v)| [low.min(v), high.max(v)]);
        let (low, high) = (low.floor(), high.ceil().max(low.floor() + 1.0));
        let y = |value: f64| 30.0 + 180.0 * ((high - value) / (high - low)).clamp(0.0, 1.0);
        let point = |&(x, value): &(f64, f64)| format!("{:.1},{:.1} ", 50.0 + 440.0 * x, y(value));
        let lines = series.iter().map(|points| points.iter().map(point).collect()).collect();
        Self { title, low, high, axis: y(0.0).round(), lines }
    }
}
