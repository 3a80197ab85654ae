//! `fivefold match`.

mod engines;

use std::io::IsTerminal;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use tempfile::TempDir;

use self::engines::Engines;
use super::derived;
use super::options::{GameOptions, RowOptions};
use super::output::{note, print_text_or_json, stop_on_interrupt};
use crate::game::opening::OpeningRule;
use crate::game::{Rule, Size};
use crate::tools::arena::openings::{Book, Edition};
use crate::tools::arena::{
    self, DrawRule, Entrant, FinishedGame, Limits, Log, Plan, REPORT_START, RecordFormat,
    ResignRule, Runner, Scoreboard, Shard, Sprt,
};
use crate::util::cores;
use crate::util::progress;

const DEFAULT_GAMES: u32 = 20;
const DEFAULT_SPRT_GAMES: u32 = 100_000;
/// How often the score is written to a stderr that is no terminal, such as a cluster's log.
const LOG_INTERVAL: Duration = Duration::from_secs(60);
/// What shells report for Ctrl-C.
const INTERRUPTED_STATUS: i32 = 130;

/// Play Gomocup engines against each other
#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    game: GameOptions,
    /// Openings in any record format, each played with both colours [default: a built-in set]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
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
    /// Games for each pairing [default: 20; two for each of --openings; 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Play the first engine against each other one, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine is shown to be ELO1 rather than ELO0 stronger, or the reverse
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games at a time [default: the processors, divided by an engine's threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// How late a move may be before it loses
    #[arg(long, value_name = "N", default_value_t = 1000)]
    tolerance_ms: u32,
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
    /// Keep records and results in this folder; the same command again resumes the match, and a larger --games extends it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Add the whole dialogue to this file, with times and stderr, for `fivefold replay`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write one HTML page with the tables, the curves and the games
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// The format of the records
    #[arg(long, value_name = "FORMAT", default_value = "sgf")]
    records: RecordFormat,
    /// Play only part K of N, for `fivefold merge` to add up
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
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

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let book = self.book()?;
        let plan = self.plan(&book)?;
        let repeats = plan.opening_rule().is_none() && plan.games as usize > 2 * book.len();
        if repeats && plan.engines.iter().all(|engine| engine.limits.bounds_search()) {
            let fresh = 2 * book.len();
            note(format!(
                "After {fresh} games the openings repeat, and with fixed searches so may the games."
            ));
        }
        if self.out.is_none() && std::io::stderr().is_terminal() {
            note("The games are not kept: --out DIR saves them, and lets the match resume.");
        }

        let scratch = self.prepare_report()?;
        let out = self.out.as_deref().or(scratch.as_ref().map(TempDir::path));
        let (log, stop) = (&Log::open(self.log.as_deref())?, &stop_on_interrupt()?);
        let runner = Runner {
            plan: &plan,
            book: &book,
            out,
            log,
            concurrency: self.concurrency(&plan),
            stop,
        };
        let summary = runner.run(progress_watcher())?;
        print_text_or_json(&summary, self.json)?;
        if let Some((path, folder)) = self.report.as_ref().zip(out) {
            derived::save(path, REPORT_START, &arena::report(&[folder.to_owned()])?)?;
        }
        drop(scratch);
        if !summary.finished {
            note(if self.out.is_some() {
                "Interrupted. The same command resumes."
            } else {
                "Interrupted."
            });
            std::process::exit(INTERRUPTED_STATUS);
        }
        Ok(())
    }

    /// Checks the report's place. A report is made from a folder, so without `--out` this gives one.
    fn prepare_report(&self) -> Result<Option<TempDir>> {
        let Some(path) = &self.report else { return Ok(None) };
        // The match's own folder may not exist yet.
        if self.out.as_deref().is_none_or(|out| out.exists() || path.parent() != Some(out)) {
            derived::check(path, REPORT_START)?;
        }
        Ok(self.out.is_none().then(TempDir::new).transpose()?)
    }

    fn rule(&self) -> Rule {
        self.game.rule.or(self.opening.and_then(OpeningRule::usual_game)).unwrap_or_default()
    }

    fn book(&self) -> Result<Book> {
        let book = self.book_of(Edition::Latest)?;
        match self.out.as_deref().and_then(arena::stored_plan) {
            Some(stored) if self.openings.is_none() && stored.openings != book.fingerprint() => {
                self.book_of(Edition::First)
            }
            _ => Ok(book),
        }
    }

    fn book_of(&self, edition: Edition) -> Result<Book> {
        let (size, rule) = (self.game.size(), self.rule());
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

    fn plan(&self, book: &Book) -> Result<Plan> {
        let default_games = match (self.sprt, &self.openings) {
            (Some(_), _) => DEFAULT_SPRT_GAMES,
            (None, Some(_)) => 2 * book.len() as u32,
            (None, None) => DEFAULT_GAMES,
        };
        let swap2 = self.swap2 || self.opening == Some(OpeningRule::Swap2);
        let plan = Plan {
            engines: Entrant::list(&self.engines.0, self.limits)?,
            rule: self.rule(),
            size: self.game.size(),
            openings: book.fingerprint(),
            swap2,
            opening: self.opening.filter(|_| !swap2).map(|rule| rule.name().to_owned()),
            games: self.games.unwrap_or(default_games),
            gauntlet: self.gauntlet,
            tolerance_ms: self.tolerance_ms,
            draw_after: self.draw_after.map(|rule| rule.stones(self.game.size())),
            resign: self.resign,
            draw: self.draw,
            restart: self.restart,
            sprt: self.sprt,
            records: self.records,
            shard: self.shard.unwrap_or(Shard::WHOLE),
        };
        plan.check()?;
        Ok(plan)
    }

    fn concurrency(&self, plan: &Plan) -> usize {
        let threads = plan.engines.iter().map(|engine| engine.limits.threads()).max().unwrap_or(1);
        self.concurrency.map_or((cores() / usize::from(threads)).max(1), usize::from)
    }
}

/// Shows the running score, and each forfeit as it happens.
fn progress_watcher() -> impl FnMut(&Scoreboard, Option<&FinishedGame>) {
    let bar = progress::bar(0).with_finish(indicatif::ProgressFinish::AndClear);
    let (mut last_logged, mut has_warned) = (Instant::now(), false);
    move |scoreboard, played| {
        bar.set_length(scoreboard.planned);
        bar.set_position(scoreboard.games);
        bar.set_message(scoreboard.brief());
        match played {
            None if scoreboard.games > 0 => {
                bar.reset_eta();
                bar.suspend(|| note(format!("Resuming after {} games.", scoreboard.games)));
            }
            Some(played) if played.is_forfeit() => bar.suspend(|| note(played)),
            _ => {}
        }
        if scoreboard.repeats > 0 && !std::mem::replace(&mut has_warned, true) {
            bar.suspend(|| note("Warning: a game repeats an earlier one, so the engines may be deterministic. With --sprt, repeats count once."));
        }
        if bar.is_hidden() && last_logged.elapsed() > LOG_INTERVAL {
            last_logged = Instant::now();
            note(format!(
                "{}/{} games: {}",
                scoreboard.games,
                scoreboard.planned,
                scoreboard.brief()
            ));
        }
    }
}
