//! Decodes other people's leet, in which a number may be a word and `1` may be I or L.

use core::ops::Range;

use heapless::Vec;

use super::capitals::Case;
use super::everyday;
use super::leet::{self, MAX_WORD_LENGTH, Symbol};

/// The meaning of a symbol that may be either letter.
const I_OR_L: u8 = b'?';
/// Every combination of this many open choices is tried.
const MAX_CHOICES: usize = 6;
/// The longest run of I and L in English is that of "illicit".
const MAX_RUN_LENGTH: usize = 4;

type Letters = Vec<u8, MAX_WORD_LENGTH>;

/// Like [`leet::first_symbol`], with the spellings that only other people use.
fn first_symbol(text: &[u8]) -> Option<Symbol> {
    let meaning = match text.first()? {
        b'1' => I_OR_L,
        b'2' => b'z',
        b'6' => b'g',
        b'+' => b't',
        // At the end of a word it is an exclamation mark.
        b'!' if is_before_letter(text) => I_OR_L,
        b'|' if leet::first_symbol(text).is_none() => I_OR_L,
        _ => return leet::first_symbol(text),
    };
    Some(Symbol { meaning, length: 1 })
}

/// Returns whether the `!` that a text starts with, and any more of them, come before a letter.
fn is_before_letter(text: &[u8]) -> bool {
    let next = text.iter().take(MAX_RUN_LENGTH).find(|&&code| code != b'!');
    next.is_some_and(|code| code.is_ascii_alphanumeric() || b"+$@|".contains(code))
}

/// Returns the length of the word that a text starts with. It is 0 if there is none.
pub(super) fn word_length(text: &[u8]) -> usize {
    let length = leet::length_of(leet::symbols_by(first_symbol, text));
    let is_only_signs = text[..length].iter().all(|code| matches!(code, b'+' | b'|' | b'!' | b'<' | b'$'));
    if is_only_signs { 0 } else { length }
}

/// Decodes words one after another, and learns from each how the writer spells L.
#[derive(Default)]
pub(super) struct Decoder {
    /// Whether the last L was not written as `1`. If so, `1` in an unknown word is taken for I.
    l_has_own_spelling: bool,
}

impl Decoder {
    /// Writes a word in plain letters. Leet uses capitals as decoration, so only one that starts a word is kept,
    /// and none in a line of capitals.
    pub(super) fn decode(&mut self, word: &[u8], line_case: Case, out: &mut dyn FnMut(u8)) {
        let is_plain = word.iter().all(u8::is_ascii_alphabetic);
        if is_plain && line_case == Case::Mixed {
            leet::write_all(word, out);
            return;
        }
        let pattern: Letters =
            leet::symbols_by(first_symbol, word).map(|symbol| symbol.meaning.to_ascii_lowercase()).collect();
        let mut letters = pattern.clone();
        if !is_plain && pattern.contains(&b'l') {
            self.l_has_own_spelling = true;
        }
        if choose_everyday_word(&pattern, &mut letters) {
            if pattern.iter().zip(&letters).any(|pair| pair == (&I_OR_L, &b'l')) {
                self.l_has_own_spelling = false;
            }
        } else if word.iter().all(u8::is_ascii_digit) && word.iter().any(|digit| matches!(digit, b'2' | b'6')) {
            // These two are so rare in leet that this is a number.
            leet::write_all(word, out);
            return;
        } else if self.l_has_own_spelling {
            fill(&pattern, 0, &mut letters);
        } else {
            choose_by_neighbors(&pattern, &mut letters);
        }
        if line_case == Case::Mixed && word[0].is_ascii_uppercase() {
            letters[0] = word[0];
        }
        leet::write_all(&letters, out);
    }
}

/// Copies `pattern` to `letters`. Each open choice takes the next bit of `choices`: 0 for I, and 1 for L.
fn fill(pattern: &[u8], mut choices: u32, letters: &mut [u8]) {
    for (letter, &meaning) in letters.iter_mut().zip(pattern) {
        *letter = meaning;
        if meaning == I_OR_L {
            *letter = if choices & 1 == 0 { b'i' } else { b'l' };
            choices >>= 1;
        }
    }
}

/// Fills `letters` with the most common everyday word that fits. Returns whether there is one.
fn choose_everyday_word(pattern: &[u8], letters: &mut [u8]) -> bool {
    let choice_count = pattern.iter().filter(|&&meaning| meaning == I_OR_L).count();
    // A writer who spells one L of a word plainly, as in `fa1l`, most likely means I by `1`.
    let has_plain_l = pattern.contains(&b'l');
    let ranked = (0..1 << choice_count.min(MAX_CHOICES)).filter_map(|choices| {
        fill(pattern, choices, letters);
        Some((has_plain_l && choices != 0, everyday::rank(letters)?, choices))
    });
    let Some((.., choices)) = ranked.min() else { return false };
    fill(pattern, choices, letters);
    true
}

/// Fills `letters`, choosing for each run of open choices what the everyday words most often have in such a place.
fn choose_by_neighbors(pattern: &[u8], letters: &mut [u8]) {
    fill(pattern, 0, letters);
    let mut start = 0;
    while start < pattern.len() {
        let length = pattern[start..].iter().take(MAX_RUN_LENGTH).take_while(|&&meaning| meaning == I_OR_L).count();
        let run = start..start + length;
        let mut best_choices = 0;
        let mut best_score = 0;
        for choices in 0..1 << length {
            fill(&pattern[run.clone()], choices, &mut letters[run.clone()]);
            let score = likelihood(letters, run.clone());
            if score > best_score {
                best_score = score;
                best_choices = choices;
            }
        }
        fill(&pattern[run.clone()], best_choices, &mut letters[run]);
        start += length.max(1);
    }
}

fn likelihood(letters: &[u8], run: Range<usize>) -> u32 {
    // The 1 is added so that one unseen place does not hide the others.
    run.map(|index| 1 + u32::from(everyday::times_seen(letters, index))).fold(1, u32::saturating_mul)
}
