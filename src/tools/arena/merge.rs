//! One result from the folders of a match's shards.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::folder::{Folder, RESULTS, record_path};
use super::plan::LOCAL_SETTINGS;
use super::results::{GameSet, ResultsReader};
use super::{FinishedGame, Plan, Scoreboard, Shard, Summary};

/// Counts each game of the folders once, and copies it to `out` if that is given.
pub(crate) fn merge(folders: &[PathBuf], out: Option<&Path>) -> Result<Summary> {
    let plan = common_plan(folders)?;
    let mut scoreboard = Scoreboard::new(&plan);
    let mut out = out.map(|path| Folder::open(path, &plan, &mut scoreboard)).transpose()?;
    let counted = out.as_mut().map_or_else(GameSet::default, |o| std::mem::take(&mut o.earlier));
    each_game(folders, &plan, counted, |folder, played| {
        if let Some(out) = &mut out {
            let path = record_path(folder, played.game, plan.records);
            let record =
                std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            out.add(&played, &record)?;
        }
        scoreboard.add(&played);
        Ok(())
    })?;
    Ok(scoreboard.summary())
}

/// Visits each game of the folders once, unless it is `counted` already.
pub(super) fn each_game(
    folders: &[PathBuf],
    plan: &Plan,
    mut counted: GameSet,
    mut visit: impl FnMut(&Path, FinishedGame) -> Result<()>,
) -> Result<()> {
    for folder in folders {
        let (mut reader, _) = open(folder)?;
        while let Some(played) = reader.next_game(plan).with_context(|| cannot_read(folder))? {
            if counted.insert(played.game) {
                visit(folder, played)?;
            }
        }
    }
    Ok(())
}

/// The whole match, of which every folder must hold a part. Some may have been extended.
pub(super) fn common_plan(folders: &[PathBuf]) -> Result<Plan> {
    let (first, others) = folders.split_first().context("there is no folder to merge")?;
    let (_, mut plan) = open(first)?;
    for folder in others {
        let (_, other) = open(folder)?;
        plan.games = plan.games.max(other.games);
        if let Some(difference) = other.difference(&plan, &LOCAL_SETTINGS) {
            let (folder, first) = (folder.display(), first.display());
            bail!("{folder} holds a different match from {first}: {difference}");
        }
    }
    Ok(Plan { shard: Shard::WHOLE, ..plan })
}

fn open(folder: &Path) -> Result<(ResultsReader<File>, Plan)> {
    let file = File::open(folder.join(RESULTS)).with_context(|| cannot_read(folder))?;
    ResultsReader::open(file).with_context(|| cannot_read(folder))
}

fn cannot_read(folder: &Path) -> String {
    format!("cannot read {}", folder.join(RESULTS).display())
}
