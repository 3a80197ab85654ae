//! A match's list of openings: from a file, or built in.

use std::path::Path;

use anyhow::{Result, bail};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::game::{Game, Point, Rows, Rule, Size};
use crate::record::{Reader, Record};

/// A version of the built-in sets. A match goes on with the one that it began with.
#[derive(Clone, Copy)]
pub(crate) enum Edition {
    First,
    Latest,
}

/// Openings that leave the game undecided. There is at least one.
pub(crate) struct Book {
    size: Size,
    rule: Rule,
    openings: Vec<Vec<Point>>,
}

impl Book {
    /// Only the empty board.
    pub(crate) fn empty(size: Size, rule: Rule) -> Self {
        Self { size, rule, openings: vec![Vec::new()] }
    }

    /// Each game of a file in any record format.
    pub(crate) fn read(path: &Path, size: Size, rule: Rule, rows: Rows) -> Result<Self> {
        let mut book = Self { size, rule, openings: Vec::new() };
        for record in Reader::new().fallback_size(size).rows(rows).read_file(path)? {
            let place = || format!("{}: line {}", path.display(), record.line);
            if record.size() != size {
                bail!("{}: the opening is for {}, but --size is {size}", place(), record.size());
            }
            if record.has_passes() {
                bail!("{}: the sides must take turns in an opening, and here one passes", place());
            }
            let opening: Vec<_> = record.points().collect();
            if book.undecided(&opening).is_none() {
                bail!("{}: under the {rule} rule this opening ends the game", place());
            }
            book.openings.push(opening);
        }
        Ok(book)
    }

    /// Our own openings, and after them their mirror images, so that a long match repeats late.
    pub(crate) fn built_in(edition: Edition, size: Size, rule: Rule) -> Self {
        let originals = built_in_openings(edition, size, rule);
        let images = size.symmetries().flat_map(|symmetry| {
            originals
                .iter()
                .map(move |opening| opening.iter().map(|&p| symmetry.apply(p)).collect())
        });
        Self { size, rule, openings: images.collect() }
    }

    pub(crate) fn shuffle(&mut self, seed: u64) {
        self.openings.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    }

    pub(crate) fn len(&self) -> usize {
        self.openings.len()
    }

    /// Tells one list from another in a match's plan.
    pub(crate) fn fingerprint(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        for opening in &self.openings {
            opening.iter().for_each(|point| hasher.update(&[point.x() as u8, point.y() as u8]));
            hasher.update(&[u8::MAX]);
        }
        format!("{}, checksum {:08x}", self.len(), hasher.finalize())
    }

    /// The game after an opening. Past the last one, the list starts again.
    pub(in crate::tools::arena) fn game(&self, index: usize) -> Game {
        self.undecided(&self.openings[index % self.len()]).expect("every opening has been checked")
    }

    fn undecided(&self, opening: &[Point]) -> Option<Game> {
        let mut game = Game::new(self.size, self.rule);
        opening.iter().try_for_each(|&point| game.play(point)).ok()?;
        game.outcome().is_none().then_some(game)
    }
}

/// The nearest set. On a board that it was not made for, the openings that fit around the centre;
/// and where hardly any do, as much of each as fits.
fn built_in_openings(edition: Edition, size: Size, rule: Rule) -> Vec<Vec<Point>> {
    macro_rules! set {
        ($file:literal) => {
            match edition {
                Edition::First => include_str!(concat!("v1/", $file)),
                Edition::Latest => include_str!(concat!("v2/", $file)),
            }
        };
    }
    let (text, side) = match rule {
        Rule::Freestyle if size.width().min(size.height()) >= 20 => (set!("freestyle20.txt"), 20),
        Rule::Freestyle => (set!("freestyle15.txt"), 15),
        Rule::Standard => (set!("standard15.txt"), 15),
        Rule::Renju => (set!("renju15.txt"), 15),
        Rule::Caro | Rule::CaroOverline => (set!("caro15.txt"), 15),
    };
    let reader = Reader::new().fallback_size(Size::square(side).ok());
    let records = reader.read_bytes(text.as_bytes()).expect("the built-in openings are valid");
    let fitting = |record: &Record| -> Vec<_> {
        let (from, to) = (record.size().centre(), size.centre());
        let moved = |p: Point| {
            size.point(
                (p.x() + to.x()).checked_sub(from.x())?,
                (p.y() + to.y()).checked_sub(from.y())?,
            )
        };
        record.points().map_while(moved).collect()
    };
    let whole = records.iter().map(|record| (fitting(record), record.moves().len()));
    let whole: Vec<_> =
        whole.filter(|(fits, all)| fits.len() == *all).map(|(fits, _)| fits).collect();
    if whole.len() >= 10 {
        return whole;
    }
    records.iter().map(fitting).filter(|opening| !opening.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_and_size_has_playable_openings() {
        for rule in Rule::ALL {
            for size in ["5", "9", "15", "20", "26", "26x5"] {
                let book = Book::built_in(Edition::Latest, size.parse().unwrap(), rule);
                assert!(book.len() >= 20, "{rule} {size}");
                assert!((0..book.len()).all(|index| !book.game(index).moves().is_empty()));
            }
        }
    }
}
