//! Simplifies how a compiled function sets up its stack frame and leaves it.

use iced_x86::{Code, Instruction, MemoryOperand, Mnemonic, Register};

use crate::build::link::code::{Op, compact};

/// `push ebp; mov ebp, esp`
const PROLOGUE_LENGTH: usize = 2;

pub(super) fn simplify(ops: &mut Vec<Op>) {
    let decoded: Vec<Instruction> = ops.iter().map(|op| op.decode().unwrap_or_default()).collect();
    let is_pop = |index: usize| decoded[index].code() == Code::Pop_r32;
    // The `pop ebp` before each return.
    let exits: Vec<usize> = (PROLOGUE_LENGTH..ops.len() - 1)
        .filter(|&index| matches!(ops[index + 1], Op::Return(_)))
        .filter(|&index| is_pop(index) && decoded[index].op0_register() == Register::EBP)
        .collect();

    // Real mode has no `[sp+n]`, so the compiler is told to give every function a frame pointer. Many never use it.
    if (PROLOGUE_LENGTH..ops.len()).all(|index| !uses_frame_pointer(&decoded[index]) || exits.contains(&index)) {
        for index in (0..PROLOGUE_LENGTH).chain(exits) {
            ops[index] = Op::Removed;
        }
        compact(ops);
        return;
    }

    // `lea sp, [bp-12]` in place of `add sp, n` is the same whatever the frame's size, so it can be shared.
    for exit in exits {
        let saved_registers = (0..exit).rev().take_while(|&index| is_pop(index)).count();
        let before = exit - saved_registers - 1;
        if decoded[before].mnemonic() == Mnemonic::Add && decoded[before].op0_register() == Register::SP {
            let saved_at = MemoryOperand::with_base_displ(Register::BP, -4 * saved_registers as i64);
            let restore = Instruction::with2(Code::Lea_r16_m, Register::SP, saved_at);
            ops[before] = Op::plain(&restore.expect("the operands suit the code"));
        }
    }
}

fn uses_frame_pointer(instruction: &Instruction) -> bool {
    let registers =
        [instruction.op0_register(), instruction.op1_register(), instruction.memory_base(), instruction.memory_index()];
    registers.iter().any(|register| matches!(register, Register::BP | Register::EBP))
        || instruction.mnemonic() == Mnemonic::Leave
}

#[cfg(test)]
mod tests {
    use iced_x86::code_asm::*;

    use super::*;
    use crate::build::link::shrink::testing::*;

    fn simplified(body: Vec<Op>) -> Vec<Op> {
        let mut ops = [code![push(ebp), mov(ebp, esp)], body, code![pop(ebp), { RETURN }]].concat();
        simplify(&mut ops);
        ops
    }

    #[test]
    fn an_unused_frame_pointer_is_dropped() {
        assert_eq!(simplified(code![mov(eax, ptr(ecx))]), code![mov(eax, ptr(ecx)), { RETURN }]);
    }

    #[test]
    fn locals_are_freed_from_the_frame_pointer() {
        let ops = simplified(code![
            push(edi),
            push(esi),
            sub(sp, 400),
            inc(byte_ptr(bp - 9)),
            add(sp, 400),
            pop(esi),
            pop(edi)
        ]);
        assert_eq!(ops[6..], code![lea(sp, ptr(bp - 8)), pop(esi), pop(edi), pop(ebp), { RETURN }]);
    }
}
