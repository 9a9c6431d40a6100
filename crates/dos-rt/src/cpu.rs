//! The CPU's features that need assembly: software interrupts, I/O ports and memory outside the data segment.
//!
//! Compiled code assumes that DS = ES = SS, that the direction flag is clear, and that the top half of ESP is zero.
//! Each `asm!` block here restores those before it ends.
//!
//! ```no_run
//! use dos_rt::cpu::{self, FarPointer, Registers};
//! use dos_rt::numbers::{function, interrupt};
//!
//! // SAFETY: this call writes no memory.
//! let version = unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::GET_VERSION, 0)) };
//! let kilobytes: u16 = FarPointer::bios(0x13).read();
//! dos_rt::print(format_args!("DOS {} with {kilobytes} KB\n", cpu::low(version.ax)));
//! ```

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The bit of the flags that most calls set to report a failure.
pub const CARRY_FLAG: u16 = 0x0001;
/// The bit of the flags that is set for a result of zero.
pub const ZERO_FLAG: u16 = 0x0040;
/// The bit of the flags that is set while interrupts are on.
pub const INTERRUPT_FLAG: u16 = 0x0200;

/// The arguments and results of a BIOS or DOS call. DS is always the data segment.
///
/// The assembly in [`interrupt`] depends on the order of the fields.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(missing_docs, reason = "each field is named for its register")]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub di: u16,
    pub es: u16,
    /// Only a result.
    pub flags: u16,
    /// Only an argument.
    pub si: u16,
}

impl Registers {
    /// Returns the registers for a call of function `ah` with the argument `al`. ES is the data segment.
    pub fn call(ah: u8, al: u8) -> Self {
        Self { ax: pair(ah, al), es: data_segment(), ..Self::default() }
    }

    /// Returns whether the carry flag is set, which is how most calls report a failure.
    pub fn carry(&self) -> bool {
        self.flags & CARRY_FLAG != 0
    }
}

/// Joins two bytes into a register's value, as AH and AL make AX.
pub const fn pair(high: u8, low: u8) -> u16 {
    (high as u16) << 8 | low as u16
}

/// Returns the high byte of a register's value.
pub const fn high(pair: u16) -> u8 {
    (pair >> 8) as u8
}

/// Returns the low byte of a register's value.
pub const fn low(pair: u16) -> u8 {
    pair as u8
}

/// Calls a software interrupt, and returns the registers that it leaves.
///
/// # Safety
/// The interrupt must have a handler. Any memory that the call writes must meet the rules for the target of [`copy`].
#[inline(never)]
pub unsafe fn interrupt<const NUMBER: u8>(mut registers: Registers) -> Registers {
    // SAFETY: the caller answers for the call's effects. A handler may change any register, including BP and the
    // top halves, so all of them are saved.
    unsafe {
        asm!(
            "pushal", "pushw %ds", "pushw %es",
            "pushw %ax",
            "movw %ax, %bp",
            "movw 0(%bp), %ax", "movw 2(%bp), %bx", "movw 4(%bp), %cx", "movw 6(%bp), %dx",
            "movw 8(%bp), %di", "movw 10(%bp), %es", "movw 14(%bp), %si",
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

/// Returns the segment that holds the statics and the stack.
#[inline(always)]
pub fn data_segment() -> u16 {
    let segment;
    // SAFETY: it only reads a register, which never changes while Rust code runs.
    unsafe { asm!("movw %ds, {:x}", out(reg) segment, options(att_syntax, pure, nomem, nostack, preserves_flags)) };
    segment
}

/// Returns a pointer's offset in its segment, and exposes its provenance so that assembly may use the offset.
#[inline(always)]
pub fn offset_of<T: ?Sized>(pointer: *const T) -> u16 {
    pointer.expose_provenance() as u16
}

/// Sleeps until the next hardware interrupt, such as a key or a timer tick.
pub fn halt() {
    // SAFETY: nothing halts inside a critical section, so enabling interrupts breaks no lock.
    unsafe { asm!("sti", "hlt", options(nomem)) };
}

/// Runs `work` with interrupts off.
pub fn without_interrupts<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(dos)]
    return critical_section::with(|_| work());
    #[cfg(not(dos))]
    crate::host::needs_dos()
}

/// An I/O port that is one byte wide.
#[derive(Clone, Copy)]
pub struct Port(pub u16);

impl Port {
    /// Reads a byte.
    ///
    /// # Safety
    /// Reading this port must have no effect on memory.
    pub unsafe fn read(self) -> u8 {
        let value;
        // SAFETY: the caller guarantees `nomem`.
        unsafe { asm!("inb %dx, %al", in("dx") self.0, out("al") value, options(att_syntax, nomem, nostack)) };
        value
    }

    /// Writes a byte.
    ///
    /// # Safety
    /// Writing this value must have no effect on memory.
    pub unsafe fn write(self, value: u8) {
        // SAFETY: the caller guarantees `nomem`.
        unsafe { asm!("outb %al, %dx", in("dx") self.0, in("al") value, options(att_syntax, nomem, nostack)) };
    }
}

/// The address `segment * 16 + offset`, laid out as the CPU stores it.
///
/// A real CPU faults on an offset above FFFFh, so a Rust pointer can reach only the data segment.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct FarPointer {
    /// In bytes, from the start of the segment.
    pub offset: u16,
    /// In paragraphs of 16 bytes, from the start of memory.
    pub segment: u16,
}

