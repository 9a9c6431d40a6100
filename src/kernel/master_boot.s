# The first sector of a partitioned disk: loads the first partition's boot sector, and jumps to it.
# Like that, it all runs on an 8086.

.set FIRST_PARTITION, 446

.section .master_boot, "", @progbits
master_boot:
    cli
    cld
    xorw %ax, %ax
    movw %ax, %ss
    movw $0x7C00, %sp
    movw %ax, %ds
    movw %ax, %es
    sti
    # Some BIOSes overwrite where a parameter block would be.
    jmp 1f
.org 90
1:  movw %sp, %si
    movw $0x0600, %di
    movw $256, %cx
    rep movsw
    ljmpw $0, $0x0600 + master_moved - master_boot
master_moved:
    movw $5, %bp                    # tries
master_try:
    # The partition's place is worked out for the shape that this BIOS gives the disk.
    pushw %dx
    movb $0x08, %ah
    int $0x13
    andw $0x3F, %cx
    jz master_failed
    movb %dh, %bl
    movb $0, %bh
    incw %bx
    movw 0x0600 + FIRST_PARTITION + 8, %ax
    xorw %dx, %dx
    divw %cx
    movb %dl, %cl
    incw %cx
    xorw %dx, %dx
    divw %bx
    movb %al, %ch
    movb %dl, %al
    popw %dx
    pushw %dx
    movb %al, %dh
    pushw %ds
    popw %es
    movw $0x7C00, %bx
    movw $0x0201, %ax               # read one sector
    int $0x13
    jc master_failed
    popw %dx
    ljmpw $0, $0x7C00
master_failed:
    popw %dx
    xorw %ax, %ax                   # reset
    int $0x13
    decw %bp
    jnz master_try

    movw $0x0600 + master_message - master_boot, %si
2:  lodsb
    testb %al, %al
    jz 3f
    movb $0x0E, %ah                 # print a character
    movw $0x0007, %bx
    int $0x10
    jmp 2b
3:  xorw %ax, %ax                   # wait for a key
    int $0x16
    int $0x19

master_message:
    .asciz "Game Night could not read its partition: the disk is damaged.\r\n"
.org 440
