//! What the engine does at each step of each opening rule.

use rand::seq::SliceRandom;

use super::budget::Budget;
use super::planner::{Planner, after, points_for};
use crate::engine::{Engine, Limits, Score, StopFlag, ThinkError};
use crate::game::opening::{
    Action, Area, Choice, Opening, OpeningName, OpeningRule, Swap2Action, Task,
};
use crate::game::{Board, Point, Stone};

/// A score within this many points of zero favours neither colour.
const EVEN: i32 = 30;
/// The most offers that the engine declares. Soosõrv-8 allows no more.
const MOST_DECLARED: usize = 8;
/// How many of the 26 openings are drawn to choose from, so that games vary.
const OPENINGS_DRAWN: usize = 8;
/// How many fourth moves are compared to choose one, and how many to judge an opening.
const FOURTH_MOVES: usize = 9;
const FOURTH_MOVES_IN_PREVIEW: usize = 2;

/// By how many points a choice falls short, and the number of offers to declare with it.
type Cost = (i32, Option<usize>);

impl Planner<'_> {
    /// What the player to act should do, in order: all the stones that are due with the number
    /// to declare, a choice, all the offers that are due, or the one to keep.
    ///
    /// A choice that rests on the chooser's next stones is followed by them.
    pub(crate) fn turn(&mut self, opening: &Opening) -> Result<Vec<Action>, ThinkError> {
        let (board, budget) = (self.board.clone(), Budget::new(self.limits));
        Ok(match opening.turn(&board).1 {
            Task::Move => vec![Action::Place(self.search(&board, self.limits)?.best_move())],
            Task::Place(_) => self.place(opening, budget)?,
            Task::Choose(open) => self.choose(opening, open, budget)?,
            Task::Declare(most) => {
                let scores = self.scores_by_offers(&board, most.min(MOST_DECLARED), budget)?;
                vec![Action::Declare(most_even(&scores).1.unwrap_or(1))]
            }
            Task::Offer => {
                let left = opening.offers_due().unwrap_or(1) - opening.offers().len();
                let mut moves = self.fifth_moves(&board, left, opening.offers(), budget)?;
                // Their order must not tell White which to keep.
                moves.shuffle(self.random);
                moves.into_iter().map(|(point, _)| Action::Offer(point)).collect()
            }
            Task::Keep => vec![Action::Keep(self.best_offer_for_white(opening.offers())?)],
        })
    }

    fn place(&mut self, opening: &Opening, budget: Budget) -> Result<Vec<Action>, ThinkError> {
        use OpeningRule::{LongPro, Pro, Swap, Swap2};
        let (board, areas) = (self.board.clone(), opening.stones_due());
        let (stones, cost) = match (opening.rule(), board.stones().len() + areas.len()) {
            // No swap follows, so the best stone is the strongest.
            (Some(Pro | LongPro), _) => {
                (self.aim(&areas, Score::INFINITE.points(), budget)?.0, None)
            }
            (Some(Swap | Swap2), _) => (self.balance(areas.len(), 0)?.0, None),
            // Later stones can still even out any first two.
            (_, ..3) => (self.random_line(&areas).ok_or(ThinkError::BoardFull)?, None),
            (_, 3) => self.three_stones(opening, &areas, budget)?,
            (_, 4) => self.fourth_move(opening, &board, FOURTH_MOVES, budget)?,
            _ => (self.aim(&areas, 0, budget)?.0, None),
        };
        Ok(placing(opening, &board, &stones, cost))
    }

    /// The stones that complete the most even of some of the 26 openings.
    fn three_stones(
        &mut self,
        opening: &Opening,
        areas: &[Area],
        budget: Budget,
    ) -> Result<(Vec<Point>, Option<Cost>), ThinkError> {
        let board = self.board.clone();
        let (mut lines, mut names) = (Vec::new(), Vec::new());
        for _ in 0..OPENINGS_DRAWN {
            let line = self.random_line(areas).ok_or(ThinkError::BoardFull)?;
            let name = OpeningName::of(&after(&board, &line));
            if !names.contains(&name) {
                names.push(name);
                lines.push(line);
            }
        }
        self.least_cost(lines, budget, |this, line, share| {
            let board = after(&board, line);
            Ok(match opening.rule() {
                Some(OpeningRule::Rif) => (this.scores_by_offers(&board, 2, share)?[1].abs(), None),
                Some(OpeningRule::Yamaguchi) => {
                    most_even(&this.scores_by_offers(&board, MOST_DECLARED, share)?)
                }
                _ => {
                    let (_, cost) =
                        this.fourth_move(opening, &board, FOURTH_MOVES_IN_PREVIEW, share)?;
                    cost.unwrap_or((i32::MAX, None))
                }
            })
        })
    }

    /// The best of White's `tried` likeliest fourth moves, by the scores of the offers after each.
    fn fourth_move(
        &mut self,
        opening: &Opening,
        board: &Board,
        tried: usize,
        budget: Budget,
    ) -> Result<(Vec<Point>, Option<Cost>), ThinkError> {
        let mut moves = self.likely_moves(board)?;
        moves.retain(|&point| {
            opening.rule().is_none_or(|rule| rule.area_of(4).contains(point, board.size()))
        });
        let lines = moves.into_iter().take(tried).map(|point| vec![point]);
        self.least_cost(lines, budget, |this, line, share| {
            let count = opening.offers_due().unwrap_or(MOST_DECLARED);
            Ok(fourth_move_cost(
                opening,
                &this.scores_by_offers(&after(board, line), count, share)?,
            ))
        })
    }

    fn choose(
        &mut self,
        opening: &Opening,
        open: &[Choice],
        budget: Budget,
    ) -> Result<Vec<Action>, ThinkError> {
        use OpeningRule::{Rif, Soosorv8, Taraguchi10, Yamaguchi};
        let board = self.board.clone();
        let offers = opening.offers_due().unwrap_or(1);
        let choice = match (opening.rule(), board.stones().len()) {
            // Later swaps decide the colours, so take the one that steers the opening.
            (Some(Taraguchi10), ..3) => Choice::colour(board.side_to_move()),
            (Some(Soosorv8 | Taraguchi10), 3) => return self.choose_before_fourth(opening, budget),
            (Some(Rif | Yamaguchi | Soosorv8 | Taraguchi10), 3 | 4) => {
                let for_black = self.scores_by_offers(&board, offers, budget)?[offers - 1];
                match (for_black > 0, open.contains(&Choice::Ten)) {
                    (true, true) => Choice::Ten,
                    (true, false) => Choice::Black,
                    (false, _) => Choice::White,
                }
            }
            _ => match self.choose_by_score(open.contains(&Choice::Add), budget)? {
                Swap2Action::AddTwo(stones) => {
                    return Ok([
                        vec![Action::Choose(Choice::Add)],
                        stones.map(Action::Place).into(),
                    ]
                    .concat());
                }
                Swap2Action::TakeWhite(_) => Choice::White,
                _ => Choice::Black,
            },
        };
        Ok(vec![Action::Choose(choice)])
    }

    /// White plays move 4 and the other player then chooses, so White needs an even move.
    fn choose_before_fourth(
        &mut self,
        opening: &Opening,
        mut budget: Budget,
    ) -> Result<Vec<Action>, ThinkError> {
        let board = self.board.clone();
        let (stones, cost) = self.fourth_move(opening, &board, FOURTH_MOVES, budget.share(2))?;
        // Of many noisy scores one is bound to look even, so a deeper search must confirm it.
        let declared = cost.and_then(|(_, count)| count);
        let count = declared.or(opening.offers_due()).unwrap_or(1);
        let scores = self.scores_by_offers(&after(&board, &stones), count, budget)?;
        let miss = declared
            .map_or_else(|| fourth_move_cost(opening, &scores).0, |_| scores[count - 1].abs());
        if cost.is_none() || miss > EVEN {
            return Ok(vec![Action::Choose(Choice::Black)]);
        }
        Ok([vec![Action::Choose(Choice::White)], placing(opening, &board, &stones, cost)].concat())
    }

    /// The last choice of colour, with White to move. Swap2 `may_add` two stones instead.
    fn choose_by_score(
        &mut self,
        may_add: bool,
        mut budget: Budget,
    ) -> Result<Swap2Action, ThinkError> {
        let board = self.board.clone();
        let report =
            self.search(&board, &budget.share(if may_add { 2 } else { 1 }).into_limits())?;
        let for_white = points_for(Stone::White, &board, report.score());
        // An even opening leaves nothing to choose, and its author may know it well.
        if may_add && for_white.abs() <= EVEN && !self.must_stop(&budget) {
            let (stones, miss) = self.aim(&[Area::Anywhere; 2], 0, budget)?;
            if miss.is_some_and(|miss| miss <= EVEN) {
                return Ok(Swap2Action::AddTwo([stones[0], stones[1]]));
            }
        }
        Ok(if for_white < 0 {
            Swap2Action::TakeBlack
        } else {
            Swap2Action::TakeWhite(report.best_move())
        })
    }
}

