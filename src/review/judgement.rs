//! What a review says of each move.

use crate::engine::Score;
use crate::game::opening::{Action, Choice};
use crate::game::tree::{GameTree, Turn};
use crate::game::{Point, Rows, Stone};
use crate::record::PASS;

pub(super) const PROVED: &str = "wins (proved)";
pub(super) const NOT_PROVED: &str = "wins by the search (not proved)";
pub(super) const BETTER: &str = "was better";
pub(super) const IN_OPENING: &str = " in the opening. ";

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Fault {
    /// It gives away a tenth of the winning chance.
    Inaccuracy,
    /// It gives away a fifth, or loses by force.
    Mistake,
    /// It gives away three tenths, or needlessly loses at once.
    Blunder,
    /// It lets a forced win go.
    MissedWin,
}

impl Fault {
    pub(crate) const ALL: [Self; 4] =
        [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin];
    /// Allowing a five within so many plies is a blunder, however bad the position was.
    const PLAIN_LOSS: u32 = 6;

    /// What is wrong with the move played, given its score and that of the best move.
    pub(crate) fn of(played: Score, best: Score) -> Option<Self> {
        let drop = best.winning_chance() - played.winning_chance();
        let loses = played.is_loss() && !best.is_loss();
        if best.is_win() {
            (!played.is_win()).then_some(Self::MissedWin)
        } else if drop >= 0.3 || loses && played.plies_to_five() <= Some(Self::PLAIN_LOSS) {
            Some(Self::Blunder)
        } else if drop >= 0.2 || loses && drop >= 0.05 {
            Some(Self::Mistake)
        } else {
            (drop >= 0.1).then_some(Self::Inaccuracy)
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder", "missed_win"][self as usize]
    }

    pub(crate) fn label(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder", "Missed win"][self as usize]
    }
}

/// A fault, and what to play instead.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub(crate) fault: Fault,
    /// At least the better move.
    pub(crate) line: Vec<Point>,
    pub(crate) score: Score,
    /// Whether the line is the main line of a checked proof.
    pub(crate) is_proved: bool,
}

/// The judgement of one move.
#[derive(Clone, Debug)]
pub struct MoveReview {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) turn: Turn,
    /// Whether it belongs to a set opening, and so is not judged.
    pub(crate) is_opening: bool,
    /// What the move is worth to its player.
    pub(crate) score: Score,
    pub(crate) advice: Option<Advice>,
    /// The best play in the position before it.
    pub(crate) best_score: Score,
    pub(crate) best_line: Vec<Point>,
}

impl MoveReview {
    /// Whose move it is.
    pub fn side(&self) -> Stone {
        self.turn.ply.side
    }

    pub(crate) fn black_chance(&self) -> f64 {
        if self.side() == Stone::Black { self.score } else { -self.score }.winning_chance()
    }
}

/// The judgement of one decision under an opening rule.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    /// How many stones are on the board after it.
    pub(crate) number: usize,
    /// The colour that its player has after all swaps.
    pub(crate) side: Stone,
    pub(crate) played: Vec<Action>,
    /// What it is worth to its player.
    pub(crate) score: Score,
    pub(crate) fault: Option<Fault>,
    pub(crate) best_score: Score,
    /// Empty where any stones that leave the game level would do.
    pub(crate) better: Vec<Action>,
}

/// The judgements of a game's main line.
pub struct Review<'a> {
    pub(crate) tree: &'a GameTree,
    /// How its sentences name points.
    pub(crate) rows: Rows,
    pub(crate) moves: Vec<MoveReview>,
    pub(crate) decisions: Vec<Decision>,
}

