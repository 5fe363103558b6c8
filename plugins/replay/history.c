// The snapshots that rewinding and seeking start from.
#include "internal.h"

#include <string.h>

// With this many, finding the one to drop stays cheaper than taking a snapshot.
enum { MOST_KEYS = 512 };

static bool is_up_to(const void *key, uint64_t tick) {
    return ((const replay_key *)key)->tick <= tick;
}

static size_t count_up_to(const replay_history *history, uint64_t tick) {
    return koma_array_bisect(&history->keys, tick, is_up_to);
}

const replay_key *koma_history_find(const replay_history *history, uint64_t tick) {
    size_t count = count_up_to(history, tick);
    return count ? &history->keys.items[count - 1] : NULL;
}

static void drop(koma_engine *k, replay_history *history, size_t index) {
    replay_key *key = &history->keys.items[index];
    history->bytes -= history->spare.bytes.capacity;
    koma_snapshot_free(k, &history->spare);
    history->spare = key->snapshot;
    memmove(key, key + 1, (--history->keys.count - index) * sizeof *key);
}

// The key whose loss leaves the smallest gap for its distance from the present. The first stays,
// so that the start can always be reached, and the last while there is another choice.
static size_t least_useful(const replay_history *history, uint64_t now) {
    const replay_key *keys = history->keys.items;
    size_t best = history->keys.count - 1;
    double best_gap = 1, best_distance = 0;
    for (size_t i = 1; i + 1 < history->keys.count; i++) {
        double gap = (double)(int64_t)(keys[i + 1].tick - keys[i - 1].tick);
        double distance = history->even ? 1 : 1 + fabs((double)(int64_t)(keys[i].tick - now));
        if (gap * best_distance >= best_gap * distance) continue;
        best = i;
        best_gap = gap;
        best_distance = distance;
    }
    return best;
}

static void fit(koma_engine *k, replay_history *history, uint64_t now) {
    uint64_t budget = (uint64_t)history->budget_mb << 20;
    while (history->keys.count > MOST_KEYS ||
           history->bytes - history->spare.bytes.capacity > budget)
        drop(k, history, least_useful(history, now));
    // The memory of the last one dropped serves for the next, if the budget has room for it.
    if (history->bytes <= budget) return;
    history->bytes -= history->spare.bytes.capacity;
    koma_snapshot_free(k, &history->spare);
}

void koma_history_keep(koma_engine *k, replay_history *history, uint64_t tick) {
    if (!history->budget_mb && history->bytes) koma_history_free(k, history);
    size_t index = count_up_to(history, tick);
    if (!history->budget_mb || (index && history->keys.items[index - 1].tick == tick)) return;
    if (!koma_array_reserve(koma_engine_allocator(k), &history->keys, 1u)) return;
    history->bytes -= history->spare.bytes.capacity;
    bool saved = koma_snapshot_save(k, &history->spare);
    history->bytes += history->spare.bytes.capacity;
    if (!saved) return;

    replay_key *key = &history->keys.items[index];
    memmove(key + 1, key, (history->keys.count++ - index) * sizeof *key);
    *key = (replay_key){tick, history->spare};
    history->spare = (koma_snapshot){.engine = NULL};
    fit(k, history, tick);
    if (history->keys.count) return;
    koma_log(k, KOMA_LOG_WARNING, "one snapshot is more than replay.history_mb, so none is kept");
    history->budget_mb = 0;
}

void koma_history_drop_from(koma_engine *k, replay_history *history, uint64_t tick) {
    while (history->keys.count && history->keys.items[history->keys.count - 1].tick >= tick)
        drop(k, history, history->keys.count - 1);
}

void koma_history_free(koma_engine *k, replay_history *history) {
    koma_history_drop_from(k, history, 0);
    koma_snapshot_free(k, &history->spare);
    koma_free(koma_engine_allocator(k), history->keys.items);
    *history = (replay_history){.budget_mb = history->budget_mb, .even = history->even};
}
