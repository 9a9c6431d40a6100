//! Writes the catalog that `packed.rs` describes. It replaces common pairs of symbols by new symbols, again and again.

use core::cmp::Reverse;
use std::collections::BTreeMap;
use std::vec;
use std::vec::Vec;

use super::END_OF_CONTEXT;
use super::host::{Translations, read_key};
use super::packed::{CHARACTER_MARK, ENTRY_SIZE, HEADER_SIZE, MAX_DEPTH, SHORT_CODES, SYMBOL_SIZE, checksum};
use crate::cpu::{high, low};

/// A rarer pair saves fewer bytes than its entry takes.
const MIN_PAIR_COUNT: usize = 3;
/// The high bits of two symbols are then never [`CHARACTER_MARK`].
const MAX_SYMBOLS: usize = 0xF00;
/// In place of a symbol's second half.
const IS_CHARACTER: u16 = 0xFFFF;

/// Makes a catalog for the DOS program whose ELF file has `far_text` as its section `.far_text`.
///
/// A text with no translation keeps its own words. Returns `None` if the catalog would be over 64 KB, or if a character
/// is past U+FFFF.
pub fn pack(far_text: &[u8], translations: &dyn Translations) -> Option<Vec<u8>> {
    let mut grammar = Grammar::default();
    let mut own_offsets = Vec::new();
    let mut rest = far_text.iter().copied();
    while rest.len() > 0 {
        own_offsets.push(u16::try_from(far_text.len() - rest.len()).ok()?);
        let key = read_key(&mut rest)?;
        grammar.add_text(translations.get(&key).or(key.rsplit(END_OF_CONTEXT).next())?)?;
    }
    while grammar.join_common_pairs() {}
    grammar.sort_symbols();

    let codes_at = usize::from(HEADER_SIZE)
        + usize::from(ENTRY_SIZE) * own_offsets.len()
        + usize::from(SYMBOL_SIZE) * grammar.symbols.len();
    let mut codes = Vec::new();
    let mut entries = Vec::new();
    for (&own_offset, text) in own_offsets.iter().zip(&grammar.texts) {
        entries.push([own_offset, u16::try_from(codes_at + codes.len()).ok()?]);
        for &symbol in text {
            match symbol.checked_sub(SHORT_CODES) {
                None => codes.push(symbol as u8),
                Some(long) => codes.extend(((SHORT_CODES << 8) + long).to_be_bytes()),
            }
        }
    }
    let size = u16::try_from(codes_at + codes.len()).ok()?;
    let header = [size, translations.is_zero_singular().into(), own_offsets.len() as u16];
    let words = header.into_iter().chain(entries.into_iter().flatten());
    let symbols = grammar.symbols.into_iter().flat_map(|halves| match halves {
        [character, IS_CHARACTER] => [low(character), high(character), CHARACTER_MARK],
        [first, second] => [low(first), low(second), high(first) << 4 | high(second)],
    });
    let rest: Vec<u8> = words.flat_map(u16::to_le_bytes).chain(symbols).chain(codes).collect();
    Some([&checksum(far_text.iter().copied(), &rest).to_le_bytes(), rest.as_slice()].concat())
}

#[derive(Default)]
struct Grammar {
    /// Two symbols, or a character and [`IS_CHARACTER`].
    symbols: Vec<[u16; 2]>,
    texts: Vec<Vec<u16>>,
}

impl Grammar {
    fn add_text(&mut self, text: &str) -> Option<()> {
        let mut symbols = Vec::new();
        for character in text.chars().chain(['\0']) {
            let entry = [u16::try_from(character).ok()?, IS_CHARACTER];
            symbols.push(self.symbols.iter().position(|&other| other == entry).unwrap_or_else(|| {
                self.symbols.push(entry);
                self.symbols.len() - 1
            }) as u16);
        }
        self.texts.push(symbols);
        Some(())
    }

    fn depth(&self, halves: [u16; 2]) -> usize {
        if halves[1] == IS_CHARACTER {
            return 0;
        }
        1 + halves.map(|half| self.depth(self.symbols[usize::from(half)])).into_iter().max().unwrap_or(0)
    }

