/* The layout of the kernel. Like a program, it is rewritten to use far calls, and
   its code then goes below its data segment. linker.ld explains that. */

stack_size = 3328;

ENTRY(start)

SECTIONS {
    /* Nothing lives at address 0, which Rust takes for null. */
    . = 0x10;
    .data : { *(.rodata .rodata.* .data .data.*) }
    .bss (NOLOAD) : {
        bss_start = .;
        *(.bss .bss.*)
        bss_end = .;
    }
    .stack (NOLOAD) : ALIGN(16) {
        /* A margin, so that a small overflow still reaches the guard's check. */
        stack_margin = .;
        . += 0x200;
        stack_guard = .;
        . += stack_size;
        stack_top = .;
    }
    memory_end = .;

    . = 0x10000;
    .text : { *(.text .text.*) }

    /* Not part of KERNEL.SYS: the build takes these from here. */
    .boot_sector 0 (INFO) : { KEEP(*(.boot_sector)) }
    .master_boot 0 (INFO) : { KEEP(*(.master_boot)) }

    .far_text : { *(.far_text.*) }
    ASSERT(SIZEOF(.far_text) == 0, "the kernel must not use far text")

    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .comment .note .note.*) }
}
