# Where the stub enters a program, once it has checked for a 386 and unpacked it.
# DS is its program segment prefix (PSP), and SS is its data segment.

function start, start
    movw %ds, %bx
    prepare_for_rust
    movw %bx, psp_segment
    calll {enter}
end_function start

.section .bss.psp_segment, "aw", @nobits
.global psp_segment
.balign 2
psp_segment:
    .skip 2
