//! Lets a program have more than 64 KB of code, by making every call far.
//!
//! Each function is rewritten and placed in one of several code segments. A call
//! within a segment pushes CS and is near, which is shorter and needs no relocation.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result};
use dos_rt::executable::PARAGRAPH;

use super::code::{ADDRESS_SIZE, Body, Op, lay_out};
use super::elf::Elf;
use super::order::order_by_likeness;
use super::refusal::{Cause, Refusal};
use super::rewrite::{add_stack_check, rewrite};
use super::stack;

/// A near call across most of a segment wraps around it, which QEMU 7.2 forgets to do if the
/// unwrapped address is in the caller's page. So the last 4 KB of each segment are left out.
const MAX_SEGMENT_SIZE: usize = 0x1_0000 - 0x1000;
/// The size of each half of a far address, and of a near call's distance.
const WORD_SIZE: usize = 2;

/// An address whose segment counts from the start of the image.
#[derive(Clone, Copy)]
pub(super) struct FarAddress {
    pub(super) segment: u16,
    pub(super) offset: u16,
}

impl FarAddress {
    fn image_offset(self) -> usize {
        usize::from(self.segment) * PARAGRAPH + usize::from(self.offset)
    }
}

/// The initialized part of a program's memory: the code, the far text, then the start of the data segment.
///
/// A function is named by the address that it was linked at.
#[derive(Default)]
pub(super) struct FarImage {
    pub(super) bytes: Vec<u8>,
    pub(super) code_size: usize,
    data_start: usize,
    /// Where each function now is.
    addresses: HashMap<u32, FarAddress>,
    /// The offsets that hold a far address, each with its function.
    pointers: BTreeMap<usize, u32>,
    /// The offsets that hold the distance of a near call, each with its callee.
    near_calls: Vec<(usize, u32)>,
}

impl FarImage {
    /// Rewrites a program. If it has stack checks, each function makes sure that there is room for its frame.
    pub(super) fn of(elf: &Elf, has_stack_checks: bool) -> Result<Self> {
        let pointers: BTreeMap<u32, u32> =
            elf.function_pointers.iter().map(|pointer| (pointer.location, pointer.target)).collect();
        let mut functions = Vec::new();
        for function in &elf.functions {
            let code = elf.code.between(function.start, function.end);
            functions.push(rewrite(function, code, &pointers).map_err(|reason| {
                Refusal {
                    cause: Cause::Instruction,
                    problem: format!("{} cannot run in real mode: {reason}. It is reached through", function.name),
                    culprits: elf.calls_to(function),
                    advice:
                        "If that function is yours, change its assembly, or split it if it is too long. If it is in a \
                    crate, turn off the crate's assembly, often with `default-features = false`."
                            .into(),
                }
            })?);
        }
        if has_stack_checks {
            let lowest = stack::lowest_stack_pointers(elf)?;
            for body in &mut functions {
                if let Some(&lowest) = lowest.get(&body.linked_address) {
                    add_stack_check(body, lowest, elf.symbol(stack::ON_OVERFLOW)?)?;
                }
            }
        }
        let mut image = Self::of_functions(order_by_likeness(functions));
        image.code_size = image.bytes.len();
        image.bytes.extend(&elf.far_text);
        image.data_start = image.bytes.len().next_multiple_of(PARAGRAPH);
        image.bytes.resize(image.data_start + elf.data.address as usize, 0);
        image.bytes.extend(&elf.data.bytes);
        for (&location, &function) in &pointers {
            let is_in_data = location < elf.code.address;
            if is_in_data {
                image.pointers.insert(image.data_start + location as usize, function);
            }
        }
        image.fill_in_addresses()?;
        Ok(image)
    }

    pub(super) fn address_of(&self, function: u32) -> Result<FarAddress> {
        self.addresses.get(&function).copied().with_context(|| format!("no function starts at {function:#x}"))
    }

    pub(super) fn data_segment(&self) -> u16 {
        (self.data_start / PARAGRAPH) as u16
    }

    /// Returns the bytes that the program needs to run: the image, the rest of its data segment, and its far memory.
    pub(super) fn memory_size(&self, elf: &Elf) -> Result<usize> {
        let data_segment = (elf.symbol("memory_end")? as usize).next_multiple_of(PARAGRAPH);
        // A linker script may have no far memory.
        let far_memory = elf.symbol("far_memory_size").unwrap_or(0) as usize;
        Ok(self.data_start + data_segment + far_memory)
    }

    /// Returns the offsets of the words that hold a segment, in order.
    pub(super) fn relocations(&self) -> impl ExactSizeIterator<Item = usize> {
        self.pointers.keys().map(|pointer| pointer + WORD_SIZE)
    }

    /// Divides the functions among as many segments as they need.
    fn of_functions(functions: Vec<Body>) -> Self {
        let mut image = Self::default();
        for functions in divide(functions) {
            let segment_start = image.bytes.len();
            let segment = (segment_start / PARAGRAPH) as u16;
            for function in functions {
                let offset = (image.bytes.len() - segment_start) as u16;
                image.addresses.insert(function.linked_address, FarAddress { segment, offset });
                image.add_code(function.ops);
            }
            image.bytes.resize(image.bytes.len().next_multiple_of(PARAGRAPH), 0);
        }
        image
    }

