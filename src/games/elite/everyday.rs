//! What the decoder knows of English: the everyday words, and the letters that usually surround I and L.
//!
//! Both tables are made at compile time, so `ELITE.EXE` needs no other file. The words themselves would not fit in
//! the data segment, so the table holds a 16-bit fingerprint of each. About one other word in 10,000 matches one.

const WORDS: &[u8] = include_bytes!("../../../assets/words/EN/everyday.txt");
/// Leet's own words, and the parts of contractions.
const EXTRA_WORDS: &[u8] = b"leet\nnoob\nnewb\nhaxor\npwn\npwned\nlol\nlulz\nskillz\nll\nve\nre\ns\nt\n\
    don\ndoesn\ndidn\nisn\nwasn\naren\nweren\ncouldn\nwouldn\nshouldn\nhasn\nhaven\nhadn\n";

const SUFFIXES: [&[u8]; 8] = [b"s", b"es", b"d", b"ed", b"ing", b"ly", b"er", b"ness"];
/// A shorter stem would match by chance, as "at" would in `@ted`.
const MIN_STEM_LENGTH: usize = 4;

const SLOT_COUNT: usize = 4999;
const EMPTY: u16 = 0;
/// The letters, and the edge of a word.
const NEIGHBOR_COUNT: usize = 27;
const EDGE: usize = 26;

struct Tables {
    /// A hash table with linear probing. Words that differ only in I and L start at the same slot, so the more
    /// common of them is found first.
    fingerprints: [u16; SLOT_COUNT],
    /// How often I (0) or L (1) comes between two neighbors.
    neighbors: [[[u8; NEIGHBOR_COUNT]; NEIGHBOR_COUNT]; 2],
}

static TABLES: Tables = {
    let mut tables = Tables { fingerprints: [EMPTY; _], neighbors: [[[0; _]; _]; _] };
    tables.add_lines(WORDS);
    tables.add_lines(EXTRA_WORDS);
    tables
};

impl Tables {
    const fn add_lines(&mut self, mut text: &[u8]) {
        let mut length = 0;
        while length < text.len() {
            if text[length] == b'\n' {
                self.add(text.split_at(length).0);
                text = text.split_at(length + 1).1;
                length = 0;
            } else {
                length += 1;
            }
        }
    }

    const fn add(&mut self, word: &[u8]) {
        let (first_slot, fingerprint) = hash(word);
        let mut slot = first_slot;
        while self.fingerprints[slot] != EMPTY {
            slot = (slot + 1) % SLOT_COUNT;
            assert!((slot + 1) % SLOT_COUNT != first_slot, "SLOT_COUNT is too small for the everyday words");
        }
        self.fingerprints[slot] = fingerprint;

        let mut index = 0;
        while index < word.len() {
            if matches!(word[index], b'i' | b'l') {
                let (letter, before, after) = surroundings(word, index);
                let count = &mut self.neighbors[letter][before][after];
                *count = count.saturating_add(1);
            }
            index += 1;
        }
    }
}

/// Returns a word's first slot and its fingerprint, from two FNV-1a hashes.
const fn hash(mut word: &[u8]) -> (usize, u16) {
    const FNV_OFFSET: u32 = 0x811C_9DC5;
    const FNV_PRIME: u32 = 0x0100_0193;
    let mut exact = FNV_OFFSET;
    let mut with_l_as_i = FNV_OFFSET;
    while let [letter, rest @ ..] = word {
        exact = (exact ^ *letter as u32).wrapping_mul(FNV_PRIME);
        with_l_as_i = (with_l_as_i ^ if *letter == b'l' { b'i' } else { *letter } as u32).wrapping_mul(FNV_PRIME);
        word = rest;
    }
    let fingerprint = (exact ^ exact >> 16) as u16;
    ((with_l_as_i % SLOT_COUNT as u32) as usize, if fingerprint == EMPTY { 1 } else { fingerprint })
}

/// Returns the indexes in [`Tables::neighbors`] for the I or L at `index`.
const fn surroundings(word: &[u8], index: usize) -> (usize, usize, usize) {
    let before = if index > 0 { (word[index - 1] - b'a') as usize } else { EDGE };
    let after = if index + 1 < word.len() { (word[index + 1] - b'a') as usize } else { EDGE };
    ((word[index] == b'l') as usize, before, after)
}

/// Returns how many slots come before the word's own, if it is in the table.
fn find(word: &[u8]) -> Option<usize> {
    let (first_slot, fingerprint) = hash(word);
    let (before, after) = TABLES.fingerprints.split_at(first_slot);
    after.iter().chain(before).take_while(|&&found| found != EMPTY).position(|&found| found == fingerprint)
}

/// Returns `None` unless a word in lower case is an everyday one, or one with a common suffix.
/// Among words that differ only in I and L, the more common has the lower rank.
pub(super) fn rank(word: &[u8]) -> Option<usize> {
    find(word).or_else(|| {
        let stems = SUFFIXES.iter().filter_map(|suffix| word.strip_suffix(*suffix));
        stems.filter(|stem| stem.len() >= MIN_STEM_LENGTH).find_map(find).map(|rank| SLOT_COUNT + rank)
    })
}

/// Returns how often the everyday words have the I or L at `index` between the same neighbors, up to 255.
/// The word must hold only the letters a to z.
pub(super) fn times_seen(word: &[u8], index: usize) -> u8 {
    let (letter, before, after) = surroundings(word, index);
    TABLES.neighbors[letter][before][after]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_everyday_word_is_found_and_almost_nothing_else() {
        let words = || str::from_utf8(WORDS).unwrap().lines();
        assert!(words().all(|word| find(word.as_bytes()).is_some()));
        assert!(words().filter(|word| rank(format!("zq{word}").as_bytes()).is_some()).count() <= 3);
    }
}
