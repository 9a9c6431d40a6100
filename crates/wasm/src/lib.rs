//! The games as WebAssembly. `web/site/program.js` loads this, and calls the functions below.
//!
//! Each runs in an instance of its own, with its own set of files. Those that only do a job take their input from the
//! page, and send it their result as JSON.

#![cfg(target_family = "wasm")]

mod files;
mod floppy;
mod machine;
#[allow(unsafe_code)]
mod page;

use std::fmt::Display;
use std::rc::Rc;

use game_night::dos::far::catalog::use_translations;
use game_night::games::launcher::Launcher;
use game_night::games::saves;
use game_night::machine::{FileError, Language};
use game_night::storage::settings::{self, Settings};
use game_night::text::translation;
use serde::Serialize;

use files::PageFiles;
use machine::Browser;

/// Shows the menu, and runs the games. It never returns.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn play() {
    std::panic::set_hook(Box::new(|panic| page::report_crash(&panic.to_string())));
    let mut browser = Browser::new();
    let mut launcher = Launcher::default();
    loop {
        if let Some(game) = launcher.choose(&mut browser) {
            (game.run)(&mut browser, None);
        }
    }
}

/// Says what kind of save the file `SAVE.TMP` is, or why it cannot be loaded.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn check_save() {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Save {
        signature: String,
        is_whole: bool,
    }
    let checked = saves::check(&mut PageFiles::default(), "SAVE.TMP").map_err(explain);
    send_result(checked.map(|save| {
        save.map(|(signature, record)| Save {
            signature: String::from_utf8_lossy(&signature).into(),
            is_whole: !record.used_fallback,
        })
    }));
}

/// Writes the player's files from the disk image that is the input.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn read_floppy() {
    send_result(Ok(floppy::copy_from(page::input())));
}

/// Puts the files on the disk image that is the input, and outputs that. The result names those that did not fit.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn fill_floppy() {
    if let Err(error) = store_language(&mut PageFiles::default()) {
        return send_result(Err::<(), _>(explain(error)));
    }
    let mut image = page::input();
    send_result(Ok(floppy::copy_to(&mut image)));
    page::output(&image);
}

/// A PC cannot ask a browser, so its settings must name the language.
fn store_language(files: &mut PageFiles) -> Result<(), FileError> {
    let (settings, _) = Settings::load(files);
    match page::language() {
        Some(language) if language != settings.language.unwrap_or(Language::ENGLISH) => {
            settings::store(files, "LANGUAGE", &language)
        }
        _ => Ok(()),
    }
}

/// Returns a job's reason for failing, in the page's language.
fn explain(error: impl Display) -> String {
    let catalog = page::language().and_then(|language| translation::load(&mut PageFiles::default(), language).ok());
    use_translations(Some(Rc::new(catalog.unwrap_or_default())));
    error.to_string()
}

fn send_result(result: Result<impl Serialize, String>) {
    page::send(&serde_json::to_string(&result).expect("a result has no map"));
}
