// The plugin: its state block and its hooks.
#include "actors.h"

#include <koma/hook.h>
#include <koma/serial.h>
#include <koma/setting.h>
#include <koma/state.h>
#include <koma/tick.h>

#include <limits.h>
#include <string.h>

enum { DEFAULT_CAPACITY = 1024, MAX_CAPACITY = 1 << 22 };

KOMA_TYPE(pool_type, koma_pool_head, KOMA_FIELD(koma_pool_head, count),
          KOMA_FIELD(koma_pool_head, used), KOMA_FIELD(koma_pool_head, free));
KOMA_TYPE(slot_type, koma_pool_slot, KOMA_FIELD(koma_pool_slot, generation),
          KOMA_FIELD(koma_pool_slot, next));
KOMA_TYPE(stance_type, koma_anim_stance, KOMA_FIELD(koma_anim_stance, band),
          KOMA_FIELD(koma_anim_stance, facing), KOMA_FIELD(koma_anim_stance, vertical),
          KOMA_FIELD(koma_anim_stance, leftward));
KOMA_TYPE(range_type, koma_anim_range, KOMA_FIELD(koma_anim_range, first),
          KOMA_FIELD(koma_anim_range, count));
KOMA_TYPE(group_type, anim_group, KOMA_FIELD(anim_group, x), KOMA_FIELD(anim_group, y),
          KOMA_FIELD(anim_group, from_x), KOMA_FIELD(anim_group, from_y),
          KOMA_FIELD(anim_group, velocity_x), KOMA_FIELD(anim_group, velocity_y),
          KOMA_FIELD(anim_group, progress), KOMA_TRANSIENT_FIELD(anim_group, guards));
KOMA_TYPE(actor_type, anim_actor, KOMA_FIELD(anim_actor, time), KOMA_FIELD(anim_actor, set),
          KOMA_FIELD(anim_actor, clip), KOMA_FIELD(anim_actor, speed),
          KOMA_FIELD(anim_actor, hit_stop), KOMA_FIELD(anim_actor, plays),
          KOMA_FIELD(anim_actor, tag), KOMA_FIELD(anim_actor, lap), KOMA_FIELD(anim_actor, frame),
          KOMA_STRUCT_FIELD(anim_actor, passed, range_type),
          KOMA_STRUCT_FIELD(anim_actor, stance, stance_type), KOMA_FIELD(anim_actor, mode),
          KOMA_FIELD(anim_actor, queued), KOMA_FIELD(anim_actor, flip),
          KOMA_FIELD(anim_actor, passed_flip), KOMA_FIELD(anim_actor, locked),
          KOMA_FIELD(anim_actor, restless), KOMA_FIELD(anim_actor, flags_changed),
          KOMA_FIELD(anim_actor, chained), KOMA_FIELD(anim_actor, flag_count),
          KOMA_FIELD(anim_actor, shift), KOMA_FIELD(anim_actor, ticket),
          KOMA_FIELD(anim_actor, queue), KOMA_FIELD(anim_actor, flags),
          KOMA_TRANSIENT_FIELD(anim_actor, links));

static const koma_field head_fields[] = {
    KOMA_STRUCT_FIELD(anim_head, pool, pool_type),
    KOMA_FIELD(anim_head, group_count),
    KOMA_FIELD(anim_head, tickets),
    KOMA_FIELD(anim_head, units_per_ms),
    KOMA_FIELD(anim_head, units_per_tick),
    KOMA_TRANSIENT_FIELD(anim_head, marks),
};

// Appends a list to the block's description, and returns its offset.
static size_t describe_list(anim_stage *stage, const char *name, const koma_type *item,
                            size_t capacity, size_t length_offset) {
    size_t offset = stage->type.size, size = capacity * item->size;
    stage->fields[stage->type.field_count++] = (koma_field){name,
                                                            KOMA_KIND_STRUCT,
                                                            0,
                                                            (uint32_t)offset,
                                                            (uint32_t)size,
                                                            item,
                                                            (uint32_t)(offset - length_offset)};
    stage->type.size += size;
    return offset;
}

