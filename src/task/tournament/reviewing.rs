//! Reviewing many games, each on a thread of its own.

use std::cmp::Reverse;

use anyhow::Result;

use super::summary::{Moment, Tournament};
#[cfg(feature = "book")]
use crate::book::Book;
use crate::engine::StopFlag;
use crate::game::Rows;
use crate::game::tree::GameTree;
use crate::record::main_line_sgf;
use crate::task::budget::Budget;
use crate::task::parallel::in_parallel;
use crate::task::review::ReviewRequest;
use crate::task::runner::Runner;

pub(crate) struct TournamentRequest<'a> {
    pub(crate) trees: &'a [GameTree],
    /// These three are as in the review of one game.
    pub(crate) budget: Budget,
    pub(crate) opening_moves: Option<usize>,
    pub(crate) rows: Rows,
}

impl Runner {
    /// Calls `progress` after each game. Once `stop` is raised, it answers
    /// with those. Each review goes into the book or the journal at once, and is not made again.
    pub(crate) fn tournament<'a>(
        &mut self,
        request: &TournamentRequest<'a>,
        stop: &StopFlag,
        mut progress: impl FnMut(&Tournament),
    ) -> Result<Tournament<'a>> {
        let TournamentRequest { trees, budget, opening_moves, rows } = *request;
        let mut all = Tournament::new(trees, rows);
        let (mut signatures, mut open) = (std::collections::HashMap::new(), Vec::new());
        for index in all.open().collect::<Vec<_>>() {
            let tree = &trees[index];
            let signature = match signatures.get(&tree.rule()) {
                Some(known) => known,
                None => &*signatures
                    .entry(tree.rule())
                    .or_insert(self.resources.signature(tree.rule())?),
            };
            let game = main_line_sgf(tree);
            let question =
                format!("review 1 {budget:?} {opening_moves:?} {rows:?} {signature} {game}");
            match self.kept_review(&question)? {
                Some(moments) => _ = all.reviews.insert(index, moments),
                None => open.push((index, question)),
            }
        }
        all.resumed = all.reviews.len();
        progress(&all);
        // With the longest first, no thread is left with one at the end.
        open.sort_by_cached_key(|&(index, _)| Reverse(trees[index].main_line().count()));
        let mut workers = Vec::new();
        for share in self.resources.shares(open.len()) {
            let worker = Self::new(share);
            #[cfg(feature = "book")]
            let worker = worker.with_book(self.book().map(|it| Book::open(it.path())).transpose()?);
            workers.push(worker);
        }
        let review = |worker: &mut Self, &(index, _): &(usize, String)| {
            let request = ReviewRequest { tree: &trees[index], budget, opening_moves, rows };
            match worker.review(&request, stop, |_| {}) {
                Ok(review) => Ok(Some(Moment::all_of(&review))),
                Err(_) if stop.is_raised() => Ok(None),
                Err(cause) => Err(cause.context(format!("game {}", index + 1))),
            }
        };
        in_parallel(&mut workers, &open, review, |(index, question), moments| {
            self.keep_review(question, &moments);
            all.reviews.insert(*index, moments);
            progress(&all);
            Ok(())
        })?;
        Ok(all)
    }

    #[cfg_attr(not(feature = "book"), allow(unused_variables))]
    fn kept_review(&self, question: &str) -> Result<Option<Vec<Moment>>> {
        #[cfg(feature = "book")]
        if let Some(book) = self.book().or(self.journal.as_ref()) {
            return book.answer(question.as_bytes());
        }
        Ok(None)
    }

    #[cfg_attr(not(feature = "book"), allow(unused_variables))]
    fn keep_review(&mut self, question: &str, moments: &[Moment]) {
        #[cfg(feature = "book")]
        if let Some(book) = self.book().or(self.journal.as_ref())
            && let Err(error) = book.keep_answer(question.as_bytes(), &moments)
        {
            self.book_error = Some(error);
        }
    }
}
