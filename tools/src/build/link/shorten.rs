//! Shorter encodings of what LLVM emits.
//!
//! LLVM writes real-mode code as 32-bit code with size prefixes. But every
//! address that is used lies below 64 KB, so the low halves of the registers
//! give the same one, with no prefix and a shorter displacement.

use iced_x86::{Code, Encoder, Instruction, Mnemonic, OpKind, Register};

/// Returns the new bytes, if there is a shorter encoding. Any immediate is still at their end.
pub(super) fn shorten(instruction: &Instruction) -> Option<Vec<u8>> {
    let shorter = with_short_address(instruction).or_else(|| with_short_stack_pointer(instruction))?;
    let mut encoder = Encoder::new(16);
    let length = encoder.encode(&shorter, 0).ok()?;
    (length < instruction.len()).then(|| encoder.take_buffer())
}

fn with_short_address(instruction: &Instruction) -> Option<Instruction> {
    let has_memory = instruction.op_kinds().any(|kind| kind == OpKind::Memory);
    // `lea` also does arithmetic that is not on addresses, but never with the frame pointer alone.
    let is_address = instruction.mnemonic() != Mnemonic::Lea || instruction.memory_base() == Register::EBP;
    if !has_memory || !is_address || instruction.memory_index() != Register::None {
        return None;
    }
    let base = match instruction.memory_base() {
        Register::EBP => Register::BP,
        Register::EBX => Register::BX,
        Register::ESI => Register::SI,
        Register::EDI => Register::DI,
        _ => return None,
    };
    let displacement = instruction.memory_displacement32() as u16;
    let mut shorter = *instruction;
    shorter.set_memory_base(base);
    shorter.set_memory_displacement32(displacement.into());
    shorter.set_memory_displ_size(match displacement as i16 {
        0 if base != Register::BP => 0,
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
    use super::*;
    use crate::build::link::elf::Function;

    fn shortened(code: &[u8]) -> Option<Vec<u8>> {
        shorten(&Function::decode("f", 0, code).instructions[0])
    }

    #[test]
    fn addresses_and_the_stack_pointer_lose_their_top_halves() {
        // mov eax, [ebp - 200h]; mov dword [esi + 4], 1; sub esp, 200h
        assert_eq!(shortened(&[0x67, 0x66, 0x8B, 0x85, 0, 0xFE, 0xFF, 0xFF]), Some(vec![0x66, 0x8B, 0x86, 0, 0xFE]));
        assert_eq!(shortened(&[0x67, 0x66, 0xC7, 0x46, 4, 1, 0, 0, 0]), Some(vec![0x66, 0xC7, 0x44, 4, 1, 0, 0, 0]));
        assert_eq!(shortened(&[0x66, 0x81, 0xEC, 0, 2, 0, 0]), Some(vec![0x81, 0xEC, 0, 2]));
    }

    #[test]
    fn a_sum_that_may_not_be_an_address_is_left_alone() {
        // lea eax, [esi - 1]
        assert_eq!(shortened(&[0x67, 0x66, 0x8D, 0x46, 0xFF]), None);
    }
}
