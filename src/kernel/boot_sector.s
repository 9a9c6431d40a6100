# The boot sector: loads KERNEL.SYS, which is contiguous on the disk, and jumps to it.
# The check for a 386 and its message run on an 8086, so that an old CPU does not hang.
#
# A BIOS may present a USB stick as any drive, with any geometry, with or without LBA, and with
# its partition table hidden or not. So this tries each way to read the kernel until its checksum
# is right. The way that worked stays in the parameter block, where bios.rs reads it.

# The kernel goes low, so that none of it crosses a 64 KB boundary, which the
# floppy's DMA cannot do. This sector first moves out of its way.
.set KERNEL_SEGMENT, 0x0060
.set OWN_SEGMENT, 0x1000
.set STACK_TOP, 0x2000

# Fields of the BIOS parameter block, which the build fills in.
.set SECTORS_PER_TRACK, 24
.set HEADS, 26
.set HIDDEN_SECTORS, 28
.set DRIVE, 36
# This byte is unused on the disk. In memory, it is the BIOS function that reads sectors.
.set READ_FUNCTION, 37

# The BIOS's interrupts. master_boot.s uses these names too.
.set VIDEO_INTERRUPT, 0x10
.set DISK_INTERRUPT, 0x13
.set KEYBOARD_INTERRUPT, 0x16
.set REBOOT_INTERRUPT, 0x19
.set READ_BY_GEOMETRY, 0x02
.set READ_BY_LBA, 0x42
.set CORRECTED_STATUS, 0x11
# Where the BIOS loads a boot sector.
.set BOOT_ADDRESS, 0x7C00
.set SECTOR_SIZE, 512
.set MAX_ATTEMPTS, 5

# The BIOS's floppy parameter table. Our copy of it follows this sector in memory.
.set FLOPPY_TABLE_VECTOR, 0x1E * 4
.set FLOPPY_TABLE_SIZE, 11
.set FLOPPY_TABLE_COPY, SECTOR_SIZE
.set TABLE_SECTORS_PER_TRACK, 4

# Jumps to `no_lba` unless drive DL can be read by LBA.
.macro require_lba no_lba
    movb $0x41, %ah
    movw $0x55AA, %bx
    int $DISK_INTERRUPT
    jc \no_lba
    cmpw $0xAA55, %bx
    jne \no_lba
    shrw %cx                        # bit 0 means that it takes address packets
    jnc \no_lba
.endm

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
    movw $STACK_TOP, %sp
    movw %ax, %es
    xorw %di, %di
    movw %di, %ds
    movw $BOOT_ADDRESS, %si
    movw $SECTOR_SIZE / 2, %cx
    rep movsw
    ljmpw $OWN_SEGMENT, $moved - boot_sector
moved:
    movw $too_old_message - boot_sector, %si
    require_386 print_error
    .purgem require_386

    # The BIOS's floppy table may be for shorter tracks than ours. Use a copy.
    movw $FLOPPY_TABLE_VECTOR, %bx
    pushl (%bx)
    movw (%bx), %si
    movw %di, (%bx)
    movw %es, %ax
    xchgw %ax, 2(%bx)
    movw %ax, %ds
    movb $FLOPPY_TABLE_SIZE, %cl
    rep movsb
    sti
    pushw %cs
    popw %ds
    movw SECTORS_PER_TRACK, %ax
    movb %al, FLOPPY_TABLE_COPY + TABLE_SECTORS_PER_TRACK
    movb $READ_BY_LBA, %dh
    movw %dx, DRIVE

    require_lba 1f
    callw try_both_starts
1:  movb $READ_BY_GEOMETRY, READ_FUNCTION
    movb DRIVE, %dl
    movb $0x08, %ah                 # get the geometry
    int $DISK_INTERRUPT
    jc 2f
    andw $0x3F, %cx
    jz 2f
    shrw $8, %dx
    incw %dx
    movw %dx, HEADS
    # For a real floppy, the BIOS reports the drive's tracks and not the disk's. So the disk's come first.
    pushw %cx
    callw try_both_starts
    popw SECTORS_PER_TRACK
2:  callw try_both_starts

    callw restore_floppy_table
    movw $read_error_message - boot_sector, %si
print_error:
    lodsb %cs:(%si), %al
    testb %al, %al
    jz wait_and_restart
    movb $0x0E, %ah                 # print a character
    movw $0x0007, %bx
    int $VIDEO_INTERRUPT
    jmp print_error
wait_and_restart:
    cbtw                            # wait for a key
    int $KEYBOARD_INTERRUPT
    int $REBOOT_INTERRUPT

# Tries the volume where the parameter block puts it, and then at the start of the disk.
try_both_starts:
    movw HIDDEN_SECTORS, %si
    callw try_start
    xorw %si, %si
# Loads and starts the kernel, given the volume's first sector in SI. It returns only if that fails.
try_start:
    addw kernel_first_sector - boot_sector, %si
    pushw $KERNEL_SEGMENT
    popw %es
    xorw %bx, %bx
next_run:
    movw $MAX_ATTEMPTS, %bp
    movw kernel_size - boot_sector, %di
    subw %bx, %di
    shrw $9, %di
    jz check_kernel
read_run:
    # Read DI sectors from sector SI on, or as many of them as are on this track.
    movw %si, %ax
    cwtd
    movw SECTORS_PER_TRACK, %cx
    divw %cx
    subw %dx, %cx
    cmpw %cx, %di
    jbe 1f
    movw %cx, %di
1:  movw %dx, %cx
    incw %cx
    cwtd
    divw HEADS
    movb %al, %ch
    movb %dl, %dh
    movw DRIVE, %ax                 # and the function
    movb %al, %dl
    pushaw
    # The address packet is built on the stack. Each function ignores the other's arguments.
    pushl $0
    pushw $0
    pushw %si
    pushw %es
    pushw %bx
    pushw %di
    pushw $16                       # the size of this packet
    movw %sp, %si
    movb 2(%si), %al
    int $DISK_INTERRUPT
    jnc 2f
    # After correcting an error, an old BIOS reads no further. So only a single sector is good.
    cmpb $CORRECTED_STATUS, %ah
    stc
    jne 2f
    cmpw $2, %di
    cmc
2:  leaw 16(%si), %sp
    popaw
    jc read_failed
    addw %di, %si
    shlw $9, %di
    addw %di, %bx
    jmp next_run
read_failed:
    xorw %ax, %ax                   # reset, and try one sector alone
    int $DISK_INTERRUPT
    movw $1, %di
    decw %bp
    jnz read_run
try_failed:
    retw

# From the last word to the first, rotate left by one and add the word. DI is zero.
check_kernel:
    rolw %di
    addw %es:-2(%bx), %di
    decw %bx
    decw %bx
    jnz check_kernel
    cmpw kernel_checksum - boot_sector, %di
    jne try_failed
    callw restore_floppy_table
    ljmpw $KERNEL_SEGMENT, $0

restore_floppy_table:
    pushw $0
    popw %ds
    pushl %cs:STACK_TOP - 4           # the first thing that was pushed
    popl FLOPPY_TABLE_VECTOR
    retw

too_old_message:
    .asciz "Game Night needs a 386 or later processor.\r\n"
read_error_message:
    .asciz "Game Night could not read KERNEL.SYS.\r\n"

# The build fills these in.
.org 504
# Counted from the start of the volume.
kernel_first_sector:
    .word 0
# In bytes, and a whole number of sectors.
kernel_size:
    .word 0
kernel_checksum:
    .word 0
    .word 0xAA55
