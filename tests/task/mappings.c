// Linux before 6.13, where each guard costs two of the mappings that a process may have.
#include "stage.h"

#include <errno.h>
#include <sys/mman.h>

enum { LIMIT = 33000 };

// Takes the place of the C library's, and like an old kernel knows no light guards.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the names are reserved
__attribute__((visibility("default"))) int madvise(void *address, size_t size, int advice) {
    (void)address, (void)size, (void)advice;
    errno = EINVAL;
    return -1;
}

static long most_mappings(void) {
    char text[32] = "";
    FILE *file = fopen("/proc/sys/vm/max_map_count", "r");
    if (!file) return 0;
    long most = fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : 0;
    fclose(file);
    return most;
}

static void sleeper(koma_task *t) { koma_wait(t, 1); }

static void spawn_until_refused(koma_engine *k) {
    while (koma_spawn_plain(k, sleeper).generation) {
    }
}

static void overflow(koma_task *t) {
    volatile char huge[1 << 20];
    huge[0] = 1;
    koma_wait(t, (uint32_t)huge[0]);
}

static void spawn_overflow(koma_engine *k) { koma_spawn_plain(k, overflow); }

TEST(running_out_of_guards_refuses_the_spawn_and_spoils_no_stack) {
    if (most_mappings() > 2 * LIMIT) skip();
    koma_engine *k = stage(NULL, "task.limit=33000");
    for (int i = 0; i < 2; i++) {
        next_tick = spawn_until_refused;
        rig_ticks(&rig, 1);
        assert_contains(koma_last_error(k), "cannot spawn sleeper: no ");
        assert_in_range(koma_task_count(k), 1000, LIMIT - 1);
        rig_ticks(&rig, 1);
        assert_int_equal(koma_task_count(k), 0);
    }
    next_tick = spawn_overflow;
    koma_tick(k);
    assert_contains(koma_last_error(k), "the task overflow of game overflowed");
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_guards_refuses_the_spawn_and_spoils_no_stack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
