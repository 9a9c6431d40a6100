//! Which processors can run an instruction. LLVM emits some of the 486's even when told not to.

use anyhow::{Result, ensure};
use iced_x86::{CpuidFeature, Instruction, Mnemonic};

use super::elf::Function;

pub fn runs_on_8086(instruction: &Instruction) -> bool {
    // The decoder gives the oldest CPU with the opcode, whatever its prefixes.
    let is_386_register = |register: iced_x86::Register| {
        register.is_gpr32() || matches!(register, iced_x86::Register::FS | iced_x86::Register::GS)
    };
    let mut registers = (0..instruction.op_count()).map(|operand| instruction.op_register(operand)).chain([
        instruction.memory_base(),
        instruction.memory_index(),
        instruction.segment_prefix(),
    ]);
    !instruction.is_invalid()
        && instruction.cpuid_features() == [CpuidFeature::INTEL8086]
        && !registers.any(is_386_register)
}

fn runs_on_386(instruction: &Instruction) -> bool {
    use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    // To a 386, `pause` is a `nop`. `ud2` is meant to be invalid.
    matches!(instruction.mnemonic(), Mnemonic::Pause | Mnemonic::Ud2)
        || !instruction.is_invalid()
            && instruction
                .cpuid_features()
                .iter()
                .all(|feature| matches!(feature, INTEL8086 | INTEL186 | INTEL286 | INTEL386))
}

pub(super) fn require_386(function: &Function) -> Result<()> {
    for instruction in &function.instructions {
        let (mnemonic, name) = (instruction.mnemonic(), &function.name);
        ensure!(runs_on_386(instruction), "{name} uses {mnemonic:?}, which a 386 lacks");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_486_instruction_is_refused_by_name() {
        let error = require_386(&Function::decode("swap", 0, &[0x66, 0x0F, 0xC8])).unwrap_err();
        assert_eq!(error.to_string(), "swap uses Bswap, which a 386 lacks");
        let (cmov, fadd, movzx) = ([0x0F, 0x44, 0xC1], [0xD8, 0xC1, 0x90], [0x0F, 0xB6, 0xC1]);
        assert_eq!(
            [cmov, fadd, movzx].map(|code| require_386(&Function::decode("f", 0, &code)).is_ok()),
            [false, false, true]
        );
    }

    #[test]
    fn later_forms_of_old_instructions_are_not_for_an_8086() {
        let old = |code: &[u8]| runs_on_8086(&Function::decode("f", 0, code).instructions[0]);
        assert!(old(&[0x50]), "push ax");
        assert!(!old(&[0x66, 0x50]), "push eax");
        assert!(!old(&[0x6A, 0x01]), "push 1");
        assert!(!old(&[0x0F, 0x85, 0, 0]), "a long jne");
        assert!(!old(&[0x67, 0x8B, 0x00]), "mov ax, [eax]");
    }
}
