//! Ties an engine, and whatever it starts, to the runner's life, however that ends.

pub use platform::Tether;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// Closes its output once it is ready. Then it waits for its input to close, which the kernel sees to even after
    /// SIGKILL, and kills its own process group.
    const WATCHDOG: &str = "trap '' HUP INT TERM; exec >&-; read -r line; kill -s KILL 0";

    /// A watchdog that leads the engine's process group.
    ///
    /// Unlike a parent-death signal, it also reaches the engine behind a wrapper script. And since the group is not the
    /// terminal's, Ctrl-C cannot make an engine seem to crash.
    pub struct Tether(Child);

    impl Tether {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
            let mut tether = Self(shell.process_group(0).spawn()?);
            // Under an emulator such as qemu, `spawn` may return before the group exists.
            if let Some(mut output) = tether.0.stdout.take() {
                io::copy(&mut output, &mut io::sink())?;
            }
            let child = command.process_group(tether.0.id().cast_signed()).spawn()?;
            Ok((tether, child))
        }
    }

    impl Drop for Tether {
        fn drop(&mut self) {
            // Waiting closes the input first.
            drop(self.0.wait());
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

    /// Keeps Ctrl-C from the engine.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job whose processes end when its handle closes.
    pub struct Tether {
        _job: Job,
    }

    impl Tether {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut limits = ExtendedLimitInfo::new();
            limits.limit_kill_on_job_close();
            let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
                drop((child.kill(), child.wait()));
                return Err(io::Error::other(error));
            }
            Ok((Self { _job: job }, child))
        }
    }
}
