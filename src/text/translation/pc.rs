//! A PC's translations: for each program, a file with its packed catalog and then its help.

use super::{Cause, Problem, packed_file_name};
use crate::dos::far::catalog::Packed;
use crate::machine::{Access, File, FileError, FileName, Files, Language, Machine};
use crate::text;

pub(super) const EXTENSION: &str = super::MENU_EXTENSION;

/// Replaces the program's English. It needs most of the stack, so a game calls it first.
pub(crate) fn use_from_now_on<const MAX_SIZE: usize>(
    files: &mut dyn Files,
    program: &str,
    language: Language,
) -> Result<(), Problem> {
    if language == Language::ENGLISH {
        return Ok(());
    }
    let file = packed_file_name(program, language);
    replace_texts::<MAX_SIZE>(files, &file).map(|()| language.make_current()).map_err(|cause| Problem { file, cause })
}

#[inline(never)] // Holds the catalog.
fn replace_texts<const MAX_SIZE: usize>(files: &mut dyn Files, file: &FileName) -> Result<(), Cause> {
    read(files, file, &mut [0; MAX_SIZE])?.replace_own_texts().map_err(|_| Cause::Damaged)
}

fn read<'a>(files: &mut dyn Files, name: &str, buffer: &'a mut [u8]) -> Result<Packed<'a>, Cause> {
    // It stops before the help, since each track of a floppy takes 0.2 s.
    let size = File::with(files, name, Access::Read, |file| {
        let size = read_size(file)?.min(buffer.len());
        file.seek(0)?;
        file.read(&mut buffer[..size])
    })?;
    Packed::check(&buffer[..size]).map_err(|_| Cause::Damaged)
}

fn read_size(file: &mut File) -> Result<usize, FileError> {
    let mut header = [0; Packed::HEADER_SIZE];
    file.read(&mut header)?;
    Ok(Packed::size(&header))
}

/// Uses a language while `work` runs, or else gives it the reason why not.
pub(crate) fn use_during<const MAX_SIZE: usize, T>(
    machine: &mut dyn Machine,
    program: &str,
    language: Language,
    mut work: impl FnMut(&mut dyn Machine, Result<(), Problem>) -> T,
) -> T {
    Language::ENGLISH.make_current();
    if language == Language::ENGLISH {
        return work(machine, Ok(()));
    }
    let file = packed_file_name(program, language);
    match read(machine.files(), &file, &mut [0; MAX_SIZE]) {
        Ok(catalog) => {
            language.make_current();
            catalog.use_during(|| work(machine, Ok(())))
        }
        Err(cause) => work(machine, Err(Problem { file, cause })),
    }
}

/// Returns the name of the file that has the help in the current language.
pub(crate) fn help_file(english_file: &str) -> FileName {
    match Language::current() {
        Language::ENGLISH => text::format(english_file),
        language => packed_file_name(english_file, language),
    }
}

/// Calls `work` with a function that reads the help in the current language.
pub(crate) fn open_help(
    files: &mut dyn Files,
    english_file: &str,
    work: impl FnOnce(&mut dyn FnMut(&mut [u8]) -> Result<usize, FileError>) -> Result<(), FileError>,
) -> Result<(), FileError> {
    File::with(files, &help_file(english_file), Access::Read, |file| {
        if Language::current() != Language::ENGLISH {
            let catalog_size = read_size(file)?;
            file.seek(catalog_size as u32)?;
        }
        work(&mut |buffer| file.read(buffer))
    })
}
