//! Reads commands ahead of the engine, so that `stop` and `quit` reach a running search.

use std::io::BufRead;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::command::Command;
use crate::ataxx::input;
use crate::util::clock::StopFlag;

/// A `quit` this soon after a `go` is part of a script, which wants its answers first.
const SCRIPT_GAP: Duration = Duration::from_millis(100);

/// A search that has been asked for. It may be waiting, running or done.
struct Request {
    stop: StopFlag,
    is_infinite: bool,
    read_at: Instant,
}

/// Passes on every command until `quit` or the end of input.
pub(super) fn read_commands(input: impl BufRead, commands: &Sender<Result<Command>>) {
    let mut requests: Vec<Request> = Vec::new();
    for line in input::lines(input).map_while(Result::ok) {
        let Some(command) = line.and_then(|line| Command::parse(&line)).transpose() else {
            continue;
        };
        match &command {
            Ok(Command::Quit) => break,
            Ok(Command::Stop) => {
                end_searches(&requests);
                if let Some(last) = requests.pop() {
                    last.stop.raise();
                }
            }
            Ok(Command::Go(go)) => {
                // Nothing else could end an infinite search that has a successor.
                if let Some(last) = requests.pop_if(|last| last.is_infinite) {
                    last.stop.raise();
                }
                requests.retain(|request| !request.stop.is_raised());
                let (stop, is_infinite) = (go.stop.clone(), go.is_infinite());
                requests.push(Request { stop, is_infinite, read_at: Instant::now() });
            }
            _ => {}
        }
        if commands.send(command).is_err() {
            break;
        }
    }
    end_searches(&requests);
}

/// Ends every search, except those of a script that will end by themselves.
fn end_searches(requests: &[Request]) {
    let is_script = requests.last().is_some_and(|last| last.read_at.elapsed() < SCRIPT_GAP);
    for request in requests.iter().filter(|request| request.is_infinite || !is_script) {
        request.stop.raise();
    }
}
