//! One word into leet, and back.
//!
//! A decoder cannot tell whether `70` is "to" or seventy. So it leaves alone
//! whatever reads as a number, and the encoder never writes one: it holds a
//! letter back, and writes `t0`. No spelling begins another, and each stands
//! for the same letter at every level, so the level need not be known.

use heapless::Vec;

/// A word of more is taken in pieces.
pub(super) const LONGEST_RUN: usize = 96;
pub(super) const LONGEST_SPELLING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];

    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.0 == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    fn spell(self, letter: u8) -> Option<&'static [u8]> {
        let letter = letter.to_ascii_lowercase();
        let spelling =
            SPELLINGS.iter().find(|&&(own, _, first, last)| own == letter && (first..=last).contains(&self.0));
        spelling.map(|spelling| spelling.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Encode(Level),
    Decode,
}

/// A letter, its spelling, and the first and last level that use it.
#[rustfmt::skip]
const SPELLINGS: [(u8, &[u8], u8, u8); 31] = [
    (b'e', b"3", 2, 4),      (b't', b"7", 2, 4),      (b'o', b"0", 2, 3),      (b'i', b"1", 2, 4),
    (b's', b"5", 2, 4),      (b'a', b"@", 1, 2),      (b's', b"$", 1, 1),      (b'a', b"4", 3, 3),
    (b'a', br"/-\", 4, 4),   (b'o', b"()", 4, 4),     (b'n', br"|\|", 4, 4),   (b'h', b"|-|", 3, 4),
    (b'r', b"|2", 4, 4),     (b'd', b"|)", 4, 4),     (b'l', b"|_", 4, 4),     (b'c', b"<", 4, 4),
    (b'u', b"(_)", 4, 4),    (b'm', br"|\/|", 4, 4),  (b'w', br"\^/", 4, 4),   (b'f', b"|=", 4, 4),
    (b'g', b"9", 3, 4),      (b'y', b"`/", 4, 4),     (b'p', b"|*", 4, 4),     (b'b', b"8", 3, 3),
    (b'b', b"|3", 4, 4),     (b'v', br"\/", 4, 4),    (b'k', b"|<", 3, 4),     (b'j', b"_|", 4, 4),
    (b'x', b"><", 3, 4),     (b'q', b"(,)", 4, 4),    (b'z', b"~/_", 4, 4),
];
const UNITS: [&str; 20] = [
    "am", "pm", "s", "k", "m", "x", "p", "g", "kg", "mg", "km", "cm", "mm", "ml", "mph", "lb", "lbs", "oz", "ft", "bn",
];

/// The first letter or digit that some text stands for, and how many characters that takes.
fn symbol(text: &[u8]) -> Option<(u8, usize)> {
    let first = *text.first()?;
    if first.is_ascii_alphabetic() {
        return Some((first, 1));
    }
    let spelling = SPELLINGS.iter().find(|spelling| spelling.1[0] == first && text.starts_with(spelling.1));
    spelling.map(|spelling| (spelling.0, spelling.1.len())).or(first.is_ascii_digit().then_some((first, 1)))
}

fn symbols(mut text: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    core::iter::from_fn(move || symbol(text).inspect(|&(_, length)| text = &text[length..]))
}

/// The length of the word that some text starts with, in leet or not.
pub(super) fn run_length(text: &[u8]) -> usize {
    let ends = symbols(text).scan(0, |end, (_, length)| {
        *end += length;
        Some(*end)
    });
    ends.take_while(|&end| end <= LONGEST_RUN).last().unwrap_or(0)
}

/// As in `101`, `$45`, `3rd`, `10kg`, `221B` or `R2D2`.
fn is_number(run: &[u8]) -> bool {
    let (number, suffix) =
        run.split_at(run.iter().take_while(|code| matches!(code, b'0'..=b'9' | b'$' | b'<')).count());
    let ordinal: &[u8] = match number {
        [.., b'1', _] => b"th",
        [.., b'1'] => b"st",
        [.., b'3'] => b"rd",
        _ => b"th",
    };
    let is_unit = || UNITS.iter().any(|unit| suffix.eq_ignore_ascii_case(unit.as_bytes()));
    let may_have_suffix = matches!(number, [b'1'..=b'9', ..] | [b'$', b'1'..=b'9', ..]);
    suffix.is_empty()
        || may_have_suffix && (suffix.eq_ignore_ascii_case(ordinal) || matches!(suffix, [b'A'..=b'Z']) || is_unit())
        // No letter is spelled 2 or 6.
        || symbols(run).any(|(code, _)| code.is_ascii_digit())
}

/// `before` is the mark that the word follows, which must not join it to spell some other letter.
pub(super) fn encode(run: &[u8], before: u8, level: Level, out: &mut dyn FnMut(u8)) {
    if is_number(run) {
        return run.iter().copied().for_each(out);
    }
    let mut leet = Vec::<u8, { LONGEST_SPELLING * LONGEST_RUN + 1 }>::new();
    let mut works_holding = |held: Option<usize>| {
        leet.clear();
        leet.extend([before]);
        for (place, letter) in run.iter().enumerate() {
            let plain =
                if letter.eq_ignore_ascii_case(&b'a') && level.0 < 4 { b"@" } else { core::slice::from_ref(letter) };
            let spelling = if held == Some(place) { Some(plain) } else { level.spell(*letter) };
            leet.extend(spelling.unwrap_or(core::slice::from_ref(letter)).iter().copied());
        }
        !is_number(&leet[1..]) && symbol(&leet).is_none()
    };
    // 3 and 0 are what makes it look like leet, so they are the last to be given up.
    let is_dear = |&place: &usize| b"eEoO".contains(&run[place]);
    let an_a = run.iter().position(|letter| letter.eq_ignore_ascii_case(&b'a'));
    let holds =
        an_a.into_iter().chain((0..run.len()).filter(|place| !is_dear(place))).chain((0..run.len()).filter(is_dear));
    let works = works_holding(None) || holds.map(Some).any(works_holding);
    if works { &leet[1..] } else { run }.iter().copied().for_each(out);
}

pub(super) fn decode(run: &[u8], out: &mut dyn FnMut(u8)) {
    if is_number(run) {
        return run.iter().copied().for_each(out);
    }
    let is_shouted = run.iter().skip(1).any(u8::is_ascii_uppercase) && !run.iter().any(u8::is_ascii_lowercase);
    symbols(run).for_each(|(letter, _)| out(if is_shouted { letter.to_ascii_uppercase() } else { letter }));
}

/// Whether text between two spaces is a web or mail address, which would be no use in leet.
pub(super) fn is_address(text: &[u8]) -> bool {
    let has = |text: &[u8], part: &str| text.windows(part.len()).any(|window| window == part.as_bytes());
    let domain = text.iter().position(|&code| code == b'@').map_or(&[][..], |at| &text[at..]);
    text.contains(&b'.')
        && (has(text, "://")
            || has(text, "www.")
            || [".com", ".org", ".net", ".edu", ".gov", ".co."].iter().any(|end| has(domain, end)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_begins_another() {
        for (_, spelling, ..) in SPELLINGS {
            assert_eq!(SPELLINGS.iter().filter(|other| other.1.starts_with(spelling)).count(), 1);
            assert!(spelling.len() <= LONGEST_SPELLING);
        }
    }
}
