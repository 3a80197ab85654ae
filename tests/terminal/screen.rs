//! The full screen, in a pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{Color, MouseProtocolMode, Parser, Screen};

use super::plain::play_in;
use crate::support::games::{FIVE_THROUGH_A_GAP, FOUR_TO_TAKE_BACK, typed};

const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    parser: Arc<Mutex<Parser>>,
    /// The terminal's settings before the program started.
    settings: String,
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn cells(count: u16) -> NonZeroU16 {
    count.try_into().unwrap()
}

fn command(folder: &Path, flags: &str, has_colour: bool) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_fivefold"));
    command.args(["play"].into_iter().chain(flags.split_whitespace()));
    command.cwd(folder);
    command.env("FIVEFOLD_GAMES", folder);
    command.env("LANGUAGE", "en");
    command.env("TERM", "xterm-256color");
    command.env("NO_COLOR", if has_colour { "" } else { "1" });
    command
}

fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(40);
    while !is_so() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    is_so()
}

impl Terminal {
    fn open(folder: &Path, flags: &str, has_colour: bool) -> Self {
        Self::of(command(folder, flags, has_colour))
    }

    fn of(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(size(24, 80)).unwrap();
        let settings = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(Parser::new(cells(24), cells(80), 0)));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&parser));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let terminal = Self { child, master: pair.master, keyboard, parser, settings };
        terminal.sees(" quit");
        terminal
    }

    fn screen(&self) -> Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.replace('\n', "\r").as_bytes()).unwrap();
    }

    /// Waits for the text, and gives its row and column.
    fn sees(&self, text: &str) -> (usize, usize) {
        let mut place = None;
        eventually(|| {
            let find =
                |(row, line): (_, String)| Some((row, line[..line.find(text)?].chars().count()));
            place = place.or_else(|| self.screen().rows(0, u16::MAX).enumerate().find_map(find));
            place.is_some()
        });
        place.unwrap_or_else(|| panic!("no {text:?} in\n{}", self.screen().contents()))
    }

    fn click(&mut self, (row, column): (usize, usize)) {
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1));
    }

    fn resize(&self, rows: u16, columns: u16) {
        self.parser.lock().unwrap().screen_mut().set_size(cells(rows), cells(columns));
        self.master.resize(size(rows, columns)).unwrap();
    }

    fn ends_cleanly(&mut self) {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()));
        assert!(self.child.wait().unwrap().success());
        assert!(eventually(|| !self.screen().alternate_screen()));
        assert_eq!(self.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        assert!(!self.screen().hide_cursor());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.settings);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

fn has_any_colour(screen: &Screen) -> bool {
    let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
    cells.any(|cell| cell.fgcolor() != Color::Default || cell.bgcolor() != Color::Default)
}

#[test]
fn moves_come_by_arrows_mouse_and_typing() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human", true);
    terminal.press(&format!("{UP}{RIGHT}\n"));
    terminal.sees("1. I7");
    terminal.click((terminal.sees(" 3  ├").0, terminal.sees("B C").1));
    terminal.sees("2. B3");
    terminal.press("k12\nK12\n");
    terminal.sees("K12 is occupied");
    terminal.click(terminal.sees("undo"));
    terminal.sees("Black to move");
    assert!(has_any_colour(&terminal.screen()));
    terminal.press("save my game.psq\nquit\n");
    terminal.ends_cleanly();
    assert!(std::fs::read_to_string(folder.path().join("my game.psq")).unwrap().contains("\n2,3,"));
}

#[test]
fn a_five_is_announced_and_marked_without_colour() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human", false);
    terminal.press(&(typed(&FIVE_THROUGH_A_GAP) + &typed(&[(1, 6)])));
    terminal.sees("The game is over");
    terminal.sees("Black wins");
    terminal.sees("*X*X(X)X*X*");
    assert!(!has_any_colour(&terminal.screen()));
    terminal.press(CTRL_C);
    terminal.ends_cleanly();
    assert!(play_in(folder.path(), "--list", "").ends_with(" stones · Black wins\n"));
}

#[test]
fn both_games_of_a_rematch_are_kept_listed_reopened_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human", false);
    terminal.press("h8\nresign\nrematch\nc3\nd4\nresign\nsave both.sgf\ngames\n");
    terminal.sees("1 stone · Black wins");
    terminal.press(CTRL_C);
    terminal.ends_cleanly();
    assert_eq!(
        std::fs::read_to_string(folder.path().join("both.sgf")).unwrap().matches("RE[").count(),
        2
    );
    let list = play_in(folder.path(), "--list", "");
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names[1], format!("{}.1", names[0]));
    let first = play_in(folder.path(), &format!("--resume {}", names[1]), "");
    assert!(
        first.contains(" 8  .  .  .  .  .  .  . >X") && first.contains("Black wins"),
        "{first}"
    );
    play_in(folder.path(), &format!("--delete {}", &names[0][..4]), "");
    assert_eq!(play_in(folder.path(), "--list", ""), "No game is kept.\n");
}

