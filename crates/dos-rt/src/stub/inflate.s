# The stub's decoder for DEFLATE (RFC 1951). It trusts its input, whose checksum has been verified.
#
# It runs in the work area, with CS = DS = SS. These registers keep their meaning throughout:
#
#   FS:BX   the input. BX stays under 256, and FS moves instead
#   CL      how many bits at FS:BX have been used, up to 31. Its top bit is set from a length to its distance
#   ES:DI   the output. ES moves so that the 32 KB window is always below DI

.pushsection .stub, "", @progbits

# A decoding table is indexed by the next 12 bits of input. In each entry, the high byte is the code's
# length, plus 80h if the symbol is 256 or more. The low byte is the symbol, or for those the
# symbol less 254, which makes it the length of a short match.
# The rare longer codes follow the table as a list of three words each: code, mask and entry.
.set STUB_TABLE_BITS, 12
.set STUB_TABLE_SIZE, 2 << STUB_TABLE_BITS
.set STUB_LIST_ITEM_SIZE, 6
.set STUB_LONG_CODE_ENTRY, 0x80FF       # it has no length, and means "search the list"
.set STUB_END_OF_BLOCK, 0xFE            # the low byte for symbol 256
.set STUB_MAX_SHORT_MATCH, 10
.set STUB_MAX_CODE_LENGTH, 15
.set STUB_LITERAL_SYMBOLS, 288
.set STUB_DISTANCE_SYMBOLS, 32
.set STUB_CODE_LENGTH_SYMBOLS, 19

# The work area: the stub's copy, then these, then the stack.
.set STUB_LITERAL_TABLE, {stub_paragraphs} * 16
.set STUB_DISTANCE_TABLE, STUB_LITERAL_TABLE + STUB_TABLE_SIZE + STUB_LITERAL_SYMBOLS * STUB_LIST_ITEM_SIZE
.set STUB_CODE_LENGTHS, STUB_DISTANCE_TABLE + STUB_TABLE_SIZE + STUB_DISTANCE_SYMBOLS * STUB_LIST_ITEM_SIZE
.set STUB_TABLES_END, STUB_CODE_LENGTHS + STUB_LITERAL_SYMBOLS + STUB_DISTANCE_SYMBOLS
.if STUB_TABLES_END + {stack_size} > {work_area_size}
    .error "the tables do not fit in the work area"
.endif

# ES moves once DI passes this. That is checked after each long match and each 256 bytes of input.
# A short match takes at least two bits, so at most 11 KB is written between two checks.
.set STUB_OUTPUT_LIMIT, 0xC000
.set STUB_OUTPUT_STEP, 0x4000

# Puts at least the next 17 bits of input in EDX, without using them up.
.macro stub_peek
    testb $16, %cl
    jz 9f
    subb $16, %cl
    addb $2, %bl
    jnc 9f
    callw stub_move_input_segment
9:  movl %fs:(%bx), %edx
    shrl %cl, %edx
.endm

# Reads a code, and puts its entry in AX. A symbol of 256 or more flips the top bit of CL, which SF then shows.
.macro stub_decode table
    stub_peek
    andl $(1 << STUB_TABLE_BITS) - 1, %edx
    movw \table(, %edx, 2), %ax
    addb %ah, %cl
.endm

# Given a distance symbol in AL, reads its extra bits and points SI at the match. SF and the top bit of CL
# stay set if the match is too near to be copied four bytes at a time.
.macro stub_find_match
    movzbl %al, %eax
    stub_peek
    andw stub_distance_masks(, %eax, 2), %dx
    xorw stub_negated_distance_bases(, %eax, 2), %dx
    leaw (%edi, %edx), %si
    addb stub_distance_extra_bits(%eax), %cl
.endm

# Stores a code length `count` times at SI.
.macro stub_store_lengths length, count
    movw $(\count << 8) | \length, %dx
    callw stub_repeat_length
.endm

# Unpacks from FS:0 to ES:0.
stub_inflate:
    xorw %bx, %bx
    xorw %cx, %cx
    xorw %di, %di
1:  movb $3, %al
    callw stub_read_bits
    pushw %dx                           # bit 0 marks the last block, and the other two give the kind
    callw stub_inflate_block
    popw %dx
    testb $1, %dl
    jz 1b
    retw

stub_inflate_block:
    shrb $1, %dl
    jz stub_stored_block
    decb %dl
    jz stub_fixed_block
    jmp stub_dynamic_block

stub_stored_block:
    stub_peek
    addb $7, %cl                        # skip to a byte boundary
    andb $~7, %cl
    movb $16, %al
    callw stub_read_bits
    movw %dx, %bp                       # the length
    callw stub_read_bits                # its complement
    movb $8, %al
1:  subw $1, %bp
    jc 2f
    callw stub_read_bits
    movb %dl, %es:(%di)
    incw %di
    jmp 1b
2:  retw

