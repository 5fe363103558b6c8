// The peers, each at its best: no scheduler, no guards, and stack tops staggered as ours are.
#include "work.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <ucontext.h>

enum { STRIDE = 68 << 10, STACK = 60 << 10 };

double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static char *map_stacks(size_t count) {
    char *stacks = mmap(NULL, count * STRIDE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stacks == MAP_FAILED) abort();
    return stacks;
}

static char *top_of(char *stacks, size_t i) { return stacks + (i + 1) * STRIDE - i % 47 * 64; }

static job work;

#ifdef WITH_BOOST
typedef struct {
    void *context;
    uintptr_t data;
} transfer;
transfer jump_fcontext(void *to, uintptr_t data);
void *make_fcontext(void *top, size_t size, void (*entry)(transfer from));

#define WAIT(ticks) from = jump_fcontext(from.context, ticks)
#define BODY(n) \
    static void mixed##n(transfer from) { MIXED_LOOP(n, &work, (uint32_t)from.data, WAIT) }
#define NAME(n) mixed##n,
EACH_BODY(BODY)

static void steady(transfer from) { STEADY_LOOP(&work, from.data, WAIT) }

static void brief(transfer from) {
    work.sum = from.data;
    jump_fcontext(from.context, 0);
}

static void boost_tick(workload kind, transfer *tasks, uint32_t count, char *stacks) {
    if (kind == SPAWN)
        for (uint32_t i = 0; i < count; i++)
            tasks[i].context = make_fcontext(top_of(stacks, i), STACK, brief);
    for (uint32_t i = 0; i < count; i++)
        if (kind != MIXED || !--tasks[i].data) tasks[i] = jump_fcontext(tasks[i].context, i);
}

double time_boost(workload kind, uint32_t count, uint32_t ticks) {
    static void (*const mixed[])(transfer) = {EACH_BODY(NAME)};
    char *stacks = map_stacks(count);
    transfer *tasks = calloc(count, sizeof *tasks);
    for (uint32_t i = 0; i < count; i++) {
        void *context =
            make_fcontext(top_of(stacks, i), STACK, kind == MIXED ? mixed[i % 8] : steady);
        tasks[i] = jump_fcontext(context, (uint32_t)(i * 2654435761u));
    }
    boost_tick(kind, tasks, count, stacks);
    work.resumes = 0;
    double start = now_ns();
    for (uint32_t tick = 0; tick < ticks; tick++) boost_tick(kind, tasks, count, stacks);
    double elapsed = now_ns() - start;
    free(tasks);
    munmap(stacks, (size_t)count * STRIDE);
    return elapsed / (kind == MIXED ? (double)work.resumes : (double)count * ticks);
}
#else
double time_boost(workload kind, uint32_t count, uint32_t ticks) {
    return (void)kind, (void)count, (void)ticks, NAN;
}
#endif

static ucontext_t home, *running;

#define SWAP(ticks) swapcontext(running, &home)
static void swapping(void) { STEADY_LOOP(&work, work.sum, SWAP) }

__attribute__((noinline)) static void make_swapping(ucontext_t *task, char *top) {
    getcontext(task);
    task->uc_stack = (stack_t){.ss_sp = top - STACK, .ss_size = STACK};
    makecontext(task, swapping, 0);
}

static void swap_each(ucontext_t *tasks, uint32_t count) {
    for (running = tasks; running < tasks + count; running++) swapcontext(&home, running);
}

double time_ucontext(uint32_t count, uint32_t ticks) {
    char *stacks = map_stacks(count);
    ucontext_t *tasks = calloc(count, sizeof *tasks);
    for (uint32_t i = 0; i < count; i++) make_swapping(&tasks[i], top_of(stacks, i));
    swap_each(tasks, count);
    double start = now_ns();
    for (uint32_t tick = 0; tick < ticks; tick++) swap_each(tasks, count);
    double elapsed = now_ns() - start;
    free(tasks);
    munmap(stacks, (size_t)count * STRIDE);
    return elapsed / count / ticks;
}

double time_luajit(uint32_t count, uint32_t ticks) {
    char text[1024];
    snprintf(text, sizeof text, "luajit '" SOURCE_DIR "/bench/tasks/tasks.lua' %u %u 2>/dev/null",
             count, ticks);
    FILE *output = popen(text, "r"); // NOLINT(cert-env33-c): the command is ours
    double ns = output && fgets(text, sizeof text, output) ? strtod(text, NULL) : NAN;
    if (output) pclose(output);
    return ns;
}
