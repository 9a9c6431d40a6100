//! Works out what one function does to the stack.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use iced_x86::{Code, FlowControl, Instruction, Mnemonic, OpKind, Register};

use crate::link::elf::Function;

/// A function's use of the stack, in bytes below its return address.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) deepest: u32,
    pub(super) calls: Vec<Call>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Call {
    /// The address of the function that is called.
    pub(super) callee: u32,
    /// How much of the stack the caller is using at that point.
    pub(super) depth: u32,
}

/// Returns the bytes of its arguments that a function removes from the stack itself.
pub(super) fn bytes_popped_on_return(function: &Function) -> u32 {
    let returns = function.instructions.iter().find(|instruction| instruction.code() == Code::Retnd_imm16);
    returns.map_or(0, |instruction| instruction.immediate16().into())
}

/// How far below the return address ESP is, and EBP if it is a frame pointer.
#[derive(Clone, Copy, Default)]
struct Pointers {
    stack: i64,
    frame: i64,
}

/// Follows every path through a function. `popped_by` returns [`bytes_popped_on_return`] for the callee at an address.
pub(super) fn frame_of(function: &Function, popped_by: impl Fn(u32) -> u32) -> Result<Frame> {
    let mut frame = Frame::default();
    let mut seen = BTreeSet::new();
    let mut paths = vec![(function.start, Pointers::default())];
    while let Some((address, mut pointers)) = paths.pop() {
        // A call that never returns may be the last thing in its function.
        let Ok(index) = function.instructions.binary_search_by_key(&address, Instruction::ip32) else { continue };
        if !seen.insert(address) {
            continue;
        }
        let instruction = &function.instructions[index];
        let flow = instruction.flow_control();
        let target = Function::target_of(instruction);
        if flow == FlowControl::Call {
            frame.calls.push(Call { callee: target, depth: pointers.stack.max(0) as u32 });
            pointers.stack -= i64::from(popped_by(target));
        } else if flow != FlowControl::Interrupt {
            step(instruction, &mut pointers).with_context(|| format!("in {} at {address:#x}", function.name))?;
        }
        frame.deepest = frame.deepest.max(pointers.stack.max(0) as u32);

        // If a call never returns, the code after it belongs to another path. So
        // the paths after calls are followed last, once every jump has been.
        match flow {
            FlowControl::Call => paths.insert(0, (instruction.next_ip32(), pointers)),
            FlowControl::Next | FlowControl::Interrupt => paths.push((instruction.next_ip32(), pointers)),
            FlowControl::ConditionalBranch => paths.extend([(instruction.next_ip32(), pointers), (target, pointers)]),
            FlowControl::UnconditionalBranch => paths.push((target, pointers)),
            FlowControl::Return | FlowControl::Exception => {}
            _ => bail!("{} has an indirect jump or call at {address:#x}", function.name),
        }
    }
    Ok(frame)
}

/// Applies one instruction's effect on ESP and EBP.
fn step(instruction: &Instruction, pointers: &mut Pointers) -> Result<()> {
    let is_register = |operand, register| {
        instruction.op_kind(operand) == OpKind::Register
            && instruction.op_register(operand).full_register32() == register
    };
    let immediate = || instruction.try_immediate(1).map(|value| i64::from(value as i32));
    let displacement = i64::from(instruction.memory_displacement32() as i32);
    if instruction.mnemonic() == Mnemonic::Mov && is_register(0, Register::EBP) && is_register(1, Register::ESP) {
        pointers.frame = pointers.stack;
    } else if is_register(0, Register::ESP) && instruction.mnemonic() != Mnemonic::Push {
        pointers.stack = match (instruction.mnemonic(), instruction.memory_base()) {
            (Mnemonic::Sub, _) => pointers.stack + immediate()?,
            (Mnemonic::Add, _) => pointers.stack - immediate()?,
            // Aligning with a mask of -n moves ESP by less than n.
            (Mnemonic::And, _) => pointers.stack - immediate()?,
            (Mnemonic::Lea, Register::ESP) => pointers.stack - displacement,
            (Mnemonic::Lea, Register::EBP) => pointers.frame - displacement,
            (Mnemonic::Mov, _) if is_register(1, Register::EBP) => pointers.frame,
            // A fresh start at the top of the stack.
            (Mnemonic::Mov, _) if immediate().is_ok() => 0,
            // This only clears the top half.
            (Mnemonic::Movzx, _) => pointers.stack,
            (mnemonic, _) => bail!("{mnemonic:?} moves the stack by an unknown amount"),
        };
    } else {
        pointers.stack -= i64::from(instruction.stack_pointer_increment());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_counts_pushes_locals_and_arguments() {
        // push esi; sub esp, 0x100; push eax; call 0x40; push eax; call 0x40; add esp, 0x100; pop esi; ret
        let code = [
            0x66, 0x56, 0x66, 0x81, 0xEC, 0, 1, 0, 0, 0x66, 0x50, 0x66, 0xE8, 0x2F, 0, 0, 0, 0x66, 0x50, 0x66, 0xE8,
            0x27, 0, 0, 0, 0x66, 0x81, 0xC4, 0, 1, 0, 0, 0x66, 0x5E, 0x66, 0xC3,
        ];
        let frame = frame_of(&Function::decode("f", 0, &code), |_| 4).unwrap();
        assert_eq!(frame.deepest, 0x108);
        assert_eq!(frame.calls, [Call { callee: 0x40, depth: 0x108 }; 2]);
    }

    #[test]
    fn a_frame_of_unknown_size_fails_the_build() {
        let subtract_eax_from_esp = [0x66, 0x29, 0xC4];
        assert!(frame_of(&Function::decode("f", 0, &subtract_eax_from_esp), |_| 0).is_err());
    }
}
