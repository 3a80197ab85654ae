//! What is said to a player, and the Fluent catalogues in `locales/` that put it into a language.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

use crate::engine::Level;
use crate::game::opening::{Area, Choice};
use crate::game::{Foul, Point, Rows, Rule, Size, Stone};

/// A message of the catalogues with its arguments: `phrase!("to-move", side = Stone::Black)`.
macro_rules! phrase {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::session::language::Phrase::new($id)$(.with(stringify!($name), $value))*
    };
}
pub(crate) use phrase;

/// A sentence or a part of one, in no language yet. It displays in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Phrase {
    #[cfg_attr(test, ts(type = "string"))]
    id: Cow<'static, str>,
    #[cfg_attr(test, ts(type = "Record<string, Argument>"))]
    args: BTreeMap<Cow<'static, str>, Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Argument {
    Number(usize),
    Text(String),
    List(Vec<Argument>),
    /// Its name depends on how the reader counts the rows.
    Point {
        x: usize,
        y: usize,
    },
    Phrase(Phrase),
}

impl Phrase {
    pub(crate) fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), args: BTreeMap::new() }
    }

    /// Text that no catalogue has, such as the cause of a failure in a file.
    pub(crate) fn verbatim(text: impl fmt::Display) -> Self {
        phrase!("verbatim", text = text.to_string())
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.args.insert(name.into(), value.into());
        self
    }

    /// The phrase with its points named, such as `H8`.
    pub(crate) fn on(mut self, size: Size, rows: Rows) -> Self {
        self.args.values_mut().for_each(|argument| argument.name_points(size, rows));
        self
    }
}

/// The names of the game's things.
impl Phrase {
    pub(crate) fn of_side(side: Stone) -> Self {
        Self::new(side.name())
    }

    pub(crate) fn of_rule(rule: Rule) -> Self {
        phrase!(format!("rule-{rule}"))
    }

    /// A point, or a pass.
    pub(crate) fn of_move(point: Option<Point>) -> Self {
        point.map_or(phrase!("a-pass"), |point| phrase!("verbatim", text = point))
    }

    pub(crate) fn of_choice(choice: Choice) -> Self {
        phrase!(format!("choice-{}", choice.word()))
    }

    pub(crate) fn of_foul(foul: Foul) -> Self {
        match foul {
            Foul::Overline => phrase!("foul-overline"),
            Foul::DoubleFour => phrase!("foul-double-four"),
            Foul::DoubleThree => phrase!("foul-double-three"),
        }
    }

    pub(crate) fn of_area(area: Area) -> Self {
        match area {
            Area::Anywhere => phrase!("area-anywhere"),
            Area::Within(1) => phrase!("area-centre"),
            Area::Within(size) => phrase!("area-within", size = size),
            Area::Outside(size) => phrase!("area-outside", size = size),
        }
    }

    pub(crate) fn of_level(level: Level) -> Self {
        match level.name() {
            Some(name) => phrase!(format!("level-{name}")),
            None => phrase!("at-strength", strength = usize::from(level.strength())),
        }
    }
}

impl Argument {
    fn name_points(&mut self, size: Size, rows: Rows) {
        match self {
            &mut Self::Point { x, y } => {
                *self = rows.name(Point::new(x, y), size).to_uppercase().into();
            }
            Self::List(all) => all.iter_mut().for_each(|one| one.name_points(size, rows)),
            Self::Phrase(phrase) => *phrase = std::mem::take(phrase).on(size, rows),
            Self::Number(_) | Self::Text(_) => {}
        }
    }
}

