//! INT 21h: which call is which, and how each result is reported.

use super::{Failure, Kernel, SavedRegisters, calendar};
use crate::dos::cpu::{self, CARRY_FLAG, FarPointer, Registers, high, pair};
use crate::dos::numbers::{critical, error, function};
use crate::fat::{self, DeviceError};

impl Kernel<'_> {
    /// Serves the call whose registers are on `stack`, and gives the stack to go on with.
    pub(super) fn serve(&mut self, stack: FarPointer) -> FarPointer {
        let mut saved: SavedRegisters = stack.read();
        let mut next_stack = stack;
        let result = match high(saved.ax.word) {
            function::EXIT => return self.exit(),
            function::EXECUTE => match self.execute(&saved, stack) {
                // The caller has been overwritten, and is told nothing.
                Ok(child) if self.state.processes.len() == 1 => return child,
                result => result.map(|child| next_stack = child),
            },
            function::OPEN => self.open(&mut saved),
            function::CREATE => self.create(&mut saved),
            function::CLOSE => self.close(saved.bx.word),
            function::READ => self.read(&mut saved),
            function::WRITE => self.write(&mut saved),
            function::SEEK => self.seek(&mut saved),
            function::DELETE => self.delete(&saved),
            function::RENAME => self.rename(&saved),
            function::FIND_FIRST => self.find_first(&saved),
            function::FIND_NEXT => self.find_next(self.state.transfer_area.read()),
            other => self.answer(other, &mut saved),
        };
        saved.flags &= !CARRY_FLAG;
        if let Err(failure) = result {
            (saved.ax.word, self.state.last_error) = report(failure);
            saved.flags |= CARRY_FLAG;
        }
        // SAFETY: this is where entry.s put them, on the caller's stack.
        unsafe { stack.write(&saved) };
        next_stack
    }

    /// The calls that cannot fail.
    fn answer(&mut self, function: u8, saved: &mut SavedRegisters) -> Result<(), Failure> {
        match function {
            function::GET_DATE => {
                let now = calendar::now();
                (saved.cx.word, saved.dx.word) = (now.year, pair(now.month, now.day));
            }
            function::GET_TIME => {
                let now = calendar::now();
                (saved.cx.word, saved.dx.word) = (pair(now.hour, now.minute), pair(now.second, 0));
            }
            function::SET_TRANSFER_AREA => self.state.transfer_area = saved.address(),
            function::GET_EXTENDED_ERROR => saved.ax.word = self.state.last_error,
            function::PRINT_STRING => print(saved.bytes().take_while(|&byte| byte != b'$')),
            _ => return Err(Failure::Dos(error::INVALID_FUNCTION)),
        }
        Ok(())
    }
}

impl SavedRegisters {
    /// DS:DX, where most calls find their name or their buffer.
    pub(super) fn address(&self) -> FarPointer {
        FarPointer::new(self.ds, self.dx.word)
    }

    pub(super) fn bytes(&self) -> impl Iterator<Item = u8> {
        (0..=usize::from(u16::MAX)).map(|at| self.address().plus(at).read())
    }
}

pub(super) fn print(text: impl Iterator<Item = u8>) {
    const TELETYPE: u8 = 0x0E;
    for code in text {
        // SAFETY: it touches only the screen.
        unsafe { cpu::interrupt::<0x10>(Registers { bx: 0x0007, ..Registers::call(TELETYPE, code) }) };
    }
}

/// Gives the code for AX and the extended code. As in DOS, a failing disk is
/// first told to the program's INT 24h handler; its answer is taken as "Fail".
fn report(failure: Failure) -> (u16, u16) {
    let code = match failure {
        Failure::Dos(code) => return (code, code),
        Failure::Disk(fat::Error::NotFound) => return (error::FILE_NOT_FOUND, error::FILE_NOT_FOUND),
        Failure::Disk(fat::Error::Denied) => return (error::ACCESS_DENIED, error::ACCESS_DENIED),
        Failure::Disk(fat::Error::DirectoryFull) => return (error::ACCESS_DENIED, error::DIRECTORY_FULL),
        Failure::Disk(fat::Error::NotFat) => critical::UNKNOWN_MEDIA,
        Failure::Disk(fat::Error::Device(DeviceError::WriteProtected)) => critical::WRITE_PROTECTED,
        Failure::Disk(fat::Error::Device(DeviceError::Changed)) => critical::DISK_CHANGED,
        Failure::Disk(fat::Error::Device(DeviceError::NotReady)) => critical::NOT_READY,
        Failure::Disk(fat::Error::Device(DeviceError::BadSector) | fat::Error::Corrupt) => critical::BAD_DATA,
    };
    // SAFETY: the handler is entry.s's or a program's, and touches nothing of the kernel's.
    unsafe { cpu::interrupt::<0x24>(Registers { di: code.into(), ..Registers::default() }) };
    (error::ACCESS_DENIED, error::CRITICAL_ERROR)
}