impl Review<'_> {
    pub(crate) fn move_name(&self, judged: &MoveReview) -> String {
        judged
            .turn
            .ply
            .point
            .map_or(PASS.to_owned(), |point| self.rows.name(point, self.tree.size()))
    }

    /// A sentence on the move's fault, with the chances of its player.
    pub(crate) fn remark(&self, judged: &MoveReview) -> Option<String> {
        let advice = judged.advice.as_ref()?;
        let worth = match judged.score {
            score if score.is_loss() => "loses by force".to_owned(),
            score => format!("{} for {}", percent(score.winning_chance()), judged.side()),
        };
        Some(format!("{} ({worth}): {}.", advice.fault.label(), self.advice_text(advice)))
    }

    /// What the better move achieves.
    pub(super) fn advice_text(&self, advice: &Advice) -> String {
        let better = self.rows.name(advice.line[0], self.tree.size());
        match advice.score {
            _ if advice.is_proved => format!("{better} {PROVED}"),
            score if score.is_win() => format!("{better} {NOT_PROVED}"),
            score => format!("{better} {BETTER} ({})", percent(score.winning_chance())),
        }
    }

    pub(crate) fn count(&self, side: Stone, fault: Fault) -> usize {
        let advice =
            self.moves.iter().filter(|m| m.side() == side).filter_map(|m| m.advice.as_ref());
        let decisions =
            self.decisions.iter().filter(|it| it.side == side && it.fault == Some(fault));
        advice.filter(|advice| advice.fault == fault).count() + decisions.count()
    }

    /// Such as `declare 3` or `offer g7 h6`.
    pub(crate) fn actions_text(&self, actions: &[Action]) -> String {
        let points: Vec<_> = actions.iter().filter_map(|action| action.point()).collect();
        let names = self.rows.names(&points, self.tree.size()).join(" ");
        match actions.first() {
            None => "play level stones".to_owned(),
            Some(Action::Place(_) | Action::Pass) => format!("play {names}"),
            Some(Action::Offer(_)) => format!("offer {names}"),
            Some(Action::Keep(_)) => format!("keep {names}"),
            Some(Action::Declare(count)) => format!("declare {count}"),
            Some(Action::Choose(Choice::Black)) => "take Black".to_owned(),
            Some(Action::Choose(Choice::White)) => "take White".to_owned(),
            Some(Action::Choose(Choice::Add)) => "add two stones".to_owned(),
            Some(Action::Choose(Choice::Ten)) => "offer ten".to_owned(),
        }
    }

    /// A sentence on the decision's fault, with the chances of its player.
    pub(crate) fn decision_remark(&self, decision: &Decision) -> Option<String> {
        let [played, better] = [&decision.played, &decision.better].map(|it| self.actions_text(it));
        let [chance, best] =
            [decision.score, decision.best_score].map(|it| percent(it.winning_chance()));
        let (label, side) = (decision.fault?.label(), decision.side);
        Some(format!(
            "{label}{IN_OPENING}{side}'s player chose to {played} ({chance}): to {better} {BETTER} ({best})."
        ))
    }

    pub(crate) fn title(&self) -> String {
        let [black, white] = Stone::BOTH.map(|side| match self.tree.name(side) {
            Some(name) => format!("{name} ({side})"),
            None => side.to_string(),
        });
        format!("{black} against {white}, {} {}", self.tree.rule(), self.tree.size())
    }

    /// A line for each side, with its count of each fault.
    pub(crate) fn summary(&self) -> String {
        let line = |side| {
            let counts = Fault::ALL.map(|fault| {
                format!("{} {}", fault.label().to_lowercase(), self.count(side, fault))
            });
            format!("{side}: {}", counts.join(", "))
        };
        Stone::BOTH.map(line).join("\n")
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_graded_by_the_chance_that_it_gives_away() {
        let (points, win, loss) = (Score::estimate, Score::win_at, Score::loss_at);
        for (played, best, fault) in [
            (points(-60), points(0), None),
            (points(-100), points(0), Some(Fault::Inaccuracy)),
            (points(-200), points(0), Some(Fault::Mistake)),
            (points(-300), points(0), Some(Fault::Blunder)),
            (points(-1500), points(-900), None),
            (loss(20), points(-900), None),
            (loss(20), points(-500), Some(Fault::Mistake)),
            (loss(2), points(-900), Some(Fault::Blunder)),
            (loss(2), loss(20), None),
            (win(21), win(1), None),
            (points(2000), win(9), Some(Fault::MissedWin)),
        ] {
            assert_eq!(Fault::of(played, best), fault, "{played} for {best}");
        }
    }
}
