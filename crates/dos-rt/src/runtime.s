# The assembly that every real-mode binary needs.

.macro function name, section
    .section .text.\section, "ax"
    .global \name
    .type \name, @function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm

# Sets DS and ES from SS, sets up the stack and its guard word, and zeroes the statics that start as zero.
.macro prepare_for_rust
    movl $stack_top, %esp
    movw %ss, %ax
    movw %ax, %ds
    movw %ax, %es
    cld
    movw $bss_start, %di
    movw $bss_end, %cx
    subw %di, %cx
    xorb %al, %al
    rep stosb
    movl $0x44524147, stack_guard   # GUARD in stack.rs
.endm

# The target sends every indirect call through one of these, which leaves
# direct calls and returns as the only things that the build must make far.
.irp register, eax, ecx, edx, edi
function __x86_indirect_thunk_\register, thunk_\register
    pushl %\register
    retl
end_function __x86_indirect_thunk_\register
.endr

# These replace the compiler's memcpy, memmove and memset, which are several times slower.
function memcpy, memcpy
    pushw %bp
    movw %sp, %bp
    pushw %si
    pushw %di
    movl 6(%bp), %eax
    movw %ax, %di
    movw 10(%bp), %si
    movw 14(%bp), %cx
    shrw $2, %cx
    rep movsl
    movw 14(%bp), %cx
    andw $3, %cx
    rep movsb
    popw %di
    popw %si
    popw %bp
    retl
end_function memcpy

function memmove, memmove
    pushw %bp
    movw %sp, %bp
    pushw %si
    pushw %di
    movl 6(%bp), %eax
    movw %ax, %di
    movw 10(%bp), %si
    movw 14(%bp), %cx
    movw %di, %dx
    subw %si, %dx
    cmpw %cx, %dx
    jb 1f
    shrw $2, %cx
    rep movsl
    movw 14(%bp), %cx
    andw $3, %cx
    jmp 2f
    # A move to an address inside the source starts at the end, so that it overwrites no byte before copying it.
1:  addw %cx, %si
    addw %cx, %di
    decw %si
    decw %di
    std
2:  rep movsb
    cld
    popw %di
    popw %si
    popw %bp
    retl
end_function memmove

function memset, memset
    pushw %bp
    movw %sp, %bp
    pushw %di
    movw 6(%bp), %di
    movb 10(%bp), %al
    movb %al, %ah
    movw 14(%bp), %cx
    shrw $1, %cx
    rep stosw
    adcw %cx, %cx
    rep stosb
    movl 6(%bp), %eax
    popw %di
    popw %bp
    retl
end_function memset
