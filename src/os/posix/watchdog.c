#include <koma/clock.h>
#include <koma/pages.h>

#include <pthread.h>
#include <time.h>

struct koma_watchdog {
    void (*look)(void *user);
    void *user;
    uint32_t period_ms;
    bool stopping;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stop;
};

static void *watch(void *user) {
    koma_watchdog *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        int64_t ns = until.tv_nsec + self->period_ms * KOMA_MS;
        until.tv_sec += (time_t)(ns / KOMA_SECOND);
        until.tv_nsec = (long)(ns % KOMA_SECOND);
        if (pthread_cond_timedwait(&self->stop, &self->lock, &until) != 0) self->look(self->user);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

koma_watchdog *koma_watchdog_start(const koma_allocator *allocator, uint32_t period_ms,
                                   void (*look)(void *user), void *user) {
    koma_watchdog *self = koma_alloc(allocator, 1, sizeof *self);
    if (!self) return NULL;
    *self = (koma_watchdog){look, user, period_ms, .lock = PTHREAD_MUTEX_INITIALIZER,
                            .stop = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&self->thread, NULL, watch, self) == 0) return self;
    koma_free(allocator, self);
    return NULL;
}

void koma_watchdog_stop(const koma_allocator *allocator, koma_watchdog *watchdog) {
    if (!watchdog) return;
    pthread_mutex_lock(&watchdog->lock);
    watchdog->stopping = true;
    pthread_cond_signal(&watchdog->stop);
    pthread_mutex_unlock(&watchdog->lock);
    pthread_join(watchdog->thread, NULL);
    koma_free(allocator, watchdog);
}
