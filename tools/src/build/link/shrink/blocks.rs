//! Makes a copy or a clearing of a known size go two or four bytes at a time.
//!
//! For size, LLVM writes every one as `rep movsb` or `rep stosb`. The time that this saves pays for outlining.

use iced_x86::{Code, Instruction, InstructionInfoFactory, Register};

use super::registers::{Effects, Parts};
use crate::build::link::code::{Op, jump_targets};

/// Four bytes at a time takes a prefix, which a shorter block than this is not worth.
const MIN_SIZE_FOR_DWORDS: u32 = 32;

pub(super) fn widen(ops: &mut [Op]) {
    let is_target = jump_targets(ops);
    for index in 0..ops.len() {
        widen_at(&mut ops[..=index], &is_target);
    }
}

/// Widens the last instruction, if it can.
fn widen_at(ops: &mut [Op], is_target: &[bool]) -> Option<()> {
    let mut block = ops.last()?.decode().filter(Instruction::has_rep_prefix)?;
    let is_zero = |(_, last): (usize, Instruction)| {
        last.code() == Code::Xor_rm32_r32 && [last.op0_register(), last.op1_register()] == [Register::EAX; 2]
    };
    let [words, dwords] = match block.code() {
        Code::Movsb_m8_m8 => [Code::Movsw_m16_m16, Code::Movsd_m32_m32],
        Code::Stosb_m8_AL if last_use(ops, is_target, Register::EAX).is_some_and(is_zero) => {
            [Code::Stosw_m16_AX, Code::Stosd_m32_EAX]
        }
        _ => return None,
    };
    let (load_at, mut load) =
        last_use(ops, is_target, Register::ECX).filter(|(_, load)| load.code() == Code::Mov_r32_imm32)?;
    let (code, unit, accumulator) = match load.immediate32() {
        size if size % 4 == 0 && size >= MIN_SIZE_FOR_DWORDS => (dwords, 4, Register::EAX),
        size if size % 2 == 0 => (words, 2, Register::AX),
        _ => return None,
    };
    if block.code() == Code::Stosb_m8_AL {
        block.set_op1_register(accumulator);
    }
    block.set_code(code);
    load.set_immediate32(load.immediate32() / unit);
    ops[load_at] = Op::plain(&load);
    *ops.last_mut()? = Op::plain(&block);
    Some(())
}

/// Returns the latest instruction before the last to use a register, if no path can come between the two.
fn last_use(ops: &[Op], is_target: &[bool], register: Register) -> Option<(usize, Instruction)> {
    let factory = &mut InstructionInfoFactory::new();
    for index in (0..ops.len() - 1).rev() {
        let instruction = ops[index].decode().filter(|_| !is_target[index + 1])?;
        let effects = Effects::of(&instruction, factory);
        if (effects.reads | effects.changes).overlaps(Parts::of(register)) {
            return matches!(ops[index], Op::Plain(_)).then_some((index, instruction));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use iced_x86::ConditionCode;
    use iced_x86::code_asm::*;

    use super::*;
    use crate::build::link::shrink::testing::*;

    fn rep(prefixes_and_opcode: &[u8]) -> Op {
        Op::plain(&Op::Plain([&[0xF3], prefixes_and_opcode].concat()).decode().unwrap())
    }

    fn widened(mut ops: Vec<Op>) -> Vec<Op> {
        widen(&mut ops);
        ops
    }

    const MOVSB: &[u8] = &[0x67, 0xA4];
    const STOSB: &[u8] = &[0x67, 0xAA];

    #[test]
    fn a_block_goes_in_the_largest_unit_that_divides_it() {
        for (size, count, opcode) in [(40, 10, &[0x66, 0x67, 0xA5][..]), (42, 21, &[0x67, 0xA5]), (41, 41, MOVSB)] {
            assert_eq!(
                widened(code![mov(ecx, size), mov(edi, eax), { rep(MOVSB) }]),
                code![mov(ecx, count), mov(edi, eax), { rep(opcode) }]
            );
        }
        assert_eq!(
            widened(code![xor(eax, eax), mov(ecx, 80), { rep(STOSB) }]),
            code![xor(eax, eax), mov(ecx, 20), { rep(&[0x66, 0x67, 0xAB]) }]
        );
    }

    #[test]
    fn a_block_is_left_alone_if_its_size_is_shared_or_unsure_or_its_byte_is_not_zero() {
        for ops in [
            code![mov(ecx, 40), mov(edx, ecx), { rep(MOVSB) }],
            code![mov(ecx, 40), { rep(MOVSB) }, { jump(ConditionCode::e, 1) }],
            code![mov(ecx, 40), { Op::FarCall(0) }, { rep(MOVSB) }],
            code![mov(al, 1), mov(ecx, 40), { rep(STOSB) }],
        ] {
            assert_eq!(widened(ops.clone()), ops);
        }
    }
}
