//! The thread that reads commands ahead, and decides which of them end a running search.
//!
//! Input that arrives while a search runs is *live*, as a manager's is, and may end the search.
//! A piped script is all there from the start, so its `END` waits for the searches before it.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::alarm::Alarm;
use super::command::{Command, Notice};
use super::parser::Parser;
use super::setting::Setting;
use crate::engine::StopFlag;
use crate::util::clock::Clocks;

/// Input is live once a search has run this long.
const LIVE_AFTER: Duration = Duration::from_millis(100);
/// Further commands stay in the pipe, so that no script can fill the memory.
const MAX_WAITING: usize = 1024;

/// A command, and the flag that ends the search which it may start.
type Delivery = (Command, StopFlag);

/// The commands that wait to be carried out.
pub(super) struct Inbox {
    queue: Receiver<Delivery>,
    watch: Watch,
}

impl Inbox {
    /// Starts the thread. It is never joined, as it may wait for input to the last.
    pub(super) fn open(input: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, queue) = sync_channel(MAX_WAITING);
        let watch = Watch::default();
        let input = TimedInput { input, watch: watch.clone() };
        std::thread::Builder::new().spawn(move || read_ahead(input, &sender))?;
        Ok(Self { queue, watch })
    }

    /// Takes up the next command. If none waits, `while_idle` runs first; any command raises its flag.
    pub(super) fn next(&self, while_idle: impl FnOnce(&StopFlag)) -> Delivery {
        let interrupted = StopFlag::new();
        self.watch.lock().while_idle = interrupted.clone();
        let (command, stop) = self.queue.try_recv().unwrap_or_else(|_| {
            while_idle(&interrupted);
            self.queue.recv().unwrap_or_else(|_| (Command::End, StopFlag::new()))
        });
        if matches!(command, Command::Think(_)) {
            let (start, silence) = (Instant::now(), Duration::ZERO);
            let search = Search { stop: stop.clone(), start, silence, alarm: None };
            self.watch.lock().search = Some(search);
        }
        (command, stop)
    }

    /// Comes before the reply, as a manager may suspend the process the moment that it has one.
    pub(super) fn end_search(&self) {
        self.watch.lock().search = None;
    }

    /// Whether a live `END` has come, after which nothing more is to be written.
    pub(super) fn has_ended(&self) -> bool {
        self.watch.lock().has_ended
    }
}

fn read_ahead(input: TimedInput<impl Read>, queue: &SyncSender<Delivery>) {
    let watch = input.watch.clone();
    let mut parser = Parser::new(BufReader::new(input));
    let mut latest_search = StopFlag::new();
    loop {
        let (command, stop) = (parser.next_command(), StopFlag::new());
        log::debug!("read {command:?}");
        match command {
            Command::Think(_) => latest_search = stop.clone(),
            // However soon it comes: the search may have no other limit.
            Command::Tell(Notice::Stop) => latest_search.raise(),
            _ => {}
        }
        watch.lock().interrupt_for(&command);
        let is_last = command == Command::End;
        let delivered = match queue.try_send((command, stop)) {
            Err(TrySendError::Full(delivery)) => {
                // An END behind this flood could not be seen until the search is over.
                watch.lock().stop_if_live();
                queue.send(delivery).is_ok()
            }
            sent => sent.is_ok(),
        };
        watch.lock().while_idle.raise();
        if is_last || !delivered {
            return;
        }
    }
}

/// What the two threads share.
#[derive(Clone, Default)]
struct Watch(Arc<Mutex<State>>);

impl Watch {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct State {
    search: Option<Search>,
    /// Ends pondering.
    while_idle: StopFlag,
    has_ended: bool,
}

impl State {
    fn interrupt_for(&mut self, command: &Command) {
        match command {
            Command::End => self.has_ended = self.stop_if_live(),
            Command::Tell(Notice::Stop) => _ = self.stop_if_live(),
            Command::Tell(Notice::Info(Ok(setting))) => {
                if let Some(search) = &mut self.search
                    && search.is_live()
                {
                    search.shorten_to(setting);
                }
            }
            _ => {}
        }
    }

    /// Returns whether there was a search to stop.
    fn stop_if_live(&self) -> bool {
        match &self.search {
            Some(search) if search.is_live() => search.stop.raise(),
            _ => return false,
        }
        true
    }
}

struct Search {
    stop: StopFlag,
    start: Instant,
    /// How long the input has kept us waiting since the start.
    silence: Duration,
    alarm: Option<Alarm>,
}

impl Search {
    /// A clock that is set during the search can shorten it. A turn counts from the search's start.
    fn shorten_to(&mut self, setting: &Setting) {
        let (since, clocks) = match *setting {
            Setting::TurnTime(turn) => {
                (self.start, Clocks { turn: Some(turn), ..Clocks::default() })
            }
            Setting::TimeLeft(match_left) => {
                (Instant::now(), Clocks { match_left, ..Clocks::default() })
            }
            _ => return,
        };
        if let Some(due) = clocks.budget().and_then(|budget| since.checked_add(budget.hard)) {
            self.alarm.get_or_insert_with(|| Alarm::new(&self.stop, due)).advance_to(due);
        }
    }

    /// A busy machine may read a script late, but only a manager keeps the reader waiting.
    fn is_live(&self) -> bool {
        self.start.elapsed() >= LIVE_AFTER && self.silence >= LIVE_AFTER / 2
    }
}

/// An input that adds the time spent waiting for it to the running search's silence.
struct TimedInput<R> {
    input: R,
    watch: Watch,
}

impl<R: Read> Read for TimedInput<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let asked = Instant::now();
        let result = self.input.read(buffer);
        if let Some(search) = &mut self.watch.lock().search {
            search.silence += asked.max(search.start).elapsed();
        }
        result
    }
}
