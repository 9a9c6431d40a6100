//! Gives each real-mode program its linker script and the size of its stack.

const PROGRAM: &str = "linker.ld";
const KERNEL: &str = "src/kernel/kernel.ld";

/// `cargo xtask dist` works out how much stack each needs, and fails if this is too little.
const STACK_KB: &[(&str, &str, u16)] = &[
    ("kernel", KERNEL, 5),
    ("games", PROGRAM, 15),
    ("monopoly", PROGRAM, 26),
    ("hangman2", PROGRAM, 37),
    ("elite", PROGRAM, 34),
    ("calls", PROGRAM, 16),
    ("crash", PROGRAM, 8),
];

fn main() {
    // The terminal program has these built in.
    println!("cargo::rerun-if-changed=assets");
    if std::env::var_os("CARGO_FEATURE_PC").is_none() {
        return;
    }

    for (name, script, stack_kb) in STACK_KB {
        println!("cargo::rerun-if-changed={script}");
        println!("cargo::rustc-link-arg-bin={name}=--defsym=stack_size={}", stack_kb * 1024);
        println!("cargo::rustc-link-arg-bin={name}=-T{script}");
    }
}
