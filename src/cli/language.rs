//! Which language the terminal program speaks.

use crate::machine::{Files, Language};
use crate::storage::settings::Settings;
use crate::text::{self, translation};

/// Returns the language that `--language` names.
pub(super) fn parse(code: &str, files: &mut dyn Files) -> Result<Language, String> {
    let known = translation::languages(files);
    Language::parse(code).filter(|language| known.contains(language)).ok_or_else(|| {
        format!("there is no translation for --language {code:?}. The languages are {}", text::and_list(known.iter()))
    })
}

/// Returns the first of the user's languages that has a translation.
pub(super) fn of_system(files: &mut dyn Files) -> Option<Language> {
    first_known(sys_locale::get_locales(), &translation::languages(files))
}

fn first_known(locales: impl Iterator<Item = String>, known: &[Language]) -> Option<Language> {
    let mut languages = locales.filter_map(|locale| match locale.split('-').next()? {
        "C" | "POSIX" => Some(Language::ENGLISH),
        code => Language::parse(code),
    });
    languages.find(|language| known.contains(language))
}

/// Puts into use the language that a game will start in, for whatever is said before it does.
pub(super) fn use_early(
    files: &mut dyn Files,
    chosen: Option<Language>,
    system: Option<Language>,
) -> Result<(), translation::Problem> {
    let language = chosen.or(Settings::load(files).0.language).or(system).unwrap_or(Language::ENGLISH);
    translation::use_from_now_on::<0>(files, "", language)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_locale_with_a_translation_counts() {
        let known = ["EN", "DE", "ES"].map(|code| Language::parse(code).unwrap());
        for (locales, expected) in
            [("es-MX de", "ES"), ("fr-CH de-CH", "DE"), ("en-GB es", "EN"), ("C de-DE", "EN"), ("fr est", ""), ("", "")]
        {
            assert_eq!(first_known(locales.split(' ').map(Into::into), &known), Language::parse(expected), "{locales}");
        }
    }
}
