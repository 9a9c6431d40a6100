//! The macro that supplies a program's entry point and panic handler.

/// Makes a `no_std`, `no_main` binary into a DOS program. The [crate](crate) has an example.
///
/// `$main` is a `fn() -> ExitCode`. `$stack_size` is in bytes, and comes out of the 64 KB data segment. The build
/// works out how much stack the program can use, and fails if that is more.
///
/// The program refuses to start on a CPU older than a 386, and ignores Ctrl-C and Ctrl-Break. A panic shows its
/// message on the screen and on COM1, waits for a key, and exits with [`ExitCode::Crash`](crate::ExitCode::Crash).
#[macro_export]
macro_rules! dos_program {
    ($main:path, stack_size = $stack_size:expr) => {
        $crate::__entry_point!($main, $stack_size);
    };
}

#[cfg(not(dos))]
#[doc(hidden)]
#[macro_export]
macro_rules! __entry_point {
    ($main:path, $stack_size:expr) => {
        const _: () = {
            extern crate std;
            const _: fn() -> $crate::ExitCode = $main;

            #[unsafe(export_name = "main")]
            extern "C" fn refuse() -> core::ffi::c_int {
                std::eprintln!("This is a DOS program. Run it with `cargo dos run`.");
                1
            }
        };
    };
}

#[cfg(dos)]
#[doc(hidden)]
#[macro_export]
macro_rules! __entry_point {
    ($main:path, $stack_size:expr) => {
        extern "C" fn enter() -> ! {
            $crate::run_main($main)
        }

        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            $crate::crash::end_program(info)
        }

        core::arch::global_asm!(
            $crate::assembly!("runtime.s"),
            $crate::assembly!("start.s"),
            ".global stack_size",
            ".set stack_size, {stack_size}",
            stack_size = const $stack_size,
            enter = sym enter,
            options(att_syntax),
        );
    };
}
