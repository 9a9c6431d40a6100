//! Finds the parts of the registers that are live after each instruction: those whose values may still be used.
//!
//! It assumes that each instruction is narrowed where it can be. So a top half that is only copied or added to another
//! dead one is dead too. Arguments and results are followed through direct calls.

use std::collections::{BTreeMap, BTreeSet};

use iced_x86::{ConditionCode, InstructionInfoFactory, Mnemonic};

use super::narrow::replacements;
use super::registers::{Effects, Parts};
use crate::build::link::code::{Body, Op};

/// What the analysis needs to know of one instruction. A function is named by its index.
enum Step {
    Compute {
        effects: Effects,
        /// For each replacement, what must be dead to allow it, and its effects.
        narrower: Vec<(Parts, Effects)>,
    },
    Call(usize),
    /// Assembly may take an argument in any register.
    CallAssembly,
    Return,
    Jump {
        target: usize,
        /// The flags that it tests. With none, it always jumps.
        tested: Parts,
    },
}

/// The scratch registers that are live where a function starts, and where it returns.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Interface {
    arguments: Parts,
    results: Parts,
}

/// Returns what is live after each instruction of each function. The list of one in assembly is empty.
pub(super) fn analyze(functions: &[Body], has_unknown_callers: &BTreeSet<u32>) -> Vec<Vec<Parts>> {
    let steps = steps_of(functions);
    let mut callers = vec![Vec::new(); functions.len()];
    for (caller, steps) in steps.iter().enumerate() {
        for step in steps {
            if let Step::Call(callee) = *step {
                callers[callee].push(caller);
            }
        }
    }
    let mut interfaces = vec![Interface::default(); functions.len()];
    for (function, interface) in functions.iter().zip(&mut interfaces) {
        if has_unknown_callers.contains(&function.linked_address) {
            interface.results = Parts::SCRATCH;
        }
    }

    // Everything starts dead and the sets only grow, so this ends.
    let mut live_after: Vec<Vec<Parts>> = steps.iter().map(|steps| vec![Parts::NONE; steps.len()]).collect();
    let mut pending: BTreeSet<usize> = (0..functions.len()).collect();
    while !pending.is_empty() {
        for function in std::mem::take(&mut pending) {
            let arguments = solve(&steps[function], function, &interfaces, &mut live_after[function]);
            if grow(&mut interfaces[function].arguments, arguments & Parts::SCRATCH) {
                pending.extend(&callers[function]);
            }
            for (step, &live) in steps[function].iter().zip(&live_after[function]) {
                if let Step::Call(callee) = *step
                    && grow(&mut interfaces[callee].results, live & Parts::SCRATCH)
                {
                    pending.insert(callee);
                }
            }
        }
    }
    live_after
}

/// Adds to a set, and returns whether that changed it.
fn grow(set: &mut Parts, more: Parts) -> bool {
    let is_larger = more - *set != Parts::NONE;
    *set |= more;
    is_larger
}

/// Fills in `live_after` for one function, and returns what is live at its start.
fn solve(steps: &[Step], function: usize, interfaces: &[Interface], live_after: &mut [Parts]) -> Parts {
    let preserved = Parts::REGISTERS - Parts::SCRATCH;
    // Only a call that never returns can be followed by the function's end.
    let mut live_before = vec![Parts::NONE; steps.len() + 1];
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for (index, step) in steps.iter().enumerate().rev() {
            let live = match *step {
                Step::Return => preserved | interfaces[function].results,
                Step::Jump { target, tested: Parts::NONE } => live_before[target],
                Step::Jump { target, .. } => live_before[target] | live_before[index + 1],
                _ => live_before[index + 1],
            };
            live_after[index] = live;
            let before = match step {
                Step::Compute { effects, narrower } => {
                    let allowed = narrower.iter().find(|(must_be_dead, _)| !must_be_dead.overlaps(live));
                    allowed.map_or(effects, |(_, effects)| effects).live_before(live)
                }
                Step::Call(callee) => (live & preserved) | interfaces[*callee].arguments,
                Step::CallAssembly => Parts::REGISTERS,
                Step::Return => live,
                Step::Jump { tested, .. } => live | *tested,
            };
            has_changed |= grow(&mut live_before[index], before);
        }
    }
    live_before[0]
}

