//! Which processors can run an instruction. LLVM emits some of the 486's even when told not to.

use anyhow::{Result, bail};
use iced_x86::{Code, CpuidFeature, Instruction, Register};

use super::elf::Function;

/// Returns whether the first PC could run an instruction.
pub fn runs_on_8086(instruction: &Instruction) -> bool {
    // The decoder reports the oldest CPU with the opcode, whatever its prefixes.
    let is_386_register = |register: Register| register.is_gpr32() || matches!(register, Register::FS | Register::GS);
    let operands = (0..instruction.op_count()).map(|operand| instruction.op_register(operand));
    let address_registers = [instruction.memory_base(), instruction.memory_index(), instruction.segment_prefix()];
    let mut registers = operands.chain(address_registers);
    !instruction.is_invalid()
        && instruction.cpuid_features() == [CpuidFeature::INTEL8086]
        && !registers.any(is_386_register)
}

fn runs_on_386(instruction: &Instruction) -> bool {
    use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    // To a 386, `pause` is a `nop`. `ud2` is meant to be invalid. The rewriter replaces `bswap`.
    if matches!(instruction.code(), Code::Pause | Code::Ud2 | Code::Bswap_r32) {
        return true;
    }
    let is_in_386 = |feature: &CpuidFeature| matches!(feature, INTEL8086 | INTEL186 | INTEL286 | INTEL386);
    !instruction.is_invalid() && instruction.cpuid_features().iter().all(is_in_386)
}

pub(super) fn require_386(function: &Function) -> Result<()> {
    if let Some(instruction) = function.instructions.iter().find(|instruction| !runs_on_386(instruction)) {
        let mnemonic = format!("{:?}", instruction.mnemonic()).to_lowercase();
        bail!("it uses `{mnemonic}`, which a 386 with no coprocessor lacks");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_486_instruction_is_refused_by_name() {
        let error = require_386(&Function::decode("f", 0, &[0x0F, 0xA2])).unwrap_err();
        assert_eq!(error.to_string(), "it uses `cpuid`, which a 386 with no coprocessor lacks");
        let is_accepted = |code: &[u8]| require_386(&Function::decode("f", 0, code)).is_ok();
        assert!(!is_accepted(&[0x0F, 0x44, 0xC1]), "cmov");
        assert!(!is_accepted(&[0xD8, 0xC1]), "fadd");
        assert!(is_accepted(&[0x0F, 0xB6, 0xC1]), "movzx");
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
