//! Putting a language into use. A terminal or a page reads its `.PO` file, and a PC what the build has packed from that.
//!
//! Both have the same functions. `program` is the name of any of a program's files, and `MAX_SIZE` is the most bytes
//! that its packed catalog may have.

#[cfg(feature = "std")]
mod catalog;
#[cfg_attr(feature = "std", path = "translation/host.rs")]
#[cfg_attr(not(feature = "std"), path = "translation/pc.rs")]
mod source;

use core::fmt;

#[cfg(feature = "std")]
pub use catalog::{Catalog, HELP_CONTEXT, PAGE_CONTEXT, Piece, help_pages, pieces};
#[cfg(feature = "std")]
pub use source::load;
pub(crate) use source::{help_file, open_help, use_during, use_from_now_on};

use crate::machine::{FileError, FileName, Files, Language};

/// The most that the menu offers, English included.
pub const MAX_LANGUAGES: usize = 10;

/// The menu's packed catalogs have one extension, so that it can list them.
const MENU_EXTENSION: &str = "LNG";

/// Returns the name of a program's packed catalog, as in `MONOPOLY.ES`. The menu's is `ES.LNG`.
pub fn packed_file_name(program: &str, language: Language) -> FileName {
    match program.split_once('.').map_or(program, |(stem, _)| stem) {
        "GAMES" => super::format(english!("{language}.{MENU_EXTENSION}")),
        stem => super::format(english!("{stem}.{language}")),
    }
}

/// Returns whether a file is for a language other than English, as `WORDS.ES` and `ES.LNG` are.
pub fn is_for_a_language(name: &str) -> bool {
    let (stem, extension) = name.split_once('.').unwrap_or_default();
    Language::parse(if extension == MENU_EXTENSION { stem } else { extension }).is_some()
}

/// Returns English, and then each language that the menu has a translation for.
pub fn languages(files: &mut dyn Files) -> heapless::Vec<Language, MAX_LANGUAGES> {
    let mut languages = heapless::Vec::from_array([Language::ENGLISH]);
    // If the disk cannot be read, there is only English.
    let _ = files.list(source::EXTENSION, &mut |name| {
        let language = name.split_once('.').and_then(|(code, _)| Language::parse(code));
        if let Some(language) = language.filter(|language| !languages.contains(language)) {
            let place = 1 + languages.iter().skip(1).filter(|&&other| other < language).count();
            let _ = languages.insert(place, language);
        }
    });
    languages
}

/// Why a language is not in use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: FileName,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Unreadable(FileError),
    Damaged,
    /// What is wrong in a `.PO` file.
    #[cfg(feature = "std")]
    Invalid(String),
}

impl From<FileError> for Cause {
    fn from(error: FileError) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        english!("This is in English, because {} ", self.file).fmt(f)?;
        match &self.cause {
            Cause::Unreadable(error) => english!("was not read: {error}.").fmt(f),
            Cause::Damaged => english!("is damaged, or is from another version.").fmt(f),
            #[cfg(feature = "std")]
            Cause::Invalid(mistake) => english!("has a mistake: {mistake:.150}.").fmt(f),
        }
    }
}
