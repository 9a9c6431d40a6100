//! The macro that supplies a program's entry point and panic handler.

/// Makes a `no_std`, `no_main` binary into a DOS program. The [`dos`](mod@crate::dos) module has an example.
///
/// `$main` is a `fn() -> ExitCode`. `$stack_size` is in bytes, and comes out of the 64 KB data segment. The build
/// works out how much stack the program can use, and fails if that is more.
///
/// The program refuses to start on a CPU older than a 386, and ignores Ctrl-C and Ctrl-Break. A panic shows its
/// message on the screen and on COM1, waits for a key, and exits with [`ExitCode::Crash`](crate::dos::ExitCode::Crash).
#[macro_export]
macro_rules! dos_program {
    ($main:path, stack_size = $stack_size:expr) => {
        extern "C" fn enter() -> ! {
            $crate::dos::run_main($main)
        }

        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            $crate::dos::crash::end_program(info)
        }

        core::arch::global_asm!(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/dos/runtime.s")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/dos/start.s")),
            ".global stack_size",
            ".set stack_size, {stack_size}",
            stack_size = const $stack_size,
            enter = sym enter,
            options(att_syntax),
        );
    };
}
