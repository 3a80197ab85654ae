//! Carrying out a database command. Those that name a file are in `files`.

use anyhow::{Context, Result, ensure};

use super::command::{Action, DatabaseCommand, Filter};
use super::state::{Database, PendingWrite, fault};
use crate::book::{Deletion, Entry, Move, Outcome, Study};
use crate::frontends::gomocup::reply::{Reply, Xy};
use crate::game::{Board, Point};

/// The bytes of a label that the board reads.
const LABEL_BYTES: usize = 6;

impl Database {
    /// `game` gives the rule and the size. `say` takes the lines that cannot wait for the end.
    pub(in crate::frontends::gomocup) fn execute(
        &mut self,
        command: DatabaseCommand,
        moves: &[Option<Point>],
        game: &Board,
        say: &mut dyn FnMut(Reply),
    ) -> Result<Vec<Reply>> {
        let mut board = Board::new(game.size(), game.rule());
        for &played in moves {
            match played {
                Some(point) => board.play(point).with_context(|| Xy(point))?,
                None => board.set_side_to_move(board.side_to_move().opponent()),
            }
        }
        if let Some(book) = &mut self.book {
            book.refresh()?;
        }
        match self.read_mirror() {
            Ok(sentences) => sentences.into_iter().map(Reply::Message).for_each(&mut *say),
            Err(cause) => say(fault(&cause)),
        }
        match command {
            DatabaseCommand::AtPosition(action) => self.act(action, &board),
            DatabaseCommand::WithFile(action, path) => self.use_file(action, &path, &board, say),
            DatabaseCommand::Save => self.save(say),
            DatabaseCommand::Check => self.check(),
        }
    }

    fn act(&mut self, action: Action, board: &Board) -> Result<Vec<Reply>> {
        self.position = Some(board.clone());
        match action {
            Action::ShowMoves { and_comment } => {
                self.keep(PendingWrite::Visit(board.clone()));
                let study = self.study(board)?;
                let mut replies = moves(&study);
                if and_comment {
                    replies.push(comment(&study));
                }
                Ok(replies)
            }
            Action::ShowNumbers => self.numbers(board),
            Action::ShowComment => Ok(vec![comment(&self.study(board)?)]),
            Action::SetNumbers { mask, tag, points, depth } => {
                let old = self.study(board)?.entry;
                let (old_tag, old_points, old_depth, _) = old.to_rapfi();
                let is_set = |bit| mask & bit != 0;
                let new = Entry::from_rapfi(
                    if is_set(1) { tag } else { old_tag },
                    if is_set(2) { points } else { old_points },
                    if is_set(4) { depth } else { old_depth },
                    3,
                );
                ensure!(
                    !old.is_proved() || new.result.is_none() || new.result == old.result,
                    "the result is proved"
                );
                let value = if is_set(2 | 4) { new.value } else { old.value };
                self.writable()?.edit_judgement(board, value, new.result, new.tag)?;
                self.numbers(board)
            }
            Action::SetComment(text) if text.is_empty() && self.book.is_none() => Ok(Vec::new()),
            Action::SetComment(text) => {
                self.writable()?.edit_comment(board, &text).map(|()| Vec::new())
            }
            Action::SetLabel([x, y], text) => {
                let point =
                    board.size().point(x, y).context("the label's point is off the board")?;
                self.writable()?.edit_label(board, point, &text).map(|()| Vec::new())
            }
            Action::Delete | Action::DeleteMoves { .. } if self.book.is_none() => Ok(Vec::new()),
            Action::Delete => {
                ensure!(
                    self.writable()?.delete(board)?,
                    "a proved position stays, since others rest on it"
                );
                Ok(Vec::new())
            }
            Action::DeleteMoves { filter, is_recursive } => {
                let deletion = Deletion { selects: &|next| filter.selects(next), is_recursive };
                let count = self.writable()?.delete_moves(board, &deletion)?;
                let mut replies = moves(&self.study(board)?);
                replies.insert(
                    0,
                    Reply::Message(format!("deleted {count} position(s); proved ones stay")),
                );
                Ok(replies)
            }
        }
    }

    fn study(&self, board: &Board) -> Result<Study> {
        self.book.as_ref().map_or(Ok(Study::default()), |book| book.study(board))
    }

    fn numbers(&self, board: &Board) -> Result<Vec<Reply>> {
        let Study { entry, result, .. } = self.study(board)?;
        let entry = Entry { result, ..entry };
        let (tag, points, depth, bound) = entry.to_rapfi();
        let tag = if entry == Entry::default() { 0 } else { tag };
        Ok(vec![Reply::Database(
            format!("ONE {tag} {points} {depth} {bound} {}", entry.caption()).trim_end().to_owned(),
        )])
    }
}

impl Filter {
    fn selects(self, next: &Entry) -> bool {
        let result = next.result.map(|result| -result);
        let is_decisive = matches!(result, Some(Outcome::Win | Outcome::Loss));
        let distance = next.effective_value().and_then(|value| value.before_move().plies_to_five());
        match self {
            Self::All => true,
            Self::With(results) => result.is_some_and(|result| results.contains(&result)),
            Self::Without(results) => !Self::With(results).selects(next),
            Self::NoDistance => is_decisive && distance.is_none(),
            Self::Within(most) => {
                is_decisive && distance.is_some_and(|plies| i64::from(plies) <= most)
            }
        }
    }
}

fn moves(study: &Study) -> Vec<Reply> {
    let line = |found: &Move| {
        let next = found.next_entry();
        let (_, points, depth, bound) = next.to_rapfi();
        let caption = next
            .caption()
            .bytes()
            .take(4)
            .map(i32::from)
            .reduce(|packed, letter| packed << 8 | letter);
        let mut label = found.label.replace(char::is_whitespace, "_");
        // The board would cut a letter in two.
        if label.floor_char_boundary(LABEL_BYTES) < LABEL_BYTES {
            label.truncate(label.floor_char_boundary(LABEL_BYTES));
        }
        let (x, y, has_comment) =
            (found.point.x(), found.point.y(), u8::from(!next.comment.is_empty()));
        format!("{x} {y} {} {points} {depth} {bound} {has_comment} {label}", caption.unwrap_or(-1))
    };
    let lines = ["REFRESH".to_owned()].into_iter().chain(study.moves.iter().map(line));
    lines.chain(["DONE".to_owned()]).map(Reply::Database).collect()
}

fn comment(study: &Study) -> Reply {
    Reply::Database(format!(
        "TEXT \"{}\"",
        study.entry.comment.replace('\\', "\\\\").replace('"', "\\\"")
    ))
}
