//! `game-night elite --level N` and `--decode`: from files or standard input, to a file or standard output.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Read, Write, stdin, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::games::elite::{Direction, Filter};

const CHUNK_SIZE: usize = 64 * 1024;
/// The file name that stands for standard input or output.
const STANDARD_STREAM: &str = "-";

enum Failure {
    /// It holds the whole message.
    Input(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Translates the inputs one after another. With none, it reads standard input.
pub(super) fn run(direction: Direction, inputs: &[PathBuf], output: Option<&Path>) -> Result<ExitCode, String> {
    let standard_input = [PathBuf::from(STANDARD_STREAM)];
    let inputs = if inputs.is_empty() { &standard_input } else { inputs };
    let output = output.unwrap_or(Path::new(STANDARD_STREAM));
    let result = if output == STANDARD_STREAM {
        translate_all(direction, inputs, &mut stdout())
    } else {
        replace_file(output, |file| translate_all(direction, inputs, file))
    };
    match result {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        Err(Failure::Output(error)) => Err(format!("{} was not written: {error}", name(output, "standard output"))),
        Err(Failure::Input(message)) => Err(message),
    }
}

/// A file's name is quoted, so that no control code in it reaches the terminal.
fn name(path: &Path, stream_name: &str) -> String {
    if path == STANDARD_STREAM { stream_name.into() } else { format!("{path:?}") }
}

/// Writes a file under another name first, so that it may also be an input, and a failure leaves it as it was.
fn replace_file(path: &Path, write: impl FnOnce(&mut File) -> Result<(), Failure>) -> Result<(), Failure> {
    let mut permissions = None;
    match File::options().write(true).open(path) {
        // A device or a pipe must not be replaced.
        Ok(mut old) if !old.metadata()?.is_file() => return write(&mut old),
        Ok(old) => permissions = Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    // A symbolic link stays, and its target is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let directory = path.parent().unwrap_or(Path::new("."));
    // Unlike `tempfile`'s own, this file gets the usual permissions.
    let mut temporary = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    write(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Translates a chunk at a time, so that it works in a pipeline and on input of any size.
fn translate_all(
    direction: Direction,
    inputs: &[PathBuf],
    output: &mut (impl Write + IsTerminal),
) -> Result<(), Failure> {
    let mut buffer = vec![0; CHUNK_SIZE];
    let mut previous_byte = 0;
    let mut output_encoding = None;
    for path in inputs {
        let name = name(path, "standard input");
        let read_error = |error: io::Error| Failure::Input(format!("{name} was not read: {error}"));
        let mut input: Box<dyn Read> =
            if path == STANDARD_STREAM { Box::new(stdin()) } else { Box::new(File::open(path).map_err(read_error)?) };
        let mut length = read_chunk(&mut input, &mut buffer).map_err(read_error)?;
        let mut filter = Filter::new(direction, &buffer[..length]);
        let encoding = filter.encoding_name();
        if length > 0 && *output_encoding.get_or_insert(encoding) != encoding {
            return Err(Failure::Input(format!(
                "{name} is {encoding}, unlike the files before it: translate it by itself, or save them all as UTF-8"
            )));
        }
        loop {
            let mut translated = Vec::new();
            let out = &mut |byte| translated.push(byte);
            let result = if length == 0 { filter.finish(out) } else { filter.feed(&buffer[..length], out) };
            result.map_err(|error| Failure::Input(format!("{name} was not translated: {error}")))?;
            if output.is_terminal() {
                replace_control_codes(&mut translated, &mut previous_byte);
            }
            output.write_all(&translated)?;
            output.flush()?;
            if length == 0 {
                break;
            }
            length = read_chunk(&mut input, &mut buffer).map_err(read_error)?;
        }
    }
    Ok(())
}

fn read_chunk(input: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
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
