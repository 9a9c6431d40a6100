//! The functions that the page provides. `web/site/program.js` has the other end of each.
//!
//! One that gives bytes returns their length, and the page holds them until `take` copies them in. Each call that passes
//! an address passes a length with it, and the page touches only those bytes, during that call.

use game_night::machine::{DateTime, Language};

/// In place of a length.
const NOTHING: i32 = -1;

mod raw {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub(super) fn take(bytes: *mut u8, length: usize);
        pub(super) fn send(text: *const u8, length: usize);
        pub(super) fn report_crash(text: *const u8, length: usize);
        pub(super) fn output(bytes: *const u8, length: usize);
        pub(super) fn read_file(name: *const u8, name_length: usize) -> i32;
        pub(super) fn write_file(name: *const u8, name_length: usize, bytes: *const u8, length: usize);
        pub(super) fn delete_file(name: *const u8, name_length: usize);
        pub(super) safe fn file_names() -> i32;
        pub(super) safe fn input() -> i32;
        pub(super) safe fn language() -> i32;
        pub(super) safe fn local_time() -> i32;
        pub(super) safe fn milliseconds() -> f64;
        // These two suspend the program, through Binaryen's Asyncify.
        pub(super) safe fn wait(milliseconds: f64) -> i32;
        pub(super) safe fn commit() -> i32;
    }
}

fn take(length: i32) -> Option<Vec<u8>> {
    if length == NOTHING {
        return None;
    }
    let mut bytes = vec![0; length as usize];
    // SAFETY: the page writes only these bytes.
    unsafe { raw::take(bytes.as_mut_ptr(), bytes.len()) };
    Some(bytes)
}

fn take_json<T: serde::de::DeserializeOwned>(length: i32) -> T {
    serde_json::from_slice(&take(length).unwrap_or_default()).expect("the page gives valid JSON")
}

/// Sends a message to the view, or a job's result.
pub(crate) fn send(text: &str) {
    // SAFETY: the page only reads the text.
    unsafe { raw::send(text.as_ptr(), text.len()) }
}

pub(crate) fn report_crash(text: &str) {
    // SAFETY: the page only reads the text.
    unsafe { raw::report_crash(text.as_ptr(), text.len()) }
}

pub(crate) fn input() -> Vec<u8> {
    take(raw::input()).unwrap_or_default()
}

pub(crate) fn output(bytes: &[u8]) {
    // SAFETY: the page only reads the bytes.
    unsafe { raw::output(bytes.as_ptr(), bytes.len()) }
}

pub(crate) fn file_names() -> Vec<String> {
    take_json(raw::file_names())
}

pub(crate) fn read_file(name: &str) -> Option<Vec<u8>> {
    // SAFETY: the page only reads the name.
    take(unsafe { raw::read_file(name.as_ptr(), name.len()) })
}

/// Creates or replaces a file in the page's memory.
pub(crate) fn write_file(name: &str, bytes: &[u8]) {
    // SAFETY: the page only reads the name and the bytes.
    unsafe { raw::write_file(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
}

pub(crate) fn delete_file(name: &str) {
    // SAFETY: the page only reads the name.
    unsafe { raw::delete_file(name.as_ptr(), name.len()) }
}

/// Waits until the browser has stored the files as they are now. Returns whether it has.
pub(crate) fn commit() -> bool {
    raw::commit() != 0
}

/// Returns the view's next reply, unless the time passes first. The time may be infinite.
pub(crate) fn wait(milliseconds: f64) -> Option<String> {
    take(raw::wait(milliseconds)).map(|bytes| String::from_utf8_lossy(&bytes).into())
}

/// Returns a count that only goes up.
pub(crate) fn milliseconds() -> f64 {
    raw::milliseconds()
}

/// Returns the language to speak, unless the settings choose another.
pub(crate) fn language() -> Option<Language> {
    Language::parse(str::from_utf8(&take(raw::language())?).ok()?)
}

pub(crate) fn local_time() -> DateTime {
    take_json(raw::local_time())
}
