//! The rating list and its cross table, as JSON and as text.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::games::Games;
use crate::game::Stone;
use crate::tools::arena::stats::bradley_terry::{Fit, Pairing};
use crate::tools::arena::table::aligned;

/// The fit takes time in the cube of this.
const MAX_GROUP: usize = 1000;
/// A wider cross table fits no screen.
const MAX_CROSS_TABLE: usize = 30;

/// An engine whose rating is given.
#[derive(Clone, Debug)]
pub(crate) struct Anchor {
    name: String,
    elo: f64,
}

impl FromStr for Anchor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.rsplit_once('=')
            .and_then(|(name, elo)| {
                Some(Self { name: name.trim().to_owned(), elo: elo.trim().parse().ok()? })
            })
            .filter(|anchor| anchor.elo.abs() <= 1e6)
            .ok_or("expected NAME=ELO, such as old=2000")
    }
}

#[derive(Serialize)]
pub(crate) struct RatingList {
    games: usize,
    skipped: u64,
    repeats: u64,
    /// How many sets of engines there are that never met each other.
    groups: usize,
    /// By group, and the strongest first.
    engines: Vec<Rating>,
    pairings: Vec<Meeting>,
}

#[derive(Serialize)]
struct Rating {
    name: String,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    #[serde(flatten)]
    counts: Counts,
    /// From 1.
    group: usize,
    /// A clean sweep splits its group, and the gap across it is a guess.
    one_sided: bool,
}

/// The games between two places in the list, counted for the first.
#[derive(Serialize)]
struct Meeting {
    engines: [usize; 2],
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    wins: u64,
    losses: u64,
    draws: u64,
}

/// For each player, the counts against each opponent.
type CrossTable = Vec<BTreeMap<usize, Counts>>;

impl RatingList {
    pub(crate) fn new(games: &Games, anchors: &[Anchor]) -> Result<Self> {
        for Anchor { name, .. } in anchors {
            if !games.names.contains(name) {
                let start = format!("{name} (");
                let shared: Vec<_> =
                    games.names.iter().filter(|it| it.starts_with(&start)).collect();
                ensure!(shared.is_empty(), "the anchor {name:?} could be any of {shared:?}");
                bail!("the anchor {name:?} has played no game");
            }
        }
        let table = cross_table(games);
        let groups = groups(&table);
        let mut ranked = Vec::new();
        for (number, group) in (1..).zip(&groups) {
            ranked.extend(rate_group(games, &table, group, number, anchors)?);
        }
        let places: BTreeMap<_, _> =
            ranked.iter().enumerate().map(|(place, (player, _))| (*player, place)).collect();
        let meetings = ranked.iter().flat_map(|(player, _)| {
            table[*player].iter().map(|(opponent, &counts)| Meeting {
                engines: [places[player], places[opponent]],
                counts,
            })
        });
        Ok(Self {
            games: games.games.len(),
            skipped: games.skipped,
            repeats: games.repeats,
            groups: groups.len(),
            pairings: meetings.filter(|meeting| meeting.engines[0] < meeting.engines[1]).collect(),
            engines: ranked.into_iter().map(|(_, rating)| rating).collect(),
        })
    }

    fn cell(&self, us: usize, them: usize) -> String {
        match self.pairings.iter().find(|meeting| meeting.engines == [us.min(them), us.max(them)]) {
            Some(Meeting { counts: c, .. }) if us < them => {
                format!("{}-{}-{}", c.wins, c.losses, c.draws)
            }
            Some(Meeting { counts: c, .. }) => format!("{}-{}-{}", c.losses, c.wins, c.draws),
            None => ".".to_owned(),
        }
    }
}

fn cross_table(games: &Games) -> CrossTable {
    let mut table = vec![BTreeMap::<_, Counts>::new(); games.names.len()];
    for (game, side) in games.games.iter().flat_map(|game| Stone::BOTH.map(|side| (game, side))) {
        let [us, them] = [side, side.opponent()].map(|side| game.players[side as usize]);
        let counts = table[us].entry(them).or_default();
        match game.winner {
            None => counts.draws += 1,
            Some(winner) if winner == side => counts.wins += 1,
            Some(_) => counts.losses += 1,
        }
    }
    table
}

