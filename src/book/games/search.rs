//! Finding games, and counting the moves that they go on with.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;

use super::filter::{Day, GameFilter};
use super::game::{KeptGame, rule_and_size, unpack};
use super::index::Posting;
use super::pattern::Pattern;
use crate::book::entry::{Entry, Outcome};
use crate::book::key::Key;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::game::{Board, Point, Stone};

/// Up to so many games are read and then sorted. Among more, the index of dates finds the newest.
const FEW_GAMES: usize = 1_000;

#[derive(Clone, Debug)]
pub(crate) struct GameQuery {
    /// The position that the games reach. Every game reaches the empty board.
    pub(crate) board: Board,
    /// Whether the board's rule is only a default, and for an empty board its size too.
    pub(crate) any_rule: bool,
    pub(crate) any_size: bool,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) filter: GameFilter,
    /// The most games to list. All of them are counted.
    pub(crate) limit: Option<usize>,
}

#[derive(Default)]
pub(crate) struct FoundGames {
    pub(crate) total: usize,
    /// How many of them Black won, drew and lost.
    pub(crate) results: [u64; 3],
    /// The moves that followed, the most frequent first. A pattern has none.
    pub(crate) moves: Vec<NextMove>,
    /// The names that the filter's player stands for.
    pub(crate) players: Vec<String>,
    /// The newest first.
    pub(crate) games: Vec<FoundGame>,
}

pub(crate) struct FoundGame {
    pub(crate) id: usize,
    /// After so many moves it shows the position or the pattern.
    pub(crate) after: usize,
    pub(crate) game: KeptGame,
}

pub(crate) struct NextMove {
    /// The points that are this move by symmetry.
    pub(crate) points: Vec<Point>,
    /// With those that have no result.
    pub(crate) games: u64,
    /// For the side that made the move, by [`Outcome`].
    pub(crate) results: [u64; 3],
}

impl Book {
    pub(crate) fn find_games(&self, query: &GameQuery) -> Result<FoundGames> {
        query.filter.check()?;
        self.migrate_games()?;
        self.read(
            || if self.has_database()? { self.search(query) } else { Ok(FoundGames::default()) },
        )
    }

    fn search(&self, query: &GameQuery) -> Result<FoundGames> {
        let (passes, mut found) = (self.passing(&query.filter)?, FoundGames::default());
        // For each game that is found, how many moves lead to the pattern.
        let mut places: Vec<Option<u16>> = vec![None; passes.len()];
        let mut postings = Vec::new();
        for board in self.boards_meant(query)? {
            let mut reached = self.postings(&Position::of(&board))?;
            reached.retain(|posting| passes.get(posting.game) == Some(&true));
            if query.pattern.is_none() && board.size() == query.board.size() {
                add_moves(&mut found.moves, &board, &reached);
            }
            reached.iter().for_each(|posting| places[posting.game] = Some(0));
            postings.append(&mut reached);
        }
        if let Some(pattern) = &query.pattern {
            self.narrow_to(pattern, &mut places)?;
            postings.retain(|posting| places[posting.game].is_some());
        }
        found.moves.sort_by_key(|next| Reverse(next.games));
        found.total = postings.len();
        postings
            .iter()
            .filter_map(|posting| posting.result)
            .for_each(|r| found.results[r as usize] += 1);
        if let Some(name) = &query.filter.player {
            found.players = self.players_named(name)?.into_iter().map(|(_, name)| name).collect();
        }
        let mut select = self.connection.prepare(&format!("{} WHERE id = ?", KeptGame::SELECT))?;
        for id in self.ids_to_read(&places, found.total, query.limit)? {
            let game = select.query_row([id as i64], |row| Ok(KeptGame::read(row)))??;
            let mut placed = (1..).zip(&game.moves).filter(|(_, point)| point.is_some());
            let last_stone = query.board.stones().len().checked_sub(1).and_then(|n| placed.nth(n));
            let after = last_stone.map_or(0, |(n, _)| n).max(places[id].map_or(0, usize::from));
            found.games.push(FoundGame { id, after, game });
        }
        found.games.sort_by_cached_key(|FoundGame { id, game, .. }| {
            Reverse((game.date.as_deref().and_then(Day::in_record).map(Day::first), *id))
        });
        found.games.truncate(query.limit.unwrap_or(usize::MAX));
        Ok(found)
    }

