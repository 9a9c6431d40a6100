# The handlers of a PS/2 mouse. They are in the data segment, so that they can reach the statics of ps2.rs through CS.

.pushsection .data.mouse_handlers, "aw"

# The BIOS makes a far call to this for each packet. It has pushed the status, X, Y and one more word.
.global handle_mouse_packet
handle_mouse_packet:
    pushw %bp
    movw %sp, %bp                       # the status is at 12(%bp), X at 10(%bp) and Y at 8(%bp)
    pushw %ax
    movb 12(%bp), %al
    xchgb %al, %cs:{last_status}
    cmpb $0, %cs:{was_pressed}          # movement after a press must not change where the press was
    jne 2f
    notb %al
    andb 12(%bp), %al
    andb $1, %al
    movb %al, %cs:{was_pressed}
    movb 10(%bp), %al
    btw $4, 12(%bp)
    sbbb %ah, %ah
    addw %ax, %cs:{right}
    movb 8(%bp), %al
    btw $5, 12(%bp)
    sbbb %ah, %ah
    subw %ax, %cs:{down}                # a mouse counts upward
2:  popw %ax
    popw %bp
    lretw

# IRQ 12 comes here for each byte of a mouse that has a wheel.
.global handle_mouse_byte
handle_mouse_byte:
    pushw %ax
    inb $0x64, %al
    notb %al
    testb $0x21, %al                    # the controller must have a byte, and from the mouse
    jnz 3f
    inb $0x60, %al
    cmpb $0, %cs:{byte_count}
    jne 2f
    testb $8, %al                       # a packet's first byte always has this bit
    jz 3f
2:  movb %al, %cs:{packet}
    rorl $8, %cs:{packet}
    incb %cs:{byte_count}
    andb $3, %cs:{byte_count}
    jnz 3f
    addb %al, %cs:{wheel}
.irp byte, 0, 1, 2, 3
    movb %cs:{packet} + \byte, %al
    pushw %ax
.endr
    pushw %cs
    callw handle_mouse_packet
    addw $8, %sp
3:  movb $0x20, %al                     # the end of the interrupt, to both interrupt controllers
    outb %al, $0xA0
    outb %al, $0x20
    popw %ax
    iretw

.popsection
