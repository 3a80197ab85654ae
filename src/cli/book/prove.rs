//! `fivefold book prove`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::shared::{WorkOptions, board};
use super::show;
use crate::book::{Goal, Progress};
use crate::cli::options::model;
use crate::cli::output::{note, print, spinner};
use crate::cli::position::PositionOptions;
use crate::game::{Point, Rows, Size, Stone};

/// How often progress is logged where there is no terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

/// Prove a win of any size in jobs, and keep the proof in the book
#[derive(clap::Args)]
pub(super) struct Prove {
    /// The side whose win is to be proved [default: the one that the engine favours]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["black", "white"]).map(|name| Stone::BOTH[usize::from(name.eq_ignore_ascii_case("white"))]))]
    winner: Option<Stone>,
    /// The solver's time for one position, before it is split [default: a million nodes, about a second]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    job_ms: Option<u32>,
    /// A network file, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    #[command(flatten)]
    work: WorkOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
}

impl Prove {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        let (root, rows) = (board(&self.position)?, self.position.input.rows());
        let network = &model(&self.network)?;
        network.weights(root.rule())?;
        let (book, bar, logged) =
            (self.work.open(path)?, spinner("Ctrl-C stops"), Mutex::new(Instant::now()));
        let progress = |so_far: &Progress| {
            let (jobs, line) = (so_far.jobs, line_text(so_far, rows, root.size()));
            let text =
                format!("{jobs} jobs, roughly {} to go, now at {line}", rounded(so_far.jobs_left));
            let mut logged = logged.lock().expect("no thread panics");
            if !std::io::stderr().is_terminal() && logged.elapsed() >= LOG_INTERVAL {
                *logged = Instant::now();
                note(&text);
            }
            bar.set_message(format!("Ctrl-C stops\n{text}"));
        };
        let ended = self.work.run(|work| {
            let winner =
                self.winner.map_or_else(|| Goal::likely_winner(&root, network, work), Ok)?;
            let job_time = self.job_ms.map(|ms| Duration::from_millis(ms.into()));
            let goal = Goal { root: &root, winner, job_time, network };
            Ok((winner, book.prove(goal, work, &progress)?))
        });
        bar.finish_and_clear();
        let ((winner, end), study) = (ended?, book.study(&root)?);
        let (status, sentence) = match end.verdict {
            _ if study.is_proved => ("proved", "The checker has accepted the proof.".to_owned()),
            Some(true) => (
                "shard",
                "This shard's part is proved. With all parts in one book, prove finishes it."
                    .to_owned(),
            ),
            Some(false) => {
                ("exhausted", format!("No win for {winner} was found, and no move is left to try."))
            }
            None => (
                "stopped",
                format!(
                    "Stopped at {}, with roughly {} jobs to go. The same command goes on from there.",
                    line_text(&end, rows, root.size()),
                    rounded(end.jobs_left)
                ),
            ),
        };
        if self.json {
            let mut object = show::to_json(&root, &study, rows);
            object["goal"] = winner.name().into();
            object["status"] = status.into();
            object["jobs"] = end.jobs.into();
            object["jobs_left"] = rounded(end.jobs_left).into();
            return print(object);
        }
        print(format_args!(
            "{}\n{} job(s). {sentence}",
            show::to_text(&root, &study, rows),
            end.jobs
        ))
    }
}

/// The first two digits, since it is only a guess.
fn rounded(count: u64) -> u64 {
    count - count % 10u64.pow(count.max(10).ilog10() - 1)
}

/// Such as `h8 i9 (2/35) j10`, where 2 of the 35 replies to h8 are beaten.
fn line_text(progress: &Progress, rows: Rows, size: Size) -> String {
    let word = |&(point, share): &(Point, Option<[usize; 2]>)| {
        rows.name(point, size)
            + &share.map(|[beaten, all]| format!(" ({beaten}/{all})")).unwrap_or_default()
    };
    match progress.line.iter().map(word).collect::<Vec<_>>().join(" ") {
        line if line.is_empty() => "the start".to_owned(),
        line => line,
    }
}
