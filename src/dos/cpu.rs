//! What Rust cannot say: ports, far memory and software interrupts.

use core::arch::asm;

use zerocopy::{FromBytes, Immutable, IntoBytes};

pub(crate) const CARRY_FLAG: u16 = 0x0001;
pub(crate) const ZERO_FLAG: u16 = 0x0040;
pub(crate) const INTERRUPT_FLAG: u16 = 0x0200;

/// What goes into a BIOS or DOS call, and what comes out. DS is always ours.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Registers {
    pub(crate) ax: u16,
    pub(crate) bx: u16,
    pub(crate) cx: u16,
    pub(crate) dx: u16,
    pub(crate) di: u16,
    pub(crate) es: u16,
    pub(crate) flags: u16,
    pub(crate) si: u16,
}

impl Registers {
    /// A call of the function that AH selects, with AL as its argument.
    pub(crate) fn call(ah: u8, al: u8) -> Self {
        Self { ax: pair(ah, al), es: data_segment(), ..Self::default() }
    }

    pub(crate) fn carry(&self) -> bool {
        self.flags & CARRY_FLAG != 0
    }
}

pub(crate) const fn pair(high: u8, low: u8) -> u16 {
    (high as u16) << 8 | low as u16
}

pub(crate) const fn high(pair: u16) -> u8 {
    (pair >> 8) as u8
}

pub(crate) const fn low(pair: u16) -> u8 {
    pair as u8
}

/// Calls a software interrupt.
///
/// # Safety
/// The call must touch only memory that the caller has set aside for it.
#[inline(never)]
pub(crate) unsafe fn interrupt<const NUMBER: u8>(mut registers: Registers) -> Registers {
    // SAFETY: a handler may change any register, the top halves and BP too, so
    // all are saved, and what compiled code assumes is put back.
    unsafe {
        asm!(
            "pushal", "pushw %ds", "pushw %es",
            "pushw %ax",
            "movw %ax, %bp",
            "movw 0(%bp), %ax", "movw 2(%bp), %bx", "movw 4(%bp), %cx", "movw 6(%bp), %dx",
            "movw 8(%bp), %di", "movw 10(%bp), %es",
        "movw 14(%bp), %si",
            "int ${number}",
            "popw %bp",
            "movw %ax, 0(%bp)", "movw %bx, 2(%bp)", "movw %cx, 4(%bp)", "movw %dx, 6(%bp)",
            "movw %di, 8(%bp)", "movw %es, 10(%bp)",
            "pushfw", "popw 12(%bp)",
            "popw %es", "popw %ds", "popal",
            "movzwl %sp, %esp",
            "cld",
            number = const NUMBER,
            in("eax") &raw mut registers,
            options(att_syntax),
        );
    }
    registers
}

pub(crate) fn data_segment() -> u16 {
    let segment;
    // SAFETY: it only reads a register.
    unsafe { asm!("movw %ds, {:x}", out(reg) segment, options(att_syntax, nomem, nostack, preserves_flags)) };
    segment
}

/// Where something of ours lies in the data segment, for DOS or the BIOS to use.
pub(crate) fn offset_of<T: ?Sized>(pointer: *const T) -> u16 {
    pointer.expose_provenance() as u16
}

/// Sleeps until the next key or tick.
pub(crate) fn halt() {
    // SAFETY: we always run with interrupts on, and their handlers are the BIOS's.
    unsafe { asm!("sti", "hlt", options(nomem)) };
}

#[derive(Clone, Copy)]
pub(crate) struct Port(pub(crate) u16);

impl Port {
    /// # Safety
    /// Reading this port must have no effect on memory.
    pub(crate) unsafe fn read(self) -> u8 {
        let value;
        // SAFETY: the caller's promise.
        unsafe { asm!("inb %dx, %al", in("dx") self.0, out("al") value, options(att_syntax, nomem, nostack)) };
        value
    }

