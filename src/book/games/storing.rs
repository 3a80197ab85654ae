//! Adding games, and moving those of an older book into the database.

use anyhow::{Result, ensure};
use rusqlite::{MAIN_DB, OptionalExtension, params};

use super::filter::Day;
use super::game::{KeptGame, NewGame};
use super::index::NewPostings;
use crate::book::entry::Outcome;
use crate::book::key::Key;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::store::rows::{board_of, parse_moves, parse_outcome};
use crate::game::Board;
use crate::game::Stone;
use crate::game::tree::{GameTree, Ply};
use crate::record::{GameResult, to_sgf};

const SCHEMA: &str = include_str!("schema.sql");
/// So many games of an older book are held in memory at once.
const MIGRATION_BATCH: usize = 5_000;

impl Book {
    /// Until it has, its games are those of version 0.1: the table `games`, counted in the entries.
    pub(in crate::book) fn has_database(&self) -> Result<bool> {
        Ok(self.connection.table_exists(None, "records")?)
    }

    /// How many games the database has. Those of an older book count too.
    pub(crate) fn games_held(&self) -> Result<usize> {
        if self.has_database()? {
            return self.game_count();
        }
        Ok(self
            .connection
            .query_row("SELECT count(*) FROM games", [], |row| row.get::<_, u32>(0))?
            as usize)
    }

    /// Gives an older book that has games its database. If the file cannot be written, the
    /// database lasts as long as this connection.
    pub(crate) fn migrate_games(&self) -> Result<()> {
        let has_old_games =
            || anyhow::Ok(self.connection.prepare("SELECT 1 FROM games")?.exists([])?);
        if self.read(|| Ok(self.has_database()? || !has_old_games()?))? {
            return Ok(());
        }
        if self.connection.is_readonly(MAIN_DB)? {
            self.read(|| self.make_database(&SCHEMA.replace("CREATE TABLE", "CREATE TEMP TABLE")))
        } else {
            self.write(|| self.add_games(&[]).map(drop))
        }
    }

    fn make_database(&self, schema: &str) -> Result<()> {
        self.connection.execute_batch(schema)?;
        let mut batch = Vec::new();
        self.each_old_game(|game| {
            batch.push(game);
            if batch.len() == MIGRATION_BATCH {
                self.insert_games(&std::mem::take(&mut batch))?;
            }
            Ok(())
        })?;
        self.insert_games(&batch).map(drop)
    }

    /// Within a write. Returns how many of the games are new.
    pub(in crate::book) fn add_games(&self, games: &[NewGame]) -> Result<u64> {
        if !self.has_database()? {
            self.make_database(SCHEMA)?;
            self.raise_version()?;
        }
        self.insert_games(games)
    }

    fn insert_games(&self, games: &[NewGame]) -> Result<u64> {
        let sql = |text| self.connection.prepare_cached(text);
        let (mut postings, before) = (NewPostings::default(), self.game_count()?);
        let mut last = before;
        for NewGame { digest, game, packed_sgf } in games {
            let digest = digest.to_be_bytes();
            let known = sql("SELECT id FROM records WHERE digest = ?")?
                .query_row([digest], |row| row.get::<_, i64>(0))
                .optional()?;
            let id = known.unwrap_or(last as i64 + 1);
            let is_described = match packed_sgf {
                Some(sgf) => {
                    sql("INSERT OR IGNORE INTO record_texts VALUES (?, ?)")?.execute((id, sgf))? > 0
                }
                None => false,
            };
            // A game from an older book gets its players when its file is imported again.
            if known.is_some() && !is_described {
                continue;
            }
            let start = Position::of(&Board::new(game.size, game.rule)).key.0;
            sql("INSERT OR IGNORE INTO record_starts VALUES (?)")?.execute([&start])?;
            let [black, white] = game.names.each_ref().map(|name| self.player_id(name.as_deref()));
            sql("REPLACE INTO records VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)")?.execute(params![
                id,
                digest,
                start,
                game.size.width() as u8,
                game.packed_moves(),
                game.result.map(Outcome::name),
                black?,
                white?,
                game.date.as_deref().and_then(Day::in_record).map_or(0, Day::first),
                game.date,
                game.event,
                game.opening_rule,
                game.swaps,
            ])?;
            if known.is_none() {
                last += 1;
                postings.add(last, game);
            }
        }
        postings.write(self)?;
        Ok((last - before) as u64)
    }

    fn player_id(&self, name: Option<&str>) -> Result<Option<i64>> {
        let Some(name) = name else { return Ok(None) };
        let sql = |text| self.connection.prepare_cached(text);
        sql("INSERT OR IGNORE INTO players (name) VALUES (?)")?.execute([name])?;
        Ok(sql("SELECT id FROM players WHERE name = ?")?.query_row([name], |row| row.get(0))?)
    }

    /// Visits all the games, as another book would add them.
    pub(in crate::book) fn each_game(
        &self,
        mut visit: impl FnMut(NewGame) -> Result<()>,
    ) -> Result<()> {
        if !self.has_database()? {
            return self.each_old_game(visit);
        }
        let mut select = self.connection.prepare(KeptGame::SELECT)?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let (digest, packed_sgf) =
                (u128::from_be_bytes(row.get(10)?), self.packed_sgf(row.get(11)?)?);
            visit(NewGame { digest, game: KeptGame::read(row)?, packed_sgf })?;
        }
        Ok(())
    }

    fn each_old_game(&self, mut visit: impl FnMut(NewGame) -> Result<()>) -> Result<()> {
        let mut select =
            self.connection.prepare("SELECT digest, start, moves, result FROM games")?;
        for row in
            select.query_map([], |row| <([u8; 16], Vec<u8>, String, String)>::try_from(row))?
        {
            let (digest, start, moves, result) = row?;
            let start = board_of(&Key(start))?;
            let (moves, result) = (parse_moves(&moves, start.size())?, parse_outcome(&result)?);
            let game = KeptGame::bare(start.rule(), start.size(), moves, Some(result));
            visit(NewGame { digest: u128::from_be_bytes(digest), game, packed_sgf: None })?;
        }
        Ok(())
    }

    fn packed_sgf(&self, id: i64) -> Result<Option<Vec<u8>>> {
        let mut select =
            self.connection.prepare_cached("SELECT sgf FROM record_texts WHERE id = ?")?;
        Ok(select.query_row([id], |row| row.get(0)).optional()?)
    }

    /// The game of this number as it was imported.
    pub(crate) fn game_sgf(&self, id: usize, game: &KeptGame) -> Result<String> {
        if let Some(packed) = self.read(|| self.packed_sgf(id as i64))? {
            // LZ4 packs at most 255 to 1, so a damaged length cannot claim all memory.
            let (length, _) = lz4_flex::block::uncompressed_size(&packed)?;
            ensure!(length / 255 <= packed.len(), "the text of game {id} is damaged");
            return Ok(String::from_utf8(lz4_flex::block::decompress_size_prepended(&packed)?)?);
        }
        let mut tree = GameTree::new(game.size, game.rule);
        for (&point, side) in game.moves.iter().zip(Stone::BOTH.into_iter().cycle()) {
            tree.play(tree.end(), Ply { side, point });
        }
        tree.set_result(game.result.map(|result| match result {
            Outcome::Win => GameResult::Win(Stone::Black),
            Outcome::Draw => GameResult::Draw,
            Outcome::Loss => GameResult::Win(Stone::White),
        }));
        Ok(to_sgf(&tree))
    }
}
