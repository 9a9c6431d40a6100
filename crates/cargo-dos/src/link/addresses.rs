//! Shortens addresses to 16 bits.
//!
//! LLVM writes real-mode code as 32-bit code with size prefixes. But every
//! address that is used lies below 64 KB, so the low halves of the registers
//! give the same one, with no prefix and a shorter displacement.

use iced_x86::{Code, Instruction, Mnemonic, OpKind, Register};

use super::code::Op;

/// Shortens an instruction if it can. Any immediate is still at its end.
pub(super) fn shorten(op: &mut Op) {
    let Some(instruction) = op.decode() else { return };
    // `lea` also does arithmetic that is not on addresses, but never with the frame pointer alone.
    let is_address = instruction.mnemonic() != Mnemonic::Lea
        || (instruction.memory_base() == Register::EBP && instruction.memory_index() == Register::None);
    let shorter = if is_address { with_short_address(&instruction) } else { None };
    let Some(shorter) = shorter.or_else(|| with_short_stack_pointer(&instruction)) else { return };
    if let (Op::Plain(bytes) | Op::WithPointer(bytes, _), Op::Plain(shorter)) = (op, Op::plain(&shorter)) {
        *bytes = shorter;
    }
}

/// Returns the instruction with the low 16 bits of its address, if real mode has a form for those.
fn with_short_address(instruction: &Instruction) -> Option<Instruction> {
    use Register::{BP, BX, DI, EBP, EBX, EDI, ESI, SI};
    let low_half = |register| match register {
        EBP => BP,
        EBX => BX,
        ESI => SI,
        _ => DI,
    };
    let (base, index) = match (instruction.memory_base(), instruction.memory_index()) {
        (base @ (EBP | EBX | ESI | EDI), Register::None) => (low_half(base), Register::None),
        _ if instruction.memory_index_scale() != 1 => return None,
        (base @ (EBP | EBX), index @ (ESI | EDI)) | (index @ (ESI | EDI), base @ EBX) => {
            (low_half(base), low_half(index))
        }
        _ => return None,
    };
    let displacement = instruction.memory_displacement32() as u16;
    let mut shorter = *instruction;
    shorter.set_memory_base(base);
    shorter.set_memory_index(index);
    shorter.set_memory_displacement32(displacement.into());
    shorter.set_memory_displ_size(match displacement as i16 {
        0 if base != BP => 0,
        -128..128 => 1,
        _ => 2,
    });
    Some(shorter)
}

/// The top half of ESP is always zero, and the flags from adjusting it are never used.
fn with_short_stack_pointer(instruction: &Instruction) -> Option<Instruction> {
    if instruction.op0_kind() != OpKind::Register || instruction.op0_register() != Register::ESP {
        return None;
    }
    let code = match instruction.code() {
        Code::Add_rm32_imm8 => Code::Add_rm16_imm8,
        Code::Sub_rm32_imm8 => Code::Sub_rm16_imm8,
        Code::Add_rm32_imm32 => Code::Add_rm16_imm16,
        Code::Sub_rm32_imm32 => Code::Sub_rm16_imm16,
        _ => return None,
    };
    Instruction::with2(code, Register::SP, instruction.immediate(1) as i32).ok()
}

#[cfg(test)]
mod tests {
    use iced_x86::code_asm::*;

    use super::*;

    /// Assembles a list of instructions, such as `mov(eax, 1), inc(eax)`.
    macro_rules! code {
        ($($mnemonic:ident($($operand:expr),*)),*) => {{
            let mut assembler = CodeAssembler::new(16).unwrap();
            $(assembler.$mnemonic($($operand),*).unwrap();)*
            assembler.instructions().iter().map(Op::plain).collect::<Vec<_>>()
        }};
    }

    fn shortened(mut ops: Vec<Op>) -> Vec<Op> {
        ops.iter_mut().for_each(shorten);
        ops
    }

    #[test]
    fn addresses_and_the_stack_pointer_lose_their_top_halves() {
        assert_eq!(
            shortened(code![mov(eax, ptr(ebp - 0x200)), mov(ptr(esi + ebx + 4), al), sub(esp, 0x200)]),
            code![mov(eax, ptr(bp - 0x200)), mov(ptr(bx + si + 4), al), sub(sp, 0x200)]
        );
    }

    #[test]
    fn a_scaled_index_or_a_sum_that_may_not_be_an_address_is_left_alone() {
        let ops = code![mov(al, ptr(ebx + esi * 2)), lea(eax, ptr(esi - 1)), lea(eax, ptr(ebp + esi - 8))];
        assert_eq!(shortened(ops.clone()), ops);
    }
}
