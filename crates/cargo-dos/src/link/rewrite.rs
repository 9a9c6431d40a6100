//! Rewrites one function with far calls and returns, and short addresses.
//!
//! LLVM's `calll` pushes four bytes, as a far call does, so no stack frame changes.
//! A function jumps only within itself, so each can be written out afresh at any address.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use iced_x86::{Code, FlowControl, Instruction};

use super::addresses;
use super::code::{ADDRESS_SIZE, Body, Op};
use super::elf::Function;

/// Rewrites a function whose machine code is `code`. `pointers` has the function that each linked address points to.
pub(super) fn rewrite(function: &Function, code: &[u8], pointers: &BTreeMap<u32, u32>) -> Result<Body> {
    ensure!(i16::try_from(code.len()).is_ok(), "it is too long for its own jumps");
    let mut ops = Vec::new();
    let mut pointers = pointers.range(function.start..function.end).peekable();
    for instruction in &function.instructions {
        let address = instruction.ip32();
        let target = Function::target_of(instruction);
        let is_jump = instruction.is_jcc_short_or_near() || instruction.is_jmp_short_or_near();
        ops.push(match (instruction.code(), instruction.flow_control()) {
            (Code::Call_rel32_32, _) => Op::FarCall(target),
            (Code::Retnd, _) => Op::Return(0),
            (Code::Retnd_imm16, _) => Op::Return(instruction.immediate16()),
            (Code::Iretw, _) | (_, FlowControl::Next | FlowControl::Interrupt | FlowControl::Exception) => {
                let bytes = code[(address - function.start) as usize..][..instruction.len()].to_vec();
                match pointers.next_if(|(location, _)| **location < instruction.next_ip32()) {
                    Some((&location, &pointee)) => with_pointer(instruction, bytes, location, pointee)?,
                    None => Op::Plain(bytes),
                }
            }
            _ if is_jump && (function.start..=function.end).contains(&target) => {
                let target = function.instructions.partition_point(|other| other.ip32() < target);
                Op::Jump { condition: instruction.condition_code(), target, is_short: true }
            }
            (code, _) => bail!("a {code:?} at {address:#x} cannot be made far"),
        });
    }
    ops.iter_mut().for_each(addresses::shorten);
    Ok(Body { linked_address: function.start, ops })
}

fn with_pointer(instruction: &Instruction, bytes: Vec<u8>, location: u32, function: u32) -> Result<Op> {
    // A function's address may only be the immediate operand, which comes last.
    ensure!(location + ADDRESS_SIZE as u32 == instruction.next_ip32(), "a function is used as data");
    Ok(Op::WithPointer(bytes, function))
}
