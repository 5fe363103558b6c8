// A set's document, apart from its clips: the header, speed bands and rules.
#include "reader.h"

#include <koma/setting.h>

#include <string.h>

bool koma_anim_recognize(const cJSON *root) {
    return koma_anim_member(root, "clips") || koma_anim_member(root, "sprite");
}

static const char *read_header(anim_reader *r, float *cell) {
    const cJSON *root = r->json->root;
    koma_anim_require(r, root, "version");
    int version = koma_anim_int(r, root, "version", 1, INT32_MAX, 1);
    if (version > KOMA_ANIM_VERSION)
        koma_anim_fail(r, koma_anim_member(root, "version"),
                       "the set is of version %d, and this engine reads up to %d", version,
                       KOMA_ANIM_VERSION);
    koma_anim_check_keys(r, root,
                         KOMA_NAMES("version", "sprite", "grid", "view", "directions", "mirror",
                                    "faces", "bands", "speed_hysteresis", "angle_hysteresis",
                                    "vertical_from", "pivot", "boxes", "rules", "clips"));
    koma_anim_require(r, root, "sprite");
    koma_anim_numbers(r, root, "grid", cell, 2);
    for (int i = 0; i < 2; i++)
        if (cell[i] < 0 || cell[i] != floorf(cell[i]))
            koma_anim_fail(r, koma_anim_member(root, "grid"), "a cell's size must be whole pixels");
    return koma_anim_text(r, root, "sprite", "");
}

bool koma_anim_read_art(const koma_json *json, koma_anim_art *art, koma_error *error) {
    anim_reader reader = {.json = json, .error = error, .ok = true};
    float cell[2] = {0};
    const char *sprite = read_header(&reader, cell);
    // Not "./hero.ase", so that a game which also loads the art by its own name shares it.
    bool has_folder = koma_path_name(json->name) != json->name;
    art->path = has_folder ? koma_path_join(koma_path_folder(json->name).text, sprite)
                           : koma_path_format("%s", sprite);
    art->grid = (koma_sheet_grid){.width = (int)cell[0], .height = (int)cell[1]};
    return reader.ok;
}

static void read_options(anim_reader *r, const cJSON *root) {
    koma_anim_def *def = &r->def;
    def->side_view = koma_anim_word(r, root, "view", KOMA_NAMES("top", "side"), 0);
    def->directions = (uint8_t)koma_anim_int(r, root, "directions", 1, 8, 2);
    if (8 % def->directions)
        koma_anim_fail(r, koma_anim_member(root, "directions"),
                       "\"directions\" must be 1, 2, 4 or 8");
    def->mirrors = koma_anim_bool(r, root, "mirror", true);
    def->faces_left = koma_anim_word(r, root, "faces", KOMA_NAMES("right", "left"), 0);
    def->speed_hysteresis = koma_anim_float(r, root, "speed_hysteresis", 0, 0.9, 0.15f);
    def->angle_hysteresis = koma_anim_float(r, root, "angle_hysteresis", 0, 20, 10);
    def->vertical_from = koma_anim_float(r, root, "vertical_from", 0.001, READER_LARGEST, 1);
    r->pivot = koma_anim_member(root, "pivot");
    r->has_boxes = koma_anim_member(root, "boxes");
    r->set_boxes = koma_anim_read_boxes(r, root);
}

static int find_band(const anim_reader *r, const char *name) {
    for (int i = 0; i < r->def.band_count; i++)
        if (strcmp(r->bands[i].name, name) == 0) return i;
    return -1;
}

static void read_bands(anim_reader *r, const cJSON *root) {
    uint16_t *count = &r->def.band_count;
    for (const cJSON *node = koma_anim_list(r, root, "bands"); node && r->ok; node = node->next) {
        koma_anim_check_keys(r, node, KOMA_NAMES("name", "from"));
        koma_anim_require(r, node, "name");
        koma_anim_band band = {.name = koma_anim_text(r, node, "name", "")};
        band.from = koma_anim_float(r, node, "from", 0, READER_LARGEST, 0);
        if (find_band(r, band.name) >= 0)
            koma_anim_fail(r, node, "two bands are called \"%s\"", band.name);
        if (!*count && band.from != 0)
            koma_anim_fail(r, node, "the first band is standing still, so it is from 0");
        if (*count && band.from <= r->bands[*count - 1].from)
            koma_anim_fail(r, node, "\"from\" must be above that of the band before");
        if (koma_anim_room(r, node, "bands", *count, KOMA_ANIM_MAX_BANDS, true))
            r->bands[(*count)++] = band;
    }
    if (*count) return;
    r->bands[(*count)++] = (koma_anim_band){"still", 0};
    r->bands[(*count)++] = (koma_anim_band){"moving", 1};
}

static void fail_unknown(anim_reader *r, const cJSON *node, const char *kind,
                         const koma_guess *guess) {
    if (guess->best)
        koma_anim_fail(r, node, "no %s is called \"%s\"; did you mean \"%s\"?", kind, guess->typo,
                       guess->best);
    koma_anim_fail(r, node, "no %s is called \"%s\"", kind, guess->typo);
}

static uint16_t read_band_bits(anim_reader *r, const cJSON *rule) {
    unsigned bits = 0;
    for (const cJSON *node = koma_anim_first_text(rule, "band"); node && r->ok;
         node = anim_next_text(node)) {
        koma_guess guess = {.typo = koma_anim_text(r, node, NULL, "")};
        int band = find_band(r, guess.typo);
        if (band >= 0) {
            bits |= 1u << band;
            continue;
        }
        for (size_t i = 0; i < r->def.band_count; i++)
            koma_guess_consider(&guess, r->bands[i].name);
        fail_unknown(r, node, "band", &guess);
    }
    return bits ? (uint16_t)bits : UINT16_MAX;
}

