//! The switches that all of our DOS programs take.

use core::fmt;

use super::value::{BadSetting, Settings};
use crate::dos::far::Text;

/// What a command line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    Run {
        seed: Option<u64>,
    },
    Usage,
    /// The invalid switch, and what is wrong with it.
    BadSwitch(&'a str, BadSetting),
}

impl<'a> Request<'a> {
    pub fn parse(command_line: &'a str) -> Self {
        if arguments(command_line).any(|argument| argument.is("?")) {
            return Self::Usage;
        }
        let mut settings = Settings::DEFAULT;
        match settings.take_switches(command_line) {
            Ok(()) => Self::Run { seed: settings.seed },
            Err((word, reason)) => Self::BadSwitch(word, reason),
        }
    }
}

impl Settings {
    /// Applies each switch, up to the first invalid one, which it returns. A switch with no value means `ON`.
    pub(crate) fn take_switches<'a>(&mut self, command_line: &'a str) -> Result<(), (&'a str, BadSetting)> {
        for Argument { text, name, value } in arguments(command_line) {
            let name = name.ok_or((text, BadSetting::UnknownName))?;
            self.set(name, value.unwrap_or("ON")).map_err(|reason| (text, reason))?;
        }
        Ok(())
    }
}

/// One part of a DOS command line: a switch such as `/SEED=7` or `/SEED:7`, or a file's name.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    /// As it was typed.
    pub(crate) text: &'a str,
    /// Only a switch has one. It is without the slash.
    pub(crate) name: Option<&'a str>,
    pub(crate) value: Option<&'a str>,
}

impl Argument<'_> {
    /// Whether it is this switch, in either case.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.is_some_and(|own| own.eq_ignore_ascii_case(name))
    }
}

/// Splits a command line at spaces, and before each slash: DOS users may run switches together, as in `/SEED=1/?`.
pub(crate) fn arguments(mut rest: &str) -> impl Iterator<Item = Argument<'_>> {
    core::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let length = rest.bytes().skip(1).take_while(|&byte| byte != b'/' && !byte.is_ascii_whitespace()).count();
        let (text, after) = rest.split_at_checked(1 + length)?;
        rest = after;
        let switch = text.strip_prefix('/');
        let (name, value) = switch.and_then(|switch| switch.split_once(['=', ':'])).unzip();
        Some(Argument { text, name: name.or(switch), value })
    })
}

/// What `/?` prints.
pub struct Usage {
    /// The program's name, as it is typed.
    pub command: Text,
    /// One sentence about what it does.
    pub purpose: Text,
    /// Any other ways to run it.
    pub more: Text,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { command, purpose, more } = self;
        english!("{purpose}\n\n{command} [/SEED=n] [/MONO] [/?]\n\n").fmt(f)?;
        english!("  /SEED=n  Sets the random seed to the number n, to repeat a game.\n").fmt(f)?;
        english!("  /MONO    Turns color off. Any other setting in GAMES.CFG is a switch too.\n").fmt(f)?;
        english!("  /?       Shows this text.\n{more}").fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switches_are_read_in_either_case() {
        assert_eq!(Request::parse(""), Request::Run { seed: None });
        assert_eq!(Request::parse("  /seed=42 "), Request::Run { seed: Some(42) });
        assert_eq!(Request::parse("/SEED:7"), Request::Run { seed: Some(7) });
        assert_eq!(Request::parse("/SEED=1/?"), Request::Usage);
    }

    #[test]
    fn an_invalid_switch_is_named() {
        assert_eq!(Request::parse("/SEED=1 /X"), Request::BadSwitch("/X", BadSetting::UnknownName));
        assert_eq!(Request::parse("élan"), Request::BadSwitch("élan", BadSetting::UnknownName));
        for word in ["/SEED", "/SEED=", "/SEED=-1", "/SEED=x", "/SEED=99999999999999999999"] {
            assert_eq!(Request::parse(word), Request::BadSwitch(word, BadSetting::Seed));
        }
    }
}
