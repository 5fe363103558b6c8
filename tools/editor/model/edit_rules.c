// Rules and speed bands, and turning "this clip goes here" into rules.
#include "edits.h"

#include <string.h>

const char *const vertical_names[] = {"level", "rising", "falling", NULL};

cJSON *rule_node(const document *doc, int rule) {
    return cJSON_GetArrayItem(tree_get(doc->root, "rules"), rule);
}

cJSON *edit_rule(document *doc, int rule, const char *label) {
    document_edit(doc, label);
    return rule_node(doc, rule);
}

void edit_add_rule(document *doc, int clip) {
    cJSON *rules = tree_list(document_edit(doc, "Add rule"), "rules");
    tree_set_text(tree_append(rules, cJSON_CreateObject()), "clip", doc->def->clips[clip].name,
                  NULL);
}

void edit_delete_rule(document *doc, int rule) {
    cJSON *node = edit_rule(doc, rule, "Delete rule");
    tree_remove(tree_get(doc->root, "rules"), node);
}

void edit_rule_first(document *doc, int rule) {
    cJSON *rules = tree_get(document_edit(doc, "Move rule"), "rules");
    tree_insert(rules, 0, cJSON_DetachItemFromArray(rules, rule));
}

koma_anim_choice region_choice(const koma_anim_def *def, region where) {
    koma_direction facing = where.direction == KOMA_ANY_DIRECTION ? KOMA_RIGHT : where.direction;
    koma_anim_stance stance = {(uint8_t)where.band, (uint8_t)facing, (uint8_t)where.vertical,
                               facing > KOMA_DOWN && facing < KOMA_UP};
    return koma_anim_choose(def, stance, where.flags);
}

region region_opposite(region where) {
    if (where.direction != KOMA_ANY_DIRECTION)
        where.direction = (koma_direction)((KOMA_LEFT + 8 - where.direction) % 8);
    return where;
}

// The first rule that serves the region, other than as a stand-in; the count of rules if none does.
static int first_serving(const koma_anim_def *def, region where) {
    int first = def->rule_count;
    for (int direction = 0; direction < KOMA_ANY_DIRECTION; direction += 8 / def->directions) {
        region sector = where;
        if (where.direction == KOMA_ANY_DIRECTION) sector.direction = (koma_direction)direction;
        koma_anim_choice choice = region_choice(def, sector);
        if (choice.match <= KOMA_MATCH_MIRRORED && choice.rule < first) first = choice.rule;
    }
    return first;
}

static bool same_conditions(const koma_anim_rule *a, const koma_anim_rule *b) {
    return a->bands == b->bands && a->when == b->when && a->unless == b->unless &&
           a->vertical == b->vertical;
}

// Its flags are those of the rule `model`, which may be NULL.
static cJSON *new_rule(const koma_anim_def *def, koma_anim_rule rule, int band,
                       const cJSON *model) {
    cJSON *node = cJSON_CreateObject();
    tree_set_text(node, "clip", def->clips[rule.clip].name, NULL);
    tree_set_text(node, "band", def->bands[band].name, NULL);
    tree_set_text(node, "direction", koma_direction_name(rule.direction), NULL);
    tree_set_text(node, "vertical", vertical_names[rule.vertical], NULL);
    tree_set(node, "when", cJSON_Duplicate(tree_get(model, "when"), true));
    tree_set(node, "unless", cJSON_Duplicate(tree_get(model, "unless"), true));
    tree_set_bool(node, "flip", rule.flip, false);
    return node;
}

void edit_assign(document *doc, region where, int clip, bool flip) {
    cJSON *rules = tree_list(document_edit(doc, "Assign clip"), "rules");
    const koma_anim_def *def = doc->def;
    if (def->directions == 1) where.direction = KOMA_ANY_DIRECTION;
    int at = first_serving(def, where);
    koma_anim_rule rule = {.vertical = KOMA_ANY_VERTICAL};
    if (at < def->rule_count) rule = def->rules[at];
    if (where.vertical != KOMA_LEVEL) rule.vertical = (uint8_t)where.vertical;
    rule.clip = (uint16_t)clip;
    rule.bands = (uint16_t)(1u << where.band);
    rule.direction = (uint8_t)where.direction;
    rule.flip = flip;

    cJSON *model = rule_node(doc, at);
    bool is_ring = where.direction == KOMA_ANY_DIRECTION;
    for (int i = def->rule_count - 1; is_ring && i > at; i--)
        if (same_conditions(&def->rules[i], &rule)) cJSON_DeleteItemFromArray(rules, i);
    if (model && same_conditions(&def->rules[at], &rule) &&
        (is_ring || def->rules[at].direction == rule.direction)) {
        tree_set_text(model, "clip", def->clips[clip].name, NULL);
        tree_set_text(model, "direction", koma_direction_name(where.direction), NULL);
        tree_set_bool(model, "flip", flip, false);
        return;
    }
    tree_insert(rules, at, new_rule(def, rule, where.band, model));

    // Coming first, the new rule's mirror image would win over a broader rule for the other side.
    region opposite = region_opposite(where);
    koma_anim_choice other = region_choice(def, opposite);
    if (opposite.direction == where.direction || other.match != KOMA_MATCH_EXACT || other.rule < at)
        return;
    const koma_anim_rule *kept = &def->rules[other.rule];
    if (kept->direction != opposite.direction || same_conditions(kept, &rule)) return;
    rule.clip = kept->clip;
    rule.direction = kept->direction;
    rule.flip = kept->flip;
    tree_insert(rules, at + 1, new_rule(def, rule, where.band, model));
}

