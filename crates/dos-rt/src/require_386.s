# All of a program is assembled together, so code that includes this must remove the macro after using it.

# Jumps to `too_old` on anything older than a 386, using only what an 8086 has.
# Flag bit 15 is stuck on in an 8086, and bit 14 is stuck off in a real-mode 286.
.macro require_386 too_old
    pushfw
    movw $0x4000, %ax
    pushw %ax
    popfw
    pushfw
    popw %ax
    popfw
    andw $0xC000, %ax
    cmpw $0x4000, %ax
    jne \too_old
.endm
