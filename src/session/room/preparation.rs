//! What a study does for a player who prepares: its long jobs, and the comparison with games.

use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::study::StudyRoom;
use crate::game::opening::OpeningRule;
use crate::game::tree::GameTree;
use crate::game::{Board, Stone};
use crate::record::main_line_sgf;
use crate::session::job::{Job, Priority};
use crate::session::language::phrase;
use crate::session::long_job::{LongJob, LongOutput};
use crate::session::messages::{
    DepartingMove, Departures, Error, LongWork, LongWorkKind, Preparation, Reply, TournamentFile,
    xy,
};
use crate::session::repertoire::Repertoire;
use crate::task::{Budget, SwapsRequest, Tournament};

/// A room goes through all its games for each report, while other rooms wait.
const MOST_GAMES: usize = 1_000;
const MOST_REPERTOIRE_NODES: usize = 100_000;
const MOST_DEPARTURES: usize = 100;

impl StudyRoom {
    fn games(&self) -> Result<&[GameTree], Error> {
        match self.study.trees() {
            trees if trees.len() <= MOST_GAMES => Ok(trees),
            _ => Err(Error::at_limit(phrase!("too-many-to-go-through", most = MOST_GAMES))),
        }
    }

    fn tournament(&self, cx: &Context) -> Result<Tournament<'_>, Error> {
        let mut all = Tournament::new(self.games()?, cx.rows);
        for game in all.open().collect::<Vec<_>>() {
            if let Some(moments) = cx.cache.findings.games.get(&main_line_sgf(&all.trees[game])) {
                all.reviews.insert(game, moments.to_vec());
            }
        }
        Ok(all)
    }

    pub(super) fn preparation(&self, cx: &Context) -> Reply {
        let findings = &cx.cache.findings;
        let all = if findings.games.is_empty() { None } else { self.tournament(cx).ok() };
        Reply::Preparation(Preparation {
            work: self.long_work,
            swaps: findings.swaps.as_deref().map(Into::into),
            tournament: all.filter(|all| !all.reviews.is_empty()).map(|all| (&all).into()),
        })
    }

    fn start(&mut self, job: LongJob, kind: LongWorkKind, cx: &mut Context) {
        self.long_work = Some(LongWork { kind, done: 0, total: job.games().len() });
        cx.run(Job::Long(job));
        cx.broadcast(self.preparation(cx));
    }

    pub(super) fn stop_long_job(&mut self, cx: &mut Context) {
        if self.long_work.take().is_some() {
            cx.cancel(Priority::Long);
            cx.broadcast(self.preparation(cx));
        }
    }

    pub(super) fn make_swap_table(
        &mut self,
        opening: OpeningRule,
        declare: Option<usize>,
        time_ms: Option<u64>,
        cx: &mut Context,
    ) -> Result<(), Error> {
        let (board, budget) = (self.study.board().clone(), Budget { time_ms, ..Budget::default() });
        let request = SwapsRequest { board, opening, declare, budget };
        request.check().map_err(Error::refused)?;
        cx.cache_mut().findings.swaps = None;
        self.start(LongJob::Swaps(request), LongWorkKind::Swaps, cx);
        Ok(())
    }

    /// Reviews the games that have no review yet. If all have one, they are reviewed anew.
    pub(super) fn review_all(&mut self, time: Duration, cx: &mut Context) -> Result<(), Error> {
        let mut all = self.tournament(cx)?;
        if all.open().next().is_none() {
            all.reviews.clear();
            cx.cache_mut().findings.games.clear();
        }
        let games: Vec<_> = all.open().map(|game| main_line_sgf(&all.trees[game])).collect();
        if games.is_empty() {
            return Err(phrase!("no-move-yet").into());
        }
        self.start(LongJob::Tournament(games, time, cx.rows), LongWorkKind::Tournament, cx);
        Ok(())
    }

    pub(super) fn make_sheet(&mut self, cx: &mut Context) -> Result<(), Error> {
        let games = self.games()?.iter().map(main_line_sgf).collect();
        self.start(LongJob::Sheet(games, cx.rows), LongWorkKind::Sheet, cx);
        Ok(())
    }

    pub(super) fn receive_long(&mut self, output: LongOutput, cx: &mut Context) {
        let Some(work) = &mut self.long_work else { return };
        match output {
            LongOutput::Swaps(table) => {
                (work.done, work.total) = (table.searched, table.to_search);
                cx.cache_mut().findings.swaps = Some(table.into());
            }
            LongOutput::GameReviewed(record, moments) => {
                work.done += 1;
                cx.cache_mut().findings.games.insert(record, Arc::from(moments));
            }
            LongOutput::DiagramDrawn => work.done += 1,
            LongOutput::Sheet(text) => cx.broadcast(Reply::File { ending: "html", text }),
            LongOutput::Done => self.long_work = None,
        }
        cx.broadcast(self.preparation(cx));
    }

    pub(super) fn export(&self, file: TournamentFile, cx: &Context) -> Result<Reply, Error> {
        let all = self.tournament(cx)?;
        Ok(match file {
            TournamentFile::Report => {
                Reply::File { ending: "html", text: all.to_html().map_err(Error::refused)? }
            }
            TournamentFile::Puzzles => Reply::File { ending: "sgf", text: all.puzzles().concat() },
        })
    }

    pub(super) fn repertoire(&self, side: Stone) -> Result<Repertoire, Error> {
        if self.study.document.node_count() > MOST_REPERTOIRE_NODES {
            let most = MOST_REPERTOIRE_NODES;
            return Err(Error::at_limit(phrase!("repertoire-too-large", most = most)));
        }
        Ok(Repertoire::new(self.study.trees(), side))
    }

    /// Each game is its title and its last position.
    pub(super) fn compare(&self, side: Stone, games: &[(String, Board)]) -> Result<Reply, Error> {
        let trees = self.study.trees();
        let found = self.repertoire(side)?.departures(trees, games.iter().map(|game| &game.1));
        let moves = found.iter().take(MOST_DEPARTURES).map(|departure| {
            let ((game, node), tree) = (departure.place, &trees[departure.place.0]);
            DepartingMove {
                game,
                node: node.index(),
                number: departure.number,
                played: departure.played.into(),
                known: xy(tree.children(node).filter_map(|child| tree.ply(child)?.point)),
                own: departure.is_own,
                count: departure.games.len(),
                title: games[departure.games[0]].0.clone(),
            }
        });
        let left = found.iter().map(|departure| departure.games.len()).sum();
        Ok(Reply::Departures(Departures { games: games.len(), left, moves: moves.collect() }))
    }
}
