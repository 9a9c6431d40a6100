//! Works out how deep a program's stack can get, from its machine code.
//!
//! Direct calls are followed exactly, and recursion through them is an error unless the program allows it.
//! An indirect call is taken to reach any function whose address the program
//! holds. Those can reach one another, as `Display` does through `core::fmt`,
//! so the search assumes a limit on how far they nest.

mod frame;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail};

use super::elf::{Elf, Function};
use super::refusal::{Cause, Refusal};
use frame::{Call, Frame, bytes_popped_on_return, frame_of};

/// The bytes that the BIOS, a mouse driver and DOS may put on a program's stack, all at once.
pub(super) const INTERRUPT_RESERVE: u32 = 1024;
/// The function of `dos-rt` that reports an overflow.
pub(super) const ON_OVERFLOW: &str = "stack_overflow";
const RETURN_ADDRESS_SIZE: u32 = 4;
/// The compiler sends every indirect call through a function whose name starts with this.
const THUNK_PREFIX: &str = "__x86_indirect_thunk";
/// These seem to be recursive, because reporting a panic uses code that can panic. They are counted once each.
const PANIC_FUNCTIONS: [&str; 2] = ["core::str::slice_error_fail", "__rustc::rust_begin_unwind"];

/// What a program is measured against.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The bytes of memory that it may take in all.
    pub memory: u32,
    /// How deep calls through pointers are taken to nest.
    pub nested_pointer_calls: u8,
    /// The symbols of functions that each start on an empty stack, and are never called through a pointer.
    pub interrupt_handlers: &'a [&'a str],
}

/// The deepest chain of calls from some function.
#[derive(Clone, Debug, Default)]
pub(super) struct Depth {
    pub(super) bytes: u32,
    /// One line for each function in the chain, with the bytes that it adds.
    pub(super) calls: Vec<String>,
}

/// Returns the deepest that the stack can get. Where recursion is allowed, it counts each function only once.
pub(super) fn deepest(elf: &Elf, limits: Limits) -> Result<Depth> {
    let addresses = |names: &[&str]| -> Vec<u32> { names.iter().filter_map(|name| elf.symbol(name).ok()).collect() };
    let handlers = addresses(limits.interrupt_handlers);
    let panic_functions = addresses(&PANIC_FUNCTIONS);
    let pointed_to = elf.function_pointers.iter().map(|pointer| pointer.target);
    let indirect_targets = pointed_to.filter(|target| !handlers.contains(target)).collect();
    let mut search = Search::new(&elf.functions, indirect_targets, &panic_functions)?;
    search.allows_recursion = elf.allows_recursion();

    let mut depth = search.depth(elf.symbol("start")?, limits.nested_pointer_calls)?;
    for handler in handlers {
        let handler_depth = search.depth(handler, limits.nested_pointer_calls)?;
        if handler_depth.bytes > depth.bytes {
            depth = handler_depth;
        }
    }

    // A panic may come at the deepest point. Its report may overflow into the margin below the stack.
    let mut with_panic = depth.bytes;
    for &function in &panic_functions {
        let report = search.depth(function, limits.nested_pointer_calls / 2)?;
        with_panic += report.bytes;
        depth.calls.extend(report.calls);
    }
    let stack_margin = elf.symbol("stack_guard")? - elf.symbol("stack_margin")?;
    depth.bytes = depth.bytes.max(with_panic.saturating_sub(stack_margin));
    Ok(depth)
}

/// Returns, for each function that needs a check, the lowest SP at its start that leaves room for its frame.
pub(super) fn lowest_stack_pointers(elf: &Elf) -> Result<HashMap<u32, u16>> {
    /// A function that calls nothing and takes no more than this is covered by its caller's check.
    const SMALL_FRAME: u32 = 32;
    let floor = elf.symbol("stack_guard")? + INTERRUPT_RESERVE;
    let mut lowest = HashMap::new();
    for (address, (name, frame)) in frames(&elf.functions)? {
        let is_small = frame.calls.is_empty() && frame.deepest <= SMALL_FRAME;
        // These two set SP themselves.
        if !is_small && name != "start" && name != ON_OVERFLOW {
            lowest.insert(address, u16::try_from(floor + frame.deepest).unwrap_or(u16::MAX));
        }
    }
    Ok(lowest)
}

