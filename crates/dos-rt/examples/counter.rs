//! Counts its own runs in a file.

#![no_std]
#![no_main]

use dos_rt::ExitCode;
use dos_rt::files::{Access, File, FileError};
use dos_rt::text;

dos_rt::dos_program!(main, stack_size = 8 * 1024);

const PATH: &str = "COUNTER.DAT";

fn main() -> ExitCode {
    match count_run() {
        Ok(count) => {
            dos_rt::print(text!("This is run number {count}.\n"));
            ExitCode::Success
        }
        Err(error) => {
            dos_rt::print_error(text!("{PATH}: {error}.\n"));
            ExitCode::Failure
        }
    }
}

fn count_run() -> Result<u32, FileError> {
    let mut file = match File::open(PATH, Access::Update) {
        Err(FileError::NotFound) => File::open(PATH, Access::Create)?,
        result => result?,
    };
    let mut bytes = [0; 4];
    file.read(&mut bytes)?;
    let count = u32::from_le_bytes(bytes).saturating_add(1);
    file.seek(0)?;
    file.write(&count.to_le_bytes())?;
    file.close()?;
    Ok(count)
}