fn steps_of(functions: &[Body]) -> Vec<Vec<Step>> {
    let compiled = functions.iter().enumerate().filter(|(_, function)| function.is_compiled);
    let indexes: BTreeMap<u32, usize> = compiled.map(|(index, function)| (function.linked_address, index)).collect();
    let factory = &mut InstructionInfoFactory::new();
    let mut step_of = |op: &Op| match *op {
        Op::FarCall(callee) => indexes.get(&callee).map_or(Step::CallAssembly, |&index| Step::Call(index)),
        Op::Return(_) => Step::Return,
        Op::Jump { condition, target, .. } => Step::Jump { target, tested: flags_tested_by(condition) },
        _ => Step::Compute {
            effects: op.decode().map(|instruction| Effects::of(&instruction, factory)).unwrap_or_default(),
            narrower: replacements(op)
                .iter()
                .map(|narrow| (narrow.differs_in, narrow_effects(&narrow.op, factory)))
                .collect(),
        },
    };
    let steps =
        |function: &Body| if function.is_compiled { function.ops.iter().map(&mut step_of).collect() } else { vec![] };
    functions.iter().map(steps).collect()
}

fn narrow_effects(op: &Op, factory: &mut InstructionInfoFactory) -> Effects {
    let Some(instruction) = op.decode() else { return Effects::default() };
    let mut effects = Effects::of(&instruction, factory);
    // It may name 32-bit registers, but their top halves do not reach its 16-bit result.
    if instruction.mnemonic() == Mnemonic::Lea {
        effects.reads = effects.reads - Parts::TOP_HALVES;
    }
    effects
}

fn flags_tested_by(condition: ConditionCode) -> Parts {
    use iced_x86::RflagsBits as Flag;
    Parts::flags(match condition {
        ConditionCode::None => Flag::NONE,
        ConditionCode::o | ConditionCode::no => Flag::OF,
        ConditionCode::b | ConditionCode::ae => Flag::CF,
        ConditionCode::e | ConditionCode::ne => Flag::ZF,
        ConditionCode::be | ConditionCode::a => Flag::CF | Flag::ZF,
        ConditionCode::s | ConditionCode::ns => Flag::SF,
        ConditionCode::p | ConditionCode::np => Flag::PF,
        ConditionCode::l | ConditionCode::ge => Flag::SF | Flag::OF,
        ConditionCode::le | ConditionCode::g => Flag::SF | Flag::OF | Flag::ZF,
    })
}

#[cfg(test)]
mod tests {
    use iced_x86::code_asm::*;

    use super::*;
    use crate::build::link::shrink::testing::*;

    #[test]
    fn a_use_at_the_top_of_a_loop_keeps_a_value_from_its_bottom() {
        assert_unchanged(code![mov(ptr(di), ecx), mov(ecx, ptr(si)), { jump(ConditionCode::ne, 0) }]);
    }

    #[test]
    fn an_argument_is_as_wide_as_the_last_callee_needs() {
        let caller = |load| code![{ load }, { Op::FarCall(1) }, { RETURN }];
        let [wide, narrow] = code![mov(ecx, ptr(si)), mov(cx, ptr(si))].try_into().unwrap();
        for (store, expected) in code![mov(ptr(di), ecx), mov(ptr(di), cx)].into_iter().zip([wide.clone(), narrow]) {
            let functions = [caller(wide.clone()), vec![Op::FarCall(2), RETURN], vec![store, RETURN]];
            assert_eq!(shrunk_program(functions, &[])[0], caller(expected));
        }
    }

    #[test]
    fn a_result_is_as_wide_as_any_caller_needs_or_whole_if_a_caller_is_unknown() {
        let callee = || code![mov(edx, ptr(si)), { RETURN }];
        let uses_half = || code![{ Op::FarCall(0) }, mov(ptr(di), dx), { RETURN }];
        let uses_all = code![{ Op::FarCall(0) }, mov(ptr(di), edx), { RETURN }];
        assert_eq!(shrunk_program([callee(), uses_half()], &[])[0], code![mov(dx, ptr(si)), { RETURN }]);
        assert_eq!(shrunk_program([callee(), uses_half(), uses_all], &[])[0], callee());
        assert_eq!(shrunk_program([callee(), uses_half()], &[0])[0], callee());
    }

    #[test]
    fn assembly_may_use_any_register() {
        const ASSEMBLY: u32 = 99;
        assert_unchanged(code![mov(edi, ptr(si)), { Op::FarCall(ASSEMBLY) }, pop(edi)]);
    }

    #[test]
    fn an_emulator_may_use_any_register_when_a_wide_port_is_read() {
        assert_unchanged(code![mov(edi, ptr(si)), in_(eax, dx), pop(edi)]);
    }
}
