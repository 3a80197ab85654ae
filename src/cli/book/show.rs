//! `fivefold book show`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::shared::{FilterOptions, board, hint_at_other_rules};
use crate::book::{Book, Bound, Move, Outcome, Study, Value};
use crate::cli::output::print;
use crate::cli::position::{PositionOptions, numbered};
use crate::game::{Board, Point, Rows};
use crate::review::percent;
use crate::util::text::one_line;

/// List what the book knows of each move of a position
#[derive(clap::Args)]
pub(super) struct Show {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterOptions,
    #[command(flatten)]
    position: PositionOptions,
}

impl Show {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        let (book, board, rows) =
            (Book::open(path)?, board(&self.position)?, self.position.input.rows());
        let study = book.study_of_games(&board, &self.filter.filter())?;
        let opinions = Opinions::of(&book, &board)?;
        if study.moves.is_empty() && opinions.0.is_empty() {
            hint_at_other_rules(&book, &board)?;
        }
        if self.json {
            print(opinions.added_to(to_json(&board, &study, rows), &board, rows))
        } else {
            print(to_text(&board, &study, rows) + &opinions.tables(&board, rows))
        }
    }
}

/// What each outside engine has found in a position, by its name.
pub(in crate::cli) struct Opinions(Vec<(String, Study)>);

impl Opinions {
    pub(in crate::cli) fn of(book: &Book, board: &Board) -> Result<Self> {
        let mut all = Vec::new();
        for name in book.engines()? {
            let study = book.with_scores_of(Some(&name), || book.study(board))?;
            if study.moves.iter().any(|found| found.value.is_some()) {
                all.push((name, study));
            }
        }
        Ok(Self(all))
    }

    pub(in crate::cli) fn added_to(
        &self,
        mut ours: serde_json::Value,
        board: &Board,
        rows: Rows,
    ) -> serde_json::Value {
        let named = |(name, study): &(String, Study)| {
            let mut object = to_json(board, study, rows);
            object["engine"] = name.as_str().into();
            object
        };
        ours["engines"] = self.0.iter().map(named).collect();
        ours
    }

    pub(in crate::cli) fn tables(&self, board: &Board, rows: Rows) -> String {
        let named = |(name, study): &(String, Study)| {
            format!("\n\nBy {}:\n{}", one_line(name), table(board, study, rows))
        };
        self.0.iter().map(named).collect()
    }
}

pub(in crate::cli) fn to_json(board: &Board, study: &Study, rows: Rows) -> serde_json::Value {
    let name = |point| rows.name(point, board.size());
    let move_json = |found: &Move| {
        let mut object = value_json(found.value, found.result, found.is_proved);
        let [wins, draws, losses] = found.games;
        let fields = json!({
            "move": name(found.point),
            "symmetric": twins(study, found).map(name).collect::<Vec<_>>(),
            "label": found.label,
            "tag": found.tag(),
            "comment": found.comment(),
            "wins": wins,
            "draws": draws,
            "losses": losses,
        });
        fields
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| object[key] = value.clone());
        object
    };
    let mut object = value_json(study.entry.value, study.result, study.is_proved);
    object["rule"] = board.rule().name().into();
    object["size"] = board.size().to_string().into();
    object["side"] = board.side_to_move().name().into();
    object["best"] =
        study.moves.iter().find(|found| found.is_best).map(|found| name(found.point)).into();
    object["comment"] = study.entry.comment.as_str().into();
    object["moves"] = distinct(study).map(move_json).collect();
    object
}

fn value_json(value: Option<Value>, result: Option<Outcome>, is_proved: bool) -> serde_json::Value {
    let bound = value.map(|value| match value.bound {
        Bound::None => "none",
        Bound::Upper => "upper",
        Bound::Lower => "lower",
        Bound::Exact | Bound::Grown => "exact",
    });
    json!({
        "score": value.map(|value| value.points),
        "depth": value.map(|value| value.depth),
        "bound": bound,
        "plies_to_five": value.and_then(Value::plies_to_five),
        "result": result.map(Outcome::name),
        "proved": is_proved,
    })
}

