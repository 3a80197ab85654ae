//! A match in which an engine plays itself, and its `INFO` values follow the results.
//!
//! Each game is stored with the values that its two versions lay around. So a tuning resumes,
//! shards and merges as any match does.

use std::collections::BTreeMap;
use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::table::aligned;
use super::{FinishedGame, Parameter, Plan};
use crate::tools::spsa::{Direction, Schedule, Spsa, settled};

/// How many values stand for a parameter's course.
const COURSE_POINTS: usize = 40;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Chooses the values for each game, and learns from its result.
pub(super) struct Tuner<'a> {
    plan: &'a Plan,
    spsa: Spsa,
}

impl<'a> Tuner<'a> {
    /// Goes on from the games so far.
    pub(super) fn new(plan: &'a Plan, courses: &Courses) -> Self {
        let ranges = plan.tuned.iter().map(|it| [it.min, it.max]).collect();
        let start = || plan.tuned.iter().map(|it| it.start).collect();
        let centre = courses.0.values().next_back().cloned().unwrap_or_else(start);
        let games = courses.0.len() as u64;
        Self { plan, spsa: Spsa { ranges, centre, games, schedule: Schedule::Falling } }
    }

    /// The present centre, and the `INFO` lines for each engine in a game of this pair.
    pub(super) fn settings(&self, pair: u64) -> (Vec<f64>, [String; 2]) {
        let (direction, mut rng) = self.direction(pair);
        // Rounding at random keeps two versions apart even if they differ by less than 1.
        let dither = rng.random_range(-0.5..0.5);
        let line = |(parameter, value): (&Parameter, f64)| {
            let value = if parameter.is_whole { value + dither } else { value };
            format!("INFO {} {}\n", parameter.name, parameter.rounded(value))
        };
        let lines = |values: Vec<f64>| self.plan.tuned.iter().zip(values).map(line).collect();
        (self.spsa.centre.clone(), self.spsa.versions(&direction).map(lines))
    }

    pub(super) fn learn(&mut self, played: &FinishedGame) {
        let Some(fixture) = self.plan.fixture(played.game) else { return };
        let score = played.winner.map_or(0.0, |winner| if winner == 0 { 1.0 } else { -1.0 });
        self.spsa.learn(&self.direction(fixture.pair).0, score);
    }

    /// Both games of a pair have one direction, so that the bias of their opening cancels.
    fn direction(&self, pair: u64) -> (Direction, ChaCha8Rng) {
        let mut rng = ChaCha8Rng::seed_from_u64(pair);
        (Direction::random(self.plan.tuned.len(), &mut rng), rng)
    }
}

/// The centre at each game, by the game's number.
#[derive(Default)]
pub(super) struct Courses(BTreeMap<u64, Vec<f64>>);

impl Courses {
    pub(super) fn latest(&self) -> Option<String> {
        let values = self.0.values().next_back()?.iter().map(|value| format!("{value:.2}"));
        Some(values.collect::<Vec<_>>().join(" "))
    }

    pub(super) fn add(&mut self, played: &FinishedGame) {
        if !played.values.is_empty() {
            self.0.insert(played.game, played.values.clone());
        }
    }
}

/// What a tuning has found.
#[derive(Serialize)]
pub(super) struct Tuning {
    params: BTreeMap<String, serde_json::Number>,
    /// Each parameter's values at even steps through the games.
    pub(super) courses: BTreeMap<String, Vec<f64>>,
    /// The command that tests the result against the start.
    sprt_command: String,
    #[serde(skip)]
    parameters: Vec<Parameter>,
}

impl Tuning {
    pub(super) fn new(plan: &Plan, all: &Courses) -> Self {
        let (mut params, mut courses) = (BTreeMap::new(), BTreeMap::new());
        let mut tuned = plan.engines[0].clone();
        for (index, parameter) in plan.tuned.iter().enumerate() {
            let course: Vec<_> = all.0.values().map(|values| values[index]).collect();
            let value = parameter.rounded(settled(&course).unwrap_or(parameter.start)).to_string();
            for (_, sent) in tuned.info.iter_mut().filter(|(key, _)| *key == parameter.name) {
                sent.clone_from(&value);
            }
            params.insert(parameter.name.clone(), value.parse().expect("the value is finite"));
            let steps = course.chunks(course.len().div_ceil(COURSE_POINTS).max(1));
            let means = steps.map(|step| step.iter().sum::<f64>() / step.len() as f64);
            courses.insert(parameter.name.clone(), means.collect());
        }
        let mut words = ["fivefold", "match"].map(String::from).to_vec();
        words.extend(tuned.words("tuned").into_iter().chain(plan.engines[0].words("start")));
        words.extend(plan.words().into_iter().chain(["--sprt".into(), "0,10".into()]));
        let sprt_command = words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
        Self { params, courses, sprt_command, parameters: plan.tuned.clone() }
    }
}

/// A word for the shell, in quotes only if it needs them.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "=,._-/".contains(c)) {
        return word.to_owned();
    }
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["Parameter", "Start", "Result", "Range", "Course within the range"];
        let mut rows = vec![heading.map(String::from).to_vec()];
        for Parameter { name, start, min, max, .. } in &self.parameters {
            let bar = |value: &f64| BARS[(((value - min) / (max - min) * 8.0) as usize).min(7)];
            rows.push(vec![
                name.clone(),
                start.to_string(),
                self.params[name].to_string(),
                format!("{min} to {max}"),
                self.courses[name].iter().map(bar).collect(),
            ]);
        }
        f.write_str(&aligned(&rows))?;
        writeln!(f, "To test the result against the start:\n  {}", self.sprt_command)
    }
}
