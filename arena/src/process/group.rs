//! Makes an engine and all that it starts die with the runner, even if the runner is killed outright.
//!
//! Engines are also kept out of the terminal's process group, so Ctrl-C does not crash them.

use std::{
    io,
    process::{Child, Command},
};

/// A process group led by a shell that waits on a pipe from us. The system closes the pipe however
/// we end, and the shell then kills its group.
#[cfg(unix)]
pub struct Group(Child);

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
        use std::{os::unix::process::CommandExt, process::Stdio};

        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let group = Group(leader);
        let child = command.process_group(group.0.id().cast_signed()).spawn()?;
        Ok((group, child))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the pipe first. It fails only if the shell is gone already.
        let _ = self.0.wait();
    }
}

/// A job that Windows ends when its last handle, which is ours, is closed.
#[cfg(windows)]
pub struct Group {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // This fails for a process that has ended already, which its first game will show, and
        // inside another job on Windows 7, where the engine itself can still be killed.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((Group { _job: job }, child))
    }
}
