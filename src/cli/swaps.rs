//! `fivefold swaps`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::options::{Threads, bytes, model};
use super::output::{note, print, stop_on_interrupt};
use super::position::{PositionOptions, numbered};
use crate::book::Book;
use crate::game::Rows;
use crate::game::opening::{OpeningName, OpeningRule};
use crate::review::percent;
use crate::task::{Budget, Memory, Resources, Runner, SwapRow, SwapTable, SwapsRequest};
use crate::util::progress;

/// List an opening's playable fourth moves with their fifth moves, or level openings for Swap2
#[derive(clap::Args)]
pub(super) struct Options {
    /// soosorv-8, taraguchi-10, yamaguchi, rif, swap2 or swap
    #[arg(long, value_name = "RULE", default_value = SwapsRequest::USUAL_OPENING.name())]
    opening: OpeningRule,
    /// The number of fifth moves, if it is declared already
    #[arg(long, value_name = "N")]
    declare: Option<usize>,
    /// Deepen the table for this long
    #[arg(long, value_name = "N")]
    time_ms: Option<u64>,
    /// Deepen the table until each row has had a search of this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// The most memory to use, at least 64
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = value_parser!(u64).range(64..))]
    memory_mb: u64,
    /// A network file, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    /// Keep each search in this book, and go on from what it has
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
        let (mut board, input) =
            (self.position.any_board(self.position.open()?.as_ref())?, &self.position.input);
        board.set_rule(input.setting.rule.or(self.opening.usual_game()).unwrap_or(board.rule()));
        let budget = Budget { time_ms: self.time_ms, nodes: self.nodes, depth: None };
        let request = SwapsRequest { board, opening: self.opening, declare: self.declare, budget };
        let resources = Resources {
            model: Some(model(&self.network)?),
            threads: self.threads.count(),
            memory: Memory::Process(bytes(self.memory_mb)),
            outside: None,
        };
        let book = self.book.as_ref().map(Book::open_or_create).transpose()?;
        let (mut runner, stop, bar) =
            (Runner::new(resources).with_book(book), stop_on_interrupt()?, progress::bar(0));
        let table = runner.swaps(&request, &stop, |so_far| {
            bar.set_length(so_far.to_search as u64);
            bar.set_position(so_far.searched as u64);
            bar.set_message(format!("at {} nodes each, Ctrl-C stops", so_far.nodes));
        });
        bar.finish_and_clear();
        let table = table?;
        if !table.is_complete {
            let (done, all) = (table.searched, table.to_search);
            note(format_args!("warning: only {done} of {all} candidates were searched"));
        }
        let rows = input.rows();
        if self.json { print(json!(table.to_json(rows))) } else { print(to_text(&table, rows)) }?;
        runner.finish()
    }
}

fn to_text(table: &SwapTable, rows: Rows) -> String {
    let SwapsRequest { board, opening, .. } = &table.request;
    let name = OpeningName::of(board).map(|name| format!("{name}, ")).unwrap_or_default();
    let (mut lines, names) =
        (Vec::new(), |points: &[_]| rows.names(points, board.size()).join(" "));
    if table.has_offers() && board.stones().len() == 3 {
        let fourths: Vec<_> = table.rows.iter().map(|row| table.stones(row)[0]).collect();
        lines.push(numbered(board, &fourths, rows) + "\n");
    }
    lines.push(format!(
        "{name}{opening}, {} {}. Scores are for Black.",
        board.rule(),
        board.size()
    ));
    let (heads, width) = match table.has_offers() {
        true => {
            (["rank", "fourth", "declare", "take", "score", "chance", "depth", "fifth moves"], 6)
        }
        false => {
            (["rank", "stones", "replies", "take", "score", "chance", "depth", "White's best"], 11)
        }
    };
    let line = |[rank, stones, count, take, score, chance, depth, moves]: [String; 8]| {
        format!(
            "{rank:>4}  {stones:<width$} {count:>7}  {take:<5} {score:>6} {chance:>6} {depth:>5}  {moves}"
        )
    };
    let cells = |(rank, row): (u32, &SwapRow)| {
        let scored = row
            .lines
            .iter()
            .map(|it| format!("{} {}", names(&it.moves[..1]), row.for_black(it.score)));
        let (score, count) = (table.score(row), table.declare(row).unwrap_or(row.good_moves()));
        let remark = if table.is_playable(row) { "" } else { "  (not playable)" };
        [
            rank.to_string(),
            names(table.stones(row)),
            count.to_string(),
            table.colour(row).to_string(),
            score.to_string(),
            percent(score.winning_chance()),
            row.depth.to_string(),
            scored.collect::<Vec<_>>().join(", ") + remark,
        ]
    };
    lines.push(line(heads.map(String::from)));
    lines.extend((1..).zip(&table.rows).map(cells).map(line));
    let by_offers = (1..)
        .zip(table.by_offers())
        .map(|(count, score): (u32, _)| format!("{count}: {}", percent(score.winning_chance())));
    let by_offers = by_offers.collect::<Vec<_>>().join(", ");
    lines.extend(
        (!by_offers.is_empty())
            .then(|| format!("\nBlack's chance by the number of offers: {by_offers}")),
    );
    lines.join("\n")
}
