//! Other people's text: decoding it, and keeping it to one line.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding};

/// The text of a file, in the encoding of its byte order mark or else in the likeliest one.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (mut decoder, mut text) = (likeliest_encoding(bytes).new_decoder(), String::new());
    // In pieces, since the decoder touches memory for three times all that it is given.
    let mut piece = String::with_capacity(1 << 16);
    let mut rest = bytes;
    loop {
        let (result, read, _) = decoder.decode_to_string(rest, &mut piece, true);
        text += &piece;
        if result == CoderResult::InputEmpty {
            return text;
        }
        piece.clear();
        rest = &rest[read..];
    }
}

/// UTF-8, or the code page that the bytes look most like.
pub(crate) fn likeliest_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector is fast only over leading ASCII, so it sees a bounded part of what follows.
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (1 << 20));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Someone else's text, made safe for one line of a file or a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.replace(breaks_line, " ").trim().to_owned()
}