    /// # Safety
    /// Writing this value must have no effect on memory.
    pub(crate) unsafe fn write(self, value: u8) {
        // SAFETY: the caller's promise.
        unsafe { asm!("outb %al, %dx", in("dx") self.0, in("al") value, options(att_syntax, nomem, nostack)) };
    }
}

/// An address anywhere in the first megabyte, laid out as the CPU stores one.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct FarPointer {
    pub(crate) offset: u16,
    pub(crate) segment: u16,
}

impl FarPointer {
    pub(crate) const fn new(segment: u16, offset: u16) -> Self {
        Self { offset, segment }
    }

    /// A variable in the BIOS data area.
    pub(crate) const fn bios(offset: u16) -> Self {
        Self::new(0x40, offset)
    }

    /// An entry in the table of interrupt vectors.
    pub(crate) const fn vector(number: u8) -> Self {
        Self::new(0, number as u16 * 4)
    }

    pub(crate) fn to<T: ?Sized>(ours: *const T) -> Self {
        Self::new(data_segment(), offset_of(ours))
    }

    /// The address `bytes` further on, with an offset under 16.
    pub(crate) fn plus(self, bytes: usize) -> Self {
        let offset = usize::from(self.offset) + bytes;
        Self::new(self.segment.wrapping_add((offset >> 4) as u16), offset as u16 & 0xF)
    }

    /// Reading is safe: real mode has no page to fault, and any bytes make a `T`.
    pub(crate) fn read<T: FromBytes + IntoBytes>(self) -> T {
        let mut value = T::new_zeroed();
        self.read_into(value.as_mut_bytes());
        value
    }

    pub(crate) fn read_into(self, buffer: &mut [u8]) {
        // SAFETY: the target is the buffer that we hold.
        unsafe { copy(self, Self::to(buffer.as_mut_ptr()), buffer.len()) };
    }

    /// # Safety
    /// The memory must be the caller's to change, and no Rust value may live there.
    pub(crate) unsafe fn write<T: IntoBytes + Immutable + ?Sized>(self, value: &T) {
        // SAFETY: the caller's promise.
        unsafe { copy(Self::to(value), self, size_of_val(value)) };
    }
}

/// Copies four bytes at a time, so that a vector or the clock is never seen half changed.
///
/// # Safety
/// As for [`FarPointer::write`].
pub(crate) unsafe fn copy(from: FarPointer, to: FarPointer, length: usize) {
    // With offsets under 16, no copy runs off the end of a segment.
    let word = |pointer: FarPointer| -> u32 { zerocopy::transmute!(pointer.plus(0)) };
    // SAFETY: the caller's promise. `asm!` cannot name ESI, so it is saved by hand.
    unsafe {
        asm!(
            "pushl %esi", "pushw %ds", "pushw %es",
            "pushl %eax", "popw %si", "popw %ds",
            "pushl %edi", "popw %di", "popw %es",
            "movw %cx, %ax", "shrw $2, %cx", "rep movsl",
            "movw %ax, %cx", "andw $3, %cx", "rep movsb",
            "popw %es", "popw %ds", "popl %esi",
            inout("eax") word(from) => _,
            inout("edi") word(to) => _,
            inout("ecx") length => _,
            options(att_syntax),
        );
    }
}

struct InterruptsOff;
critical_section::set_impl!(InterruptsOff);

// SAFETY: there is one CPU, so nothing else runs while interrupts are off.
unsafe impl critical_section::Impl for InterruptsOff {
    unsafe fn acquire() -> u16 {
        let flags;
        // SAFETY: `release` puts the flags back.
        unsafe { asm!("pushfw", "popw {:x}", "cli", out(reg) flags, options(att_syntax)) };
        flags
    }

    unsafe fn release(flags: u16) {
        if flags & INTERRUPT_FLAG != 0 {
            // SAFETY: they were on before `acquire`.
            unsafe { asm!("sti") };
        }
    }
}
