//! Saves memory by letting a function jump to an identical ending of an earlier one in the same segment.
//!
//! Most functions end by popping the same registers. Sharing that costs one jump for each call.

use std::collections::{HashMap, HashSet};

use super::rewrite::Rewritten;

/// A jump takes three bytes, and a shorter ending than this is not worth its time.
const MIN_SHARED_SIZE: usize = 7;

/// The machine code of each run of instructions that ends in a return, and its offset in the image.
#[derive(Default)]
pub(super) struct Endings(HashMap<Vec<u8>, usize>);

impl Endings {
    /// Replaces each of a function's endings that is already known with a jump to it.
    pub(super) fn share(&self, instructions: &mut [Rewritten]) {
        let mut jump_targets = HashSet::new();
        for instruction in instructions.iter() {
            if let Rewritten::Jump { target, .. } = instruction {
                jump_targets.insert(*target);
            }
        }
        for last in 0..instructions.len() {
            let longest = endings_at(instructions, last)
                .into_iter()
                .take_while(|(first, _)| *first == last || !jump_targets.contains(&(first + 1)))
                .filter(|(_, code)| code.len() >= MIN_SHARED_SIZE)
                .filter_map(|(first, code)| Some((first, *self.0.get(&code)?)))
                .last();
            if let Some((first, offset)) = longest {
                // Jumps name their targets by index, so the instructions are emptied and not removed.
                instructions[first..=last].fill_with(|| Rewritten::Plain(Vec::new()));
                instructions[first] = Rewritten::JumpToEnding(offset);
            }
        }
    }

    /// Remembers the endings of a function at offset `start`, given each instruction's offset in that function.
    pub(super) fn add(&mut self, instructions: &[Rewritten], start: usize, offsets: &[usize]) {
        for last in 0..instructions.len() {
            for (first, code) in endings_at(instructions, last) {
                self.0.entry(code).or_insert(start + offsets[first]);
            }
        }
    }
}

/// Returns the first index and the machine code of each run that ends with a return at `last`, shortest first.
fn endings_at(instructions: &[Rewritten], last: usize) -> Vec<(usize, Vec<u8>)> {
    let Rewritten::Return(code) = &instructions[last] else { return Vec::new() };
    let mut code = code.clone();
    let mut endings = vec![(last, code.clone())];
    for first in (0..last).rev() {
        let Rewritten::Plain(bytes) = &instructions[first] else { break };
        code = [bytes.as_slice(), &code].concat();
        endings.push((first, code.clone()));
    }
    endings
}
