//! `fivefold match`.

mod engines;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use signal_hook::consts::{SIGINT, SIGTERM};

use self::engines::Engines;
use super::options::GameOptions;
use super::output::{note, write_output};
use crate::tools::arena::openings::Book;
use crate::tools::arena::{
    Entrant, Limits, Plan, Played, RecordFormat, Runner, Shard, Sprt, Summary, Tally,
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
    /// Shuffle the openings with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the engines open by Swap2
    #[arg(long, conflicts_with_all = ["openings", "seed"])]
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
    /// Call a game drawn when this many stones are down
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    draw_after: Option<u32>,
    /// Start new engine processes for every game, as Gomocup does
    #[arg(long)]
    restart: bool,
    /// Keep records and results in this folder; the same command again resumes the match
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let book = self.book()?;
        let plan = self.plan(&book)?;
        let repeats = !plan.swap2 && plan.games as usize > 2 * book.len();
        if repeats && plan.engines.iter().all(|engine| engine.limits.bounds_search()) {
            let fresh = 2 * book.len();
            note(format!(
                "After {fresh} games the openings repeat, and with fixed searches so may the games."
            ));
        }
        if self.out.is_none() && std::io::stderr().is_terminal() {
            note("The games are not kept: --out DIR saves them, and lets the match resume.");
        }

        let stop = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stop))?;
        }
        let (out, concurrency) = (self.out.as_deref(), self.concurrency(&plan));
        let runner = Runner { plan: &plan, book: &book, out, concurrency, stop: &stop };
        let summary = runner.run(progress_watcher())?;
        print_summary(&summary, self.json)?;
        if !summary.finished {
            note(if out.is_some() {
                "Interrupted. The same command resumes."
            } else {
                "Interrupted."
            });
            std::process::exit(INTERRUPTED_STATUS);
        }
        Ok(())
    }

    fn book(&self) -> Result<Book> {
        let (size, rule) = (self.game.size(), self.game.rule());
        let mut book = match &self.openings {
            Some(path) => Book::read(path, size, rule)?,
            None if self.swap2 => Book::empty(size, rule),
            None => Book::built_in(size, rule),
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
        let plan = Plan {
            engines: Entrant::list(&self.engines.0, self.limits)?,
            rule: self.game.rule(),
            size: self.game.size(),
            openings: book.fingerprint(),
            swap2: self.swap2,
            games: self.games.unwrap_or(default_games),
            gauntlet: self.gauntlet,
            tolerance_ms: self.tolerance_ms,
            draw_after: self.draw_after,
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
fn progress_watcher() -> impl FnMut(&Tally, Option<&Played>) {
    let bar = progress::bar(0).with_finish(indicatif::ProgressFinish::AndClear);
    let mut last_logged = Instant::now();
    move |tally, played| {
        bar.set_length(tally.planned);
        bar.set_position(tally.games);
        bar.set_message(tally.brief());
        match played {
            None if tally.games > 0 => {
                bar.reset_eta();
                bar.suspend(|| note(format!("Resuming after {} games.", tally.games)));
            }
            Some(played) if played.is_forfeit() => bar.suspend(|| note(played)),
            _ => {}
        }
        if bar.is_hidden() && last_logged.elapsed() > LOG_INTERVAL {
            last_logged = Instant::now();
            note(format!("{}/{} games: {}", tally.games, tally.planned, tally.brief()));
        }
    }
}

pub(super) fn print_summary(summary: &Summary, json: bool) -> Result<()> {
    let text = if json { serde_json::to_string(summary)? + "\n" } else { summary.to_string() };
    write_output(None, &text)
}
