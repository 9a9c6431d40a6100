//! A socket, a pipe or a serial device that never blocks the game, and that is opened again if it fails.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::address;
use super::cable::Cable;
use super::pipe::Pipe;
use crate::link::Wire;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

trait Device: Read + Write + Send {}

impl<T: Read + Write + Send> Device for T {}

/// What this machine opens by itself.
#[derive(Clone)]
pub(super) enum Target {
    Host(Vec<SocketAddr>),
    Cable(String),
}

impl Target {
    fn open(&self) -> Result<Box<dyn Device>, String> {
        match self {
            Self::Host(addresses) => prepare(address::connect(addresses)?)
                .map_err(|error| text!("The connection failed: {error}.").to_string()),
            Self::Cable(device) => match Cable::open(device) {
                Ok(port) => Ok(Box::new(port)),
                Err(error) => {
                    Err(text!("The serial port {} cannot be opened: {error}.", address::quoted(device)).to_string())
                }
            },
        }
    }
}

fn prepare(socket: TcpStream) -> io::Result<Box<dyn Device>> {
    socket.set_nonblocking(true)?;
    socket.set_nodelay(true)?;
    Ok(Box::new(socket))
}

pub(super) struct Stream {
    device: Option<BufReader<Box<dyn Device>>>,
    /// `None` for a connection that a guest made.
    target: Option<Target>,
    /// Connecting can take seconds, so it is done on another thread.
    attempt: Option<JoinHandle<Result<Box<dyn Device>, String>>>,
    has_failed: bool,
}

impl Stream {
    pub(super) fn open(target: Target) -> Result<Self, String> {
        Ok(Self::new(target.open()?, Some(target)))
    }

    pub(super) fn accepted(socket: TcpStream) -> io::Result<Self> {
        Ok(Self::new(prepare(socket)?, None))
    }

    pub(super) fn piped(pipe: Pipe) -> Self {
        Self::new(Box::new(pipe), None)
    }

    fn new(device: Box<dyn Device>, target: Option<Target>) -> Self {
        Self { device: Some(BufReader::new(device)), target, attempt: None, has_failed: false }
    }

    /// Returns whether the device has closed or failed since the last call.
    pub(super) fn take_failure(&mut self) -> bool {
        std::mem::take(&mut self.has_failed)
    }

    /// Returns whether it has closed for good.
    pub(super) fn is_gone(&self) -> bool {
        self.device.is_none() && self.target.is_none()
    }

    /// Replaces a guest's socket that has gone quiet. TCP itself may take many minutes to notice.
    pub(super) fn reconnect(&mut self) {
        if matches!(self.target, Some(Target::Host(_))) {
            self.device = None;
        }
    }

    fn keep_trying(&mut self) {
        if let Some(attempt) = self.attempt.take_if(|attempt| attempt.is_finished()) {
            self.device = attempt.join().ok().and_then(Result::ok).map(BufReader::new);
        } else if let (None, Some(target)) = (&self.attempt, self.target.clone()) {
            self.attempt = Some(thread::spawn(move || {
                thread::sleep(RETRY_INTERVAL);
                target.open()
            }));
        }
    }

    fn note_error(&mut self, error: &io::Error) {
        if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) {
            self.device = None;
            self.has_failed = true;
        }
    }
}

impl Wire for Stream {
    fn read(&mut self) -> Option<u8> {
        let Some(device) = &mut self.device else {
            self.keep_trying();
            return None;
        };
        let mut byte = [0];
        device.read_exact(&mut byte).inspect_err(|error| self.note_error(error)).ok()?;
        Some(byte[0])
    }

    /// Whatever the system has no room for is dropped. The channel sends it again.
    fn write(&mut self, bytes: &[u8]) {
        if let Some(device) = &mut self.device
            && let Err(error) = device.get_mut().write_all(bytes)
        {
            self.note_error(&error);
        }
    }
}
