//! Moves each run of instructions that repeats in a segment to a small routine, and calls that.
//!
//! Locals are addressed from BP, so a run that leaves SP alone works the same under one more return address. Any other
//! routine first pops its return address into GS, which compiled code never uses. A run may also end with a call. Its
//! routine then makes the return address far and jumps to the callee, which returns straight to the caller.
//!
//! Each use costs two to four more instructions. So hot functions and short loops, where the time goes, are left alone.

use std::collections::{BinaryHeap, HashMap};

use iced_x86::{ConditionCode, Instruction, Mnemonic, Register};

use crate::build::link::code::{Body, Op, compact, jump_targets, lay_out};

/// Drawing a screen runs the functions here for each square, word or character.
const HOT_PATHS: &[&str] = &[
    "[u8]",
    "char as core::fmt",
    "core::fmt::Formatter",
    "core::fmt::num",
    "core::fmt::write",
    "core::iter::sources::from_fn::FromFn<game_night::text::",
    "core::ops::range",
    "core::slice",
    "core::str",
    "dos::console",
    "dos::far::text",
    "dyn core::fmt",
    "games::monopoly::rules::money",
    "games::monopoly::rules::square::",
    "games::monopoly::rules::town",
    "games::monopoly::screens::board::draw_amount",
    "games::monopoly::screens::board::layout",
    "games::monopoly::screens::board::marks",
    "heapless::vec::VecInner<_",
    "str as core::fmt",
    "text::",
    "ui::button::Label",
    "ui::glyphs",
    "ui::help",
    "ui::key_list",
    "ui::pane",
    "ui::style",
];
/// In bytes.
const MAX_SHORT_LOOP: usize = 100;
/// In instructions.
const MAX_RUN_LENGTH: usize = 24;

const POP_GS: [u8; 2] = [0x0F, 0xA9];
const PUSH_GS: [u8; 2] = [0x0F, 0xA8];
const PUSH_CS: [u8; 1] = [0x0E];

/// Returns whether the function with this name is one of the few that most of the time goes on.
pub(in crate::build::link) fn is_hot(name: &str) -> bool {
    let path = name.trim_start_matches(['<', '&']).trim_start_matches("game_night::");
    // A generic function that was compiled for a game's type runs only as often as that game asks.
    HOT_PATHS.iter().any(|hot| path.starts_with(hot)) && !path.contains("::games::")
}

/// What a routine must do to hold an instruction. That of a run is the greatest of its instructions'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Computes,
    UsesStack,
    Calls,
}

impl Kind {
    /// Returns `None` for an instruction that cannot be moved.
    fn of(op: &Op) -> Option<Self> {
        match op {
            Op::FarCall(_) | Op::NearCall(_) => Some(Self::Calls),
            _ => op
                .decode()
                .filter(is_movable)
                .map(|instruction| if uses_stack(&instruction) { Self::UsesStack } else { Self::Computes }),
        }
    }

    /// Returns a run as a routine.
    fn routine(self, run: &[Op]) -> Vec<Op> {
        let plain = |bytes: &[u8]| Op::Plain(bytes.to_vec());
        let (body, ending) = match (self, run) {
            (Self::Computes, _) => return [run, &[Op::NearReturn]].concat(),
            (_, [body @ .., Op::NearCall(callee)]) => {
                (body, vec![plain(&PUSH_CS), plain(&PUSH_GS), Op::NearJump(*callee)])
            }
            (_, [body @ .., Op::FarCall(callee)]) => {
                (body, vec![plain(&PUSH_CS), plain(&PUSH_GS), Op::FarJump(*callee)])
            }
            _ => (run, vec![plain(&PUSH_GS), Op::NearReturn]),
        };
        [&[plain(&POP_GS)], body, &ending].concat()
    }

    /// Returns about how many bytes longer a routine is than its run.
    fn overhead(self) -> isize {
        match self {
            Self::Computes => 1,
            Self::UsesStack | Self::Calls => 5,
        }
    }
}

/// One instruction of a segment.
struct Slot {
    function: usize,
    index: usize,
    /// Equal instructions have equal numbers. One that cannot be moved has none.
    number: Option<usize>,
    kind: Kind,
    size: usize,
    /// Whether a run can only start here, because it is a jump's target or follows a call.
    starts_run: bool,
}

/// Equal runs, each named by its first slot.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Repeat {
    /// The bytes saved, times the run's size. By saving alone, short runs would break up the long ones that contain them.
    priority: isize,
    length: usize,
    kind: Kind,
    starts: Vec<usize>,
}

