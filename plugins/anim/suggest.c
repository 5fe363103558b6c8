// The set that a sprite's tags amount to.
#include "tags.h"

#include <koma/anim_load.h>

#include <cJSON.h>

#include <string.h>

// Where a run begins when the art has a walk too, in pixels a second.
enum { RUN_FROM = 100 };

typedef struct {
    const koma_sheet *sheet;
    anim_tag *tags;
    int count;
    bool has[GAIT_NONE + 1];
    int directions;
    bool ok;
} survey;

static cJSON *add(survey *s, cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    s->ok = false;
    return NULL;
}

static void add_text(survey *s, cJSON *object, const char *key, const char *text) {
    if (text) add(s, object, key, cJSON_CreateString(text));
}

static bool is_airborne(anim_gait gait) { return gait == GAIT_JUMP || gait == GAIT_FALL; }
static bool is_upright(koma_direction direction) { return direction % 4 == KOMA_DOWN; }
static bool is_side_view(const survey *s) { return s->has[GAIT_JUMP] || s->has[GAIT_FALL]; }

static void read_tags(survey *s) {
    bool has_front = false;
    for (int i = 0; i < s->count; i++) {
        const char *name = s->sheet->clips[i].name;
        has_front = has_front || koma_anim_parse_tag(name, false).direction == KOMA_DOWN;
    }
    s->directions = 2;
    for (int i = 0; i < s->count; i++) {
        anim_tag tag = s->tags[i] = koma_anim_parse_tag(s->sheet->clips[i].name, has_front);
        if (tag.gait == GAIT_NONE || is_airborne(tag.gait)) continue;
        if (is_upright(tag.direction) && s->directions < 4) s->directions = 4;
        if (tag.direction % 2) s->directions = 8;
    }
    // Seen from above, a jump is an action. From the side, "jump_down" is a fall.
    for (anim_tag *tag = s->tags; tag < s->tags + s->count; tag++) {
        if (is_airborne(tag->gait) && s->directions > 2) tag->gait = GAIT_NONE;
        if (is_airborne(tag->gait) && is_upright(tag->direction)) {
            if (tag->direction == KOMA_DOWN) tag->gait = GAIT_FALL;
            tag->direction = KOMA_ANY_DIRECTION;
        }
        s->has[tag->gait] = true;
    }
}

static void add_band(survey *s, cJSON *bands, const char *name, int from) {
    cJSON *band = add(s, bands, NULL, cJSON_CreateObject());
    add_text(s, band, "name", name);
    if (from) add(s, band, "from", cJSON_CreateNumber(from));
}

static void add_rule(survey *s, cJSON *rules, int index, anim_gait gait) {
    static const char *const bands[] = {NULL, NULL, "still", "walk", "run"};
    static const char *const verticals[] = {"rising", "falling", NULL, NULL, NULL};
    cJSON *rule = add(s, rules, NULL, cJSON_CreateObject());
    add_text(s, rule, "clip", s->sheet->clips[index].name);
    add_text(s, rule, "band", bands[gait]);
    add_text(s, rule, "direction", koma_direction_name(s->tags[index].direction));
    add_text(s, rule, "vertical", verticals[gait]);
    if (is_airborne(gait)) add_text(s, rule, "unless", "grounded");
}

// Each gait and direction gets one rule, from the plainest name that has it.
static void add_rules(survey *s, cJSON *rules, anim_gait gait) {
    anim_gait art = gait;
    if (!s->has[gait] && is_airborne(gait)) art = gait == GAIT_JUMP ? GAIT_FALL : GAIT_JUMP;
    bool served[KOMA_ANY_DIRECTION + 1] = {false};
    for (int qualified = 0; qualified < 2; qualified++)
        for (int i = 0; i < s->count; i++) {
            const anim_tag *tag = &s->tags[i];
            if (tag->gait != art || tag->qualified != qualified || served[tag->direction]) continue;
            served[tag->direction] = true;
            add_rule(s, rules, i, gait);
        }
}

