//! Saves memory by moving each run of instructions that repeats in a segment to a small routine, and calling that.
//!
//! Locals are addressed from BP, so a run that leaves SP alone works the same under one more return address. A run
//! may also end with a call: its routine then jumps to the callee, which returns straight to the caller. Each use costs
//! one or two more instructions, so small functions and short loops, where the time goes, are left as they are.

use std::collections::{BTreeMap, BinaryHeap, HashMap};
use std::ops::Range;

use iced_x86::{Decoder, DecoderOptions, Instruction, Mnemonic, Register};

use super::rewrite::{Rewritten, lay_out};

/// In bytes, like the sizes below.
const MAX_SMALL_FUNCTION: usize = 100;
const MAX_SHORT_LOOP: usize = 100;
const NEAR_CALL_SIZE: usize = 3;
const MAX_RUN_LENGTH: usize = 12;

/// `push ebp`, which starts every compiled function. Those written in assembly may have no usable stack.
const PUSH_EBP: [u8; 2] = [0x66, 0x55];

/// Instructions that are called in place of each of their copies.
pub(super) struct Routine {
    pub(super) code: Vec<u8>,
    /// The call that the run ended with, if any.
    pub(super) call: Option<Rewritten>,
}

/// One instruction of a segment.
struct Slot {
    function: usize,
    index: usize,
    /// Equal instructions have equal numbers. One that cannot be moved has none.
    number: Option<usize>,
    size: usize,
    is_call: bool,
    is_jump_target: bool,
}

/// Equal runs, each named by its first slot.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Repeat {
    saving: isize,
    length: usize,
    starts: Vec<usize>,
}

/// Replaces the runs that repeat in one segment's functions with calls of the routines that it returns.
pub(super) fn outline(functions: &mut [&mut Vec<Rewritten>]) -> Vec<Routine> {
    let slots = slots_of(functions);
    let mut repeats = find_repeats(&slots);
    let mut is_taken = vec![false; slots.len()];
    let mut routines = Vec::new();
    while let Some(repeat) = repeats.pop() {
        let Repeat { length, saving, starts } = repeat;
        let remaining = Repeat::of(
            &slots,
            length,
            starts.into_iter().filter(|&start| !is_taken[start..][..length].contains(&true)),
        );
        if remaining.saving < saving {
            // Better runs have taken some of its copies, so it goes back to wait its turn.
            repeats.extend(Some(remaining).filter(|repeat| repeat.saving > 0));
            continue;
        }
        let mut routine = None;
        for start in remaining.starts {
            is_taken[start..][..length].fill(true);
            let Slot { function, index, .. } = slots[start];
            routine = Some(replace(&mut functions[function][index..][..length], routines.len()));
        }
        routines.extend(routine);
    }
    routines
}

/// Turns a run into a call of the routine with this number, and returns that routine.
fn replace(run: &mut [Rewritten], number: usize) -> Routine {
    let mut routine = Routine { code: Vec::new(), call: None };
    // Jumps name their targets by index, so the instructions are emptied and not removed.
    for instruction in run.iter_mut() {
        match std::mem::replace(instruction, Rewritten::Plain(Vec::new())) {
            Rewritten::Plain(bytes) => routine.code.extend(bytes),
            call => routine.call = Some(call),
        }
    }
    run[0] = Rewritten::CallRoutine { number, returns_far: routine.call.is_some() };
    routine
}

impl Repeat {
    /// Leaves out any copy that overlaps the one before it.
    fn of(slots: &[Slot], length: usize, all_starts: impl Iterator<Item = usize>) -> Self {
        let mut starts: Vec<usize> = Vec::new();
        for start in all_starts {
            if starts.last().is_none_or(|last| last + length <= start) {
                starts.push(start);
            }
        }
        let run = starts.first().map_or(&[][..], |&start| &slots[start..][..length]);
        let size = run.iter().map(|slot| slot.size).sum::<usize>() as isize;
        // A run that ends with a call is called with `push cs` first. Any other needs a return at its end.
        let ends_with_call = isize::from(run.last().is_some_and(|slot| slot.is_call));
        let saving =
            starts.len() as isize * (size - NEAR_CALL_SIZE as isize - ends_with_call) - (size + 1 - ends_with_call);
        Self { saving, length, starts }
    }
}

/// Grows the sets of equal runs one instruction at a time, for as long as a set has two members.
fn find_repeats(slots: &[Slot]) -> BinaryHeap<Repeat> {
    let mut repeats = BinaryHeap::new();
    let mut sets: Vec<Vec<usize>> = vec![(0..slots.len()).collect()];
    for length in 1..=MAX_RUN_LENGTH {
        let mut longer_sets = Vec::new();
        for starts in sets {
            let mut by_last_instruction: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
            for start in starts {
                if let Some(last) = slots.get(start + length - 1)
                    && let Some(number) = last.number
                    && (length == 1 || !(last.is_jump_target || slots[start + length - 2].is_call))
                {
                    by_last_instruction.entry(number).or_default().push(start);
                }
            }
            longer_sets.extend(by_last_instruction.into_values().filter(|starts| starts.len() > 1));
        }
        let found = longer_sets.iter().map(|starts| Repeat::of(slots, length, starts.iter().copied()));
        repeats.extend(found.filter(|repeat| repeat.saving > 0));
        sets = longer_sets;
    }
    repeats
}