    fn add_code(&mut self, mut ops: Vec<Op>) {
        let start = self.bytes.len();
        let offsets = lay_out(&mut ops);
        for (op, &end) in ops.iter().zip(&offsets[1..]) {
            let jump_distance = match op {
                Op::Jump { target, .. } => offsets[*target].wrapping_sub(end) as i16,
                _ => 0,
            };
            self.bytes.extend(op.encode(jump_distance));
            let end = start + end;
            match *op {
                Op::WithPointer(_, function) | Op::FarCall(function) => {
                    self.pointers.insert(end - ADDRESS_SIZE, function);
                }
                Op::NearCall(callee) => self.near_calls.push((end - WORD_SIZE, callee)),
                _ => {}
            }
        }
    }

    /// Completes the pointers and calls, now that every function has its address.
    fn fill_in_addresses(&mut self) -> Result<()> {
        for (location, function) in self.pointers.clone() {
            let address = self.address_of(function)?;
            self.put_word(location, address.offset);
            self.put_word(location + WORD_SIZE, address.segment);
        }
        for (location, callee) in self.near_calls.clone() {
            let distance = self.address_of(callee)?.image_offset().wrapping_sub(location + WORD_SIZE);
            self.put_word(location, distance as u16);
        }
        Ok(())
    }

    fn put_word(&mut self, offset: usize, value: u16) {
        self.bytes[offset..offset + WORD_SIZE].copy_from_slice(&value.to_le_bytes());
    }
}

/// Divides functions into segments, in order.
fn divide(functions: Vec<Body>) -> Vec<Vec<Body>> {
    let mut segments = Vec::new();
    let mut segment = Vec::new();
    let mut segment_size = 0;
    for mut function in functions {
        let size = lay_out(&mut function.ops)[function.ops.len()];
        if segment_size + size > MAX_SEGMENT_SIZE {
            segments.push(std::mem::take(&mut segment));
            segment_size = 0;
        }
        segment.push(function);
        segment_size += size;
    }
    segments.push(segment);
    segments.iter_mut().for_each(|segment| make_calls_near(segment));
    segments
}

/// Makes the calls near that stay within one segment.
fn make_calls_near(segment: &mut [Body]) {
    let addresses: BTreeSet<u32> = segment.iter().map(|function| function.linked_address).collect();
    for op in segment.iter_mut().flat_map(|function| &mut function.ops) {
        if let Op::FarCall(callee) = *op
            && addresses.contains(&callee)
        {
            *op = Op::NearCall(callee);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::elf::Function;

    const NOP: u8 = 0x90;

    /// Rewrites a function that is linked at 10000h.
    fn image_of(code: &[u8]) -> Result<FarImage> {
        let linked_address = 0x1_0000;
        let function = rewrite(&Function::decode("f", linked_address, code), code, &BTreeMap::new())?;
        Ok(FarImage::of_functions(vec![function]))
    }

    #[test]
    fn calls_and_returns_become_far_and_jumps_follow() {
        // jne over the call; call 10015h; ret 4; ret
        let image = image_of(&[0x75, 6, 0x66, 0xE8, 0x0D, 0, 0, 0, 0x66, 0xC2, 4, 0, 0x66, 0xC3]).unwrap();
        assert_eq!(image.bytes[..11], [0x75, 5, 0x9A, 0, 0, 0, 0, 0xCA, 4, 0, 0xCB]);
        assert_eq!(image.pointers, [(3, 0x1_0015)].into());
    }

    #[test]
    fn a_call_within_a_segment_is_near() {
        // nop; call 10000h
        let mut image = image_of(&[NOP, 0x66, 0xE8, 0xF9, 0xFF, 0xFF, 0xFF]).unwrap();
        image.fill_in_addresses().unwrap();
        assert_eq!(image.bytes[..5], [NOP, 0x0E, 0xE8, 0xFB, 0xFF]);
    }

    #[test]
    fn no_near_call_wraps_around_to_within_a_page_of_itself() {
        let function = |linked_address, only| Body { linked_address, ops: vec![only] };
        for (distance, near_calls) in [(0xE000, 1), (0xFA00, 0)] {
            let filler = || Op::Plain(vec![NOP; distance / 2]);
            let functions = [function(0, filler()), function(1, filler()), function(2, Op::FarCall(0))];
            let image = FarImage::of_functions(functions.into());
            assert_eq!(image.near_calls.len(), near_calls, "{distance:#x}");
        }
    }

    #[test]
    fn a_jump_is_short_if_it_can_be() {
        for (distance, expected) in [(127, &[0x74, 127][..]), (128, &[0x0F, 0x84, 128, 0])] {
            let code = [vec![0x0F, 0x84, distance, 0], vec![NOP; distance.into()]].concat();
            assert!(image_of(&code).unwrap().bytes.starts_with(expected));
        }
    }

    #[test]
    fn bswap_becomes_rotations_that_keep_the_flags() {
        // bswap esi; to pushf; rol si, 8; rol esi, 16; rol si, 8; popf
        let expected = [0x9C, 0xC1, 0xC6, 8, 0x66, 0xC1, 0xC6, 16, 0xC1, 0xC6, 8, 0x9D];
        assert!(image_of(&[0x66, 0x0F, 0xCE]).unwrap().bytes.starts_with(&expected));
    }

    #[test]
    fn what_cannot_be_made_far_fails_the_build() {
        assert!(image_of(&[0xEB, 0xFE]).is_ok(), "a jump within the function");
        assert!(image_of(&[0xEB, 0x11]).is_err(), "a jump to another function");
        assert!(image_of(&[0x66, 0xFF, 0xD0]).is_err(), "an indirect call");
        assert!(image_of(&[0xC3]).is_err(), "a 16-bit return");
    }
}
