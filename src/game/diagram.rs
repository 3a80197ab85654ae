//! A board as text.

use std::fmt;

use super::{Board, Content, Point, Rows, Stone};

impl Board {
    /// A diagram with coordinates, in which `mark` can replace what a point shows.
    /// Each point is `width` characters wide.
    pub(crate) fn diagram(
        &self,
        rows: Rows,
        width: usize,
        mark: impl Fn(Point) -> Option<String>,
    ) -> String {
        let letters = ('A'..='Z').take(self.size().width());
        let mut text = format!("  {}", letters.map(|c| format!("{c:>width$}")).collect::<String>());
        for point in self.size().points() {
            if point.x() == 0 {
                text += &format!("\n{:>2}", rows.number(point.y(), self.size()));
            }
            let symbol = match self.at(point) {
                Content::Empty => ".",
                Content::Stone(Stone::Black) => "X",
                Content::Stone(Stone::White) => "O",
                Content::Dead => "#",
            };
            text += &format!("{:>width$}", mark(point).as_deref().unwrap_or(symbol));
        }
        text
    }
}

impl fmt::Display for Board {
    /// A diagram with `X` for Black and `O` for White.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram(Rows::Top, 2, |_| None))
    }
}