fn slots_of(functions: &mut [&mut Vec<Rewritten>]) -> Vec<Slot> {
    let mut numbers: HashMap<(Vec<u8>, Option<u32>), usize> = HashMap::new();
    let mut slots = Vec::new();
    for (function, instructions) in functions.iter_mut().enumerate() {
        let offsets = lay_out(instructions);
        if offsets[instructions.len()] <= MAX_SMALL_FUNCTION || !has_steady_stack(instructions) {
            continue;
        }
        let first = slots.len();
        for (index, instruction) in instructions.iter().enumerate() {
            let key = match instruction {
                Rewritten::Plain(bytes) if is_movable(&decode(bytes)) => Some((bytes.clone(), None)),
                Rewritten::FarCall(callee) | Rewritten::NearCall(callee) => Some((Vec::new(), Some(*callee))),
                _ => None,
            };
            let is_call = key.as_ref().is_some_and(|(_, callee)| callee.is_some());
            let next_number = numbers.len();
            let number = key.map(|key| *numbers.entry(key).or_insert(next_number));
            slots.push(Slot {
                function,
                index,
                number,
                size: offsets[index + 1] - offsets[index],
                is_call,
                is_jump_target: false,
            });
        }
        for (index, instruction) in instructions.iter().enumerate() {
            let Rewritten::Jump { target, .. } = *instruction else { continue };
            if let Some(slot) = slots.get_mut(first + target) {
                slot.is_jump_target = true;
            }
            let body: Range<usize> = target..index;
            if !body.is_empty() && offsets[index] - offsets[target] <= MAX_SHORT_LOOP {
                for slot in &mut slots[first..][body] {
                    slot.number = None;
                }
            }
        }
    }
    slots
}

fn decode(bytes: &[u8]) -> Instruction {
    Decoder::new(16, bytes, DecoderOptions::NONE).decode()
}

/// Returns whether a function was compiled, and never switches to another stack.
fn has_steady_stack(instructions: &[Rewritten]) -> bool {
    let switches_stack = |instruction: &Rewritten| match instruction {
        Rewritten::Plain(bytes) => {
            let decoded = decode(bytes);
            decoded.mnemonic() == Mnemonic::Lss
                || (decoded.op0_register() == Register::SS && decoded.mnemonic() != Mnemonic::Push)
        }
        _ => false,
    };
    matches!(instructions.first(), Some(Rewritten::Plain(bytes)) if *bytes == PUSH_EBP)
        && !instructions.iter().any(switches_stack)
}

/// Returns whether an instruction only computes, with no use of the stack pointer or of a segment register.
fn is_movable(instruction: &Instruction) -> bool {
    use Mnemonic::{
        Adc, Add, And, Cmp, Dec, Imul, Inc, Lea, Mov, Movsx, Movzx, Neg, Not, Or, Sar, Sbb, Shl, Shld, Shr, Shrd, Sub,
        Test, Xor,
    };
    const COMPUTATIONS: [Mnemonic; 23] = [
        Adc, Add, And, Cmp, Dec, Imul, Inc, Lea, Mov, Movsx, Movzx, Neg, Not, Or, Sar, Sbb, Shl, Shld, Shr, Shrd, Sub,
        Test, Xor,
    ];
    let is_special =
        |register: Register| matches!(register, Register::SP | Register::ESP) || register.is_segment_register();
    COMPUTATIONS.contains(&instruction.mnemonic())
        && ![instruction.op0_register(), instruction.op1_register(), instruction.memory_base()]
            .into_iter()
            .any(is_special)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `mov dword [bp-4], 1` and `mov eax, [bp-8]`
    const STORE: [u8; 8] = [0x66, 0xC7, 0x46, 0xFC, 1, 0, 0, 0];
    const LOAD: [u8; 4] = [0x66, 0x8B, 0x46, 0xF8];
    /// `push dword 1000h`
    const PUSH: [u8; 6] = [0x66, 0x68, 0, 0x10, 0, 0];

    fn plain(bytes: &[u8]) -> Rewritten {
        Rewritten::Plain(bytes.to_vec())
    }

    /// Returns a compiled function that has ten copies of a run, with a push after each.
    fn function_with(run: impl Fn() -> Vec<Rewritten>) -> Vec<Rewritten> {
        let copies = (0..10).flat_map(|_| run().into_iter().chain([plain(&PUSH)]));
        std::iter::once(plain(&PUSH_EBP)).chain(copies).collect()
    }

    fn routine_calls(function: &[Rewritten]) -> usize {
        function.iter().filter(|instruction| matches!(instruction, Rewritten::CallRoutine { .. })).count()
    }

    #[test]
    fn a_repeated_run_becomes_a_routine_without_the_pushes_around_it() {
        let mut function = function_with(|| vec![plain(&STORE), plain(&LOAD)]);
        let routines = outline(&mut [&mut function]);
        assert!(matches!(&routines[..], [Routine { code, call: None }] if *code == [&STORE[..], &LOAD].concat()));
        assert_eq!(routine_calls(&function), 10);
    }

    #[test]
    fn a_call_can_only_end_a_run() {
        let mut function = function_with(|| vec![plain(&STORE), Rewritten::NearCall(7)]);
        let routines = outline(&mut [&mut function]);
        assert!(matches!(&routines[..], [Routine { code, call: Some(Rewritten::NearCall(7)) }] if *code == STORE));
    }

    #[test]
    fn no_run_hides_the_target_of_a_jump() {
        let mut function = function_with(|| vec![plain(&STORE), plain(&LOAD)]);
        function.push(Rewritten::Jump { condition: iced_x86::ConditionCode::None, target: 2, is_short: true });
        outline(&mut [&mut function]);
        assert!(matches!(&function[2], Rewritten::Plain(bytes) if *bytes == LOAD));
    }

    #[test]
    fn a_function_that_switches_stacks_is_left_alone() {
        const MOV_SS_AX: [u8; 2] = [0x8E, 0xD0];
        let mut function = function_with(|| vec![plain(&STORE), plain(&LOAD)]);
        function.push(plain(&MOV_SS_AX));
        assert!(outline(&mut [&mut function]).is_empty());
    }
}
