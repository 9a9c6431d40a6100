//! `game-night elite --level N` and `--decode`: from a file or standard input to standard output.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write, stdin, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::games::elite::{Direction, Filter};

pub(super) fn run(direction: Direction, file: Option<PathBuf>) -> Result<ExitCode, String> {
    let file = file.filter(|path| path.as_os_str() != "-");
    // Quoted, so that no control code in a name reaches the terminal.
    let name = file.as_ref().map_or("standard input".into(), |path| format!("{path:?}"));
    let unread = |error: io::Error| format!("{name} was not read: {error}");
    let mut input: Box<dyn Read> = match &file {
        Some(path) => Box::new(File::open(path).map_err(unread)?),
        None => Box::new(stdin()),
    };
    let (mut buffer, mut output, mut filter, mut last) = (vec![0; 1 << 16], Vec::new(), None, 0);
    loop {
        let length = match input.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.map_err(unread)?,
        };
        let filter = filter.get_or_insert_with(|| Filter::new(direction, &buffer[..length]));
        filter.feed(&buffer[..length], &mut |byte| output.push(byte));
        if length == 0 {
            filter.finish(&mut |byte| output.push(byte));
        }
        if stdout().is_terminal() {
            disarm(&mut output, &mut last);
        }
        match stdout().write_all(&output).and_then(|()| stdout().flush()) {
            Ok(()) if length > 0 => output.clear(),
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                return Err(format!("standard output was not written: {error}"));
            }
            _ => return Ok(ExitCode::SUCCESS),
        }
    }
}

/// Turns control codes into `?`, and those that take two bytes in UTF-8 into `¿`.
fn disarm(bytes: &mut [u8], last: &mut u8) {
    for byte in bytes {
        *byte = match (std::mem::replace(last, *byte), *byte) {
            (0xC2, 0x80..0xA0) => 0xBF,
            (_, code) if code.is_ascii_control() && !b"\n\r\t".contains(&code) => b'?',
            (_, code) => code,
        };
    }
}
