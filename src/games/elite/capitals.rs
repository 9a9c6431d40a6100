//! Whether a line is in capitals. In leet, only the letters that stayed plain can show it.

use super::ascii::{control_sequence_length, visible_ascii};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Mixed,
    Capitals,
}

/// Collects the evidence in a line, which may come in pieces.
#[derive(Default)]
pub(super) struct CaseDetector {
    has_small_letter: bool,
    /// A capital at the start of a word proves nothing, because a name or a sentence starts with one too.
    has_capital_inside_word: bool,
}

impl CaseDetector {
    pub(super) fn read(&mut self, mut bytes: &[u8]) {
        let mut is_inside_word = false;
        while !bytes.is_empty() && !self.has_small_letter {
            let code = visible_ascii(bytes).unwrap_or(b' ');
            bytes = &bytes[control_sequence_length(bytes).max(1)..];
            self.has_small_letter = code.is_ascii_lowercase();
            self.has_capital_inside_word |= is_inside_word && code.is_ascii_uppercase();
            // Every spelling holds a letter, a digit or one of these signs. Other punctuation may come before a word.
            is_inside_word = match code {
                b' ' => false,
                b'@' | b'$' | b'|' | b'\\' | b'/' | b'<' | b')' | b'+' => true,
                _ => is_inside_word || code.is_ascii_alphanumeric(),
            };
        }
    }

    pub(super) fn case(&self) -> Case {
        if self.has_capital_inside_word && !self.has_small_letter { Case::Capitals } else { Case::Mixed }
    }
}
