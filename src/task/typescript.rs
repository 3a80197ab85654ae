//! Generates TypeScript declarations from Rust types, and holds a stored file to them.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::analysis::AnalysisJson;
use super::balance::BalanceJson;
use super::json::{LineJson, ScoreJson};
use super::proof::SolutionJson;
use super::swaps::SwapTableJson;
use super::tournament::TournamentJson;
use super::{ReviewJson, RulingJson};

const UPDATE: &str = "UPDATE_TYPES=1 cargo test --lib typescript";

/// The declarations of the visited types and of all that they use, by name.
pub(crate) struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_ours = T::output_path().is_some();
        if is_ours && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    pub(crate) fn new() -> Self {
        Self(Config::new().with_large_int("number"), BTreeMap::new())
    }

    pub(crate) fn of_answers() -> Self {
        let mut types = Self::new();
        types.visit::<AnalysisJson>();
        types.visit::<BalanceJson>();
        types.visit::<LineJson>();
        types.visit::<ReviewJson>();
        types.visit::<RulingJson>();
        types.visit::<ScoreJson>();
        types.visit::<SolutionJson>();
        types.visit::<SwapTableJson>();
        types.visit::<TournamentJson>();
        #[cfg(feature = "book")]
        types.visit::<super::games::GamesJson>();
        #[cfg(feature = "html")]
        types.visit::<super::SheetJson>();
        types
    }

    /// Fails unless this file of the repository holds the declarations and then `tail`.
    pub(crate) fn assert_stored(&self, file: &str, tail: &str) {
        let mut text = format!("// Generated from the Rust types by `{UPDATE}`.\n");
        text.extend(self.1.values().map(|declaration| format!("\nexport {declaration}\n")));
        let text = text.replace(" \n", "\n") + tail;
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let stored = std::fs::read_to_string(path).unwrap();
        assert!(stored.lines().eq(text.lines()), "{file} is stale: run `{UPDATE}`");
    }
}
