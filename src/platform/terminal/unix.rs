//! Signals, job control, and noticing that the terminal has closed.

use std::io::{self, stdin};
use std::sync::mpsc::Sender;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::message::{Interrupted, Message};

/// Starts the threads that report signals and the closing of the terminal.
pub(super) fn watch(sender: &Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let signal_sender = sender.clone();
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            signal_sender.send(match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continue,
                _ => Message::End(Interrupted::by_signal(signal as u8)),
            })
        })
    });
    // Not every terminal that closes sends SIGHUP, and crossterm then keeps trying to read it.
    let sender = sender.clone();
    thread::spawn(move || if wait_until_closed() { sender.send(Message::End(Interrupted::HUNG_UP)) } else { Ok(()) });
    Ok(())
}

/// Returns `false` at once if this system cannot poll a terminal.
fn wait_until_closed() -> bool {
    let terminal = stdin();
    // A hang-up and an error are reported without being asked for.
    let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
    retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR)
}

/// Returns whether a shell could continue this program. Such a shell gives each job a process group of its own.
pub(super) fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

pub(super) fn is_in_background() -> bool {
    has_job_control() && tcgetpgrp(stdin()).is_ok_and(|foreground| foreground != getpgrp())
}

/// Sends SIGTSTP to the whole job, as the terminal would for Ctrl-Z if it were not in raw mode.
pub(super) fn suspend_job() {
    // A process may always signal itself.
    let _ = kill_current_process_group(Signal::TSTP);
}

/// Stops this process, and returns when it has been continued.
pub(super) fn stop() {
    // A process may always signal itself.
    let _ = signal_hook::low_level::raise(SIGSTOP);
}
