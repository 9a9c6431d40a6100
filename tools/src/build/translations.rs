//! The translations in `assets/languages/`, and the files that a PC reads in their place.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use game_night::dos::far::catalog;
use game_night::games::manifest::{LAUNCHER, Program};
use game_night::machine::Language;
use game_night::text::translation::{Catalog, packed_file_name};

use crate::shell::root;

/// What the help window has room for.
const HELP_LINES: usize = 14;
const HELP_COLUMNS: usize = 50;
const HELP_TITLE_COLUMNS: usize = 30;
const HELP_PAGE_BYTES: usize = 900;

pub fn directory() -> PathBuf {
    root().join("assets").join("languages")
}

pub fn path(language: Language) -> PathBuf {
    directory().join(format!("{language}.PO"))
}

/// Returns each language that has a translation.
pub fn languages() -> Result<Vec<Language>> {
    let mut languages = Vec::new();
    for entry in fs::read_dir(directory())? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if let Some(code) = name.to_uppercase().strip_suffix(".PO") {
            let language = Language::parse(code).filter(|language| name == format!("{language}.PO"));
            languages.push(language.with_context(|| format!("{name} must be named in capitals, such as FR.PO"))?);
        }
    }
    languages.sort();
    Ok(languages)
}

/// Returns the name and contents of each translation, as a terminal or a page has them.
pub fn files() -> Result<Vec<(String, Vec<u8>)>> {
    languages()?.into_iter().map(|language| Ok((format!("{language}.PO"), fs::read(path(language))?))).collect()
}

pub fn read(language: Language) -> Result<Catalog> {
    Catalog::parse(&fs::read(path(language))?).map_err(|reason| anyhow!("{language}.PO: {reason}"))
}

pub fn read_all() -> Result<Vec<(Language, Catalog)>> {
    languages()?.into_iter().map(|language| Ok((language, read(language)?))).collect()
}

/// Returns the name and contents of the file that has a program's catalog and help. `far_text` is the program's own.
pub fn packed_file(
    program: &Program,
    far_text: &[u8],
    language: Language,
    translations: &Catalog,
) -> Result<(String, Vec<u8>)> {
    let name = packed_file_name(program.file, language).to_string();
    let mut file = catalog::pack(far_text, translations).with_context(|| format!("{name} cannot be packed"))?;
    // A game's takes the place of its English.
    let limit = if program.file == LAUNCHER.file {
        program.max_catalog_size
    } else {
        program.max_catalog_size.min(far_text.len())
    };
    println!("{name:<12} {:>7} of {limit:<7} packed texts", file.len());
    ensure!(file.len() <= limit, "the texts in {name} are {} bytes too long. Shorten some", file.len() - limit);
    let help = fs::read_to_string(root().join("assets").join(program.file).with_extension("HLP"))?;
    file.extend(translations.translate_help(&help));
    Ok((name, file))
}

/// Returns the lines of a help page that a PC shows, and those that other machines show.
pub fn help_lines_on_each_machine(page: &str) -> [Vec<&str>; 2] {
    [("[PC]", "[not PC]"), ("[not PC]", "[PC]")].map(|(own, other)| {
        page.lines().filter(|line| !line.starts_with(other)).map(|line| line.trim_start_matches(own)).collect()
    })
}

/// Returns each way in which a page of help, which starts with its title, does not fit its window.
pub fn help_page_mistakes(page: &str) -> Vec<String> {
    let mut mistakes = Vec::new();
    let title = page.lines().next().unwrap_or_default();
    if title.chars().count() > HELP_TITLE_COLUMNS || page.contains("\n#") || title.contains('|') {
        mistakes.push(format!(
            "must have a title of at most {HELP_TITLE_COLUMNS} columns with no |, and no line that starts with #"
        ));
    }
    for lines in help_lines_on_each_machine(page) {
        if lines.len() > 1 + HELP_LINES || page.chars().count() >= HELP_PAGE_BYTES {
            mistakes.push(format!("has more than {HELP_LINES} lines or {HELP_PAGE_BYTES} characters under {title:?}"));
        }
        let too_wide = lines.iter().filter(|line| line.replace('`', "").chars().count() > HELP_COLUMNS);
        mistakes.extend(too_wide.map(|line| format!("has a line of more than {HELP_COLUMNS} columns: {line:?}")));
    }
    mistakes.sort();
    mistakes.dedup();
    mistakes
}
