//! The kernel's state, and the functions that entry.s calls.

use core::panic::PanicInfo;

use spin::Mutex;

use super::bios::{self, BiosDrive};
use super::call::Call;
use super::console;
use super::disk::Disk;
use super::file_calls::{Buffer, FileCalls};
use super::files::{Files, OpenFiles};
use super::mouse::{self, Mouse};
use super::processes::Processes;
use super::services::Kernel;
use crate::dos::cpu::{self, FarPointer, Registers};
use crate::dos::{speaker, stack, video};
use crate::fat::Volume;

/// The BIOS interrupt that loads the boot sector again.
const REBOOT_INTERRUPT: u8 = 0x19;

// These two start as all zeros, so they take no room in `KERNEL.SYS`.
static VOLUME: Mutex<Volume<Disk<BiosDrive>>> = Mutex::new(Volume::new(Disk::new(BiosDrive::DETACHED)));
static BUFFER: Mutex<Buffer> = Mutex::new([0; _]);

static OPEN_FILES: Mutex<OpenFiles> = Mutex::new([const { None }; _]);
static PROCESSES: Mutex<Processes> = Mutex::new(Processes::new());
static MOUSE: Mutex<Mouse> = Mutex::new(Mouse::new());

/// Runs `work`, and returns the stack that it chose in the form that entry.s takes.
fn with_kernel(work: impl FnOnce(&mut Kernel) -> FarPointer) -> u32 {
    let files = Files { volume: &mut VOLUME.lock(), open: &mut OPEN_FILES.lock() };
    let files = FileCalls { files, buffer: &mut BUFFER.lock() };
    let next_stack = work(&mut Kernel { files, processes: &mut PROCESSES.lock() });
    stack::check_guard();
    zerocopy::transmute!(next_stack)
}

/// Starts the menu, and returns the far address of the stack to run it from.
///
/// # Safety
/// Only entry.s may call this, once. All conventional memory above the kernel must be free.
pub unsafe extern "C" fn boot() -> u32 {
    video::set_text_mode();
    VOLUME.lock().device().drive().attach();
    MOUSE.lock().attach();
    with_kernel(|kernel| kernel.start_menu())
}

/// Serves one INT 21h call, and returns the far address of the stack to continue with.
///
/// # Safety
/// [`boot`] must have run, and `stack` must be the far address where entry.s saved the running program's registers.
/// As under DOS, the kernel writes wherever those registers ask it to. So they must follow DOS's rules for the call:
/// a buffer must be the program's to write, and memory that it frees or exits from must no longer be in use.
pub unsafe extern "C" fn serve(stack: u32) -> u32 {
    // SAFETY: the caller guarantees exactly what `Call::new` requires.
    let call = unsafe { Call::new(zerocopy::transmute!(stack)) };
    with_kernel(|kernel| kernel.serve(call))
}

/// Serves one INT 33h call, and returns the far address of the stack to continue with.
///
/// # Safety
/// [`boot`] must have run, and `stack` must be the far address where entry.s saved the running program's registers.
pub unsafe extern "C" fn serve_mouse(stack: u32) -> u32 {
    // SAFETY: the caller guarantees that the registers are there, and no call of the mouse has a buffer.
    let call = unsafe { Call::new(zerocopy::transmute!(stack)) };
    let reply = MOUSE.lock().serve(call.ax());
    zerocopy::transmute!(call.succeed(&reply))
}

/// The kernel's panic handler. It reports the panic, and boots again.
pub fn crash(info: &PanicInfo) -> ! {
    speaker::stop();
    console::report_crash(info.message().as_str().unwrap_or("a check in the kernel failed"));
    bios::restore_floppy_table();
    mouse::detach();
    loop {
        // SAFETY: it does not return, and no vector that the BIOS uses points into the kernel any more.
        unsafe { cpu::interrupt::<REBOOT_INTERRUPT>(Registers::default()) };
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
            $crate::dos::assembly!("runtime.s"),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/entry.s")),
            $crate::dos::assembly!("require_386.s"),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/boot_sector.s")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/master_boot.s")),
            boot = sym $crate::kernel::boot,
            serve = sym $crate::kernel::serve,
            serve_mouse = sym $crate::kernel::serve_mouse,
            options(att_syntax),
        );
    };
}
