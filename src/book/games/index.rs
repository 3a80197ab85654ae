//! From a position to the games that reach it: an inverted index in segments.
//!
//! New games change only the last segment, so an import takes time in step with its games, and a
//! look-up reads one short row of each segment.

use std::collections::BTreeMap;

use anyhow::Result;
use rusqlite::OptionalExtension;

use super::game::KeptGame;
use crate::book::entry::Outcome;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::game::{Board, Point};

const SEGMENT_GAMES: usize = 1 << 13;
const BUCKETS: usize = 1 << 12;
/// Eight of the digest, two for the game within its segment, and two for its move and result.
const POSTING_BYTES: usize = 12;
/// In place of a move, which is 32 times its row plus its column.
const END: u16 = 1023;
const PASS: u16 = 1022;

/// A game in a position.
#[derive(Clone, Copy)]
pub(super) struct Posting {
    pub(super) game: usize,
    /// The move that followed, on the board that was asked about. `Some(None)` is a pass.
    pub(super) next: Option<Option<Point>>,
    /// For Black.
    pub(super) result: Option<Outcome>,
}

/// The postings of new games, by row.
#[derive(Default)]
pub(super) struct NewPostings(BTreeMap<usize, Vec<u8>>);

/// Together they are 76 bits, so that a chance match is too unlikely to look for.
fn bucket_and_digest(position: &Position) -> (usize, [u8; 8]) {
    let digest = position.key.digest();
    ((digest >> 64) as usize % BUCKETS, (digest as u64).to_be_bytes())
}

impl NewPostings {
    pub(super) fn add(&mut self, id: usize, game: &KeptGame) {
        let mut position = Position::of(&Board::new(game.size, game.rule));
        let result = game.result.map_or(3, |result| result as u16);
        for played in game.moves.iter().map(Some).chain([None]) {
            let next = played.and_then(|&played| position.after(played));
            let code = match (played, &next) {
                (Some(Some(point)), Some(_)) => {
                    let point = position.point_in_key(*point);
                    (point.y() * 32 + point.x()) as u16
                }
                (_, Some(_)) => PASS,
                (_, None) => END,
            };
            let (bucket, digest) = bucket_and_digest(&position);
            let row = self.0.entry(id / SEGMENT_GAMES * BUCKETS + bucket).or_default();
            row.extend(digest);
            row.extend(((id % SEGMENT_GAMES) as u16).to_be_bytes());
            row.extend((code << 2 | result).to_be_bytes());
            let Some(next) = next else { return };
            position = next;
        }
    }

    pub(super) fn write(self, book: &Book) -> Result<()> {
        let mut append = book.connection.prepare_cached(
            "INSERT INTO record_index VALUES (?, ?)
             ON CONFLICT DO UPDATE SET postings = CAST(postings || excluded.postings AS BLOB)",
        )?;
        self.0
            .into_iter()
            .try_for_each(|(id, bytes)| Ok(append.execute((id as i64, bytes)).map(drop)?))
    }
}

impl Book {
    /// Each game that reaches the position once, the first imported first.
    pub(super) fn postings(&self, position: &Position) -> Result<Vec<Posting>> {
        let ((bucket, digest), size) = (bucket_and_digest(position), position.key_size());
        let mut select =
            self.connection.prepare_cached("SELECT postings FROM record_index WHERE id = ?")?;
        let mut found = Vec::new();
        for segment in 0..=self.game_count()? / SEGMENT_GAMES {
            let read = |row: &rusqlite::Row| {
                for posting in row.get_ref(0)?.as_blob()?.as_chunks::<POSTING_BYTES>().0 {
                    let [ref theirs @ .., a, b, c, d] = *posting;
                    if *theirs == digest {
                        let code = u16::from_be_bytes([c, d]);
                        let point = size.point((code >> 2) % 32, (code >> 2) / 32);
                        found.push(Posting {
                            game: segment * SEGMENT_GAMES + usize::from(u16::from_be_bytes([a, b])),
                            next: (code >> 2 != END)
                                .then(|| point.map(|point| position.point_on_board(point))),
                            result: Outcome::ALL.get(usize::from(code & 3)).copied(),
                        });
                    }
                }
                Ok(())
            };
            select.query_row([(segment * BUCKETS + bucket) as i64], read).optional()?;
        }
        // Two passes bring a game back to its position, and the later move is the one that counts.
        found.dedup_by(|later, earlier| {
            let is_same = later.game == earlier.game;
            if is_same {
                *earlier = *later;
            }
            is_same
        });
        Ok(found)
    }

    /// Of the games in the database's tables.
    pub(super) fn game_count(&self) -> Result<usize> {
        let mut select =
            self.connection.prepare_cached("SELECT ifnull(max(id), 0) FROM records")?;
        Ok(select.query_row([], |row| row.get::<_, u32>(0))? as usize)
    }
}
