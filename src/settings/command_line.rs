//! The switches that every DOS program here takes.

use core::fmt;

/// What a command line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    Run { seed: Option<u64> },
    Usage,
    UnknownSwitch(&'a str),
    BadSeed(&'a str),
}

impl<'a> Request<'a> {
    pub fn parse(command_line: &'a str) -> Self {
        let mut seed = None;
        for word in words(command_line) {
            let (switch, value) = word.split_once(['=', ':']).unwrap_or((word, ""));
            if word == "/?" {
                return Self::Usage;
            } else if switch.eq_ignore_ascii_case("/SEED") {
                let Ok(number) = value.parse() else { return Self::BadSeed(word) };
                seed = Some(number);
            } else {
                return Self::UnknownSwitch(word);
            }
        }
        Self::Run { seed }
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
    pub command: &'static str,
    pub purpose: &'static str,
    /// Any other ways to run it.
    pub more: &'static str,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n\n{} [/SEED=n] [/?]\n", self.purpose, self.command)?;
        writeln!(f, "  /SEED=n  Takes chance from the number n, so that a game can be repeated.")?;
        write!(f, "  /?       Shows this text.\n{}", self.more)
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
        assert_eq!(Request::parse("/SEED=1 /X"), Request::UnknownSwitch("/X"));
        assert_eq!(Request::parse("élan"), Request::UnknownSwitch("élan"));
        for word in ["/SEED", "/SEED=", "/SEED=-1", "/SEED=x", "/SEED=99999999999999999999"] {
            assert_eq!(Request::parse(word), Request::BadSeed(word));
        }
    }
}
