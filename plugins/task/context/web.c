// WebAssembly keeps its calls and locals where a program cannot reach them. Emscripten's fibers
// have Asyncify write them out. They go onto the task's own stack, and so into snapshots.
#include "context.h"
#include "web/stack.h"

#include <emscripten/fiber.h>

typedef struct {
    emscripten_fiber_t fiber;
    void (*entry)(koma_task *t);
    koma_task *t;
} __attribute__((aligned(16))) first_context;

static void enter(void *user) {
    const first_context *first = user;
    first->entry(first->t);
}

void *koma_context_make(void *top, void (*entry)(koma_task *t), koma_task *t, void *low) {
    first_context *first = (first_context *)top - 1;
    *first = (first_context){.entry = entry, .t = t};
    char *limit = (char *)low - STACK_SLACK;
    emscripten_fiber_init(&first->fiber, enter, first, limit, (size_t)((char *)first - limit), NULL,
                          0);
    return first;
}

koma_outcome koma_context_switch(void **save, void *to) {
    struct {
        emscripten_fiber_t fiber;
        char calls[STACK_CALLS];
    } suspended;
    emscripten_fiber_init_from_current_context(&suspended.fiber, suspended.calls, STACK_CALLS);
    *save = &suspended;
    emscripten_fiber_swap(&suspended.fiber, to);
    return KOMA_DONE;
}