    /// Returns whether there were any. It joins many at once, since counting them is the slow part.
    fn join_common_pairs(&mut self) -> bool {
        let mut pairs: Vec<[u16; 2]> = self.texts.iter().flat_map(|text| text.array_windows().copied()).collect();
        pairs.sort_unstable();
        let mut counted: Vec<_> = pairs.chunk_by(PartialEq::eq).map(|same| (same.len(), same[0])).collect();
        counted.retain(|&(count, pair)| count >= MIN_PAIR_COUNT && self.depth(pair) <= MAX_DEPTH);
        counted.sort_by_key(|&(count, _)| Reverse(count));
        let least = counted.first().map_or(0, |(most, _)| most * 9 / 10);

        let mut joined: BTreeMap<[u16; 2], u16> = BTreeMap::new();
        for (_, pair) in counted.into_iter().take_while(|&(count, _)| count >= least) {
            // Two pairs that can overlap would spoil each other's counts.
            let overlaps = joined.keys().any(|other| other[0] == pair[1] || other[1] == pair[0]);
            if !overlaps && self.symbols.len() < MAX_SYMBOLS {
                joined.insert(pair, self.symbols.len() as u16);
                self.symbols.push(pair);
            }
        }
        for text in &mut self.texts {
            let mut index = 0;
            while index + 1 < text.len() {
                if let Some(&symbol) = joined.get(&[text[index], text[index + 1]]) {
                    text[index] = symbol;
                    text.remove(index + 1);
                }
                index += 1;
            }
        }
        !joined.is_empty()
    }

    /// Gives the short codes to the symbols that the texts use most.
    fn sort_symbols(&mut self) {
        let mut uses = vec![0; self.symbols.len()];
        for &symbol in self.texts.iter().flatten() {
            uses[usize::from(symbol)] += 1;
        }
        let mut order: Vec<usize> = (0..self.symbols.len()).collect();
        order.sort_by_key(|&old| Reverse(uses[old]));
        let mut new_numbers = vec![0; order.len()];
        for (new, &old) in (0..).zip(&order) {
            new_numbers[old] = new;
        }
        self.symbols = order.iter().map(|&old| self.symbols[old]).collect();
        let pairs = self.symbols.iter_mut().filter(|[_, second]| *second != IS_CHARACTER);
        for symbol in pairs.flatten().chain(self.texts.iter_mut().flatten()) {
            *symbol = new_numbers[usize::from(*symbol)];
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro128PlusPlus;

    use super::super::packed::{Bytes, Characters};
    use super::*;

    impl Bytes for &[u8] {
        fn byte(self, offset: u16) -> u8 {
            self[usize::from(offset)]
        }
    }

    impl Translations for BTreeMap<String, String> {
        fn get(&self, key: &str) -> Option<&str> {
            BTreeMap::get(self, key).map(String::as_str)
        }
    }

    #[test]
    fn every_text_unpacks_as_its_translation_or_else_as_itself() {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        let letters: Vec<char> = "aaaeeinrstñß€\u{E001}".chars().collect();
        let words: Vec<String> = (0..500).map(|_| (0..2 + below(8)).map(|_| letters[below(14)]).collect()).collect();
        let mut far_text = b"\x7F\x01c\x03own\x80\x00".to_vec();
        let mut expected = vec![(0, "own\u{E000}".to_string())];
        let mut translations = BTreeMap::new();
        for number in 1000..2000 {
            let mut translation: String = (0..below(9)).flat_map(|_| [words[below(500)].as_str(), " "]).collect();
            // Pairs of pairs of these would nest too deeply.
            translation += &"═".repeat(if number < 1005 { 20_000 } else { 0 });
            expected.push((far_text.len() as u16, translation.clone()));
            far_text.extend(format!("\x04{number}\x00").bytes());
            translations.insert(number.to_string(), translation);
        }
        let catalog = pack(&far_text, &translations).unwrap();
        for (own_offset, text) in expected {
            assert_eq!(Characters::of(catalog.as_slice(), own_offset).collect::<String>(), text);
        }
    }
}
