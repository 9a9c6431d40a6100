# What a program that is too small to gain from packing has in place of the stub. It checks for a 386, and starts it.

.pushsection .plain_stub, "", @progbits

# The build fills in the far address of `start`. DOS enters just after it.
plain_stub_entry:
    .word 0, 0
    require_386 1f
    ljmpw *%cs:plain_stub_entry
1:  pushw %cs
    popw %ds
    movw $2f, %dx
    movb $0x09, %ah                     # DOS: print a string
    int $0x21
    movw $0x4C01, %ax                   # DOS: exit with code 1
    int $0x21
2:  .ascii "This program needs a 386 or later processor.\r\n$"

.popsection