static bool add_block(anim_stage *stage) {
    memcpy(stage->fields, head_fields, sizeof head_fields);
    stage->type = (koma_type){"anim", sizeof(anim_head), stage->fields, KOMA_COUNT(head_fields)};
    size_t capacity = (size_t)stage->capacity, used = offsetof(anim_head, pool.used);
    size_t groups = describe_list(stage, "groups", &group_type, (capacity + LANES - 1) / LANES,
                                  offsetof(anim_head, group_count));
    size_t slots = describe_list(stage, "slots", &slot_type, capacity, used);
    size_t actors = describe_list(stage, "actors", &actor_type, capacity, used);
    char *block = koma_block_add(stage->k, "anim", stage->type.size, &stage->type);
    if (!block) return false;
    stage->head = (void *)block;
    stage->groups = (void *)(block + groups);
    stage->slots = (void *)(block + slots);
    stage->actors = (void *)(block + actors);
    return true;
}

static void on_tick(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    anim_stage *stage = user;
    if (!stage->head->pool.count || stage->head->marks.advanced) return;
    koma_anim_advance(stage);
}

static void on_tick_end(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    anim_stage *stage = user;
    if (stage->notices.count) koma_anim_deliver(stage);
    stage->head->marks.advanced = false;
}

// A restore may follow a tick that crashed halfway, and may go back past a reload.
static void on_restored(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    anim_stage *stage = user;
    stage->notices.count = 0;
    stage->round = 0;
    if (stage->head->marks.revision != stage->revision) koma_anim_relink(stage);
}

static void on_imported(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    koma_anim_relink(user);
}

// A tick is 1000 * seconds / count ms, and a speed is in thousandths.
static void measure_time(anim_stage *stage) {
    koma_rate rate = koma_tick_rate(stage->k);
    stage->tick_seconds = koma_tick_seconds(stage->k);
    stage->units_per_ms = (double)rate.count * NORMAL_SPEED;
    stage->seconds_per_unit = 1 / (stage->units_per_ms * 1000);
    stage->units_per_tick = (double)rate.seconds * 1000;
}

// The game's own start, which comes after this plugin's, may choose the tick rate.
static void on_ready(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    measure_time(user);
    koma_anim_relink(user);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    anim_stage *stage = data;
    *stage = (anim_stage){.k = k, .capacity = DEFAULT_CAPACITY, .revision = 1};
    measure_time(stage);
    koma_setting_add(k, &(koma_setting){"anim.actors", "How many actors there is room for",
                                        KOMA_SETTING_FIXED, .integer = &stage->capacity, .min = 1,
                                        .max = MAX_CAPACITY});
    if (!add_block(stage)) return;
    koma_hook_add(k, KOMA_ON_READY, on_ready, stage, 0);
    koma_hook_add(k, KOMA_ON_TICK, on_tick, stage, KOMA_ANIM_PRIORITY);
    koma_hook_add(k, KOMA_ON_TICK, on_tick_end, stage, INT_MAX);
    koma_hook_add(k, KOMA_ON_RESTORED, on_restored, stage, INT_MIN);
    koma_hook_add(k, KOMA_ON_IMPORTED, on_imported, stage, INT_MIN);
    koma_anim_files_start(stage);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    anim_stage *stage = data;
    const koma_allocator *allocator = koma_engine_allocator(k);
    for (size_t i = 0; i < stage->sets.count; i++) {
        koma_anim_file_free(stage, stage->sets.items[i]);
        koma_free(allocator, stage->sets.items[i]->name);
        koma_free(allocator, stage->sets.items[i]);
    }
    koma_free(allocator, stage->sets.items);
    koma_free(allocator, stage->notices.items);
}

static const char *const needs[] = {"?task", "?assets", "?sprite", NULL};

const koma_plugin koma_anim_descriptor = {
    .abi = KOMA_ABI,
    .name = "anim",
    .version = KOMA_VERSION,
    .summary = "Actors with passive and active animation",
    .needs = needs,
    .data_size = sizeof(anim_stage),
    .start = start,
    .stop = stop,
};

const koma_plugin *koma_anim_plugin(void) { return &koma_anim_descriptor; }

bool koma_anim_report_stale(koma_engine *k, const char *caller) {
    return koma_misuse(k, "%s: the actor was destroyed, or never created", caller);
}
