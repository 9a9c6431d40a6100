//! Short ways to write code in the passes' tests.

use std::collections::BTreeSet;

use iced_x86::ConditionCode;
use iced_x86::code_asm::*;

use super::shrink;
use crate::build::link::code::{Body, Op};

/// Assembles a list of instructions, such as `mov(eax, 1), inc(eax)`. An `Op` goes in braces.
macro_rules! code {
    (@one { $op:expr }) => { $op };
    (@one $mnemonic:ident $($operand:expr),*) => {{
        let mut assembler = CodeAssembler::new(16).unwrap();
        assembler.$mnemonic($($operand),*).unwrap();
        $crate::build::link::code::Op::plain(&assembler.instructions()[0])
    }};
    ($($first:tt $(($($operand:expr),*))?),* $(,)?) => { vec![$(code!(@one $first $($($operand),*)?)),*] };
}
pub(super) use code;

pub(super) const RETURN: Op = Op::Return(0);

pub(super) fn jump(condition: ConditionCode, target: usize) -> Op {
    Op::Jump { condition, target, is_short: true }
}

pub(super) fn compiled(linked_address: u32, ops: Vec<Op>) -> Body {
    Body { linked_address, is_compiled: true, is_hot: false, ops }
}

/// Shrinks functions whose addresses are their indexes, and of which the program holds those in `pointed_to`.
///
/// Each is given a prologue, which is taken off again.
pub(super) fn shrunk_program<const N: usize>(functions: [Vec<Op>; N], pointed_to: &[u32]) -> [Vec<Op>; N] {
    let prologue = code![push(ebp), mov(ebp, esp)];
    let mut bodies = Vec::new();
    for (address, mut ops) in (0..).zip(functions) {
        for op in &mut ops {
            if let Op::Jump { target, .. } = op {
                *target += prologue.len();
            }
        }
        bodies.push(compiled(address, [prologue.clone(), ops].concat()));
    }
    shrink(&mut bodies, &BTreeSet::from_iter(pointed_to.iter().copied()));
    std::array::from_fn(|index| {
        let ops = &bodies[index].ops;
        ops.strip_prefix(prologue.as_slice()).unwrap_or(ops).to_vec()
    })
}

/// Shrinks code after which only memory, EBX, ESI and EDI are used.
pub(super) fn shrunk(ops: Vec<Op>) -> Vec<Op> {
    let [mut ops] = shrunk_program([[ops, vec![RETURN]].concat()], &[]);
    assert_eq!(ops.pop(), Some(RETURN));
    ops
}

#[track_caller]
pub(super) fn assert_unchanged(ops: Vec<Op>) {
    assert_eq!(shrunk(ops.clone()), ops);
}
