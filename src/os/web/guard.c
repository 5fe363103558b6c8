// A crash ends the page's program, whatever it does, so there is nothing to guard with.
#include <koma/guard.h>

koma_guard *koma_guard_open(const koma_allocator *allocator) { return koma_alloc(allocator, 1, 1); }

void koma_guard_close(koma_guard *guard, const koma_allocator *allocator) {
    koma_free(allocator, guard);
}

bool koma_guard_call(void (*run)(void *user), void *user, koma_error *error) {
    (void)error;
    run(user);
    return true;
}
