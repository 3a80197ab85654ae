//! The review of a tournament as one HTML page that needs no script and no other file.

use anyhow::Result;
use askama::Template;

use super::summary::{Moment, Tally, Tournament};
use crate::game::tree::{MARKS, point_value};
use crate::record::Format;
use crate::review::percent;

#[derive(Template)]
#[template(path = "tournament/report.html", config = "src/task/askama.toml")]
struct Report<'a> {
    all: &'a Tournament<'a>,
    players: Vec<(String, Tally)>,
    figures: Vec<Figure<'a>>,
}

struct Figure<'a> {
    svg: String,
    title: String,
    player: String,
    loss: String,
    moment: &'a Moment,
}

impl Tournament<'_> {
    pub(crate) fn to_html(&self) -> Result<String> {
        let mut figures = Vec::new();
        for (game, moment) in self.worst() {
            let tree = &self.trees[game];
            let node = moment.node(tree);
            let mut shown = tree.line_to(node);
            let played = tree.first_child(node).and_then(|child| tree.ply(child)?.point);
            let end = shown.end();
            MARKS.into_iter().chain(["LB"]).for_each(|name| shown.unset(end, name));
            for (point, mark) in [(played, "MA"), (moment.line.first().copied(), "CR")] {
                if let Some(point) = point.filter(|_| !moment.is_decision) {
                    shown.add(end, mark, &point_value(point));
                }
            }
            figures.push(Figure {
                svg: String::from_utf8(Format::Svg.write(&[shown], self.rows)?)?,
                title: self.title(game),
                player: self.name(game, moment.side),
                loss: percent(moment.loss),
                moment,
            });
        }
        Ok(Report { all: self, players: self.players(), figures }.render()?)
    }
}