pub(super) fn to_text(board: &Board, study: &Study, rows: Rows) -> String {
    let (mover, entry) = (board.side_to_move(), &study.entry);
    let points: Vec<_> = distinct(study).map(|found| found.point).collect();
    let mut text = format!(
        "{}\n\n{} {}, {mover} to move (X is Black)",
        numbered(board, &points, rows),
        board.rule(),
        board.size()
    );
    if let Some(result) = study.result {
        text += &format!("\nA {} for {mover}.", result_text(result, study.is_proved));
    }
    if let Some(value) = entry.value {
        text += &format!("\nScore {} at depth {}.", score_text(value), value.depth);
    }
    entry.comment.lines().for_each(|line| text += &format!("\n> {}", one_line(line)));
    text + "\n" + &table(board, study, rows)
}

pub(in crate::cli) fn table(board: &Board, study: &Study, rows: Rows) -> String {
    if study.moves.is_empty() {
        return "The book has no move here.".to_owned();
    }
    let line = |cells: [&str; 8]| {
        let [rank, name, result, score, chance, depth, games, notes] = cells;
        let line = format!(
            "{rank:>4} {name:>5}  {result:<12} {score:>7} {chance:>7} {depth:>5} {games:>14}  {notes}"
        );
        line.trim_end().to_owned()
    };
    let row = |(rank, found): (u32, &Move)| {
        let of_value = |show: fn(Value) -> String| found.value.map(show).unwrap_or_default();
        let [wins, draws, losses] = found.games;
        let label = found.tag().map(String::from).into_iter().chain([found.label.clone()]);
        let mut notes: Vec<_> =
            label.filter(|text| !text.is_empty()).map(|text| format!("[{text}]")).collect();
        let same: Vec<_> = twins(study, found).collect();
        if !same.is_empty() {
            notes.push(format!("(also {})", rows.names(&same, board.size()).join(" ")));
        }
        notes.extend(found.comment().lines().next().map(|first| first.chars().take(60).collect()));
        line([
            &rank.to_string(),
            &rows.name(found.point, board.size()),
            &found.result.map(|result| result_text(result, found.is_proved)).unwrap_or_default(),
            &of_value(score_text),
            &of_value(|value| percent(value.score().winning_chance())),
            &of_value(|value| value.depth.to_string()),
            &if found.game_count() > 0 {
                format!("{wins}/{draws}/{losses}")
            } else {
                String::new()
            },
            &one_line(&notes.join(" ")),
        ])
    };
    let header =
        line(["rank", "move", "result", "score", "chance", "depth", "won/drawn/lost", "notes"]);
    [header].into_iter().chain((1..).zip(distinct(study)).map(row)).collect::<Vec<_>>().join("\n")
}

/// One of the points of each move, and any other that has a label of its own.
fn distinct(study: &Study) -> impl Iterator<Item = &Move> {
    study.moves.iter().filter(|found| {
        found.same_as == found.point
            || study
                .moves
                .iter()
                .any(|first| first.point == found.same_as && first.label != found.label)
    })
}

/// The other points that are the same move by symmetry.
fn twins(study: &Study, found: &Move) -> impl Iterator<Item = Point> {
    let same = study
        .moves
        .iter()
        .filter(|other| other.same_as == found.same_as && other.point != found.point);
    same.map(|other| other.point)
}

fn result_text(result: Outcome, is_proved: bool) -> String {
    format!("{} {}", if is_proved { "proved" } else { "claimed" }, result.name())
}

fn score_text(value: Value) -> String {
    match (value.outcome(), value.plies_to_five(), value.bound) {
        (Some(Outcome::Win), None, _) => "+M".to_owned(),
        (Some(_), None, _) => "-M".to_owned(),
        (None, _, Bound::Upper) => format!("<={}", value.score()),
        (None, _, Bound::Lower) => format!(">={}", value.score()),
        _ => value.score().to_string(),
    }
}