void edit_unassign(document *doc, region where) {
    int at = first_serving(doc->def, where);
    if (at == doc->def->rule_count) return;
    cJSON *node = edit_rule(doc, at, "Clear region");
    const koma_anim_def *def = doc->def;
    if (def->rules[at].bands == UINT16_MAX) {
        cJSON *names = tree_list(node, "band");
        for (int band = 0; band < def->band_count; band++)
            tree_append(names, cJSON_CreateString(def->bands[band].name));
    }
    if (tree_replace_name(node, "band", def->bands[where.band].name, NULL))
        tree_remove(tree_get(doc->root, "rules"), node);
}

static void append_band(cJSON *bands, const char *name, float from) {
    cJSON *node = tree_append(bands, cJSON_CreateObject());
    tree_set_text(node, "name", name, NULL);
    tree_set_number(node, "from", from, 0);
}

// The list of bands, with the default ones written down if the file has none.
static cJSON *edit_bands(document *doc, const char *label) {
    cJSON *bands = tree_list(document_edit(doc, label), "bands");
    for (int band = cJSON_GetArraySize(bands); band < doc->def->band_count; band++)
        append_band(bands, doc->def->bands[band].name, doc->def->bands[band].from);
    return bands;
}

static bool has_band(const koma_anim_def *def, const char *name) {
    for (int band = 0; band < def->band_count; band++)
        if (strcmp(def->bands[band].name, name) == 0) return true;
    return false;
}

bool edit_add_band(document *doc) {
    int count = doc->def->band_count;
    if (count == KOMA_ANIM_MAX_BANDS)
        return document_refuse(doc, "A set has at most %d bands", count);
    char name[32] = "run";
    for (int number = count + 1; has_band(doc->def, name); number++)
        snprintf(name, sizeof name, "band_%d", number);
    float from = count == 1 ? 1 : floorf(doc->def->bands[count - 1].from / 10) * 10 + 100;
    append_band(edit_bands(doc, "Add band"), name, from);
    return true;
}

static void retarget_band(document *doc, int band, const char *to) {
    cJSON *rules = tree_get(doc->root, "rules");
    for (cJSON *rule = rules ? rules->child : NULL, *next; rule; rule = next) {
        next = rule->next;
        if (tree_replace_name(rule, "band", doc->def->bands[band].name, to))
            tree_remove(rules, rule);
    }
}

bool edit_delete_band(document *doc, int band) {
    if (band == 0) return document_refuse(doc, "The first band is standing still, and stays");
    cJSON_DeleteItemFromArray(edit_bands(doc, "Delete band"), band);
    retarget_band(doc, band, NULL);
    return true;
}

bool edit_rename_band(document *doc, int band, const char *name) {
    if (!*name) return document_refuse(doc, "A band needs a name");
    if (has_band(doc->def, name))
        return document_refuse(doc, "A band is already called \"%s\"", name);
    tree_set_text(cJSON_GetArrayItem(edit_bands(doc, "Rename band"), band), "name", name, NULL);
    retarget_band(doc, band, name);
    return true;
}

void edit_band_from(document *doc, int band, float from) {
    if (band == 0) return;
    cJSON *node = cJSON_GetArrayItem(edit_bands(doc, "Change band speed"), band);
    const koma_anim_band *bands = doc->def->bands;
    if (from <= bands[band - 1].from) from = koma_min(bands[band - 1].from + 1, bands[band].from);
    if (band + 1 < doc->def->band_count && from >= bands[band + 1].from)
        from = koma_max(bands[band + 1].from - 1, bands[band].from);
    tree_set_number(node, "from", from, NAN);
}
