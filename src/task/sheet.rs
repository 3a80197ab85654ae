//! Positions as HTML that prints as pages of numbered diagrams, with the solutions at the back.

use anyhow::{Context, Result, ensure};
use askama::Template;
use serde::Serialize;

use super::analysis::AnalysisRequest;
use super::budget::Budget;
use super::proof::ProofRequest;
use super::runner::Runner;
use crate::engine::StopFlag;
use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Board, Rows};
use crate::record::{Format, PASS};
use crate::review::percent;
use crate::solver::SolveResult;

const DIAGRAMS_A_PAGE: usize = 6;
/// For a position whose record has no solution. Nodes give the same sheet each time.
const USUAL_NODES: u64 = 200_000;
const MOST_DIAGRAMS: usize = 2_000;

pub(crate) struct SheetRequest<'a> {
    pub(crate) trees: &'a [GameTree],
    /// Takes each position after so many moves, and the rest of the game as its solution.
    pub(crate) after: Option<usize>,
    pub(crate) budget: Budget,
    pub(crate) rows: Rows,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sheet"))]
pub(crate) struct SheetJson {
    pub(crate) html: String,
}

#[derive(Template)]
#[template(path = "sheet.html", config = "src/task/askama.toml")]
struct Sheet {
    problems: Vec<Figure>,
    solutions: Vec<Figure>,
}

struct Figure {
    number: usize,
    svg: String,
    heading: String,
    text: String,
}

impl Runner {
    /// Calls `progress` after each position. It fails once `stop` is raised.
    pub(crate) fn sheet(
        &mut self,
        request: &SheetRequest,
        stop: &StopFlag,
        mut progress: impl FnMut(),
    ) -> Result<String> {
        let count = request.trees.len();
        ensure!(
            count <= MOST_DIAGRAMS,
            "a sheet has at most {MOST_DIAGRAMS} diagrams, not {count}"
        );
        let mut sheet = Sheet { problems: Vec::new(), solutions: Vec::new() };
        for (number, tree) in (1..).zip(request.trees) {
            let added = self.add_figures(&mut sheet, number, tree, request, stop);
            added.with_context(|| format!("diagram {number}"))?;
            ensure!(!stop.is_raised(), "the sheet was stopped");
            progress();
        }
        Ok(sheet.render()?)
    }

    fn add_figures(
        &mut self,
        sheet: &mut Sheet,
        number: usize,
        tree: &GameTree,
        request: &SheetRequest,
        stop: &StopFlag,
    ) -> Result<()> {
        let (node, rows) = (tree.node_after(request.after)?, request.rows);
        let svg =
            |tree: GameTree| anyhow::Ok(String::from_utf8(Format::Svg.write(&[tree], rows)?)?);
        let replay = tree.replay(node)?;
        let title = format!("{} ({})", tree.info("GN").unwrap_or_default(), tree.rule());
        let mut problem =
            Figure { number, svg: svg(tree.line_to(node))?, heading: String::new(), text: title };
        let board = match replay.open_board(rows) {
            Ok(board) => board,
            Err(over) => {
                problem.heading = format!("Nobody is to move, since {over}");
                sheet.problems.push(problem);
                return Ok(());
            }
        };
        problem.heading = format!("{} to move", board.side_to_move());
        sheet.problems.push(problem);
        let later: Vec<_> = tree.main_line().skip_while(|&other| other != node).skip(1).collect();
        let mut plies: Vec<_> = later.iter().filter_map(|&node| tree.ply(node)).collect();
        let comments = later.iter().map(|&node| tree.comment(node)).filter(|text| !text.is_empty());
        let mut text =
            comments.take(3).map(|text| format!("{text:.200}")).collect::<Vec<_>>().join(" ");
        if plies.is_empty() {
            (plies, text) = self.solution(board, request.budget, stop)?;
        }
        let (mut solved, mut names) = (GameTree::setting_up(board), Vec::new());
        let mut tip = NodeId::ROOT;
        for ply in plies {
            tip = solved.play(tip, ply);
            names.push(ply.point.map_or(PASS.to_owned(), |point| rows.name(point, board.size())));
        }
        let heading = names[..names.len().min(20)].join(" ")
            + if names.len() > 20 { " and so on" } else { "" };
        sheet.solutions.push(Figure { number, svg: svg(solved)?, heading, text });
        Ok(())
    }

    /// A proof's main line, or else the engine's move, with a sentence that says which it is.
    fn solution(
        &mut self,
        board: &Board,
        budget: Budget,
        stop: &StopFlag,
    ) -> Result<(Vec<Ply>, String)> {
        let (budget, side) = (budget.or(Budget::nodes(USUAL_NODES)), board.side_to_move());
        let solution = self.prove(&ProofRequest::new(board.clone(), budget), stop)?.solution;
        let (line, text) = match solution.result {
            SolveResult::Win => (solution.line, format!("{side} wins (proved).")),
            SolveResult::Loss => (solution.line, format!("{side} loses (proved).")),
            SolveResult::Unknown(_) => {
                let request = AnalysisRequest::new(board.clone(), budget, 1);
                let best = self.analyze(&request, stop, |_| {})?.lines.swap_remove(0);
                let chance = percent(best.score.winning_chance());
                (
                    best.moves[..1].to_vec(),
                    format!("The engine's move, with {chance} for {side}. No win is proved."),
                )
            }
        };
        let sides = [side, side.opponent()].into_iter().cycle();
        Ok((sides.zip(line).map(|(side, point)| Ply { side, point: Some(point) }).collect(), text))
    }
}
