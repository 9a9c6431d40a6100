//! The code that lets a guest in, and the delay that follows a wrong one.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use crate::machine::CodeError;

/// It leaves out the letters and digits that look alike.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const RANDOM_CODE_LENGTH: usize = 6;

/// The delay doubles with each wrong code.
const FIRST_DELAY: Duration = Duration::from_secs(1);
const MAX_DELAY: Duration = Duration::from_secs(60);
/// Any further addresses share one delay.
const MAX_ADDRESSES: usize = 256;

pub(super) fn random_code() -> Result<String, String> {
    let mut bits = getrandom::u64().map_err(|error| text!("No random code can be made: {error}.").to_string())?;
    let next_character = || {
        let index = bits % ALPHABET.len() as u64;
        bits /= ALPHABET.len() as u64;
        char::from(ALPHABET[index as usize])
    };
    Ok(std::iter::repeat_with(next_character).take(RANDOM_CODE_LENGTH).collect())
}

struct Penalty {
    delay: Duration,
    until: Instant,
}

pub(super) struct CodeChecker {
    pub(super) code: String,
    /// The host gave it on the command line.
    pub(super) is_chosen: bool,
    /// `None` stands for every address that there was no room for.
    penalties: HashMap<Option<IpAddr>, Penalty>,
}

impl CodeChecker {
    pub(super) fn new(code: &str) -> Self {
        Self { code: code.into(), is_chosen: false, penalties: HashMap::new() }
    }

    /// During a delay, even the right code is refused, or the delay would not slow a guesser.
    pub(super) fn check(&mut self, source: IpAddr, code: &str, now: Instant) -> Result<(), CodeError> {
        if code.is_empty() {
            return Err(CodeError::Missing);
        }
        self.penalties.retain(|_, penalty| now < penalty.until + MAX_DELAY);
        let source = Some(network_of(source));
        let key = source.filter(|_| self.penalties.len() < MAX_ADDRESSES || self.penalties.contains_key(&source));
        let penalty = self.penalties.get(&key);
        if penalty.is_some_and(|penalty| now < penalty.until) {
            return Err(CodeError::TooSoon);
        }
        if code.eq_ignore_ascii_case(&self.code) {
            return Ok(());
        }
        let delay = penalty.map_or(FIRST_DELAY, |penalty| MAX_DELAY.min(2 * penalty.delay));
        self.penalties.insert(key, Penalty { delay, until: now + delay });
        Err(CodeError::Wrong)
    }
}

/// One machine can have any number of IPv6 addresses, but they share their first 64 bits.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GUESSER: [u8; 4] = [192, 0, 2, 1];
    const FRIEND: [u8; 4] = [192, 0, 2, 2];

    #[test]
    fn an_hour_of_guessing_tries_few_codes_and_keeps_nobody_else_out() {
        let mut checker = CodeChecker::new("owl");
        let start = Instant::now();
        let mut tried = 0;
        for tenths in 0..36_000 {
            let now = start + Duration::from_millis(100) * tenths;
            tried += u32::from(checker.check(GUESSER.into(), "cat", now) == Err(CodeError::Wrong));
            assert_eq!(checker.check(GUESSER.into(), "owl", now), Err(CodeError::TooSoon));
            assert_eq!(checker.check(FRIEND.into(), "OWL", now), Ok(()));
        }
        assert_eq!(tried, 65);
    }

    #[test]
    fn a_missing_code_costs_nothing_and_a_slip_costs_a_second() {
        let mut checker = CodeChecker::new("owl");
        let now = Instant::now();
        assert_eq!(checker.check(FRIEND.into(), "", now), Err(CodeError::Missing));
        assert_eq!(checker.check(FRIEND.into(), "olw", now), Err(CodeError::Wrong));
        assert_eq!(checker.check(FRIEND.into(), "owl", now + FIRST_DELAY), Ok(()));
    }

    #[test]
    fn many_addresses_gain_few_guesses_and_take_little_memory() {
        let mut checker = CodeChecker::new("owl");
        let now = Instant::now();
        let answers = (0..5000_u32).map(|number| checker.check(number.to_be_bytes().into(), "cat", now));
        assert_eq!(answers.filter(|&answer| answer == Err(CodeError::Wrong)).count(), MAX_ADDRESSES + 1);
        assert_eq!(checker.penalties.len(), MAX_ADDRESSES + 1);
    }

    #[test]
    fn random_codes_differ() {
        let codes = [random_code(), random_code()].map(Result::unwrap);
        assert_ne!(codes[0], codes[1]);
        assert_eq!(codes[0].len(), RANDOM_CODE_LENGTH);
    }
}
