/* The kernel: code, data and stack all in one 64 KB segment. */

stack_size = 5K;

ENTRY(start)

SECTIONS {
    . = 0;
    .text : { KEEP(*(.text.start)) *(.text .text.*) }
    .data : { *(.rodata .rodata.* .data .data.*) }
    .bss (NOLOAD) : {
        bss_start = .;
        *(.bss .bss.*)
        bss_end = .;
    }
    .stack (NOLOAD) : ALIGN(16) {
        /* A margin, so that a small overrun still reaches the guard's check. */
        stack_margin = .;
        . += 0x200;
        stack_guard = .;
        . += stack_size;
        stack_top = .;
    }
    memory_end = .;

    /* Not part of KERNEL.SYS: the build takes these from here. */
    .boot_sector 0 (INFO) : { KEEP(*(.boot_sector)) }
    .master_boot 0 (INFO) : { KEEP(*(.master_boot)) }

    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .comment .note .note.*) }
}

ASSERT(start == 0, "the boot sector jumps to the first byte of the kernel")
