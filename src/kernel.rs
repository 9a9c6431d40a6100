//! What a boot disk has in DOS's place: just the INT 21h calls that our programs make.
//!
//! The kernel is never re-entered. Every entry saves the caller's registers on
//! the caller's stack and starts afresh on the kernel's; every exit loads
//! registers from whichever stack the kernel names. So starting a program is
//! naming a new stack, and ending one is naming its parent's again.

mod calendar;
mod disk;
mod files;
mod loader;
mod services;

use core::fmt::Write;
use core::panic::PanicInfo;

use heapless::Vec;
use spin::Mutex;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::dos::cpu::{self, FarPointer, Registers};
use crate::dos::numbers::CommandTail;
use crate::dos::video::{self, Notice};
use crate::dos::{crash, keyboard};
use crate::fat::{self, DeviceError, OpenFile, ShortName, Volume};
use disk::BiosDisk;

const LAUNCHER: ShortName = ShortName(*b"GAMES   COM");
/// The vectors that our programs take over.
const HOOKED: [u8; 3] = [0x1B, 0x23, 0x24];
const AMBER_ON_BLACK: u8 = 0x0E;

/// Starts as all zeros, so it takes no room in `KERNEL.SYS`.
static VOLUME: Mutex<Volume<BiosDisk>> = Mutex::new(Volume::new(BiosDisk::UNKNOWN));
static STATE: Mutex<State> = Mutex::new(State {
    files: [const { None }; 4],
    processes: Vec::new(),
    last_error: 0,
    vectors: [FarPointer::new(0, 0); 3],
    transfer_area: FarPointer::new(0, 0),
});

struct State {
    files: [Option<OpenFile>; 4],
    /// The running program is last, and lies highest in memory.
    processes: Vec<Process, 4>,
    last_error: u16,
    /// What the hooked vectors held at the start.
    vectors: [FarPointer; 3],
    /// Where a search leaves what it finds.
    transfer_area: FarPointer,
}

struct Process {
    end_segment: u16,
    sequel: Sequel,
}

/// What happens when a program ends.
#[derive(Clone, Copy)]
enum Sequel {
    /// Its parent goes on, from the registers here.
    Resume(FarPointer),
    /// It took the launcher's memory, so that starts afresh.
    Launcher,
    /// It was the launcher.
    Rest,
}

struct Kernel<'a> {
    volume: &'a mut Volume<BiosDisk>,
    state: &'a mut State,
}

/// A program's registers, as entry.s leaves them on its stack.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct SavedRegisters {
    di: Extended,
    si: Extended,
    bp: Extended,
    ignored_sp: Extended,
    bx: Extended,
    dx: Extended,
    cx: Extended,
    ax: Extended,
    es: u16,
    ds: u16,
    resume_at: FarPointer,
    flags: u16,
}

/// A 32-bit register, of which DOS knows only the low half.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Extended {
    word: u16,
    top_half: u16,
}

#[derive(Clone, Copy)]
enum Failure {
    Dos(u16),
    Disk(fat::Error),
}

impl From<fat::Error> for Failure {
    fn from(error: fat::Error) -> Self {
        Self::Disk(error)
    }
}

fn with_kernel(work: impl FnOnce(&mut Kernel) -> FarPointer) -> u32 {
    let stack = work(&mut Kernel { volume: &mut VOLUME.lock(), state: &mut STATE.lock() });
    crash::check_stack_guard();
    zerocopy::transmute!(stack)
}

/// Called once by entry.s. Gives the stack of the program to run.
pub extern "C" fn boot(drive: u8) -> u32 {
    video::set_text_mode();
    with_kernel(|kernel| {
        kernel.volume.device().attach(drive);
        kernel.state.vectors = HOOKED.map(|number| FarPointer::vector(number).read());
        kernel.start_launcher()
    })
}

/// Called by entry.s for each INT 21h, with the caller's stack. Gives the stack to go on with.
pub extern "C" fn serve(stack: u32) -> u32 {
    with_kernel(|kernel| kernel.serve(zerocopy::transmute!(stack)))
}

impl Kernel<'_> {
    fn start_launcher(&mut self) -> FarPointer {
        self.forget_programs();
        loop {
            let cause = match self.load(LAUNCHER, Sequel::Rest, &CommandTail::new_zeroed()) {
                Ok(stack) => return stack,
                Err(Failure::Disk(fat::Error::NotFound)) => "it is not on this disk",
                Err(Failure::Disk(fat::Error::Device(DeviceError::NotReady))) => "there is no disk in the drive",
                Err(Failure::Disk(_)) => "the disk is damaged",
                Err(Failure::Dos(_)) => "it is damaged, or there is not enough memory",
            };
            tell(format_args!("GAMES.COM did not start:\n{cause}.\n\nPut in the Game Night disk,\nand press any key."));
        }
    }

    /// Frees all memory, and leaves no vector pointing into it.
    fn forget_programs(&mut self) {
        self.state.processes.clear();
        for (number, vector) in HOOKED.into_iter().zip(self.state.vectors) {
            // SAFETY: it is what the vector held.
            unsafe { FarPointer::vector(number).write(&vector) };
        }
    }

    /// There is no DOS to go back to when the launcher ends.
    fn rest(&mut self) -> FarPointer {
        tell(format_args!("It is now safe to switch off.\n\nOr press any key for the menu."));
        self.start_launcher()
    }
}

fn tell(message: core::fmt::Arguments) {
    // Writing to the screen cannot fail.
    let _ = Notice::new(AMBER_ON_BLACK, 25, 10).write_fmt(message);
    keyboard::pause();
}

/// The kernel's panic handler.
pub fn crash(info: &PanicInfo) -> ! {
    crash::report(info, "Press any key to start again.");
    disk::restore_bios_table();
    loop {
        // SAFETY: it loads the boot sector afresh, and nothing of ours is used again.
        unsafe { cpu::interrupt::<0x19>(Registers::default()) };
    }
}

/// Makes a binary the kernel.
#[macro_export]
#[doc(hidden)]
macro_rules! kernel_program {
    () => {
        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            $crate::kernel::crash(info)
        }

        core::arch::global_asm!(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/dos/runtime.s")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/entry.s")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/boot_sector.s")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/master_boot.s")),
            boot = sym $crate::kernel::boot,
            serve = sym $crate::kernel::serve,
            options(att_syntax),
        );
    };
}
