/* The layout of a DOS program. `dos_program!` defines stack_size.

   The linker sees one flat address space. `cargo xtask dist` then rewrites the
   code to use far calls, and arranges the parts in memory in this order:

       code segments, far text, data segment, far memory

   Each part but the code starts at a multiple of 0x10000 here, so the low 16
   bits of an address are its offset in its own segment. */

ENTRY(start)

SECTIONS {
    /* Nothing lives at address 0, which Rust takes for null. */
    . = 0x10;
    .data : { *(.rodata .rodata.* .data .data.*) }
    .bss (NOLOAD) : {
        bss_start = .;
        *(.bss .bss.*)
        /* The screen's frame lies just below the stack. So an overflow damages only
           the frame before the guard word is checked, and a crash report has room. */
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
    data_paragraphs = ABSOLUTE((memory_end + 15) / 16);

    /* Past 0x10000 only when the data is too large, which the build reports. */
    . = MAX(ALIGN(16), 0x10000);
    .text : { *(.text .text.*) }

    . = 0x200000;
    .far_text : { *(.far_text.*) }
    far_text_size = ABSOLUTE(SIZEOF(.far_text));
    far_text_paragraphs = ABSOLUTE((SIZEOF(.far_text) + 15) / 16);
    ASSERT(SIZEOF(.far_text) <= 0x10000, "the far text is over 64 KB")

    /* It is not in the file, and nothing clears it. */
    . = 0x300000;
    .far_memory (NOLOAD) : { *(.far_memory) }
    far_memory_size = ABSOLUTE(SIZEOF(.far_memory));
    ASSERT(far_memory_size <= 0x10000, "the far cells and deques are over 64 KB")

    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .comment .note .note.*) }
}
