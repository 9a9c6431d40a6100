//! Rewrites one function with far calls and returns, and short addresses.
//!
//! LLVM's `calll` pushes four bytes, as a far call does, so no stack frame changes.
//! A function jumps only within itself, so each can be written out afresh at any address.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use iced_x86::{Code, ConditionCode, FlowControl, Instruction, Register};

use super::code::{ADDRESS_SIZE, Body, Op};
use super::elf::Function;
use super::{addresses, cpu};

/// Rewrites a function whose machine code is `code`. `pointers` has the function that each linked address points to.
pub(super) fn rewrite(function: &Function, code: &[u8], pointers: &BTreeMap<u32, u32>) -> Result<Body> {
    ensure!(i16::try_from(code.len()).is_ok(), "it is over 32 KB, which is too long for its own jumps");
    cpu::require_386(function)?;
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
            (Code::Bswap_r32, _) => swap_bytes(instruction.op0_register())?,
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
            (code, _) => bail!("it has a jump, call or return that cannot be made far ({code:?})"),
        });
    }
    ops.iter_mut().for_each(addresses::shorten);
    Ok(Body { linked_address: function.start, ops })
}

/// Returns what a 386 needs in place of the 486's `bswap`, which LLVM emits even when told not to.
fn swap_bytes(register: Register) -> Result<Op> {
    let low_half = Register::AX + register.number() as u32;
    let instructions = [
        // `bswap` changes no flags.
        Instruction::with(Code::Pushfw),
        Instruction::with2(Code::Rol_rm16_imm8, low_half, 8)?,
        Instruction::with2(Code::Rol_rm32_imm8, register, 16)?,
        Instruction::with2(Code::Rol_rm16_imm8, low_half, 8)?,
        Instruction::with(Code::Popfw),
    ];
    Ok(Op::Plain(instructions.iter().flat_map(|instruction| Op::plain(instruction).encode(0)).collect()))
}

/// Makes a function start by calling `on_overflow` if SP is below `lowest`. No flags are in use at that point.
pub(super) fn add_stack_check(body: &mut Body, lowest: u16, on_overflow: u32) -> Result<()> {
    const LENGTH: usize = 3;
    for op in &mut body.ops {
        if let Op::Jump { target, .. } = op {
            *target += LENGTH;
        }
    }
    let check: [Op; LENGTH] = [
        Op::plain(&Instruction::with2(Code::Cmp_rm16_imm16, Register::SP, u32::from(lowest))?),
        Op::Jump { condition: ConditionCode::ae, target: LENGTH, is_short: true },
        Op::FarCall(on_overflow),
    ];
    body.ops.splice(..0, check);
    Ok(())
}

fn with_pointer(instruction: &Instruction, bytes: Vec<u8>, location: u32, function: u32) -> Result<Op> {
    // A function's address may only be the immediate operand, which comes last.
    ensure!(location + ADDRESS_SIZE as u32 == instruction.next_ip32(), "a function is used as data");
    Ok(Op::WithPointer(bytes, function))
}
