// Stacks where there is no MMU: from the engine's allocator, above a canary.
#include "scheduler.h"

// What a task needs beside its own locals: its entry, a plain wait, the switch and an interrupt's
// frame. An FPU adds 64 bytes to the switch and 72 to the frame.
#ifdef __ARM_FP
enum { RESERVE = 120 + 136 };
#else
enum { RESERVE = 120 };
#endif

uint32_t koma_stack_class(uint32_t size) { return (size + 7) / 8 * 8; }

static uint32_t *canary_of(const task_stack *stack) { return (uint32_t *)(void *)stack->low - 1; }

task_stack *koma_stack_create(koma_task *t, uint32_t size, koma_error *error) {
    char *memory = koma_alloc(koma_engine_allocator(t->k), 1, RESERVE + size + sizeof(task_stack));
    if (!memory) {
        koma_error_set(error, "out of memory");
        return NULL;
    }
    task_stack *stack = (void *)(memory + RESERVE + size);
    *stack = (task_stack){.low = memory + sizeof(uint32_t), .size = size};
    koma_stack_rearm(stack);
    return stack;
}

void koma_stack_destroy(koma_task *t, task_stack *stack) {
    koma_free(koma_engine_allocator(t->k), canary_of(stack));
}

void koma_stack_rearm(task_stack *stack) { *canary_of(stack) = STACK_CANARY; }

void koma_tasks_system_start(koma_engine *k, task_plugin *self) {
    (void)k;
    self->limit = 32;
    self->stack_size = 2048; // room for the engine to report a misuse
}

void koma_tasks_system_stop(koma_engine *k, task_plugin *self) { (void)k, (void)self; }
