# The ways into and out of the kernel. kernel.rs says how they fit together.

.set DOS_INTERRUPT, 0x21
.set CRITICAL_ERROR_INTERRUPT, 0x24
.set MOUSE_INTERRUPT, 0x33
# Where the kernel keeps its data segment: in the paragraph that started its stub, which is not needed again.
.set DATA_SEGMENT_AT, KERNEL_SEGMENT * 16

# Points an interrupt at a handler in the kernel. FS must be zero.
.macro set_vector number, handler
    movl $\handler, %eax
    movl %eax, %fs:\number * 4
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

# The stub jumps here, once it has unpacked the kernel.
function start, start
    cli
    prepare_for_rust
    xorw %ax, %ax
    movw %ax, %fs
    movw %ss, %fs:DATA_SEGMENT_AT
    set_vector DOS_INTERRUPT, dos_interrupt
    set_vector CRITICAL_ERROR_INTERRUPT, ignore_critical_error
    set_vector MOUSE_INTERRUPT, mouse_interrupt
    sti
    calll {boot}
    resume
end_function start

# Saves the registers as a `SavedRegisters`, and calls a function on the kernel's stack.
.macro enter_kernel server
    pushw %ds
    pushw %es
    pushal
    movw %ss, %dx
    shll $16, %edx
    movw %sp, %dx
    xorw %ax, %ax
    movw %ax, %ds
    movw DATA_SEGMENT_AT, %ss
    movl $stack_top, %esp
    movw %ss, %ax
    movw %ax, %ds
    movw %ax, %es
    cld
    sti
    pushl %edx
    calll \server
    resume
.endm

function dos_interrupt, dos_interrupt
    enter_kernel {serve}
end_function dos_interrupt

function mouse_interrupt, mouse_interrupt
    enter_kernel {serve_mouse}
end_function mouse_interrupt

function ignore_critical_error, ignore_critical_error
    iretw
end_function ignore_critical_error