/// What a fourth move costs its player, from Black's scores with 1, 2, … offers after it.
fn fourth_move_cost(opening: &Opening, scores: &[i32]) -> Cost {
    let (best, worst) = (scores[0], scores[scores.len() - 1]);
    match opening.rule() {
        Some(OpeningRule::Soosorv8) => most_even(scores),
        // The opponent profits if ten offers all favour Black, or if not even one does.
        Some(OpeningRule::Taraguchi10) => (worst.max(-best).max(0), None),
        _ => (worst, None),
    }
}

/// The number of offers whose score is nearest to zero.
fn most_even(scores: &[i32]) -> Cost {
    let costs = (1..).zip(scores).map(|(count, score)| (score.abs(), Some(count)));
    costs.min().unwrap_or((i32::MAX, None))
}

/// Puts down the stones, and declares the number that was found with them if the rule asks for one.
fn placing(opening: &Opening, board: &Board, stones: &[Point], cost: Option<Cost>) -> Vec<Action> {
    let declares = matches!(
        (opening.rule(), board.stones().len() + stones.len()),
        (Some(OpeningRule::Yamaguchi), 3) | (Some(OpeningRule::Soosorv8), 4)
    );
    let count = cost.and_then(|(_, count)| count).unwrap_or(MOST_DECLARED / 2);
    stones
        .iter()
        .copied()
        .map(Action::Place)
        .chain(declares.then_some(Action::Declare(count)))
        .collect()
}

impl Engine {
    /// The turn of Swap2 for the 0, 3 or 5 stones that are on the board. It does not play it.
    pub(crate) fn swap2_action(
        &mut self,
        limits: &Limits,
        stop: &StopFlag,
        random: &mut impl rand::Rng,
    ) -> Result<Swap2Action, ThinkError> {
        let mut planner = Planner::new(self, limits, stop, random);
        match planner.board.stones().len() {
            0 => planner.balance(3, 0).map(|(at, _)| Swap2Action::Open([at[0], at[1], at[2]])),
            stones => planner.choose_by_score(stones == 3, Budget::new(limits)),
        }
    }
}
