//! Lazy SMP: every thread runs the same search, and they share only the table.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::search::{Control, Experience, Findings, Searcher, Task};

/// Runs a search with each experience, the first on this thread, and leaves the best result in
/// `findings`. Returns the message of a panic, if one cut a search short.
pub(super) fn search<'a>(
    experiences: &'a mut [Experience],
    new_searcher: &(dyn Fn(&'a mut Experience) -> Searcher<'a> + Sync),
    task: &Task,
    control: &Control,
    findings: &mut Findings,
    report: &mut dyn FnMut(&Findings),
) -> Option<String> {
    let (ours, others) = experiences.split_first_mut()?;
    let deepen = |experience, findings: &mut Findings, report: &mut dyn FnMut(&Findings)| {
        let keep = &mut |latest: &Findings| {
            findings.clone_from(latest);
            report(latest);
        };
        let search = || new_searcher(experience).deepen(task, keep);
        let panic = catch_unwind(AssertUnwindSafe(search)).err()?;
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Some(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown panic").to_owned())
    };
    let help = &|experience| {
        let mut findings = Findings::default();
        (deepen(experience, &mut findings, &mut |_| {}), findings)
    };
    std::thread::scope(|scope| {
        // If the system refuses a thread, the search goes on with those that it has.
        let spawn = |theirs| std::thread::Builder::new().spawn_scoped(scope, move || help(theirs));
        let helpers: Vec<_> = others.iter_mut().map_while(|theirs| spawn(theirs).ok()).collect();
        let mut fault = deepen(ours, findings, report);
        control.finish();
        for (their_fault, theirs) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            fault = fault.or(their_fault);
            if task.lines == 1 && is_better(&theirs, findings) {
                *findings = theirs;
            }
        }
        fault
    })
}

/// A quicker win, or a higher score from a deeper search.
fn is_better(theirs: &Findings, ours: &Findings) -> bool {
    theirs.lines.first().zip(ours.lines.first()).is_some_and(|(their_line, our_line)| {
        let deeper = theirs.depth > ours.depth && !our_line.score.is_decided();
        their_line.score > our_line.score && (their_line.score.is_win() || deeper)
    })
}
