//! Ties an engine, and whatever it starts, to the runner's life.
//!
//! Dropping a [`Group`] kills its processes. So does the runner's death, even by a signal that
//! it cannot catch.

pub(super) use platform::Group;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A process group, led by a shell that kills it when the pipe from the runner closes.
    pub(crate) struct Group {
        guard: Child,
    }

    impl Group {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let guard = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()?;
            let group = Self { guard };
            let child = command.process_group(group.guard.id().cast_signed()).spawn()?;
            Ok((group, child))
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            self.guard.wait().ok();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps Ctrl-C from the engine, whose death would otherwise be recorded as a crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object, which Windows ends when its last handle closes.
    pub(crate) struct Group {
        _job: Job,
    }

    impl Group {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut limits = ExtendedLimitInfo::new();
            limits.limit_kill_on_job_close();
            let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
                child.kill().ok();
                return Err(io::Error::other(error));
            }
            Ok((Self { _job: job }, child))
        }
    }
}
