//! Makes the compiler's code smaller, without changing what it does. `docs/smaller-code.md` has examples.
//!
//! No pass makes a stack frame larger, so the bound that is worked out from the compiler's code still holds.

mod addresses;
mod arguments;
mod blocks;
mod endings;
mod frames;
mod jumps;
mod liveness;
mod narrow;
mod order;
mod outline;
mod registers;
mod small_values;
#[cfg(test)]
mod testing;

use std::collections::BTreeSet;

pub(super) use endings::Endings;
pub(super) use jumps::chain_jumps;
pub(super) use order::order_by_likeness;
pub(super) use outline::{is_hot, outline};

use super::code::{Body, Op, compact};

/// Runs the passes that do not depend on where a function is. `pointed_to` has those whose addresses the program holds.
pub(super) fn shrink(functions: &mut [Body], pointed_to: &BTreeSet<u32>) {
    // We can change how a function is called only if we can see and change each of its callers.
    let mut has_unknown_callers = pointed_to.clone();
    for function in functions.iter_mut() {
        function.ops.iter_mut().for_each(addresses::shorten);
        if function.is_compiled {
            narrow::join_constants(&mut function.ops);
            blocks::widen(&mut function.ops);
        } else {
            has_unknown_callers.extend(function.ops.iter().filter_map(callee));
        }
    }

    let live_after = liveness::analyze(functions, &has_unknown_callers);
    for (function, live_after) in functions.iter_mut().zip(&live_after) {
        if function.is_compiled {
            narrow::narrow(&mut function.ops, live_after);
            small_values::narrow(&mut function.ops, live_after);
        }
    }
    arguments::pop_in_callees(functions, &live_after, &has_unknown_callers);
    for function in functions.iter_mut().filter(|function| function.is_compiled) {
        compact(&mut function.ops);
        frames::simplify(&mut function.ops);
    }
}

/// Until functions are placed in segments, every call is far.
fn callee(op: &Op) -> Option<u32> {
    match op {
        Op::FarCall(callee) => Some(*callee),
        _ => None,
    }
}
