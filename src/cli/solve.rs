//! `fivefold solve`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::destination;
use super::options::{bytes, model};
use super::output::{print, spinner, stop_on_interrupt};
use super::position::{PositionOptions, heading, numbered};
use crate::book::Book;
use crate::game::{Board, Point, Rows, Size, Verdict};
use crate::solver::{
    Alternatives, Length, Method, NoProof, Proof, Solution, SolveLimits, SolveResult, Solver,
};
use crate::task::{Budget, Memory, ProofAnswer, ProofRequest, Resources, Runner};
use crate::util::save::{self, Otherwise, Ours};

/// A proof replaces only an earlier proof.
const EARLIER_PROOF: Ours = Ours::Recognised(&|path: &Path| Proof::read_file(path).is_ok());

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
    /// Go on to find the win of the fewest plies
    #[arg(long, conflicts_with = "check")]
    shortest: bool,
    /// Go on to list every winning first move, and the duals along the main line
    #[arg(long, conflicts_with = "check")]
    all: bool,
    /// Save the proof as an SGF tree
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Check a saved proof and do not search. A flawed one is an error
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rule", "size", "vcf", "save", "nodes", "network"])]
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
            save::check(path, EARLIER_PROOF, Otherwise::Refuse)?;
        }
        let saved = self.check.as_deref().map(Proof::read_file).transpose()?;
        let board = match &saved {
            Some(proof) => proof.board().clone(),
            None => self.position.board(self.position.open()?)?,
        };
        let resources = Resources {
            outside: None,
            model: Some(model(&self.network)?),
            threads: self.threads.into(),
            memory: Memory::Process(bytes(self.memory_mb)),
        };
        let book = self.book.as_ref().map(Book::open_or_create).transpose()?;
        let mut runner = Runner::new(resources).with_book(book);
        let budget = Budget { time_ms: self.time_ms, nodes: self.nodes, depth: None };
        let request = ProofRequest {
            board,
            budget,
            fours_only: self.vcf,
            shortest: self.shortest,
            all: self.all,
        };
        let (stop, progress) = (stop_on_interrupt()?, spinner("Ctrl-C gives up"));
        let answer = match saved {
            Some(proof) => runner.check(proof, budget, &stop),
            None => runner.prove(&request, &stop),
        };
        let answer = answer.map(|mut answer| {
            // Lengths and duals are those of the proof as it was found.
            if self.save.is_some() && !self.shortest && !self.all {
                let solver = Solver::new().memory(bytes(self.memory_mb)).stop_on(stop.clone());
                solver.compact(&mut answer.solution);
            }
            answer
        });
        progress.finish_and_clear();
        let (answer, rows) = (answer?, self.position.input.rows());
        let ProofAnswer { board, solution, .. } = &answer;
        let shown = if self.json {
            print(json!(answer.to_json(rows, false)))
        } else {
            print(to_text(&answer, rows, self.vcf))
        };
        if let (Some(path), SolveResult::Unknown(reason)) = (&self.check, &solution.result) {
            bail!("{} is not accepted: {}", path.display(), reason.describe(rows, board.size()));
        }
        if let (Some(path), SolveResult::Win | SolveResult::Loss) = (&self.save, &solution.result) {
            let Some(proof) = solution.proof() else {
                bail!("the book's proof is too large to save as one tree");
            };
            save::save(path, proof.to_sgf().as_bytes(), EARLIER_PROOF, Otherwise::Refuse)?;
        }
        runner.finish().and(shown)
    }
}

fn to_text(answer: &ProofAnswer, rows: Rows, fours_only: bool) -> String {
    let ProofAnswer { board, solution, .. } = answer;
    let Solution { line, nodes, replies_checked, .. } = solution;
    let mover = board.side_to_move();
    let mut finding = match (&solution.result, &solution.proof) {
        (SolveResult::Unknown(NoProof::Exhausted), _) if fours_only => {
            format!("Unknown: {mover} has no win by continuous fours.")
        }
        (SolveResult::Unknown(reason), _) => {
            format!("Unknown: {}.", reason.describe(rows, board.size()))
        }
        (result, None) => format!(
            "A {} for {mover}{}. The checker accepted the book's proof, in many parts, after \
             playing out {replies_checked} replies.",
            result.name(),
            line.first()
                .map(|&p| format!(", by {}", rows.name(p, board.size())))
                .unwrap_or_default(),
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
    if let Some(length) = answer.length {
        finding += &length_text(length, fours_only);
    }
    if let Some(alternatives) = &answer.alternatives {
        finding += &alternatives_text(alternatives, line, rows, board.size());
    }
    let (diagram, time_ms) = (numbered(board, line, rows), solution.elapsed.as_millis());
    format!("{diagram}\n\n{}\n{finding}\n{nodes} nodes, {time_ms} ms", heading(board))
}

fn length_text(length: Length, fours_only: bool) -> String {
    let Length { plies, plies_without_idle_fours, is_shortest } = length;
    let verdict = match (is_shortest, fours_only) {
        (true, true) => "No win by fours is shorter.",
        (true, false) => "No win is shorter.",
        (false, _) => "A shorter win has not been ruled out.",
    };
    format!(
        "\nPlies: {plies} against the longest defence, and {plies_without_idle_fours} without \
         idle fours, as problem books count. {verdict}"
    )
}

fn alternatives_text(found: &Alternatives, line: &[Point], rows: Rows, size: Size) -> String {
    let names = |points: &[Point]| match points {
        [] => "none".to_owned(),
        _ => rows.names(points, size).join(" "),
    };
    let mut text = format!(
        "\nWinning first moves: {}\nStill open: {}",
        names(&found.winning),
        names(&found.open)
    );
    for &(index, ref others) in &found.duals {
        let main = rows.name(line[index], size);
        text += &format!("\nDual at move {} ({main}): {}", index + 1, names(others));
    }
    text
}

fn foul_at_end(board: &Board, line: &[Point]) -> Option<String> {
    let ((&last, earlier), mut board) = (line.split_last()?, board.clone());
    earlier.iter().try_for_each(|&point| board.play(point)).ok()?;
    match board.verdict(last, board.side_to_move()) {
        Verdict::Fouls(foul) => Some(format!(" (a foul: {foul})")),
        _ => None,
    }
}
