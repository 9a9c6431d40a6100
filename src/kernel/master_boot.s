# The first sector of a partitioned disk: loads the first partition's boot sector, and jumps to it.
# Like the boot sector, it all runs on an 8086.

# This sector moves here, out of the boot sector's way.
.set MASTER_ADDRESS, 0x0600
# The first partition's first sector, in the partition table.
.set PARTITION_START, 446 + 8

.section .master_boot, "", @progbits
master_boot:
    cli
    cld
    xorw %ax, %ax
    movw %ax, %ss
    movw $BOOT_ADDRESS, %sp
    movw %ax, %ds
    movw %ax, %es
    sti
    # Some BIOSes overwrite where a parameter block would be.
    jmp 1f
.org 90
1:  movw %sp, %si
    movw $MASTER_ADDRESS, %di
    movw $SECTOR_SIZE / 2, %cx
    rep movsw
    ljmpw $0, $MASTER_ADDRESS + master_moved - master_boot
master_moved:
    movw $MAX_ATTEMPTS, %bp
master_try:
    # The partition's cylinder, head and sector are worked out from the geometry that this BIOS reports.
    pushw %dx
    movb $0x08, %ah                 # get the geometry
    int $DISK_INTERRUPT
    andw $0x3F, %cx
    jz master_failed
    movb %dh, %bl
    movb $0, %bh
    incw %bx
    movw MASTER_ADDRESS + PARTITION_START, %ax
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
    movw $BOOT_ADDRESS, %bx
    movw $0x0201, %ax               # read one sector
    int $DISK_INTERRUPT
    jc master_failed
    popw %dx
    ljmpw $0, $BOOT_ADDRESS
master_failed:
    popw %dx
    xorw %ax, %ax                   # reset
    int $DISK_INTERRUPT
    decw %bp
    jnz master_try

    movw $MASTER_ADDRESS + master_message - master_boot, %si
2:  lodsb
    testb %al, %al
    jz 3f
    movb $0x0E, %ah                 # print a character
    movw $0x0007, %bx
    int $VIDEO_INTERRUPT
    jmp 2b
3:  xorw %ax, %ax                   # wait for a key
    int $KEYBOARD_INTERRUPT
    int $REBOOT_INTERRUPT

master_message:
    .asciz "Game Night could not read its partition: the disk is damaged.\r\n"
.org 440
