//! A serial port whose reads never wait.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use serialport::SerialPort;

use crate::link::BAUD_RATE;

/// On Windows a write lasts until its bytes have been sent, which for a frame is 80 ms, and zero would mean no limit.
const TIMEOUT: Duration = if cfg!(windows) { Duration::from_millis(250) } else { Duration::ZERO };

pub(super) struct Cable(Box<dyn SerialPort>);

impl Cable {
    pub(super) fn open(device: &str) -> serialport::Result<Self> {
        serialport::new(device, BAUD_RATE).timeout(TIMEOUT).open().map(Self)
    }
}

impl Read for Cable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Reads and writes share the timeout.
        if !TIMEOUT.is_zero() && self.0.bytes_to_read()? == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.0.read(buffer)
    }
}

impl Write for Cable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write(bytes) {
            // This is how Windows reports a timeout.
            Ok(0) => Err(ErrorKind::TimedOut.into()),
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
