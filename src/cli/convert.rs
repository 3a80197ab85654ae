//! `fivefold convert`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::destination;
use super::input::Input;
use super::output::note;
use super::position::warn;
use crate::engine::StopFlag;
use crate::game::tree::{GameTree, NodeId};
use crate::game::{Rows, Symmetry};
use crate::record::{CODE_PAGE, Format, files_in};
use crate::task::{Budget, Resources, Runner, SheetRequest};
use crate::util::progress;

/// Convert game records and libraries between formats, or draw a diagram
#[derive(clap::Args)]
#[command(mut_arg("input", |input| input.required(true).index(1)))]
pub(super) struct Options {
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Write to this file and not to stdout. An existing folder gets one file a game
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// With --to moves, print every line from the root to a leaf
    #[arg(long)]
    all_lines: bool,
    /// Rotate clockwise, or mirror
    #[arg(long, value_name = "NAME", value_parser = symmetry_number())]
    transform: Option<usize>,
    /// Where row 1 is in what is written [default: as --rows]
    #[arg(long, value_name = "EDGE")]
    write_rows: Option<Rows>,
    #[command(
        flatten,
        next_help_heading = "Input (--rule and --size are for records that do not say)"
    )]
    input: Input,
    /// Further files and folders, whose games follow those of the first
    #[arg(value_name = "FILE", index = 2)]
    more: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// One line a game, such as h8i9j12
    Moves,
    /// Piskvork's format
    Psq,
    /// The Smart Game Format, which keeps everything
    Sgf,
    /// A RenLib library
    Lib,
    /// The whole tree, for programs
    Json,
    /// A numbered diagram
    Svg,
    /// HTML that prints as pages of diagrams, with the solutions at the back
    Sheet,
}

fn symmetry_number() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(Symmetry::NAMES)
        .map(|name| Symmetry::NAMES.iter().take_while(|&&other| other != name).count())
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let format = self.format()?;
        let out = self.out.as_deref().filter(|&path| path != Path::new("-"));
        if let Some(file) = out.filter(|path| !path.is_dir()) {
            let inputs = self.input.file().map(Path::to_owned).into_iter().chain(self.more.clone());
            let inputs = files_in(&inputs.collect::<Vec<_>>())?;
            ensure!(
                !inputs.iter().any(|input| destination::is_input(file, &input.path)),
                "--out is the input file, and converting in place could lose part of it"
            );
            destination::check(file, None)?;
        }
        let mut reader = self.input.reader();
        if format == Some(Format::Lib) {
            // The code page is that of the library to write, and the input may state another.
            reader = reader.code_page(None).expected_code_page(self.input.encoding.code_page);
        }
        let games = self.input.games(reader, &self.more)?;
        warn(&games.warnings);
        let mut trees = games.trees;
        trees.iter_mut().try_for_each(|tree| self.edit(tree))?;
        let rows = self.write_rows.unwrap_or(self.input.rows());
        let Some(format) = format else { return self.write_sheet(&trees, rows, out) };
        let games_per_file = if out.is_some_and(Path::is_dir) { 1 } else { trees.len() };
        let files = trees.chunks(games_per_file).map(|games| format.write(games, rows));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        if let Some(sentence) = format.left_out_of(&trees, games_per_file) {
            note(sentence);
        }
        match out {
            None => Ok(std::io::stdout().write_all(&files[0])?),
            Some(folder) if folder.is_dir() => self.write_each(&files, folder, format),
            Some(file) => {
                if format == Format::Psq && trees.len() > 1 {
                    note(
                        "Piskvork reads only a file's first game: --out FOLDER writes one file a game.",
                    );
                }
                destination::replace(file, &files[0])
            }
        }
    }

    fn write_sheet(&self, trees: &[GameTree], rows: Rows, out: Option<&Path>) -> Result<()> {
        ensure!(!out.is_some_and(Path::is_dir), "a sheet is one file, so --out cannot be a folder");
        let request =
            SheetRequest { trees, after: self.input.after, budget: Budget::default(), rows };
        let bar = progress::bar(trees.len() as u64);
        let page =
            Runner::new(Resources::default()).sheet(&request, &StopFlag::new(), || bar.inc(1));
        bar.finish_and_clear();
        match out {
            Some(file) => destination::replace(file, page?.as_bytes()),
            None => Ok(std::io::stdout().write_all(page?.as_bytes())?),
        }
    }

    /// A sheet is no format of records.
    fn format(&self) -> Result<Option<Format>> {
        ensure!(!self.all_lines || self.to == Target::Moves, "--all-lines goes with --to moves");
        Ok(Some(match self.to {
            Target::Sheet => return Ok(None),
            Target::Moves if self.all_lines => Format::AllLines,
            Target::Moves => Format::Moves,
            Target::Psq => Format::Psq,
            Target::Sgf => Format::Sgf,
            Target::Lib => Format::Lib,
            Target::Json => Format::Json,
            Target::Svg => Format::Svg,
        }))
    }

    fn edit(&self, tree: &mut GameTree) -> Result<()> {
        if self.input.after.is_some() && self.to != Target::Sheet {
            let last = self.input.node(tree)?;
            if tree.first_child(last).is_some() {
                tree.set_result(None);
            }
            while let Some(child) = tree.first_child(last) {
                tree.remove(child);
            }
        }
        if let Some(number) = self.transform {
            tree.transform(Symmetry::numbered(tree.size(), number));
        }
        if let (Some(encoding), Target::Lib) = (self.input.encoding.code_page, self.to) {
            tree.set(NodeId::ROOT, CODE_PAGE, encoding.name());
        }
        Ok(())
    }

    fn write_each(&self, files: &[Vec<u8>], folder: &Path, format: Format) -> Result<()> {
        let stem = self.input.file().and_then(Path::file_stem).filter(|&stem| stem != "-");
        let (stem, digits) =
            (stem.unwrap_or("game".as_ref()).display(), files.len().to_string().len());
        let first = self.input.game.unwrap_or(1);
        let paths = (first..first + files.len())
            .map(|number| folder.join(format!("{stem}-{number:0digits$}.{}", format.extension())));
        for path in paths.clone() {
            ensure!(!path.exists(), "{} exists already, so nothing was written", path.display());
        }
        paths.zip(files).try_for_each(|(path, bytes)| destination::replace(&path, bytes))
    }
}
