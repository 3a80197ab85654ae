//! What the referee says of a position. That needs no search, and so no runner.

use serde::Serialize;

use crate::game::{Foul, Game, Outcome, Rows, Rule, Stone, Verdict};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Ruling"))]
pub(crate) struct RulingJson {
    rule: Rule,
    side: Stone,
    legal: Vec<String>,
    fouls: Vec<FoulJson>,
    #[cfg_attr(test, ts(type = r#"Colour | "draw" | null"#))]
    result: Option<&'static str>,
    ending: Option<String>,
    row: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Foul"))]
struct FoulJson {
    r#move: String,
    #[cfg_attr(test, ts(inline))]
    foul: Foul,
}

impl RulingJson {
    pub(crate) fn new(game: &Game, rows: Rows) -> Self {
        let (board, size) = (game.board(), game.board().size());
        let (mut legal, mut fouls, mut row) = (Vec::new(), Vec::new(), Vec::new());
        if game.outcome().is_none() {
            for point in board.empty_points() {
                if let Verdict::Fouls(foul) = board.verdict(point, Stone::Black) {
                    fouls.push(FoulJson { r#move: rows.name(point, size), foul });
                    if board.side_to_move() == Stone::Black {
                        continue;
                    }
                }
                legal.push(rows.name(point, size));
            }
        }
        if let Some(Outcome::Five(_, points)) = game.outcome() {
            row = rows.names(points, size);
        }
        let ending = game.outcome().map(|outcome| match outcome {
            Outcome::Five(..) => "five".to_owned(),
            Outcome::Foul(foul) => foul.to_string().replace(' ', "_"),
            Outcome::Draw if board.is_full() => "full".to_owned(),
            Outcome::Draw => "passes".to_owned(),
        });
        let result = game.outcome().map(|outcome| outcome.winner().map_or("draw", Stone::name));
        Self { rule: board.rule(), side: board.side_to_move(), legal, fouls, result, ending, row }
    }
}