// "attack_up" is one way of attacking if there is another, but "get_up" is just a name.
static bool is_variant(const survey *s, const anim_tag *tag) {
    if (tag->direction == KOMA_ANY_DIRECTION || !tag->action[0]) return false;
    if (!is_upright(tag->direction)) return true;
    for (const anim_tag *other = s->tags; other < s->tags + s->count; other++)
        if (other->direction != tag->direction && other->direction != KOMA_ANY_DIRECTION &&
            strcmp(other->action, tag->action) == 0)
            return true;
    return false;
}

static void add_clip(survey *s, cJSON *clips, int index) {
    const koma_sheet_clip *art = &s->sheet->clips[index];
    const anim_tag *tag = &s->tags[index];
    if (koma_sheet_find_clip(s->sheet, art->name) != art && art->name[0]) return; // a second one
    cJSON *clip = add(s, clips, NULL, cJSON_CreateObject());
    add_text(s, clip, "name", art->name);
    if (tag->gait == GAIT_NONE) add_text(s, clip, "kind", "active");
    if (!is_variant(s, tag)) return;
    add_text(s, clip, "action", tag->action);
    add_text(s, clip, "direction", koma_direction_name(tag->direction));
}

// With no gaits, the first tag loops under another name, so that playing it by its own still ends.
static void add_default(survey *s, cJSON *rules, cJSON *clips) {
    add_text(s, add(s, rules, NULL, cJSON_CreateObject()), "clip", "default");
    for (int i = 0; i < s->count; i++)
        if (strcmp(s->sheet->clips[i].name, "default") == 0) {
            s->tags[i].gait = GAIT_IDLE;
            return;
        }
    cJSON *clip = add(s, clips, NULL, cJSON_CreateObject());
    add_text(s, clip, "name", "default");
    add_text(s, clip, "tag", s->count ? s->sheet->clips[0].name : "");
}

static void add_set(survey *s, cJSON *root, const char *sprite) {
    add(s, root, "version", cJSON_CreateNumber(KOMA_ANIM_VERSION));
    add_text(s, root, "sprite", sprite);
    add_text(s, root, "view", is_side_view(s) ? "side" : "top");
    add(s, root, "directions", cJSON_CreateNumber(s->directions));
    cJSON *bands = add(s, root, "bands", cJSON_CreateArray());
    bool walks = s->has[GAIT_WALK] || !s->has[GAIT_RUN];
    add_band(s, bands, "still", 0);
    if (walks) add_band(s, bands, "walk", 1);
    if (s->has[GAIT_RUN]) add_band(s, bands, "run", walks ? RUN_FROM : 1);

    cJSON *rules = add(s, root, "rules", cJSON_CreateArray());
    for (int gait = 0; gait < GAIT_NONE; gait++) add_rules(s, rules, (anim_gait)gait);
    cJSON *clips = add(s, root, "clips", cJSON_CreateArray());
    if (rules && !rules->child) add_default(s, rules, clips);
    for (int i = 0; i < s->count; i++) add_clip(s, clips, i);
}

cJSON *koma_anim_suggest(const koma_sheet *sheet, const char *sprite) {
    // One past the limit is enough for the reader to say so.
    int count =
        sheet->clip_count > KOMA_ANIM_MAX_CLIPS ? KOMA_ANIM_MAX_CLIPS + 1 : sheet->clip_count;
    survey s = {sheet, koma_alloc(&sheet->allocator, (size_t)count + 1, sizeof(anim_tag)), count,
                .ok = true};
    if (!s.tags) return NULL;
    read_tags(&s);
    cJSON *root = cJSON_CreateObject();
    add_set(&s, root, sprite);
    koma_free(&sheet->allocator, s.tags);
    if (s.ok) return root;
    cJSON_Delete(root);
    return NULL;
}
