// x86-64, System V. A context is r15, r14, r13, r12, rbx, rbp and a return address.
#include "symbol.inc"

function koma_context_switch
    .cfi_startproc
    .irp register, rbp, rbx, r12, r13, r14, r15
    push %\register
    .cfi_adjust_cfa_offset 8
    .endr
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    .irp register, r15, r14, r13, r12, rbx, rbp
    pop %\register
    .cfi_adjust_cfa_offset -8
    .endr
    xor %eax, %eax
    ret
    .cfi_endproc
end_function koma_context_switch

function koma_context_make
    lea -56(%rdi), %rax
    lea 2f(%rip), %rcx
    mov %rsi, 24(%rax)
    mov %rdx, 32(%rax)
    movq $0, 40(%rax)
    mov %rcx, 48(%rax)
    ret
end_function koma_context_make

// A new task begins just after the call, which is where the CPU expects a task that ends to return.
function koma_context_root
    .cfi_startproc
    .cfi_undefined rip
1:  mov %rbx, %rdi
    call *%r12
2:  jmp 1b
    .cfi_endproc
end_function koma_context_root
