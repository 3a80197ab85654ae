//! Books and folders that their reader may not write.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::Value;

use super::sql;
use crate::support::sandbox::Sandbox;

/// Root may write anything, so it acts as these two users. Anybody else acts as both.
const OWNER: u32 = 65_534;
const VISITOR: u32 = 65_533;

struct Folder {
    sandbox: Sandbox,
    is_root: bool,
}

impl Folder {
    /// With the owner's book `in/b.book`, whose comment of h8 is "first".
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let folder = Self { is_root: sandbox.path("").metadata().unwrap().uid() == 0, sandbox };
        // The build's folder may be closed to other users.
        let program = env!("CARGO_BIN_EXE_fivefold");
        assert!(
            Command::new("cp")
                .arg(program)
                .arg(folder.sandbox.path(""))
                .status()
                .unwrap()
                .success()
        );
        fs::create_dir(folder.sandbox.path("in")).unwrap();
        folder.allow("", 0o755);
        folder.allow("in", 0o777);
        folder.comment("first").unwrap();
        folder
    }

    fn allow(&self, name: &str, mode: u32) {
        fs::set_permissions(self.sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    }

    fn run(&self, user: u32, line: &str) -> Result<Value, String> {
        let mut command = Command::new(self.sandbox.path("fivefold"));
        command.current_dir(self.sandbox.path("")).args(line.split(' '));
        if self.is_root {
            command.uid(user).gid(user);
        }
        let output = command.args(["--book", "in/b.book", "--json"]).output().unwrap();
        match output.status.success() {
            true => Ok(serde_json::from_slice(&output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    fn comment(&self, text: &str) -> Result<Value, String> {
        self.sandbox.write("a.sgf", format!("(;SZ[15]RU[freestyle];B[hh]C[{text}])"));
        self.run(OWNER, "book import a.sgf")
    }

    fn shown_to(&self, user: u32) -> Value {
        self.run(user, "book show h8").unwrap()["comment"].clone()
    }

    fn files(&self) -> usize {
        self.sandbox.path("in").read_dir().unwrap().count()
    }
}

#[test]
fn a_reader_who_may_not_write_leaves_nothing_that_locks_the_owner_out() {
    let folder = Folder::new();
    folder.allow("in/b.book", 0o444);
    for user in [OWNER, VISITOR] {
        assert_eq!((folder.shown_to(user), folder.files()), ("first".into(), 1));
    }
    assert!(folder.comment("refused").unwrap_err().contains("write-protected"));
    folder.allow("in/b.book", 0o644);
    assert_eq!((folder.shown_to(VISITOR), folder.files()), ("first".into(), 1));
    folder.comment("second").unwrap();
    assert_eq!(folder.shown_to(OWNER), "second");
}

#[test]
fn the_stale_files_of_another_program_are_cleared_away() {
    for user in [OWNER, VISITOR] {
        let folder = Folder::new();
        for (name, length) in [("in/b.book-shm", 32_768), ("in/b.book-wal", 0)] {
            folder.sandbox.write(name, vec![0; length]);
            folder.allow(name, if user == VISITOR && folder.is_root { 0o644 } else { 0o444 });
            if folder.is_root {
                chown(folder.sandbox.path(name), Some(user), None).unwrap();
            }
        }
        folder.comment("second").unwrap();
        assert_eq!((folder.shown_to(OWNER), folder.files()), ("second".into(), 1));
    }
}

#[test]
fn the_latest_writes_are_read_in_a_folder_that_cannot_be_written() {
    let folder = Folder::new();
    let writer = sql(&folder.sandbox, "in/b.book");
    writer.execute("UPDATE positions SET comment = 'latest' WHERE comment NOT NULL", []).unwrap();
    assert_eq!(folder.shown_to(VISITOR), "latest");
    // As a kill or a backup leaves them.
    let copy = ["-c", "mkdir copy && cp in/* copy"];
    assert!(
        Command::new("sh")
            .args(copy)
            .current_dir(folder.sandbox.path(""))
            .status()
            .unwrap()
            .success()
    );
    drop(writer);
    fs::remove_dir_all(folder.sandbox.path("in")).unwrap();
    fs::rename(folder.sandbox.path("copy"), folder.sandbox.path("in")).unwrap();
    for has_index in [true, false] {
        if !has_index {
            fs::remove_file(folder.sandbox.path("in/b.book-shm")).unwrap();
        }
        for mode in [0o444, 0o666] {
            folder.allow("in/b.book", mode);
            folder.allow("in", 0o555);
            let shown = folder.run(VISITOR, "book show h8");
            folder.allow("in", 0o777);
            assert_eq!(shown.unwrap()["comment"], "latest", "{has_index} {mode:o}");
        }
    }
}

#[test]
fn the_games_of_an_older_book_are_found_without_writing_it() {
    let (folder, old) = (Folder::new(), include_bytes!("../release/af48a56/my.book"));
    folder.sandbox.write("in/b.book", old);
    folder.allow("in/b.book", 0o444);
    let found = folder.run(VISITOR, "book games h8").unwrap();
    assert_eq!(found["games"][0]["moves"][0], "h8");
    assert_eq!(fs::read(folder.sandbox.path("in/b.book")).unwrap(), old);
}
