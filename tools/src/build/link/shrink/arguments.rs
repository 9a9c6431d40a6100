//! Lets a function pop its own arguments as it returns, in place of each of its callers.

use std::collections::{BTreeMap, BTreeSet};

use iced_x86::{Code, Instruction, Register};

use super::callee;
use super::registers::Parts;
use crate::build::link::code::{Body, Op, jump_targets};

/// The instructions after a call that only remove bytes from the stack, each with its index and those bytes.
type Cleanup = Vec<(usize, u16)>;

/// Moves into each function's returns as much of the cleanup as all of its calls have in common.
pub(super) fn pop_in_callees(functions: &mut [Body], live_after: &[Vec<Parts>], has_unknown_callers: &BTreeSet<u32>) {
    let mut calls: BTreeMap<u32, Vec<(usize, Cleanup)>> = BTreeMap::new();
    for (caller, function) in functions.iter().enumerate().filter(|(_, function)| function.is_compiled) {
        let is_target = jump_targets(&function.ops);
        for (index, op) in function.ops.iter().enumerate() {
            let Some(callee) = callee(op) else { continue };
            let cleanup = (index + 1..function.ops.len())
                .take_while(|&next| !is_target[next])
                .map_while(|next| Some((next, bytes_discarded(&function.ops[next], live_after[caller][next])?)));
            calls.entry(callee).or_default().push((caller, cleanup.collect()));
        }
    }

    for callee in 0..functions.len() {
        let Body { linked_address, is_compiled, .. } = functions[callee];
        if !is_compiled || has_unknown_callers.contains(&linked_address) {
            continue;
        }
        let calls = calls.remove(&linked_address).unwrap_or_default();
        let totals = calls.iter().map(|(_, cleanup)| cleanup.iter().map(|(_, bytes)| bytes).sum::<u16>());
        let common = totals.min().unwrap_or(0);
        for op in &mut functions[callee].ops {
            if let Op::Return(popped) = op {
                *popped += common;
            }
        }
        for (caller, cleanup) in calls {
            reduce(&mut functions[caller].ops, &cleanup, common);
        }
    }
}

/// Returns the bytes that an instruction removes from the stack, if that is all that it does.
fn bytes_discarded(op: &Op, live_after: Parts) -> Option<u16> {
    let instruction = op.decode()?;
    match (instruction.code(), instruction.op0_register()) {
        (Code::Pop_r32, register) if !Parts::of(register).overlaps(live_after) => Some(4),
        (Code::Add_rm16_imm8 | Code::Add_rm16_imm16, Register::SP) => {
            u16::try_from(instruction.immediate(1) as i16).ok()
        }
        _ => None,
    }
}

/// Makes a cleanup remove fewer bytes.
fn reduce(ops: &mut [Op], cleanup: &Cleanup, mut fewer: u16) {
    for &(index, bytes) in cleanup {
        if fewer == 0 {
            return;
        }
        let remaining = bytes.saturating_sub(fewer);
        fewer = fewer.saturating_sub(bytes);
        ops[index] = if remaining == 0 { Op::Removed } else { add_to_stack_pointer(remaining) };
    }
}

fn add_to_stack_pointer(bytes: u16) -> Op {
    let code = if i8::try_from(bytes).is_ok() { Code::Add_rm16_imm8 } else { Code::Add_rm16_imm16 };
    Op::plain(&Instruction::with2(code, Register::SP, i32::from(bytes)).expect("the operands suit the code"))
}

#[cfg(test)]
mod tests {
    use iced_x86::ConditionCode;
    use iced_x86::code_asm::*;

    use super::*;
    use crate::build::link::shrink::testing::*;

    const CALL: Op = Op::FarCall(0);

    #[test]
    fn a_function_pops_what_all_of_its_callers_would() {
        let caller = code![{ CALL }, pop(ecx), pop(edx), { CALL }, add(esp, 20), { RETURN }];
        let [callee, caller] = shrunk_program([vec![Op::Return(4)], caller], &[]);
        assert_eq!(callee, [Op::Return(12)]);
        assert_eq!(caller, code![{ CALL }, { CALL }, add(sp, 12), { RETURN }]);
    }

    #[test]
    fn a_cleanup_stays_if_it_is_used_or_jumped_to_or_a_caller_is_unknown() {
        let cases: [(Vec<Op>, &[u32]); _] = [
            (code![{ CALL }, pop(esi), { RETURN }], &[]),
            (code![{ jump(ConditionCode::e, 2) }, { CALL }, pop(ecx), { RETURN }], &[]),
            (code![{ CALL }, pop(ecx), { RETURN }], &[0]),
        ];
        for (caller, pointed_to) in cases {
            let functions = [vec![RETURN], caller];
            assert_eq!(shrunk_program(functions.clone(), pointed_to), functions);
        }
    }
}
