//! Works out how deep a program's stack can get, from its machine code.
//!
//! Direct calls are followed exactly, and recursion through them is an error.
//! An indirect call is taken to reach any function whose address the program
//! holds. Those can reach one another, as `Display` does through `core::fmt`,
//! so the search assumes a limit on how far they nest.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};
use iced_x86::{Code, FlowControl, Instruction, Mnemonic, OpKind, Register};

use super::elf::{Elf, Function};

/// The deepest nest in the source is a log line within a paragraph: five.
const NESTED_INDIRECT_CALLS: u8 = 8;
const RETURN_ADDRESS: u32 = 4;
/// These seem to call themselves, as reporting a failure uses code that can fail.
const FAILURES: [&str; 2] = ["core::str::slice_error_fail", "__rustc::rust_begin_unwind"];

#[derive(Clone, Default)]
pub(super) struct Depth {
    pub(super) bytes: u32,
    pub(super) calls: Vec<String>,
}

/// What one function does to the stack.
#[derive(Default)]
struct Frame {
    deepest: u32,
    /// Each function that it calls, with its own depth at that call.
    calls: Vec<(u32, u32)>,
}

struct Search<'a> {
    elf: &'a Elf,
    frames: HashMap<u32, Frame>,
    indirect_targets: BTreeSet<u32>,
    failures: Vec<u32>,
    /// `None` while a function is being searched.
    depths: HashMap<(u32, u8), Option<Depth>>,
}

pub(super) fn deepest(elf: &Elf) -> Result<Depth> {
    let popped_by = |callee| elf.function_at(callee).map_or(0, bytes_popped_on_return);
    let frames = elf.functions.iter().map(|function| Ok((function.start, frame_of(function, popped_by)?)));
    let mut search = Search {
        elf,
        frames: frames.collect::<Result<_>>()?,
        indirect_targets: elf.function_pointers.iter().map(|pointer| pointer.target).collect(),
        failures: FAILURES.iter().filter_map(|name| elf.symbol(name).ok()).collect(),
        depths: HashMap::new(),
    };
    let mut depth = search.depth(elf.symbol("start")?, NESTED_INDIRECT_CALLS)?;
    if let Ok(dos_interrupt) = elf.symbol("dos_interrupt") {
        depth = std::cmp::max_by_key(depth, search.depth(dos_interrupt, NESTED_INDIRECT_CALLS)?, |depth| depth.bytes);
    }
    // A failure may come at the deepest point, and its report may run on into the moat.
    let (deepest, stack_margin) = (depth.bytes, elf.symbol("stack_guard")? - elf.symbol("stack_margin")?);
    for failure in search.failures.clone() {
        let report = search.depth(failure, NESTED_INDIRECT_CALLS / 2)?;
        depth.bytes += report.bytes;
        depth.calls.extend(report.calls);
    }
    depth.bytes = deepest.max(depth.bytes.saturating_sub(stack_margin));
    Ok(depth)
}

impl Search<'_> {
    fn depth(&mut self, start: u32, nesting_left: u8) -> Result<Depth> {
        let name = &self.elf.function_at(start).with_context(|| format!("no function starts at {start:#x}"))?.name;
        if let Some(known) = self.depths.get(&(start, nesting_left)) {
            return known.clone().with_context(|| format!("{name} is recursive, so its stack has no bound"));
        }
        self.depths.insert((start, nesting_left), None);

        let frame = &self.frames[&start];
        let (mut own, mut below) = (frame.deepest, Depth::default());
        let (calls, callee_nesting) = match nesting_left.checked_sub(1) {
            Some(less) if name.starts_with("__x86_indirect_thunk") => {
                (self.indirect_targets.iter().map(|&target| (target, 0)).collect(), less)
            }
            _ => (frame.calls.clone(), nesting_left),
        };
        for (callee, depth_at_call) in calls {
            if self.failures.contains(&callee) {
                continue;
            }
            let depth = self.depth(callee, callee_nesting)?;
            if depth_at_call + depth.bytes > own + below.bytes {
                (own, below) = (depth_at_call, depth);
            }
        }
        below.bytes += own + RETURN_ADDRESS;
        below.calls.insert(0, format!("{own:>5} {name}"));
        self.depths.insert((start, nesting_left), Some(below.clone()));
        Ok(below)
    }
}

fn bytes_popped_on_return(function: &Function) -> u32 {
    let returns = function.instructions.iter().find(|instruction| instruction.code() == Code::Retnd_imm16);
    returns.map_or(0, |instruction| instruction.immediate16().into())
}

