//! Sends an engine what a log says was sent in one game, and compares its replies.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::dialogue::{Entry, dialogues_of_game};
use super::entrant::Entrant;
use super::process::{Connection, Failure, Reply, START_TIME, Stream};

/// Replays the part of the engine that the log calls `name`, and passes each line to `show`.
/// Returns what went differently or wrong, which ends the replay.
pub(crate) fn replay(
    log: &Path,
    game: u64,
    name: Option<&str>,
    engine: &Entrant,
    show: impl Fn(&str) + Send + Sync + 'static,
) -> Result<Option<String>> {
    let dialogues =
        dialogues_of_game(log, game).with_context(|| format!("cannot read {}", log.display()))?;
    let Some(entries) = dialogues.get(name.unwrap_or(&engine.name)) else {
        let names: Vec<_> = dialogues.keys().collect();
        match names[..] {
            [] => bail!("{} has no game {game}", log.display()),
            _ => bail!("game {game} was played by {names:?}: say which with --as NAME"),
        }
    };
    let listener =
        Arc::new(move |stream: Stream, text: &str| show(&format!("{} {text}", stream.mark())));
    let outcome = Connection::open(engine.command(), listener, &[])
        .and_then(|mut connection| follow(&mut connection, entries));
    Ok(match outcome {
        Ok(difference) => difference,
        Err(Failure::Fault(_, what)) => Some(what),
        Err(Failure::Stopped) => None,
    })
}

fn follow(connection: &mut Connection, entries: &[Entry]) -> Result<Option<String>, Failure> {
    let is_reply = |reply: &Reply| !matches!(reply, Reply::Remark | Reply::Other);
    let matters = |entry: &&Entry| match entry.stream {
        Stream::Input => entry.text != "END",
        Stream::Output => is_reply(&Reply::parse(&entry.text)),
        Stream::Errors => false,
    };
    let mut entries = entries.iter().filter(matters).peekable();
    loop {
        let sent: Vec<_> =
            std::iter::from_fn(|| entries.next_if(|e| e.stream == Stream::Input)).collect();
        connection.process.send(sent.iter().map(|entry| entry.text.clone() + "\n").collect());
        let logged = entries.next();
        // A request that the log has no reply to is the one that the engine failed at.
        let Some(request) = sent.iter().find(|entry| !entry.text.starts_with("INFO ")) else {
            match logged {
                Some(_) => continue,
                None => return Ok(None),
            }
        };
        // A debug build may be many times slower than the engine in the log.
        let took = logged.map_or(0.0, |reply| reply.seconds - request.seconds);
        let patience =
            START_TIME + Duration::try_from_secs_f64(10.0 * took.min(1e6)).unwrap_or_default();
        let (reply, line) = connection.await_reply(&request.text, patience, |reply, line| {
            (is_reply(&reply) && reply != Reply::Refusal).then(|| (reply, line.to_owned()))
        })?;
        if logged.is_none_or(|entry| Reply::parse(&entry.text) != reply) {
            let logged = logged.map_or("no reply".to_owned(), |entry| format!("{:?}", entry.text));
            return Ok(Some(format!(
                "answered {} with {line:?}, and the log has {logged}",
                request.text
            )));
        }
    }
}
