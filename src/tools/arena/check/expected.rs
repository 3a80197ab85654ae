//! The replies that a script must get, as its `.expected` file describes them.

use crate::tools::arena::process::Reply;

/// The lines of the file, without comments.
pub(super) struct Expected(Vec<String>);

impl Expected {
    pub(super) fn new(text: &str) -> Self {
        let lines = text.split(['\r', '\n']).map(str::trim);
        Self(
            lines
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
                .map(String::from)
                .collect(),
        )
    }

    /// How many of the expected lines are replies, and not messages.
    pub(super) fn replies(&self) -> usize {
        self.0.iter().filter(|line| !is_message(line) && !line.starts_with("no ")).count()
    }

    pub(super) fn compare(&self, output: &[String]) -> Result<(), String> {
        let mut unread = output;
        for wanted in &self.0 {
            let messages = &unread[..unread.iter().take_while(|line| is_message(line)).count()];
            let (reply, find) = (unread.get(messages.len()), |pattern| {
                messages.iter().position(|line| matches(pattern, line))
            });
            let used = match wanted.strip_prefix("no ") {
                Some(unwanted) => find(unwanted).is_none().then_some(0),
                None if is_message(wanted) => find(wanted).map(|index| index + 1),
                None => reply.filter(|reply| is_allowed(wanted, reply)).map(|_| messages.len() + 1),
            };
            let Some(used) = used else {
                let found = reply.map_or("none".to_owned(), |reply| format!("`{reply}`"));
                return Err(format!("expected `{wanted}`, and the next reply is {found}"));
            };
            unread = &unread[used..];
        }
        let extra = unread.iter().find(|line| !is_message(line));
        match extra {
            Some(line) => Err(format!("did not expect `{line}`")),
            None => Ok(()),
        }
    }
}

pub(super) fn is_message(line: &str) -> bool {
    Reply::parse(line) == Reply::Remark
}

fn is_allowed(wanted: &str, reply: &str) -> bool {
    if let Some(excepted) = wanted.strip_prefix("<move> except ") {
        matches("<move>", reply) && excepted.split(' ').all(|point| point != reply)
    } else if wanted.starts_with(|c: char| c.is_ascii_digit()) {
        wanted.split(" or ").any(|point| point == reply)
    } else {
        matches(wanted, reply)
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    type Accepts = fn(&str) -> bool;
    let wildcards: [(&str, Accepts); 3] = [
        ("*", |_| true),
        ("<positive>", |text| text.parse::<u64>().is_ok_and(|number| number > 0)),
        ("<move>", |text| text.split(',').map(|part| part.parse::<u8>().is_ok()).eq([true; 2])),
    ];
    for (wildcard, accepts) in wildcards {
        if let Some(rest) = pattern.strip_prefix(wildcard) {
            let mut splits = (0..=text.len()).filter_map(|length| text.split_at_checked(length));
            return splits.any(|(head, tail)| accepts(head) && matches(rest, tail));
        }
    }
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    let first = pattern.next();
    first == text.next() && (first.is_none() || matches(pattern.as_str(), text.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_comparison_notices_each_kind_of_difference() {
        let output = ["OK", "MESSAGE depth 0 pv 3,4", "3,4"].map(String::from);
        let accepts = |expected: &str| {
            Expected::new(&expected.replace(" / ", "\r\n")).compare(&output).is_ok()
        };
        assert!(accepts("# note / O* / no MESSAGE x / MESSAGE * pv <move> / 1,1 or 3,4"));
        for wrong in [
            "OK",
            "OK / 3,4 / OK",
            "OK / 3,44",
            "<move> / 3,4",
            "OK / <move> except 1,1 3,4",
            "MESSAGE * / OK / 3,4",
            "OK / MESSAGE depth <positive> * / 3,4",
            "OK / no MESSAGE depth* / 3,4",
        ] {
            assert!(!accepts(wrong), "{wrong}");
        }
    }
}