impl FarPointer {
    /// Returns the address `segment:offset`.
    #[inline(always)]
    pub const fn new(segment: u16, offset: u16) -> Self {
        Self { offset, segment }
    }

    /// Returns the address of a variable in the BIOS data area.
    pub const fn bios(offset: u16) -> Self {
        const BIOS_DATA_SEGMENT: u16 = 0x40;
        Self::new(BIOS_DATA_SEGMENT, offset)
    }

    /// Returns the address of an entry in the interrupt vector table.
    pub const fn vector(number: u8) -> Self {
        Self::new(0, number as u16 * size_of::<Self>() as u16)
    }

    /// Returns the address of something in the data segment. To write through it, pass a `*mut T`.
    #[inline(always)]
    pub fn to<T: ?Sized>(pointer: *const T) -> Self {
        Self::new(data_segment(), offset_of(pointer))
    }

    /// Returns the address `bytes` further on. Its offset is under 16, so almost 64 KB follow it in its segment.
    pub fn plus(self, bytes: usize) -> Self {
        let offset = usize::from(self.offset) + bytes;
        Self::new(self.segment.wrapping_add((offset / 16) as u16), (offset % 16) as u16)
    }

    /// Reads a value. This is safe because every real-mode address can be read, and any bytes make a `T`.
    pub fn read<T: FromBytes + IntoBytes>(self) -> T {
        let mut value = T::new_zeroed();
        self.read_into(value.as_mut_bytes());
        value
    }

    /// Fills `buffer` with the bytes from this address on.
    pub fn read_into(self, buffer: &mut [u8]) {
        // SAFETY: the buffer is borrowed mutably, and any bytes are valid in it. It starts at offset 16 or later in
        // the data segment, so as many bytes fit after a source offset under 16.
        unsafe { copy(self.plus(0), Self::to(buffer.as_mut_ptr()), buffer.len()) };
    }

    /// Reads one byte, in fewer instructions than [`read`](Self::read).
    #[inline(always)]
    pub fn read_byte(self) -> u8 {
        let byte;
        // SAFETY: every real-mode address can be read, and ES is restored from DS.
        unsafe {
            asm!(
                "movw {segment:x}, %es", "movb %es:(%di), {byte}", "pushw %ds", "popw %es",
                segment = in(reg) self.segment,
                byte = lateout(reg_byte) byte,
                in("di") self.offset,
                options(att_syntax, readonly, preserves_flags),
            );
        }
        byte
    }

    /// Writes the bytes of `value` at this address.
    ///
    /// # Safety
    /// Those addresses must meet the rules for the target of [`copy`].
    pub unsafe fn write<T: IntoBytes + Immutable + ?Sized>(self, value: &T) {
        // SAFETY: the caller answers for the target. Both ranges fit their segments, as in `read_into`.
        unsafe { copy(Self::to(value), self.plus(0), size_of_val(value)) };
    }
}

/// Copies `length` bytes, lowest first. Either range may be a Rust value, or be outside the data segment.
///
/// It copies four bytes at a time, so an interrupt never sees half of a vector, or changes half of the tick count.
/// It is always inlined, because every piece of far text that is shown costs one short copy.
///
/// # Safety
/// - Neither range may pass the end of its segment, and `length` must be under 65,536.
/// - The caller must have the right to change the target, so that no other code's state is damaged.
/// - If the target is a Rust value, `to` must come from a pointer that is valid for writing `length` bytes, as for
///   [`core::ptr::copy_nonoverlapping`], and the bytes must be valid for its type before it is next used.
/// - If the source is a Rust value, the two ranges must not overlap.
#[inline(always)]
pub unsafe fn copy(from: FarPointer, to: FarPointer, length: usize) {
    // SAFETY: the caller answers for the ranges. `asm!` cannot name ESI, so it waits in EAX. DS and ES are
    // restored from SS.
    unsafe {
        asm!(
            "xchgl %eax, %esi", "movw %dx, %ds", "movw %bx, %es",
            "movw %cx, %dx", "shrw $2, %cx", "rep movsl",
            "movw %dx, %cx", "andw $3, %cx", "rep movsb",
            "movw %ss, %dx", "movw %dx, %ds", "movw %dx, %es", "movl %eax, %esi",
            inout("ax") from.offset => _,
            inout("dx") from.segment => _,
            inout("di") to.offset => _,
            in("bx") to.segment,
            inout("cx") length as u16 => _,
            options(att_syntax, nostack),
        );
    }
}

/// A 386 has no compare-and-swap, so atomics and locks turn interrupts off instead.
#[cfg(dos)]
mod interrupts_off {
    struct InterruptsOff;
    critical_section::set_impl!(InterruptsOff);

    // SAFETY: there is one CPU, so nothing else runs while interrupts are off.
    unsafe impl critical_section::Impl for InterruptsOff {
        unsafe fn acquire() -> u16 {
            let flags;
            // SAFETY: it only turns interrupts off, and `release` turns them on again.
            unsafe { asm!("pushfw", "popw {:x}", "cli", out(reg) flags, options(att_syntax)) };
            flags
        }

        unsafe fn release(flags: u16) {
            if flags & super::INTERRUPT_FLAG != 0 {
                // SAFETY: interrupts were on before `acquire`.
                unsafe { asm!("sti") };
            }
        }
    }
}
