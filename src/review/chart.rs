//! Black's winning chance through a game, as SVG.

use super::judgement::{Fault, MoveReview, Review, percent};
use crate::record::xml_text;

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 340.0;
/// The edges of the plot.
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 56.0;
const BOTTOM: f64 = HEIGHT - 56.0;
/// In the order of [`Fault::ALL`], from a palette that the colour-blind can tell apart.
const COLOURS: [&str; 4] = ["#f0e442", "#e69f00", "#d55e00", "#0072b2"];

impl Review<'_> {
    pub(crate) fn to_svg(&self) -> String {
        let title = xml_text(&self.title());
        let mut parts = vec![format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12">
<title>{title}</title>
<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>
<text x="{LEFT}" y="22" font-size="15">Black's winning chance</text>
<text x="{LEFT}" y="41">{title}</text>"##
        )];
        parts.extend([self.curve(), self.axes(), legend()]);
        parts.extend(self.moves.iter().map(|judged| self.dot(judged)));
        parts.join("\n") + "\n</svg>\n"
    }

    fn x(&self, number: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * (number - 1) as f64 / (self.moves.len() - 1).max(1) as f64
    }

    fn curve(&self) -> String {
        let corner = |m: &MoveReview| format!("{:.1},{:.1}", self.x(m.number), y(m.black_chance()));
        let points = self.moves.iter().map(corner).collect::<Vec<_>>().join(" ");
        let end = self.x(self.moves.len());
        format!(
            r##"<polygon points="{LEFT},{BOTTOM} {points} {end},{BOTTOM}" fill="#ddd"/>
<polyline points="{points}" fill="none" stroke="#222" stroke-width="2" stroke-linejoin="round"/>"##
        )
    }

    fn axes(&self) -> String {
        let levels = [0.0, 0.25, 0.5, 0.75, 1.0].map(|chance| {
            let (y, x, label) = (y(chance), LEFT - 10.0, percent(chance));
            format!(
                r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#000" stroke-opacity="0.2"/><text x="{x}" y="{y}" dy="4" text-anchor="end">{label}</text>"##
            )
        });
        let count = self.moves.len();
        let step = [1, 2, 5, 10, 20].into_iter().find(|step| count <= 16 * step).unwrap_or(50);
        let numbers = (step..=count).step_by(step).map(|number| {
            let (x, y) = (self.x(number), BOTTOM + 20.0);
            format!(r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{number}</text>"#)
        });
        levels.into_iter().chain(numbers).collect::<Vec<_>>().join("\n")
    }

    /// Its title shows under the pointer.
    fn dot(&self, judged: &MoveReview) -> String {
        let MoveReview { number, advice, .. } = judged;
        let (side, point) = (judged.side(), self.move_name(judged));
        let (x, y) = (self.x(*number), y(judged.black_chance()));
        let (radius, fill) =
            advice.as_ref().map_or((2, "#222"), |advice| (6, COLOURS[advice.fault as usize]));
        let remark = self.remark(judged).unwrap_or_else(|| percent(judged.black_chance()));
        format!(
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="#222"><title>{number}. {side} {point}: {remark}</title></circle>"##
        )
    }
}

fn y(chance: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * chance
}

fn legend() -> String {
    let y = HEIGHT - 14.0;
    let keys = Fault::ALL.map(|fault| {
        let x = LEFT + 6.0 + 110.0 * f64::from(fault as u8);
        let (fill, label) = (COLOURS[fault as usize], fault.label());
        format!(
            r##"<circle cx="{x}" cy="{y}" r="6" fill="{fill}" stroke="#222"/><text x="{x}" y="{y}" dx="11" dy="4">{label}</text>"##
        )
    });
    keys.join("\n") + &format!(r#"<text x="{RIGHT}" y="{y}" dy="4" text-anchor="end">move</text>"#)
}
