//! A process and its descendants, none of which outlives this program.
//!
//! A program that is killed outright can't tidy up, so a watchdog does. It is a shell that leads
//! the process group in which the engine runs, and waits on a pipe that only this program holds.
//! The system closes the pipe however this program ends, and dropping a [`Family`] closes it too.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// Reads the engine's id, and waits for the end of input. Where `/proc` lists children, it then
/// walks down from the engine, to catch those that have left the group, as `timeout` and `setsid`
/// do. Each is stopped first, so that it can't start another. It uses only the shell's builtins.
const WATCHDOG: &str = r#"
trap '' HUP INT QUIT TERM
end() {
    kill -s STOP "$1"
    for list in /proc/"$1"/task/*/children; do
        children=
        read -r children <"$list"
        for child in $children; do end "$child"; done
    done
    kill -s KILL -- "-$1"
    kill -s KILL "$1"
}
read -r engine && { read -r _; end "$engine"; }
kill -s KILL 0
"#;

/// Neither child is reaped before the end, so their ids can't pass to other processes.
pub(super) struct Family {
    pub(super) head: Child,
    watchdog: Child,
    has_ended: bool,
}

impl Family {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG, "leiserchess-watchdog"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|cause| io::Error::other(format!("its watchdog, /bin/sh: {cause}")))?;
        let head = match command.process_group(watchdog.id().cast_signed()).spawn() {
            Ok(head) => head,
            Err(cause) => return watchdog.wait().and(Err(cause)),
        };
        let mut family = Self { head, watchdog, has_ended: false };
        let lifeline = family.watchdog.stdin.as_mut().expect("its input is a pipe");
        lifeline.write_all(format!("{}\n", family.head.id()).as_bytes())?;
        Ok(family)
    }

    /// Whether the first process has exited, whatever its descendants are doing.
    pub(super) fn head_has_exited(&self) -> bool {
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.head)), only_look), Ok(None))
    }

    /// Kills them all, and tells how the first process ended.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        if !std::mem::replace(&mut self.has_ended, true) {
            // The engine may have stopped or killed its whole group, so the watchdog is woken, and
            // its work is repeated. Each call fails only if nothing is left to do.
            let group = Pid::from_child(&self.watchdog);
            drop(self.watchdog.stdin.take());
            let _ = kill_process_group(group, Signal::CONT);
            let _ = waitid(WaitId::Pid(group), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
            let _ = kill_process_group(group, Signal::KILL);
            let _ = self.head.kill();
            let _ = self.watchdog.wait();
        }
        self.head.wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
