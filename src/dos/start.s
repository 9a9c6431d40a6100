# Where DOS enters a program. DS is its program segment prefix (PSP), and SS is its data segment.

function start, start
    require_386 too_old
    movw %ds, %bx
    prepare_for_rust
    movw %bx, psp_segment
    calll {enter}

too_old:
    pushw %ss
    popw %ds
    movw $too_old_message, %dx
    movb $0x09, %ah                 # print a string
    int $0x21
    movw $0x4C01, %ax               # exit with code 1
    int $0x21
end_function start

.section .rodata.too_old_message, "a"
too_old_message:
    .ascii "This program needs a 386 or later processor.\r\n$"

.section .bss.psp_segment, "aw", @nobits
.global psp_segment
.balign 2
psp_segment:
    .skip 2
