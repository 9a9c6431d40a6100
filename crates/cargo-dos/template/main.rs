#![no_std]
#![no_main]

use dos_rt::ExitCode;

// For `alloc`, add `heap_size = 16 * 1024`. For recursion, add `recursion = true`.
dos_rt::dos_program!(main, stack_size = 16 * 1024);

fn main() -> ExitCode {
    dos_rt::print(project_name::greeting("world"));
    ExitCode::Success
}
