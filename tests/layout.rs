//! Imports run one way: down the list of folders, and without circles inside each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A folder may import only those before it.
const ORDER: [&str; 13] = [
    "util",
    "game",
    "record",
    "engine",
    "solver",
    "book",
    "review",
    "task",
    "session",
    "frontends",
    "tools",
    "ataxx",
    "cli",
];

/// A module's path from the crate's root.
type Module = Vec<String>;

/// The source of each module, without its comments, strings and tests.
struct Crate(BTreeMap<Module, String>);

impl Crate {
    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = [parent, &[name.to_owned()]].concat();
            if path.is_dir() && name != "bin" && name != "tests" {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|e| e == "rs")
                && !["lib", "tests"].contains(&name)
            {
                let module = if name == "mod" { parent.to_vec() } else { module };
                self.add(module, &std::fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add(&mut self, module: Module, source: &str) {
        let code = source.split("\nmod tests {").next().unwrap().lines();
        let code = code.map(|line| line.split("//").next().unwrap().split('"').step_by(2));
        self.0.insert(module, code.flatten().collect::<Vec<_>>().join("\n"));
    }

    /// The module that defines what `path` names in `scope`. Re-exports are followed.
    fn resolve(&self, scope: &[String], path: &[String]) -> Option<Module> {
        let (name, rest) = path.split_first()?;
        let child = [scope, std::slice::from_ref(name)].concat();
        let module = match name.as_str() {
            "crate" => Vec::new(),
            "self" => scope.to_vec(),
            "super" => scope.split_last()?.1.to_vec(),
            _ if self.0.contains_key(&child) => child,
            _ => {
                let code = self.0.get(scope)?;
                let imports = code.split(';').filter_map(|item| Some(item.split_once("use ")?.1));
                let import =
                    imports.flat_map(paths).find(|p| p.last() == Some(name) && p[0] != *name)?;
                return self.resolve(scope, &[&import, rest].concat());
            }
        };
        self.resolve(&module, rest).or(Some(module))
    }

    /// For each file or folder, the ones beside it that it imports. A `mod.rs` counts as one of
    /// its folder's files, but its re-exports are no imports.
    fn imports(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
        for (module, code) in &self.0 {
            let items = code
                .split(';')
                .filter(|item| !item.contains("pub use ") && !item.contains(") use "));
            for target in items.flat_map(paths).filter_map(|path| self.resolve(module, &path)) {
                let shared = module.iter().zip(&target).take_while(|(a, b)| a == b).count();
                let [from, to] = [module, &target].map(|m| m[..m.len().min(shared + 1)].join("::"));
                if from != to && !target.is_empty() {
                    imports.entry(from).or_default().insert(to);
                }
            }
        }
        imports
    }

    fn faults(&self) -> Vec<String> {
        let imports = self.imports();
        let rank = |folder: &str| ORDER.iter().position(|&known| known == folder);
        let mut faults = Vec::new();
        for (from, to) in
            imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)))
        {
            let mut reached = vec![to];
            for next in 0.. {
                let Some(&module) = reached.get(next) else { break };
                let new =
                    imports.get(module).into_iter().flatten().filter(|m| !reached.contains(m));
                reached.extend(new.collect::<Vec<_>>());
            }
            if from.contains("::") || to.contains("::") {
                if reached.contains(&from) {
                    faults.push(format!("{from} imports {to}, which leads back to it"));
                }
            } else if rank(to).is_none()
                || rank(from) < rank(to)
                || (from == "ataxx" && to != "util")
            {
                faults.push(format!("{from} imports {to}, against the order"));
            }
        }
        faults
    }
}

/// Every path with a `::` in some code, with groups such as `a::{b, c::d}` spelled out.
fn paths(code: &str) -> Vec<Module> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut found, mut groups, mut path) = (Vec::new(), Vec::<Module>::new(), Module::new());
    let code = code.replace("pub(in ", "pub(in_") + ";";
    let mut rest = code.as_str();
    while let Some(first) = rest.chars().next() {
        let length = if is_word(first) { rest.find(|c| !is_word(c)).unwrap() } else { 0 };
        let (word, after) = rest.split_at(length.max(first.len_utf8()));
        rest = after.strip_prefix("::").unwrap_or(after);
        match word {
            "{" => groups.push(
                [groups.last().cloned().unwrap_or_default(), std::mem::take(&mut path)].concat(),
            ),
            "}" => drop(groups.pop()),
            _ if length == 0 => path.clear(),
            _ if after.starts_with("::") => path.push(word.to_owned()),
            _ => {
                let group = groups.last().cloned().unwrap_or_default();
                found.push([group, std::mem::take(&mut path), vec![word.to_owned()]].concat());
            }
        }
    }
    found.retain(|path| path.len() > 1);
    found
}

#[test]
fn imports_run_one_way() {
    let mut source = Crate(BTreeMap::new());
    source.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    assert!(source.imports()["engine"].contains("game"));
    let faults = source.faults();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_circle_and_an_import_against_the_order_are_noticed() {
    let mut source = Crate(BTreeMap::new());
    for (module, code) in [
        ("engine", "use crate::game::Board;"),
        ("game", "mod board; mod rule; pub use board::Board; pub use rule::Rule;"),
        ("game::board", "use super::{Rule, rule::Foul};"),
        ("game::rule", "fn judge(board: &crate::game::Board) {}"),
        ("util", "// crate::engine::Engine\nuse crate::{game::Rule};"),
    ] {
        source.add(module.split("::").map(String::from).collect(), code);
    }
    let expected = [
        "game::board imports game::rule, which leads back to it",
        "game::rule imports game::board, which leads back to it",
        "util imports game, against the order",
    ];
    assert_eq!(source.faults(), expected);
}
