# The boot sector: loads KERNEL.SYS, which lies in one piece, and jumps to it.
# All of it runs on an 8086, so that one gets a message and not a hang.

# The kernel goes low, so that none of it crosses the 64 KB boundary that the
# floppy's DMA cannot. This sector first moves out of its way.
.set KERNEL_SEGMENT, 0x0060
.set OWN_SEGMENT, 0x1000

# Fields of the BIOS parameter block, which the build fills in.
.set SECTORS_PER_TRACK, 24
.set HEADS, 26
.set DRIVE, 36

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
    movw $0x7C00, %si
    movw $256, %cx
    rep movsw
    ljmpw $OWN_SEGMENT, $moved - boot_sector
moved:
    # The BIOS's floppy table may be for shorter tracks than ours. Use a copy.
    movw $0x1E * 4, %bx
    ldsw (%bx), %si
    pushw %ds
    pushw %si
    movb $11, %cl
    rep movsb
    movw %cx, %ds
    movw $512, (%bx)
    movw %ax, 2(%bx)
    movw %ax, %ds
    movb SECTORS_PER_TRACK, %al
    movb %al, 512 + 4
    sti
    movb %dl, DRIVE

    movw $too_old_message - boot_sector, %si
    require_386 refuse
    jmp find_geometry

refuse:
    lodsb
    testb %al, %al
    jz wait_and_restart
    movb $0x0E, %ah                 # print a character
    movw $0x0007, %bx
    int $0x10
    jmp refuse
wait_and_restart:
    xorw %ax, %ax                   # wait for a key
    int $0x16
    callw restore_floppy_table
    int $0x19

find_geometry:
    # A floppy's shape is in its parameter block. For any other disk, ask the BIOS.
    testb %dl, %dl
    jns load_kernel
    movb $0x08, %ah
    int $0x13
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
    movw $5, %bp                    # tries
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
    # A USB disk's shape may be nonsense, so ask by number first where that may work.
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
    movb $0x42, %ah
    stc
    int $0x13
    leaw 16(%si), %sp
    popw %si
    jnc 2f
3:  movw %di, %ax
    movb $0x02, %ah                 # read
    int $0x13
    jnc 2f
    cmpb $0x11, %ah                 # "corrected" is good data
    je 2f
    xorw %ax, %ax                   # reset, and try one sector alone
    int $0x13
    movw $1, %di
    decw %bp
    jnz read_run
    jmp refuse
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
    popw 0x1E * 4
    popw 0x1E * 4 + 2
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
