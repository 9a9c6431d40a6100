# The first sector of a partitioned disk: loads the first partition's boot sector, and jumps to it.
# It all runs on an 8086, so that the boot sector can say what it needs.

# This sector moves here, out of the boot sector's way.
.set MASTER_ADDRESS, 0x0600
# Two fields of the first entry in the partition table: its first head, sector and cylinder, and its first sector.
.set PARTITION_PLACE, MASTER_ADDRESS + 446 + 1
.set PARTITION_START, MASTER_ADDRESS + 446 + 8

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
    movb %dl, MASTER_ADDRESS + master_drive - master_boot
    movw $MAX_ATTEMPTS, %bp
master_try:
    movb MASTER_ADDRESS + master_drive - master_boot, %dl
    require_lba master_try_geometry
    movw $MASTER_ADDRESS + master_packet - master_boot, %si
    movw $1, 2(%si)
    movw PARTITION_START, %ax
    movw %ax, 8(%si)
    movw $READ_BY_LBA << 8, %ax
    callw master_load

master_try_geometry:
    # The partition's cylinder, head and sector are worked out from the geometry that this BIOS reports.
    movb MASTER_ADDRESS + master_drive - master_boot, %dl
    movb $0x08, %ah                 # get the geometry
    int $DISK_INTERRUPT
    jc master_try_table
    andw $0x3F, %cx
    jz master_try_table
    movb %dh, %bl
    movb $0, %bh
    incw %bx
    movw PARTITION_START, %ax
    xorw %dx, %dx
    divw %cx
    movb %dl, %cl
    incw %cx
    xorw %dx, %dx
    divw %bx
    movb %al, %ch
    movb %dl, %dh
    jmp 2f
master_try_table:
    movb PARTITION_PLACE, %dh
    movw PARTITION_PLACE + 1, %cx
2:  movw $READ_BY_GEOMETRY << 8 | 1, %ax
    callw master_load

    xorw %ax, %ax                   # reset
    int $DISK_INTERRUPT
    decw %bp
    jnz master_try

    movw $MASTER_ADDRESS + master_message - master_boot, %si
3:  lodsb
    testb %al, %al
    jz 4f
    movb $0x0E, %ah                 # print a character
    movw $0x0007, %bx
    int $VIDEO_INTERRUPT
    jmp 3b
4:  xorw %ax, %ax                   # wait for a key
    int $KEYBOARD_INTERRUPT
    int $REBOOT_INTERRUPT

# Makes the read that is in the registers, and runs the sector if it is a boot sector. Otherwise it returns.
master_load:
    pushw %ds
    popw %es
    movw $BOOT_ADDRESS, %bx
    movw %bx, SECTOR_SIZE - 2(%bx)  # this sector's own signature is still there
    movb MASTER_ADDRESS + master_drive - master_boot, %dl
    int $DISK_INTERRUPT
    movb MASTER_ADDRESS + master_drive - master_boot, %dl
    jnc 5f
    cmpb $CORRECTED_STATUS, %ah
    jne 6f
5:  cmpw $0xAA55, BOOT_ADDRESS + SECTOR_SIZE - 2
    jne 6f
    ljmpw $0, $BOOT_ADDRESS
6:  retw

master_drive:
    .byte 0
# The size of this packet, a count of sectors, their address, and the number of the first.
master_packet:
    .word 16, 1, BOOT_ADDRESS, 0
    .quad 0
master_message:
    .asciz "Game Night could not read its partition: the disk is damaged.\r\n"
.org 440
