//! Lazy SMP: every thread runs the same search, and they share only the table.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::search::{Control, Histories, RootLine, RootResult, RootTask, Searcher};

/// Runs a search with each thread's histories, the first on this thread, and leaves the best result in
/// `result`. Returns the message of a panic, if one cut a search short.
pub(super) fn search<'a>(
    histories: &'a mut [Histories],
    new_searcher: &(dyn Fn(&'a mut Histories) -> Searcher<'a> + Sync),
    task: &RootTask,
    control: &Control,
    result: &mut RootResult,
    report: &mut dyn FnMut(&RootResult),
) -> Option<String> {
    let (ours, others) = histories.split_first_mut()?;
    let deepen = |histories, task, result: &mut RootResult, report: &mut dyn FnMut(&RootResult)| {
        let keep = &mut |latest: &RootResult| {
            result.clone_from(latest);
            report(latest);
        };
        let search = || new_searcher(histories).deepen(&task, keep);
        let panic = catch_unwind(AssertUnwindSafe(search)).err()?;
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Some(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown panic").to_owned())
    };
    let help = &|histories| {
        let mut result = RootResult::default();
        let task = RootTask { keeps_time: false, ..*task };
        (deepen(histories, task, &mut result, &mut |_| {}), result)
    };
    std::thread::scope(|scope| {
        // If the system refuses a thread, the search goes on with those that it has.
        let spawn = |theirs| std::thread::Builder::new().spawn_scoped(scope, move || help(theirs));
        let helpers: Vec<_> = others.iter_mut().map_while(|theirs| spawn(theirs).ok()).collect();
        let mut fault = deepen(ours, *task, result, report);
        control.finish();
        let mut results = vec![result.clone()];
        for (their_fault, theirs) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            fault = fault.or(their_fault);
            results.push(theirs);
        }
        if task.lines == 1
            && let Some(elected) = vote(&results)
        {
            result.clone_from(elected);
        }
        fault
    })
}

/// Thread voting: each thread backs its move, with more weight for a deeper search and a higher
/// score. A win needs no votes, and a move that any thread has seen lose gets none.
fn vote(results: &[RootResult]) -> Option<&RootResult> {
    /// The points that even the lowest score counts for.
    const LEAST_WEIGHT: i32 = 20;
    let ballots = || results.iter().filter_map(|result| Some((result, result.lines.first()?)));
    let estimates = ballots().map(|(_, line)| line.score).filter(|score| !score.is_decided());
    let lowest = estimates.min().unwrap_or_default().points();
    let standing = |&(result, line): &(&RootResult, &RootLine)| {
        let backers = || ballots().filter(|(_, other)| other.moves[0] == line.moves[0]);
        let is_refuted = backers().any(|(_, other)| other.score.is_loss());
        let weight = |(result, line): (&RootResult, &RootLine)| {
            i64::from(line.score.points() - lowest + LEAST_WEIGHT) * i64::from(result.depth)
        };
        if line.score.is_decided() {
            (line.score.points(), 0, result.depth)
        } else {
            (-i32::from(is_refuted), backers().map(weight).sum(), result.depth)
        }
    };
    // Of equals the last is taken, which in reverse is the main thread.
    ballots().rev().max_by_key(standing).map(|(result, _)| result)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::patterns::Cell;
    use crate::engine::search::Score;

    /// The place of the winner among ballots of a cell, a depth and a score.
    fn winner(ballots: &[(usize, u32, Score)]) -> usize {
        let result = |&(cell, depth, score)| RootResult {
            depth,
            lines: vec![RootLine { score, moves: vec![Cell::from_index(cell)] }],
            ..RootResult::default()
        };
        let results: Vec<_> = ballots.iter().map(result).collect();
        let elected = vote(&results).unwrap();
        results.iter().position(|result| std::ptr::eq(result, elected)).unwrap()
    }

    #[test]
    fn a_majority_decides_unless_a_thread_has_a_proof() {
        let points = Score::estimate;
        assert_eq!(winner(&[(1, 12, points(35)), (2, 11, points(30)), (2, 12, points(30))]), 2);
        assert_eq!(winner(&[(1, 12, points(30)), (2, 12, points(30))]), 0);
        assert_eq!(winner(&[(1, 20, points(900)), (2, 9, Score::win_at(21))]), 1);
        assert_eq!(
            winner(&[(1, 12, points(90)), (1, 13, Score::loss_at(20)), (2, 9, points(0))]),
            2
        );
        assert_eq!(winner(&[(1, 12, Score::loss_at(10)), (2, 9, Score::loss_at(20))]), 1);
    }
}
