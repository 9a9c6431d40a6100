# The boot sector: loads KERNEL.SYS, which is contiguous on the disk, and jumps to it.
# All of it runs on an 8086, so that an old CPU gets a message and not a hang.

# The kernel goes low, so that none of it crosses a 64 KB boundary, which the
# floppy's DMA cannot do. This sector first moves out of its way.
.set KERNEL_SEGMENT, 0x0060
.set OWN_SEGMENT, 0x1000

# Fields of the BIOS parameter block, which the build fills in.
.set SECTORS_PER_TRACK, 24
.set HEADS, 26
.set DRIVE, 36

# The BIOS's interrupts. master_boot.s uses these names too.
.set VIDEO_INTERRUPT, 0x10
.set DISK_INTERRUPT, 0x13
.set KEYBOARD_INTERRUPT, 0x16
.set REBOOT_INTERRUPT, 0x19
# Where the BIOS loads a boot sector.
.set BOOT_ADDRESS, 0x7C00
.set SECTOR_SIZE, 512
.set MAX_ATTEMPTS, 5

# The BIOS's floppy parameter table. Our copy of it follows this sector in memory.
.set FLOPPY_TABLE_VECTOR, 0x1E * 4
.set FLOPPY_TABLE_SIZE, 11
.set FLOPPY_TABLE_COPY, SECTOR_SIZE
.set TABLE_SECTORS_PER_TRACK, 4

.section .boot_sector, "", @progbits
boot_sector:
    jmp past_parameters
    nop
.org 62
past_parameters:
    cli
    cld
    movw $OWN_SEGMENT, %ax
    movw %ax, %ss
    movw $0x2000, %sp
    movw %ax, %es
    xorw %di, %di
    movw %di, %ds
    movw $BOOT_ADDRESS, %si
    movw $SECTOR_SIZE / 2, %cx
    rep movsw
    ljmpw $OWN_SEGMENT, $moved - boot_sector
moved:
    # The BIOS's floppy table may be for shorter tracks than ours. Use a copy.
    movw $FLOPPY_TABLE_VECTOR, %bx
    ldsw (%bx), %si
    pushw %ds
    pushw %si
    movb $FLOPPY_TABLE_SIZE, %cl
    rep movsb
    movw %cx, %ds
    movw $FLOPPY_TABLE_COPY, (%bx)
    movw %ax, 2(%bx)
    movw %ax, %ds
    movb SECTORS_PER_TRACK, %al
    movb %al, FLOPPY_TABLE_COPY + TABLE_SECTORS_PER_TRACK
    sti
    movb %dl, DRIVE

    movw $too_old_message - boot_sector, %si
    require_386 print_error
    jmp find_geometry

print_error:
    lodsb
    testb %al, %al
    jz wait_and_restart
    movb $0x0E, %ah                 # print a character
    movw $0x0007, %bx
    int $VIDEO_INTERRUPT
    jmp print_error
wait_and_restart:
    xorw %ax, %ax                   # wait for a key
    int $KEYBOARD_INTERRUPT
    callw restore_floppy_table
    int $REBOOT_INTERRUPT

find_geometry:
    # A floppy's geometry is in its parameter block. For any other disk, ask the BIOS.
    testb %dl, %dl
    jns load_kernel
    movb $0x08, %ah                 # get the geometry
    int $DISK_INTERRUPT
    jc load_kernel
    andw $0x3F, %cx
    jz load_kernel
    movw %cx, SECTORS_PER_TRACK
    movb %dh, %cl
    incw %cx
    movw %cx, HEADS

load_kernel:
    movw $KERNEL_SEGMENT, %ax
    movw %ax, %es
    xorw %bx, %bx
    movw $read_error_message - boot_sector, %si
next_run:
    movw $MAX_ATTEMPTS, %bp
    movw kernel_sector_count - boot_sector, %di
read_run:
    # Read DI sectors, or as many of them as are on this track.
    movw kernel_first_sector - boot_sector, %ax
    xorw %dx, %dx
    divw SECTORS_PER_TRACK
    movw SECTORS_PER_TRACK, %cx
    subw %dx, %cx
    cmpw %cx, %di
    jbe 1f
    movw %cx, %di
1:  movb %dl, %cl
    incw %cx
    xorw %dx, %dx
    divw HEADS
    movb %al, %ch
    movb %dl, %dh
    movb DRIVE, %dl
    # A USB disk's geometry may be wrong, so try LBA first on any hard disk. The packet is built on the stack.
    testb %dl, %dl
    jns 3f
    pushw %si
    xorw %ax, %ax
    pushw %ax
    pushw %ax
    pushw %ax
    pushw kernel_first_sector - boot_sector
    pushw %es
    pushw %bx
    pushw %di
    movb $16, %al                   # the size of this packet
    pushw %ax
    movw %sp, %si
    movb $0x42, %ah                 # read by LBA
    stc
    int $DISK_INTERRUPT
    leaw 16(%si), %sp
    popw %si
    jnc 2f
3:  movw %di, %ax
    movb $0x02, %ah                 # read
    int $DISK_INTERRUPT
    jnc 2f
    cmpb $0x11, %ah                 # the drive corrected an error, so the data is good
    je 2f
    xorw %ax, %ax                   # reset, and try one sector alone
    int $DISK_INTERRUPT
    movw $1, %di
    decw %bp
    jnz read_run
    jmp print_error
2:  movw %di, %ax
    addb %al, %bh
    addb %al, %bh
    addw %di, kernel_first_sector - boot_sector
    subw %di, kernel_sector_count - boot_sector
    jnz next_run

    movb DRIVE, %dl
    callw restore_floppy_table
    ljmpw $KERNEL_SEGMENT, $0

# Puts back the vector that was pushed before this call.
restore_floppy_table:
    popw %ax
    xorw %bx, %bx
    movw %bx, %ds
    cli
    popw FLOPPY_TABLE_VECTOR
    popw FLOPPY_TABLE_VECTOR + 2
    sti
    jmpw *%ax

too_old_message:
    .asciz "Game Night needs a 386 or later processor.\r\n"
read_error_message:
    .asciz "Game Night could not read KERNEL.SYS: the disk is damaged.\r\n"

# The build fills these in.
.org 506
kernel_first_sector:
    .word 0
kernel_sector_count:
    .word 0
    .word 0xAA55