stub_fixed_block:
    movw $STUB_LITERAL_SYMBOLS, stub_literal_count
    movw $STUB_DISTANCE_SYMBOLS, stub_distance_count
    movw $STUB_CODE_LENGTHS, %si
    stub_store_lengths 8, 144
    stub_store_lengths 9, 112
    stub_store_lengths 7, 24
    stub_store_lengths 8, 8
    stub_store_lengths 5, STUB_DISTANCE_SYMBOLS
    jmp stub_build_tables

# Stores the code length DL, DH times, at SI.
stub_repeat_length:
    movb %dl, (%si)
    incw %si
    decb %dh
    jnz stub_repeat_length
    retw

stub_dynamic_block:
    movb $5, %al
    callw stub_read_bits
    addw $257, %dx
    movw %dx, stub_literal_count
    callw stub_read_bits
    incw %dx
    movw %dx, stub_distance_count

    # The code lengths have a code of their own, which borrows the distance table.
    movw $STUB_CODE_LENGTHS, %si
    stub_store_lengths 0, STUB_CODE_LENGTH_SYMBOLS
    movb $4, %al
    callw stub_read_bits
    movw $stub_code_length_order, %si
    leaw 4(%si), %bp
    addw %dx, %bp                       # the end of the part of that order that is used
1:  movb $3, %al
    callw stub_read_bits
    lodsb
    movb %dl, STUB_CODE_LENGTHS(%eax)
    cmpw %bp, %si
    jb 1b
    movw $STUB_CODE_LENGTHS, %si
    movw $STUB_CODE_LENGTH_SYMBOLS, %dx
    movw $STUB_DISTANCE_TABLE, %bp
    callw stub_build_table

    movw %si, %bp
    addw stub_literal_count, %bp
    addw stub_distance_count, %bp       # the end of the lengths
2:  stub_decode STUB_DISTANCE_TABLE
    movb $1, %dh
    movb %al, %dl
    subb $16, %al
    jb 3f
    # Symbol 16 repeats the last length, and 17 and 18 repeat zero.
    movzbl %al, %eax
    pushw %ax
    movb stub_repeat_extra_bits(%eax), %al
    callw stub_read_bits
    popw %ax
    movb stub_repeat_bases(%eax), %dh
    addb %dl, %dh
    movb $0, %dl
    testb %al, %al
    jnz 3f
    movb -1(%si), %dl
3:  callw stub_repeat_length
    cmpw %bp, %si
    jb 2b

stub_build_tables:
    movw $STUB_CODE_LENGTHS, %si
    movw stub_literal_count, %dx
    movw $STUB_LITERAL_TABLE, %bp
    callw stub_build_table
    addw %dx, %si
    movw stub_distance_count, %dx
    movw $STUB_DISTANCE_TABLE, %bp
    callw stub_build_table
    jmp stub_next_symbol

# Nearly all of the time goes on this loop, so its common cases make no calls.
stub_literal:
    stosb
    stub_decode STUB_LITERAL_TABLE
    jns stub_literal
stub_not_literal:
    cmpb $STUB_MAX_SHORT_MATCH, %al
    ja stub_uncommon_symbol
    movzbw %al, %bp                     # the length of the match
    stub_decode STUB_DISTANCE_TABLE
    jns stub_long_distance_code
    stub_find_match
    js stub_copy_bytes
    # Copying too much is quicker than counting. The next symbols overwrite the excess.
.rept {short_copy_size} / 4
    movsl %es:(%si), %es:(%di)
.endr
    leaw -{short_copy_size}(%bp, %di), %di
stub_next_symbol:
    stub_decode STUB_LITERAL_TABLE
    js stub_not_literal
    stosb
    stub_decode STUB_LITERAL_TABLE
    js stub_not_literal
    jmp stub_literal

stub_long_match:
    stub_decode STUB_DISTANCE_TABLE
    js 1f
stub_long_distance_code:
    orb $0x80, %cl
    movw $STUB_DISTANCE_TABLE + STUB_TABLE_SIZE, %si
    callw stub_decode_long_code
1:  stub_find_match
stub_copy_bytes:
    andb $0x7F, %cl
    xchgw %bp, %cx
    rep movsb %es:(%si), %es:(%di)
    movw %bp, %cx
    jmp stub_next_symbol

stub_uncommon_symbol:
    andb $0x7F, %cl
    cmpb $STUB_END_OF_BLOCK, %al
    je 2f
    ja 1f
    callw stub_check_output_segment
    movzbl %al, %eax
    movw stub_length_bases - 3 * 2(, %eax, 2), %bp
    movb stub_length_extra_bits - 3(%eax), %al
    callw stub_read_bits
    addw %dx, %bp
    orb $0x80, %cl
    jmp stub_long_match
1:  movw $STUB_LITERAL_TABLE + STUB_TABLE_SIZE, %si
    callw stub_decode_long_code
    jns stub_literal
    jmp stub_not_literal
2:  retw

# Like `stub_decode`, for a code in the list at SI.
stub_decode_long_code:
    stub_peek
    subw $STUB_LIST_ITEM_SIZE, %si
