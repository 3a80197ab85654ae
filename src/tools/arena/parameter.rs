//! A setting of an engine's that is being tuned.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An `INFO` key to tune.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(super) start: f64,
    pub(super) min: f64,
    pub(super) max: f64,
    /// Whether the engine is sent only whole numbers.
    pub(super) is_whole: bool,
}

impl FromStr for Parameter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected NAME=START,MIN,MAX, such as margin=120,0,400";
        let (name, numbers) = text.split_once('=').ok_or(FORM)?;
        let parsed = numbers.split(',').map(|word| word.trim().parse().ok());
        let Some(&[start, min, max]) = parsed.collect::<Option<Vec<f64>>>().as_deref() else {
            return Err(FORM);
        };
        if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
            return Err("the name must be one word");
        }
        if !(min < max && (min..=max).contains(&start) && (max - min).is_finite()) {
            return Err("START must lie from MIN to MAX, and MIN below MAX");
        }
        let is_whole = numbers.split(',').all(|word| word.trim().parse::<i64>().is_ok());
        Ok(Self { name: name.to_owned(), start, min, max, is_whole })
    }
}

impl Parameter {
    /// The engine setting that gives it its start value.
    pub(crate) fn start_setting(&self) -> String {
        format!("info.{}={}", self.name, self.start)
    }

    /// To a whole number, or else to a ten-thousandth of the range.
    pub(super) fn rounded(&self, value: f64) -> f64 {
        let digits = if self.is_whole { 0.0 } else { 4.0 - (self.max - self.min).log10().floor() };
        let scale = 10f64.powf(digits.max(0.0));
        // Adding zero turns -0 into 0.
        ((value * scale).round() / scale).clamp(self.min, self.max) + 0.0
    }
}
