//! Taking over the terminal, the event loop, and giving the terminal back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::{cursor, event, execute, terminal};
use signal_hook::consts;

use super::app::App;
use super::console::{Console, Event, Start};
use super::{view, wording};

/// How often the clocks are drawn and signals are noticed.
const TICK: Duration = Duration::from_millis(100);

/// Plays until the player leaves, a signal arrives or the terminal goes away.
pub(crate) fn run(start: Start, notes: &[String]) -> anyhow::Result<()> {
    let signalled = catch_signals()?;
    let (console, events) = Console::new(start, true)?;
    let (sender, mut app) = (console.events.clone(), App::new(console, notes));
    let result = FullScreen::enter().map_err(anyhow::Error::from).and_then(|_screen| {
        // On its own thread, because a read from a closed terminal may never return.
        std::thread::spawn(move || {
            while event::read().is_ok_and(|input| sender.send(Event::Input(input)).is_ok()) {}
            let _ = sender.send(Event::TerminalClosed);
        });
        event_loop(&mut app, &events, &signalled)
    });
    let ending = app.console.game().ending().map(|ending| wording::say(ending.phrase()));
    for text in app.console.leave()?.into_iter().chain(ending) {
        // The window may be gone, and then nobody is left to tell.
        let _ = writeln!(io::stdout(), "{text}");
    }
    if signalled.load(Ordering::Relaxed) { Ok(()) } else { result }
}

fn event_loop(
    app: &mut App,
    events: &mpsc::Receiver<Event>,
    signalled: &AtomicBool,
) -> anyhow::Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    while !app.wants_to_quit && !signalled.load(Ordering::Relaxed) {
        app.tick()?;
        terminal.draw(|frame| view::draw(frame, app))?;
        for event in events.recv_timeout(TICK).into_iter().chain(events.try_iter()) {
            app.handle(event)?;
        }
    }
    Ok(())
}

fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(consts::SIGHUP, Arc::clone(&flag))?;
    for &signal in consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// Raw mode, the second screen and the mouse, for as long as this lives.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        // A panic's message must appear on the ordinary screen.
        let (report, our_thread) = (std::panic::take_hook(), std::thread::current().id());
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == our_thread {
                restore();
            }
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// Each part is tried, whatever became of the other.
fn restore() {
    let _ = execute!(
        io::stdout(),
        event::DisableMouseCapture,
        terminal::LeaveAlternateScreen,
        cursor::Show
    );
    let _ = terminal::disable_raw_mode();
}
