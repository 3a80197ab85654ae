//! The ways to name a position or a game on the command line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::options::GameOptions;
use crate::game::{Board, Game, Point, Rows, Size, Stone, Verdict};
use crate::record::sgf::{self, Node};
use crate::record::{Reader, Record};
use crate::solver::five_on_board;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(super) struct Source {
    /// A psq, rec or SGF file (- reads stdin), or moves such as h8i9j10
    #[arg(value_name = "FILE|MOVES", conflicts_with_all = ["black", "white"])]
    input: Option<PathBuf>,
    /// Take the position after this many moves
    #[arg(long, value_name = "N", requires = "input")]
    after: Option<usize>,
    /// Which game of a file that has several, from 1
    #[arg(long, value_name = "N", requires = "input")]
    game: Option<usize>,
    /// Where row 1 is in the moves that are read. In the output it is at the top
    #[arg(long, value_name = "EDGE", default_value = "top")]
    read_rows: Rows,
    /// Black's stones, as "x,y x,y ..." counted from 0
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    black: Option<String>,
    /// White's stones
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    white: Option<String>,
    /// The side to move [default: as the moves or the stone counts have it]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    #[command(flatten)]
    setting: GameOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
}

impl Source {
    /// The file that is read, if the input names one.
    pub(super) fn file(&self) -> Option<&Path> {
        self.input.as_deref().filter(|path| path.exists() || *path == Path::new("-"))
    }

    /// Whether a whole game is meant, and not one position.
    pub(super) fn is_game(&self) -> bool {
        let is_bare_problem = || self.problem().is_ok_and(|tree| tree.is_some_and(is_no_game));
        self.file().is_some() && self.after.is_none() && self.side.is_none() && !is_bare_problem()
    }

    pub(super) fn record(&self) -> Result<Record> {
        let input = self.input.as_deref().context("name a record file, or moves such as h8i9")?;
        let records = match self.file() {
            Some(file) => self.reader().read_file(file)?,
            None => self.reader().read_bytes(input.as_os_str().as_encoded_bytes()).with_context(
                || format!("there is no file {input:?}, and it does not read as moves"),
            )?,
        };
        let mut record = self.choose(records)?;
        self.check_size(record.size())?;
        if let Some(rule) = self.setting.rule {
            record.set_rule(rule);
        }
        Ok(record)
    }

    /// A position in which the game goes on.
    pub(super) fn board(&self) -> Result<Board> {
        let mut board = match self.problem()? {
            Some(tree) => self.problem_board(&tree)?,
            None if self.input.is_some() => self.recorded_board()?,
            None => self.set_up_board()?,
        };
        if let Some(side) = self.side {
            board.set_side_to_move(Stone::BOTH[side as usize]);
        }
        if let Some(winner) = five_on_board(&board) {
            bail!("the game is over: {winner} has five in a row");
        }
        ensure!(!board.is_full(), "the game is over: the board is full");
        Ok(board)
    }

    fn reader(&self) -> Reader {
        let GameOptions { rule, size } = self.setting;
        Reader::new().fallback_rule(rule).fallback_size(size).rows(self.read_rows)
    }

    fn choose<T>(&self, mut games: Vec<T>) -> Result<T> {
        let count = games.len();
        match self.game {
            None if count == 1 => Ok(games.swap_remove(0)),
            Some(number) if (1..=count).contains(&number) => Ok(games.swap_remove(number - 1)),
            _ => bail!("the input has {count} game(s): choose one with --game 1 to {count}"),
        }
    }

    fn check_size(&self, stated: Size) -> Result<()> {
        let size = self.setting.size.unwrap_or(stated);
        ensure!(size == stated, "--size is {size}, but the record says {stated}");
        Ok(())
    }

    /// The tree of an SGF file that starts by setting up stones.
    fn problem(&self) -> Result<Option<Node>> {
        let file = self.file().filter(|path| path.is_file());
        // Whatever is wrong with a file, the record reader says it.
        let Some(trees) = file.and_then(|file| sgf::read_file(file).ok()) else { return Ok(None) };
        let sets_up = |root: &Node| ["AB", "AW"].iter().any(|name| root.get(name).is_some());
        Ok(Some(self.choose(trees)?).filter(sets_up))
    }

    /// The moves of a problem are its solution, so they are played only on request.
    fn problem_board(&self, root: &Node) -> Result<Board> {
        let mut board = root.board(&self.reader())?;
        self.check_size(board.size())?;
        board.set_rule(self.setting.rule.unwrap_or(board.rule()));
        let size = board.size();
        let mut moves = root.main_line().filter_map(|node| node.played(size).transpose());
        for played in 0..self.after.unwrap_or(0) {
            let (side, point) = moves.next().with_context(|| too_few_moves(played))??;
            let number = played + 1;
            let point = point.with_context(|| format!("move {number} is a pass"))?;
            let is_foul = matches!(board.verdict(point, side), Verdict::Fouls(_));
            board.set_side_to_move(side);
            board.play(point).with_context(|| format!("move {number} ({point})"))?;
            ensure!(!is_foul, "the game is over: move {number} ({point}) is a foul");
        }
        Ok(board)
    }

    fn recorded_board(&self) -> Result<Board> {
        let record = self.record()?;
        let count = self.after.unwrap_or(record.moves().len());
        ensure!(count <= record.moves().len(), too_few_moves(record.moves().len()));
        let mut game = Game::new(record.size(), record.rule());
        for (number, point) in (1..).zip(record.points().take(count)) {
            game.play(point)?;
            ensure!(
                game.outcome().is_none(),
                "the game is over after move {number} ({point}): --after N takes an earlier position"
            );
        }
        Ok(game.board().clone())
    }

    fn set_up_board(&self) -> Result<Board> {
        ensure!(
            self.black.is_some() || self.white.is_some() || self.side.is_some(),
            "name a position: a record file, moves such as h8i9j10, or --black and --white"
        );
        let mut board = Board::new(self.setting.size(), self.setting.rule());
        let mut counts = [0usize; 2];
        for (stone, flag, list) in
            [(Stone::Black, "--black", &self.black), (Stone::White, "--white", &self.white)]
        {
            for point in points(list.as_deref().unwrap_or_default(), board.size()).context(flag)? {
                let taken = |_| anyhow!("{flag}: {},{} has a stone already", point.x(), point.y());
                board.place(point, stone).map_err(taken)?;
                counts[stone as usize] += 1;
            }
        }
        let [black, white] = counts;
        ensure!(
            self.side.is_some() || black == white || black == white + 1,
            "with {black} black and {white} white stones, --side must say who is to move"
        );
        board.set_side_to_move(Stone::BOTH[usize::from(black > white)]);
        Ok(board)
    }
}

/// A proof, or stones with no moves after them.
fn is_no_game(root: Node) -> bool {
    root.children.is_empty() || root.get("PROOF").is_some()
}

fn too_few_moves(count: usize) -> String {
    format!("--after is too large: the record has {count} move(s)")
}

/// The points of `x,y x,y ...`. Spaces beside a comma and semicolons between points do no harm.
fn points(list: &str, size: Size) -> Result<Vec<Point>> {
    let tidy = list.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let words = tidy.split(|c: char| c.is_whitespace() || c == ';').filter(|w| !w.is_empty());
    let point = |word: &str| {
        let numbers = word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        let (x, y): (i64, i64) = numbers.with_context(|| format!("{word:?} is not x,y"))?;
        size.point(x, y).with_context(|| format!("{word} is off the {size} board, counting from 0"))
    };
    words.map(point).collect()
}
