//! The lines of play in what a brain writes while it thinks. The protocol gives them no form, so
//! this reads the three that engines use:
//!
//! ```text
//! INFO PV 1, INFO EVAL -35, INFO BESTLINE 7,7 8,8 and INFO PV DONE, each on a line
//! MESSAGE depth 9-14 multipv 2 ev -35 pv 7,7 8,8
//! MESSAGE (2) -35 | 9-14 | H8 I9
//! ```

use crate::engine::{Line, Score};
use crate::game::{Board, Point};
use crate::util::process::{Evaluation, Reply};

/// The plies of a win whose distance the engine does not know.
const SOME_PLIES: usize = 500;

pub(super) struct Messages<'a> {
    board: &'a Board,
    /// How many lines make an iteration whole.
    wanted: usize,
    /// The lines of the last whole iteration, and those of the one under way.
    whole: Vec<Line>,
    pending: Vec<Line>,
    /// The `INFO` block that is being read. An engine that writes them repeats them as messages.
    block: Option<Block>,
    evaluation: Evaluation,
    pub(super) depth: u32,
    pub(super) nodes: u64,
}

#[derive(Default)]
struct Block {
    /// From 0.
    rank: usize,
    depth: u32,
    score: Option<Score>,
    moves: Vec<Point>,
}

impl<'a> Messages<'a> {
    pub(super) fn new(board: &'a Board, wanted: usize) -> Self {
        let (whole, pending, evaluation) = Default::default();
        Self { board, wanted, whole, pending, block: None, evaluation, depth: 0, nodes: 0 }
    }

    /// Says whether the line ends an iteration.
    pub(super) fn read(&mut self, text: &str) -> bool {
        let lower = text.to_ascii_lowercase();
        let words: Vec<_> = lower.split([' ', '|']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["info", key, ref values @ ..] => self.read_info(key, values),
            ["message" | "debug", ref words @ ..] if self.block.is_none() => {
                self.evaluation.read(text);
                self.message_block(words).is_some_and(|block| self.add(block))
            }
            _ => false,
        }
    }

    fn read_info(&mut self, key: &str, values: &[&str]) -> bool {
        let first = values.first().copied().unwrap_or_default();
        let moves = self.playable(values);
        match (key, &mut self.block) {
            ("pv", Some(block)) if first == "done" => {
                let block = std::mem::take(block);
                return self.add(block);
            }
            ("pv", block) => {
                *block = Some(Block { rank: first.parse().unwrap_or(0), ..Block::default() });
            }
            ("numpv", _) => self.wanted = first.parse().unwrap_or(self.wanted),
            ("totalnodes", _) => self.nodes = first.parse().unwrap_or(self.nodes),
            ("depth", Some(block)) => block.depth = first.parse().unwrap_or(0),
            ("eval", Some(block)) => block.score = score(first),
            ("bestline", Some(block)) => block.moves = moves,
            _ => {}
        }
        false
    }

    fn message_block(&self, words: &[&str]) -> Option<Block> {
        let depth = |word: &str| word.split('-').next()?.parse().ok();
        if let [rank, value, depths, moves @ ..] = words
            && let Some(rank) = rank.strip_prefix('(').and_then(|rank| rank.strip_suffix(')'))
        {
            let rank = rank.parse::<usize>().ok()?.checked_sub(1)?;
            let (depth, moves) = (depth(depths)?, self.playable(moves));
            return Some(Block { rank, depth, score: score(value), moves });
        }
        let after = |keys: &[&str]| {
            words.iter().position(|word| keys.contains(word)).map(|at| &words[at + 1..])
        };
        let value = |keys: &[&str]| after(keys)?.first().copied();
        let rank = value(&["multipv", "rank"]).map_or(Some(1), |rank| rank.parse::<usize>().ok());
        Some(Block {
            rank: rank?.checked_sub(1)?,
            depth: value(&["depth"]).and_then(depth).unwrap_or(0),
            score: score(value(&["ev", "eval", "score"])?),
            moves: self.playable(after(&["pv"])?),
        })
    }

    /// The moves that these words start with, as far as they are on empty points.
    fn playable(&self, words: &[&str]) -> Vec<Point> {
        let mut board = self.board.clone();
        let play = |word: &&str| {
            let point = match Reply::parse(word) {
                Reply::Moves(points) => board.size().point(points[0].0, points[0].1)?,
                _ => word.parse().ok()?,
            };
            board.play(point).ok().map(|()| point)
        };
        words.iter().map_while(play).collect()
    }

