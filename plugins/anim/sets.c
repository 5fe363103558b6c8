// The sets that an engine knows, and linking actors to them again when either has been replaced.
#include "actors.h"

#include <string.h>

anim_set *koma_anim_set_find(const anim_stage *stage, uint32_t key) {
    for (size_t i = 0; i < stage->sets.count; i++)
        if (stage->sets.items[i]->key == key) return stage->sets.items[i];
    return NULL;
}

static void fill_set(anim_set *set, const koma_anim_def *def) {
    set->def = def;
    set->cosine = koma_anim_cone(def);
    for (size_t i = 0; i < def->flag_count; i++) set->flag_keys[i] = koma_name_key(def->flags[i]);
    memset(set->memo, 0, sizeof set->memo);
}

// Generous, as if any box could meet any pivot.
static koma_vec2 reach_of(const koma_anim_def *def) {
    koma_vec2 edge = {0, 0}, pivot = {0, 0};
    for (size_t i = 0; i < def->box_count; i++) {
        koma_rect area = def->boxes[i].area;
        edge = koma_xy(koma_max(edge.x, fabsf(area.x) + fabsf(area.w)),
                       koma_max(edge.y, fabsf(area.y) + fabsf(area.h)));
    }
    for (size_t i = 0; def->box_count && i < def->frame_count; i++)
        pivot = koma_xy(koma_max(pivot.x, fabsf(def->frames[i].pivot.x)),
                        koma_max(pivot.y, fabsf(def->frames[i].pivot.y)));
    return koma_xy(edge.x + pivot.x + 1, edge.y + pivot.y + 1);
}

static anim_set *add_set(anim_stage *stage, const char *name) {
    const koma_allocator *allocator = koma_engine_allocator(stage->k);
    anim_set *set = koma_alloc(allocator, 1, sizeof *set);
    char *copy = koma_text_copy(allocator, name);
    if (!set || !copy || !koma_array_reserve(allocator, &stage->sets, 1u)) {
        koma_free(allocator, set);
        koma_free(allocator, copy);
        koma_refuse(stage->k, "%s: out of memory", name);
        return NULL;
    }
    set->key = koma_name_key(name);
    set->name = copy;
    return stage->sets.items[stage->sets.count++] = set;
}

anim_set *koma_anim_set_put(anim_stage *stage, const char *name, const koma_anim_def *def) {
    koma_error error;
    anim_set *set = koma_anim_set_find(stage, koma_name_key(name));
    bool ok = koma_anim_check(def, &error);
    if (set && strcmp(set->name, name) != 0)
        ok = koma_error_set(&error, "its name has the same key as %s; rename one", set->name);
    if (!ok) {
        koma_refuse(stage->k, "%s: %s", name, error.message);
        return NULL;
    }
    if (!set) set = add_set(stage, name);
    if (!set) return NULL;
    fill_set(set, def);
    koma_vec2 reach = reach_of(def);
    stage->reach = koma_xy(koma_max(stage->reach.x, reach.x), koma_max(stage->reach.y, reach.y));
    stage->revision++;
    koma_anim_relink(stage);
    return set;
}

koma_anim koma_anim_define(koma_engine *k, const char *name, const koma_anim_def *def) {
    anim_stage *stage = koma_anim_enter(k, KOMA_HOST, __func__);
    anim_set *set = stage ? koma_anim_set_put(stage, name, def) : NULL;
    if (!set) return (koma_anim){0};
    koma_anim_file_free(stage, set);
    return (koma_anim){set->key};
}

const koma_anim_def *koma_anim_get(koma_engine *k, koma_anim set) {
    const anim_stage *stage = koma_anim_enter(k, KOMA_ANY_WORLD, __func__);
    const anim_set *found = stage ? koma_anim_set_find(stage, set.key) : NULL;
    return found ? found->def : NULL;
}

// No question is 0, which marks an empty memo.
static uint64_t question_of(koma_anim_stance stance, bool is_action, uint32_t subject) {
    unsigned pose = stance.band | (unsigned)stance.facing << 4 | (unsigned)stance.vertical << 7 |
                    (unsigned)stance.leftward << 9 | (unsigned)is_action << 10 | 1u << 11;
    return (uint64_t)subject << 12 | pose;
}

static anim_memo *memo_for(anim_set *set, uint64_t question) {
    return &set->memo[question * UINT64_C(0x9e3779b97f4a7c15) >> 56];
}

koma_anim_choice koma_anim_set_choose(anim_set *set, koma_anim_stance stance, uint32_t flags) {
    uint64_t question = question_of(stance, false, flags);
    anim_memo *memo = memo_for(set, question);
    if (memo->question != question)
        *memo = (anim_memo){question, koma_anim_choose(set->def, stance, flags)};
    return memo->answer;
}

koma_anim_choice koma_anim_set_action(anim_set *set, koma_anim_stance stance, uint32_t key) {
    stance.band = stance.vertical = 0;
    uint64_t question = question_of(stance, true, key);
    anim_memo *memo = memo_for(set, question);
    if (memo->question != question)
        *memo = (anim_memo){question, koma_anim_find_key(set->def, stance, key)};
    return memo->answer;
}

uint32_t koma_anim_flag_bits(const anim_set *set, const anim_actor *actor) {
    uint32_t bits = 0;
    for (size_t i = 0; i < actor->flag_count; i++)
        for (unsigned bit = 0; bit < set->def->flag_count; bit++)
            if (set->flag_keys[bit] == actor->flags[i]) bits |= 1u << bit;
    return bits;
}

