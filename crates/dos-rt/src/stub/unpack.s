# The stub at the start of every packed program. It checks the file, unpacks the
# program, applies its relocations and starts it. docs/packed-programs.md has the
# layout. stub.rs defines the values that are named in braces here.
#
# Every label starts with `stub_`, because this is assembled along with the program.

.pushsection .stub, "", @progbits

# The build fills in the `StubHeader`. The entry point of resident.s follows it.
.org {stub_header_size}
    jmp stub_run_child

# DOS enters here, with CS at the stub and SS:SP in the work area. Up to
# `stub_is_386`, only the 8086's instructions are used.
stub_start:
    pushw %cs
    popw %ds
    require_386 stub_too_old
    .purgem require_386
    jmp stub_is_386
stub_too_old:
    movw $stub_too_old_message, %dx
stub_fail:
    movb $0x09, %ah                     # DOS: print a string
    int $0x21
    movw $0x4C01, %ax                   # DOS: exit with code 1
    int $0x21

stub_is_386:
    cld
    xorw %ax, %ax
    movw ${stub_paragraphs}, %cx
    callw stub_checksum
    jnz stub_damaged
    movw ${stub_paragraphs}, %ax
    movw {packed_paragraphs}, %cx
    callw stub_checksum
    jz stub_move_packed_data
stub_damaged:
    movw $stub_damaged_message, %dx
    movb $0x09, %ah                     # DOS: print a string
    int $0x21
    movw $0x4C00 + {damaged_exit_code}, %ax
    int $0x21

# Sets ZF if the checksum of CX paragraphs, from paragraph AX of the stub's segment, is zero.
stub_checksum:
    movw %cs, %dx
    addw %ax, %dx
    xorl %eax, %eax
1:  movw %dx, %es
.irp offset, 0, 4, 8, 12
    addl %es:\offset, %eax
    roll ${checksum_rotation}, %eax
.endr
    incw %dx
    loop 1b
    testl %eax, %eax
    retw

stub_too_old_message:
    .ascii "This program needs a 386 or later processor.\r\n$"
stub_damaged_message:
    .ascii "This program is damaged. Copy it again from the original.\r\n$"

# Nothing past this point runs until the checksums are right.
stub_checks_end:

# Moves the packed data up to `packed_at`. The two places may overlap, so it copies from the end.
stub_move_packed_data:
    .set STUB_CHUNK_PARAGRAPHS, 0x800
    movw {packed_paragraphs}, %dx       # paragraphs left
    std
1:  movw $STUB_CHUNK_PARAGRAPHS, %cx
    cmpw %dx, %cx
    jbe 2f
    movw %dx, %cx
2:  subw %cx, %dx
    movw %cs, %ax
    addw %dx, %ax
    movw %ax, %bx
    addw ${stub_paragraphs}, %ax
    addw %cs:{packed_at}, %bx
    movw %ax, %ds
    movw %bx, %es
    movw %cx, %si
    shlw $4, %si
    subw $4, %si
    movw %si, %di
    shlw $2, %cx
    rep movsl
    testw %dx, %dx
    jnz 1b
    cld

# Unpacks and starts the program. The output may overwrite the stub, so this goes on in a copy in the work area.
stub_unpack:
    movw %cs, %ax
    movw %ax, %ds
    movw %ax, stub_load_segment
    pushw %ss
    popw %es
    xorw %si, %si
    xorw %di, %di
    movw ${stub_paragraphs} * 4, %cx
    rep movsl
    pushw %ss
    pushw $1f
    lretw
1:  pushw %cs
    popw %ds

    movw %ax, %bx
    addw {packed_at}, %bx
    movw %bx, %fs
    addw {program_at}, %ax
    movw %ax, %es
    pushw %ax
    callw stub_inflate
    popw %bp                            # the program's first segment
    callw stub_restore_calls

    # The relocations follow the image. Each is the distance from the one before, as a sum of
    # bytes that goes on for as long as they are 255.
    movw %bp, %ax
    addw {image_paragraphs}, %ax
    movw %ax, %fs
    xorw %si, %si
    movzwl %bp, %edx
    shll $4, %edx                       # the linear address of the word to adjust
    movw {relocation_count}, %cx
    jcxz 3f
2:  movzbl %fs:(%si), %eax
    incw %si
    addl %eax, %edx
    cmpb $255, %al
    je 2b
    movl %edx, %eax
    shrl $4, %eax
    movw %ax, %es
    movw %dx, %bx
    andw $0xF, %bx
    addw %bp, %es:(%bx)
    loop 2b

3:  addw %bp, {entry_segment}
    addw {data_segment}, %bp
    cli
    movw %bp, %ss
    movzwl {stack_pointer}, %esp
    sti
    movw stub_load_segment, %ax
    movw {resident_link}, %bx
    testw %bx, %bx
    jz 4f
    movw %ax, %ss:(%bx)
    # As from DOS, the program starts with DS and ES at its PSP.
4:  subw $STUB_PSP_PARAGRAPHS, %ax
    movw %ax, %ds
    movw %ax, %es
    ljmpw *%cs:{entry_offset}

.set STUB_PSP_PARAGRAPHS, 0x10

# Undoes call_filter.rs on the code at segment BP: subtracts its own offset in its 64 KB block from
# the word after each opcode of a near call.
stub_restore_calls:
    .set STUB_BLOCK_PARAGRAPHS, 0x1000
    xorw %bx, %bx                       # the block's paragraph in the code
1:  movw {code_paragraphs}, %cx
    subw %bx, %cx
    jbe 5f
    cmpw $STUB_BLOCK_PARAGRAPHS, %cx
    jbe 2f
    movw $STUB_BLOCK_PARAGRAPHS, %cx
2:  shlw $4, %cx
    subw $2, %cx                        # the bytes that have a whole word after them
    movw %bp, %ax
    addw %bx, %ax
    movw %ax, %es
    xorw %di, %di
    movb $0xE8, %al
3:  repne scasb
    jne 4f
    subw %di, %es:(%di)
    addw $2, %di
    subw $2, %cx
    ja 3b
4:  addw $STUB_BLOCK_PARAGRAPHS, %bx
    jmp 1b
5:  retw

# Where DOS loaded the stub.
stub_load_segment:
    .word 0

.popsection
