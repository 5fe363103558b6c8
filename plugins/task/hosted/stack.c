// Stacks where there is an MMU: pages with a guard, and a trap that turns a fault there into a
// report.
#include "system.h"

enum {
    SMALLEST = 16 << 10,
    SLACK = 4096,
    // Tops lie on different cache lines of their pages, or every task would contend for one cache
    // set. The rest of the page is enough for a shallow task.
    STAGGER_LINES = 47,
};

typedef struct {
    task_stack stack;
    koma_pages pages;
    unsigned valgrind_id;
} __attribute__((aligned(64))) paged_stack;

static void leave_if_overflowed(koma_task *t, const char *address) {
    if (!t || !running_slot(t)) return;
    const koma_pages *pages = &((paged_stack *)t->records[running_slot(t)].stack)->pages;
    if (address < pages->low && address >= pages->low - pages->guard) koma_tasks_abandon(t);
}

static void on_fault(void *user, const void *address) {
    task_plugin *self = user;
    leave_if_overflowed(&self->simulation, address);
    leave_if_overflowed(self->background, address);
}

uint32_t koma_stack_class(uint32_t size) {
    return size <= SMALLEST ? SMALLEST : 1u << (32 - __builtin_clz(size - 1));
}

task_stack *koma_stack_create(koma_task *t, uint32_t size, koma_error *error) {
    task_system *system = t->plugin->system;
    if (!system->trap.hit) {
        system->trap = (koma_trap){.hit = on_fault, .user = t->plugin};
        if (!koma_trap_start(&system->trap, error)) {
            system->trap.hit = NULL;
            return NULL;
        }
        koma_tasks_watch(t->plugin);
    }
    koma_pages pages;
    if (!koma_pages_map(&pages, size + SLACK, error)) return NULL;
    paged_stack *self =
        (paged_stack *)(void *)(pages.low + pages.size) - 1 - system->stacks++ * 2 % STAGGER_LINES;
    *self = (paged_stack){{.low = pages.low, .size = size},
                          pages,
                          VALGRIND_STACK_REGISTER(pages.low, pages.low + pages.size)};
    return &self->stack;
}

void koma_stack_destroy(koma_task *t, task_stack *stack) {
    (void)t;
    const paged_stack *self = (paged_stack *)stack;
    ASAN_FORGET(stack->low, stack_span(stack));
    VALGRIND_STACK_DEREGISTER(self->valgrind_id);
    koma_pages_unmap(self->pages);
}

void koma_stack_rearm(task_stack *stack) { koma_pages_rearm(((paged_stack *)stack)->pages); }