// An actor may have come from a damaged save, or from one made with another version of its set.
static void mend(anim_actor *actor, const koma_anim_def *def) {
    if (actor->queued > KOMA_ACTOR_MAX_QUEUED) actor->queued = 0;
    if (actor->flag_count > KOMA_ACTOR_MAX_FLAGS) actor->flag_count = 0;
    if (actor->passed.first + actor->passed.count > def->frame_count) actor->passed.count = 0;
    if (actor->mode > MODE_LOST) actor->mode = MODE_LOST;
    if (actor->speed > MAX_SPEED * NORMAL_SPEED) actor->speed = NORMAL_SPEED;
    if (actor->stance.band >= def->band_count) actor->stance.band = 0;
    if (actor->stance.vertical > KOMA_FALLING) actor->stance.vertical = KOMA_LEVEL;
    koma_vec2 facing = koma_direction_vector(actor->stance.facing);
    actor->stance = koma_anim_turn(actor->stance, koma_direction_of(facing, def->directions));
}

// Keeps the frame where it still exists, since that is what an artist who retimes a clip expects.
static void mend_cursor(const anim_stage *stage, anim_actor *actor) {
    const koma_anim_clip *clip = actor->links.clip;
    if (actor->lap >= clip->laps) actor->lap = clip->laps ? clip->laps - 1 : 0;
    uint16_t last = actor->lap + 1 == clip->laps ? clip->last_frame : clip->frames.count - 1;
    if (actor->frame > last) actor->frame = last;
    const koma_anim_frame *frame = anim_frames(actor) + actor->frame;
    double start = actor->frame ? frame[-1].end_ms * stage->units_per_ms : 0;
    actor->time = fmin(fmax(actor->time, start), frame->end_ms * stage->units_per_ms);
}

static void relink_actor(anim_stage *stage, anim_ref ref, anim_set *set) {
    anim_actor *actor = ref.actor;
    const koma_anim_def *def = set->def;
    mend(actor, def);
    actor->links =
        (anim_links){set, NULL, koma_anim_flag_bits(set, actor), (uint32_t)(actor - stage->actors)};
    for (size_t i = 0; i < def->clip_count && !actor->links.clip; i++)
        if (def->clips[i].key == actor->clip) actor->links.clip = &def->clips[i];

    koma_anim_choice choice = koma_anim_set_choose(set, actor->stance, actor->links.flags);
    if (!actor->links.clip) {
        actor->links.clip = &def->clips[choice.clip];
        actor->clip = actor->links.clip->key;
        if (actor->mode == MODE_PLAYING) actor->mode = MODE_LOST;
        if (actor->mode == MODE_HOLDING) actor->mode = MODE_PASSIVE;
        actor->restless = true;
    }
    if (actor->mode == MODE_PASSIVE && !actor->locked &&
        (actor->links.clip != &def->clips[choice.clip] || actor->flip != choice.flip))
        actor->restless = true;
    mend_cursor(stage, actor);
    koma_anim_arm(stage, ref);
}

// Stands in for a set that a save names and this game has not loaded. It draws nothing.
static anim_set *blank_set(anim_stage *stage) {
    static const koma_anim_frame frame = {.end_ms = 1000};
    static const koma_anim_band band = {"still", 0};
    static const koma_anim_clip clip = {"", "", .frames = {0, 1}};
    static const koma_anim_def def = {&clip,           &frame,           .bands = &band,
                                      .clip_count = 1, .frame_count = 1, .band_count = 1,
                                      .directions = 8};
    anim_set *set = koma_anim_set_find(stage, koma_name_key(""));
    if (set) return set;
    koma_log(stage->k, KOMA_LOG_WARNING, "an actor's animation set is not loaded");
    set = add_set(stage, "");
    if (set) fill_set(set, &def);
    return set;
}

// A save may be from a version of the game with another tick rate.
static void convert_times(const anim_stage *stage) {
    anim_head *head = stage->head;
    if (head->units_per_ms == stage->units_per_ms && head->units_per_tick == stage->units_per_tick)
        return;
    double scale = stage->units_per_ms / head->units_per_ms;
    double ticks = scale * head->units_per_tick / stage->units_per_tick;
    for (uint32_t i = 0; ticks > 1e-6 && ticks < 1e6 && i < head->pool.used; i++) {
        stage->actors[i].time *= scale;
        stage->groups[i / LANES].progress[i % LANES] *= (float)ticks;
    }
    head->units_per_ms = stage->units_per_ms;
    head->units_per_tick = stage->units_per_tick;
}

void koma_anim_relink(anim_stage *stage) {
    anim_head *head = stage->head;
    head->marks.revision = stage->revision;
    if (head->pool.used > (uint32_t)stage->capacity) head->pool.used = (uint32_t)stage->capacity;
    if (head->pool.used) convert_times(stage);
    head->group_count = (head->pool.used + LANES - 1) / LANES;
    for (size_t i = 0; i < head->group_count; i++)
        stage->groups[i].guards = (anim_guards){.due = {0}};
    for (uint32_t i = 0; i < head->pool.used; i++) {
        stage->actors[i].links = (anim_links){.set = NULL};
        if (!(stage->slots[i].generation & 1)) continue;
        anim_set *set = koma_anim_set_find(stage, stage->actors[i].set);
        if (!set) set = blank_set(stage);
        if (set)
            relink_actor(stage, anim_ref_at(stage, i), set);
        else
            koma_pool_release(&head->pool, stage->slots, stage->actors, sizeof(anim_actor),
                              &stage->actors[i]);
    }
}
