//! Which encoding a record's text is in: the one that the user names, or else the one that the
//! file declares, or else the likeliest. An encoding counts only if the bytes are valid in it.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8};

use crate::util::text::{self, likeliest_encoding};

/// The words of labels and results. A few of them are too short for the general detector.
const GAME_WORDS: &str = "胜勝负負败敗黑黒白和棋平局必优優劣衡禁手先后後";

/// What the user has said about the encoding.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CodePages {
    /// Comes before what the file declares.
    pub(super) named: Option<&'static Encoding>,
    /// Only replaces the guess, for text that is not UTF-8.
    pub(super) expected: Option<&'static Encoding>,
}

/// The encoding of a name such as `gbk` or `cp1251`.
pub(crate) fn code_page(name: &str) -> Result<&'static Encoding, &'static str> {
    let name = name.trim().to_ascii_lowercase();
    // The web's list of names lacks most of Windows's numbers.
    let label = match name.trim_start_matches("cp").trim_start_matches("windows-") {
        "932" => "shift_jis",
        "936" => "gbk",
        "949" => "euc-kr",
        "950" => "big5",
        _ => &name,
    };
    Encoding::for_label(label.as_bytes())
        .or_else(|| Encoding::for_label(format!("windows-{label}").as_bytes()))
        .filter(|found| found.is_ascii_compatible())
        .ok_or("use a name such as gbk, big5, shift_jis, windows-1251 or utf-8")
}

impl CodePages {
    /// The text of a file.
    pub(super) fn decode(self, bytes: &[u8]) -> String {
        if bytes.is_ascii() || Encoding::for_bom(bytes).is_some() {
            return text::decode(bytes);
        }
        let mut text = String::new();
        for (part, declared) in declared_parts(bytes) {
            let decoded = self.choose(part, declared).decode_without_bom_handling(part).0;
            text += &decoded;
        }
        text
    }

    /// The encoding of bytes that have no byte order mark.
    pub(super) fn choose(
        self,
        bytes: &[u8],
        declared: Option<&'static Encoding>,
    ) -> &'static Encoding {
        let declared =
            declared.filter(|&it| !is_saved_again_as_utf8(bytes, it) || guess(bytes) != UTF_8);
        let fits = |encoding: &&'static Encoding| is_valid(bytes, encoding);
        if let Some(stated) = self.named.into_iter().chain(declared).find(fits) {
            return stated;
        }
        match guess(bytes) {
            guessed if guessed == UTF_8 => guessed,
            guessed => self.expected.filter(fits).unwrap_or(guessed),
        }
    }
}

pub(super) fn is_valid(bytes: &[u8], encoding: &'static Encoding) -> bool {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
}

/// An editor that saves a file as UTF-8 leaves its declaration alone. Only the two-byte sequences
/// of UTF-8 occur by chance, and only in a double-byte code page.
fn is_saved_again_as_utf8(bytes: &[u8], declared: &'static Encoding) -> bool {
    declared != UTF_8
        && is_valid(bytes, UTF_8)
        && (declared.is_single_byte() || bytes.iter().any(|&byte| byte >= 0xe0))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let spells_game_words = |encoding: &&'static Encoding| {
        let (text, has_errors) = encoding.decode_without_bom_handling(bytes);
        let letters = text.chars().filter(|c| !c.is_ascii());
        let known = letters.clone().filter(|&c| GAME_WORDS.contains(c)).count();
        !has_errors && known > 0 && 3 * known >= letters.count()
    };
    let is_short = bytes.iter().filter(|byte| !byte.is_ascii()).nth(1000).is_none();
    let candidates: &[_] = if is_short { &[UTF_8, GBK, SHIFT_JIS, BIG5] } else { &[] };
    candidates.iter().copied().find(spells_game_words).unwrap_or_else(|| likeliest_encoding(bytes))
}

/// The parts of a file, each with the encoding that it declares. SGF files that were joined may
/// declare one for each game.
fn declared_parts(bytes: &[u8]) -> Vec<(&[u8], Option<&'static Encoding>)> {
    if let Some(xml) = bytes.trim_ascii_start().strip_prefix(b"<?xml") {
        let mut words = xml[..xml.len().min(100)].split(|byte| b"\"'".contains(byte));
        words.find(|word| word.windows(8).any(|name| name == b"encoding"));
        return vec![(bytes, words.next().and_then(named))];
    }
    let (mut parts, mut start, mut current, mut opened) = (Vec::new(), 0, None, 0);
    for (index, window) in bytes.windows(3).enumerate() {
        match window {
            [b'(', next, _] if *next == b';' || next.is_ascii_whitespace() => opened = index,
            b"CA[" => {
                let value = bytes[index + 3..].iter().take(40).take_while(|&&byte| byte != b']');
                let Some(declared) = named(&value.copied().collect::<Vec<_>>()) else { continue };
                if current != Some(declared) && opened > start {
                    parts.push((&bytes[start..opened], current));
                    start = opened;
                }
                current = Some(declared);
            }
            _ => {}
        }
    }
    parts.push((&bytes[start..], current));
    parts
}

fn named(label: &[u8]) -> Option<&'static Encoding> {
    code_page(str::from_utf8(label).ok()?).ok()
}
