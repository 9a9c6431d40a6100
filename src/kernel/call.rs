//! One call of INT 21h or INT 33h: the caller's registers, and the memory that they point to.

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::dos::cpu::{CARRY_FLAG, FarPointer, INTERRUPT_FLAG, high, low};

/// A program's registers, in the order that `int` and entry.s leave them on its stack.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct SavedRegisters {
    // From `pushal`.
    di: Register,
    si: Register,
    bp: Register,
    /// `popal` skips this one.
    sp: Register,
    bx: Register,
    dx: Register,
    cx: Register,
    ax: Register,
    // From entry.s.
    es: u16,
    ds: u16,
    // From `int`.
    return_address: FarPointer,
    flags: u16,
}

/// A 32-bit register.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Register {
    /// The half that DOS uses.
    word: u16,
    top_half: u16,
}

impl SavedRegisters {
    /// Returns the registers that start a program, as DOS sets them.
    pub(super) fn at_start(entry: FarPointer, psp_segment: u16) -> Self {
        Self { ds: psp_segment, es: psp_segment, return_address: entry, flags: INTERRUPT_FLAG, ..Self::new_zeroed() }
    }
}

/// A call that a program is making. Its arguments cannot be changed, so its buffers stay the ones that it gave.
pub(super) struct Call {
    stack: FarPointer,
    registers: SavedRegisters,
}

/// The registers that a successful call changes.
#[derive(Default)]
pub(super) struct Reply {
    pub(super) ax: Option<u16>,
    pub(super) bx: Option<u16>,
    pub(super) cx: Option<u16>,
    pub(super) dx: Option<u16>,
}

impl Reply {
    pub(super) fn ax(value: u16) -> Self {
        Self { ax: Some(value), ..Self::default() }
    }
}

impl Call {
    /// # Safety
    /// `stack` must hold the [`SavedRegisters`] of a call that follows DOS's rules. In particular, the
    /// buffer of a read and the transfer area of a search must be the program's to write.
    pub(super) unsafe fn new(stack: FarPointer) -> Self {
        Self { stack, registers: stack.read() }
    }

    pub(super) fn ax(&self) -> u16 {
        self.registers.ax.word
    }

    /// Returns AH.
    pub(super) fn function(&self) -> u8 {
        high(self.registers.ax.word)
    }

    pub(super) fn al(&self) -> u8 {
        low(self.registers.ax.word)
    }

    pub(super) fn bx(&self) -> u16 {
        self.registers.bx.word
    }

    pub(super) fn cx(&self) -> u16 {
        self.registers.cx.word
    }

    pub(super) fn es(&self) -> u16 {
        self.registers.es
    }

    /// Returns CX and DX as one number.
    pub(super) fn cx_dx(&self) -> u32 {
        u32::from(self.cx()) << 16 | u32::from(self.registers.dx.word)
    }

    /// Returns the address where most calls have their file name or buffer.
    pub(super) fn ds_dx(&self) -> FarPointer {
        FarPointer::new(self.registers.ds, self.registers.dx.word)
    }

    pub(super) fn es_bx(&self) -> FarPointer {
        FarPointer::new(self.es(), self.bx())
    }

    pub(super) fn es_di(&self) -> FarPointer {
        FarPointer::new(self.es(), self.registers.di.word)
    }

    /// Reports success to the caller, and returns the stack that resumes it.
    pub(super) fn succeed(mut self, reply: &Reply) -> FarPointer {
        let registers = &mut self.registers;
        registers.ax.word = reply.ax.unwrap_or(registers.ax.word);
        registers.bx.word = reply.bx.unwrap_or(registers.bx.word);
        registers.cx.word = reply.cx.unwrap_or(registers.cx.word);
        registers.dx.word = reply.dx.unwrap_or(registers.dx.word);
        registers.flags &= !CARRY_FLAG;
        self.store()
    }

    /// Reports a DOS error code to the caller, and returns the stack that resumes it.
    pub(super) fn fail(mut self, code: u16) -> FarPointer {
        self.registers.ax.word = code;
        self.registers.flags |= CARRY_FLAG;
        self.store()
    }

    fn store(self) -> FarPointer {
        // SAFETY: `new` requires that the registers were saved there.
        unsafe { self.stack.write(&self.registers) };
        self.stack
    }
}
