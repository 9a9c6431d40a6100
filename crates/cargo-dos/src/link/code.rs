//! Machine code in a form that can be changed, and then written out at any address.

use iced_x86::{ConditionCode, Decoder, DecoderOptions, Encoder, Instruction};

const RETURN_FAR: u8 = 0xCB;
const RETURN_FAR_AND_POP: u8 = 0xCA;
const CALL_FAR: u8 = 0x9A;
const PUSH_CS: u8 = 0x0E;
pub(super) const CALL_NEAR: u8 = 0xE8;
const JUMP_SHORT: u8 = 0xEB;
const JUMP_NEAR: u8 = 0xE9;
// A condition's number is added to these.
const JUMP_SHORT_IF: u8 = 0x70;
const JUMP_NEAR_IF: u8 = 0x80;
const TWO_BYTE_OPCODE: u8 = 0x0F;

/// The size of a function's address, both as it was linked and as a far address.
pub(super) const ADDRESS_SIZE: usize = 4;

/// One instruction, as it is to be written. A function is named by the address that it was linked at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    /// It is the same at any address.
    Plain(Vec<u8>),
    /// The last four bytes are to be the far address of a function.
    WithPointer(Vec<u8>, u32),
    FarCall(u32),
    /// It pushes CS first, so that the callee's far return works.
    NearCall(u32),
    /// A far return, which also pops this many bytes of arguments.
    Return(u16),
    Jump {
        condition: ConditionCode,
        /// The index of an instruction in the same function.
        target: usize,
        /// Whether its distance takes one byte, and not two.
        is_short: bool,
    },
}

impl Op {
    /// Returns an instruction that neither jumps nor holds a function's address.
    pub(super) fn plain(instruction: &Instruction) -> Self {
        let mut encoder = Encoder::new(16);
        encoder.encode(instruction, 0).expect("the instruction exists in real mode");
        Self::Plain(encoder.take_buffer())
    }

    /// Decodes a plain instruction, or one with a pointer.
    pub(super) fn decode(&self) -> Option<Instruction> {
        let (Self::Plain(bytes) | Self::WithPointer(bytes, _)) = self else { return None };
        Some(Decoder::new(16, bytes, DecoderOptions::NONE).decode())
    }

    /// Returns the machine code. A jump goes `jump_distance` bytes, and a function's address is left blank.
    pub(super) fn encode(&self, jump_distance: i16) -> Vec<u8> {
        let [low, high] = jump_distance.to_le_bytes();
        match self {
            Self::Plain(bytes) | Self::WithPointer(bytes, _) => bytes.clone(),
            Self::FarCall(_) => vec![CALL_FAR, 0, 0, 0, 0],
            Self::NearCall(_) => vec![PUSH_CS, CALL_NEAR, 0, 0],
            Self::Return(0) => vec![RETURN_FAR],
            Self::Return(popped) => [&[RETURN_FAR_AND_POP][..], &popped.to_le_bytes()].concat(),
            // In `ConditionCode`, the conditions follow `None` in the order of their numbers.
            Self::Jump { condition, is_short, .. } => match ((*condition as u8).checked_sub(1), is_short) {
                (None, true) => vec![JUMP_SHORT, low],
                (None, false) => vec![JUMP_NEAR, low, high],
                (Some(number), true) => vec![JUMP_SHORT_IF + number, low],
                (Some(number), false) => vec![TWO_BYTE_OPCODE, JUMP_NEAR_IF + number, low, high],
            },
        }
    }

    pub(super) fn size(&self) -> usize {
        match self {
            Self::Plain(bytes) | Self::WithPointer(bytes, _) => bytes.len(),
            _ => self.encode(0).len(),
        }
    }
}

/// A function, between reading it from the linker's file and writing it to the image.
#[derive(Clone)]
pub(super) struct Body {
    pub(super) linked_address: u32,
    pub(super) ops: Vec<Op>,
}

/// Makes each jump as short as it can be. Returns the offset of each instruction, and then the function's size.
pub(super) fn lay_out(ops: &mut [Op]) -> Vec<usize> {
    let mut jumps = Vec::new();
    let mut sizes = Vec::new();
    for (index, op) in ops.iter_mut().enumerate() {
        if let Op::Jump { is_short, .. } = op {
            *is_short = true;
            jumps.push(index);
        }
        sizes.push(op.size());
    }
    loop {
        let offsets = running_totals(sizes.iter().copied());
        let mut has_changed = false;
        for &index in &jumps {
            if let Op::Jump { target, is_short: is_short @ true, .. } = &mut ops[index]
                && !is_in_short_reach(offsets[index + 1], offsets[*target])
            {
                *is_short = false;
                sizes[index] = ops[index].size();
                has_changed = true;
            }
        }
        if !has_changed {
            return offsets;
        }
    }
}

/// Returns whether a short jump that ends at the offset `from` can go to the offset `to`.
fn is_in_short_reach(from: usize, to: usize) -> bool {
    i8::try_from(to as isize - from as isize).is_ok()
}

/// Returns zero, and then the total after each number.
fn running_totals(numbers: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut total = 0;
    let mut totals = vec![0];
    for number in numbers {
        total += number;
        totals.push(total);
    }
    totals
}
