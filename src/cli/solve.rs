//! `fivefold solve`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::destination;
use super::options::{bytes, model};
use super::output::{print, save, spinner, stop_on_interrupt};
use super::position::{PositionOptions, numbered};
use crate::book::Book;
use crate::engine::StopFlag;
use crate::frontends::query::{Effort, answers};
use crate::game::{Board, Point, Rows, Verdict};
use crate::solver::{Doubt, Method, Proof, Solution, SolveLimits, SolveResult, Solver};

/// Prove a forced win or loss, or check a saved proof
#[derive(clap::Args)]
pub(super) struct Options {
    /// The time for search and check together [default: 10000, and no limit with --nodes or --check]
    #[arg(long, value_name = "N")]
    time_ms: Option<u64>,
    /// The most nodes for the search, which gives a repeatable result
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// A network file to order the moves by, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    /// The most memory to use, at least 32
    #[arg(long, value_name = "N", default_value_t = SolveLimits::DEFAULT_MEGABYTES as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(32..))]
    memory_mb: u64,
    /// The threads of the search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Look only for a win by continuous fours
    #[arg(long)]
    vcf: bool,
    /// Save the proof as an SGF tree
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Check a saved proof and do not search. A flawed one is an error
    #[arg(long, value_name = "FILE", conflicts_with_all = ["GameOptions", "vcf", "save", "nodes", "network"])]
    #[arg(conflicts_with_all = ["input", "black", "white", "side", "after", "game", "read_rows"])]
    check: Option<PathBuf>,
    /// Look for the proof in this book first, and keep a new one in it
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        if let Some(path) = &self.save {
            destination::check(path, self.position.input.file())?;
            ensure!(
                is_replaceable(path),
                "{} exists and is no proof, so it is left alone",
                path.display()
            );
        }
        let saved = self.check.as_deref().map(Proof::read_file).transpose()?;
        let board = match &saved {
            Some(proof) => proof.board().clone(),
            None => self.position.board(self.position.open()?)?,
        };
        let rows = self.position.input.rows();
        let solver = self.solver().guided_by(model(&self.network)?, board.rule())?;
        let (book, stop) =
            (self.book.as_ref().map(Book::open_or_create).transpose()?, stop_on_interrupt()?);
        let solver = solver.stop_on(stop.clone());
        let progress = spinner("Ctrl-C gives up");
        let solution = match saved {
            Some(proof) => solver.check(proof),
            None => {
                self.known(book.as_ref(), &board, &stop)?.unwrap_or_else(|| solver.solve(&board))
            }
        };
        progress.finish_and_clear();
        let kept = book.map_or(Ok(()), |book| book.keep_proof(&solution));
        let shown = if self.json {
            print(answers::solution(&board, &solution, rows))
        } else {
            print(to_text(&board, &solution, rows, self.vcf))
        };
        match (&solution.proof, &self.save, &self.check, &solution.result) {
            (Some((proof, _)), Some(path), ..) => save(path, &proof.to_sgf())?,
            (_, _, Some(path), SolveResult::Unknown(doubt)) => {
                bail!("{} is not accepted: {}", path.display(), doubt.describe(rows, board.size()))
            }
            (None, Some(_), _, SolveResult::Win | SolveResult::Loss) => {
                bail!("the book's proof is too large to save as one tree")
            }
            _ => {}
        }
        kept.and(shown)
    }

    /// The book's proof, if it is of the kind that is asked for.
    fn known(
        &self,
        book: Option<&Book>,
        board: &Board,
        stop: &StopFlag,
    ) -> Result<Option<Solution>> {
        let known = book.map(|book| book.solution(board, stop)).transpose()?.flatten();
        let is_vcf = |known: &Solution| {
            known.result == SolveResult::Win && matches!(known.proof, Some((_, Method::Fours)))
        };
        Ok(known.filter(|known| !self.vcf || is_vcf(known)))
    }

    fn solver(&self) -> Solver {
        let effort = Effort { time_ms: self.time_ms, nodes: self.nodes, depth: None };
        let is_timed = self.check.is_none() || self.time_ms.is_some();
        let time = effort.time(Effort::PROOF_TIME).filter(|_| is_timed);
        let solver = Solver::new().memory(bytes(self.memory_mb)).fours_only(self.vcf);
        let solver = solver.threads(self.threads.into());
        self.nodes.into_iter().fold(time.into_iter().fold(solver, Solver::time), Solver::nodes)
    }
}

/// A proof replaces only an earlier proof.
fn is_replaceable(path: &Path) -> bool {
    let has_content = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    !has_content || Proof::read_file(path).is_ok()
}

fn to_text(board: &Board, solution: &Solution, rows: Rows, fours_only: bool) -> String {
    let Solution { line, nodes, replies_checked, .. } = solution;
    let mover = board.side_to_move();
    let finding = match (&solution.result, &solution.proof) {
        (SolveResult::Unknown(Doubt::Exhausted), _) if fours_only => {
            format!("Unknown: {mover} has no win by continuous fours.")
        }
        (SolveResult::Unknown(doubt), _) => {
            format!("Unknown: {}.", doubt.describe(rows, board.size()))
        }
        (result, None) => format!(
            "A proved {} for {mover}. The book has the proof in many parts, which `book check` verifies.",
            result.name()
        ),
        (result, proof) => {
            let by_fours = matches!(proof, Some((_, Method::Fours)));
            let method = if by_fours { "continuous fours (VCF)" } else { "threats (VCT)" };
            let verb = if *result == SolveResult::Win { "wins by" } else { "loses to" };
            format!(
                "{mover} {verb} {method}.\nMain line: {}{}\n\
                 The checker accepted the proof after playing out {replies_checked} replies.",
                rows.names(line, board.size()).join(" "),
                foul_at_end(board, line).unwrap_or_default(),
            )
        }
    };
    format!(
        "{}\n\n{} {}, {mover} to move (X is Black)\n{finding}\n{nodes} nodes, {} ms",
        numbered(board, line, rows),
        board.rule(),
        board.size(),
        solution.elapsed.as_millis(),
    )
}

fn foul_at_end(board: &Board, line: &[Point]) -> Option<String> {
    let ((&last, earlier), mut board) = (line.split_last()?, board.clone());
    earlier.iter().try_for_each(|&point| board.play(point)).ok()?;
    match board.verdict(last, board.side_to_move()) {
        Verdict::Fouls(foul) => Some(format!(" (a foul: {foul})")),
        _ => None,
    }
}
