//! Noticing that the console window is closing.
//!
//! Windows does not tell a console program that has loaded user32.dll, as this one has, that the user is logging off.
//! Nothing is lost by that, because the games save before they wait.

use std::sync::mpsc::Sender;
use std::{io, thread};

use tokio::runtime;
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use super::message::{Interrupted, Message};

/// Starts a thread that reports the end of the console. Windows then allows about five seconds for saving.
pub(super) fn watch(sender: &Sender<Message>) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    let _context = runtime.enter();
    let mut close = ctrl_close()?;
    let mut break_key = ctrl_break()?;
    // In raw mode Ctrl-C is a key, but another program can still send the signal.
    let mut interrupt = ctrl_c()?;
    let sender = sender.clone();
    thread::spawn(move || {
        let interrupted = runtime.block_on(async {
            tokio::select! {
                _ = close.recv() => Interrupted::HUNG_UP,
                _ = break_key.recv() => Interrupted::HUNG_UP,
                _ = interrupt.recv() => Interrupted::CTRL_C,
            }
        });
        sender.send(Message::End(interrupted))
    });
    Ok(())
}
