//! Noticing that the console window is closing.

use std::future::poll_fn;
use std::sync::mpsc::Sender;
use std::task::Poll;
use std::{io, thread};

use tokio::runtime;
use tokio::signal::windows::{ctrl_break, ctrl_close, ctrl_logoff, ctrl_shutdown};

use super::message::{Interrupted, Message};

/// Starts a thread that reports the end of the console. Windows then allows about five seconds for saving.
pub(super) fn watch(sender: &Sender<Message>) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    let _context = runtime.enter();
    let mut close = ctrl_close()?;
    let mut log_off = ctrl_logoff()?;
    let mut shut_down = ctrl_shutdown()?;
    let mut break_key = ctrl_break()?;
    let sender = sender.clone();
    thread::spawn(move || {
        runtime.block_on(poll_fn(|context| {
            let polls = [
                close.poll_recv(context),
                log_off.poll_recv(context),
                shut_down.poll_recv(context),
                break_key.poll_recv(context),
            ];
            if polls.iter().any(Poll::is_ready) { Poll::Ready(()) } else { Poll::Pending }
        }));
        sender.send(Message::End(Interrupted::HUNG_UP))
    });
    Ok(())
}
