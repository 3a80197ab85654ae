//! The five rules and their names.

use std::fmt;
use std::str::FromStr;

/// What counts as a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row. Protocol rule 0.
    #[default]
    Freestyle,
    /// Exactly five. Protocol rule 1.
    Standard,
    /// Black needs exactly five and loses by a foul; White needs five or more. Protocol rule 4.
    Renju,
    /// As [`Rule::Caro`], but six or more always wins. Protocol rule 8.
    CaroOverline,
    /// Exactly five, unless enemy stones close both ends. Protocol rule 9.
    Caro,
}

/// A name or number that belongs to no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown rule {0:?}: use freestyle (0), standard (1), renju (4), caro (9) or caro-overline (8)"
)]
pub struct RuleError(String);

impl Rule {
    pub(crate) const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::CaroOverline, Self::Caro];

    /// The rule's number in the Gomocup protocol.
    pub const fn number(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::CaroOverline => 8,
            Self::Caro => 9,
        }
    }

    /// The rule with this protocol number.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.number() == number)
    }

    /// The rule's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::CaroOverline => "caro-overline",
            Self::Caro => "caro",
        }
    }

    pub(crate) const fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads a name in any case, or a protocol number.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let word = text.trim();
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(word))
            .or_else(|| Self::from_number(word.parse().ok()?))
            .ok_or_else(|| RuleError(text.to_owned()))
    }
}
