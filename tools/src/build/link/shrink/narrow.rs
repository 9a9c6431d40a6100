//! Computes only the low 8 or 16 bits of a result whose other bits are never used.
//!
//! In real mode, an instruction on 32 bits needs a prefix, and has a longer constant.

use iced_x86::{Code, Instruction, Mnemonic, OpKind, Register};

use super::addresses::with_short_address;
use super::registers::Parts;
use crate::build::link::code::{Op, compact, jump_targets};

const OPERAND_SIZE_PREFIX: u8 = 0x66;
const ADDRESS_SIZE_PREFIX: u8 = 0x67;
const REP: u8 = 0xF3;

/// An instruction that can stand in for another, if nothing uses the parts in which their results differ.
pub(super) struct Replacement {
    pub(super) op: Op,
    pub(super) differs_in: Parts,
}

/// Replaces each instruction with the first of its [`replacements`] that is allowed.
pub(super) fn narrow(ops: &mut [Op], live_after: &[Parts]) {
    for (op, &live) in ops.iter_mut().zip(live_after) {
        if let Some(replacement) = replacements(op).into_iter().find(|other| !other.differs_in.overlaps(live)) {
            *op = replacement.op;
        }
        if let Some(exchange) = as_exchange(op, live) {
            *op = exchange;
        }
    }
}

/// Returns the narrower forms of an instruction, narrowest first.
pub(super) fn replacements(op: &Op) -> Vec<Replacement> {
    let (Op::Plain(bytes), Some(instruction)) = (op, op.decode()) else { return Vec::new() };
    [on_8_bits(&instruction), on_16_bits(bytes, &instruction), with_16_bit_count(bytes, &instruction)]
        .into_iter()
        .flatten()
        .collect()
}

/// Returns the 32-bit register that an instruction puts its result in, unless it is ESP or EBP.
fn result_register(instruction: &Instruction) -> Option<Register> {
    let register = instruction.op0_register();
    (register.is_gpr32() && !matches!(register, Register::ESP | Register::EBP)).then_some(register)
}

/// Makes a `movzx` from a byte, or a `mov` of a constant, a `mov` of a byte.
fn on_8_bits(instruction: &Instruction) -> Option<Replacement> {
    let register = result_register(instruction)?;
    let low_byte = *[Register::AL, Register::CL, Register::DL, Register::BL].get(register.number())?;
    let op = match instruction.code() {
        Code::Movzx_r32_rm8 if instruction.op1_register() == low_byte => Op::Removed,
        Code::Movzx_r32_rm8 => {
            let mut narrow = *instruction;
            narrow.set_code(Code::Mov_r8_rm8);
            narrow.set_op0_register(low_byte);
            Op::plain(&narrow)
        }
        Code::Mov_r32_imm32 => {
            Op::plain(&Instruction::with2(Code::Mov_r8_imm8, low_byte, instruction.immediate32() & 0xFF).ok()?)
        }
        _ => return None,
    };
    Some(Replacement { op, differs_in: Parts::of(register) - Parts::of(low_byte) })
}

/// Narrows an instruction if the low half of its result depends only on the low halves of its operands.
pub(super) fn on_16_bits(bytes: &[u8], instruction: &Instruction) -> Option<Replacement> {
    use Mnemonic::{Adc, Add, And, Dec, Imul, Inc, Lea, Mov, Movsx, Movzx, Neg, Not, Or, Sbb, Shl, Sub, Xor};
    let register = result_register(instruction)?;
    let mut op = without_operand_size(bytes, instruction)?;
    let mut narrow = op.decode()?;
    match instruction.mnemonic() {
        Movzx | Movsx if matches!(narrow.code(), Code::Movzx_r16_rm16 | Code::Movsx_r16_rm16) => {
            narrow.set_code(Code::Mov_r16_rm16);
            op = if narrow.op0_register() == narrow.op1_register() { Op::Removed } else { Op::plain(&narrow) };
        }
        Lea => op = with_short_address(&narrow).map_or(op, |shorter| Op::plain(&shorter)),
        // With one operand, it also writes EDX.
        Imul if instruction.op_count() > 1 => {}
        Adc | Add | And | Dec | Inc | Mov | Movsx | Movzx | Neg | Not | Or | Sbb | Shl | Sub | Xor => {}
        _ => return None,
    }
    let differs_in = (Parts::of(register) & Parts::TOP_HALVES) | Parts::flags(instruction.rflags_modified());
    Some(Replacement { op, differs_in })
}

/// Makes a string instruction use CX, SI and DI.
fn with_16_bit_count(bytes: &[u8], instruction: &Instruction) -> Option<Replacement> {
    if instruction.op0_kind() != OpKind::MemoryESEDI {
        return None;
    }
    Some(Replacement {
        op: Op::Plain(without_prefix(bytes, ADDRESS_SIZE_PREFIX)?),
        differs_in: (Parts::of(Register::ECX) | Parts::of(Register::ESI) | Parts::of(Register::EDI))
            & Parts::TOP_HALVES,
    })
}

/// Returns the 16-bit form of a 32-bit instruction, with the low half of any constant.
pub(super) fn without_operand_size(bytes: &[u8], instruction: &Instruction) -> Option<Op> {
    let mut narrow = without_prefix(bytes, OPERAND_SIZE_PREFIX)?;
    if instruction.op_kind(instruction.op_count() - 1) == OpKind::Immediate32 {
        narrow.truncate(narrow.len() - size_of::<u16>());
    }
    Some(Op::Plain(narrow))
}

