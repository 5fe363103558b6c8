// x86-64, Windows. A context is xmm6 to xmm15, the thread block's three stack bounds, which
// exceptions and stack probes consult, eight registers and a return address.
#define STACK_BASE %gs:0x08
#define STACK_LIMIT %gs:0x10
#define DEALLOCATION_STACK %gs:0x1478

.text
.globl koma_context_switch
.p2align 4
koma_context_switch:
    .irp register, rbp, rbx, rdi, rsi, r12, r13, r14, r15
    push %\register
    .endr
    pushq STACK_BASE
    pushq STACK_LIMIT
    pushq DEALLOCATION_STACK
    sub $160, %rsp
    .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movups %xmm\n, (\n - 6) * 16(%rsp)
    .endr
    mov %rsp, (%rcx)
    mov %rdx, %rsp
    .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movups (\n - 6) * 16(%rsp), %xmm\n
    .endr
    add $160, %rsp
    popq DEALLOCATION_STACK
    popq STACK_LIMIT
    popq STACK_BASE
    .irp register, r15, r14, r13, r12, rsi, rdi, rbx, rbp
    pop %\register
    .endr
    xor %eax, %eax
    ret

// Above the context lie the callee's 32 bytes of home space, and a null return address that ends
// any unwinding.
.globl koma_context_make
koma_context_make:
    lea -304(%rcx), %rax
    mov %r9, 160(%rax)
    mov %r9, 168(%rax)
    mov %rcx, 176(%rax)
    mov %rdx, 208(%rax)
    mov %r8, 232(%rax)
    movq $0, 240(%rax)
    lea 2f(%rip), %rcx
    mov %rcx, 248(%rax)
    movq $0, 296(%rax)
    ret

.seh_proc koma_context_root
koma_context_root:
    .seh_stackalloc 40
    .seh_endprologue
1:  mov %rbx, %rcx
    call *%r12
2:  nop
    jmp 1b
.seh_endproc
