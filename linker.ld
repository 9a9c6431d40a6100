/* An .EXE: one 64 KB segment for data and stack, and any amount of code.
   `cargo xtask dist` makes the calls far, and checks the sizes.
   build.rs defines stack_size. */

ENTRY(start)

SECTIONS {
    /* Nothing lives at address 0, which Rust takes for null. */
    . = 0x10;
    .data : { *(.rodata .rodata.* .data .data.*) }
    .bss (NOLOAD) : {
        bss_start = .;
        *(.bss .bss.*)
        /* The screen's frame is the stack's moat. An overrun tramples only that
           before it reaches the guard's check, and a crash report has room. */
        stack_margin = .;
        *(.frame)
        bss_end = .;
    }
    .stack (NOLOAD) : ALIGN(4) {
        stack_guard = .;
        . += stack_size;
        stack_top = .;
    }
    memory_end = .;

    /* Past 0x10000 only when the data overruns, which the build reports. */
    . = MAX(ALIGN(16), 0x10000);
    .text : { *(.text .text.*) }

    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .comment .note .note.*) }
}