    /// The query's position under each rule and size that it may mean.
    fn boards_meant(&self, query: &GameQuery) -> Result<Vec<Board>> {
        let size = Position::of(&query.board).key_size();
        let meant = |start: Board| {
            let (rule, mut board) = (start.rule(), query.board.clone());
            if !query.any_rule && rule != board.rule() {
                return None;
            }
            if start.size() != size {
                return (query.any_size && board.stones().is_empty()).then_some(start);
            }
            board.set_rule(rule);
            Some(board)
        };
        Ok(self.game_starts()?.into_iter().filter_map(meant).collect())
    }

    /// The empty boards on which the database's games were played.
    pub(in crate::book) fn game_starts(&self) -> Result<Vec<Board>> {
        if !self.has_database()? {
            return Ok(Vec::new());
        }
        let mut select = self.connection.prepare("SELECT start FROM record_starts")?;
        select.query_map([], |row| row.get(0))?.map(|key| board_of(&Key(key?))).collect()
    }

    fn narrow_to(&self, pattern: &Pattern, places: &mut [Option<u16>]) -> Result<()> {
        let mut select = self.connection.prepare("SELECT id, start, width, moves FROM records")?;
        let (mut rows, mut moves) = (select.query([])?, Vec::new());
        while let Some(row) = rows.next()? {
            if let Some(place @ Some(_)) = places.get_mut(row.get::<_, u32>(0)? as usize) {
                let (_, size) = rule_and_size(&Key(row.get(1)?), row.get(2)?)?;
                moves.clear();
                moves.extend(unpack(row.get_ref(3)?.as_blob()?, size));
                *place = pattern.first_in(size, &moves).map(|after| after as u16);
            }
        }
        Ok(())
    }

    /// Games that are found, among which are the newest.
    fn ids_to_read(
        &self,
        places: &[Option<u16>],
        total: usize,
        limit: Option<usize>,
    ) -> Result<Vec<usize>> {
        let is_found = |id: &usize| places.get(*id).is_some_and(Option::is_some);
        let Some(limit) = limit.filter(|&limit| total > limit.max(FEW_GAMES)) else {
            return Ok((0..places.len()).filter(is_found).collect());
        };
        let mut select =
            self.connection.prepare("SELECT id FROM records ORDER BY day DESC, id DESC")?;
        let ids = select.query_map([], |row| row.get::<_, u32>(0).map(|id| id as usize))?;
        Ok(ids
            .filter(|id| id.as_ref().map_or(true, is_found))
            .take(limit)
            .collect::<Result<_, _>>()?)
    }

    /// A position's entry with the moves and the results of the games that pass, if there is an
    /// entry or such a game.
    pub(in crate::book) fn entry_with_games(
        &self,
        position: &Position,
        filter: &GameFilter,
    ) -> Result<Option<Entry>> {
        filter.check()?;
        let mut entry = self.entry(position)?;
        if self.engine.get().is_some() || !self.has_database()? {
            return Ok(entry);
        }
        let mut postings = self.postings(position)?;
        if !filter.is_empty() {
            let passes = self.passing(filter)?;
            postings.retain(|posting| passes.get(posting.game) == Some(&true));
        }
        // The counts in an older book's entries are of games that the database now has.
        entry.iter_mut().for_each(|entry| entry.games.clear());
        for Posting { next, result, .. } in postings {
            let entry = entry.get_or_insert_default();
            let Some(played) = next else { continue };
            entry.link(played);
            if let Some(point) = played {
                let counts = entry.games.entry(point).or_default();
                if let Some(result) = result {
                    counts[for_mover(result, position.side_to_move()) as usize] += 1;
                }
            }
        }
        Ok(entry)
    }
}

fn for_mover(for_black: Outcome, mover: Stone) -> Outcome {
    if mover == Stone::Black { for_black } else { -for_black }
}

fn add_moves(moves: &mut Vec<NextMove>, board: &Board, postings: &[Posting]) {
    let mut counts = BTreeMap::<Point, [u64; 4]>::new();
    for posting in postings {
        if let Some(Some(point)) = posting.next {
            let result = posting.result.map(|result| for_mover(result, board.side_to_move()));
            counts.entry(point).or_default()[result.map_or(3, |result| result as usize)] += 1;
        }
    }
    let empty: Vec<_> = counts.keys().copied().chain(board.empty_points()).collect();
    for points in board.same_moves(&empty) {
        for counts in points.iter().filter_map(|point| counts.get(point)) {
            let index = moves.iter().position(|next| next.points.contains(&points[0]));
            let next = match index {
                Some(index) => &mut moves[index],
                None => {
                    moves.push_mut(NextMove { points: points.clone(), games: 0, results: [0; 3] })
                }
            };
            next.games += counts.iter().sum::<u64>();
            next.results.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
    }
}