#[test]
fn no_game_makes_way_for_another_and_at_the_quota_a_new_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let old = include_bytes!("../release/af48a56/unfinished-fc250478.sgf");
    for number in 1..2000 {
        std::fs::write(folder.path().join(format!("unfinished-{number:08x}.sgf")), old).unwrap();
    }
    std::fs::write(folder.path().join("other.sgf"), "(;B[aa])").unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human", false);
    terminal.press("h8\nopen other.sgf\n");
    terminal.sees("quota of 2000");
    terminal.press("delete 00000001\nopen other.sgf\n");
    terminal.sees("Opened other.sgf");
    assert_eq!(play_in(folder.path(), "--list", "").lines().count(), 1999);
}

#[test]
fn undone_stones_do_not_count() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human", false);
    terminal.press(&(typed(&FOUR_TO_TAKE_BACK) + CTRL_Z + CTRL_Z + &typed(&[(7, 3)])));
    terminal.sees("X X X .[X]");
    terminal.sees("White to move");
}

#[test]
fn it_shows_a_long_search_and_obeys_during_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), "--time-ms 600000", true);
    terminal.press("h8\n");
    terminal.sees(" nodes");
    terminal.press("a1\n");
    terminal.sees("It is not your turn");
    terminal.press("level 2\n");
    terminal.sees("White plays");
    terminal.press(&format!("level 6\na15\n{CTRL_C}"));
    terminal.ends_cleanly();
}

#[test]
fn an_opening_is_played_by_clicks_and_resumed_in_the_middle() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human --opening yamaguchi", false);
    terminal.press("h8\nh9\ni9\n");
    terminal.sees("D4 Kagetsu");
    terminal.click(terminal.sees(" 2   3 "));
    terminal.click(terminal.sees(" black   white "));
    terminal.press("g7\na1\n");
    terminal.sees("Black to offer fifth move 2 of 2");
    terminal.press(CTRL_C);
    terminal.ends_cleanly();
    let mut terminal = Terminal::open(folder.path(), "--resume --rows bottom", false);
    terminal.press("c3\n");
    terminal.sees("White to keep one of A15 C3");
    let (row, column) = terminal.sees("15  +");
    terminal.click((row, column + 4));
    terminal.sees("5. A15");
}

#[test]
fn save_asks_before_it_writes_over_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.sgf");
    std::fs::write(&path, "mine").unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human", true);
    terminal.press("h8\nsave notes.sgf\nno\n");
    terminal.sees("Not saved");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "mine");
    terminal.press("save notes.sgf\n");
    terminal.click(terminal.sees(" yes   no "));
    terminal.sees("Saved notes.sgf");
    assert!(std::fs::read_to_string(&path).unwrap().contains("B[hh]"));
}

// Other systems keep the language elsewhere than in the environment.
#[cfg(target_os = "linux")]
#[test]
fn it_follows_the_locale_and_its_help_fits_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let mut russian = command(folder.path(), "--white human", false);
    russian.env("LANGUAGE", "de:ru_RU");
    let mut terminal = Terminal::of(russian);
    terminal.press("h8\n");
    terminal.sees("Чёрные: ход H8");
    terminal.press("?");
    terminal.sees("Нажмите Enter");
}

#[test]
fn it_copes_with_any_window() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), "--white human --size 26", false);
    for (rows, columns) in [(2, 2), (3, 90), (30, 5)] {
        terminal.resize(rows, columns);
        std::thread::sleep(Duration::from_millis(150));
    }
    terminal.resize(10, 24);
    terminal.press("z26\n");
    terminal.sees("26  . . . . . . . .[X]");
    terminal.resize(60, 150);
    terminal.sees("A   B   C");
}

#[test]
fn a_game_survives_ctrl_c_and_signals_with_its_settings() {
    for way_out in [CTRL_C, "-TERM", "-HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let mut terminal = Terminal::open(folder.path(), "--white human --rule caro --swap2", true);
        terminal.press("h8\nh9\nh10\nblack\nc3\n");
        terminal.sees("4. C3");
        if way_out == CTRL_C {
            terminal.press(CTRL_C);
        } else {
            let id = terminal.child.process_id().unwrap();
            Command::new("sh").args(["-c", &format!("kill {way_out} {id}")]).status().unwrap();
        }
        terminal.ends_cleanly();
        terminal.sees("fivefold play --resume");
        let resumed = Terminal::open(folder.path(), "--resume", true);
        for text in ["caro 15x15, Swap2", "4. C3", "Black to move"] {
            resumed.sees(text);
        }
    }
}

#[test]
fn a_closed_window_ends_the_program_and_a_new_game_does_not_replace_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let pair = native_pty_system().openpty(size(24, 80)).unwrap();
    let mut child =
        pair.slave.spawn_command(command(folder.path(), "--white human", true)).unwrap();
    let (mut keyboard, mut output) =
        (pair.master.take_writer().unwrap(), pair.master.try_clone_reader().unwrap());
    keyboard.write_all(b"c3\r").unwrap();
    let mut seen = Vec::new();
    while !String::from_utf8_lossy(&seen).contains("C3") {
        seen.push(0);
        output.read_exact(seen.last_chunk_mut::<1>().unwrap()).unwrap();
    }
    drop((pair, keyboard, output));
    assert!(eventually(|| child.try_wait().unwrap().is_some()));
    assert!(play_in(folder.path(), "--resume", "").contains(" 3  .  . >X"));

    let mut terminal = Terminal::open(folder.path(), "--white human", true);
    terminal.sees("You have an unfinished game");
    terminal.press("k11\nresume\n");
    terminal.sees("1. C3");
    terminal.press("resume\n");
    terminal.sees("1. K11");
}
