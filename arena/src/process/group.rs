//! An engine's process group, which never outlives this program.
//!
//! A program that is killed outright can't clean up, so a watchdog does. It is a shell that leads
//! the engine's process group, and waits on a pipe that only this program holds. The system closes
//! the pipe however this program ends, and dropping a [`ProcessGroup`] closes it too.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// The watchdog's script, of shell builtins only. It reads the engine's id, waits for the end of
/// input, and kills the group. Where `/proc` lists children, it first kills the engine's
/// descendants, since some may have left the group, as under `timeout` or `setsid`. Each is stopped
/// before it is killed, so that it can't start another.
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

/// An engine and its watchdog. Neither is reaped before [`Self::kill`], so their ids can't be
/// reused by other processes.
pub(super) struct ProcessGroup {
    pub(super) engine: Child,
    watchdog: Child,
    is_killed: bool,
}

impl ProcessGroup {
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
        let engine = match command.process_group(watchdog.id().cast_signed()).spawn() {
            Ok(engine) => engine,
            Err(cause) => return watchdog.wait().and(Err(cause)),
        };
        let mut group = Self { engine, watchdog, is_killed: false };
        let pipe = group.watchdog.stdin.as_mut().expect("its input is a pipe");
        pipe.write_all(format!("{}\n", group.engine.id()).as_bytes())?;
        Ok(group)
    }

    /// Whether the engine has exited, whatever its descendants are doing.
    pub(super) fn engine_has_exited(&self) -> bool {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.engine)), peek), Ok(None))
    }

    /// Kills the group, and returns the engine's exit status.
    pub(super) fn kill(&mut self) -> io::Result<ExitStatus> {
        if !std::mem::replace(&mut self.is_killed, true) {
            // Wake the watchdog and then repeat its work, as the engine may have stopped or killed
            // its whole group. Each call fails only if nothing is left to do.
            let id = Pid::from_child(&self.watchdog);
            drop(self.watchdog.stdin.take());
            let _ = kill_process_group(id, Signal::CONT);
            let _ = waitid(WaitId::Pid(id), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
            let _ = kill_process_group(id, Signal::KILL);
            let _ = self.engine.kill();
            let _ = self.watchdog.wait();
        }
        self.engine.wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}
