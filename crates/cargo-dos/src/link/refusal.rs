//! Why a program that compiles cannot be made into a DOS program.

use std::fmt;

/// Which limit a program is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Too much is in one of the 64 KB segments.
    Data,
    /// The whole program takes too much memory.
    Memory,
    /// The stack can get deeper than `stack_size`.
    Stack,
    /// It is recursive, and has not asked to be.
    Recursion,
    /// A function has an instruction that a 386 lacks, or that cannot be made far.
    Instruction,
}

/// It displays as the problem, a line for each part of the program that has a share in it, and what to do.
#[derive(Debug)]
pub struct Refusal {
    /// Which limit it is.
    pub cause: Cause,
    /// What is wrong, ending in words that introduce the culprits.
    pub problem: String,
    /// Functions or statics.
    pub culprits: Vec<String>,
    /// What to do about it.
    pub advice: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}:", self.problem)?;
        for culprit in &self.culprits {
            writeln!(f, "  {culprit}")?;
        }
        f.write_str(&self.advice)
    }
}

impl std::error::Error for Refusal {}

/// Returns a line for each of the largest of these, which are sizes with names.
pub(super) fn largest(mut items: Vec<(u32, String)>) -> Vec<String> {
    const MAX_LINES: usize = 6;
    items.sort_by(|a, b| b.cmp(a));
    items.iter().take(MAX_LINES).map(|(bytes, name)| format!("{bytes:>6} {name}")).collect()
}
