//! `cargo xtask languages`: keeps the template and the translations in step with the source, and checks them.

mod check;
mod made_up;
pub mod play;
mod source_texts;
mod template;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ferrocat_po::{Header, PoFile, PoItem, SerializeOptions};
use game_night::machine::Language;
use game_night::text::translation::Catalog;

pub use check::mistakes;
pub use template::Template;

use crate::build::translations;

const TEMPLATE_FILE: &str = "template.pot";

#[derive(clap::Args)]
pub struct Languages {
    /// Start a translation into the language with these two letters, such as FR
    #[arg(long, value_name = "CODE")]
    add: Option<String>,
    /// Change no file, and fail if one is out of date
    #[arg(long, conflicts_with = "add")]
    check: bool,
    /// Play at random in a language, list what does not fit, and write its screens into target/screens/.
    /// XX is a made-up language with long texts
    #[arg(long, value_name = "CODE", conflicts_with_all = ["add", "check"])]
    play: Option<String>,
}

impl Languages {
    pub const CHECK: Self = Self { add: None, check: true, play: None };

    pub fn run(&self) -> Result<()> {
        let template = Template::extract()?;
        if let Some(code) = &self.play {
            return play::for_translator(
                &template,
                Language::parse(code).context("a language is two letters, such as FR")?,
            );
        }
        if let Some(code) = &self.add {
            let language = Language::parse(code).filter(|&language| language != Language::ENGLISH);
            let language = language.context("a language is two letters other than EN, such as FR")?;
            let path = translations::path(language);
            ensure!(!path.exists(), "{} exists already", path.display());
            fs::write(path, text_of(&empty_file(&language.to_string().to_lowercase())))?;
        }
        let mut problems = Vec::new();
        let template_file = PoFile { items: template.items.clone(), ..empty_file("") };
        problems.extend(self.store(&translations::directory().join(TEMPLATE_FILE), &template_file)?);
        for language in translations::languages()? {
            let path = translations::path(language);
            let mut file =
                Catalog::parse_entries(&fs::read(&path)?).map_err(|reason| anyhow!("{language}.PO: {reason}"))?;
            merge(&mut file, &template);
            // An editor may lay the file out in its own way, so only its entries are checked.
            if !self.check {
                fs::write(&path, text_of(&file))?;
            }
            problems.extend(mistakes(&file, &template).iter().map(|mistake| format!("{language}.PO: {mistake}")));
        }
        ensure!(problems.is_empty(), "{}\nThat makes {} to correct.", problems.join("\n"), problems.len());
        println!("Every translation has all {} texts.", template.items.len());
        Ok(())
    }

    /// Returns a problem if the file is out of date, and may not be written.
    fn store(&self, path: &Path, file: &PoFile) -> Result<Option<String>> {
        let text = text_of(file);
        if fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines())) {
            return Ok(None);
        }
        if self.check {
            return Ok(Some(format!("{} is out of date. Run `cargo xtask languages`.", path.display())));
        }
        fs::write(path, text)?;
        Ok(None)
    }
}

/// Returns a catalog with only its headers.
pub fn empty_file(code: &str) -> PoFile {
    let headers = [
        ("Project-Id-Version", "Game Night"),
        ("Language", code),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
        ("Plural-Forms", "nplurals=2; plural=(n != 1);"),
    ];
    let headers = headers.map(|(key, value)| Header { key: key.into(), value: value.into() });
    PoFile { headers: headers.into(), ..PoFile::default() }
}

pub fn text_of(file: &PoFile) -> String {
    ferrocat_po::stringify_po(file, &SerializeOptions::default().with_fold_length(0))
}

/// Gives a file the template's entries. A translation whose text is gone is kept at the end, as obsolete.
fn merge(file: &mut PoFile, template: &Template) {
    let mut old_items = std::mem::take(&mut file.items);
    for new in &template.items {
        let found = old_items.iter().position(|old| template::identity(old) == template::identity(new));
        file.items.push(match found.map(|index| old_items.remove(index)) {
            Some(PoItem { msgstr, comments, flags, .. }) => PoItem { msgstr, comments, flags, ..new.clone() },
            None => new.clone(),
        });
    }
    old_items.retain(|old| old.msgstr.iter().any(|form| !form.is_empty()));
    file.items.extend(old_items.into_iter().map(|old| PoItem { obsolete: true, ..old }));
}
