//! The review of a tournament in JSON. Games are numbered from 1, in the order of the input.

use std::collections::BTreeMap;

use serde::Serialize;

use super::summary::{Moment, Tally, Tournament};
use crate::game::Stone;
use crate::review::Fault;
use crate::task::json::rounded;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Tournament"))]
pub(crate) struct TournamentJson {
    players: Vec<PlayerJson>,
    games: Vec<ReviewedGameJson>,
    worst: Vec<MomentJson>,
    skipped: Vec<SkippedJson>,
    /// How many of the games an earlier run had reviewed.
    resumed: usize,
    complete: bool,
    /// On request: the page in HTML, and the missed wins in SGF.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) report: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) puzzles: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayerReview"))]
struct PlayerJson {
    name: String,
    games: usize,
    /// The moves and decisions that were judged.
    moves: usize,
    accuracy: f64,
    #[cfg_attr(test, ts(type = "Record<Fault, number>"))]
    faults: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReviewedGame"))]
struct ReviewedGameJson {
    game: usize,
    black: PlayerJson,
    white: PlayerJson,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Moment"))]
struct MomentJson {
    game: usize,
    number: usize,
    side: Stone,
    player: String,
    fault: Option<Fault>,
    /// The winning chance that was given away.
    loss: f64,
    remark: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SkippedGame"))]
struct SkippedJson {
    game: usize,
    reason: String,
}

fn player((name, tally): (String, Tally)) -> PlayerJson {
    let faults = Fault::ALL.map(Fault::name).into_iter().zip(tally.faults).collect();
    PlayerJson { name, games: tally.games, moves: tally.moves, accuracy: tally.accuracy(), faults }
}

impl Tournament<'_> {
    pub(crate) fn to_json(&self) -> TournamentJson {
        let game = |(&game, moments): (&usize, &Vec<Moment>)| {
            let [black, white] = Stone::BOTH.map(|side| {
                let mut tally = Tally::default();
                tally.add(moments, side);
                player((self.name(game, side), tally))
            });
            ReviewedGameJson { game: game + 1, black, white }
        };
        let moment = |(game, moment): (usize, &Moment)| MomentJson {
            game: game + 1,
            number: moment.number,
            side: moment.side,
            player: self.name(game, moment.side),
            fault: moment.fault,
            loss: rounded(moment.loss),
            remark: moment.remark.clone(),
        };
        let skipped = |(game, reason): &(usize, String)| SkippedJson {
            game: game + 1,
            reason: reason.clone(),
        };
        TournamentJson {
            players: self.players().into_iter().map(player).collect(),
            games: self.reviews.iter().map(game).collect(),
            worst: self.worst().into_iter().map(moment).collect(),
            skipped: self.skipped.iter().map(skipped).collect(),
            resumed: self.resumed,
            complete: self.is_complete(),
            report: None,
            puzzles: None,
        }
    }
}
