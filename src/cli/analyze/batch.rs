//! `fivefold analyze --batch`: one JSON request a line, and one answer a line.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use serde_json::json;

use crate::book::Book;
use crate::cli::output::print;
use crate::engine::StopFlag;
use crate::frontends::query::{Analyst, Defaults};
use crate::task::{Memory, Resources};
use crate::util::lines::Lines;

const MAX_REQUEST_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "For many requests")]
pub(super) struct BatchOptions {
    /// Answer one JSON request a line, from stdin or the file. Other options give the defaults
    #[arg(long, conflicts_with_all = ["after", "game", "side", "black", "white", "read_rows"])]
    batch: bool,
    /// Work on this many requests at once, and answer each when it is done
    #[arg(long, value_name = "N", default_value_t = 1, requires = "batch")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

impl BatchOptions {
    pub(super) fn is_asked_for(&self) -> bool {
        self.batch
    }

    /// A worker reads a line only when it is free, so waiting requests stay in the pipe.
    pub(super) fn run(
        &self,
        defaults: Defaults,
        resources: Resources,
        book: Option<PathBuf>,
        file: Option<&Path>,
        memory: usize,
    ) -> Result<()> {
        let workers = usize::from(self.concurrency);
        let memory = Memory::share(memory, workers).map_err(|least| {
            anyhow!("--concurrency {workers} needs --memory-mb {}", least >> 20)
        })?;
        book.as_ref().map(Book::open_or_create).transpose()?;
        let analyst = Analyst { defaults, book, resources: Resources { memory, ..resources } };
        let input: Box<dyn BufRead + Send> = match file.filter(|&path| path != Path::new("-")) {
            Some(path) => Box::new(BufReader::new(
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
            )),
            None => Box::new(BufReader::new(io::stdin())),
        };
        let (lines, stop) = (Mutex::new(Lines::new(input, MAX_REQUEST_BYTES)), StopFlag::new());
        let work = || answer_lines(&analyst, &lines, &stop).inspect_err(|_| stop.raise());
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..workers).map_while(spawn).collect();
            let ours = work();
            others.into_iter().filter_map(|worker| worker.join().ok()).chain([ours]).collect()
        })
    }
}

fn answer_lines(
    analyst: &Analyst,
    lines: &Mutex<Lines<impl BufRead>>,
    stop: &StopFlag,
) -> Result<()> {
    while let Some(line) = lines.lock().ok().and_then(|mut lines| lines.next()) {
        let line = line.context("cannot read the requests")?;
        let answer = match line.text() {
            Ok("") => continue,
            Ok(request) => analyst.answer(request, stop),
            Err(cause) => json!({ "id": null, "error": cause.to_string() }).to_string(),
        };
        if stop.is_raised() {
            break;
        }
        print(answer)?;
    }
    Ok(())
}
