#include "core/core.h"

KOMA_TYPE(core_type, koma_core_state, KOMA_FIELD(koma_core_state, tick),
          KOMA_FIELD(koma_core_state, random));

static void reseed(koma_engine *k, void *user) {
    (void)user;
    k->state->random = koma_rng_seed(k->seed);
    k->draw_random = koma_rng_seed(~k->seed);
}

void koma_tick_install(koma_engine *k) {
    k->hot.call = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_CALL);
    k->hot.sample = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_SAMPLE);
    k->hot.input = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_INPUT);
    k->hot.tick = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_TICK);
    k->hot.ticked = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_TICKED);
    k->hot.snapshot = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_SNAPSHOT);
    k->hot.restore = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_RESTORE);
    k->hot.restored = koma_list_make(k, KOMA_LIST_HOOK, KOMA_ON_RESTORED);
    k->state = koma_block_add(k, "koma", sizeof *k->state, &core_type);
    if (!k->state) return;

    k->tick_rate = (koma_rate){60, 1};
    reseed(k, NULL);
    koma_setting_add(k, &(koma_setting){"loop.tick_rate", "Ticks a second", KOMA_SETTING_FIXED,
                                        .rate = &k->tick_rate, .min = 1, .max = 100000});
    koma_setting_add(k, &(koma_setting){"loop.seed", "Seeds the simulation's random numbers",
                                        KOMA_SETTING_FIXED, .count = &k->seed, .changed = reseed});
}

void koma_tick_restart(koma_engine *k) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return;
    k->state->tick = 0;
    k->cues.count = 0;
    reseed(k, NULL);
}

uint64_t koma_tick_number(const koma_engine *k) { return k->state->tick; }
koma_rate koma_tick_rate(const koma_engine *k) { return k->tick_rate; }

float koma_tick_seconds(const koma_engine *k) {
    return (float)k->tick_rate.seconds / (float)k->tick_rate.count;
}

uint32_t koma_ticks_from_ms(const koma_engine *k, uint32_t ms) {
    uint64_t scaled = (uint64_t)ms * k->tick_rate.count;
    uint64_t unit = (uint64_t)1000 * k->tick_rate.seconds;
    uint64_t ticks = scaled / unit + (scaled % unit != 0);
    return ticks < UINT32_MAX ? (uint32_t)ticks : UINT32_MAX;
}

static bool enqueue(koma_engine *k, koma_buffer *queue, koma_message message) {
    return koma_message_append(&k->allocator, queue, &message) || koma_core_out_of_memory(k);
}

bool koma_post(koma_engine *k, const char *channel, const void *data, size_t size) {
    return koma_world_check(k, KOMA_HOST, __func__) &&
           enqueue(k, &k->posts, (koma_message){channel, data, size});
}

void koma_cue(koma_engine *k, koma_cue_kind kind, const char *channel, const void *data,
              size_t size) {
    bool heard =
        k->mode == KOMA_TICK_LIVE || (k->mode == KOMA_TICK_PLAYBACK && kind == KOMA_CUE_SHOW);
    if (koma_world_check(k, KOMA_SIM, __func__) && heard)
        enqueue(k, &k->cues, (koma_message){channel, data, size});
}

bool koma_post_listen(koma_engine *k, const char *channel, koma_hook_fn fn, void *user) {
    return koma_list_add(k, KOMA_LIST_POST, channel, fn, user, 0);
}

bool koma_cue_listen(koma_engine *k, const char *channel, koma_hook_fn fn, void *user) {
    return koma_list_add(k, KOMA_LIST_CUE, channel, fn, user, 0);
}

static void deliver(koma_engine *k, koma_list_kind kind, const uint8_t *data, size_t size) {
    koma_tick_input rest = {.data = data, .size = size};
    for (koma_message message; rest.size && koma_message_next(&rest, &message);)
        koma_list_run(k, koma_list_find(k, kind, message.channel), &message);
}

// The queue is set aside while it is read, because a listener may run a tick that adds to it.
static void deliver_cues(koma_engine *k) {
    koma_buffer cues = k->cues;
    k->cues = (koma_buffer){0};
    deliver(k, KOMA_LIST_CUE, cues.items, cues.count);
    koma_free(&k->allocator, k->cues.items);
    k->cues = (koma_buffer){cues.items, 0, cues.capacity};
}

koma_tick_input koma_tick_sample(koma_engine *k) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return (koma_tick_input){0};
    koma_list_run(k, k->hot.sample, NULL);
    koma_buffer spare = k->sampled;
    k->sampled = k->posts;
    k->posts = (koma_buffer){spare.items, 0, spare.capacity};
    return (koma_tick_input){k->sampled.items, k->sampled.count, KOMA_TICK_LIVE};
}

void koma_tick_with(koma_engine *k, koma_tick_input input) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return;
    koma_list_run(k, k->hot.input, &input);

    koma_world world = k->world;
    k->world = KOMA_SIM;
    k->mode = input.mode;
    deliver(k, KOMA_LIST_POST, input.data, input.size);
    koma_list_run(k, k->hot.tick, NULL);
    k->state->tick++;
    k->mode = KOMA_TICK_LIVE;
    k->world = world;

    // Cues from a start wait for the first tick that may be heard.
    if (k->cues.count && input.mode != KOMA_TICK_SILENT) deliver_cues(k);
    koma_list_run(k, k->hot.ticked, &input);
}

void koma_tick(koma_engine *k) { koma_tick_with(k, koma_tick_sample(k)); }
