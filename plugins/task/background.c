// Background tasks: a second scheduler, in the host world, that runs until the frame's deadline.
#include "scheduler.h"

enum {
    LIMIT = 256,
    MOST_STARVED = 8, // frames with no spare time, after which one piece of work is done anyway
};

// For waking the loop on time, and for how long one task keeps the CPU from the others.
#define MARGIN_NS (500 * KOMA_US)
#define SLICE_NS KOMA_MS

typedef struct {
    koma_task t;
    int64_t deadline_ns, slice_start_ns, piece_start_ns;
    int64_t piece_ns; // the longest recent time between two calls of koma_share
    uint32_t starved;
    uint32_t latest; // the slot that last had a turn
} background;

static const koma_topic turn_topic = {.name = "its turn"};

static bool has_time(const background *self, int64_t now_ns) {
    return now_ns + self->piece_ns + MARGIN_NS < self->deadline_ns;
}

static void note_piece(background *self, int64_t now_ns) {
    int64_t piece = now_ns - self->piece_start_ns;
    self->piece_ns =
        piece > self->piece_ns ? piece : self->piece_ns - (self->piece_ns - piece) / 16;
    self->piece_start_ns = now_ns;
}

void koma_share(koma_task *t) {
    if (!t->id_bit) {
        koma_misuse(t->k, "koma_share is for background tasks: a tick cannot look at the clock");
        return;
    }
    if (!koma_tasks_may_wait(t)) return;
    background *self = (background *)t;
    int64_t now_ns = koma_now_ns(t->k);
    note_piece(self, now_ns);
    if (has_time(self, now_ns) && now_ns - self->slice_start_ns < SLICE_NS) return;
    koma_await_signal(t, (koma_topic){turn_topic.name, koma_task_self(t)}, NULL, 0, KOMA_FOREVER);
}

// Wakes the next task that waits in koma_share, going round the slots. False if there is none.
static bool give_turn(background *self) {
    koma_task *t = &self->t;
    for (uint32_t tried = 1; tried < t->ledger->used; tried++) {
        self->latest = self->latest % (t->ledger->used - 1) + 1;
        if (koma_signal_now(t->k, (koma_topic){turn_topic.name, id_of(t, self->latest)}, NULL, 0))
            return true;
    }
    return false;
}

void koma_background_on_idle(koma_engine *k, void *user, void *arg) {
    background *self = (background *)((task_plugin *)user)->background;
    if (!self) return;
    self->deadline_ns = *(const int64_t *)arg;
    if (has_time(self, koma_now_ns(k)) || ++self->starved >= MOST_STARVED) {
        self->starved = 0;
        give_turn(self);
        do {
            self->slice_start_ns = self->piece_start_ns = koma_now_ns(k);
            koma_tasks_run_rounds(&self->t);
        } while (has_time(self, koma_now_ns(k)) && give_turn(self));
    }
    koma_tasks_advance(&self->t);
}

koma_id koma_task_spawn_background(koma_engine *k, const koma_task_desc *desc) {
    task_plugin *plugin = koma_plugin_data(k, koma_task_plugin(), KOMA_HOST, __func__);
    if (!plugin) return (koma_id){0};
    if (!plugin->background) {
        size_t size = sizeof(background) + sizeof(task_ledger) + (LIMIT + 1) * sizeof(task_entry);
        background *self = koma_alloc(koma_engine_allocator(k), 1, size);
        if (!self) {
            koma_refuse(k, "out of memory");
            return (koma_id){0};
        }
        self->t = (koma_task){.k = k,
                              .plugin = plugin,
                              .ledger = (task_ledger *)(self + 1),
                              .limit = LIMIT,
                              .id_bit = BACKGROUND_BIT};
        koma_tasks_clear(&self->t);
        plugin->background = &self->t;
    }
    return koma_tasks_spawn(plugin->background, desc);
}
