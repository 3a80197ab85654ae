//! Yixin-Board's six steps of Soosõrv-8, as turns of the shared opening machine.
//!
//! The board tells the stones and the number, but not the swaps, which no later step depends on.

use anyhow::{Context, Result, ensure};

use crate::engine::ThinkError;
use crate::engine::opening::Planner;
use crate::frontends::gomocup::reply::{Reply, Xy};
use crate::game::opening::{Action, Choice, Opening, OpeningError, OpeningRule};
use crate::game::{Board, Game, Point};

/// The six steps in order. Two of them bring the number of offers that was declared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::frontends::gomocup) enum SoosorvStep {
    Open,
    FirstSwap,
    FourthMove,
    SecondSwap(usize),
    Offer(usize),
    Keep,
}

/// A step, and the opening that has led to it.
pub(in crate::frontends::gomocup) struct Stage {
    step: SoosorvStep,
    opening: Opening,
    game: Game,
    /// The opponent's fifth moves. The board allows symmetric ones, and waits for a choice all the same.
    offers: Vec<Point>,
    pub(in crate::frontends::gomocup) remarks: Vec<Reply>,
}

impl Stage {
    /// Plays the `moves` on a board like `old`.
    pub(in crate::frontends::gomocup) fn new(
        old: &Board,
        step: SoosorvStep,
        moves: &[Point],
    ) -> Result<Self> {
        use SoosorvStep::{FirstSwap, FourthMove, Keep, Offer, Open, SecondSwap};
        OpeningRule::Soosorv8.check_size(old.size()).map_err(anyhow::Error::msg)?;
        let (stones, offers) = moves.split_at(moves.len().min(4));
        let (needed, actions_before, declared) = match step {
            Open => (0..=0, 0, 0),
            FirstSwap => (3..=3, 3, 0),
            FourthMove => (3..=3, 4, 0),
            SecondSwap(count) => (4..=4, 6, count),
            Offer(count) => (4..=4, 7, count),
            Keep => (5..=usize::MAX, 7, offers.len()),
        };
        let or_more = if step == Keep { " or more" } else { "" };
        let (least, count) = (needed.start(), moves.len());
        ensure!(needed.contains(&count), "this step needs {least}{or_more} moves, not {count}");

        let mut stones = stones.iter().copied().map(Action::Place);
        let mut actions: Vec<_> = stones.by_ref().take(3).collect();
        actions.push(Action::Choose(Choice::White));
        actions.extend(stones.chain([Action::Declare(declared), Action::Choose(Choice::Black)]));
        actions.truncate(actions_before);
        actions.extend(offers.iter().copied().map(Action::Offer));

        let mut opening = Opening::new(Some(OpeningRule::Soosorv8));
        let (mut game, mut remarks) = (Game::new(old.size(), old.rule()), Vec::new());
        for action in actions {
            match (opening.apply(action, &mut game), action.point()) {
                (Err(OpeningError::SymmetricOffer(twin)), Some(point)) => {
                    remarks.push(Reply::Message(format!(
                        "the offers {} and {} are symmetric",
                        Xy(twin),
                        Xy(point)
                    )))
                }
                (result, Some(point)) => result.with_context(|| Xy(point))?,
                (result, None) => result?,
            }
        }
        Ok(Self { step, opening, game, offers: offers.to_vec(), remarks })
    }

    pub(in crate::frontends::gomocup) fn board(&self) -> &Board {
        self.game.board()
    }

    /// The engine's turn. If it keeps White, the turn includes the fourth move that it planned.
    pub(in crate::frontends::gomocup) fn decide(
        &self,
        planner: &mut Planner,
    ) -> Result<Vec<Action>, ThinkError> {
        match self.step {
            SoosorvStep::Keep => {
                Ok(vec![Action::Keep(planner.best_offer_for_white(&self.offers)?)])
            }
            _ => planner.turn(&self.opening),
        }
    }

    /// The messages that tell the board of a turn. It asks for the fourth move separately.
    pub(in crate::frontends::gomocup) fn replies(&self, turn: &[Action]) -> Vec<Reply> {
        let points = turn.iter().filter_map(|action| action.point());
        let points = points.map(|point| format!("{} {}", point.x(), point.y()));
        let swaps_for = |side| if turn.contains(&Action::Choose(side)) { "YES" } else { "NO" };
        let texts: Vec<_> = match (self.step, turn) {
            (SoosorvStep::Open, _) => {
                (1..).zip(points).map(|(number, at)| format!("MOVE{number} {at}")).collect()
            }
            (SoosorvStep::FirstSwap, _) => vec![format!("SWAP1 {}", swaps_for(Choice::Black))],
            (SoosorvStep::SecondSwap(_), _) => vec![format!("SWAP2 {}", swaps_for(Choice::White))],
            (_, [.., Action::Declare(count)]) => {
                points.map(|at| format!("MOVE4 {at} {count}")).collect()
            }
            (SoosorvStep::Keep, _) => points.map(|at| format!("MOVE5C {at}")).collect(),
            _ => {
                let all =
                    ["REFRESH".to_owned()].into_iter().chain(points).chain(["DONE".to_owned()]);
                all.map(|text| format!("MOVE5 {text}")).collect()
            }
        };
        texts.iter().map(|text| Reply::Message(format!("SOOSORV {text}"))).collect()
    }
}
