//! The parts of a state that follow from a line of positions, in a game and a study alike.

use std::collections::HashMap;

use crate::game::opening::OpeningName;
use crate::game::{Board, Content, Outcome, Point, Rule, Stone};
use crate::session::analysis::{AnalysisKind, Branch, Cache, Position, outcome_chance};
use crate::session::game::Ending;
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{
    Advice, GameResult, KeptAnalysis, Mode, OpeningState, PlacedStone, PlayerState, Progress, Role,
    State, Step, Summary, TaskKind, Turn, Xy, rounded, xy,
};

const MAX_COMMENT_CHARS: usize = 2000;

pub(in crate::session) fn placed_stones(branch: &Branch) -> Vec<PlacedStone> {
    let (board, so_far) = (&branch.shown().board, &branch.positions[..=branch.at]);
    let plies = so_far.iter().filter_map(|position| position.ply).zip(1..);
    let numbers: HashMap<_, _> =
        plies.map(|(ply, number)| ((ply.point, ply.side), number)).collect();
    let placed = |&point: &Point| {
        let (side, Xy { x, y }) = (side_at(board, point), point.into());
        PlacedStone {
            x,
            y,
            colour: side.into(),
            number: numbers.get(&(Some(point), side)).copied(),
        }
    };
    board.stones().iter().map(placed).collect()
}

fn side_at(board: &Board, point: Point) -> Stone {
    if board.at(point) == Content::Stone(Stone::Black) { Stone::Black } else { Stone::White }
}

/// The stones with the colours in turn, as far as they go. A client that knows only `moves` tells
/// the colours by that.
fn in_turn(board: &Board) -> Vec<Point> {
    let mut counts = [0, 0];
    let mut stones = board.stones().to_vec();
    stones.sort_by_cached_key(|&point| {
        let side = side_at(board, point) as usize;
        counts[side] += 1;
        (counts[side], side)
    });
    stones
}

pub(super) fn progress(branch: &Branch, cache: &Cache) -> Progress {
    let (known, shown) = (cache.along(branch), branch.shown());
    let chances = branch.positions.iter().zip(&known).map(|(position, analysis)| {
        let searched = analysis.as_ref().map(|it| it.black_chance(position.board.side_to_move()));
        position.outcome.as_ref().map(outcome_chance).or(searched).map(rounded)
    });
    let best =
        known[branch.at].as_ref().map(|analysis| KeptAnalysis::new(AnalysisKind::Best, analysis));
    let others = [
        AnalysisKind::Defences,
        AnalysisKind::Balance,
        AnalysisKind::BalanceTwo,
        AnalysisKind::Chosen,
    ]
    .map(|aim| cache.get(shown.key, aim).map(|analysis| KeptAnalysis::new(aim, &analysis)));
    let analyses = std::iter::once(best).chain(others).flatten().collect();
    Progress { graph: chances.collect(), analyses, ..Progress::default() }
}

/// A line for a list, such as `Ada – Bo · renju, 12 stones`.
pub(super) fn title(name: Phrase, board: &Board) -> Phrase {
    phrase!(
        "room-title",
        name = name,
        rule = Phrase::of_rule(board.rule()),
        count = board.stones().len()
    )
}

pub(super) fn game_result(ending: Ending, five: &[Point]) -> GameResult {
    GameResult {
        winner: ending.winner.map(Into::into),
        text: ending.phrase().to_string(),
        reason: ending.reason,
        five: xy(five.iter().copied()),
    }
}

pub(super) fn turn(player: Stone, task: TaskKind) -> Turn {
    Turn { player: player.into(), task, choices: Vec::new(), within: None, outside: None, count: 0 }
}

pub(super) fn short_comment(comment: &str) -> String {
    comment.chars().take(MAX_COMMENT_CHARS).collect()
}

fn step(position: &Position) -> Step {
    Step {
        node: position.node.index(),
        colour: position.ply.map(|ply| ply.side.into()),
        point: position.point().map(Into::into),
        reviewed: false,
        advice: None,
    }
}

/// The state of a board on which either side simply moves.
pub(super) fn state(
    branch: &Branch,
    cache: &Cache,
    role: Role,
    players: [PlayerState; 2],
    progress: Progress,
) -> State {
    let Position { board, outcome, .. } = branch.shown();
    let (side, is_renju) = (board.side_to_move(), board.rule() == Rule::Renju);
    let has_fouls = is_renju && side == Stone::Black && outcome.is_none();
    let later = branch.steps().map(|(before, after)| Step {
        reviewed: cache.is_reviewed(before, after),
        advice: cache.advice(before, after).map(|advice| Advice {
            better: (&advice.better).into(),
            fault: advice.fault,
            proved: advice.is_proved,
        }),
        ..step(after)
    });
    let stones = placed_stones(branch);
    let began_in_turn = stones.iter().map(|stone| stone.number).take(3).eq([1, 2, 3].map(Some));
    let name = if is_renju && began_in_turn { OpeningName::of(board) } else { None };
    State {
        mode: Mode::Study,
        role,
        rule: board.rule().name(),
        width: board.size().width(),
        height: board.size().height(),
        moves: xy(in_turn(board)),
        forbidden: if has_fouls { xy(board.forbidden_points()) } else { Vec::new() },
        players,
        turn: outcome.is_none().then(|| turn(side, TaskKind::Move)),
        result: outcome.as_ref().map(|outcome| {
            let five = if let Outcome::Five(_, row) = outcome { &row[..] } else { &[] };
            game_result(Ending::on_board(outcome, board), five)
        }),
        request: None,
        can_undo: false,
        can_redo: false,
        paused: false,
        watchers: 0,
        comment: String::new(),
        stones,
        to_move: side.into(),
        line: std::iter::once(step(&branch.positions[0])).chain(later).collect(),
        at: branch.at,
        opening: OpeningState { name: name.map(|name| name.to_string()), ..Default::default() },
        clock: None,
        clock_runs: false,
        can_pass: outcome.is_none(),
        progress,
        study: None,
        summary: Summary::default(),
        storage_fault: None,
        threats: Vec::new(),
    }
}