/// Replaces the runs that repeat in one segment's functions with calls of the routines that it returns.
pub(in crate::build::link) fn outline(functions: &mut [Body]) -> Vec<Vec<Op>> {
    let slots = slots_of(functions);
    let mut repeats = find_repeats(&slots);
    let mut is_taken = vec![false; slots.len()];
    let mut routines = Vec::new();
    while let Some(Repeat { priority, length, mut starts, .. }) = repeats.pop() {
        starts.retain(|&start| !is_taken[start..start + length].contains(&true));
        let Some(remaining) = Repeat::of(&slots, length, &starts) else { continue };
        if remaining.priority < priority {
            // Better runs have taken some of its copies, so it goes back to wait its turn.
            repeats.push(remaining);
            continue;
        }
        let number = routines.len();
        for start in remaining.starts {
            is_taken[start..start + length].fill(true);
            let Slot { function, index, .. } = slots[start];
            let run = &mut functions[function].ops[index..index + length];
            if routines.len() == number {
                routines.push(remaining.kind.routine(run));
            }
            run.fill(Op::Removed);
            run[0] = Op::CallRoutine(number);
        }
    }
    for function in functions {
        compact(&mut function.ops);
    }
    routines
}

impl Repeat {
    /// Leaves out any copy that overlaps the one before it. Returns `None` if a routine would save nothing.
    fn of(slots: &[Slot], length: usize, all_starts: &[usize]) -> Option<Self> {
        const CALL_SIZE: isize = 3;
        let mut starts: Vec<usize> = Vec::new();
        for &start in all_starts {
            if starts.last().is_none_or(|last| last + length <= start) {
                starts.push(start);
            }
        }
        let run = &slots[*starts.first()?..][..length];
        let size = run.iter().map(|slot| slot.size).sum::<usize>() as isize;
        let kind = run.iter().map(|slot| slot.kind).max()?;
        let saving = starts.len() as isize * (size - CALL_SIZE) - size - kind.overhead();
        (saving > 0).then_some(Self { priority: saving * size, length, kind, starts })
    }
}

/// Grows the sets of equal runs one instruction at a time, for as long as a set has two members.
fn find_repeats(slots: &[Slot]) -> BinaryHeap<Repeat> {
    let mut repeats = BinaryHeap::new();
    let mut sets: Vec<Vec<usize>> = vec![(0..slots.len()).collect()];
    for length in 1..=MAX_RUN_LENGTH {
        let mut longer_sets: Vec<Vec<usize>> = Vec::new();
        for starts in sets {
            let mut by_last_instruction = Vec::new();
            for start in starts {
                if let Some(last) = slots.get(start + length - 1)
                    && let Some(number) = last.number
                    && (length == 1 || !last.starts_run)
                {
                    by_last_instruction.push((number, start));
                }
            }
            by_last_instruction.sort_unstable();
            let equal_runs = by_last_instruction.chunk_by(|a, b| a.0 == b.0).filter(|runs| runs.len() > 1);
            longer_sets.extend(equal_runs.map(|runs| runs.iter().map(|&(_, start)| start).collect()));
        }
        repeats.extend(longer_sets.iter().filter_map(|starts| Repeat::of(slots, length, starts)));
        sets = longer_sets;
    }
    repeats
}

fn slots_of(functions: &mut [Body]) -> Vec<Slot> {
    let mut numbers: HashMap<&Op, usize> = HashMap::new();
    let mut slots: Vec<Slot> = Vec::new();
    for (function, Body { ops, is_compiled, is_hot, .. }) in functions.iter_mut().enumerate() {
        let offsets = lay_out(ops);
        if !*is_compiled || *is_hot || ops.iter().any(loads_stack_segment_or_gs) {
            continue;
        }
        let is_target = jump_targets(ops);
        let is_in_short_loop = short_loops(ops, &offsets);
        for (index, op) in ops.iter().enumerate() {
            let kind = Kind::of(op).filter(|_| !is_in_short_loop[index]);
            let next_number = numbers.len();
            slots.push(Slot {
                function,
                index,
                number: kind.map(|_| *numbers.entry(op).or_insert(next_number)),
                kind: kind.unwrap_or(Kind::Computes),
                size: offsets[index + 1] - offsets[index],
                starts_run: index == 0 || is_target[index] || slots[slots.len() - 1].kind == Kind::Calls,
            });
        }
    }
    slots
}

/// Returns whether each instruction is in a short loop.
fn short_loops(ops: &[Op], offsets: &[usize]) -> Vec<bool> {
    let mut is_in_short_loop = vec![false; ops.len()];
    for (index, op) in ops.iter().enumerate() {
        if let Op::Jump { target, .. } = *op
            && target < index
            && offsets[index] - offsets[target] <= MAX_SHORT_LOOP
        {
            is_in_short_loop[target..index].fill(true);
        }
    }
    is_in_short_loop
}