/// Returns each function's name and frame, by its address.
fn frames(functions: &[Function]) -> Result<HashMap<u32, (&str, Frame)>> {
    let popped: HashMap<u32, u32> =
        functions.iter().map(|function| (function.start, bytes_popped_on_return(function))).collect();
    let mut frames = HashMap::new();
    for function in functions {
        let frame = frame_of(function, |callee| popped.get(&callee).copied().unwrap_or(0))?;
        frames.insert(function.start, (function.name.as_str(), frame));
    }
    Ok(frames)
}

enum Visit {
    InProgress,
    Done(Depth),
}

/// A depth-first search of the call graph. A function is named by its address.
struct Search<'a> {
    /// Each function's name and frame.
    functions: HashMap<u32, (&'a str, Frame)>,
    indirect_targets: BTreeSet<u32>,
    /// Calls of these are left out.
    ignored: &'a [u32],
    /// By function, and by how many more indirect calls may nest below it.
    visits: HashMap<(u32, u8), Visit>,
    allows_recursion: bool,
    /// The calls that led to the function that is being visited.
    chain: Vec<&'a str>,
}

impl<'a> Search<'a> {
    fn new(functions: &'a [Function], indirect_targets: BTreeSet<u32>, ignored: &'a [u32]) -> Result<Self> {
        let frames = frames(functions)?;
        Ok(Self {
            functions: frames,
            indirect_targets,
            ignored,
            allows_recursion: false,
            visits: HashMap::new(),
            chain: Vec::new(),
        })
    }

