//! Narrows instructions on values that are known to be small: below 65,536.
//!
//! If a register holds a small value and is given another, only its low half needs to be written. Unlike `narrow`,
//! this leaves every register exactly as it would have been.

use iced_x86::{ConditionCode, Instruction, InstructionInfoFactory, Mnemonic, OpKind, Register, RflagsBits};

use super::narrow::{on_16_bits, without_operand_size};
use super::registers::{Effects, Parts};
use crate::build::link::code::Op;

pub(super) fn narrow(ops: &mut [Op], live_after: &[Parts]) {
    let zero_before = zero_top_halves(ops);
    for ((op, zero), &live) in ops.iter_mut().zip(zero_before).zip(live_after) {
        let (Op::Plain(bytes), Some(instruction), Some(zero)) = (&*op, op.decode(), zero) else { continue };
        if !instruction.op0_register().is_gpr32() || !is_small(&instruction, 0, zero) {
            continue;
        }
        if matches!(instruction.mnemonic(), Mnemonic::Cmp | Mnemonic::Test) {
            // Bit 15 becomes the sign, so only an unsigned comparison stays the same.
            if is_small(&instruction, 1, zero)
                && !live.overlaps(Parts::flags(RflagsBits::SF | RflagsBits::OF))
                && let Some(narrow) = without_operand_size(bytes, &instruction)
            {
                *op = narrow;
            }
        } else if has_small_result(&instruction, zero)
            && let Some(narrow) = on_16_bits(bytes, &instruction)
            && !live.overlaps(narrow.differs_in & Parts::FLAGS)
        {
            *op = narrow.op;
        }
    }
}

/// Returns the top halves that are zero before each instruction, or `None` for one that is never reached.
fn zero_top_halves(ops: &[Op]) -> Vec<Option<Parts>> {
    let factory = &mut InstructionInfoFactory::new();
    let mut zero_before = vec![None; ops.len()];
    let mut paths = vec![(0, Parts::NONE)];
    while let Some((index, mut zero)) = paths.pop() {
        let Some(known) = zero_before.get_mut(index) else { continue };
        // Where paths meet, only what is true on all of them is known.
        zero = known.map_or(zero, |known| known & zero);
        if known.replace(zero) == Some(zero) {
            continue;
        }
        match &ops[index] {
            Op::Return(_) => {}
            Op::Jump { condition: ConditionCode::None, target, .. } => paths.push((*target, zero)),
            Op::Jump { target, .. } => paths.extend([(*target, zero), (index + 1, zero)]),
            Op::FarCall(_) => paths.push((index + 1, zero - Parts::SCRATCH)),
            op => paths.push((index + 1, zero_after(op, zero, factory))),
        }
    }
    zero_before
}

fn zero_after(op: &Op, zero: Parts, factory: &mut InstructionInfoFactory) -> Parts {
    let Some(instruction) = op.decode() else { return zero };
    let mut after = zero - Effects::of(&instruction, factory).changes;
    // A function's address will have a segment in its top half.
    if matches!(op, Op::Plain(_)) && instruction.op0_register().is_gpr32() && has_small_result(&instruction, zero) {
        after |= Parts::of(instruction.op0_register()) & Parts::TOP_HALVES;
    }
    after
}

fn has_small_result(instruction: &Instruction, zero: Parts) -> bool {
    let small = |operand| is_small(instruction, operand, zero);
    match instruction.mnemonic() {
        Mnemonic::Movzx => true,
        Mnemonic::Lea => instruction.memory_base() == Register::BP,
        Mnemonic::Mov | Mnemonic::Xchg => small(1),
        Mnemonic::And => small(0) || small(1),
        Mnemonic::Xor if instruction.op0_register() == instruction.op1_register() => true,
        Mnemonic::Or | Mnemonic::Xor => small(0) && small(1),
        Mnemonic::Shr => small(0),
        _ => false,
    }
}

fn is_small(instruction: &Instruction, operand: u32, zero: Parts) -> bool {
    match instruction.op_kind(operand) {
        OpKind::Register => Parts::of(instruction.op_register(operand)).overlaps(zero),
        _ => instruction.try_immediate(operand).is_ok_and(|value| u16::try_from(value).is_ok()),
    }
}

#[cfg(test)]
mod tests {
    use iced_x86::code_asm::*;

    use super::*;
    use crate::build::link::shrink::testing::*;

    #[test]
    fn a_small_value_replaces_another_in_16_bits() {
        assert_eq!(
            shrunk(code![movzx(esi, cl), push(esi), mov(esi, 0xFFFF), push(esi), mov(esi, 0x10000)]),
            code![movzx(esi, cl), push(esi), mov(si, 0xFFFF), push(esi), mov(esi, 0x10000)]
        );
    }

    #[test]
    fn a_sum_or_a_call_or_another_path_may_leave_a_large_value() {
        assert_unchanged(code![movzx(esi, cx), add(esi, 1), push(esi), mov(esi, 7)]);
        assert_unchanged(code![movzx(ecx, dx), { Op::FarCall(99) }, mov(ecx, 7), push(ecx)]);
        assert_unchanged(code![{ jump(ConditionCode::e, 2) }, movzx(esi, cl), push(esi), mov(esi, 7)]);
        assert_unchanged(code![{ Op::WithPointer(vec![0x66, 0xBE, 0, 0, 0, 0], 0) }, push(esi), mov(esi, 7)]);
    }

    #[test]
    fn a_value_that_was_narrowed_is_not_known_to_be_small() {
        assert_eq!(
            shrunk(code![movzx(esi, cl), mov(ptr(di), si), mov(esi, 7)]),
            code![movzx(si, cl), mov(ptr(di), si), mov(esi, 7)]
        );
    }

    #[test]
    fn only_an_unsigned_comparison_is_narrowed() {
        assert_eq!(
            shrunk(code![movzx(esi, cx), cmp(esi, 0x9000), setb(bl)]),
            code![movzx(esi, cx), cmp(si, 0x9000), setb(bl)]
        );
        assert_unchanged(code![movzx(esi, cx), cmp(esi, 0x9000), setl(bl)]);
        assert_unchanged(code![movzx(esi, cx), cmp(esi, -1), setb(bl)]);
    }
}
