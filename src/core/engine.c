#include "core/core.h"

static bool start(koma_engine *k, const koma_engine_desc *desc) {
    if (!koma_pacer_init_rate(&k->loop.pacer, (koma_rate){0, 1}, desc->clock))
        return koma_refuse(k, desc->clock.sleep_until
                                  ? "the engine's clock has `sleep_until`, but no `now_ns`"
                                  : "the system has no timer to give; pass the engine a clock");
    koma_tick_install(k);
    koma_settings_install(k);
    koma_loop_install(k);
    if (k->start_failed || !koma_settings_offer(k, desc->defaults, KOMA_FROM_DEFAULT) ||
        !koma_settings_offer(k, desc->settings, KOMA_FROM_COMMAND) ||
        !koma_settings_offer_recorded(k, desc->recorded) ||
        !koma_plugins_start(k, desc->plugins, desc->without) ||
        !koma_settings_check(k, desc->settings))
        return false;

    k->world = KOMA_HOST;
    k->ready = true;
    koma_hook_run(k, KOMA_ON_READY, NULL);
    return !k->start_failed;
}

koma_engine *koma_engine_create(const koma_engine_desc *desc, koma_error *error) {
    koma_engine *k = koma_alloc(&desc->allocator, 1, sizeof *k);
    if (!k) {
        koma_error_set(error, "out of memory");
        return NULL;
    }
    k->allocator = desc->allocator;
    k->find = desc->find;
    k->log = desc->log;
    k->log_user = desc->log_user;
    // Last in order, so that a program's own services are on top.
    k->root = (koma_member){.name = "koma", .rank = UINT32_MAX, .on = true};
    k->current = &k->root;
    k->world = KOMA_START;

    k->starting = true;
    if (start(k, desc)) {
        k->starting = false;
        return k;
    }
    if (error) *error = k->error;
    koma_engine_destroy(k);
    return NULL;
}

void koma_engine_destroy(koma_engine *k) {
    if (!k) return;
    koma_plugins_stop_all(k);
    koma_registry_free(k);
    koma_pacer_close(&k->loop.pacer);
    koma_allocator allocator = k->allocator;
    koma_free(&allocator, k->members.items);
    koma_free(&allocator, k->spans.items);
    koma_free(&allocator, k->posts.items);
    koma_free(&allocator, k->sampled.items);
    koma_free(&allocator, k->cues.items);
    koma_free(&allocator, k);
}

const koma_allocator *koma_engine_allocator(const koma_engine *k) { return &k->allocator; }

bool koma_core_out_of_memory(koma_engine *k) { return koma_refuse(k, "out of memory"); }

void *koma_core_alloc(koma_engine *k, size_t size) {
    void *memory = koma_alloc(&k->allocator, 1, size);
    if (!memory) koma_core_out_of_memory(k);
    return memory;
}

koma_world koma_world_now(const koma_engine *k) { return k->world; }

bool koma_world_check(koma_engine *k, unsigned allowed, const char *caller) {
    if (k->world & allowed) return true;
    const char *place = k->world == KOMA_SIM    ? "a tick"
                        : k->world == KOMA_DRAW ? "a draw"
                        : k->world == KOMA_HOST ? "the host world"
                                                : "its start";
    return koma_misuse(k, "%s cannot call %s from %s", k->current->name, caller, place);
}

int64_t koma_now_ns(koma_engine *k) {
    if (!koma_world_check(k, KOMA_HOST | KOMA_DRAW, __func__)) return 0;
    return koma_pacer_now_ns(&k->loop.pacer);
}

void koma_quit(koma_engine *k) {
    if (k->mode == KOMA_TICK_LIVE) k->quit = true;
}

bool koma_running(const koma_engine *k) { return !k->quit && !k->failed; }
int koma_exit_status(const koma_engine *k) { return k->failed; }
