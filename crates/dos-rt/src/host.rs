//! Lets the whole crate compile for any target, so that a program's logic can be tested there.

/// Stands in for the hardware.
#[cfg(not(dos))]
pub(crate) fn needs_dos() -> ! {
    panic!("this needs DOS. Run the program with `cargo dos run`")
}

/// Like `core::arch::asm!`, but it panics on any other target.
macro_rules! asm {
    ($($input:tt)*) => {{
        #[cfg(dos)]
        {
            core::arch::asm!($($input)*)
        }
        #[cfg(not(dos))]
        $crate::host::needs_dos()
    }};
}

/// Declares statics that assembly or the linker script defines. On any other target they are zero.
macro_rules! linked {
    ($($(#[$attribute:meta])* static $name:ident: $kind:ty;)*) => {$(
        #[cfg(dos)]
        unsafe extern "C" {
            $(#[$attribute])*
            safe static $name: $kind;
        }
        #[cfg(not(dos))]
        #[allow(non_upper_case_globals)]
        // SAFETY: each is a number.
        static $name: $kind = unsafe { core::mem::zeroed() };
    )*};
}
