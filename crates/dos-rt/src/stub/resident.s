# The part of the stub that runs a child program in its parent's memory. stub.rs is its Rust side.
#
# It frees the unpacked parent, runs the child, and then unpacks the parent again. It keeps the
# packed data in memory if the child fits anyway, and otherwise reads it from the file again.

.pushsection .stub, "", @progbits

.set STUB_OUT_OF_MEMORY, 8              # a DOS error code
.set STUB_ESCAPE, 0x1B

# The parent jumps here once it has filled in the mailbox.
stub_run_child:
    movw %cs, %ax
    movw %ax, %ds
    cli
    movw %ax, %ss
    movl ${resident_size}, %esp
    sti
.irp hook, 0, 1, 2
    movw %ax, stub_hooks + \hook * STUB_HOOK_SIZE + 4
.endr
    callw stub_swap_vectors

    movw {packed_at}, %bx
    addw {packed_paragraphs}, %bx
    callw stub_shrink_and_execute
    cmpw $STUB_OUT_OF_MEMORY, {dos_error}
    jne 1f
    movw {packed_at}, %bx
    callw stub_shrink_and_execute

1:  movw {memory_paragraphs}, %bx
    callw stub_resize
    movw $stub_no_memory_message, %dx
    jc stub_give_up
    # If the packed data was freed, the child has overwritten it.
    callw stub_check_packed_data
    jz stub_restart
2:  callw stub_read_packed_data
    callw stub_check_packed_data
    jz stub_restart
    callw stub_clear_screen
    movw $stub_disk_message, %dx
    movb $0x09, %ah                     # DOS: print a string
    int $0x21
    movb $0x00, %ah                     # BIOS: wait for a key
    int $0x16
    cmpb $STUB_ESCAPE, %al
    jne 2b
    movw $stub_empty_message, %dx
stub_give_up:
    callw stub_clear_screen
    callw stub_swap_vectors
    jmp stub_fail

stub_restart:
    callw stub_swap_vectors
    movw $1, {has_run_child}
    movw %cs, %ax
    addw {work_area_at}, %ax
    cli
    movw %ax, %ss
    movl ${work_area_size}, %esp
    sti
    cld
    jmp stub_unpack

# Keeps BX paragraphs from the stub on, runs the child, and records the result in the mailbox.
stub_shrink_and_execute:
    callw stub_resize
    movb $0, stub_critical_error
    movw %sp, stub_saved_stack_pointer
    pushw %cs
    popw %es
    movw ${parameters}, %bx
    movw ${child_path}, %dx
    movw $0x4B00, %ax                   # DOS: load and run a program
    int $0x21
    # Some versions of DOS keep no register but CS:IP. None of these moves changes the carry flag.
    movw %cs, %bx
    movw %bx, %ds
    cli
    movw %bx, %ss
    movzwl stub_saved_stack_pointer, %esp
    sti
    movw stub_critical_error, %bx       # and the drive after it
    movw %bx, {critical_error}
    movw %ax, {dos_error}
    jc 1f
    movw $0, {dos_error}
    movb $0x4D, %ah                     # DOS: get the child's exit code
    int $0x21
    movb %al, {exit_code}
1:  retw

# Makes our memory block end BX paragraphs after the stub's start. It sets CF if it cannot.
stub_resize:
    movw %cs, %ax
    subw $STUB_PSP_PARAGRAPHS, %ax
    movw %ax, %es
    addw $STUB_PSP_PARAGRAPHS, %bx
    movb $0x4A, %ah                     # DOS: resize a memory block
    int $0x21
    retw

# Sets ZF if the packed data is intact.
stub_check_packed_data:
    movw {packed_at}, %ax
    movw {packed_paragraphs}, %cx
    jmp stub_checksum

# Any failure shows in the checksum afterward. The build makes sure that one read is enough.
stub_read_packed_data:
    movw ${parent_path}, %dx
    movw $0x3D00, %ax                   # DOS: open for reading
    int $0x21
    jc 1f
    movw %ax, %bx
    xorw %cx, %cx
    movw ${packed_data_in_file}, %dx
    movw $0x4200, %ax                   # DOS: seek from the start
    int $0x21
    movw {packed_paragraphs}, %cx
    shlw $4, %cx
    movw %cs, %ax
    addw {packed_at}, %ax
    movw %ax, %ds
    xorw %dx, %dx
    movb $0x3F, %ah                     # DOS: read
    int $0x21
    pushw %cs
    popw %ds
    movb $0x3E, %ah                     # DOS: close
    int $0x21
1:  retw

stub_clear_screen:
    movb $0x0F, %ah                     # BIOS: get the video mode
    int $0x10
    andw $0x007F, %ax                   # BIOS: set it again
    int $0x10
    retw

# Exchanges each vector in `stub_hooks` with the one that is installed.
stub_swap_vectors:
    pushw $0
    popw %es
    movw $stub_hooks, %si
1:  movw (%si), %bx
    movl 2(%si), %eax
    xchgl %eax, %es:(%bx)
    movl %eax, 2(%si)
    addw $STUB_HOOK_SIZE, %si
    cmpw $stub_hooks_end, %si
    jb 1b
    retw

# Answers "Fail" to DOS's "Abort, Retry, Fail?". DI has the error's code, and AL its drive.
# Only the first error is kept, as any later ones follow from it.
stub_on_critical_error:
    cmpb $0, %cs:stub_critical_error
    jne 1f
    movb %al, %cs:stub_critical_drive
    xchgw %ax, %di
    movb %al, %cs:stub_critical_error
    incb %cs:stub_critical_error
    xchgw %ax, %di
1:  movb $3, %al
stub_on_break:
    iretw

# Each is the address of a vector, and the offset and segment of a handler.
.set STUB_HOOK_SIZE, 6
stub_hooks:
    .word 0x1B * 4, stub_on_break, 0            # Ctrl-Break
    .word 0x23 * 4, stub_on_break, 0            # Ctrl-C
    .word 0x24 * 4, stub_on_critical_error, 0
stub_hooks_end:

stub_saved_stack_pointer:
    .word 0
# One more than the code of the first critical error, or zero.
stub_critical_error:
    .byte 0
stub_critical_drive:
    .byte 0

stub_disk_message:
    .ascii "Put the disk with the menu back in, and press Enter.\r\nOr press Esc to quit.$"
stub_no_memory_message:
    .ascii "There is not enough free memory to go back to the menu.\r\n"
stub_empty_message:
    .ascii "$"

.popsection
