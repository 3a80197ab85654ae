//! `fivefold book grow`.

use std::path::Path;

use anyhow::Result;

use super::shared::{WorkOptions, board};
use super::show;
use crate::cli::options::EngineOption;
use crate::cli::output::{print, spinner};
use crate::cli::position::PositionOptions;

/// Deepen the book below a position, along the lines that good players reach
#[derive(clap::Args)]
pub(super) struct Grow {
    /// Stop after so many positions are searched
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    #[command(flatten)]
    work: WorkOptions,
    #[command(flatten)]
    engine: EngineOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
}

impl Grow {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        let (root, rows) = (board(&self.position)?, self.position.input.rows());
        let outside = self.engine.start()?;
        let name = outside.as_ref().map(|outside| outside.name());
        let (book, bar) = (self.work.open(path)?, spinner("Ctrl-C stops"));
        let progress = |searched| {
            let Ok(study) = book.study(&root) else { return };
            let table = show::table(&root, &study, rows);
            let best: Vec<_> = table.lines().take(6).collect();
            bar.set_message(format!(
                "{searched} positions searched, Ctrl-C stops\n{}",
                best.join("\n")
            ));
        };
        let searched = self.work.run(|work| {
            book.grow(&root, self.positions.unwrap_or(u64::MAX), work, outside.clone(), &progress)
        });
        bar.finish_and_clear();
        let (searched, study) = (searched?, book.with_scores_of(name, || book.study(&root))?);
        if self.json {
            let mut object = show::to_json(&root, &study, rows);
            object["searched"] = searched.into();
            if let Some(name) = name {
                object["engine"] = name.into();
            }
            return print(object);
        }
        print(format_args!(
            "{}\n{searched} position(s) searched{}.",
            show::to_text(&root, &study, rows),
            name.map(|name| format!(" by {name}")).unwrap_or_default()
        ))
    }
}
