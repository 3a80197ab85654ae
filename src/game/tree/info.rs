//! What is known of the game as a whole: players, result and opening.

use super::nodes::{GameTree, NodeId};
use super::properties::letter;
use crate::game::{Outcome, Stone, Verdict};
use crate::util::text::one_line;

/// The properties of a whole game, apart from its names, result, size and rule.
pub(crate) const GAME_INFO: [&str; 17] = [
    "GN", "EV", "RO", "DT", "PC", "BR", "WR", "BT", "WT", "TM", "OT", "ON", "SO", "GC", "AN", "CP",
    "US",
];
pub(crate) const NAMES: [&str; 2] = ["PB", "PW"];
/// Our own property: how many moves belong to a set opening.
pub(crate) const OPENING_LENGTH: &str = "OPENING";
/// Our own property: the opening rule with its stones, swaps and offers, as one word.
pub(crate) const OPENING_STEPS: &str = "XO";

/// Our own property: what the engine has found about the positions of a study.
pub(crate) const ANALYSIS: &str = "XA";

/// Who won, on the board or otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum GameResult {
    /// This side won.
    Win(Stone),
    /// Nobody won.
    Draw,
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl GameResult {
    /// Reads `B+R`, `White`, `1-0`, `Draw`, `黑胜` and their kind.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let (winner, manner) = text.split_once('+').unwrap_or((&text, ""));
        let winner = winner.trim().trim_end_matches(" wins").trim_end_matches(" won");
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        // Chinese and Japanese results name a side, perhaps a manner, and then its fate.
        let side = match winner.chars().next() {
            Some('黑' | '黒' | '先') => Some(Stone::Black),
            Some('白' | '后' | '後') => Some(Stone::White),
            _ => None,
        };
        match winner {
            // ORC Game Center writes a draw as `B+Draw`.
            _ if matches!(manner.trim(), "draw" | "jigo") => Some(Self::Draw),
            "b" | "black" | "1-0" => Some(Self::Win(Stone::Black)),
            "w" | "white" | "0-1" => Some(Self::Win(Stone::White)),
            "0" | "d" | "draw" | "jigo" | "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Self::Draw),
            _ if has(&["和", "平", "引き分け", "引分", "満局"]) => Some(Self::Draw),
            _ if has(&["黑胜", "黑勝", "黒勝"]) => Some(Self::Win(Stone::Black)),
            _ if has(&["白胜", "白勝"]) => Some(Self::Win(Stone::White)),
            _ if has(&["胜", "勝"]) => side.map(Self::Win),
            _ if has(&["负", "負"]) => side.map(|loser| Self::Win(loser.opponent())),
            _ => None,
        }
    }
}

impl GameTree {
    /// A property of the whole game. It may stand on any node of the main line.
    pub(crate) fn info(&self, name: &str) -> Option<&str> {
        self.main_line()
            .find_map(|node| self.get(node, name))
            .filter(|text| !text.trim().is_empty())
    }

    /// Sets a property of the whole game. A blank text removes it.
    pub(crate) fn set_info(&mut self, name: &str, text: &str) {
        let holders: Vec<_> =
            self.main_line().filter(|&node| self.get(node, name).is_some()).collect();
        holders.into_iter().for_each(|node| self.unset(node, name));
        if !text.trim().is_empty() {
            self.add(NodeId::ROOT, name, text);
        }
    }

    /// A player's name, on one line.
    pub(crate) fn name(&self, side: Stone) -> Option<String> {
        self.info(NAMES[side as usize]).map(one_line).filter(|name| !name.is_empty())
    }

    pub(crate) fn set_name(&mut self, side: Stone, name: &str) {
        self.set_info(NAMES[side as usize], &one_line(name));
    }

    /// The result that is stated, or else the one that the main line's last move brings about.
    pub(crate) fn result(&self) -> Option<GameResult> {
        self.info("RE").and_then(GameResult::parse).or_else(|| self.result_on_board())
    }

    /// How a win came about, if not on the board: see [`Self::set_win_by`].
    pub(crate) fn manner_of_win(&self) -> Option<&str> {
        let (winner, manner) = self.info("RE")?.split_once('+')?;
        let manner = manner.trim();
        let is_word = !matches!(manner, "" | "1") && manner.chars().all(char::is_alphanumeric);
        let is_win = matches!(GameResult::parse(winner), Some(GameResult::Win(_)));
        (is_word && is_win).then_some(manner)
    }

    /// The result as SGF has it: `B+1`, `W+R` or `0`.
    pub(crate) fn result_text(&self) -> Option<String> {
        Some(result_text(self.result()?, self.manner_of_win()))
    }

    pub(crate) fn set_result(&mut self, result: Option<GameResult>) {
        self.set_info("RE", &result.map(|result| result_text(result, None)).unwrap_or_default());
    }

    /// Records a win by resignation (`R`), on time (`T`) or by forfeit (`F`).
    pub(crate) fn set_win_by(&mut self, winner: Stone, manner: &str) {
        self.set_info("RE", &result_text(GameResult::Win(winner), Some(manner)));
    }

    pub(crate) fn result_on_board(&self) -> Option<GameResult> {
        let changes_stones = |&node: &NodeId| {
            self.sets_up(node) || self.ply(node).is_some_and(|p| p.point.is_some())
        };
        let last = self.main_line().filter(changes_stones).last()?;
        let (side, point) = self.ply(last).and_then(|ply| Some((ply.side, ply.point?)))?;
        let mut board = self.position(last).ok()?;
        let is_full = board.is_full();
        board.take_back(point).ok()?;
        match board.verdict(point, side) {
            Verdict::Wins(_) => Some(GameResult::Win(side)),
            Verdict::Fouls(_) => Some(GameResult::Win(Stone::White)),
            Verdict::Continues => is_full.then_some(GameResult::Draw),
        }
    }

    /// How many of the first moves were set, or chosen under an opening rule, if that is stated.
    pub(crate) fn opening_length(&self) -> Option<usize> {
        self.get(NodeId::ROOT, OPENING_LENGTH)?.trim().parse().ok()
    }

    pub(crate) fn set_opening_length(&mut self, moves: usize) {
        self.set(NodeId::ROOT, OPENING_LENGTH, &moves.to_string());
    }
}

fn result_text(result: GameResult, manner: Option<&str>) -> String {
    match result {
        GameResult::Draw => "0".to_owned(),
        GameResult::Win(side) => format!("{}+{}", letter(side), manner.unwrap_or("1")),
    }
}
