//! `game-night elite --level N` and `--decode`: from a file or standard input to standard output.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write, stdin, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::games::elite::{Direction, Filter};

const CHUNK_SIZE: usize = 64 * 1024;

/// Translates a chunk at a time, so that it works in a pipeline and on input of any size.
pub(super) fn run(direction: Direction, file: Option<PathBuf>) -> Result<ExitCode, String> {
    let file = file.filter(|path| path.as_os_str() != "-");
    // The name is quoted, so that no control code in it reaches the terminal.
    let name = file.as_ref().map_or("standard input".into(), |path| format!("{path:?}"));
    let read_error = |error: io::Error| format!("{name} was not read: {error}");
    let mut input: Box<dyn Read> = match &file {
        Some(path) => Box::new(File::open(path).map_err(read_error)?),
        None => Box::new(stdin()),
    };
    let mut buffer = vec![0; CHUNK_SIZE];
    let mut filter = None;
    let mut previous_byte = 0;
    loop {
        let chunk = match input.read(&mut buffer) {
            Ok(length) => &buffer[..length],
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(read_error(error)),
        };
        let is_at_end = chunk.is_empty();
        let filter = filter.get_or_insert_with(|| Filter::new(direction, chunk));
        let mut output = Vec::new();
        filter.feed(chunk, &mut |byte| output.push(byte));
        if is_at_end {
            filter.finish(&mut |byte| output.push(byte));
        }
        if stdout().is_terminal() {
            replace_control_codes(&mut output, &mut previous_byte);
        }
        match stdout().write_all(&output).and_then(|()| stdout().flush()) {
            Ok(()) if is_at_end => return Ok(ExitCode::SUCCESS),
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(ExitCode::SUCCESS),
            Err(error) => return Err(format!("standard output was not written: {error}")),
        }
    }
}

/// Turns ASCII control codes into `?`, and those from U+0080 to U+009F into `¿`.
/// `previous_byte` carries over between chunks, since a chunk may end inside a character.
fn replace_control_codes(bytes: &mut [u8], previous_byte: &mut u8) {
    /// In UTF-8, both `¿` and those control codes start with this byte.
    const FIRST_BYTE: u8 = 0xC2;
    const SECOND_BYTE_OF_REPLACEMENT: u8 = 0xBF;
    for byte in bytes {
        let original = *byte;
        if *previous_byte == FIRST_BYTE && (0x80..=0x9F).contains(&original) {
            *byte = SECOND_BYTE_OF_REPLACEMENT;
        } else if original.is_ascii_control() && !matches!(original, b'\n' | b'\r' | b'\t') {
            *byte = b'?';
        }
        *previous_byte = original;
    }
}
