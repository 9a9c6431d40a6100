//! Text that does not fit. A debug build panics at it, unless a tool is listening. A release build draws what fits,
//! and ends it with `MARK`.

use core::fmt::{Arguments, Display};

pub(crate) const MARK: &str = "»";

/// Takes whether a text fits, the text, and a format string that says what is wrong. A release build leaves it out.
macro_rules! check_fit {
    ($fits:expr, $text:expr, $($problem:tt)+) => {
        if cfg!(debug_assertions) && !$fits {
            $crate::text::overflow::report(&$text, format_args!($($problem)+));
        }
    };
}
pub(crate) use check_fit;

/// It is given a text, and what is wrong with it.
#[cfg(feature = "std")]
pub type Listener = Box<dyn Fn(&str, &str)>;

#[cfg(feature = "std")]
thread_local!(static LISTENER: core::cell::RefCell<Option<Listener>> = const { core::cell::RefCell::new(None) });

/// Makes this thread go on past each overflow, as a release build does.
#[cfg(feature = "std")]
pub fn listen(listener: Listener) {
    LISTENER.set(Some(listener));
}

/// Returns whether a tool is listening.
#[cfg(feature = "std")]
pub(crate) fn tell_listener(text: &dyn Display, problem: &dyn Display) -> bool {
    LISTENER
        .with_borrow(|listener| listener.as_ref().map(|tell| tell(&text.to_string(), &problem.to_string())).is_some())
}

pub(crate) fn report(text: &dyn Display, problem: Arguments) {
    #[cfg(feature = "std")]
    if tell_listener(text, &problem) {
        return;
    }
    panic!("\"{text}\" {problem}");
}
