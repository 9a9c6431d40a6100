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

use game_night::games::launcher::Launcher;
use game_night::games::saves;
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
    let checked = saves::check(&mut PageFiles::default(), "SAVE.TMP").map_err(|error| error.to_string());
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
    send_result(floppy::copy_from(page::input()));
}

/// Puts the files on the disk image that is the input, and outputs that. The result names those that did not fit.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn fill_floppy() {
    let mut image = page::input();
    send_result(Ok(floppy::copy_to(&mut image)));
    page::output(&image);
}

fn send_result(result: Result<impl Serialize, String>) {
    page::send(&serde_json::to_string(&result).expect("a result has no map"));
}
