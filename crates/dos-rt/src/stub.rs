//! The stub that unpacks each program, and the Rust side of its resident part.
//!
//! A program that calls [`run_child`] is laid out so that its stub stays in memory. The stub frees the rest, runs
//! the child, and then starts the program again from `main`. Only what was put in the saved area survives that.
//!
//! The resident memory holds the stub, a [`Mailbox`], the saved area and the stub's stack, in that order.

use core::mem::offset_of;

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::cpu::FarPointer;
use crate::executable::{self, HEADER_SIZE, PARAGRAPH, RESIDENT_SIZE, STUB_SIZE, StubHeader, WORK_AREA_SIZE};
use crate::numbers::{CommandTail, ExecuteParameters};

/// For the stub's calls, and for DOS and any interrupts on top of them.
const STACK_SIZE: usize = 1024;
const MAILBOX_AT: usize = STUB_SIZE;
const SAVED_AREA_AT: usize = MAILBOX_AT + size_of::<Mailbox>();
/// The bytes that a parent can keep while its child runs.
pub(super) const SAVED_AREA_SIZE: usize = RESIDENT_SIZE - STACK_SIZE - SAVED_AREA_AT;
/// The longest path that DOS takes, with its final zero.
const PATH_SIZE: usize = 128;

/// How the child ended.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Outcome {
    /// Why DOS did not start it, or zero if it ran.
    pub(super) dos_error: u16,
    /// One more than the code of the critical error that stopped it from loading, or zero.
    pub(super) critical_error: u8,
    /// The drive of that critical error, where A is 0.
    pub(super) critical_drive: u8,
    /// Valid only if it ran.
    pub(super) exit_code: u8,
    padding: u8,
}

/// What a parent and its stub tell each other.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Mailbox {
    outcome: Outcome,
    parameters: ExecuteParameters,
    command_tail: CommandTail,
    /// DOS copies two of these to the child, which does not use them.
    file_control_block: [u8; 16],
    child_path: [u8; PATH_SIZE],
    /// Where to read the packed data again, if the child needs its memory.
    parent_path: [u8; PATH_SIZE],
}

#[cfg(dos)]
core::arch::global_asm!(
    include_str!("require_386.s"),
    include_str!("stub/plain.s"),
    include_str!("stub/unpack.s"),
    include_str!("stub/inflate.s"),
    include_str!("stub/resident.s"),
    // The linker drops this unless the program uses it, which is how the build knows to keep the stub resident.
    ".pushsection .data.resident_segment, \"aw\"",
    ".balign 2",
    ".global resident_segment",
    "resident_segment: .word 0",
    ".popsection",
    stub_header_size = const size_of::<StubHeader>(),
    stub_paragraphs = const STUB_SIZE / PARAGRAPH,
    packed_data_in_file = const HEADER_SIZE + STUB_SIZE,
    work_area_size = const WORK_AREA_SIZE,
    resident_size = const RESIDENT_SIZE,
    stack_size = const STACK_SIZE,
    short_copy_size = const executable::SHORT_COPY_SIZE,
    checksum_rotation = const executable::CHECKSUM_ROTATION,
    damaged_exit_code = const executable::DAMAGED_EXIT_CODE,
    packed_paragraphs = const offset_of!(StubHeader, packed_paragraphs),
    packed_at = const offset_of!(StubHeader, packed_at),
    program_at = const offset_of!(StubHeader, program_at),
    work_area_at = const offset_of!(StubHeader, work_area_at),
    memory_paragraphs = const offset_of!(StubHeader, memory_paragraphs),
    code_paragraphs = const offset_of!(StubHeader, code_paragraphs),
    image_paragraphs = const offset_of!(StubHeader, image_paragraphs),
    relocation_count = const offset_of!(StubHeader, relocation_count),
    entry_offset = const offset_of!(StubHeader, entry_offset),
    entry_segment = const offset_of!(StubHeader, entry_segment),
    data_segment = const offset_of!(StubHeader, data_segment),
    stack_pointer = const offset_of!(StubHeader, stack_pointer),
    resident_link = const offset_of!(StubHeader, resident_link),
    has_run_child = const offset_of!(StubHeader, has_run_child),
    dos_error = const MAILBOX_AT + offset_of!(Mailbox, outcome.dos_error),
    critical_error = const MAILBOX_AT + offset_of!(Mailbox, outcome.critical_error),
    exit_code = const MAILBOX_AT + offset_of!(Mailbox, outcome.exit_code),
    parameters = const MAILBOX_AT + offset_of!(Mailbox, parameters),
    child_path = const MAILBOX_AT + offset_of!(Mailbox, child_path),
    parent_path = const MAILBOX_AT + offset_of!(Mailbox, parent_path),
    options(att_syntax),
);

linked! {
    /// Set by the stub, before any Rust runs.
    static resident_segment: u16;
}

fn resident_address(offset: usize) -> FarPointer {
    FarPointer::new(resident_segment, offset as u16)
}

/// Returns the address of [`SAVED_AREA_SIZE`] bytes that survive [`run_child`].
pub(super) fn saved_area() -> FarPointer {
    resident_address(SAVED_AREA_AT)
}

/// Returns how the last child ended, or `None` if this is the program's first start.
pub(super) fn child_outcome() -> Option<Outcome> {
    let has_run_child = resident_address(offset_of!(StubHeader, has_run_child)).read::<u16>() != 0;
    has_run_child.then(|| resident_address(MAILBOX_AT + offset_of!(Mailbox, outcome)).read())
}

/// Frees this program's memory, runs a child, and then starts this program again.
///
/// Each path must fit 128 bytes and end in a zero. The arguments are cut to the 126 bytes that DOS takes.
///
/// # Safety
/// Nothing outside the program, such as an interrupt vector, may point into its memory.
pub(super) unsafe fn run_child(child_path: &[u8], arguments: &[u8], parent_path: &[u8]) -> ! {
    let mut mailbox = Mailbox::new_zeroed();
    mailbox.child_path[..child_path.len()].copy_from_slice(child_path);
    mailbox.parent_path[..parent_path.len()].copy_from_slice(parent_path);

    let tail = &mut mailbox.command_tail;
    let length = arguments.len().min(tail.text.len() - 1);
    tail.length = length as u8;
    tail.text[..length].copy_from_slice(&arguments[..length]);
    tail.text[length] = b'\r';

    mailbox.parameters = ExecuteParameters {
        environment: 0,
        command_tail: resident_address(MAILBOX_AT + offset_of!(Mailbox, command_tail)),
        file_control_blocks: [resident_address(MAILBOX_AT + offset_of!(Mailbox, file_control_block)); 2],
    };
    let entry: u32 = zerocopy::transmute!(resident_address(size_of::<StubHeader>()));
    // SAFETY: the build reserves the resident memory, and the stub's entry point follows its header. The stub
    // switches to its own stack, and nothing of this program is used again.
    unsafe {
        resident_address(MAILBOX_AT).write(&mailbox);
        // The build turns this into a far return, which is the only far jump that it allows.
        asm!("pushl {entry}", "retl", entry = in(reg) entry, options(att_syntax, noreturn));
    }
}