impl From<usize> for Argument {
    fn from(number: usize) -> Self {
        Self::Number(number)
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Stone> for Argument {
    fn from(side: Stone) -> Self {
        side.name().into()
    }
}

impl From<Point> for Argument {
    fn from(point: Point) -> Self {
        Self::Point { x: point.x(), y: point.y() }
    }
}

impl From<Phrase> for Argument {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Argument {
    fn from(all: Vec<T>) -> Self {
        Self::List(all.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Language::ENGLISH.say(self))
    }
}

/// Each language's code and catalogue. The static site fetches its own, and needs only English here.
const CATALOGUES: &[(&str, &str)] = &[
    ("en", include_str!("../../locales/en.ftl")),
    #[cfg(feature = "cli")]
    ("zh", include_str!("../../locales/zh.ftl")),
    #[cfg(feature = "cli")]
    ("ja", include_str!("../../locales/ja.ftl")),
    #[cfg(feature = "cli")]
    ("ru", include_str!("../../locales/ru.ftl")),
    #[cfg(feature = "cli")]
    ("vi", include_str!("../../locales/vi.ftl")),
    #[cfg(feature = "cli")]
    ("cs", include_str!("../../locales/cs.ftl")),
];

/// As text it is a code such as `zh`, or a locale such as `zh_CN.UTF-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Language(usize);

impl Language {
    pub(crate) const ENGLISH: Self = Self(0);

    pub(crate) fn catalogue(self) -> &'static str {
        CATALOGUES[self.0].1
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; CATALOGUES.len()] =
            [const { OnceLock::new() }; CATALOGUES.len()];
        BUNDLES[self.0].get_or_init(|| {
            let (code, catalogue) = CATALOGUES[self.0];
            let mut bundle =
                FluentBundle::new_concurrent(vec![code.parse().expect("it is a code")]);
            // All six run from left to right, and a terminal would print the isolating marks.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(catalogue.to_owned()).expect("it is Fluent");
            bundle.add_resource(resource).expect("no message is there twice");
            bundle
        })
    }

    pub(crate) fn say(self, phrase: &Phrase) -> String {
        let (bundle, mut errors) = (self.bundle(), Vec::new());
        let pattern = bundle.get_message(&phrase.id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message {}", phrase.id);
        let Some(pattern) = pattern else { return phrase.id.to_string() };
        let value = |argument: &Argument| match argument {
            Argument::Number(number) => FluentValue::from(*number),
            other => FluentValue::from(self.words(other)),
        };
        let args: FluentArgs = phrase.args.iter().map(|(name, it)| (&**name, value(it))).collect();
        let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{}: {errors:?}", phrase.id);
        text
    }

    fn words(self, argument: &Argument) -> String {
        match argument {
            Argument::Number(number) => number.to_string(),
            Argument::Text(text) => text.clone(),
            Argument::List(all) => {
                all.iter().map(|one| self.words(one)).collect::<Vec<_>>().join(", ")
            }
            &Argument::Point { x, y } => Point::new(x, y).to_string().to_uppercase(),
            Argument::Phrase(phrase) => self.say(phrase),
        }
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let code = text.trim().split(['-', '_', '.', '@']).next().unwrap_or_default();
        let found = CATALOGUES.iter().position(|(known, _)| known.eq_ignore_ascii_case(code));
        found.map(Self).ok_or_else(|| {
            let codes: Vec<_> = CATALOGUES.iter().map(|(code, _)| *code).collect();
            format!("unknown language {text:?}: use {}", codes.join(", "))
        })
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;
    use crate::game::opening::OpeningRule;

    /// What comes before a message's name where the code uses one.
    const USES: [&str; 7] = [
        "phrase!(\"",
        " t(\"",
        "(t(\"",
        "{t(\"",
        "data-t=\"",
        "data-label=\"",
        "data-placeholder=\"",
    ];

    fn sources(folder: &Path) -> String {
        let read = |path: &Path| match path.extension().and_then(|ending| ending.to_str()) {
            None if path.is_dir() && !path.ends_with("vendor") => sources(path),
            Some("rs" | "js" | "html") => {
                let code = std::fs::read_to_string(path).unwrap();
                code.split("\nmod tests {").next().unwrap().to_owned()
            }
            _ => String::new(),
        };
        folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
    }

    /// The names that follow each occurrence of `start`.
    fn names_after<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
        let is_other = |c: char| !c.is_ascii_alphanumeric() && c != '-';
        text.split(start).skip(1).filter_map(move |rest| rest.split(is_other).next())
    }

    /// The messages of a catalogue, but those that only its other messages use.
    fn messages(catalogue: &str) -> BTreeSet<&str> {
        let starts = catalogue.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let names = starts.filter_map(|line| line.split(' ').next());
        names.filter(|name| !catalogue.contains(&format!("{{ {name} }}"))).collect()
    }

    #[test]
    fn no_message_is_missing_or_unused() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let code = sources(&root.join("src/session")) + &sources(&root.join("src/frontends"));
        let english = messages(Language::ENGLISH.catalogue());
        let named = USES.iter().flat_map(|start| names_after(&code, start)).map(str::to_owned);
        let built =
            (Rule::ALL.iter().flat_map(|rule| [format!("rule-{rule}"), format!("about-{rule}")]))
                .chain(OpeningRule::ALL.map(|rule| format!("about-{}", rule.name())))
                .chain(Level::ALL.map(|level| format!("level-{level}")))
                .chain(names_after(&code, "\"help-").map(|name| format!("help-{name}")));
        let missing: Vec<_> =
            named.chain(built).filter(|name| !english.contains(&**name)).collect();
        assert_eq!(missing, [""; 0], "English lacks these");
        // A name may be built from the start of a family, such as `rule-`.
        let is_used = |name: &str| {
            let family = name.split('-').next().unwrap();
            [format!("\"{name}\""), format!("t(`{family}-${{"), format!("!(\"{family}-{{")]
                .iter()
                .any(|usage| code.contains(usage))
        };
        assert_eq!(english.iter().filter(|name| !is_used(name)).collect::<Vec<_>>(), [&""; 0]);
        for (code, catalogue) in CATALOGUES {
            let own = messages(catalogue);
            assert_eq!(own.symmetric_difference(&english).collect::<Vec<_>>(), [&""; 0], "{code}");
        }
    }

    #[test]
    fn every_translation_uses_the_arguments_that_english_does() {
        let english = Language::ENGLISH;
        let arguments: BTreeSet<_> = names_after(english.catalogue(), "$").collect();
        // An argument counts as used if it is missed when all the others are given.
        let used = |language: Language, name: &str| -> Vec<&str> {
            let pattern = language.bundle().get_message(name).unwrap().value().unwrap();
            let format_without = |left_out: &str| {
                let given = arguments.iter().filter(|&&it| it != left_out);
                let (args, mut errors) = (given.map(|&it| (it, 2)).collect(), Vec::new());
                language.bundle().format_pattern(pattern, Some(&args), &mut errors);
                errors
            };
            assert_eq!(format_without(""), [], "{name} in {language:?}");
            arguments.iter().copied().filter(|it| !format_without(it).is_empty()).collect()
        };
        for name in messages(english.catalogue()) {
            for language in (1..CATALOGUES.len()).map(Language) {
                assert_eq!(used(language, name), used(english, name), "{name} in {language:?}");
            }
        }
    }

    #[test]
    fn a_locale_names_its_language_and_numbers_take_their_forms() {
        let russian: Language = "ru_RU.UTF-8".parse().unwrap();
        let moves =
            [1, 3, 5].map(|count: usize| russian.say(&phrase!("count-moves", count = count)));
        assert_eq!(moves, ["1 ход", "3 хода", "5 ходов"]);
        assert!("de".parse::<Language>().unwrap_err().contains("en, zh, ja, ru, vi, cs"));
    }
}
