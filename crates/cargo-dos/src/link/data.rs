//! Checks that each kind of data fits its segment, and finds what fills one that is too full.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, bail};

use super::elf::{Elf, Static};
use super::refusal::{self, Cause, Refusal};

/// An offset has 16 bits, and that of the top of the stack is aligned to four bytes.
pub(super) const DATA_SEGMENT_SIZE: u32 = 0xFFFC;
const FAR_SEGMENT_SIZE: u32 = 0x1_0000;

/// Fails if the data segment, the far text or the far memory is over 64 KB.
pub(super) fn check(elf: &Elf) -> Result<()> {
    let size = elf.symbol("memory_end")?;
    if size > DATA_SEGMENT_SIZE {
        let mut items = items_in(elf, 0..elf.symbol("bss_end")?);
        items.push((elf.symbol("stack_size")?, "the stack".into()));
        bail!(Refusal {
            cause: Cause::Data,
            problem: format!(
                "its data is {} bytes over the 64 KB that statics, constants, the heap and the stack share. The largest are",
                size - DATA_SEGMENT_SIZE
            ),
            culprits: refusal::largest(items),
            advice:
                "Make one smaller, or lower stack_size or heap_size. `text!`, `far_cell!` and `far_deque!` of dos_rt \
                keep text and large values outside those 64 KB, and so does a file."
                    .into(),
        });
    }
    for (section, contents) in [(".far_text", "far text is"), (".far_memory", "far cells and deques are")] {
        let addresses = elf.addresses_of(section).unwrap_or_default();
        let size = addresses.len() as u32;
        if size > FAR_SEGMENT_SIZE {
            bail!(Refusal {
                cause: Cause::Data,
                problem: format!("its {contents} {} bytes over 64 KB. The largest are", size - FAR_SEGMENT_SIZE),
                culprits: refusal::largest(items_in(elf, addresses)),
                advice: "Make one smaller, or keep it in a file.".into(),
            });
        }
    }
    Ok(())
}

/// Returns the size and name of each thing at these addresses.
///
/// A constant has no symbol. It is named after something that uses it, and is taken to end where the next thing starts.
fn items_in(elf: &Elf, addresses: Range<u32>) -> Vec<(u32, String)> {
    /// Smaller constants are never the cause, and finding a user is slow.
    const MIN_CONSTANT_SIZE: u32 = 256;
    let statics: Vec<&Static> = elf.statics.iter().filter(|item| addresses.contains(&item.addresses.start)).collect();
    let mut items: Vec<_> = statics.iter().map(|item| (item.addresses.len() as u32, item.name.clone())).collect();

    // For each start, where its address is held if it is a constant.
    let mut starts: BTreeMap<u32, Option<u32>> = statics.iter().map(|item| (item.addresses.start, None)).collect();
    for pointer in elf.data_pointers.iter().filter(|pointer| addresses.contains(&pointer.target)) {
        if !statics.iter().any(|item| item.addresses.contains(&pointer.target)) {
            starts.entry(pointer.target).or_insert(Some(pointer.location));
        }
    }
    let ends = starts.keys().skip(1).chain([&addresses.end]);
    for ((start, held_at), end) in starts.iter().zip(ends) {
        if let Some(location) = *held_at
            && end - start >= MIN_CONSTANT_SIZE
        {
            items.push((end - start, format!("a constant used by {}", user_at(elf, location))));
        }
    }
    items
}

/// Names the static or function at an address. For a function of Rust's library, it names the nearest caller that is not.
fn user_at(elf: &Elf, address: u32) -> String {
    if let Some(function) = elf.functions.iter().find(|function| (function.start..function.end).contains(&address)) {
        let is_in_library = |name: &str| ["core::", "alloc::", "<"].iter().any(|start| name.starts_with(start));
        return elf.calls_to(function).into_iter().rfind(|name| !is_in_library(name)).unwrap_or(function.name.clone());
    }
    let holder = elf.statics.iter().find(|item| item.addresses.contains(&address));
    holder.map_or("another constant".into(), |item| item.name.clone())
}
