//! Rewrites one function with far calls and returns.
//!
//! LLVM's `calll` pushes four bytes, as a far call does, so no stack frame changes.
//! A function jumps only within itself, so each can be written out afresh at any address.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use iced_x86::{Code, ConditionCode, FlowControl, Instruction};

use super::elf::Function;
use super::shorten::shorten;

const RETURN_FAR: u8 = 0xCB;
const RETURN_FAR_AND_POP: u8 = 0xCA;
const CALL_FAR: u8 = 0x9A;
const PUSH_CS: u8 = 0x0E;
const CALL_NEAR: u8 = 0xE8;
const JUMP_SHORT: u8 = 0xEB;
pub(super) const JUMP_NEAR: u8 = 0xE9;
pub(super) const JUMP_FAR: u8 = 0xEA;
pub(super) const RETURN_NEAR: u8 = 0xC3;
// A condition's number is added to these.
const JUMP_SHORT_IF: u8 = 0x70;
const JUMP_NEAR_IF: u8 = 0x80;
const TWO_BYTE_OPCODE: u8 = 0x0F;

/// The size of a function's address, both as it was linked and as a far address.
pub(super) const ADDRESS_SIZE: usize = 4;

/// One instruction, as it is to be written. A function is named by the address that it was linked at.
pub(super) enum Rewritten {
    Plain(Vec<u8>),
    Return(Vec<u8>),
    /// A near jump to this offset in the image, where another function ends in the same way.
    JumpToEnding(usize),
    /// The last four bytes are to be the far address of a function.
    WithPointer(Vec<u8>, u32),
    FarCall(u32),
    /// It pushes CS first, so that the callee's far return works.
    NearCall(u32),
    /// A near call of one of the segment's shared routines. It pushes CS first if the routine ends in another function.
    CallRoutine {
        number: usize,
        returns_far: bool,
    },
    Jump {
        condition: ConditionCode,
        /// The index of an instruction in the same function.
        target: usize,
        /// Whether its distance takes one byte, and not two.
        is_short: bool,
    },
}

impl Rewritten {
    /// Returns the machine code. A jump goes `jump_distance` bytes, and a function's address is left blank.
    pub(super) fn encode(&self, jump_distance: i16) -> Vec<u8> {
        match self {
            Self::Plain(bytes) | Self::Return(bytes) | Self::WithPointer(bytes, _) => bytes.clone(),
            Self::JumpToEnding(_) => [&[JUMP_NEAR][..], &jump_distance.to_le_bytes()].concat(),
            Self::FarCall(_) => vec![CALL_FAR, 0, 0, 0, 0],
            Self::NearCall(_) => vec![PUSH_CS, CALL_NEAR, 0, 0],
            Self::CallRoutine { returns_far, .. } => {
                let opcodes = if *returns_far { &[PUSH_CS, CALL_NEAR][..] } else { &[CALL_NEAR] };
                [opcodes, &jump_distance.to_le_bytes()].concat()
            }
            Self::Jump { condition, is_short, .. } => {
                let [low, high] = jump_distance.to_le_bytes();
                // In `ConditionCode`, the conditions follow `None` in the order of their numbers.
                match ((*condition as u8).checked_sub(1), is_short) {
                    (None, true) => vec![JUMP_SHORT, low],
                    (None, false) => vec![JUMP_NEAR, low, high],
                    (Some(number), true) => vec![JUMP_SHORT_IF + number, low],
                    (Some(number), false) => vec![TWO_BYTE_OPCODE, JUMP_NEAR_IF + number, low, high],
                }
            }
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Plain(bytes) | Self::WithPointer(bytes, _) => bytes.len(),
            _ => self.encode(0).len(),
        }
    }
}

/// Rewrites a function whose machine code is `code`. `pointers` has the function that each linked address points to.
pub(super) fn rewrite(function: &Function, code: &[u8], pointers: &HashMap<u32, u32>) -> Result<Vec<Rewritten>> {
    ensure!(i16::try_from(code.len()).is_ok(), "it is too long for its own jumps");
    let mut rewritten = Vec::new();
    for instruction in &function.instructions {
        let address = instruction.ip32();
        let target = Function::target_of(instruction);
        let is_jump = instruction.is_jcc_short_or_near() || instruction.is_jmp_short_or_near();
        rewritten.push(match (instruction.code(), instruction.flow_control()) {
            (Code::Call_rel32_32, _) => Rewritten::FarCall(target),
            (Code::Retnd, _) => Rewritten::Return(vec![RETURN_FAR]),
            (Code::Retnd_imm16, _) => {
                let [low, high] = instruction.immediate16().to_le_bytes();
                Rewritten::Return(vec![RETURN_FAR_AND_POP, low, high])
            }
            (Code::Iretw, _) | (_, FlowControl::Next | FlowControl::Interrupt | FlowControl::Exception) => {
                let original = &code[(address - function.start) as usize..][..instruction.len()];
                rewrite_ordinary(instruction, original, pointers)?
            }
            _ if is_jump && (function.start..=function.end).contains(&target) => {
                let target = function.instructions.partition_point(|other| other.ip32() < target);
                Rewritten::Jump { condition: instruction.condition_code(), target, is_short: true }
            }
            (code, _) => bail!("a {code:?} at {address:#x} cannot be made far"),
        });
    }
    Ok(rewritten)
}

/// Rewrites an instruction that is not a call, a return or a jump.
fn rewrite_ordinary(instruction: &Instruction, original: &[u8], pointers: &HashMap<u32, u32>) -> Result<Rewritten> {
    let bytes = shorten(instruction).unwrap_or_else(|| original.to_vec());
    if original.len() <= ADDRESS_SIZE {
        return Ok(Rewritten::Plain(bytes));
    }
    // A function's address may only be the immediate operand, which comes last.
    let immediate = instruction.next_ip32() - ADDRESS_SIZE as u32;
    ensure!((instruction.ip32()..immediate).all(|at| !pointers.contains_key(&at)), "a function is used as data");
    Ok(match pointers.get(&immediate) {
        Some(&function) => Rewritten::WithPointer(bytes, function),
        None => Rewritten::Plain(bytes),
    })
}

/// Lengthens the jumps that need it. Returns the offset of each instruction, and then the function's length.
pub(super) fn lay_out(instructions: &mut [Rewritten]) -> Vec<usize> {
    loop {
        let mut offsets = vec![0];
        let mut length = 0;
        for instruction in instructions.iter() {
            length += instruction.len();
            offsets.push(length);
        }
        let mut has_changed = false;
        for (instruction, &end) in instructions.iter_mut().zip(&offsets[1..]) {
            if let Rewritten::Jump { target, is_short, .. } = instruction
                && *is_short
                && i8::try_from(offsets[*target] as isize - end as isize).is_err()
            {
                *is_short = false;
                has_changed = true;
            }
        }
        if !has_changed {
            return offsets;
        }
    }
}