/// Returns whether an instruction is an ordinary one, and not one that only inline assembly would have.
fn is_movable(instruction: &Instruction) -> bool {
    use Mnemonic::*;
    const ORDINARY: &[Mnemonic] = &[
        Adc, Add, And, Bsf, Bsr, Bt, Cdq, Cmp, Dec, Div, Idiv, Imul, Inc, Lea, Mov, Movsb, Movsd, Movsw, Movsx, Movzx,
        Mul, Neg, Not, Or, Pop, Push, Sar, Sbb, Shl, Shld, Shr, Shrd, Stosb, Stosd, Stosw, Sub, Test, Xchg, Xor,
    ];
    // Apart from jumps, only the likes of `sete` have a condition.
    let is_ordinary = ORDINARY.contains(&instruction.mnemonic()) || instruction.condition_code() != ConditionCode::None;
    is_ordinary
        && !instruction.op0_register().is_segment_register()
        && !instruction.op1_register().is_segment_register()
}

/// Inline assembly that does this may have no usable stack, or may need GS.
fn loads_stack_segment_or_gs(op: &Op) -> bool {
    op.decode().is_some_and(|instruction| {
        matches!(instruction.mnemonic(), Mnemonic::Lss | Mnemonic::Lgs)
            || (matches!(instruction.op0_register(), Register::SS | Register::GS)
                && instruction.mnemonic() != Mnemonic::Push)
    })
}

fn uses_stack(instruction: &Instruction) -> bool {
    instruction.is_stack_instruction()
        || [instruction.op0_register(), instruction.op1_register(), instruction.memory_base()]
            .iter()
            .any(|register| matches!(register, Register::SP | Register::ESP))
}

#[cfg(test)]
mod tests {
    use iced_x86::code_asm::*;

    use super::*;
    use crate::build::link::shrink::testing::*;

    /// Returns twenty copies of a run, each followed by an instruction that cannot be moved.
    fn copies(run: Vec<Op>) -> Vec<Op> {
        vec![[run, code![cld()]].concat(); 20].concat()
    }

    /// Returns the function, and the routines.
    fn outlined(ops: Vec<Op>) -> (Vec<Op>, Vec<Vec<Op>>) {
        let mut functions = [compiled(0, ops)];
        let routines = outline(&mut functions);
        (functions[0].ops.clone(), routines)
    }

    fn store_and_load() -> Vec<Op> {
        code![mov(dword_ptr(bp - 4), 1), mov(eax, ptr(bp - 8))]
    }

    #[test]
    fn a_repeated_run_becomes_a_routine() {
        let (function, routines) = outlined(copies(store_and_load()));
        assert_eq!(function, copies(vec![Op::CallRoutine(0)]));
        assert_eq!(routines, [[store_and_load(), vec![Op::NearReturn]].concat()]);
    }

    #[test]
    fn a_routine_that_uses_the_stack_keeps_its_return_address_in_gs() {
        for uses_stack in code![push(dword_ptr(bp - 400)), mov(ptr(esp + 4), eax), lea(eax, ptr(esp + 4))] {
            let (_, routines) = outlined(copies(vec![uses_stack.clone()]));
            assert_eq!(routines, [code![pop(gs), { uses_stack }, push(gs), { Op::NearReturn }]]);
        }
    }

    #[test]
    fn a_call_can_only_end_a_run() {
        let (function, routines) = outlined(copies(code![push(eax), { Op::FarCall(7) }, inc(ax)]));
        assert_eq!(function, copies(code![{ Op::CallRoutine(0) }, inc(ax)]));
        assert_eq!(routines, [code![pop(gs), push(eax), push(cs), push(gs), { Op::FarJump(7) }]]);
    }

    #[test]
    fn no_run_hides_the_target_of_a_jump() {
        let (function, _) = outlined([vec![jump(ConditionCode::e, 2)], copies(store_and_load())].concat());
        assert_eq!(function[..3], [vec![jump(ConditionCode::e, 2)], store_and_load()].concat());
    }

    #[test]
    fn a_short_loop_is_left_alone() {
        let short_loop = [store_and_load(), vec![jump(ConditionCode::e, 0)]].concat();
        let (function, _) = outlined([short_loop.clone(), copies(store_and_load())].concat());
        assert!(function.starts_with(&short_loop));
    }

    #[test]
    fn a_function_that_switches_stacks_or_uses_gs_is_left_alone() {
        for load in code![mov(ss, ax), pop(gs)] {
            let (_, routines) = outlined([copies(store_and_load()), vec![load]].concat());
            assert!(routines.is_empty());
        }
    }
}