    fn depth(&mut self, function: u32, nesting_left: u8) -> Result<Depth> {
        let &(name, ref frame) =
            self.functions.get(&function).with_context(|| format!("no function starts at {function:#x}"))?;
        match self.visits.get(&(function, nesting_left)) {
            Some(Visit::InProgress) if self.allows_recursion => return Ok(Depth::default()),
            Some(Visit::InProgress) => bail!(Refusal {
                cause: Cause::Recursion,
                problem: format!("{name} is recursive, so its stack has no bound. The calls are"),
                culprits: self.chain.iter().chain([&name]).map(|name| name.to_string()).collect(),
                advice: "Use a loop, or add `recursion = true` to `dos_program!`. An overflow is then a panic.".into(),
            }),
            Some(Visit::Done(depth)) => return Ok(depth.clone()),
            None => self.visits.insert((function, nesting_left), Visit::InProgress),
        };

        self.chain.push(name);
        let mut calls = frame.calls.clone();
        let mut callee_nesting = nesting_left;
        if name.starts_with(THUNK_PREFIX) && nesting_left > 0 {
            calls = self.indirect_targets.iter().map(|&callee| Call { callee, depth: 0 }).collect();
            callee_nesting -= 1;
        }
        let mut own_bytes = frame.deepest;
        let mut deepest = Depth::default();
        for call in calls {
            if self.ignored.contains(&call.callee) {
                continue;
            }
            let callee = self.depth(call.callee, callee_nesting)?;
            if call.depth + callee.bytes > own_bytes + deepest.bytes {
                own_bytes = call.depth;
                deepest = callee;
            }
        }
        self.chain.pop();
        deepest.bytes += own_bytes + RETURN_ADDRESS_SIZE;
        deepest.calls.insert(0, format!("{own_bytes:>5} {name}"));
        self.visits.insert((function, nesting_left), Visit::Done(deepest.clone()));
        Ok(deepest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAX_NESTED_INDIRECT_CALLS: u8 = 8;
    const MAIN: u32 = 0x1_0000;
    const SMALL: u32 = 0x1_0100;
    const LARGE: u32 = 0x1_0200;
    const THUNK: u32 = 0x1_0300;
    const RETURN: [u8; 2] = [0x66, 0xC3];

    /// Assembles a function that has `locals` bytes of variables, and makes these calls.
    fn function(name: &str, start: u32, locals: u32, callees: &[u32]) -> Function {
        let mut code = vec![0x66, 0x81, 0xEC]; // sub esp
        code.extend(locals.to_le_bytes());
        for callee in callees {
            code.extend([0x66, 0xE8]); // call
            let next = start + code.len() as u32 + 4;
            code.extend(callee.wrapping_sub(next).to_le_bytes());
        }
        code.extend([0x66, 0x81, 0xC4]); // add esp
        code.extend(locals.to_le_bytes());
        code.extend(RETURN);
        Function::decode(name, start, &code)
    }

    fn thunk() -> Function {
        // push eax; ret
        Function::decode("__x86_indirect_thunk_eax", THUNK, &[0x66, 0x50, 0x66, 0xC3])
    }

    fn depth_of_main(functions: &[Function], indirect_targets: &[u32]) -> Result<Depth> {
        let mut search = Search::new(functions, indirect_targets.iter().copied().collect(), &[])?;
        search.depth(MAIN, MAX_NESTED_INDIRECT_CALLS)
    }

    #[test]
    fn the_deepest_chain_of_direct_calls_is_found() {
        // `small` is reached twice, which is not recursion.
        let functions = [
            function("main", MAIN, 100, &[SMALL, LARGE]),
            function("small", SMALL, 10, &[]),
            function("large", LARGE, 1000, &[SMALL]),
        ];
        let depth = depth_of_main(&functions, &[]).unwrap();
        assert_eq!(depth.bytes, 104 + 1004 + 14);
        assert_eq!(depth.calls, ["  100 main", " 1000 large", "   10 small"]);
    }

    #[test]
    fn recursion_fails_the_build_by_name() {
        let main = || function("main", MAIN, 0, &[SMALL]);
        let direct = vec![main(), function("small", SMALL, 10, &[SMALL])];
        let mutual = vec![main(), function("small", SMALL, 10, &[LARGE]), function("large", LARGE, 1000, &[SMALL])];
        for functions in [direct, mutual] {
            let error = depth_of_main(&functions, &[]).unwrap_err();
            let expected = "small is recursive, so its stack has no bound. The calls are:\n  main\n  small\n";
            assert!(error.to_string().starts_with(expected), "{error}");
        }
    }

    #[test]
    fn an_indirect_call_may_reach_any_function_whose_address_is_held() {
        let functions = [
            function("main", MAIN, 100, &[THUNK]),
            function("small", SMALL, 10, &[]),
            function("large", LARGE, 1000, &[]),
            thunk(),
        ];
        assert_eq!(depth_of_main(&functions, &[SMALL]).unwrap().bytes, 104 + 4 + 14);
        assert_eq!(depth_of_main(&functions, &[SMALL, LARGE]).unwrap().bytes, 104 + 4 + 1004);
    }

    #[test]
    fn indirect_calls_nest_up_to_the_limit() {
        let functions = [function("main", MAIN, 100, &[THUNK]), function("large", LARGE, 1000, &[THUNK]), thunk()];
        let depth = depth_of_main(&functions, &[LARGE]).unwrap();
        // The last thunk counts its own push, but calls nothing.
        assert_eq!(depth.bytes, 104 + u32::from(MAX_NESTED_INDIRECT_CALLS) * (4 + 1004) + 8);
    }

    #[test]
    fn recursion_behind_an_indirect_call_is_found() {
        let functions = [function("main", MAIN, 0, &[THUNK]), function("small", SMALL, 10, &[SMALL]), thunk()];
        assert!(depth_of_main(&functions, &[SMALL]).is_err());
    }

    #[test]
    fn an_indirect_call_that_avoids_the_thunks_fails_the_build() {
        let call_eax = Function::decode("main", MAIN, &[0x66, 0xFF, 0xD0, 0x66, 0xC3]);
        let error = depth_of_main(&[call_eax], &[]).unwrap_err();
        assert_eq!(error.to_string(), "main has an indirect jump or call at 0x10000");
    }
}
