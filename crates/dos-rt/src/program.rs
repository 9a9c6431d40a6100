//! The macro that supplies a program's entry point, panic handler and heap.

/// Makes a `no_std`, `no_main` binary into a DOS program. `$main` is a `fn() -> ExitCode`.
///
/// | option, in this order | meaning |
/// | --- | --- |
/// | `stack_size = BYTES` | The build works out how much stack the program can use, and fails if that is more |
/// | `heap_size = BYTES` | Optional. It gives `Box`, `Vec` and the rest of `alloc` a heap. Running out of it is a panic |
/// | `recursion = true` | Optional. It allows recursion, which the build cannot measure. An overflow is a panic |
///
/// The stack, the heap, statics and constants share the 64 KB data segment.
///
/// ```no_run
/// #![no_std]
/// #![no_main]
///
/// extern crate alloc;
///
/// use alloc::vec::Vec;
/// use dos_rt::ExitCode;
///
/// dos_rt::dos_program!(main, stack_size = 24 * 1024, heap_size = 16 * 1024, recursion = true);
///
/// fn factorial(n: u32) -> f64 {
///     if n == 0 { 1.0 } else { f64::from(n) * factorial(n - 1) }
/// }
///
/// fn main() -> ExitCode {
///     let factorials: Vec<f64> = (0..30).map(factorial).collect();
///     dos_rt::print(format_args!("{factorials:?}\n"));
///     ExitCode::Success
/// }
/// ```
///
/// The program refuses to start on a CPU older than a 386, and ignores Ctrl-C and Ctrl-Break.
///
/// A panic prints its message to standard error, and exits with [`ExitCode::Crash`](crate::ExitCode::Crash). Once the
/// program has taken over the screen, the message is shown there and sent to COM1 instead, until a key is pressed.
#[macro_export]
macro_rules! dos_program {
    ($main:path, stack_size = $stack:expr $(, heap_size = $heap:expr)? $(, recursion = $recursion:expr)? $(,)?) => {
        $crate::__entry_point!($main, $stack, false $(|| $recursion)?, $($heap)?);
    };
}

#[cfg(dos)]
#[doc(hidden)]
#[macro_export]
macro_rules! __entry_point {
    ($main:path, $stack:expr, $recursion:expr, $($heap:expr)?) => {
        extern "C" fn __dos_main() -> ! {
            $crate::run_main($main)
        }

        #[panic_handler]
        fn __dos_panic(info: &core::panic::PanicInfo) -> ! {
            $crate::crash::end_program::<{ cfg!(debug_assertions) }>(info)
        }

        $(
            #[global_allocator]
            static DOS_HEAP: $crate::heap::Heap<{ $heap }> = $crate::heap::Heap::new();
        )?

        core::arch::global_asm!(
            $crate::assembly!("runtime.s"),
            $crate::assembly!("start.s"),
            ".global stack_size, allows_recursion",
            ".set stack_size, {stack_size}",
            ".set allows_recursion, {recursion}",
            stack_size = const $stack,
            recursion = const $recursion as u8,
            enter = sym __dos_main,
            options(att_syntax),
        );
    };
}

#[cfg(not(dos))]
#[doc(hidden)]
#[macro_export]
macro_rules! __entry_point {
    ($main:path, $stack:expr, $recursion:expr, $($heap:expr)?) => {
        const _: () = {
            extern crate std;

            #[unsafe(export_name = "main")]
            extern "C" fn refuse() -> core::ffi::c_int {
                let _: fn() -> $crate::ExitCode = $main;
                let _ = ($stack, $recursion, $($heap)?);
                std::eprintln!("This is a DOS program. Run it with `cargo dos run`.");
                1
            }
        };
    };
}
