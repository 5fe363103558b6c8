// AArch64. A context is x19 to x30, then d8 to d15. x18 belongs to the platform.
#include "symbol.inc"

.macro registers move
    \move x19, x20, [sp, #0]
    \move x21, x22, [sp, #16]
    \move x23, x24, [sp, #32]
    \move x25, x26, [sp, #48]
    \move x27, x28, [sp, #64]
    \move x29, x30, [sp, #80]
    \move d8, d9, [sp, #96]
    \move d10, d11, [sp, #112]
    \move d12, d13, [sp, #128]
    \move d14, d15, [sp, #144]
.endm

function koma_context_switch
    sub sp, sp, #160
    registers stp
    mov x2, sp
    str x2, [x0]
    mov sp, x1
    registers ldp
    add sp, sp, #160
    mov w0, #0
    ret
end_function koma_context_switch

function koma_context_make
    sub x0, x0, #160
    adr x3, 2f
    stp x1, x2, [x0, #0]
    stp xzr, x3, [x0, #80]
    ret
2:  b koma_context_begin
end_function koma_context_make

koma_context_begin:
    .cfi_startproc
    .cfi_undefined x30
    mov x0, x20
    blr x19
    brk #0
    .cfi_endproc