1:  addw $STUB_LIST_ITEM_SIZE, %si
    movw %dx, %ax
    andw 2(%si), %ax
    cmpw (%si), %ax
    jne 1b
    movw 4(%si), %ax
    addb %ah, %cl
    retw

# Reads AL bits, up to 16, into DX. It keeps AL, and clears the rest of EAX.
stub_read_bits:
    stub_peek
    movzbl %al, %eax
    andw stub_bit_masks(, %eax, 2), %dx
    addb %al, %cl
    retw

stub_move_input_segment:
    pushw %ax
    movw %fs, %ax
    addw $256 / 16, %ax
    movw %ax, %fs
    popw %ax
stub_check_output_segment:
    cmpw $STUB_OUTPUT_LIMIT, %di
    jae stub_move_output_segment
    retw

stub_move_output_segment:
    pushw %ax
    movw %es, %ax
    addw $STUB_OUTPUT_STEP / 16, %ax
    movw %ax, %es
    popw %ax
    subw $STUB_OUTPUT_STEP, %di
    retw

# Builds the table at BP from the DX code lengths at SI. It keeps every register.
#
# Codes are assigned shortest first. Before each longer length the table is doubled
# by copying it, so each code needs to be stored only once.
stub_build_table:
    pushaw
    pushw %es
    pushw %ds
    popw %es
    movw %si, stub_lengths_start
    movw %dx, stub_symbol_count
    leaw STUB_TABLE_SIZE(%bp), %ax
    movw %ax, stub_list_end
    movw $STUB_LONG_CODE_ENTRY, (%bp)
    xorw %bx, %bx                       # the next code, in the input's bit order: first bit lowest
    movb $1, %al                        # its length
    movw $1, %dx                        # its last bit
stub_next_length:
    cmpb $STUB_TABLE_BITS, %al
    ja 1f
    movw %bp, %si
    movw %bp, %di
    addw %dx, %di
    addw %dx, %di
    movw %dx, %cx
    rep movsw
1:  movw stub_lengths_start, %di
    movw stub_symbol_count, %cx
stub_next_code:
    jcxz stub_length_done
    repne scasb
    jne stub_length_done
    pushw %ax
    movw %ax, %si
    shlw $8, %si
    leaw -1(%di), %ax
    subw stub_lengths_start, %ax
    cmpw $256, %ax
    jb 6f
    jne 5f
    movb $STUB_END_OF_BLOCK - 2, %al
5:  addb $2, %al
    movb $0x80, %ah
6:  orw %si, %ax                        # the entry
    cmpw $1 << STUB_TABLE_BITS, %dx
    jae 1f
    movw %bx, %si
    addw %si, %si
    movw %ax, (%bp, %si)
    jmp 2f
1:  movw stub_list_end, %si
    addw $STUB_LIST_ITEM_SIZE, stub_list_end
    movw %bx, (%si)
    movw %ax, 4(%si)
    movw %dx, %ax
    addw %ax, %ax
    decw %ax
    movw %ax, 2(%si)
    # Add one to the code. Its bits are reversed, so the carry moves to the right.
2:  movw %dx, %ax
3:  xorw %ax, %bx
    testw %ax, %bx
    jnz 4f
    shrw $1, %ax
    jnz 3b
4:  popw %ax
    jmp stub_next_code
stub_length_done:
    addw %dx, %dx
    incb %al
    cmpb $STUB_MAX_CODE_LENGTH, %al
    jbe stub_next_length
    popw %es
    popaw
    retw

stub_literal_count:     .word 0
stub_distance_count:    .word 0
stub_lengths_start:     .word 0
stub_symbol_count:      .word 0
stub_list_end:          .word 0

stub_bit_masks:
.irp bits, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
    .word (1 << \bits) - 1
.endr

# From sections 3.2.5 and 3.2.7 of the RFC.
stub_length_bases:
    .word 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 17, 19, 23, 27, 31
    .word 35, 43, 51, 59, 67, 83, 99, 115, 131, 163, 195, 227, 258
stub_length_extra_bits:
    .byte 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 0
# The bits where these take the extra bits are all ones. So XOR subtracts those, and gives the negated distance.
stub_negated_distance_bases:
    .word -1, -2, -3, -4
.irp bits, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
    .word -((2 << \bits) + 1), -((3 << \bits) + 1)
.endr
# Adding one of these also clears the top bit of CL, unless the distance is under four.
stub_distance_extra_bits:
    .byte 0, 0, 0, 0x80
.irp bits, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
    .byte 0x80 + \bits, 0x80 + \bits
.endr
stub_distance_masks:
.irp bits, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
    .word (1 << \bits) - 1, (1 << \bits) - 1
.endr
stub_code_length_order:
    .byte 16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
stub_repeat_extra_bits:
    .byte 2, 3, 7
stub_repeat_bases:
    .byte 3, 3, 11

.popsection