/// The connected components, each sorted, the largest first.
fn groups(table: &CrossTable) -> Vec<Vec<usize>> {
    let (mut groups, mut is_seen) = (Vec::new(), vec![false; table.len()]);
    for first in 0..table.len() {
        let (mut group, mut waiting) = (Vec::new(), vec![first]);
        while let Some(player) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[player], true) {
                group.push(player);
                waiting.extend(table[player].keys());
            }
        }
        group.sort_unstable();
        groups.extend(Some(group).filter(|group| !group.is_empty()));
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

/// Each player of the group with its rating, the strongest first.
fn rate_group(
    games: &Games,
    table: &CrossTable,
    group: &[usize],
    number: usize,
    anchors: &[Anchor],
) -> Result<Vec<(usize, Rating)>> {
    ensure!(
        group.len() <= MAX_GROUP,
        "{} players have met, and the limit is {MAX_GROUP}",
        group.len()
    );
    let place_of =
        |anchor: &Anchor| group.iter().position(|&player| games.names[player] == anchor.name);
    let anchors: Vec<_> =
        anchors.iter().filter_map(|anchor| Some((place_of(anchor)?, anchor.elo))).collect();
    ensure!(anchors.len() <= 1, "engines that are linked by games can have only one anchor");
    let (anchor, base) = anchors.first().copied().unzip();

    let pairings = group.iter().enumerate().flat_map(|(place, &player)| {
        table[player].range(player + 1..).map(move |(opponent, counts)| Pairing {
            players: [place, group.partition_point(|other| other < opponent)],
            wins: counts.wins as f64,
            losses: counts.losses as f64,
            draws: counts.draws as f64,
        })
    });
    let fit = Fit::new(group.len(), pairings.collect());
    let rate = |(place, &player): (usize, &usize)| {
        let (gap, margin) = fit.elo(place, anchor);
        let (name, elo) = (games.names[player].clone(), base.unwrap_or(0.0) + gap);
        let total = |count: fn(&Counts) -> u64| table[player].values().map(count).sum();
        let counts = Counts {
            wins: total(|c| c.wins),
            losses: total(|c| c.losses),
            draws: total(|c| c.draws),
        };
        let (elo_low, elo_high, one_sided) = (elo - margin, elo + margin, fit.is_one_sided);
        (player, Rating { name, elo, elo_low, elo_high, counts, group: number, one_sided })
    };
    let mut ratings: Vec<_> = group.iter().enumerate().map(rate).collect();
    ratings.sort_by(|a, b| b.1.elo.total_cmp(&a.1.elo));
    Ok(ratings)
}

impl fmt::Display for RatingList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = if self.engines.len() <= MAX_CROSS_TABLE { self.engines.len() } else { 0 };
        let mut rows =
            vec![["", "Engine", "Elo", "95%", "Games", "Score"].map(String::from).to_vec()];
        rows[0].extend((self.groups > 1).then(|| "Group".to_owned()));
        rows[0].extend((1..=columns).map(|rank| rank.to_string()));
        for (place, rating) in self.engines.iter().enumerate() {
            let Counts { wins, losses, draws } = rating.counts;
            let games = wins + losses + draws;
            let mut row = vec![
                (place + 1).to_string(),
                rating.name.clone(),
                (rating.elo.round() as i64).to_string(),
                format!("±{:.0}", rating.elo_high - rating.elo),
                games.to_string(),
                format!("{:.1}%", (100 * wins + 50 * draws) as f64 / games as f64),
            ];
            row.extend((self.groups > 1).then(|| rating.group.to_string()));
            row.extend((0..columns).map(|opponent| self.cell(place, opponent)));
            rows.push(row);
        }
        let legend =
            if columns > 0 { "; each row's wins-losses-draws against each rank" } else { "" };
        write!(f, "{} games{legend}\n{}", self.games, aligned(&rows))?;
        if self.groups > 1 {
            writeln!(
                f,
                "The engines fall into {} groups that never met. Ratings compare only within one.",
                self.groups
            )?;
        }
        if self.engines.iter().any(|rating| rating.one_sided) {
            writeln!(
                f,
                "Some engines won or lost every game against the rest. That gap is rated as if one more game were drawn, and may be far larger."
            )?;
        }
        if self.repeats > 0 {
            writeln!(
                f,
                "Left out: {} games that repeat earlier ones move for move.",
                self.repeats
            )?;
        }
        if self.skipped > 0 {
            writeln!(
                f,
                "Left out: {} records that are broken, or lack a result or two different names.",
                self.skipped
            )?;
        }
        Ok(())
    }
}
