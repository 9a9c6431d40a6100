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
        if words(command_line).any(|word| word == "/?") {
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
        for word in words(command_line) {
            let switch = word.strip_prefix('/').ok_or((word, BadSetting::UnknownName))?;
            let (name, value) = switch.split_once(['=', ':']).unwrap_or((switch, "ON"));
            self.set(name, value).map_err(|reason| (word, reason))?;
        }
        Ok(())
    }
}

/// Splits a command line at spaces, and before each slash: DOS users may run switches together, as in `/SEED=1/?`.
pub(crate) fn words(command_line: &str) -> impl Iterator<Item = &str> {
    command_line.split_ascii_whitespace().flat_map(|mut rest| {
        core::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let end = rest.bytes().skip(1).position(|byte| byte == b'/').map_or(rest.len(), |index| index + 1);
            let (word, after) = rest.split_at_checked(end)?;
            rest = after;
            Some(word)
        })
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
        write_text!(f, "{purpose}\n\n{command} [/SEED=n] [/MONO] [/?]\n\n")?;
        write_text!(f, "  /SEED=n  Sets the random seed to the number n, to repeat a game.\n")?;
        write_text!(f, "  /MONO    Turns color off. Any other setting in GAMES.CFG is a switch too.\n")?;
        write_text!(f, "  /?       Shows this text.\n{more}")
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
