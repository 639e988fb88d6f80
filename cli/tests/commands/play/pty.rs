//! A program on a pseudo-terminal of 80 by 24.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

const ALTERNATE_SCREEN: &str = "\x1b[?1049";

pub(crate) struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    seen: Vec<u8>,
    /// Only turns a hang into a failure.
    deadline: Instant,
}

impl Terminal {
    pub(crate) fn start(mut command: Command) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(openpt(flags).unwrap());
        unlockpt(&keyboard).unwrap();
        tcsetwinsize(&keyboard, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let end = || ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end());
        // SAFETY: between fork and exec this only makes one system call, and allocates nothing.
        unsafe {
            // Otherwise the program would take its size from the terminal that runs the tests.
            let leave_session = || Ok(rustix::process::setsid().map(drop)?);
            std::os::unix::process::CommandExt::pre_exec(&mut command, leave_session);
        }
        let child = command.spawn().unwrap();

        let ((sender, output), mut screen) = (mpsc::channel(), keyboard.try_clone().unwrap());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let deadline = Instant::now() + Duration::from_secs(120);
        Self { child, keyboard, output, seen: Vec::new(), deadline }
    }

    /// Returns false at the end of the output.
    fn read(&mut self) -> bool {
        let time_left = self.deadline.checked_duration_since(Instant::now()).expect("it hangs");
        let bytes = self.output.recv_timeout(time_left);
        assert_ne!(bytes, Err(RecvTimeoutError::Timeout));
        bytes.map(|bytes| self.seen.extend(bytes)).is_ok()
    }

    pub(crate) fn wait_for(&mut self, word: &str) {
        while !String::from_utf8_lossy(&self.seen).contains(word) {
            assert!(self.read(), "no {word} in {}", String::from_utf8_lossy(&self.seen));
        }
    }

    pub(crate) fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub(crate) fn terminate(&self) {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
    }

    /// Waits for the program to end, checks that it took the terminal and gave it back, and
    /// returns what it wrote after that.
    pub(crate) fn finish(mut self) -> (ExitStatus, String) {
        while self.read() {}
        let seen = String::from_utf8_lossy(&self.seen);
        let last_switch = |mode| seen.rsplit_once(mode).expect("the mode was used").1;
        for (mode, restored) in [(ALTERNATE_SCREEN, 'l'), ("\x1b[?1000", 'l'), ("\x1b[?25", 'h')] {
            assert!(last_switch(mode).starts_with(restored), "{mode:?} is not restored");
        }
        let modes = tcgetattr(&self.keyboard).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        (self.child.wait().unwrap(), last_switch(ALTERNATE_SCREEN).to_owned())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
