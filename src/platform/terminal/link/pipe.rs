//! A connection in memory, between the host and the thread that plays for a browser. Neither end ever blocks.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread::Thread;

/// Each write is one frame.
const MAX_QUEUED_WRITES: usize = 64;

pub(super) struct Pipe {
    incoming: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    outgoing: SyncSender<Vec<u8>>,
    /// The thread at the other end, if it parks until there is something to read.
    pub(super) reader: Option<Thread>,
}

impl Pipe {
    pub(super) fn pair() -> (Self, Self) {
        let end = |incoming, outgoing| Self { incoming, unread: VecDeque::new(), outgoing, reader: None };
        let (to_first, at_first) = sync_channel(MAX_QUEUED_WRITES);
        let (to_second, at_second) = sync_channel(MAX_QUEUED_WRITES);
        (end(at_first, to_second), end(at_second, to_first))
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            match self.incoming.try_recv() {
                Ok(bytes) => self.unread = bytes.into(),
                Err(TryRecvError::Empty) => return Err(ErrorKind::WouldBlock.into()),
                Err(TryRecvError::Disconnected) => return Ok(0),
            }
        }
        self.unread.read(buffer)
    }
}

impl Write for Pipe {
    /// What there is no room for is dropped, and the channel sends it again. Only a read reports a closed pipe.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.outgoing.try_send(bytes.into()).is_ok()
            && let Some(reader) = &self.reader
        {
            reader.unpark();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
