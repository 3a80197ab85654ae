//! The result of a suite, as JSON and as text.

use std::fmt;

use serde::Serialize;

use crate::tools::arena::table::aligned;

/// One engine's answer to one problem.
#[derive(Clone, Serialize)]
pub(super) struct Attempt {
    #[serde(skip)]
    pub(super) engine: usize,
    /// From 1.
    pub(super) problem: u64,
    pub(super) name: String,
    #[serde(rename = "move")]
    pub(super) point: Option<String>,
    pub(super) answers: Vec<String>,
    pub(super) time_ms: Option<u64>,
    /// Why the problem is not solved, if it is not.
    pub(super) failure: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Scores {
    engines: Vec<EngineScore>,
    /// The first engine against each other one.
    comparisons: Vec<Comparison>,
}

#[derive(Serialize)]
struct EngineScore {
    name: String,
    solved: usize,
    total: usize,
    /// Over the problems that it solved.
    mean_ms: Option<u64>,
    median_ms: Option<u64>,
    problems: Vec<Attempt>,
}

#[derive(Serialize)]
struct Comparison {
    engines: [usize; 2],
    both: usize,
    /// For each of the two, the problems that it alone solved.
    only: [Vec<u64>; 2],
}

impl Scores {
    pub(super) fn new(names: Vec<String>, mut attempts: Vec<Attempt>) -> Self {
        attempts.sort_by_key(|attempt| attempt.problem);
        let score = |(engine, name)| {
            let own = attempts.iter().filter(|attempt| attempt.engine == engine);
            EngineScore::new(name, own.cloned().collect())
        };
        let engines: Vec<_> = names.into_iter().enumerate().map(score).collect();
        let comparisons =
            (1..engines.len()).map(|other| Comparison::new(&engines, other)).collect();
        Self { engines, comparisons }
    }

    /// The fewest problems that any engine solved.
    pub(crate) fn least_solved(&self) -> usize {
        self.engines.iter().map(|engine| engine.solved).min().unwrap_or(0)
    }
}

impl EngineScore {
    fn new(name: String, problems: Vec<Attempt>) -> Self {
        let solved = problems.iter().filter(|attempt| attempt.failure.is_none());
        let mut times: Vec<_> = solved.filter_map(|attempt| attempt.time_ms).collect();
        times.sort_unstable();
        Self {
            name,
            solved: times.len(),
            total: problems.len(),
            mean_ms: times.iter().sum::<u64>().checked_div(times.len() as u64),
            median_ms: times.get(times.len() / 2).copied(),
            problems,
        }
    }
}

impl Comparison {
    fn new(engines: &[EngineScore], other: usize) -> Self {
        let mut comparison = Self { engines: [0, other], both: 0, only: Default::default() };
        for (first, second) in engines[0].problems.iter().zip(&engines[other].problems) {
            match (&first.failure, &second.failure) {
                (None, None) => comparison.both += 1,
                (None, Some(_)) => comparison.only[0].push(first.problem),
                (Some(_), None) => comparison.only[1].push(first.problem),
                (Some(_), Some(_)) => {}
            }
        }
        comparison
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for engine in self.engines.iter().filter(|engine| engine.solved < engine.total) {
            writeln!(f, "{} failed:", engine.name)?;
            for Attempt { problem, name, answers, failure, .. } in &engine.problems {
                let Some(failure) = failure else { continue };
                write!(f, "  {}: {failure}", format!("{problem} {name}").trim_end())?;
                if !answers.is_empty() {
                    write!(f, " (answer: {})", answers.join(" or "))?;
                }
                writeln!(f)?;
            }
            writeln!(f)?;
        }
        let mut rows =
            vec![["Engine", "Solved", "Mean time", "Median time"].map(String::from).to_vec()];
        let time = |ms: Option<u64>| ms.map_or("-".to_owned(), |ms| format!("{ms} ms"));
        for EngineScore { name, solved, total, mean_ms, median_ms, .. } in &self.engines {
            rows.push(vec![
                name.clone(),
                format!("{solved} of {total}"),
                time(*mean_ms),
                time(*median_ms),
            ]);
        }
        f.write_str(&aligned(&rows))?;
        for Comparison { engines, both, only } in &self.comparisons {
            let names = engines.map(|engine| &self.engines[engine].name);
            writeln!(f, "Both {} and {} solved {both}.", names[0], names[1])?;
            for (name, problems) in names.iter().zip(only).filter(|(_, only)| !only.is_empty()) {
                let numbers: Vec<_> = problems.iter().map(u64::to_string).collect();
                writeln!(f, "Only {name} solved {}: {}", numbers.len(), numbers.join(" "))?;
            }
        }
        Ok(())
    }
}
