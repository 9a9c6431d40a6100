//! INT 21h: what each function does, and what runs when no program is left.

use zerocopy::FromZeros;

use super::call::{Call, Reply};
use super::error::Error;
use super::file_calls::{self, FileCalls};
use super::processes::Processes;
use super::{calendar, console};
use crate::dos::cpu::{self, FarPointer, Registers, pair};
use crate::dos::executable::DAMAGED_EXIT_CODE;
use crate::dos::numbers::{CommandTail, ExecuteParameters, Search, error, function, interrupt};
use crate::fat::{self, DeviceError, ShortName};

const MENU: ShortName = ShortName(*b"GAMES   COM");
const INVALID_FUNCTION: Error = Error::Dos(error::INVALID_FUNCTION);
const DRIVE_A: u16 = 0;
const DRIVE_C: u16 = 2;

// The functions that only the stub calls.
const RESIZE_MEMORY: u8 = 0x4A;
const GET_CHILD_EXIT_CODE: u8 = 0x4D;

pub(super) struct Kernel<'a> {
    pub(super) files: FileCalls<'a>,
    pub(super) processes: &'a mut Processes,
}

impl Kernel<'_> {
    /// Serves a call, and returns the stack to continue with.
    pub(super) fn serve(&mut self, call: Call) -> FarPointer {
        let error = match call.function() {
            function::EXIT => return self.exit(call.al()),
            function::EXECUTE => match self.start_child(&call) {
                Ok(child_stack) => {
                    let parent = self.processes.parent().expect("the caller is the parent");
                    parent.suspended_stack = call.succeed(&Reply::default());
                    return child_stack;
                }
                Err(error) => error,
            },
            _ => match self.reply_to(&call) {
                Ok(reply) => return call.succeed(&reply),
                Err(error) => error,
            },
        };
        let codes = error.codes();
        if let Some(code) = codes.critical {
            raise_critical_error(code);
        }
        self.processes.running().last_error = codes.extended;
        call.fail(codes.basic)
    }

    /// Serves a call that returns straight to its caller.
    fn reply_to(&mut self, call: &Call) -> Result<Reply, Error> {
        match call.function() {
            function::OPEN => self.files.open(call),
            function::CREATE => self.files.create(call),
            function::CLOSE => self.files.close(call),
            // SAFETY: the call is a read.
            function::READ => unsafe { self.files.read(call) },
            function::WRITE => self.files.write(call),
            function::SEEK => self.files.seek(call),
            function::DELETE => self.files.delete(call),
            function::RENAME => self.files.rename(call),
            function::FIND_FIRST | function::FIND_NEXT => {
                let transfer_area = self.processes.running().transfer_area;
                let found: Search = if call.function() == function::FIND_FIRST {
                    self.files.find_first(call)?
                } else {
                    self.files.find_next(transfer_area.read())?
                };
                // SAFETY: a `Call` guarantees that the transfer area of a search is the program's to write.
                unsafe { transfer_area.write(&found) };
                Ok(Reply::default())
            }
            function::SET_TRANSFER_AREA => {
                self.processes.running().transfer_area = call.ds_dx();
                Ok(Reply::default())
            }
            function::GET_CURRENT_DRIVE => {
                let is_floppy = self.files.files.volume.device().drive().is_floppy();
                Ok(Reply::ax(if is_floppy { DRIVE_A } else { DRIVE_C }))
            }
            function::GET_DATE => {
                let now = calendar::now();
                Ok(Reply { cx: Some(now.year), dx: Some(pair(now.month, now.day)), ..Reply::default() })
            }
            function::GET_TIME => {
                let now = calendar::now();
                Ok(Reply { cx: Some(pair(now.hour, now.minute)), dx: Some(pair(now.second, 0)), ..Reply::default() })
            }
            function::PRINT_STRING => {
                print_until_dollar(call.ds_dx());
                Ok(Reply::default())
            }
            function::GET_EXTENDED_ERROR => Ok(Reply::ax(self.processes.running().last_error)),
            GET_CHILD_EXIT_CODE => Ok(Reply::ax(self.processes.running().child_exit_code.into())),
            RESIZE_MEMORY => {
                self.processes.resize(call.es(), call.bx())?;
                Ok(Reply::default())
            }
            _ => Err(INVALID_FUNCTION),
        }
    }

    /// Returns the stack that starts the child.
    fn start_child(&mut self, call: &Call) -> Result<FarPointer, Error> {
        const LOAD_AND_RUN: u8 = 0;
        if call.al() != LOAD_AND_RUN {
            return Err(INVALID_FUNCTION);
        }
        let parameters: ExecuteParameters = call.es_bx().read();
        self.processes.start(&mut self.files, file_calls::name_at(call.ds_dx())?, &parameters.command_tail.read())
    }

    /// Ends the running program, and returns the stack to continue with.
    fn exit(&mut self, exit_code: u8) -> FarPointer {
        self.files.close_all();
        let parent_stack = self.processes.parent().map(|parent| {
            parent.child_exit_code = exit_code;
            parent.suspended_stack
        });
        self.processes.end();
        if let Some(stack) = parent_stack {
            return stack;
        }
        // The menu has ended, and there is no DOS to go back to.
        if exit_code == DAMAGED_EXIT_CODE {
            explain_menu_failure(Error::Dos(error::INVALID_FORMAT));
        } else {
            console::show_and_wait(&["It is now safe to switch off.\n\nOr press any key for the menu."]);
        }
        self.start_menu()
    }

    /// Loads the menu, asking for its disk until that works. Returns the stack that starts it.
    pub(super) fn start_menu(&mut self) -> FarPointer {
        loop {
            match self.processes.start(&mut self.files, MENU, &CommandTail::new_zeroed()) {
                Ok(stack) => return stack,
                Err(error) => explain_menu_failure(error),
            }
        }
    }
}

/// Tells the program's critical error handler that the disk has failed. Whatever that answers is taken as "Fail".
fn raise_critical_error(code: u8) {
    let request = Registers { di: code.into(), ..Registers::default() };
    // SAFETY: entry.s installs a handler, and one that a program installs writes only to that program's memory.
    unsafe { cpu::interrupt::<{ interrupt::CRITICAL_ERROR }>(request) };
}

fn explain_menu_failure(error: Error) {
    let cause = match error {
        Error::Disk(fat::Error::NotFound) => "it is not on this disk",
        Error::Disk(fat::Error::Device(DeviceError::NotReady)) => "there is no disk in the drive",
        Error::Disk(fat::Error::Device(DeviceError::Changed)) => "the disk was changed",
        Error::Disk(fat::Error::NotFat | fat::Error::Device(DeviceError::NotFormatted)) => "this disk is not formatted",
        Error::Disk(_) => "the disk is damaged",
        Error::Dos(error::OUT_OF_MEMORY) => "there is not enough memory",
        Error::Dos(_) => "it is damaged",
    };
    console::show_and_wait(&[
        "GAMES.COM did not start:\n",
        cause,
        ".\n\nPut in the Game Night disk,\nand press any key.",
    ]);
}

fn print_until_dollar(text: FarPointer) {
    for offset in 0..usize::from(u16::MAX) {
        match text.plus(offset).read_byte() {
            b'$' => return,
            character => console::print(character),
        }
    }
}
