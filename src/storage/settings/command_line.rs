//! The switches that every DOS program here takes.

use core::fmt;

use super::Settings;
use crate::dos::far::Text;

/// What a command line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    Run {
        seed: Option<u64>,
    },
    Usage,
    /// The word at fault, and what is wrong with it.
    BadSwitch(&'a str, &'static str),
}

impl<'a> Request<'a> {
    pub fn parse(command_line: &'a str) -> Self {
        let mut settings = Settings::USUAL;
        match settings.take_switches(command_line) {
            _ if words(command_line).any(|word| word == "/?") => Self::Usage,
            Ok(()) => Self::Run { seed: settings.seed },
            Err((word, reason)) => Self::BadSwitch(word, reason),
        }
    }
}

impl Settings {
    /// Each setting is a switch too. One with no value is turned on.
    pub(crate) fn take_switches<'a>(&mut self, command_line: &'a str) -> Result<(), (&'a str, &'static str)> {
        words(command_line).try_for_each(|word| {
            let (name, value) = word.split_once(['=', ':']).unwrap_or((word, "ON"));
            self.set(name.strip_prefix('/').unwrap_or_default(), value).map_err(|reason| (word, reason))
        })
    }
}

/// DOS users may run switches together, as in `/SEED=1/?`.
pub(crate) fn words(command_line: &str) -> impl Iterator<Item = &str> {
    command_line.split_ascii_whitespace().flat_map(|mut rest| {
        core::iter::from_fn(move || {
            let end = rest.bytes().skip(1).position(|byte| byte == b'/').map_or(rest.len(), |slash| slash + 1);
            let word;
            (word, rest) = rest.split_at_checked(end)?;
            (!word.is_empty()).then_some(word)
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
    fn the_word_at_fault_is_named() {
        assert_eq!(Request::parse("/SEED=1 /X"), Request::BadSwitch("/X", "there is no such setting"));
        assert_eq!(Request::parse("élan"), Request::BadSwitch("élan", "there is no such setting"));
        for word in ["/SEED", "/SEED=", "/SEED=-1", "/SEED=x", "/SEED=99999999999999999999"] {
            assert!(
                matches!(Request::parse(word), Request::BadSwitch(found, reason) if found == word && reason.starts_with("SEED"))
            );
        }
    }
}
