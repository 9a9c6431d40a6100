//! The translations of a terminal or a page: one `.PO` file for each language, for all the programs.

use std::cell::RefCell;
use std::io::Read;
use std::rc::Rc;

use super::catalog::Catalog;
use super::{Cause, Problem};
use crate::dos::far::catalog::use_translations;
use crate::machine::{Access, File, FileError, FileName, Files, Language, Machine};
use crate::text;

pub(super) const EXTENSION: &str = "PO";
/// Ours are a tenth of this.
const MAX_FILE_SIZE: usize = 4 << 20;

thread_local!(static CURRENT: RefCell<Option<Rc<Catalog>>> = const { RefCell::new(None) });

/// Reads a language's catalog. English has an empty one.
pub fn load(files: &mut dyn Files, language: Language) -> Result<Catalog, Problem> {
    if language == Language::ENGLISH {
        return Ok(Catalog::default());
    }
    let file: FileName = text::format(english!("{language}.{EXTENSION}"));
    let parsed = match read_whole(files, &file) {
        Ok(bytes) if bytes.len() > MAX_FILE_SIZE => Err(Cause::Invalid("it is over 4 MB".into())),
        Ok(bytes) => Catalog::parse(&bytes).map_err(Cause::Invalid),
        Err(error) => Err(error.into()),
    };
    parsed.map_err(|cause| Problem { file, cause })
}

/// Makes this thread use a language, or else English.
pub(crate) fn use_from_now_on<const MAX_SIZE: usize>(
    files: &mut dyn Files,
    _program: &str,
    language: Language,
) -> Result<(), Problem> {
    Language::ENGLISH.make_current();
    use_translations(None);
    CURRENT.set(None);
    if language != Language::ENGLISH {
        let catalog = Rc::new(load(files, language)?);
        language.make_current();
        use_translations(Some(catalog.clone()));
        CURRENT.set(Some(catalog));
    }
    Ok(())
}

/// Uses a language while `work` runs, or else gives it the reason why not.
pub(crate) fn use_during<const MAX_SIZE: usize, T>(
    machine: &mut dyn Machine,
    program: &str,
    language: Language,
    mut work: impl FnMut(&mut dyn Machine, Result<(), Problem>) -> T,
) -> T {
    let result = use_from_now_on::<MAX_SIZE>(machine.files(), program, language);
    work(machine, result)
}

/// Returns the name of the file that [`open_help`] reads.
pub(crate) fn help_file(english_file: &str) -> FileName {
    text::format(english_file)
}

/// Calls `work` with a function that reads the help in the current language.
pub(crate) fn open_help(
    files: &mut dyn Files,
    english_file: &str,
    work: impl FnOnce(&mut dyn FnMut(&mut [u8]) -> Result<usize, FileError>) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let mut help = read_whole(files, english_file)?;
    if let Some(catalog) = CURRENT.with_borrow(Clone::clone) {
        help = catalog.translate_help(&String::from_utf8_lossy(&help));
    }
    let mut rest = help.as_slice();
    work(&mut |buffer| Ok(rest.read(buffer).unwrap_or(0)))
}

/// It stops soon after [`MAX_FILE_SIZE`].
fn read_whole(files: &mut dyn Files, name: &str) -> Result<Vec<u8>, FileError> {
    File::with(files, name, Access::Read, |file| {
        let mut bytes = Vec::new();
        let mut buffer = [0; 8192];
        while let length @ 1.. = file.read(&mut buffer)?
            && bytes.len() <= MAX_FILE_SIZE
        {
            bytes.extend_from_slice(&buffer[..length]);
        }
        Ok(bytes)
    })
}
