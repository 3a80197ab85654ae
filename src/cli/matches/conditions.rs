//! The flags that say how games are played, which `match` and `tune` share.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Result;
use clap::value_parser;

use super::engines::EngineOptions;
use crate::cli::options::{GameOptions, RowOptions};
use crate::game::opening::OpeningRule;
use crate::game::{Rule, Size};
use crate::tools::arena::openings::{Book, Edition};
use crate::tools::arena::{self, DrawRule, Entrant, League, Plan, RecordFormat, ResignRule, Shard};

#[derive(clap::Args)]
pub(in crate::cli) struct Conditions {
    #[command(flatten)]
    game: GameOptions,
    /// Play as in these leagues of Gomocup: freestyle20, freestyle15, fastgame, standard, renju, caro, NAME-final or all
    #[arg(long, value_name = "NAME", value_delimiter = ',', num_args = 1..)]
    league: Vec<String>,
    /// Multiply a league's clocks by this, such as 0.05
    #[arg(long, value_name = "X", requires = "league", value_parser = time_scale)]
    time_scale: Option<f64>,
    /// Openings in any record format, each played with both colours [default: a built-in set]
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) openings: Option<PathBuf>,
    #[command(flatten)]
    rows: RowOptions,
    /// Shuffle the openings with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the engines open by a rule: pro, long-pro, swap, swap2, or for renju rif, yamaguchi, soosorv-8, taraguchi-10
    #[arg(long, value_name = "NAME", conflicts_with_all = ["openings", "seed"])]
    opening: Option<OpeningRule>,
    /// The same as --opening swap2
    #[arg(long, conflicts_with_all = ["opening", "openings", "seed"])]
    swap2: bool,
    /// Games for each pairing [default: 20; two for each of --openings; 100000 with --sprt; 2000 to tune]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(in crate::cli) games: Option<u32>,
    /// Call a game drawn at this many stones; `gomocup` leaves 25 points empty [default: a full board]
    #[arg(long, value_name = "N|gomocup")]
    draw_after: Option<DrawAfter>,
    /// End a game once both engines score one side this far behind, for MOVES (3) moves each
    #[arg(long, value_name = "SCORE[,MOVES]")]
    resign: Option<ResignRule>,
    /// Draw a game once both engines score it this near 0, for MOVES (8) moves each, from STONES (60) on
    #[arg(long, value_name = "SCORE[,MOVES[,STONES]]")]
    draw: Option<DrawRule>,
    /// Start new engine processes for every game, as Gomocup does
    #[arg(long)]
    restart: bool,
    /// The format of the records
    #[arg(long, value_name = "FORMAT", default_value = "sgf")]
    records: RecordFormat,
    /// Play only part K of N, for `fivefold merge` to add up
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub(in crate::cli) engines: EngineOptions,
}

#[derive(Clone, Copy)]
enum DrawAfter {
    Stones(NonZeroU32),
    Gomocup,
}

impl DrawAfter {
    fn stones(self, size: Size) -> u32 {
        match self {
            Self::Stones(stones) => stones.get(),
            Self::Gomocup => (size.area() as u32 - 25).max(1),
        }
    }
}

impl FromStr for DrawAfter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "gomocup" => Ok(Self::Gomocup),
            _ => text.parse().map(Self::Stones).or(Err("expected a number from 1 up, or gomocup")),
        }
    }
}

fn time_scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.parse().ok().filter(|&scale| scale > 0.0 && scale <= 1000.0);
    scale.ok_or("expected a number above 0, such as 0.05")
}

impl Conditions {
    /// The leagues that are named, or else one match outside any league.
    pub(in crate::cli) fn leagues(&self) -> Result<Vec<Option<League>>> {
        let leagues = League::list(&self.league).map_err(anyhow::Error::msg)?;
        Ok(if leagues.is_empty() { vec![None] } else { leagues.into_iter().map(Some).collect() })
    }

    /// The plan and its openings. A match in `out` goes on under the defaults that it began with.
    pub(in crate::cli) fn plan(
        &self,
        engines: &[Vec<String>],
        league: Option<&League>,
        out: Option<&Path>,
    ) -> Result<(Plan, Book)> {
        let implied_rule =
            league.map(|it| it.rule).or(self.opening.and_then(OpeningRule::usual_game));
        let rule = self.game.rule.or(implied_rule).unwrap_or(self.game.rule());
        let size = self.game.size.or(league.map(|it| it.size)).unwrap_or_default();
        let stored = out.and_then(arena::stored_plan);
        let mut book = self.book(Edition::Latest, size, rule)?;
        if self.openings.is_none()
            && stored.as_ref().is_some_and(|it| it.openings != book.fingerprint())
        {
            book = self.book(Edition::First, size, rule)?;
        }

        let mut common = self.engines.common(rule, size);
        if let Some(league) = league {
            common.limits = league.limits(common.limits, self.time_scale.unwrap_or(1.0));
        }
        let of_league = league.is_some_and(League::draws_early).then_some(DrawAfter::Gomocup);
        let opening = if self.swap2 { Some(OpeningRule::Swap2) } else { self.opening };
        let other_opening = opening.filter(|&rule| rule != OpeningRule::Swap2);
        let mut plan = Plan {
            openings: book.fingerprint(),
            swap2: opening == Some(OpeningRule::Swap2),
            opening: other_opening.map(|rule| rule.name().to_owned()),
            draw_after: self.draw_after.or(of_league).map(|rule| rule.stones(size)),
            resign: self.resign,
            draw: self.draw,
            restart: self.restart || league.is_some(),
            records: self.records,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            ..Plan::new(Entrant::list(engines, &common)?, rule, size, self.engines.tolerance_ms)
        };
        if stored.is_some_and(|stored| !stored.enforces_memory) {
            (plan.enforces_memory, plan.tolerance_is_reserve) = (false, false);
        }
        Ok((plan, book))
    }

    fn book(&self, edition: Edition, size: Size, rule: Rule) -> Result<Book> {
        let mut book = match &self.openings {
            Some(path) => Book::read(path, size, rule, self.rows.rows)?,
            None if self.swap2 || self.opening.is_some() => Book::empty(size, rule),
            None => Book::built_in(edition, size, rule),
        };
        if let Some(seed) = self.seed {
            book.shuffle(seed);
        }
        Ok(book)
    }
}
