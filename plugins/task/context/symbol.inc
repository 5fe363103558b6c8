// How ELF and Mach-O spell a hidden function. No file here claims support for shadow stacks or
// branch tracking, so the linker marks the program as running without them.
#ifdef __APPLE__
.macro function name
    .private_extern _\name
    .globl _\name
    .p2align 4
_\name:
.endm
.macro end_function name
.endm
#else
#ifndef __thumb__
.section .note.GNU-stack, "", %progbits
#endif
.macro function name
    .hidden \name
    .globl \name
    .type \name, %function
    .p2align 4
\name:
.endm
.macro end_function name
    .size \name, . - \name
.endm
#endif
.text
