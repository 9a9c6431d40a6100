//! Which parts of the registers, and which flags, an instruction reads and writes.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use iced_x86::{Code, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, Register, RflagsBits};

/// A set of arithmetic flags and parts of registers. Each register has three parts: for EAX, AL, AH and the top half.
///
/// In octal, each register is one digit, with EAX last. The flags are above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Parts(u32);

impl Parts {
    const FIRST_FLAG: u32 = 24;

    pub(super) const NONE: Self = Self(0);
    pub(super) const REGISTERS: Self = Self(0o7777_7777);
    pub(super) const TOP_HALVES: Self = Self(0o4444_4444);
    /// EAX, ECX and EDX. They hold arguments and results, and a call preserves the other registers.
    pub(super) const SCRATCH: Self = Self(0o777);
    pub(super) const FLAGS: Self = Self::flags(u32::MAX);

    /// Takes [`RflagsBits`].
    pub(super) const fn flags(bits: u32) -> Self {
        use RflagsBits as Flag;
        Self((bits & (Flag::OF | Flag::SF | Flag::ZF | Flag::AF | Flag::CF | Flag::PF)) << Self::FIRST_FLAG)
    }

    /// Returns no parts for a segment register.
    pub(super) fn of(register: Register) -> Self {
        let parts = match register {
            Register::AL | Register::CL | Register::DL | Register::BL => 0b001,
            Register::AH | Register::CH | Register::DH | Register::BH => 0b010,
            _ if register.is_gpr16() => 0b011,
            _ if register.is_gpr32() => 0b111,
            _ => return Self::NONE,
        };
        Self(parts << (3 * register.full_register32().number()))
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Parts {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Parts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Parts {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Parts {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    pub(super) reads: Parts,
    /// What it always writes.
    pub(super) overwrites: Parts,
    /// What it may write.
    pub(super) changes: Parts,
}

impl Effects {
    pub(super) fn of(instruction: &Instruction, factory: &mut InstructionInfoFactory) -> Self {
        if instruction.flow_control() != FlowControl::Next || instruction.code() == Code::In_EAX_DX {
            // An interrupt's handler may do anything. So may an emulator, which takes a read of VMware's port for a call.
            let all = Parts::REGISTERS | Parts::FLAGS;
            return Self { reads: all, overwrites: Parts::NONE, changes: all };
        }
        let flags = Parts::flags(instruction.rflags_modified());
        let mut effects = Self { reads: Parts::flags(instruction.rflags_read()), overwrites: flags, changes: flags };
        for used in factory.info(instruction).used_registers() {
            let parts = Parts::of(used.register());
            let (reads, overwrites, changes) = match used.access() {
                OpAccess::Read | OpAccess::CondRead => (parts, Parts::NONE, Parts::NONE),
                OpAccess::Write => (Parts::NONE, parts, parts),
                OpAccess::CondWrite => (Parts::NONE, Parts::NONE, parts),
                _ => (parts, Parts::NONE, parts),
            };
            effects.reads |= reads;
            effects.overwrites |= overwrites;
            effects.changes |= changes;
        }
        // These leave their result as it was if they find no bit.
        if matches!(instruction.mnemonic(), Mnemonic::Bsf | Mnemonic::Bsr) {
            effects.overwrites = flags;
        }
        effects
    }

    /// Returns what is live before the instruction.
    pub(super) fn live_before(self, live_after: Parts) -> Parts {
        (live_after - self.overwrites) | self.reads
    }
}
