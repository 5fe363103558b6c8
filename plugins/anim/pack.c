// Copying a set's tables and names into one block.
#include "reader.h"

#include <string.h>

// With no memory it only measures.
typedef struct {
    char *memory;
    size_t used;
} packer;

static void *put(packer *p, const void *data, size_t size, size_t alignment) {
    p->used = (p->used + alignment - 1) / alignment * alignment;
    void *place = p->memory ? p->memory + p->used : NULL;
    if (place && size) memcpy(place, data, size);
    p->used += size;
    return place;
}

#define put_table(p, items, count) put(p, items, (count) * sizeof *(items), sizeof(void *))

static void put_text(packer *p, const char *text, const char **copy) {
    const char *place = put(p, text, strlen(text) + 1, 1);
    if (copy) *copy = place;
}

static void put_set(packer *p, const koma_anim_def *def) {
    koma_anim_def *copy = put_table(p, def, 1);
    koma_anim_clip *clips = put_table(p, def->clips, def->clip_count);
    koma_anim_frame *frames = put_table(p, def->frames, def->frame_count);
    koma_anim_box *boxes = put_table(p, def->boxes, def->box_count);
    koma_anim_band *bands = put_table(p, def->bands, def->band_count);
    koma_anim_rule *rules = put_table(p, def->rules, def->rule_count);
    const char **flags = put_table(p, def->flags, def->flag_count);
    const char **names = put_table(p, def->names, def->name_count);
    for (size_t i = 0; i < def->clip_count; i++) {
        put_text(p, def->clips[i].name, copy ? &clips[i].name : NULL);
        put_text(p, def->clips[i].action, copy ? &clips[i].action : NULL);
    }
    for (size_t i = 0; i < def->box_count; i++)
        put_text(p, def->boxes[i].name, copy ? &boxes[i].name : NULL);
    for (size_t i = 0; i < def->band_count; i++)
        put_text(p, def->bands[i].name, copy ? &bands[i].name : NULL);
    for (size_t i = 0; i < def->flag_count; i++)
        put_text(p, def->flags[i], copy ? &flags[i] : NULL);
    for (size_t i = 0; i < def->name_count; i++)
        put_text(p, def->names[i], copy ? &names[i] : NULL);
    if (!copy) return;
    copy->clips = clips;
    copy->frames = frames;
    copy->boxes = boxes;
    copy->bands = bands;
    copy->rules = rules;
    copy->flags = flags;
    copy->names = names;
}

koma_anim_def *koma_anim_pack(const koma_allocator *allocator, const koma_anim_def *def) {
    packer measure = {NULL, 0};
    put_set(&measure, def);
    void *block = koma_alloc(allocator, 1, measure.used);
    if (block) put_set(&(packer){block, 0}, def);
    return block;
}
