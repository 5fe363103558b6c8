#include <koma/pages.h>

#include <windows.h>

struct koma_watchdog {
    void (*look)(void *user);
    void *user;
    HANDLE timer;
};

static void CALLBACK on_timer(void *user, BOOLEAN fired) {
    (void)fired;
    const koma_watchdog *self = user;
    self->look(self->user);
}

koma_watchdog *koma_watchdog_start(const koma_allocator *allocator, uint32_t period_ms,
                                   void (*look)(void *user), void *user) {
    koma_watchdog *self = koma_alloc(allocator, 1, sizeof *self);
    if (!self) return NULL;
    *self = (koma_watchdog){look, user, NULL};
    if (CreateTimerQueueTimer(&self->timer, NULL, on_timer, self, period_ms, period_ms,
                              WT_EXECUTEINTIMERTHREAD))
        return self;
    koma_free(allocator, self);
    return NULL;
}

void koma_watchdog_stop(const koma_allocator *allocator, koma_watchdog *watchdog) {
    if (watchdog) DeleteTimerQueueTimer(NULL, watchdog->timer, INVALID_HANDLE_VALUE);
    koma_free(allocator, watchdog);
}
