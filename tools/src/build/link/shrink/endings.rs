//! Lets a function or a shared routine jump to an identical ending of an earlier one in the same segment.
//!
//! Most functions end by popping the same registers. Sharing that costs one jump for each call.

use std::collections::HashMap;

use crate::build::link::code::{Op, compact, jump_targets};

/// A jump takes three bytes, and a shorter ending than this is not worth its time.
const MIN_SHARED_SIZE: usize = 5;

/// The endings that are in the image. Each is named by its offset there.
///
/// The key is an ending's first instruction, and the ending that follows that, if any.
#[derive(Default)]
pub(in crate::build::link) struct Endings(HashMap<(Op, Option<usize>), usize>);

impl Endings {
    /// Replaces each of a function's endings that is already known with a jump to it.
    pub(in crate::build::link) fn share(&self, ops: &mut Vec<Op>) {
        let is_target = jump_targets(ops);
        for last in 0..ops.len() {
            if !is_exit(&ops[last]) {
                continue;
            }
            let mut first = last + 1;
            let mut ending = None;
            while let Some(op) = ops[..first].last()
                && let Some(&longer) = self.0.get(&(op.clone(), ending))
                && (ending.is_none() || !is_target[first])
            {
                first -= 1;
                ending = Some(longer);
            }
            let size: usize = ops[first..=last].iter().map(Op::size).sum();
            if let Some(offset) = ending.filter(|_| size >= MIN_SHARED_SIZE) {
                ops[first..=last].fill(Op::Removed);
                ops[first] = Op::JumpToEnding(offset);
            }
        }
        compact(ops);
    }

    /// Remembers the endings of a function at offset `start`, given each instruction's offset in that function.
    pub(in crate::build::link) fn add(&mut self, ops: &[Op], start: usize, offsets: &[usize]) {
        for last in (0..ops.len()).filter(|&last| is_exit(&ops[last]) || matches!(ops[last], Op::JumpToEnding(_))) {
            let mut ending = None;
            for (index, op) in ops[..=last].iter().enumerate().rev() {
                ending = match *op {
                    Op::JumpToEnding(offset) if index == last => Some(offset),
                    Op::Jump { .. } | Op::JumpToEnding(_) => break,
                    _ if index < last && is_exit(op) => break,
                    _ => Some(*self.0.entry((op.clone(), ending)).or_insert(start + offsets[index])),
                };
            }
        }
    }
}

fn is_exit(op: &Op) -> bool {
    matches!(op, Op::Return(_) | Op::NearReturn | Op::NearJump(_) | Op::FarJump(_))
}