/// How far below the return address ESP is, and EBP if it is a frame pointer.
#[derive(Clone, Copy, Default)]
struct Pointers {
    stack: i64,
    frame: i64,
}

/// Follows every path through a function.
fn frame_of(function: &Function, popped_by: impl Fn(u32) -> u32) -> Result<Frame> {
    let mut frame = Frame::default();
    let mut seen = BTreeSet::new();
    let mut paths = vec![(function.start, Pointers::default())];
    while let Some((address, mut pointers)) = paths.pop() {
        // A call that never returns may be the last thing in its function.
        let Ok(index) = function.instructions.binary_search_by_key(&address, Instruction::ip32) else { continue };
        if !seen.insert(address) {
            continue;
        }
        let instruction = &function.instructions[index];
        let (flow, target) = (instruction.flow_control(), Function::target_of(instruction));
        if flow == FlowControl::Call {
            frame.calls.push((target, pointers.stack.max(0) as u32));
            pointers.stack -= i64::from(popped_by(target));
        } else if flow != FlowControl::Interrupt {
            step(instruction, &mut pointers).with_context(|| format!("in {} at {address:#x}", function.name))?;
        }
        frame.deepest = frame.deepest.max(pointers.stack.max(0) as u32);

        // What follows a call that never returns belongs to another path, so a
        // jump's view of it must come first: the latest pushed is taken first.
        match flow {
            FlowControl::Call => paths.insert(0, (instruction.next_ip32(), pointers)),
            FlowControl::Next | FlowControl::Interrupt => paths.push((instruction.next_ip32(), pointers)),
            FlowControl::ConditionalBranch => paths.extend([(instruction.next_ip32(), pointers), (target, pointers)]),
            FlowControl::UnconditionalBranch => paths.push((target, pointers)),
            FlowControl::Return | FlowControl::Exception => {}
            _ => bail!("{} has an indirect jump or call at {address:#x}", function.name),
        }
    }
    Ok(frame)
}

fn step(instruction: &Instruction, pointers: &mut Pointers) -> Result<()> {
    let is_register = |operand, register| {
        instruction.op_kind(operand) == OpKind::Register
            && instruction.op_register(operand).full_register32() == register
    };
    let immediate = || instruction.try_immediate(1).map(|value| i64::from(value as i32));
    let displacement = i64::from(instruction.memory_displacement32() as i32);
    if instruction.mnemonic() == Mnemonic::Mov && is_register(0, Register::EBP) && is_register(1, Register::ESP) {
        pointers.frame = pointers.stack;
    } else if is_register(0, Register::ESP) && instruction.mnemonic() != Mnemonic::Push {
        pointers.stack = match (instruction.mnemonic(), instruction.memory_base()) {
            (Mnemonic::Sub, _) => pointers.stack + immediate()?,
            (Mnemonic::Add, _) => pointers.stack - immediate()?,
            (Mnemonic::And, _) => pointers.stack - immediate()?,
            (Mnemonic::Lea, Register::ESP) => pointers.stack - displacement,
            (Mnemonic::Lea, Register::EBP) => pointers.frame - displacement,
            (Mnemonic::Mov, _) if is_register(1, Register::EBP) => pointers.frame,
            // A fresh start at the top of the stack.
            (Mnemonic::Mov, _) if immediate().is_ok() => 0,
            (mnemonic, _) => {
                ensure!(mnemonic == Mnemonic::Movzx, "{mnemonic:?} moves the stack by an unknown amount");
                pointers.stack
            }
        };
    } else {
        pointers.stack -= i64::from(instruction.stack_pointer_increment());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_counts_pushes_locals_and_arguments() {
        // push esi; sub esp, 0x100; push eax; call 0x40; push eax; call 0x40; add esp, 0x100; pop esi; ret
        let code = [
            0x66, 0x56, 0x66, 0x81, 0xEC, 0, 1, 0, 0, 0x66, 0x50, 0x66, 0xE8, 0x2F, 0, 0, 0, 0x66, 0x50, 0x66, 0xE8,
            0x27, 0, 0, 0, 0x66, 0x81, 0xC4, 0, 1, 0, 0, 0x66, 0x5E, 0x66, 0xC3,
        ];
        let frame = frame_of(&Function::decode("f", 0, &code), |_| 4).unwrap();
        assert_eq!((frame.deepest, frame.calls), (0x108, vec![(0x40, 0x108); 2]));
    }

    #[test]
    fn a_frame_of_unknown_size_fails_the_build() {
        let subtract_eax_from_esp = [0x66, 0x29, 0xC4];
        assert!(frame_of(&Function::decode("f", 0, &subtract_eax_from_esp), |_| 0).is_err());
    }
}
