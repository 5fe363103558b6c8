// Thumb-2, for Cortex-M3 and later. A context is s16 to s31 where there is an FPU, then r4 to r11,
// a word that keeps the stack aligned to 8, and a return address. An interrupt may come at any
// instruction: nothing live is ever below the stack pointer.
.syntax unified
.thumb
#include "symbol.inc"

#ifdef __ARM_FP
#define FLOAT_BYTES 64
#else
#define FLOAT_BYTES 0
#endif

function koma_context_switch
    push {r4-r12, lr}
#if FLOAT_BYTES
    vpush {s16-s31}
#endif
    str sp, [r0]
    mov sp, r1
#if FLOAT_BYTES
    vpop {s16-s31}
#endif
    movs r0, #0
    pop {r4-r12, pc}
end_function koma_context_switch

function koma_context_make
    subs r0, #40 + FLOAT_BYTES
    strd r1, r2, [r0, #FLOAT_BYTES]
    ldr r3, =koma_context_root
    str r3, [r0, #36 + FLOAT_BYTES]
    bx lr
end_function koma_context_make

function koma_context_root
    .cfi_startproc
    .cfi_undefined lr
    mov r0, r5
    blx r4
    udf #0
    .cfi_endproc
end_function koma_context_root
