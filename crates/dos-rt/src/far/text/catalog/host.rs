//! Translations on a target with `std`, where each thread has its own.

use core::cell::RefCell;
use core::fmt::{self, Display, Formatter};
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use super::{END_OF_CONTEXT, argument};
use crate::far::text::{CONTEXT, END, FIRST_ARGUMENT, Text};

/// The texts of one language.
pub trait Translations {
    /// Returns the translation for a [key](super), if there is one.
    fn get(&self, key: &str) -> Option<&str>;

    /// Returns whether [`plural!`](crate::plural!) chooses its first form for zero, as French does.
    fn is_zero_singular(&self) -> bool {
        false
    }
}

std::thread_local!(static CURRENT: RefCell<Option<Rc<dyn Translations>>> = const { RefCell::new(None) });

/// Makes this thread's texts use these translations, or none. Returns the ones that they used before.
pub fn use_translations(translations: Option<Rc<dyn Translations>>) -> Option<Rc<dyn Translations>> {
    CURRENT.replace(translations)
}

pub(crate) fn is_zero_singular() -> bool {
    CURRENT.with_borrow(|current| current.as_ref().is_some_and(|translations| translations.is_zero_singular()))
}

/// Returns `None` if the text has no translation.
pub(crate) fn write_translation(text: Text, arguments: &[&dyn Display], f: &mut Formatter) -> Option<fmt::Result> {
    let translations = CURRENT.with_borrow(Clone::clone)?;
    let mut next = text.address();
    // SAFETY: a text is a whole encoding in an immutable static, and `read_key` stops at its end.
    let key = read_key(&mut core::iter::from_fn(|| unsafe {
        let byte = next.read();
        next = next.add(1);
        Some(byte)
    }))?;
    Some(super::write(translations.get(&key)?.chars(), arguments, f))
}

/// Takes the bytes of one text, and returns its key.
pub(super) fn read_key(bytes: &mut impl Iterator<Item = u8>) -> Option<String> {
    fn read_piece(length: u8, bytes: &mut impl Iterator<Item = u8>) -> Option<String> {
        String::from_utf8(bytes.take(length.into()).collect::<Vec<_>>()).ok()
    }
    let mut key = String::new();
    loop {
        match bytes.next()? {
            END => return Some(key),
            CONTEXT => {
                key += &read_piece(bytes.next()?, bytes)?;
                key.push(END_OF_CONTEXT);
            }
            item @ FIRST_ARGUMENT.. => key.push(argument(item - FIRST_ARGUMENT)),
            length => key += &read_piece(length, bytes)?,
        }
    }
}
