//! renju.net's database of games: XML tables that refer to each other by `id`.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::error::ReadError;
use super::intake::{Draft, Intake};
use super::lists;
use super::rules::{rule_named, unknown_rule};
use super::text::{LineCounter, quoted};
use crate::game::tree::GameResult;
use crate::game::{Rows, Rule, Size, Stone};

/// The tables that games refer to. They stand before the games.
const TABLES: [&str; 4] = ["rule", "opening", "player", "tournament"];
/// The attributes of a game that SGF has a property for, and two for which we have our own.
const PROPERTIES: [(&str, &str); 4] =
    [("id", "GN"), ("round", "RO"), ("swap", "RIFSWAP"), ("alt", "RIFALT")];

/// Our own properties for the `id` of Black and of White, since two players may share a name.
pub(crate) const PLAYER_IDS: [&str; 2] = ["RIFBLACK", "RIFWHITE"];

/// The attributes of an element, and for a game also the texts of its children.
#[derive(Default)]
struct Row(HashMap<String, String>);

impl Row {
    fn of(element: &BytesStart) -> quick_xml::Result<Self> {
        let entry = |attribute: quick_xml::events::attributes::Attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            Ok((attribute.key.0.to_owned(), value.into_owned()))
        };
        element
            .attributes()
            .map(|attribute| entry(attribute?))
            .collect::<quick_xml::Result<_>>()
            .map(Self)
    }

    fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value.trim())
    }
}

#[derive(Default)]
struct Database {
    /// By table and `id`.
    rows: HashMap<(&'static str, String), Row>,
    /// The game that is being read, and its line.
    game: Option<(Row, usize)>,
}

pub(super) fn is_xml(text: &str) -> bool {
    ["<?xml", "<database", "<!--"].iter().any(|start| text.trim_start().starts_with(start))
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let (mut xml, mut lines) = (Reader::from_str(text), LineCounter::new(text));
    xml.config_mut().expand_empty_elements = true;
    // The real database has games with strange words, so it could never be read otherwise.
    intake.skips_broken_games = true;
    let (mut database, mut is_open) = (Database::default(), false);
    loop {
        let event = xml.read_event();
        let line = lines.line_at(xml.buffer_position() as usize);
        match event.map_err(|error| ReadError::at(line, error))? {
            Event::Start(element) if is_open => {
                database
                    .open(&element, &mut xml, line)
                    .map_err(|error| ReadError::at(line, error))?;
            }
            Event::Start(element) if element.name().0 == "database" => is_open = true,
            Event::Start(_) => {
                return Err(ReadError::at(line, "this XML is no renju.net database").of_no_record());
            }
            Event::End(element) if element.name().0 == "game" => database.close_game(intake)?,
            Event::End(element) if element.name().0 == "database" => is_open = false,
            Event::Eof if is_open => return Err(ReadError::at(line, "the database is cut short")),
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(())
}

impl Database {
    fn open(
        &mut self,
        element: &BytesStart,
        xml: &mut Reader<&[u8]>,
        line: usize,
    ) -> quick_xml::Result<()> {
        let name = element.name().0;
        if let Some(table) = TABLES.into_iter().find(|&table| table == name) {
            let row = Row::of(element)?;
            self.rows.insert((table, row.get("id").to_owned()), row);
        } else if name == "game" {
            self.game = Some((Row::of(element)?, line));
        } else if let (Some((game, _)), "move" | "info") = (&mut self.game, name) {
            let raw = xml.read_text(element.name())?;
            let data =
                raw.trim().strip_prefix("<![CDATA[").and_then(|data| data.strip_suffix("]]>"));
            let text =
                data.map_or_else(|| quick_xml::escape::unescape(&raw), |data| Ok(data.into()))?;
            game.0.insert(name.to_owned(), text.into_owned());
        }
        Ok(())
    }

    fn close_game(&mut self, intake: &mut Intake) -> Result<(), ReadError> {
        let Some((game, line)) = self.game.take() else { return Ok(()) };
        let mut draft = intake.draft(Some(Size::default()));
        let moves = game.get("move");
        let played = if moves.contains('-') {
            Err(format!("{} are not only points", quoted(moves)))
        } else {
            lists::play_text(&mut draft, moves, Rows::Bottom)
        };
        if let Err(cause) = played {
            return intake.skip(ReadError::at(line, cause));
        }
        self.describe(&mut draft, &game);
        if !draft.tree.states_rule() {
            let name = draft.tree.info("RU").unwrap_or_default();
            intake.warn(ReadError::at(line, unknown_rule(name, draft.tree.rule())));
        }
        intake.accept(draft.tree, line)
    }

    fn describe(&self, Draft { tree, .. }: &mut Draft, game: &Row) {
        let field = |table, id: &str, name| {
            self.rows.get(&(table, game.get(id).to_owned())).map_or("", |row| row.get(name))
        };
        for (side, id) in Stone::BOTH.into_iter().zip(["black", "white"]) {
            tree.set_name(
                side,
                &["name", "surname"].map(|part| field("player", id, part)).join(" "),
            );
            tree.set_info(PLAYER_IDS[side as usize], game.get(id));
        }
        tree.set_result(match game.get("bresult") {
            "1" => Some(GameResult::Win(Stone::Black)),
            "0" => Some(GameResult::Win(Stone::White)),
            "0.5" => Some(GameResult::Draw),
            _ => None,
        });
        let name = field("rule", "rule", "name");
        let by_name = rule_named(name);
        let rule = match field("rule", "rule", "category") {
            "1" => Some(Rule::Renju),
            "2" if by_name.is_none_or(|rule| rule == Rule::Renju) => Some(Rule::Standard),
            _ if name.to_lowercase().contains("gomoku") => by_name.or(Some(Rule::Standard)),
            _ => by_name,
        };
        if let Some(rule) = rule {
            tree.set_rule(rule);
        }
        tree.set_info("RU", name);
        tree.set_info("EV", field("tournament", "tournament", "name"));
        tree.set_info("DT", field("tournament", "tournament", "start"));
        tree.set_info("ON", field("opening", "opening", "name"));
        tree.set_info("GC", game.get("info"));
        for (attribute, property) in PROPERTIES {
            tree.set_info(property, game.get(attribute));
        }
    }
}