/// Returns `None` if the instruction does not have the prefix, or has an unusual one before it.
fn without_prefix(bytes: &[u8], prefix: u8) -> Option<Vec<u8>> {
    let mut prefixes = bytes.iter().take_while(|byte| [OPERAND_SIZE_PREFIX, ADDRESS_SIZE_PREFIX, REP].contains(byte));
    let index = prefixes.position(|&byte| byte == prefix)?;
    Some([&bytes[..index], &bytes[index + 1..]].concat())
}

/// Makes a `mov` to or from the accumulator an `xchg`, which is a byte shorter, if its source is not used again.
fn as_exchange(op: &Op, live_after: Parts) -> Option<Op> {
    let instruction = op.decode()?;
    let (code, accumulator) = match instruction.code() {
        Code::Mov_rm32_r32 => (Code::Xchg_r32_EAX, Register::EAX),
        Code::Mov_rm16_r16 => (Code::Xchg_r16_AX, Register::AX),
        _ => return None,
    };
    let target = instruction.op0_register();
    let source = instruction.op1_register();
    let other = if source == accumulator { target } else { source };
    let is_allowed = other.is_gpr()
        && [source, target].contains(&accumulator)
        && !(live_after | Parts::of(Register::ESP) | Parts::of(Register::EBP)).overlaps(Parts::of(source));
    let exchange = Instruction::with2(code, other, accumulator).ok().filter(|_| is_allowed)?;
    Some(Op::plain(&exchange))
}

/// Makes `push 5; pop ecx` into `mov ecx, 5`, which is faster, and shorter too once it is narrowed.
pub(super) fn join_constants(ops: &mut Vec<Op>) {
    let is_target = jump_targets(ops);
    for index in 1..ops.len() {
        if let Some(push) = ops[index - 1].decode().filter(|push| push.code() == Code::Pushd_imm8)
            && let Some(pop) = ops[index].decode().filter(|pop| pop.code() == Code::Pop_r32)
            && !is_target[index]
            && let Ok(load) = Instruction::with2(Code::Mov_r32_imm32, pop.op0_register(), push.immediate8to32())
        {
            ops[index - 1] = Op::plain(&load);
            ops[index] = Op::Removed;
        }
    }
    compact(ops);
}

#[cfg(test)]
mod tests {
    use iced_x86::ConditionCode;
    use iced_x86::code_asm::*;

    use super::*;
    use crate::build::link::shrink::testing::*;

    #[test]
    fn a_chain_that_ends_in_an_address_is_computed_in_16_bits() {
        assert_eq!(
            shrunk(code![mov(ecx, ptr(si)), imul_3(edx, ecx, 1000), add(edx, 0x12345), mov(ptr(di), dx)]),
            code![mov(cx, ptr(si)), imul_3(dx, cx, 1000), add(dx, 0x2345), mov(ptr(di), dx)]
        );
    }

    #[test]
    fn a_top_half_is_kept_if_it_is_stored_shifted_down_compared_or_used_as_an_address() {
        assert_unchanged(code![mov(ecx, ptr(si)), mov(ptr(di), ecx)]);
        assert_unchanged(code![mov(ecx, ptr(si)), shr(ecx, 1), mov(ptr(di), cl)]);
        assert_unchanged(code![mov(ecx, ptr(si)), cmp(ecx, 1), sete(byte_ptr(di))]);
        assert_unchanged(code![mov(ecx, ptr(si)), inc(byte_ptr(ecx))]);
        assert_unchanged(code![mov(ecx, ptr(si)), int(0x21)]);
        assert_unchanged(code![mov(ecx, 0x10000), bsf(ecx, edx), mov(ptr(di), ecx)]);
    }

    #[test]
    fn an_instruction_whose_flags_are_used_is_kept() {
        assert_unchanged(code![add(ecx, edx), adc(byte_ptr(di), 0)]);
        assert_unchanged(code![sub(ecx, edx), { jump(ConditionCode::l, 3) }, nop(), nop()]);
    }

    #[test]
    fn a_byte_is_extended_only_as_far_as_it_is_used() {
        assert_eq!(
            shrunk(code![movzx(ecx, byte_ptr(si)), mov(ptr(di), cl)]),
            code![mov(cl, ptr(si)), mov(ptr(di), cl)]
        );
        assert_eq!(shrunk(code![movzx(ecx, cl), mov(ptr(di), cl)]), code![mov(ptr(di), cl)]);
        assert_eq!(shrunk(code![movzx(ecx, dl), mov(ptr(di), ch)]), code![movzx(cx, dl), mov(ptr(di), ch)]);
    }

    #[test]
    fn a_copy_from_a_register_that_is_not_used_again_is_an_exchange() {
        assert_eq!(shrunk(code![mov(esi, eax)]), code![xchg(esi, eax)]);
        assert_unchanged(code![mov(esi, eax), mov(ptr(di), ah)]);
    }

    #[test]
    fn a_constant_that_is_pushed_and_popped_is_loaded_unless_a_jump_comes_between() {
        let load = Op::Plain(vec![0x66, 0x6A, 0xFF]);
        assert_eq!(shrunk(code![{ load.clone() }, pop(esi)]), code![mov(esi, -1)]);
        assert_unchanged(code![{ jump(ConditionCode::e, 2) }, { load }, pop(esi)]);
    }

    #[test]
    fn the_address_of_a_function_is_never_narrowed() {
        assert_unchanged(code![{ Op::WithPointer(vec![0x66, 0xB9, 0, 0, 0, 0], 0) }, mov(ptr(di), cx)]);
    }
}