    fn add(&mut self, Block { rank, depth, score, moves }: Block) -> bool {
        let (Some(score), Some(&first)) = (score, moves.first()) else { return false };
        self.pending.truncate(rank);
        self.pending.retain(|line| line.moves[0] != first);
        self.pending.push(Line { score, moves });
        let is_whole = rank + 1 >= self.wanted;
        if is_whole || self.whole.len() < self.pending.len() {
            (self.whole, self.depth) = (self.pending.clone(), depth);
            self.whole.sort_by_key(|line| -line.score);
        }
        is_whole
    }

    pub(super) fn lines(&self) -> &[Line] {
        &self.whole
    }

    /// The lines with the engine's move first, unless it gave that move no score.
    pub(super) fn conclude(&mut self, point: Point) -> Option<Vec<Line>> {
        let mut lines = std::mem::take(&mut self.whole);
        let is_played = |line: &Line| line.moves[0] == point;
        if lines.first().is_some_and(is_played) {
            return Some(lines);
        }
        if let Some(line) = self.pending.iter().chain(&lines).find(|line| is_played(line)).cloned()
        {
            let count = lines.len().max(1);
            lines.retain(|line| !is_played(line));
            lines.insert(0, line);
            lines.truncate(count);
            return Some(lines);
        }
        // Lines that lack the move are stale, or name their points in a way that we misread.
        self.depth = self.evaluation.depth.and_then(|d| d.try_into().ok()).unwrap_or(self.depth);
        let score =
            self.evaluation.score.map(from_evaluation).or(lines.first().map(Line::score))?;
        Some(vec![Line { score, moves: vec![point] }])
    }
}

fn score(word: &str) -> Option<Score> {
    let mut evaluation = Evaluation::default();
    evaluation.read(&format!("score {}", word.replace('*', &SOME_PLIES.to_string())));
    evaluation.score.map(from_evaluation)
}

fn from_evaluation(points: i64) -> Score {
    match (Evaluation::WIN - points.abs()) as usize {
        plies if plies > usize::from(u16::MAX) => Score::estimate(points as i32),
        plies if points > 0 => Score::win_at(plies.min(SOME_PLIES)),
        plies => Score::loss_at(plies.min(SOME_PLIES)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    /// What the messages say once the engine has played h8.
    fn concluded(wanted: usize, text: &str) -> Option<String> {
        let board = Board::new(Size::default(), Rule::Freestyle);
        let mut messages = Messages::new(&board, wanted);
        text.split(';').for_each(|line| _ = messages.read(line));
        let shown = |line: &Line| {
            line.moves.iter().fold(line.score.to_string(), |text, point| format!("{text} {point}"))
        };
        let lines = messages.conclude(Size::default().centre())?;
        Some(lines.iter().map(shown).collect::<Vec<_>>().join(", "))
    }

    #[test]
    fn each_form_gives_its_lines() {
        for text in [
            "INFO PV 0;INFO EVAL +M5;INFO BESTLINE 7,7 8,8;INFO PV DONE;MESSAGE ev 1 pv 0,0;\
             INFO PV 1;INFO EVAL -35;INFO BESTLINE 6,6 6,6;INFO PV DONE",
            "MESSAGE depth 9-14 multipv 1 ev +M5 pv 7,7 8,8;MESSAGE multipv 2 ev -35 pv 6,6 99,1",
            "MESSAGE (1) +M5 | 9-14 | H8 I9;MESSAGE (2) -35 | 9-14 | G7;MESSAGE (1) 9 | 10-9 | H8",
        ] {
            assert_eq!(concluded(2, text).as_deref(), Some("+M5 h8 i9, -35 g7"), "{text}");
        }
    }

    #[test]
    fn the_move_that_is_played_comes_first_and_no_score_is_made_up() {
        assert_eq!(concluded(1, "MESSAGE depth 3 ev 20 pv A1 B2").as_deref(), Some("20 h8"));
        assert_eq!(concluded(1, "MESSAGE Depth 3 | Eval -M4").as_deref(), Some("-M4 h8"));
        assert_eq!(concluded(1, "MESSAGE thinking hard"), None);
    }
}
