//! The memory budget: the smallest PC that must run every game from the menu. All sizes are in bytes.

use game_night::dos::executable::RESIDENT_SIZE;

pub const KB: u32 = 1024;
/// The conventional memory of a PC that boots our disk.
pub const PC_MEMORY: u32 = 640 * KB;
/// What must be free under DOS before the menu starts.
pub const DOS_FREE_MEMORY: u32 = 570 * KB;

/// The most of the 64 KB data segment that a game should use. Larger values go in far memory.
pub const DATA_SEGMENT_BUDGET: u32 = 62 * KB;

/// Where the boot sector loads the kernel.
const KERNEL_ADDRESS: u32 = 0x600;
/// Where its code starts, after a header of one paragraph.
pub const KERNEL_CODE_ADDRESS: u32 = KERNEL_ADDRESS + 16;
/// The kernel must end below this, because a floppy's DMA cannot cross it.
pub const DMA_BOUNDARY: u32 = 64 * KB;

/// What many BIOSes keep for themselves at the top of conventional memory.
const BIOS_RESERVE: u32 = KB;
/// DOS gives the menu and the game each a copy of its environment.
const ENVIRONMENTS: u32 = KB;
const PSP_SIZE: u32 = 256;
/// What the menu keeps while a game runs, and the PSPs of both.
const MENU_OVERHEAD: u32 = RESIDENT_SIZE as u32 + 2 * PSP_SIZE;

/// Returns the free memory that DOS needs, to run a game of this size from the menu.
pub const fn needed_under_dos(game: u32) -> u32 {
    ENVIRONMENTS + MENU_OVERHEAD + game
}

/// Returns the memory that a PC needs, to boot a kernel of this size and run a game of this size.
pub const fn needed_to_boot(kernel: u32, game: u32) -> u32 {
    KERNEL_CODE_ADDRESS + kernel + MENU_OVERHEAD + game + BIOS_RESERVE
}

/// The most that a game may use under DOS.
pub const GAME_LIMIT_UNDER_DOS: u32 = DOS_FREE_MEMORY - needed_under_dos(0);

/// Returns the most that a game may use, both under DOS and beside a kernel of this size.
pub fn game_limit(kernel: u32) -> u32 {
    GAME_LIMIT_UNDER_DOS.min(PC_MEMORY - needed_to_boot(kernel, 0))
}
