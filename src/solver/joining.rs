//! Making one strategy of several. As any other, it is trusted only once it has been checked.

use std::cell::RefCell;
use std::collections::HashMap;

use super::proof::{Answer, Attack, Claim, Plan, PlanId, Plans, Proof};
use crate::game::{Board, Point};

impl Proof {
    pub(crate) fn by_five(board: &Board, point: Point) -> Self {
        Self {
            board: board.clone(),
            claim: Claim::Win(Attack { point, plan: PlanId::EMPTY }),
            plans: Plans::new(),
        }
    }

    /// The win by the move that leads from `board` to this loss.
    pub(crate) fn preceded_by(self, board: &Board, point: Point) -> Option<Self> {
        let Claim::Loss(plan) = self.claim else { return None };
        Some(Self { board: board.clone(), claim: Claim::Win(Attack { point, plan }), ..self })
    }

    /// The loss in which each of these replies meets its own win. Equal plans become one, and the
    /// commonest answer is that to every other reply.
    pub(crate) fn against_replies(board: &Board, wins: &[(Point, Self)]) -> Self {
        let known = HashMap::from([((Vec::new(), None), PlanId::EMPTY)]);
        let shared = RefCell::new((Plans::new(), known));
        let add = |answers: Vec<Answer>, otherwise| {
            let (plans, known) = &mut *shared.borrow_mut();
            *known
                .entry((answers, otherwise))
                .or_insert_with_key(|(answers, _)| plans.add(Plan { answers, otherwise }))
        };
        let renumbered =
            |attack: Attack, ids: &[PlanId]| Attack { plan: ids[attack.plan.index()], ..attack };
        let answer = |(reply, win): &(Point, Self)| {
            let Claim::Win(first) = win.claim else { return None };
            let ids = win.plans.measure(|plan, ids| {
                let answers =
                    plan.answers.iter().map(|&(reply, attack)| (reply, renumbered(attack, ids)));
                add(answers.collect(), plan.otherwise.map(|attack| renumbered(attack, ids)))
            });
            Some((*reply, renumbered(first, &ids)))
        };
        let mut answers: Vec<_> = wins.iter().filter_map(answer).collect();
        let uses = |attack: &Attack| answers.iter().filter(|(_, other)| other == attack).count();
        let otherwise = answers.iter().map(|&(_, attack)| attack).max_by_key(uses);
        answers.retain(|&(_, attack)| Some(attack) != otherwise);
        let top = add(answers, otherwise);
        let (mut plans, _) = shared.into_inner();
        plans.leaves_out_fours = true;
        Self { board: board.clone(), claim: Claim::Loss(top), plans }
    }

    /// The same strategy, as a claim about a similar position.
    pub(crate) fn moved_to(self, board: &Board) -> Self {
        Self { board: board.clone(), ..self }
    }
}
