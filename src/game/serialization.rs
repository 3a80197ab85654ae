//! `Serialize` and `Deserialize` for the types that must be checked when they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, Content, Point, Rule, Size, Stone};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Point, Size, Rule);

#[derive(Serialize, Deserialize)]
struct PlainBoard {
    size: Size,
    rule: Rule,
    side_to_move: Stone,
    /// Oldest first.
    stones: Vec<(Point, Stone)>,
    #[serde(default)]
    dead: Vec<Point>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let owned = |&point: &Point| match self.at(point) {
            Content::Stone(side) => Some((point, side)),
            _ => None,
        };
        let plain = PlainBoard {
            size: self.size(),
            rule: self.rule(),
            side_to_move: self.side_to_move(),
            stones: self.stones().iter().filter_map(owned).collect(),
            dead: self.size().points().filter(|&point| self.at(point) == Content::Dead).collect(),
        };
        plain.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plain = PlainBoard::deserialize(deserializer)?;
        let mut board = Self::new(plain.size, plain.rule);
        board.set_side_to_move(plain.side_to_move);
        let refusal = |point, cause| D::Error::custom(format_args!("{point}: {cause}"));
        for (point, side) in plain.stones {
            board.place(point, side).map_err(|cause| refusal(point, cause))?;
        }
        for point in plain.dead {
            board.place_dead(point).map_err(|cause| refusal(point, cause))?;
        }
        Ok(board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_reads_back_and_an_impossible_one_is_refused() {
        let mut board = Board::new(Size::new(9, 7).unwrap(), Rule::CaroOverline);
        board.play(Point::new(8, 6)).unwrap();
        board.place_dead(Point::new(0, 0)).unwrap();
        let text = serde_json::to_string(&board).unwrap();
        let expected = r#"{"size":"9x7","rule":"caro-overline","side_to_move":"white","stones":[["i7","black"]],"dead":["a1"]}"#;
        assert_eq!(text, expected);
        assert_eq!(serde_json::from_str::<Board>(&text).unwrap(), board);
        for (other, cause) in [("i7", "i7: the point is occupied"), ("z9", "z9: the point is off")]
        {
            let refusal = serde_json::from_str::<Board>(&text.replace("a1", other)).unwrap_err();
            assert!(refusal.to_string().starts_with(cause), "{refusal}");
        }
    }
}
