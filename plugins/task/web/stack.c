// Stacks on the web, which has no guard pages. An overflow runs over a canary into slack, and the
// next wait names the task. One that would leave the slack too is stopped by Emscripten's check.
#include "stack.h"
#include "scheduler.h"

enum { SMALLEST = 16 << 10 };

uint32_t koma_stack_class(uint32_t size) { return (size + SMALLEST - 1) / SMALLEST * SMALLEST; }

task_stack *koma_stack_create(koma_task *t, uint32_t size, koma_error *error) {
    size_t span = STACK_SLACK + STACK_CALLS + size;
    char *memory = koma_alloc(koma_engine_allocator(t->k), 1, span + sizeof(task_stack));
    if (!memory) {
        koma_error_set(error, "out of memory");
        return NULL;
    }
    task_stack *stack = (void *)(memory + span);
    *stack = (task_stack){.low = memory + STACK_SLACK, .size = size};
    koma_stack_rearm(stack);
    return stack;
}

void koma_stack_destroy(koma_task *t, task_stack *stack) {
    koma_free(koma_engine_allocator(t->k), stack->low - STACK_SLACK);
}

void koma_stack_rearm(task_stack *stack) { ((uint32_t *)(void *)stack->low)[-1] = STACK_CANARY; }