static uint16_t read_flag_bits(anim_reader *r, const cJSON *rule, const char *key) {
    unsigned bits = 0;
    for (const cJSON *node = koma_anim_first_text(rule, key); node; node = anim_next_text(node)) {
        const char *name = koma_anim_text(r, node, NULL, "");
        uint16_t flag = 0;
        while (flag < r->def.flag_count && strcmp(r->flags[flag], name) != 0) flag++;
        if (!koma_anim_room(r, node, "flags", flag, KOMA_ANIM_MAX_FLAGS, true)) break;
        if (flag == r->def.flag_count) r->flags[r->def.flag_count++] = name;
        bits |= 1u << flag;
    }
    return (uint16_t)bits;
}

static uint16_t find_clip(anim_reader *r, const cJSON *node, bool or_action) {
    koma_guess guess = {.typo = koma_anim_text(r, node, NULL, "")};
    uint32_t key = koma_name_key(guess.typo);
    for (size_t i = 0; i < r->clips.count; i++) {
        const koma_anim_clip *clip = &r->clips.items[i];
        if (clip->key == key || (or_action && clip->action_key == key)) return (uint16_t)i;
    }
    for (size_t i = 0; i < r->clips.count; i++) koma_guess_consider(&guess, r->clips.items[i].name);
    fail_unknown(r, node, "clip", &guess);
    return 0;
}

static void read_rule(anim_reader *r, const cJSON *node) {
    koma_anim_check_keys(
        r, node, KOMA_NAMES("clip", "band", "direction", "vertical", "when", "unless", "flip"));
    koma_anim_require(r, node, "clip");
    if (!r->ok) return;
    koma_anim_rule rule = {.clip = find_clip(r, koma_anim_member(node, "clip"), false)};
    rule.bands = read_band_bits(r, node);
    rule.when = read_flag_bits(r, node, "when");
    rule.unless = read_flag_bits(r, node, "unless");
    rule.direction = koma_anim_direction(r, node);
    rule.vertical = (uint8_t)koma_anim_word(
        r, node, "vertical", KOMA_NAMES("level", "rising", "falling"), KOMA_ANY_VERTICAL);
    rule.flip = koma_anim_bool(r, node, "flip", false);
    reader_append(r, rules, KOMA_ANIM_MAX_RULES, node, rule);
}

// Actors keep keys in place of names, so two names with one key could not be told apart.
static void check_newest_name(anim_reader *r, const cJSON *node) {
    const koma_anim_clip *newest = &r->clips.items[r->clips.count - 1];
    for (const koma_anim_clip *clip = r->clips.items; clip < newest; clip++) {
        if (clip->key != newest->key) continue;
        if (strcmp(clip->name, newest->name) == 0)
            koma_anim_fail(r, node, "two clips are called \"%s\"", clip->name);
        koma_anim_fail(r, node, "the names \"%s\" and \"%s\" have the same key; change one",
                       clip->name, newest->name);
    }
}

static void read_clips(anim_reader *r, const cJSON *root) {
    const cJSON *first = koma_anim_list(r, root, "clips");
    if (!first) koma_anim_fail(r, root, "\"clips\" must list at least one clip");
    for (const cJSON *node = first; node && r->ok; node = node->next) {
        koma_anim_read_clip(r, node);
        if (r->ok) check_newest_name(r, node);
    }
    for (const cJSON *node = first; node && r->ok; node = node->next)
        for (const cJSON *name = koma_anim_first_text(node, "cancel_into"); name && r->ok;
             name = anim_next_text(name))
            find_clip(r, name, true);
}

static koma_anim_def *finish(anim_reader *r) {
    koma_anim_def def = r->def;
    def.clips = r->clips.items;
    def.clip_count = (uint16_t)r->clips.count;
    def.frames = r->frames.items;
    def.frame_count = (uint16_t)r->frames.count;
    def.boxes = r->boxes.items;
    def.box_count = (uint16_t)r->boxes.count;
    def.rules = r->rules.items;
    def.rule_count = (uint16_t)r->rules.count;
    def.names = r->names.items;
    def.name_count = (uint16_t)r->names.count;
    def.bands = r->bands;
    def.flags = r->flags;

    // Seen from above, every change of heading would count as one, and wake the actor for nothing.
    bool minds_vertical = def.side_view;
    for (size_t i = 0; i < def.rule_count; i++)
        minds_vertical = minds_vertical || def.rules[i].vertical != KOMA_ANY_VERTICAL;
    if (!minds_vertical) def.vertical_from = 0;

    koma_anim_def *packed = koma_anim_pack(r->allocator, &def);
    if (!packed) koma_anim_fail(r, r->json->root, "out of memory");
    return packed;
}

koma_anim_def *koma_anim_build(const koma_allocator *allocator, const koma_json *json,
                               const koma_sheet *sheet, koma_error *error) {
    anim_reader reader = {allocator, json, sheet, error, .ok = true}, *r = &reader;
    read_header(r, (float[2]){0});
    if (!r->ok) return NULL;
    read_options(r, json->root);
    koma_anim_find_slices(r);
    read_bands(r, json->root);
    read_clips(r, json->root);
    for (const cJSON *node = koma_anim_list(r, json->root, "rules"); node && r->ok;
         node = node->next)
        read_rule(r, node);

    koma_anim_def *def = r->ok ? finish(r) : NULL;
    koma_free(allocator, r->clips.items);
    koma_free(allocator, r->frames.items);
    koma_free(allocator, r->boxes.items);
    koma_free(allocator, r->rules.items);
    koma_free(allocator, r->names.items);
    return def;
}
