// The switch and the stacks, on every target. A board has no cmocka, so this stands alone.
#include "machine.h"

#include <koma/state.h>
#include <koma/task.h>
#include <koma/tick.h>

#include <stdio.h>
#include <string.h>

#ifdef __thumb__
typedef float real; // s16 to s31
enum { HAS_MMU = 0, IS_BARE = 1, TICKS = 2000 };
#elif defined(__wasm__)
typedef double real; // locals, which Asyncify saves
enum { HAS_MMU = 0, IS_BARE = 0, TICKS = 2000 };
#elif defined(__x86_64__)
typedef double real __attribute__((vector_size(16))); // all of xmm6 to xmm15
enum { HAS_MMU = 1, IS_BARE = 0, TICKS = 100000 };
#else
typedef double real; // d8 to d15
enum { HAS_MMU = 1, IS_BARE = 0, TICKS = 100000 };
#endif

static koma_engine *k;
static int passed;
static void (*body)(koma_task *t);
static int copies;
static uint32_t stack_size;

static void start(koma_engine *engine, void *state, void *data) {
    (void)state, (void)data;
    for (int i = 0; i < copies; i++)
        koma_task_spawn(engine,
                        &(koma_task_desc){"subject", .stack_size = stack_size, .plain = body});
}

static void run(void (*function)(koma_task *t), int count, int ticks, const char *setting) {
    static const koma_plugin game = {KOMA_ABI, "game", .start = start};
    koma_engine_destroy(k);
    body = function;
    copies = count;
    passed = 0;
    koma_engine_desc desc = machine_engine();
    desc.plugins = KOMA_PLUGINS(koma_task_plugin(), &game);
    desc.settings = KOMA_NAMES(setting);
    k = koma_engine_create(&desc, NULL);
    for (int i = 0; i < ticks; i++) koma_tick(k);
}

// More values of each kind than any ABI has callee-saved registers, all live across the wait.
#define EACH(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16)
#define LOAD(n)                   \
    uintptr_t word##n = words[n]; \
    real real##n = reals[n].value;
#define COMPARE(n)               \
    same &= word##n == words[n]; \
    copy.value = real##n;        \
    same &= copy.bytes[0] == reals[n].bytes[0] && copy.bytes[LAST] == reals[n].bytes[LAST];

static void hold_registers(koma_task *t) {
    enum { LAST = sizeof(real) - 1 };
    volatile uintptr_t words[17];
    volatile union {
        real value;
        uint8_t bytes[sizeof(real)];
    } reals[17], copy;
    for (unsigned i = 0; i < 17; i++) {
        words[i] = (uintptr_t)&words[i];
        for (unsigned j = 0; j <= LAST; j++)
            reals[i].bytes[j] = (uint8_t)(koma_task_self(t).index * 17 + i);
    }
    for (;;) {
        bool same = true;
        EACH(LOAD)
        koma_wait(t, 1);
        EACH(COMPARE)
        passed += same;
    }
}

static bool registers_survive_switches_and_interrupts(void) {
    run(hold_registers, 4, 1, NULL);
    machine_interrupts(true);
    for (int i = 0; i < TICKS; i++) koma_tick(k);
    machine_interrupts(false);
    return passed == 4 * TICKS;
}

static void use_stack(koma_task *t) {
    _Alignas(max_align_t) char aligned[16];
    volatile uintptr_t address = (uintptr_t)aligned;
    volatile char pages[IS_BARE ? 400 : 40000];
    pages[0] = 1;
    koma_wait(t, 1);
    if (!IS_BARE) snprintf(aligned, sizeof aligned, "%.2f", 1.25);
    passed += address % _Alignof(max_align_t) == 0 && pages[0] &&
              (IS_BARE || strcmp(aligned, "1.25") == 0);
}

static bool default_stack_is_aligned_and_large_enough(void) {
    run(use_stack, 3, 2, NULL);
    return passed == 3;
}

// A canary is only looked at in a wait, so there the overflow lands in a neighbour that has ended.
__attribute__((noinline)) static void recurse(volatile int depth) {
    volatile uint32_t frame[HAS_MMU ? 16 : 700];
    for (size_t i = 0; i < KOMA_COUNT(frame); i++) frame[i] = 1;
    if (depth) recurse(depth - 1);
    frame[0]++;
}

static void overflow(koma_task *t) {
    if (koma_task_self(t).index == 1) return;
    recurse(HAS_MMU ? -1 : IS_BARE ? 0 : 27);
    koma_wait(t, 1);
    passed++;
}

static void huge_array(koma_task *t) {
    volatile char huge[HAS_MMU ? 4 << 20 : 1];
    huge[0] = 1;
    koma_wait(t, (uint32_t)huge[0]);
    passed++;
}

static bool was_reported(void) {
    return !passed && koma_exit_status(k) == 1 &&
           strstr(koma_last_error(k), "the task subject of game overflowed its stack");
}

static bool overflow_names_the_task(void) {
    run(overflow, 2, 2, NULL);
    bool reported = was_reported();
    if (!HAS_MMU) {
        k = NULL; // its memory is damaged
        return reported;
    }
    run(huge_array, 1, 2, NULL);
    return reported && was_reported();
}

static void idle(koma_task *t) {
    for (;; passed++) koma_wait(t, 1);
}

static bool hash_is_the_same_on_every_target(void) {
    run(idle, 5, 3, NULL);
    char text[32];
    uint32_t hash = (uint32_t)koma_state_hash(k);
    snprintf(text, sizeof text, "hash %lx\n", (unsigned long)hash);
    machine_print(text);
    return hash == 0x7d740626;
}

static bool bare_task_takes_256_bytes_and_its_locals(void) {
    stack_size = 8;
    run(idle, 100, 0, "task.limit=100");
    size_t hundred = machine_memory_used();
    run(idle, 200, 1, "task.limit=200");
    size_t each = (machine_memory_used() - hundred) / 100 - stack_size;
    machine_interrupts(true);
    for (int i = 0; i < 50; i++) koma_tick(k);
    machine_interrupts(false);
    stack_size = 0;
    char text[32];
    snprintf(text, sizeof text, "%u bytes a task\n", (unsigned)each);
    machine_print(text);
#ifdef __ARM_FP
    each -= 136; // the FPU's registers, in the switch and in an interrupt's frame
#endif
    return passed == 50 * 200 && each <= 256;
}

static int check(bool ok, const char *name) {
    machine_print(ok ? "ok     " : "FAILED ");
    machine_print(name);
    return !ok;
}
#define CHECK(test) failures += check(test(), #test "\n")

int main(void) {
    int failures = 0;
    CHECK(registers_survive_switches_and_interrupts);
    CHECK(default_stack_is_aligned_and_large_enough);
    CHECK(overflow_names_the_task);
    CHECK(hash_is_the_same_on_every_target);
    if (IS_BARE) CHECK(bare_task_takes_256_bytes_and_its_locals);
    koma_engine_destroy(k);
    return failures;
}
