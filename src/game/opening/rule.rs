//! The eight opening rules, each as a table of steps.

use std::fmt;
use std::str::FromStr;

use super::step::Area::{Anywhere, Outside, Within};
use super::step::Task::{Choose, Declare, Keep, Offer, Place};
use super::step::{Area, Choice, Task};
use crate::game::Stone::{self, Black, White};
use crate::game::{Rule, Size};

/// A task for the player who holds this colour when the step is reached.
pub(super) type Step = (Stone, Task);

const SWAP: Task = Choose(&[Choice::Black, Choice::White]);

const PRO: &[Step] =
    &[(Black, Place(Within(1))), (White, Place(Anywhere)), (Black, Place(Outside(5)))];

const LONG_PRO: &[Step] =
    &[(Black, Place(Within(1))), (White, Place(Anywhere)), (Black, Place(Outside(7)))];

const SWAP1: &[Step] =
    &[(Black, Place(Anywhere)), (Black, Place(Anywhere)), (Black, Place(Anywhere)), (White, SWAP)];

const SWAP2: &[Step] = &[
    (Black, Place(Anywhere)),
    (Black, Place(Anywhere)),
    (Black, Place(Anywhere)),
    (White, Choose(&[Choice::Black, Choice::White, Choice::Add])),
];

/// What follows [`Choice::Add`].
pub(super) const TWO_MORE_STONES: &[Step] =
    &[(White, Place(Anywhere)), (White, Place(Anywhere)), (Black, SWAP)];

// In the renju rules, the three squares of the first stones allow exactly the 26 openings.
const RIF: &[Step] = &[
    (Black, Place(Within(1))),
    (Black, Place(Within(3))),
    (Black, Place(Within(5))),
    (White, SWAP),
    (White, Place(Anywhere)),
    (Black, Offer),
    (White, Keep),
];

const YAMAGUCHI: &[Step] = &[
    (Black, Place(Within(1))),
    (Black, Place(Within(3))),
    (Black, Place(Within(5))),
    (Black, Declare(usize::MAX)),
    (White, SWAP),
    (White, Place(Anywhere)),
    (Black, Offer),
    (White, Keep),
];

const SOOSORV_8: &[Step] = &[
    (Black, Place(Within(1))),
    (Black, Place(Within(3))),
    (Black, Place(Within(5))),
    (White, SWAP),
    (White, Place(Anywhere)),
    (White, Declare(8)),
    (Black, SWAP),
    (Black, Offer),
    (White, Keep),
];

const TARAGUCHI_10: &[Step] = &[
    (Black, Place(Within(1))),
    (White, SWAP),
    (White, Place(Within(3))),
    (Black, SWAP),
    (Black, Place(Within(5))),
    (White, SWAP),
    (White, Place(Within(7))),
    (Black, Choose(&[Choice::Black, Choice::White, Choice::Ten])),
    (Black, Place(Within(9))),
    (White, SWAP),
];

/// What follows [`Choice::Ten`].
pub(super) const TEN_OFFERS: &[Step] = &[(Black, Offer), (White, Keep)];

/// An opening rule. As text it is its title, such as `Long Pro`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum OpeningRule {
    Pro,
    LongPro,
    Swap,
    Swap2,
    Rif,
    Yamaguchi,
    Soosorv8,
    Taraguchi10,
}

impl OpeningRule {
    pub(crate) const ALL: [Self; 8] = [
        Self::Pro,
        Self::LongPro,
        Self::Swap,
        Self::Swap2,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosorv8,
        Self::Taraguchi10,
    ];

    /// The name on the command line, the title and the steps.
    fn definition(self) -> (&'static str, &'static str, &'static [Step]) {
        match self {
            Self::Pro => ("pro", "Pro", PRO),
            Self::LongPro => ("long-pro", "Long Pro", LONG_PRO),
            Self::Swap => ("swap", "Swap", SWAP1),
            Self::Swap2 => ("swap2", "Swap2", SWAP2),
            Self::Rif => ("rif", "RIF", RIF),
            Self::Yamaguchi => ("yamaguchi", "Yamaguchi", YAMAGUCHI),
            Self::Soosorv8 => ("soosorv-8", "Soosõrv-8", SOOSORV_8),
            Self::Taraguchi10 => ("taraguchi-10", "Taraguchi-10", TARAGUCHI_10),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.definition().0
    }

    pub(super) fn steps(self) -> &'static [Step] {
        self.definition().2
    }

    /// Where the stone of this number, from 1, may go.
    pub(crate) fn area_of(self, number: usize) -> Area {
        let area = |step: &Step| if let Place(area) = step.1 { Some(area) } else { None };
        self.steps().iter().filter_map(area).nth(number - 1).unwrap_or(Anywhere)
    }

    /// How many fifth moves Black offers, where no player declares the number.
    pub(crate) fn fixed_offers(self) -> Option<usize> {
        match self {
            Self::Rif => Some(2),
            Self::Taraguchi10 => Some(10),
            _ => None,
        }
    }

    /// The game that the rule was made for, if it was made for one.
    pub(crate) fn usual_game(self) -> Option<Rule> {
        matches!(self, Self::Rif | Self::Yamaguchi | Self::Soosorv8 | Self::Taraguchi10)
            .then_some(Rule::Renju)
    }

    /// Refuses a board that has no room for the rule's squares.
    pub(crate) fn check_size(self, size: Size) -> Result<(), String> {
        let least = match self {
            Self::Swap | Self::Swap2 => Size::MIN_SIDE,
            Self::LongPro | Self::Taraguchi10 => 9,
            _ => 7,
        };
        if size.width().min(size.height()) < least {
            return Err(format!("{self} needs a board of at least {least}x{least}, not {size}"));
        }
        Ok(())
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.definition().1)
    }
}

impl FromStr for OpeningRule {
    type Err = String;

    /// Reads a name or a title in any case, and renju.net's spelling `Soosyrv-8`.
    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase().replace(' ', "-");
        let word = word.replace("soosõrv", "soosorv").replace("soosyrv", "soosorv");
        Self::ALL.into_iter().find(|rule| rule.name() == word).ok_or_else(|| {
            format!("unknown opening rule {text:?}: use {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}
