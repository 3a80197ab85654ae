//! What tasks run with: a network, threads, memory and perhaps a book.

use std::sync::Arc;

use anyhow::Result;

#[cfg(feature = "book")]
use crate::book::Book;
use crate::engine::nnue::Model;
use crate::engine::outside::Outside;
use crate::engine::{Engine, Limits};
use crate::game::{Board, Rule, Size};
use crate::solver::{SolveLimits, Solver};

/// A memory limit in bytes, and what it counts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Memory {
    /// A whole process that runs one task at a time.
    Process(usize),
    /// The tables of one task, in a process that does other things too.
    Tables(usize),
}

impl Memory {
    /// The share of each of several tasks that run at once in a process of `bytes`, or else the
    /// bytes that such a process needs.
    pub(crate) fn share(bytes: usize, tasks: usize) -> Result<Self, usize> {
        /// The program, the network and the pattern tables of every rule.
        const FIXED_BYTES: usize = 32 << 20;
        /// What a task needs beside its tables, and also the least for those.
        const TASK_BYTES: usize = 2 << 20;
        let least = FIXED_BYTES + tasks * 2 * TASK_BYTES;
        if bytes < least {
            return Err(least);
        }
        Ok(Self::Tables((bytes - FIXED_BYTES) / tasks - TASK_BYTES))
    }

    /// For a task that keeps an engine and a solver at the same time.
    pub(super) fn halved(self) -> Self {
        match self {
            Self::Process(bytes) => Self::Process(bytes / 2),
            Self::Tables(bytes) => Self::Tables(bytes / 2),
        }
    }
}

/// What a front end grants to its tasks.
#[derive(Clone)]
pub(crate) struct Resources {
    /// `None` is the built-in network.
    pub(crate) model: Option<Arc<Model>>,
    pub(crate) threads: usize,
    pub(crate) memory: Memory,
    /// Another program, which then does all searches but the solver's.
    pub(crate) outside: Option<Arc<dyn Outside>>,
}

impl Default for Resources {
    fn default() -> Self {
        Self { model: None, threads: 1, memory: Memory::Tables(256 << 20), outside: None }
    }
}

impl Resources {
    pub(super) fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        if let Some(model) = &self.model {
            engine.set_model(Arc::clone(model));
        }
        engine.outside.clone_from(&self.outside);
        engine.set_threads(self.threads);
        match self.memory {
            Memory::Process(bytes) => engine.set_memory_limit(Some(bytes)),
            Memory::Tables(bytes) => engine.set_table_limit(Some(bytes)),
        }
        engine
    }

    /// Each thread's share, for a task that searches several positions at once. There are fewer
    /// than the threads if the memory is short.
    pub(super) fn shares(&self, most: usize) -> Vec<Self> {
        let share = |count| match self.memory {
            _ if count == 1 => Some(self.memory),
            Memory::Process(bytes) => Memory::share(bytes, count).ok(),
            Memory::Tables(bytes) => Some(Memory::Tables(bytes / count)),
        };
        let counts = (1..=self.threads.min(most).max(1)).rev();
        let (count, memory) =
            counts.into_iter().find_map(|n| Some((n, share(n)?))).expect("one fits");
        vec![Self { threads: 1, memory, ..self.clone() }; count]
    }

    /// Tells this engine from any other, so that kept work is never taken for that of another
    /// network or build. Nothing names all that ours depends on as surely as a short search does.
    pub(super) fn signature(&self, rule: Rule) -> Result<String> {
        if let Some(outside) = &self.outside {
            return Ok(format!("{} {}", outside.name(), outside.checksum()));
        }
        let mut board = Board::new(Size::default(), rule);
        ["h8", "i9", "j7"]
            .into_iter()
            .try_for_each(|name| anyhow::Ok(board.play(name.parse()?)?))?;
        let mut engine = Self { model: self.model.clone(), ..Self::default() }.engine();
        engine.set_board(board);
        let report = engine.think(&Limits::new().nodes(2_000).lines(3))?;
        let lines =
            report.lines().iter().map(|line| format!("{} {:?}", line.score(), line.moves()));
        Ok(format!("{} {}", env!("CARGO_PKG_VERSION"), lines.collect::<String>()))
    }

    /// It fails if the network does not play the rule.
    pub(super) fn solver(&self, rule: Rule) -> Result<Solver> {
        let process_bytes = match self.memory {
            Memory::Process(bytes) => bytes,
            Memory::Tables(bytes) => bytes.saturating_add(SolveLimits::FIXED_BYTES),
        };
        let model = self.model.clone().unwrap_or_else(Model::built_in);
        Ok(Solver::new().memory(process_bytes).threads(self.threads).guided_by(model, rule)?)
    }
}

/// Runs tasks, one at a time. Each analysis builds on the tables of the one before it, so an
/// answer that must not depend on earlier ones takes a new runner, which costs nothing to make.
pub(crate) struct Runner {
    pub(super) resources: Resources,
    pub(super) engine: Engine,
    /// Tasks take proofs from it, and keep in it what they find.
    #[cfg(feature = "book")]
    pub(super) book: Option<Book>,
    /// Where a tournament's reviews are kept to resume from, if there is no book.
    #[cfg(feature = "book")]
    pub(super) journal: Option<Book>,
    /// Why the book did not take a result. The task gave its answer all the same.
    #[cfg(feature = "book")]
    pub(super) book_error: Option<anyhow::Error>,
}

impl Runner {
    pub(crate) fn new(resources: Resources) -> Self {
        Self {
            engine: resources.engine(),
            resources,
            #[cfg(feature = "book")]
            book: None,
            #[cfg(feature = "book")]
            journal: None,
            #[cfg(feature = "book")]
            book_error: None,
        }
    }

    /// The engine with this runner's resources, for playing moves.
    pub(crate) fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }
}

#[cfg(feature = "book")]
impl Runner {
    pub(crate) fn with_book(self, book: Option<Book>) -> Self {
        Self { book, ..self }
    }

    pub(crate) fn with_journal(self, journal: Option<Book>) -> Self {
        Self { journal, ..self }
    }

    pub(crate) fn book(&self) -> Option<&Book> {
        self.book.as_ref()
    }

    pub(super) fn keep(&mut self, write: impl FnOnce(&Book) -> Result<()>) {
        if let Some(Err(error)) = self.book.as_ref().map(write) {
            self.book_error = Some(error);
        }
    }

    /// An error if the book has failed to take a result.
    pub(crate) fn finish(&mut self) -> Result<()> {
        self.book_error.take().map_or(Ok(()), Err)
    }
}
