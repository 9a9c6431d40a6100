# The ways into and out of the kernel. kernel.rs says how they fit together.

.macro set_vector number, handler
    movw $\handler, %fs:\number * 4
    movw %cs, %fs:\number * 4 + 2
.endm

# Runs the program whose saved registers are at the far address in EAX.
.macro resume
    cli
    movzwl %ax, %esp
    shrl $16, %eax
    movw %ax, %ss
    popal
    popw %es
    popw %ds
    iretw
.endm

# The boot sector jumps here, with the boot drive in DL.
function start, start
    cli
    movw %cs, %ax
    movw %ax, %ss
    prepare_for_rust
    xorw %ax, %ax
    movw %ax, %fs
    set_vector 0x21, dos_interrupt
    set_vector 0x24, plain_return
    sti
    movzbl %dl, %edx
    pushl %edx
    calll {boot}
    resume
end_function start

function dos_interrupt, dos_interrupt
    pushw %ds
    pushw %es
    pushal
    movw %ss, %dx
    shll $16, %edx
    movw %sp, %dx
    movw %cs, %ax
    movw %ax, %ss
    movl $stack_top, %esp
    movw %ax, %ds
    movw %ax, %es
    cld
    sti
    pushl %edx
    calll {serve}
    resume
plain_return:
    iretw
end_function dos_interrupt
