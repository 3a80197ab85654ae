//! A position that is given as two lists of stones.

use anyhow::{Context, Result, anyhow, bail};

use crate::game::{Board, Point, Rows, Rule, Size, Stone, narrowed};

pub(crate) struct Setup<'a> {
    /// Black's and White's, as names or as `x,y`.
    pub(crate) lists: [&'a str; 2],
    pub(crate) side: Option<Stone>,
    pub(crate) rows: Rows,
}

impl Setup<'_> {
    /// `spelled` turns `black`, `white` and `side` into the flags or fields that an error blames.
    pub(crate) fn board(
        &self,
        size: Size,
        rule: Rule,
        spelled: fn(&str) -> String,
    ) -> Result<Board> {
        let (mut board, mut counts) = (Board::new(size, rule), [0usize; 2]);
        for (stone, name) in [(Stone::Black, "black"), (Stone::White, "white")] {
            // Spaces beside a comma and semicolons between points do no harm.
            let list = narrowed(self.lists[stone as usize]);
            let tidy = list.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            let words = tidy.split(|c: char| c.is_whitespace() || c == ';');
            for word in words.filter(|word| !word.is_empty()) {
                let point = point(word, size, self.rows).with_context(|| spelled(name))?;
                let taken = |_| anyhow!("{}: {word} has a stone already", spelled(name));
                board.place(point, stone).map_err(taken)?;
                counts[stone as usize] += 1;
            }
        }
        let [black, white] = counts;
        let implied = black.checked_sub(white).and_then(|lead| Stone::BOTH.get(lead).copied());
        board.set_side_to_move(self.side.or(implied).with_context(|| {
            let side = spelled("side");
            format!("with {black} black and {white} white stones, {side} must say who is to move")
        })?);
        Ok(board)
    }
}

/// A name such as `h8`, or `x,y` from 0 at the top left.
pub(crate) fn point(word: &str, size: Size, rows: Rows) -> Result<Point> {
    match word.parse() {
        Ok(named) if size.contains(named) => return Ok(rows.flip(named, size)),
        Ok(_) => bail!("{word} is off the {size} board"),
        Err(error) if error.cyrillic_letter().is_some() => bail!(error),
        Err(_) => {}
    }
    let numbers = word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    let (x, y): (i64, i64) =
        numbers.with_context(|| format!("\"{word:.60}\" is not x,y or a name such as h8"))?;
    size.point(x, y).with_context(|| format!("{word} is off the {size} board, counting from 0"))
}

/// Names such as `h8,i9` or `h8i9`, and pairs `x,y` with spaces between them.
pub(crate) fn points(list: &str, size: Size, rows: Rows) -> Result<Vec<Point>> {
    let mut spaced = String::new();
    for letter in narrowed(list).chars() {
        let follows_name = spaced.ends_with(|last: char| last.is_ascii_digit() || last == ',');
        spaced.extend((letter.is_alphabetic() && follows_name).then_some(' '));
        spaced.push(letter);
    }
    let words = spaced.split(|c: char| c.is_whitespace() || c == ';');
    let words = words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    words.map(|word| point(word, size, rows)).collect()
}
