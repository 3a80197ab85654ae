//! Generates the page's `messages.d.ts` from the message types.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::command::Command;
use super::entry::Entry;
use super::reply::Reply;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/frontends/page/messages.d.ts");
const UPDATE: &str = "UPDATE_TYPES=1 cargo test --lib typescript";

/// The declarations of the visited types and of all that they use, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_ours = T::output_path().is_some();
        if is_ours && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_up_to_date() {
    let mut types = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    types.visit::<Reply>();
    types.visit::<Entry>();
    types.visit::<Command>();
    let mut text = format!("// Generated from src/session/messages by `{UPDATE}`.\n");
    text.extend(types.1.values().map(|declaration| format!("\nexport {declaration}\n")));
    text += "\nexport type Request = (Entry | Command) & { id?: unknown, rows?: string | null };\n";
    let text = text.replace(" \n", "\n");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(PATH, &text).unwrap();
    }
    let stored = std::fs::read_to_string(PATH).unwrap();
    assert!(stored.lines().eq(text.lines()), "messages.d.ts is stale: run `{UPDATE}`");
}
